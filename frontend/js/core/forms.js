/** How each task's problem is typed, and read back as text. */

import { BYTES, textOf } from "ntm/core/alphabets.js";
import { numberIn } from "ntm/core/editor.js";
import { t } from "ntm/core/i18n.js";
import { isText } from "ntm/core/symbols.js";
import { answeredLength, editorOf, optionTitle, viewOf } from "ntm/core/tasks.js";

/** @import {Reading} from "ntm/core/editor.js" */
/** @import {Problem, Task} from "ntm/core/types.js" */

/**
 * @template [P=Problem] The task's own kind of problem.
 * @typedef {object} Form
 * @property {string} name Its strings are `story.form.<name>.*`.
 * @property {import("ntm/core/alphabets.js").Alphabet | null} alphabet
 * @property {(text: string) => Reading} [read] Parses typed text in the page, for codes that the
 *   server does not know. Without it, the server parses the text.
 * @property {(problem: P) => string} write Returns "" if the problem has no typed form.
 * @property {(size: number) => P} sample
 * @property {(problem: P, size: number) => P | null} [resized] The problem continued or cut to this
 *   size, always in the same way, so that it can still be recognised. Null if it can't be.
 * @property {(outputs: string[]) => string} [answer] Reads the outputs as one whole, such as a number.
 * @property {P} [example] What Story opens with.
 * @property {{name: string, title: string, choices: (problem: P) => string[]}} [question] A
 *   menu beside the box, which sets the problem's `name` to the index of a choice.
 * @property {number} [longer] The longest sample, if that is less than the task allows.
 * @property {number} [stepsEach] How many steps one unit of size takes, if more than one.
 * @property {boolean} [notation] True for a notation such as a sum. Details then has the box too.
 */

const QUOTATION =
  "We can only see a short distance ahead, but we can see plenty there that needs to be done. " +
  "So wrote Alan Turing in 1950. ";

/**
 * @param {string} text
 * @param {number} length
 */
export const repeatedTo = (text, length) =>
  text.repeat(Math.ceil(length / text.length)).slice(0, length);

/**
 * @template T
 * @param {T[]} items
 * @param {number} length
 */
const cycled = (items, length) => Array.from({ length }, (_, at) => items[at % items.length]);

/**
 * The text again and again, in exactly so many bytes. Spaces fill what a whole letter would not fit.
 * @param {string} typed
 * @param {number} size
 */
function textOfSize(typed, size) {
  const bytes = new Uint8Array(size).fill(" ".charCodeAt(0));
  new TextEncoder().encodeInto(`${typed} `.repeat(Math.ceil(size / (typed.length + 1))), bytes);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/** @type {NonNullable<Form["resized"]>} */
const repeatedVectors = ({ sequence }, size) =>
  sequence ? { sequence: cycled(sequence, size) } : null;

/** Full-width letters and digits, as a Chinese keyboard types them, are the plain ones. @param {string} text */
const plain = (text) => text.normalize("NFKC");

/** @param {string} text */
export const wordsOf = (text) => plain(text).match(/[^\s,;、。]+/g) ?? [];

/** A problem that the server generates at this length. @param {number} length */
export const generated = (length) => ({ length, seed: 0 });

/**
 * Why the page won't run a typed problem, or "". Its size and options have limits.
 * @param {Problem} problem
 * @param {Task} task
 */
export function problemFault(problem, task) {
  const size = problem.length ?? editorOf(task.name).size(problem);
  const [least, most] = [task.lengths[0], longestSize(task)];
  if (task.skipped_lengths.includes(size)) {
    const [shorter, longer] = [-1, 1].map((way) => answeredLength(task.name, size, way));
    return t("ownTask.skipped", { size, shorter, longer });
  }
  if (size < least || size > most)
    return t(`story.form.${formOf(task).name}.size`, { least, most, size });
  const option = task.options.find((each) => {
    const value = numberIn(problem, each.name) ?? each.default;
    return value < each.least || value > each.most;
  });
  return option ? t("story.form.option", { ...option, name: optionTitle(option.name) }) : "";
}

/** @type {Form} */
const text = {
  name: "text",
  alphabet: BYTES,
  read: (typed) => ({ problem: { text: typed } }),
  write: (problem) => problem.text ?? textOf(BYTES, problem.sequence ?? []) ?? "",
  sample: (size) => ({ text: repeatedTo(QUOTATION, size) }),
  resized: (problem, size) =>
    problem.text ? { text: textOfSize(problem.text, size) } : repeatedVectors(problem, size),
  example: { text: "Turing" },
};

/** @type {Form} */
const vectors = {
  name: "vectors",
  alphabet: null,
  write: ({ sequence = [] }) => sequence.join(" "),
  sample: generated,
  resized: repeatedVectors,
};

/** The server reads a string of symbols, since it knows the alphabet. @type {Form} */
const symbols = {
  name: "symbols",
  alphabet: null,
  write: (problem) => problem.text ?? "",
  sample: generated,
  resized: ({ text: typed = "" }, size) => ({ text: cycled([...typed], size).join("") }),
};

/** Only a size is typed, and the server generates the problem. @type {Form} */
const size = {
  name: "size",
  alphabet: null,
  read: (typed) => ({
    problem: generated(/^\s*\d+\s*$/.test(plain(typed)) ? Number(plain(typed)) : -1),
  }),
  write: () => "",
  sample: generated,
};

/** A task with no form of its own is typed as symbols, as text, as vectors, or as a size. @param {Task} task */
export function formOf(task) {
  if (isText(task)) return symbols;
  const usual = task.takes_text ? text : "sequence" in task.problem.properties ? vectors : size;
  return viewOf(task.name).form ?? usual;
}

/**
 * A problem that reads well on a first visit. Null lets the server generate one.
 * @param {Task} task
 */
export function openingProblem(task) {
  const { example } = formOf(task);
  return example && !problemFault(example, task) ? example : null;
}

/** The longest input that can be typed. @param {Task} task */
function longestSize({ lengths: [, most], training_lengths: [, trained] }) {
  return most > trained ? most : 3 * trained;
}

/**
 * The size of an input far past the model's training.
 * @param {Task} task
 * @param {import("ntm/core/types.js").Model | null} model
 */
export function longerSize(task, model) {
  const [, trained] = (model ?? task).training_lengths;
  return answeredLength(task.name, Math.min(formOf(task).longer ?? longestSize(task), 6 * trained));
}
