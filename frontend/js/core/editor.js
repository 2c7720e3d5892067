/** What the page must know about a task. An editor never changes a problem: it makes a new one. */

import { t } from "ntm/core/i18n.js";

/** @import {Problem} from "ntm/core/types.js" */

/**
 * @template [P=Problem] The task's own kind of problem.
 * @typedef {object} Editor
 * @property {string} unit What the size counts; its label is the string `size.<unit>`.
 * @property {[number, number]} sizes The smallest and largest size.
 * @property {(problem: P) => number} size
 * @property {(problem: P, size: number) => P} resize
 * @property {(problem: P) => P} clear
 * @property {(problem: P, step: number) => string | undefined} vectorAt Undefined if it is not editable.
 * @property {(problem: P, step: number, vector: string) => P} withVector
 * @property {string[]} inputs The names of the channels after the bits; see `channel.<name>`.
 * @property {string[]} outputs
 * @property {import("ntm/core/types.js").Option[]} options Kept when the rest of a problem is replaced.
 * @property {Extra<P>[]} extras The numbers in the problem besides its size.
 * @property {string} [note] The key of a note on what the tape leaves out.
 * @property {Strip<P>} [strip] A band that the task draws above the input.
 * @property {string[]} [bitGroups] Names for equal shares of an input's bits; see `channel.<name>`.
 * @property {import("ntm/core/two-numbers.js").Operation} [operation] For a task on two numbers.
 * @property {{name: string, values: (problem: P) => number[]}} [choice] A setting chosen from a menu.
 * @property {(problem: P, outputs: string[]) => string} [readOut] An answer, in words.
 * @property {Limits<P>} [limits]
 */

/**
 * @template [P=Problem]
 * @typedef {object} Limits For a task where an edit can ask for more than can be run.
 * @property {(asked: P) => P} runnable As much of the problem as can be run.
 * @property {(asked: P, ran: P) => string} shortfall Why the two differ, or "".
 */

/**
 * @template [P=Problem]
 * @typedef {{name: string, offset: number,
 *   bounds: (problem: P) => [number, number]}} Extra
 */

/**
 * @template [P=Problem]
 * @typedef {object} Strip
 * @property {string} name Its title is the string `strip.<name>`.
 * @property {number} rows Its height, in rows of bits.
 * @property {(pen: import("ntm/draw/pen.js").Pen, box: import("ntm/core/types.js").Box, steps: number,
 *   problem: P, edit: ((change: (problem: P) => P) => void) | null) => void} draw
 * @property {(problem: P, step: number, direction: number) => P} [nudge] Edits it by keyboard.
 */

/**
 * @typedef {(problem: Problem) => Problem} ProblemChange
 * @typedef {(change: ProblemChange) => void} Edit
 *
 * @typedef {{line: number, text: string, reason: string}} Skipped
 * @typedef {object} Reading The result of reading typed or pasted text: a problem, or an error message.
 * @property {Problem} [problem]
 * @property {string} [fault]
 * @property {string} [text]
 * @property {Skipped[]} [skipped]
 * @property {Record<string, number>} [names] The number that each name in the text was given.
 *
 * @typedef {object} Replacement A whole new problem. The old one's options stay unless it sets them.
 * @property {Problem} problem
 * @property {Record<string, number>} [names]
 * @property {(old: Problem) => Problem} [keeps] Other settings to take from the old problem.
 * @typedef {(replacement: Replacement | null | Promise<Replacement | null>) => void} Replace
 *
 * @typedef {object} Input How a view changes the problem. The page that shows the view supplies it.
 * @property {Edit} edit
 * @property {Replace} replace
 * @property {(task: string, text: string) => Promise<Reading>} read Has the server parse the text.
 */

/**
 * Reads a numeric field of a problem by name, such as "repeats".
 * @param {Problem | null} problem
 * @param {string} name
 * @returns {number | undefined}
 */
export const numberIn = (problem, name) => /** @type {any} */ (problem)?.[name];

/**
 * @param {Editor} editor
 * @param {Problem | null} problem
 */
export const optionsOf = (editor, problem) =>
  Object.fromEntries(
    editor.options.map((each) => [each.name, numberIn(problem, each.name) ?? each.default]),
  );

/** True if the problem gives only a length or a seed, so the server will generate it. @param {Problem} problem */
export const isGenerated = ({ length, seed }) => length !== undefined || seed !== undefined;

/**
 * The old problem's choice, such as where to start, if the new problem still offers it.
 * @param {Editor} editor
 * @param {Problem} old
 * @param {Problem} problem
 * @returns {Problem}
 */
export function keptChoice({ choice }, old, problem) {
  const chosen = choice?.values(problem).find((value) => value === numberIn(old, choice.name));
  return choice && chosen !== undefined ? { [choice.name]: chosen } : {};
}

/**
 * What to say beside a problem: the numbers that its names were given, and what could not be run.
 * @param {Editor} editor
 * @param {Pick<import("ntm/core/types.js").Shown, "problem" | "unmet" | "names">} shown
 */
export function remarkOn({ limits }, { problem, unmet, names = {} }) {
  const numbered = Object.entries(names).map(([name, number]) => `${name}\u00a0=\u00a0${number}`);
  return [
    numbered.length ? t("edit.names", { names: numbered.join(", ") }) : "",
    (problem && unmet && limits?.shortfall(unmet, problem)) || "",
  ]
    .join(" ")
    .trim();
}

/** @param {number} width */
export const randomVector = (width) =>
  Array.from({ length: width }, () => (Math.random() < 0.5 ? "0" : "1")).join("");

/**
 * Shortens a list, or extends it with new items from `make`.
 * @template T
 * @param {T[]} list
 * @param {number} length
 * @param {() => T} make
 */
export function resized(list, length, make) {
  return Array.from({ length }, (_, index) => list[index] ?? make());
}

/**
 * @param {Editor} editor
 * @param {Problem} problem
 * @param {number} step
 * @param {number} channel
 * @param {string} bit
 */
export function withBit(editor, problem, step, channel, bit) {
  const vector = editor.vectorAt(problem, step);
  if (vector?.[channel] === undefined || vector[channel] === bit) return problem;
  const painted = vector.slice(0, channel) + bit + vector.slice(channel + 1);
  return editor.withVector(problem, step, painted);
}
