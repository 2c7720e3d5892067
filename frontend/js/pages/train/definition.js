/** Train's keys in a link. Its `model` is the snapshot on screen, or in a recording its `step`. */

import { matching, orNull, whole } from "ntm/core/checks.js";
import { DEFAULT_SCENE, MOST_SIZE, RUN_KEYS } from "ntm/core/scene.js";

/**
 * @typedef {object} Keys
 * @property {string} job The id of the training on screen.
 * @property {string} task The task to train next.
 * @property {number | null} size The size of the example that the snapshot runs.
 */

const { model, big, step } = RUN_KEYS;

/** @type {import("ntm/core/pages.js").PageDefinition} */
export const train = {
  name: "train",
  keys: {
    ...{ model, big, step },
    job: ["", matching(/^([0-9a-f]{12})?$/)],
    task: ["", matching(/^.{0,255}$/)],
    size: [null, orNull(whole(1, MOST_SIZE))],
  },
  navigation: ["job"],
  sceneToTrain: (task) => ({ task, job: "", model: DEFAULT_SCENE.model }),
};
