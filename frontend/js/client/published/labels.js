/** What each location holds, read with the probe that was published with the model. See docs/meaning.md. */

import { refusal } from "ntm/client/errors.js";
import { stepsWhere } from "ntm/client/published/layout.js";
import { execute } from "ntm/client/published/run.js";
import { at, clamp, dot, FOCUSED, numbersAt, peak, upTo } from "ntm/core/trace.js";

/** @import {Plan} from "ntm/client/published/run.js" */
/** @import {Content, Explanation} from "ntm/core/explanation.js" */
/** @import {Trace} from "ntm/core/types.js" */

/**
 * @typedef {{shape: number[], values: number[]}} Matrix
 * @typedef {{weights: Matrix, offset: Matrix}} Ridge A linear map with an offset.
 * @typedef {{expected: Ridge, whitening: Matrix}} Region Where the codes for some meanings lie.
 * @typedef {{phases: [string, string | null][], has_first: boolean, has_last: boolean,
 *   steering: number[], parity: number | null}} Use Which inputs get a label.
 * @typedef {{writer: [head: number, lag: number], width: number, decode: Ridge, vectors: Region,
 *   marks: Record<string, Region>, use: Use, symbols: number[]}} Probe
 * @typedef {{length: number, places: Matrix, usual: Matrix, least_cosine: Matrix}} ContextProbe
 * @typedef {{probe: Probe | ContextProbe | null, summary: Explanation["probe"]}} Labels
 * @typedef {{step: number, edited?: boolean, mark?: string | null, given?: string}} Start
 * @typedef {Pick<Content, "bits" | "priority" | "mark" | "contexts">} Label
 */

/** These are the thresholds of `meaning/contents.py`, `probe.py` and `contexts.py`. */
const [SURE, CLEARLY_NEARER, PRIORITY_DRIFT, UNCHANGED, TOUCHED, SLACK] = [
  0.1, 0.7, 0.25, 0.1, 0.1, 0.1,
];
const NO_LABEL = { bits: null, priority: null, mark: null, contexts: null };

/** @type {(vector: ArrayLike<number>, matrix: Matrix) => number[]} */
function times(vector, { shape: [rows, columns], values }) {
  const sums = Array(columns).fill(0);
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++)
      sums[column] += vector[row] * values[row * columns + column];
  return sums;
}

/** @type {(ridge: Ridge, vector: ArrayLike<number>) => number[]} */
const mapped = ({ weights, offset }, vector) =>
  times(vector, weights).map((sum, n) => sum + offset.values[n]);

/** Under 1 for numbers that could be the code for that meaning. @type {(region: Region, meaning: number[], code: Float32Array) => number} */
const distance = ({ expected, whitening }, meaning, code) =>
  Math.hypot(
    ...times(
      mapped(expected, meaning).map((usual, n) => code[n] - usual),
      whitening,
    ),
  );

/** An empty or wiped location has one number throughout. @param {Float32Array} code */
const isFilled = (code) => Math.max(...code) - Math.min(...code) > 1e-3;

/** @type {(code: Float32Array, first: Float32Array) => boolean} */
function isNear(code, first) {
  let [apart, size] = [0, 0];
  for (let n = 0; n < code.length; n++)
    [apart, size] = [apart + (code[n] - first[n]) ** 2, size + first[n] ** 2];
  return apart < UNCHANGED ** 2 * size;
}

/** @type {(probe: Probe, mark: string, code: Float32Array) => boolean} */
const isMark = ({ marks }, mark, code) =>
  mark in marks && distance(marks[mark], [], code) < 1 && isFilled(code);

/** @param {Probe} probe @param {Float32Array} code */
function decoded({ width, decode, vectors, symbols }, code) {
  if (symbols.length) {
    const codes = symbols.map((symbol) => upTo(width).map((n) => (n === symbol ? 1 : -1)));
    const apart = codes.map((meaning) => distance(vectors, meaning, code));
    const [nearest, second = Infinity] = apart.toSorted((a, b) => a - b);
    const bits = codes[apart.indexOf(nearest)].map((sign) => Number(sign > 0)).join("");
    return {
      bits,
      priority: null,
      isCode: nearest < Math.min(1, CLEARLY_NEARER * second) && isFilled(code),
    };
  }
  const all = mapped(decode, code);
  const [signs, rest] = [all.slice(0, width), all.slice(width)];
  const meaning = [...signs.map(Math.sign), ...rest.map((each) => clamp(each, -1, 1))];
  const isCode =
    signs.every((each) => Math.abs(each) > SURE) &&
    distance(vectors, meaning, code) < 1 &&
    isFilled(code);
  return {
    bits: signs.map((each) => Number(each > 0)).join(""),
    priority: rest.at(0) ?? null,
    isCode,
  };
}

