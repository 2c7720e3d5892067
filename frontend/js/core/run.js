/** A trace as a reader sees it: what goes in and comes out at each step, and where the heads are. */

import { formOf } from "ntm/core/forms.js";
import { HEAD_KINDS, headName } from "ntm/core/heads.js";
import { t, tOr } from "ntm/core/i18n.js";
import { lettersOf, phraseOf } from "ntm/core/symbol-names.js";
import { alphabetOf, answerSteps, isPhrased, NOTHING, oneHot } from "ntm/core/symbols.js";
import { viewOf } from "ntm/core/tasks.js";
import { at, firstScoredStep, peak, scoredSteps, upTo } from "ntm/core/trace.js";

/** @import {Alphabet} from "ntm/core/alphabets.js" */
/** @import {Head, Side, Task, Trace} from "ntm/core/types.js" */

/**
 * One thing that can be shown on a tile: an input, an output, or what a location holds.
 * @typedef {object} Token
 * @property {string} [bits]
 * @property {number[]} [shades] Each bit before it is rounded.
 * @property {string} [letter]
 * @property {number} [part] Which byte of its letter it is.
 * @property {boolean} [term] Whether its letter is several signs, such as "3→7".
 * @property {boolean} [isSymbol] Whether its bits only say which letter it is, and are not shown.
 * @property {boolean} [isNothing] Whether it stands for a step after the end of an answer.
 * @property {string} [mark] The name of a mark, in the viewer's language.
 * @property {number} [priority]
 * @property {string[]} [contexts]
 * @property {number} [chance] The predicted probability that the next bit is 1.
 * @property {number} [best] The best possible prediction of that probability.
 *
 * @typedef {Token & {step: number, instead?: Token}} Entry `instead` is what a wrong one should be.
 *
 * @typedef {object} RunHead A head.
 * @property {string} id Such as "read:0".
 * @property {Side} side
 * @property {number} index Its number among the heads of its side.
 * @property {string} name
 * @property {string} shortName
 * @property {string} initial A name of one or two characters.
 * @property {Head} head
 * @property {{location: number, weight: number}[]} peaks One a step.
 *
 * @typedef {object} Run
 * @property {Trace} trace
 * @property {Entry[]} inputs One a step, from step 0.
 * @property {Entry[]} outputs One a scored step.
 * @property {number} answersFrom The first scored step.
 * @property {Alphabet | null} alphabet Null unless the whole input is text.
 * @property {RunHead[]} heads
 */

/** In any task, an input mark of this name is a number that comes with a vector, as in `/explain`. */
const PRIORITY = "priority";

/** @param {number[]} values */
const rounded = (values) => values.map((value) => (value > 0.5 ? "1" : "0")).join("");

/** @param {string} name */
export const markName = (name) => tOr(`story.mark.${name}`, name);

/**
 * Give letters to those tokens that are vectors of the alphabet's width.
 * @param {Token[]} tokens In reading order, since a character may take several.
 * @param {Alphabet | null} alphabet
 */
export function addLetters(tokens, alphabet) {
  const vectors = tokens.filter(({ bits }) => bits && bits.length === alphabet?.width);
  const spelled = alphabet?.spell(vectors.map(({ bits = "" }) => bits)) ?? [];
  vectors.forEach((token, index) => Object.assign(token, spelled[index]));
}

/**
 * @param {Float32Array} row Bits, then one channel a mark.
 * @param {string[]} marks
 * @param {(value: number) => boolean} isOn
 * @param {Record<string, string>} [labels] What to call a mark, in place of its name.
 * @returns {Token}
 */
function tokenOf(row, marks, isOn, labels = {}) {
  const shades = [...row.subarray(0, row.length - marks.length)];
  /** @param {string} name */
  const channel = (name) => row[shades.length + marks.indexOf(name)];
  const mark = marks.find((name) => name !== PRIORITY && isOn(channel(name)));
  if (mark) return { mark: Object.hasOwn(labels, mark) ? labels[mark] : markName(mark) };
  const priority = marks.includes(PRIORITY) ? channel(PRIORITY) : undefined;
  return { bits: rounded(shades), shades, priority };
}

/**
 * @param {Trace} trace
 * @param {Task} task
 * @param {number} answersFrom
 * @returns {Entry[]}
 */
