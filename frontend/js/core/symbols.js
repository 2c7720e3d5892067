/** Tasks on symbols: what the one-hot channels stand for, and an answer as it is read. */

import { at, peak, scoredSteps } from "ntm/core/trace.js";

/** @import {Alphabet} from "ntm/core/alphabets.js" */
/** @import {Grid, Problem, Symbols, Task, Trace} from "ntm/core/types.js" */

/** The channel of a step at which nothing is said, because the answer has ended. */
export const NOTHING = -1;

/** Where Unicode keeps a visible picture for each control character. */
const CONTROL_PICTURES = 0x2400;

/** A symbol as it is drawn, so that a space or a tab can be seen. @param {string} symbol */
export const visible = (symbol) =>
  symbol < " "
    ? String.fromCharCode(CONTROL_PICTURES + symbol.charCodeAt(0))
    : symbol.replace(/^\s$/u, "␣");

/** Whether each input is several words, such as a link's two stations. @param {{symbols?: Symbols | null}} source */
export const isPhrased = ({ symbols }) => (symbols?.per_step ?? 1) > 1;

/** Whether the input is a string, a symbol a step. @param {{symbols?: Symbols | null}} source */
export const isText = (source) => Boolean(source.symbols) && !isPhrased(source);

/**
 * @param {number} channel
 * @param {number} width
 */
export const oneHot = (channel, width) => "0".repeat(channel) + "1".padEnd(width - channel, "0");

/** @param {string[]} symbols @returns {Alphabet} */
const spelling = (symbols) => ({
  width: symbols.length,
  symbols,
  encode(text) {
    const channels = [...text].map((symbol) => symbols.indexOf(symbol));
    return channels.includes(-1) ? null : channels.map((each) => oneHot(each, symbols.length));
  },
  spell: (vectors) =>
    vectors.map((vector) => {
      const letter = symbols[vector.indexOf("1")];
      return letter === undefined ? null : { letter, part: 0, isSymbol: true };
    }),
});

/** @param {Symbols} symbols @returns {Alphabet} */
export const alphabetOf = ({ alphabet, answer_alphabet: answers }) => ({
  ...spelling(alphabet),
  answers: spelling(answers),
});

/**
 * The likeliest channel at each answering step, and `NOTHING` after the first end.
 * @param {Trace} trace
 * @param {Grid} grid Its outputs or its targets.
 */
export function channelsSaid(trace, grid) {
  const end = trace.symbols?.answer_alphabet.length;
  let hasEnded = grid === trace.outputs && trace.answer === "" && !trace.symbols?.has_end;
  return scoredSteps(trace).map((step) => {
    const row = at(grid, step);
    const channel = hasEnded || !row.some(Boolean) ? NOTHING : peak(row);
    hasEnded ||= channel === end || channel === trace.symbols?.last_symbol;
    return channel;
  });
}

/**
 * The answering steps, for as long as either the model's answer or the other goes on.
 * @param {Trace} trace
 * @param {Grid | null} [other] What to compare the answer with.
 */
export function answerSteps(trace, other = trace.targets) {
  const said = channelsSaid(trace, trace.outputs);
  const wanted = other ? channelsSaid(trace, other) : said;
  return scoredSteps(trace)
    .map((step, index) => ({ step, said: said[index], wanted: wanted[index] }))
    .filter((each) => each.said !== NOTHING || each.wanted !== NOTHING);
}

/** How many of the true answer's symbols are right. Its end counts as one. @param {Trace} trace */
export function symbolsRight(trace) {
  const scored = answerSteps(trace).filter(({ wanted }) => wanted !== NOTHING);
  return { right: scored.filter(({ said, wanted }) => said === wanted).length, all: scored.length };
}

/** A share of symbols. Only a perfect score reads as 100%. @param {number} share */
export const shareRight = (share) =>
  `${share > 0.99 && share < 1 ? Math.floor(1000 * share) / 10 : Math.round(100 * share)}%`;

/**
 * The editor of a string, a symbol at a time.
 * @param {Task} task
 * @param {import("ntm/core/editor.js").Editor} generic
 * @returns {import("ntm/core/editor.js").Editor}
 */
export function symbolEditor(task, generic) {
  const symbols = task.symbols?.alphabet ?? [];
  /** @param {Problem} problem */
  const lettersOf = ({ text = "" }) => [...text];
  const random = () => symbols[Math.floor(Math.random() * symbols.length)];
  return {
    ...generic,
    size: (problem) => lettersOf(problem).length,
    // Only the task knows which strings make sense, such as sums, so it draws any of a new length.
    resize(problem, length) {
      const letters = lettersOf(problem);
      if (task.symbols?.has_own_draw) return { length, seed: 0 };
      return { text: Array.from({ length }, (_, index) => letters[index] ?? random()).join("") };
    },
    clear: (problem) => ({ text: symbols[0].repeat(lettersOf(problem).length) }),
    vectorAt(problem, step) {
      const channel = symbols.indexOf(lettersOf(problem)[step]);
      return channel < 0 ? undefined : oneHot(channel, symbols.length);
    },
    withVector: (problem, step, vector) => ({
      text: lettersOf(problem).with(step, symbols[vector.indexOf("1")]).join(""),
    }),
  };
}

/**
 * The problem with one symbol changed to the next in the alphabet.
 * @param {import("ntm/core/editor.js").Editor} editor
 * @param {Problem} problem
 * @param {number} step
 */
export function withNextSymbol(editor, problem, step) {
  const vector = editor.vectorAt(problem, step);
  if (!vector) return problem;
  const next = (vector.indexOf("1") + 1) % vector.length;
  return editor.withVector(problem, step, oneHot(next, vector.length));
}