/**
 * By location, the writes and edits that may begin a label.
 * @param {Plan} plan
 * @param {Trace} trace
 * @param {Probe} probe
 */
function startsOf(
  { layout, episode, body },
  trace,
  { writer: [number, lag], use, symbols, width },
) {
  /** @type {Map<number, Map<number, Start>>} */
  const starts = new Map();
  /** @param {number} location */
  const ownOf = (location) =>
    starts.get(location) ?? starts.set(location, new Map()).get(location) ?? new Map();
  for (const { step, location } of trace.memory_edits)
    ownOf(location).set(step, { step, edited: true });
  const [first, last] = [layout.vectors.indexOf(true), layout.vectors.lastIndexOf(true)];
  const head = trace.write_heads[number];
  for (const step of upTo(trace.total_steps - lag, lag)) {
    const [source, weights] = [step - lag, at(head.weighting, step)];
    const isUsed =
      layout.vectors[source] &&
      use.phases.some((phase) => String(phase) === layout.phases[source]) &&
      (use.has_first || source !== first) &&
      (use.has_last || source !== last) &&
      !use.steering.includes(layout.given[source]) &&
      (use.parity ?? source % 2) === source % 2;
    // A program makes a head write nothing by setting what it adds to zero.
    const isOwn = body.drive !== "program" || at(head.add, step).some(Boolean);
    const mark = layout.marks[source];
    if (weights[peak(weights)] <= FOCUSED || !(isUsed || (isOwn && mark))) continue;
    const own = ownOf(peak(weights));
    if (symbols.length && own.size && mark) continue;
    const given = isOwn && !own.size ? episode.inputs[source].slice(0, width).join("") : undefined;
    own.set(step, { step, mark, given });
  }
  return starts;
}

/** @type {(probe: Probe, start: Start, code: Float32Array) => Label | null} */
function labelOf(probe, { mark, given, edited }, code) {
  if (mark) return { ...NO_LABEL, mark };
  const read = decoded(probe, code);
  // A rare code lies outside the probe's region, and one of its bits may be misread.
  const misread = [...(given ?? "")].filter((bit, n) => bit !== read.bits[n]).length;
  if (given && misread <= (probe.symbols.length ? 0 : probe.width >> 3))
    Object.assign(read, { bits: given, isCode: code.some((each) => each !== code[0]) });
  const priority =
    read.priority === null ? null : Math.round(100 * clamp(read.priority, -1, 1)) / 100;
  if (read.isCode) return { ...NO_LABEL, bits: read.bits, priority };
  const marks = Object.keys(probe.marks).filter((each) => edited && isMark(probe, each, code));
  return marks.length === 1 ? { ...NO_LABEL, mark: marks[0] } : null;
}

/** Whether a later state of a location still decodes to its label. @type {(probe: Probe, label: Label, code: Float32Array) => boolean} */
function lasts(probe, { mark, bits, priority }, code) {
  if (mark) return isMark(probe, mark, code);
  const read = decoded(probe, code);
  return (
    read.isCode &&
    read.bits === bits &&
    Math.abs(Number(read.priority) - Number(priority)) < PRIORITY_DRIFT
  );
}

/**
 * The stretches of steps, from a start to the next, in which a label holds.
 * @param {number} location
 * @param {Start} start
 * @param {number} end
 * @param {Label} label
 * @param {(step: number) => boolean} holds
 */
function stretches(location, { step: from, edited }, end, label, holds) {
  /** @type {Content[]} */
  const found = [];
  for (const step of upTo(end - from, from).filter(holds)) {
    const latest = found.at(-1);
    if (latest?.last === step - 1) latest.last = step;
    else
      found.push({ location, first: step, last: step, written_at: edited ? null : from, ...label });
  }
  return found;
}