function inputsOf(trace, task, answersFrom) {
  const { data, shape } = trace.inputs;
  const keepsComing =
    trace.optimal || !answersFrom || data.subarray(answersFrom * shape[1]).some(Boolean);
  const labels = trace.problem ? viewOf(task.name).markLabels?.(trace.problem) : {};
  const given = Math.floor(data.findLastIndex(Boolean) / shape[1]) + 1;
  return upTo(isPhrased(trace) ? given : keepsComing ? shape[0] : answersFrom).map((step) => ({
    step,
    ...tokenOf(at(trace.inputs, step), task.input_marks, Boolean, labels),
  }));
}

/**
 * An answer in symbols has an entry for each step until both it and the true answer have ended.
 * @param {Trace} trace
 * @param {string[]} letters
 * @returns {Entry[]}
 */
function symbolOutputs(trace, letters) {
  /** @param {number} channel @returns {Token} */
  function token(channel) {
    if (channel === NOTHING) return { mark: "–", isNothing: true };
    if (channel === letters.length) return { mark: t("symbols.end") };
    const bits = oneHot(channel, letters.length);
    return { bits, letter: letters[channel], isSymbol: true, term: isPhrased(trace) };
  }
  return answerSteps(trace).map(({ step, said, wanted }) => ({
    step,
    ...token(said),
    instead: said === wanted ? undefined : token(wanted),
  }));
}

/**
 * @param {Trace} trace
 * @param {Task} task
 * @param {Alphabet | null} alphabet That of the inputs.
 * @returns {Entry[]}
 */
export function outputsOf(trace, task, alphabet) {
  if (trace.symbols) return symbolOutputs(trace, lettersOf(trace).outputs);
  const { outputs, targets, optimal } = trace;
  const steps = scoredSteps(trace);
  if (optimal)
    return steps.map((step) => ({ step, chance: outputs.data[step], best: optimal.data[step] }));
  const [given, wanted] = [outputs, targets ?? outputs].map((grid) => {
    const tokens = steps.map((step) =>
      tokenOf(at(grid, step), task.output_marks, (on) => on > 0.5),
    );
    addLetters(tokens, alphabet?.answers ?? alphabet);
    return tokens;
  });
  return steps.map((step, index) => {
    const right = rounded([...at(outputs, step)]) === rounded([...at(targets ?? outputs, step)]);
    return { step, ...given[index], instead: right ? undefined : wanted[index] };
  });
}

/** @param {Trace} trace @returns {RunHead[]} */
export function headsIn(trace) {
  return HEAD_KINDS.flatMap((side) =>
    (trace[`${side}_heads`] ?? []).map((head, index, all) => ({
      id: `${side}:${index}`,
      side,
      index,
      name: headName(trace, side, index),
      shortName: t(`${all.length > 1 ? "story.numbered" : "head"}.${side}`, { number: index }),
      initial: t(`story.initial.${side}`) + (all.length > 1 ? index : ""),
      head,
      peaks: upTo(head.weighting.shape[0]).map((step) => {
        const weights = at(head.weighting, step);
        const location = peak(weights);
        return { location, weight: weights[location] };
      }),
    })),
  );
}

/**
 * @param {Trace} trace
 * @param {import("ntm/core/types.js").Symbols} symbols
 * @returns {Alphabet}
 */
function spellingOf(trace, symbols) {
  if (!isPhrased(trace)) return alphabetOf(symbols);
  return {
    width: symbols.alphabet.length,
    encode: () => null,
    spell: (vectors) =>
      vectors.map((bits) => ({ letter: phraseOf(trace, bits), part: 0, term: true })),
  };
}

/**
 * @param {Trace} trace
 * @param {Task} task
 * @returns {Run}
 */
export function readRun(trace, task) {
  const answersFrom = Math.max(0, firstScoredStep(trace));
  const inputs = inputsOf(trace, task, answersFrom);
  const vectors = inputs.flatMap(({ bits }) => bits ?? []);
  const offered = trace.symbols ? spellingOf(trace, trace.symbols) : formOf(task).alphabet;
  const alphabet = offered?.spell(vectors).includes(null) ? null : offered;
  addLetters(inputs, alphabet);
  const outputs = outputsOf(trace, task, alphabet);
  return { trace, inputs, outputs, answersFrom, alphabet, heads: headsIn(trace) };
}
