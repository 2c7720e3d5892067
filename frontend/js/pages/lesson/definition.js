/** The lesson's keys in a link. It shows runs and a training, so it has its own copy of their keys. */

import { client } from "ntm/client/index.js";
import { isFlag, matching, oneOf, orNull, whole } from "ntm/core/checks.js";
import { RUN_KEYS } from "ntm/core/scene.js";
import { Lesson } from "ntm/pages/lesson/lesson.js";
import { train } from "ntm/pages/train/definition.js";

/**
 * @typedef {object} Keys
 * @property {string} page The lesson's page, by its number or its name.
 * @property {number} stop How many clicks into that page.
 * @property {number | null} guess The answer chosen on it; in released links, -1 for none.
 * @property {string} route The length in minutes of the route that a clicker takes; "" for every page.
 * @property {boolean} notes Whether the speaker's notes are shown in place of the slide.
 * @property {boolean} handout Whether every slide of the route is shown at once.
 */

export const ROUTES = ["", "10", "45"];

/** It is here, and not in the view, so that it outlives a change of language. @type {Lesson} */
let loaded;
export const loadedLesson = () => loaded;

/** @type {import("ntm/core/pages.js").PageDefinition} */
export const lesson = {
  name: "lesson",
  keys: {
    ...RUN_KEYS,
    ...train.keys,
    page: ["1", matching(/^[0-9a-z-]{1,40}$/)],
    stop: [0, whole(0, 9)],
    route: ["", oneOf(...ROUTES)],
    notes: [false, isFlag],
    handout: [false, isFlag],
    guess: [null, orNull(whole(-1, 9))],
  },
  navigation: ["page", "stop", "route", "job", "handout"],
  async load(playback) {
    loaded = new Lesson(playback, await client.asset("data/lesson.json"));
  },
  defaults: (scene) => loaded.sceneOf(scene),
  upgrade(link) {
    const upgraded = link.page ? { view: "lesson", ...link } : { ...link };
    // A released link to an answer has no stop, and its step is that of another picture.
    if (link.guess !== undefined && !link.stop) delete upgraded.step;
    return upgraded;
  },
  firstVisit: () => loaded.begin(),
};
