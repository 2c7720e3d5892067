/** What each step of a run is for, and which of a program's rules applies there. */

import { dot, upTo } from "ntm/core/trace.js";

/**
 * @typedef {object} Layout
 * @property {number} width How many of the input's channels are bits.
 * @property {(string | null)[]} marks
 * @property {boolean[]} vectors Whether each step gives a vector of bits.
 * @property {string[]} phases Such as "input," or "at,delimiter".
 * @property {number[]} ages How many steps have passed since each step's phase last began.
 * @property {number[]} given For a task on symbols, the number of each step's symbol, or else -1.
 *
 * @typedef {Record<string, number | number[]>} Overrides By a field's short name.
 * @typedef {object} Rule
 * @property {string} head
 * @property {string} phase
 * @property {[number, number | null, boolean | null, number[] | null]} when Its first and last age,
 *   what the condition must be, and the symbols that it is for. Null stands for any.
 * @property {[string, number]} action
 * @property {Overrides} overrides
 *
 * @typedef {object} Program What `ntm-viz publish` writes of a model's program.
 * @property {Rule[]} rules
 * @property {Record<string, Overrides>} resting For each head, where it has no rule.
 * @property {{head: string, weights: number[], offset: number} | null} condition
 * @property {(Omit<import("ntm/core/explanation.js").Line, "steps"> & {rules: number[], phase: string})[]} lines
 * @property {Omit<import("ntm/core/explanation.js").Check, "changed_bits" | "added_cost_bits">} check
 */

const PRIORITY = "priority";

/**
 * @param {import("ntm/core/types.js").Task} task
 * @param {import("ntm/client/published/problems.js").Episode} episode
 * @returns {Layout}
 */
export function layoutOf({ input_marks: names, symbols }, { inputs, answersFrom, optimal }) {
  const width = inputs[0].length - names.length;
  const marks = inputs.map(
    (row) => names.find((name, at) => name !== PRIORITY && row[width + at]) ?? null,
  );
  const vectors = marks.map((mark, step) => !mark && Boolean(optimal || step < answersFrom));
  let opened = "input,";
  const phases = marks.map((mark, step) => {
    if (mark) return vectors[step + 1] ? (opened = `within,${mark}`) : `at,${mark}`;
    return vectors[step] ? opened : "output,";
  });
  let began = 0;
  const ages = marks.map((mark, step) => {
    if (mark || phases[step] !== phases[step - 1]) began = step;
    return step - began;
  });
  const given = inputs.map((row, step) => (symbols && vectors[step] ? row.indexOf(1) : -1));
  return { width, marks, vectors, phases, ages, given };
}

/**
 * The number of the rule that a head follows at a step, or -1.
 * @param {Program} program
 * @param {Layout} layout
 * @param {string} head
 * @param {number} step
 * @param {ArrayLike<number> | undefined} lastRead What the condition's head read at the step before.
 */
export function ruleAt({ rules, condition }, { phases, ages, given }, head, step, lastRead) {
  const isMet = Boolean(
    condition && lastRead && dot(condition.weights, lastRead) + condition.offset > 0,
  );
  return rules.findIndex(({ when: [first, last, wanted, symbols], ...rule }) => {
    const isDue = rule.head === head && rule.phase === phases[step];
    const fits = (wanted ?? isMet) === isMet && (symbols?.includes(given[step]) ?? true);
    return isDue && fits && first <= ages[step] && ages[step] <= (last ?? Infinity);
  });
}

/** The steps for which a test holds. @param {number} steps @param {(step: number) => unknown} test */
export const stepsWhere = (steps, test) => upTo(steps).filter(test);
