/** A memory network's step as a look-up, and in words. */

import { count, t } from "ntm/core/i18n.js";
import { at, FOCUSED, memoised, total, upTo } from "ntm/core/trace.js";
import { answer } from "ntm/draw/story/caption.js";
import { fullNameOf, nameOf } from "ntm/draw/story/tiles.js";
import { rangeOf } from "ntm/machines/parts/lookup/lookup.js";

/** @import {Moment} from "ntm/core/moment.js" */
/** @import {Grid} from "ntm/core/types.js" */
/** @import {Clause} from "ntm/draw/story/caption.js" */

/** Every step before the question stores a row, and every step after it is a hop. */
export const shapeOf = memoised((trace) => {
  const [, , width] = trace.memory.shape;
  const last = trace.total_steps - 1;
  const stored = total(at(Reflect.get(trace, "in_use"), last));
  const memory = at(trace.memory, last);
  /** @param {boolean} first */
  const half = (first) => rangeOf(memory.filter((_, cell) => cell % width < width / 2 === first));
  return { stored, ranges: { key: half(true), value: half(false) } };
});

/**
 * What a row decodes to or, failing that, the input stored there if the row has not been edited.
 * @param {Moment} moment
 * @param {number} row
 */
function labelOf({ run, step, held }, row) {
  const edited = run.trace.memory_edits.some((edit) => edit.location === row && edit.step <= step);
  return held.get(row) ?? (edited ? undefined : run.inputs[row]);
}

/**
 * What this step's query stands for: the question at first, and then the last hop's output.
 * @param {Moment} moment
 * @param {number} question The step at which the question is given.
 */
const askedAt = ({ run, step }, question) =>
  step <= question + 1 ? run.inputs[question] : run.outputs.find((each) => each.step === step - 1);

/** @param {Moment} moment @returns {import("ntm/machines/parts/lookup/lookup.js").Lookup} */
export function lookupAt(moment) {
  const { run, step } = moment;
  const { trace } = run;
  const { stored, ranges } = shapeOf(trace);
  const [head] = trace.read_heads;
  const [memory, half] = [at(trace.memory, step), trace.memory.shape[2] / 2];
  const size = Math.min(step + 1, stored);
  const [matches, weights, blend, query] = [
    head.similarity,
    head.weighting,
    head.vector,
    /** @type {Grid} */ (Reflect.get(head, "query")),
  ].map((grid) => at(grid, step));
  const hop = step - stored;
  const hops = trace.total_steps - 1 - stored;
  return {
    size,
    most: stored,
    added: hop < 0 ? step : null,
    label: (row) => labelOf(moment, row),
    key: (row) => memory.subarray(2 * row * half, (2 * row + 1) * half),
    value: (row) => memory.subarray((2 * row + 1) * half, (2 * row + 2) * half),
    query: hop < 0 ? null : query,
    asks: hop < 0 ? undefined : askedAt(moment, stored),
    reading: hop > 0 ? { matches, weights, blend } : null,
    ranges,
    note: hop > 0 ? t("memnet.hop", { hop, hops }) : t("memnet.stored", { count: count(size) }),
  };
}

/** @param {Moment} moment @returns {(Clause | undefined)[]} */
export function clauses(moment) {
  const { run, step, input, output } = moment;
  const hop = step - shapeOf(run.trace).stored;
  const said = output && answer(output);
  const name = input ? fullNameOf(input) : "";
  if (hop < 0) return [{ key: "memnet.stores", values: { name, location: step } }, said];
  if (!hop) return [{ key: "memnet.asks", values: { name } }, said];
  const { location, weight } = run.heads[1].peaks[step];
  const token = labelOf(moment, location);
  const key = weight <= FOCUSED ? "blends" : token ? "finds" : "matches";
  // A row may hold a sentence, whose full stop would end the caption early.
  const held = token ? nameOf(token).replace(/^(.{2,})[.。]$/, "“$1”") : "";
  return [{ key: `memnet.${key}`, values: { hop, location, name: held } }, said];
}

/** @param {import("ntm/core/run.js").Run} run @returns {import("ntm/draw/story/ribbons.js").Ribbon[]} */
export function ribbons({ trace }) {
  const { stored } = shapeOf(trace);
  const hops = upTo(trace.total_steps - 1 - stored, 1).map((hop) => {
    const text = t("memnet.ribbon.hop", { hop });
    return { first: stored + hop, last: stored + hop, text, tone: "used" };
  });
  const storing = { first: 0, last: stored - 1, text: t("memnet.ribbon.store"), tone: "used" };
  return [
    { name: t("story.write"), tone: "write", stretches: [storing] },
    { name: t("story.read"), tone: "read", stretches: hops },
  ];
}