/** For a stream: the contexts that each location is looked up by. @type {(trace: Trace, probe: ContextProbe) => Content[]} */
function contextsIn(trace, { length, places, usual, least_cosine: least }) {
  const [locations, width] = usual.shape;
  return (trace.memory_locations === locations ? upTo(locations) : []).flatMap((location) => {
    const contexts = places.values.flatMap((place, n) =>
      place === location ? [n.toString(2).padStart(length, "0")] : [],
    );
    const isTouched = (/** @type {number} */ step) =>
      trace.write_heads.some((head) => at(head.weighting, step)[location] > TOUCHED);
    const step = contexts.length ? upTo(trace.total_steps).findIndex(isTouched) : -1;
    const direction = usual.values.slice(location * width, (location + 1) * width);
    /** @param {number} later */
    function isIntact(later) {
      const code = numbersAt(trace, location, at(trace.memory, later));
      return (
        dot(code, direction) / (Math.hypot(...code) + 1e-9) >
        Math.max(least.values[location] - SLACK, SLACK)
      );
    }
    return step < 0
      ? []
      : stretches(location, { step }, trace.total_steps, { ...NO_LABEL, contexts }, isIntact);
  });
}

/**
 * What the model itself writes to a location at a step, had it been given other bits.
 * @param {Plan} plan
 * @param {Probe} probe
 * @param {{step: number, location: number}} write
 * @param {string} bits
 */
function codeOf(plan, { writer: [, lag] }, { step, location }, bits) {
  const inputs = plan.episode.inputs.slice(0, step + 1);
  inputs[step - lag] = inputs[step - lag].map((value, n) => Number(bits[n] ?? value));
  const { memory } = execute(plan, (name) => name === "memory", inputs);
  return at(memory, step).slice(location * memory.shape[2], (location + 1) * memory.shape[2]);
}

/** The probe's head's focused writes of an input. @type {(plan: Plan, trace: Trace, probe: Probe) => {step: number, location: number}[]} */
function writesOf({ layout }, trace, { writer: [head, lag] }) {
  const weightsAt = (/** @type {number} */ step) => at(trace.write_heads[head].weighting, step);
  return stepsWhere(
    trace.total_steps,
    (step) => layout.vectors[step - lag] && Math.max(...weightsAt(step)) > FOCUSED,
  ).map((step) => ({ step, location: peak(weightsAt(step)) }));
}

/** Every label of a run. @type {(plan: Plan, trace: Trace) => Content[]} */
export function contentsOf(plan, trace) {
  const { probe } = plan.model.labels ?? {};
  if (!probe) return [];
  if ("places" in probe) return contextsIn(trace, probe);
  return [...startsOf(plan, trace, probe)]
    .sort(([a], [b]) => a - b)
    .flatMap(([location, own]) =>
      [...own.values()]
        .sort((a, b) => a.step - b.step)
        .flatMap((start, index, all) => {
          const codeAt = (/** @type {number} */ step) =>
            numbersAt(trace, location, at(trace.memory, step));
          const first = codeAt(start.step);
          let label = labelOf(probe, start, first);
          // An edit with a rare code is named if the model writes that code for the bits that it reads as.
          const write =
            !label &&
            start.edited &&
            writesOf(plan, trace, probe).find((each) => each.location === location);
          const { bits } = write ? decoded(probe, first) : {};
          if (write && bits && isNear(codeOf(plan, probe, write, bits), first))
            label = labelOf(probe, { ...start, given: bits }, first);
          const [held, end] = [label, all[index + 1]?.step ?? trace.total_steps];
          if (!held) return [];
          return stretches(
            location,
            start,
            end,
            held,
            (step) => isNear(codeAt(step), first) || lasts(probe, held, codeAt(step)),
          );
        }),
    );
}

/**
 * The reply of `/code`: an edit that puts other bits in place of what a location holds after a step.
 * @param {Plan} plan
 * @param {Trace} trace
 * @param {{location: number, step: number, vector: string}} asked
 */
export function editFor(plan, trace, { location, step, vector }) {
  const { probe } = plan.model.labels ?? {};
  const held = contentsOf(plan, trace).find(
    (each) => each.location === location && each.first <= step && step <= each.last,
  );
  const writes = probe && "writer" in probe ? writesOf(plan, trace, probe) : [];
  const write =
    writes.findLast((each) => each.step <= step && each.location === location) ?? writes.at(-1);
  if (!probe || "places" in probe || !held?.bits || !write || vector.length !== probe.width)
    throw refusal("nothing_held", { location, step });
  if (write.step + 1 === trace.total_steps) throw refusal("written_last", { location });
  return { step: write.step + 1, location, values: [...codeOf(plan, probe, write, vector)] };
}
