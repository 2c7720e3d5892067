/** What a run did on a map: the links that it read, what it named while thinking, and its route. */

import { mostRead, sharesRead, thinkingSteps } from "ntm/core/origins.js";
import { at, firstScoredStep, FOCUSED, memoised, peak, total } from "ntm/core/trace.js";
import { stationsOf } from "ntm/tasks/route/map.js";

/** @import {Trace} from "ntm/core/types.js" */
/** @import {Link, RouteProblem} from "ntm/tasks/route/map.js" */

/**
 * @typedef {object} Thought One thinking step.
 * @property {number} step
 * @property {{name: string, isRight: boolean}[]} named Empty once the start has been named.
 * @property {number} written How strongly it wrote to memory, from 0 to 1.
 *
 * @typedef {object} Hop One station of the answer, after the start.
 * @property {number} step
 * @property {string} from
 * @property {string} to
 * @property {number} link Its index, or -1 if the map has no such link.
 * @property {boolean} isRight
 * @property {"content" | "temporal" | ""} how How a head got to that link, if one read it.
 */

/** A thinking step may name several stations, which then share its probability. */
const NAMED = 0.12;
/** A head that blends several rows still reads each that has this share. */
export const READ = 0.15;
const CONTENT_MODE = 1;

/**
 * @param {Trace} trace
 * @param {Required<RouteProblem>} problem
 * @returns {Thought[]}
 */
function thoughtsOf(trace, { links, start, goal }) {
  const stations = stationsOf(links);
  let [due, isOver] = [[goal], false];
  return thinkingSteps(trace).map((step) => {
    const before = due;
    due = links.filter(([, to]) => before.includes(to)).map(([from]) => from);
    const named = stations
      .filter((_, channel) => !isOver && at(trace.outputs, step)[channel] > NAMED)
      .map((name) => ({ name, isRight: due.includes(name) }));
    // Training leaves the outputs free once the start is due.
    isOver ||= due.includes(start);
    const writers = (trace.write_heads ?? []).filter(({ add }) => at(add, step).some(Boolean));
    const written = total(writers.map((head) => total(at(head.weighting, step))));
    return { step, named, written: Math.min(1, written) };
  });
}

/**
 * A link is read at the step that names its end, or at the one before.
 * @param {Trace} trace
 * @param {number} link
 * @param {number} step
 * @returns {Hop["how"]}
 */
function howRead(trace, link, step) {
  const reads = (trace.read_heads ?? []).flatMap((head) =>
    [step - 1, step].map((time) => ({ head, time, share: sharesRead(trace, head, time)[link] })),
  );
  const best = reads[peak(reads.map(({ share }) => share))];
  const modes = best?.share > READ && Reflect.get(best.head, "modes");
  if (!modes) return "";
  return at(modes, best.time)[CONTENT_MODE] > FOCUSED ? "content" : "temporal";
}

export const searchOf = memoised((trace) => {
  const problem = /** @type {Required<RouteProblem>} */ (trace.problem);
  const [said, wanted] = [trace.answer, trace.expected].map((route) => [route ?? []].flat());
  const answers = firstScoredStep(trace);
  /** @type {Hop[]} */
  const hops = said.slice(1).map((to, index) => {
    const [from, step] = [said[index], answers + index + 1];
    const link = problem.links.findIndex((each) => each[0] === from && each[1] === to);
    const isRight = link >= 0 && to === wanted[index + 1];
    return { step, from, to, link, isRight, how: link < 0 ? "" : howRead(trace, link, step) };
  });
  return { problem, answers, said, wanted, hops, thoughts: thoughtsOf(trace, problem) };
});

/**
 * The share of a read that falls on each link, and on all the notes together.
 * @param {Trace} trace
 * @param {number} step
 */
export function readAt(trace, step) {
  const { problem, thoughts } = searchOf(trace);
  const notes = (trace.read_heads ?? []).map((head) => {
    const shares = sharesRead(trace, head, step);
    return total(thoughts.map((thought) => (thought.written ? shares[thought.step] : 0)));
  });
  const isAsked = step >= problem.links.length;
  const links = isAsked ? mostRead(trace, step).slice(0, problem.links.length) : [];
  return { links, notes: Math.max(0, ...notes) };
}
