/** Where an output came from, and the writes that a read came from. */

import { stepsWhere } from "ntm/client/published/layout.js";
import { execute } from "ntm/client/published/run.js";
import { at, isSwitchedOff, peak, total, upTo } from "ntm/core/trace.js";

/** @import {Plan} from "ntm/client/published/run.js" */
/** @import {Part, Trace} from "ntm/core/types.js" */

/** These are the thresholds of `meaning/source.py`. */
const [FOLLOWS, TIE, FEW_INPUTS] = [0.7, 0.02, 24];
/** In a longer run, only the inputs whose writes make up this share of a read are tried. */
const LIKELY = 0.1;

/** Lets the page draw, and take keys, between two reruns. */
const pause = () => new Promise((resume) => setTimeout(resume));

/**
 * The reply of `/provenance`. Memory is linear in what was added to it, so a read splits exactly.
 * @param {Trace} trace
 * @param {number} step
 * @param {number} reader
 * @returns {Part[]}
 */
export function partsOf(trace, step, reader) {
  const [head, [, width]] = [trace.read_heads[reader], trace.initial_memory.shape];
  const weights = at(head.weighting, step).map(
    (each) => each * Number(!isSwitchedOff(trace, head, step)),
  );
  /** How much of a value that is put into each cell reaches the read. */
  const reach = trace.initial_memory.data.map((_, cell) => weights[Math.floor(cell / width)]);
  /** @type {Part[]} */
  const parts = [];
  /** @type {(source: Part["source"], time: number | null, writer: string | null, put: (i: number, j: number) => number) => void} */
  function note(source, time, writer, put) {
    const vector = Array(width).fill(0);
    for (let i = 0; i < weights.length; i++)
      for (let j = 0; weights[i] && j < width; j++) vector[j] += reach[i * width + j] * put(i, j);
    parts.push({ source, step: time, head: writer, vector, share: Math.hypot(...vector) });
  }
  for (let time = step; time >= 0; time--) {
    const writes = trace.write_heads.map((each) =>
      [each.weighting, each.add, each.erase].map((grid) => at(grid, time)),
    );
    writes.forEach(([weighting, add], n) =>
      note("write", time, `write:${n}`, (i, j) => weighting[i] * add[j]),
    );
    for (const [weighting, , erase] of writes)
      for (let cell = 0; cell < reach.length; cell++)
        reach[cell] *= 1 - weighting[Math.floor(cell / width)] * erase[cell % width];
    for (const { location, values } of trace.memory_edits
      .filter((edit) => edit.step === time)
      .reverse()) {
      note("edit", time, null, (i, j) => (i === location ? values[j] : 0));
      reach.fill(0, location * width, (location + 1) * width);
    }
  }
  note("initial", null, null, (i, j) => trace.initial_memory.data[i * width + j]);
  const sum = total(parts.map(({ share }) => share)) || 1;
  return parts
    .map((part) => ({ ...part, share: part.share / sum }))
    .sort((a, b) => b.share - a.share);
}

/**
 * Flips an input's bits, reruns, and sees which outputs flip with it. In a long run only the output
 * at `step` is traced, from the inputs that its reads came from.
 * @param {Plan} plan
 * @param {Trace} trace
 * @param {number} [step]
 */
export async function sourcesOf(plan, trace, step) {
  const {
    layout,
    episode,
    model: { task },
  } = plan;
  /** @type {(number | null)[]} */
  const sources = episode.inputs.map(() => null);
  const bits = trace.outputs.shape[1] - task.output_marks.length;
  // Only an answer that repeats its inputs' bits is traced to them here.
  if (episode.optimal || task.symbols || bits !== layout.width) return { sources, unconfirmed: [] };
  const isAsked = (/** @type {number} */ each) =>
    each >= episode.answersFrom &&
    !at(trace.outputs, each)
      .subarray(bits)
      .some((p) => p > 0.5);
  let [given, asked] = [
    stepsWhere(sources.length, (each) => layout.vectors[each]),
    stepsWhere(sources.length, isAsked),
  ];
  const unconfirmed = given.length > FEW_INPUTS ? asked.filter((each) => each !== step) : [];
  if (given.length > FEW_INPUTS) {
    asked = asked.filter((each) => each === step);
    const reads = asked.flatMap((each) =>
      trace.read_heads.flatMap((_, n) =>
        [each, each - 1].flatMap((time) => partsOf(trace, time, n)),
      ),
    );
    const likely = reads.flatMap(({ step: time, share }) =>
      time !== null && share > LIKELY ? [time, time - 1] : [],
    );
    given = given.filter((each) => likely.includes(each));
  }
  /** @type {number[][]} */
  const claims = asked.map(() => []);
  for (const source of given) {
    await pause();
    const flipped = episode.inputs.with(
      source,
      episode.inputs[source].map((value, n) => (n < bits ? 1 - value : value)),
    );
    const { outputs } = execute(plan, () => false, flipped);
    asked.forEach((each, index) => {
      const [before, after] = [at(trace.outputs, each), at(outputs, each)];
      const moved = total(upTo(bits).map((n) => Math.abs(after[n] - before[n]))) / bits;
      const alike =
        upTo(bits).filter((n) => before[n] > 0.5 === episode.inputs[source][n] > 0.5).length / bits;
      claims[index].push(moved > FOLLOWS ? moved * (1 + alike) : 0);
    });
  }
  claims.forEach((own, index) => {
    const best = own[peak(own)];
    if (best > 0 && own.filter((claim) => claim > best - TIE).length === 1)
      sources[asked[index]] = given[peak(own)];
  });
  return { sources, unconfirmed };
}
