/** The page's one way to reach a model. The entry chooses the client, and all other code uses it. */

/** @typedef {typeof import("ntm/client/server.js").serverClient} Client */

export const client = /** @type {Client} */ ({});

/** @param {Client} chosen */
export function useClient(chosen) {
  Object.assign(client, chosen);
}
