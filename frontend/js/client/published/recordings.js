/** The replies that `ntm-viz publish` recorded, for what the browser cannot run. */

import { ApiError, refusal } from "ntm/client/errors.js";
import { decodeTrace } from "ntm/core/safetensors.js";

/** @import {Body} from "ntm/client/published/run.js" */

/**
 * @typedef {object} Recording
 * @property {Body} request
 * @property {boolean} is_whole False for Compare's, which hold only the answer's steps.
 * @property {Record<string, string>} files By route, such as "run".
 * @property {import("ntm/client/errors.js").ApiError["detail"]} [refusal]
 */

/** With the keys of every object in order, and none that is null. @param {unknown} value */
const canonical = (value) =>
  JSON.stringify(value, (_, each) =>
    each?.constructor === Object
      ? Object.fromEntries(
          Object.entries(each)
            .filter(([, held]) => held !== null)
            .sort(),
        )
      : each,
  );

/** What decides a run. An edit's numbers are the model's own, so its place stands for it. @param {Body} body */
const keyOf = ({
  model,
  problem,
  overrides = [],
  memory_edits: edits = [],
  drive = "controller",
  skip_lines: struck = [],
}) =>
  canonical([
    model,
    problem ?? {},
    overrides,
    edits.map(({ step, location }) => [step, location]),
    drive,
    struck,
  ]);

/** @param {(path: string) => Promise<Response>} get Fetches a file of the site. */
export function recordings(get) {
  /** @type {Map<string, Recording[]>} */
  const known = new Map();

  /** A model's list is fetched when it is first needed. @param {Body} body */
  async function find(body) {
    if (!known.has(body.model))
      known.set(
        body.model,
        await (await get(`models/${encodeURIComponent(body.model)}/recordings.json`)).json(),
      );
    return known.get(body.model)?.find(({ request, is_whole: isWhole }) => {
      // Compare gives each model the memory that it needs, whatever the page reckons.
      const fits = isWhole
        ? (request.memory_locations ?? null) === (body.memory_locations ?? null)
        : body.fields;
      return fits && keyOf(request) === keyOf(body);
    });
  }

  /** @param {string} route @param {Body} body */
  async function reply(route, body) {
    const found = await find(body);
    if (found?.refusal) throw new ApiError(422, found.refusal);
    if (!found?.files[route]) throw refusal("needs_server");
    const { body: packed } = await get(`recordings/${found.files[route]}`);
    return new Response(packed?.pipeThrough(new DecompressionStream("gzip")));
  }

  return {
    find,
    /** @param {Body} body */
    run: async (body) => decodeTrace(await (await reply("run", body)).arrayBuffer()),
    /** @type {(route: string, body: Body) => Promise<any>} */
    json: async (route, body) => (await reply(route, body)).json(),
  };
}
