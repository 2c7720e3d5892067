/** Every picture that a stop can name. */

import { changeDetector, phone } from "ntm/draw/dom.js";
import { content, gate, sharpen, shift } from "ntm/pages/lesson/pictures/addressing.js";
import { attention } from "ntm/pages/lesson/pictures/attention.js";
import { homework } from "ntm/pages/lesson/pictures/homework.js";
import { learning } from "ntm/pages/lesson/pictures/learning.js";
import { fading, locations, texts } from "ntm/pages/lesson/pictures/long.js";
import { paths } from "ntm/pages/lesson/pictures/paths.js";
import { cosine, failure } from "ntm/pages/lesson/pictures/pitfalls.js";
import { reading, writing } from "ntm/pages/lesson/pictures/read-write.js";
import { retrieval } from "ntm/pages/lesson/pictures/retrieval.js";
import { counting, errors, luck } from "ntm/pages/lesson/pictures/scores.js";
import { story } from "ntm/pages/lesson/pictures/story.js";
import { products, rounds, sums } from "ntm/pages/lesson/pictures/sums.js";

/** @import {Evidence, Need} from "ntm/pages/lesson/evidence.js" */
/** @import {Stop} from "ntm/pages/lesson/lesson.js" */

/**
 * @typedef {object} Drawn
 * @property {HTMLElement} element
 * @property {import("ntm/pages/lesson/words.js").Facts} [facts] Numbers for the stop's words.
 * @property {string} [help] How its model was helped, if that is not the scene's model.
 * @property {import("ntm/pages/lesson/evidence.js").Request | null} [request] The run that it
 *   shows, if that is not the scene's. Null if that run cannot be repeated.
 *
 * @typedef {(evidence: Evidence, show: Record<string, any>, step: number) => Drawn} Draw
 *
 * @typedef {object} Picture
 * @property {(evidence: Evidence, stop: Stop) => Drawn} render
 * @property {Need[]} [needs]
 * @property {boolean} [timed] True if it follows playback. Otherwise it shows the stop's own step.
 * @property {boolean} [editable] True if the viewer can change its run.
 * @property {(stop: Stop) => boolean} [arrive] Called on arrival. Returns true to skip the animation.
 * @property {() => void} [dispose]
 */

/**
 * @param {import("ntm/shell/site.js").Site} site
 * @returns {Record<string, Picture>}
 */
export function pictures(site) {
  const { playback } = site;

  /**
   * @param {Draw} draw
   * @param {Need[]} needs
   * @returns {Picture}
   */
  function drawnBy(draw, needs = [], timed = false) {
    const changed = changeDetector();
    /** @type {Drawn} */
    let drawn;
    return {
      needs,
      timed,
      render(evidence, stop) {
        playback.steps = evidence.trace.total_steps;
        const step = timed ? playback.step : Math.min(stop.scene.step ?? 0, playback.steps - 1);
        if (changed(evidence, stop, step, phone.matches))
          drawn = draw(evidence, stop.show ?? {}, step);
        return drawn;
      },
    };
  }

  /** @type {Need[]} */
  const labels = ["explanation"];
  return {
    story: story(playback),
    learning: learning(site),
    reading: drawnBy(reading, labels),
    writing: drawnBy(writing, labels),
    content: drawnBy(content, labels),
    gate: drawnBy(gate, labels),
    shift: drawnBy(shift, labels),
    sharpen: drawnBy(sharpen, labels),
    paths: drawnBy(paths, labels, true),
    attention: drawnBy(attention),
    cosine: drawnBy(cosine, labels),
    failure: failure(site),
    rounds: drawnBy(rounds, [], true),
    retrieval: drawnBy(retrieval, ["retrieval"]),
    texts: drawnBy(texts),
    fading: drawnBy(fading),
    locations: drawnBy(locations),
    counting: drawnBy(counting),
    luck: drawnBy(luck),
    errors: errors(playback),
    sums: drawnBy(sums),
    products: drawnBy(products),
    homework: drawnBy(homework),
  };
}
