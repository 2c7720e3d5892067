/** A Neural GPU's strip of cells: what each was given, and what it would answer after each round. */

import { t } from "ntm/core/i18n.js";
import { oneHot } from "ntm/core/symbols.js";
import { editorOf } from "ntm/core/tasks.js";
import { at, memoised, peak, total } from "ntm/core/trace.js";

/** @import {Run} from "ntm/core/run.js" */
/** @import {Grid, Trace} from "ntm/core/types.js" */

/** The strip's arrays and sizes. `ready` is the step that ends the input, which counts as round 0. */
export const stripOf = memoised((trace) => {
  const {
    in_use: used,
    renewal,
    readout,
    read_at: readAt,
  } = /** @type {Record<string, Grid>} */ (/** @type {unknown} */ (trace));
  const cells = total(at(used, trace.total_steps - 1));
  return { renewal, readout, readAt, cells, ready: cells - 1, rounds: trace.total_steps - cells };
});

/** The first output bit of each cell of the strip, as an array of steps by cells. */
export const firstReadout = memoised((trace) => {
  const { data, shape } = stripOf(trace).readout;
  const used = /** @type {Grid} */ (Reflect.get(trace, "in_use"));
  return { shape: used.shape, data: used.data.map((on, cell) => on * data[cell * shape[2]]) };
});

/**
 * The input that has been pushed along to a cell by this step.
 * @param {Run} run
 * @param {number} step
 * @param {number} cell
 */
export const givenTo = ({ trace, inputs }, step, cell) =>
  inputs[Math.min(step, stripOf(trace).ready - 1) - cell];

/**
 * What the output layer would answer for a cell after a round.
 * @param {Trace} trace
 * @param {number} round
 * @param {number} cell
 * @returns {import("ntm/core/run.js").Token & {bits: string, shades: number[]}}
 */
export function readoutOf(trace, round, cell) {
  const { readout, ready } = stripOf(trace);
  const width = readout.shape[2];
  const shades = [...at(readout, ready + round).subarray(cell * width, (cell + 1) * width)];
  if (trace.symbols) {
    const letter = trace.symbols.answer_alphabet[peak(shades)];
    const name = letter === undefined ? { mark: t("symbols.end") } : { letter };
    return { shades, bits: oneHot(peak(shades), width), ...name };
  }
  return { shades, bits: shades.map((shade) => Number(shade > 0.5)).join("") };
}

/**
 * Whether a round changes the answer of a cell that is yet to be read. The first gives every cell
 * its first answer, and nothing trains a cell's answer once it has been read.
 * @param {Trace} trace
 * @param {number} round
 * @param {number} cell
 */
export const flips = (trace, round, cell) =>
  round > 1 &&
  cell >= round - 1 &&
  readoutOf(trace, round, cell).bits !== readoutOf(trace, round - 1, cell).bits;

/**
 * Whether a flip is due to a carry: it gives the right digit, which the cell's two inputs alone would not.
 * @param {Run} run
 * @param {number} round
 * @param {number} cell
 */
export function takesCarry(run, round, cell) {
  const { trace, outputs } = run;
  const alone = editorOf(trace.task).operation?.alone;
  if (!alone || !trace.targets || !flips(trace, round, cell)) return false;
  const { bits = "00" } = givenTo(run, Infinity, cell) ?? {};
  const wanted = (outputs[cell].instead ?? outputs[cell]).bits;
  return readoutOf(trace, round, cell).bits === wanted && alone(bits) !== wanted;
}

/**
 * The two numbers in decimal, and the answer with its verdict.
 * @param {Run} run
 */
export function totalsOf({ trace: { task, problem }, outputs }) {
  const { operation, bitGroups = [], readOut } = editorOf(task);
  const numbers =
    operation && problem ? bitGroups.map((name) => `${Reflect.get(problem, name)}`) : [];
  const given = outputs.map(({ bits = "" }) => bits);
  const answer = problem && readOut?.(problem, given);
  const mark = outputs.some(({ instead }) => instead) ? "✗" : "✓";
  return {
    numbers,
    asked: numbers.join(` ${operation?.sign} `),
    verdict: answer ? `${answer} ${mark}` : "",
  };
}

/** Whether a task's digits lie apart on the strip, which is then drawn whole. @param {Trace} trace */
export const isSpread = ({ task, problem }) =>
  Boolean(problem) && Number(editorOf(task).operation?.stepsEach) > 1;
