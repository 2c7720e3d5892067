/** Which sentences each hop reads, and how a step is put in words. */

import { fieldOf } from "ntm/core/fields.js";
import { percent, t } from "ntm/core/i18n.js";
import { mostRead } from "ntm/core/origins.js";
import { FOCUSED, memoised, peak, upTo } from "ntm/core/trace.js";
import { answer } from "ntm/draw/story/caption.js";
import { wordsIn } from "ntm/tasks/stories/sentences.js";

/**
 * @typedef {object} Hop
 * @property {number} step
 * @property {number[]} weights One a sentence.
 * @property {number} best The sentence with the most weight.
 */

/** The run's sentences and question as words. A machine with no read head has no hops. */
export const storyOf = memoised((trace) => {
  const { story = [], question } =
    /** @type {import("ntm/tasks/stories/sentences.js").StoryProblem} */ (trace.problem);
  const steps = upTo(trace.total_steps - story.length - 1, story.length + 1);
  /** @type {Hop[]} */
  const hops = (trace.read_heads?.length ? steps : []).map((step) => {
    const weights = mostRead(trace, step).slice(0, story.length);
    return { step, weights, best: peak(weights) };
  });
  return { sentences: story.map(wordsIn), asked: wordsIn(question), hops };
});

/** @param {Hop} hop */
export const isFocused = ({ weights, best }) => weights[best] > FOCUSED;

/** @type {import("ntm/draw/story/caption.js").CaptionClauses} */
export function clauses({ run: { trace }, step, output }) {
  const { sentences, hops } = storyOf(trace);
  if (step < sentences.length) {
    const key = fieldOf(trace.kind, "in_use") ? "stories.stored" : "stories.arrives";
    return [{ key, values: { row: step + 1 } }];
  }
  const number = step - sentences.length;
  if (!number) return [{ key: "stories.asked", values: {} }];
  const [hop, said] = [hops[number - 1], output && answer(output)];
  if (!hop) return [{ key: "stories.waits", values: {} }, said];
  const values = { hop: number, share: percent(hop.weights[hop.best]), row: hop.best + 1 };
  return [{ key: isFocused(hop) ? "stories.reads" : "stories.spreads", values }, said];
}

/** @param {import("ntm/core/run.js").Run} run @returns {import("ntm/draw/story/ribbons.js").Ribbon[]} */
export function ribbons({ trace }) {
  const stretches = storyOf(trace).hops.map(({ step }, at) => {
    return { first: step, last: step, text: t("stories.hop", { hop: at + 1 }), tone: "used" };
  });
  return stretches.length ? [{ name: t("story.read"), tone: "read", stretches }] : [];
}
