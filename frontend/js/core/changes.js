/** The page's interventions, as the API's overrides, memory edits and `drive`. */

import { fieldOf } from "ntm/core/fields.js";
import { thinkingSteps } from "ntm/core/origins.js";
import { at, peak } from "ntm/core/trace.js";

/** @import {Change, Trace} from "ntm/core/types.js" */

/** One-click experiments on every head, for the whole run. @type {Record<string, Change>} */
export const EXPERIMENTS = {
  noSharpening: { kind: "gamma", head: "all", value: 1, from: 0, to: null },
  noShifting: { kind: "shift", head: "all", value: [0, 1, 0], from: 0, to: null },
  noLookup: { kind: "gate", head: "all", value: 0, from: 0, to: null },
};

/** Blanks what each thinking step writes, as it is written. @type {Change} */
export const WIPE_NOTES = { kind: "notes", head: "all", value: 0, from: 0, to: null };

/**
 * Clear, at the next step, where a write head has just been.
 * @param {Trace} trace
 * @param {number} writer
 * @param {number} step
 * @returns {Change}
 */
export function wipeLastWrite(trace, writer, step) {
  const next = Math.min(step + 1, trace.total_steps - 1);
  const value = peak(at(trace.write_heads[writer].weighting, Math.max(0, next - 1)));
  return { kind: "wipe", head: "all", value, from: next, to: next };
}

/**
 * A change to the same thing over the same steps replaces the old one.
 * @param {Change[]} changes
 * @param {Change} change
 */
export function withChange(changes, change) {
  /** @param {Change} each */
  const identity = ({ kind, head, from, to, value }) =>
    JSON.stringify([kind, head, from, to, ["wipe", "put"].includes(kind) && value]);
  return [...changes.filter((old) => identity(old) !== identity(change)), change];
}

/**
 * The changes, with the model's program driving the heads or not.
 * @param {Change[]} changes
 * @param {number[] | null} struck The lines to leave out. Null gives the heads back to the controller.
 * @returns {Change[]}
 */
export function withProgram(changes, struck) {
  const others = changes.filter(({ kind }) => kind !== "program");
  if (!struck) return others;
  return [...others, { kind: "program", head: "all", value: struck, from: 0, to: null }];
}

/** The lines that are struck out, or null if the program does not drive. @param {Change[]} changes */
export function struckIn(changes) {
  const change = changes.findLast(({ kind }) => kind === "program");
  return change ? [change.value].flat() : null;
}

/** @param {Trace} trace */
const headNames = (trace) => [
  ...(trace.write_heads ?? []).map((_, index) => `write:${index}`),
  ...(trace.read_heads ?? []).map((_, index) => `read:${index}`),
];

/**
 * The heads that a change names and that have such a thing to override.
 * @param {{kind: string, head: string}} change
 * @param {Trace} trace
 */
function targetsOf({ kind, head }, trace) {
  const field = kind === "pin" ? "weighting" : kind;
  return headNames(trace).filter(
    (name) =>
      [name, "all"].includes(head) &&
      fieldOf(trace.kind, `${name.split(":")[0]}_heads.${field}`)?.overridable,
  );
}

/**
 * Whether this machine has what a change acts on.
 * @param {Change} change
 * @param {Trace} trace
 */
export function fitsMachine(change, trace) {
  if (change.kind === "wipe") return Boolean(trace.memory_locations);
  if (["put", "program", "notes"].includes(change.kind)) return Boolean(trace.write_heads?.length);
  return targetsOf({ ...change, head: "all" }, trace).length > 0;
}

/**
 * The same shift at a model's own reach, or null if it moves further than that.
 * @param {number[]} weights
 * @param {Trace} trace
 */
function shiftFor(weights, trace) {
  const length = trace.read_heads[0].shift.shape[1];
  const cut = (weights.length - length) / 2;
  if (weights.some((weight, index) => weight && (index < cut || index >= cut + length)))
    return null;
  return Array.from({ length }, (_, index) => weights[index + cut] ?? 0);
}

/**
 * An edit, or another model, may have left no such step, location, head or shift.
 * @param {Change} change
 * @param {Trace} untouched
 */
export function applies(change, untouched) {
  const { kind, value, from } = change;
  const locations = untouched.memory_locations ?? 0;
  if (!fitsMachine(change, untouched) || from >= untouched.total_steps) return false;
  if (kind === "notes") return thinkingSteps(untouched).length > 0;
  if (!["wipe", "put", "program"].includes(kind) && !targetsOf(change, untouched).length)
    return false;
  if (kind === "shift") return shiftFor([value].flat(), untouched) !== null;
  return !["pin", "wipe", "put"].includes(kind) || Number(value) < locations;
}

/**
 * @param {Change[]} changes
 * @param {Trace} untouched The run without them.
 */
export function toRequest(changes, untouched) {
  const overrides = [];
  const edits = [];
  const applying = changes.filter((each) => applies(each, untouched));
  const struck = struckIn(applying);
  for (const change of withProgram(applying, null)) {
    const { kind, value, from, to } = change;
    if (kind === "put") continue; // Only the server knows the model's code.
    const last = Math.min(to ?? Infinity, untouched.total_steps - 1);
    if (kind === "notes") {
      const [thinking, add] = [
        thinkingSteps(untouched),
        Array(untouched.write_heads[0].add.shape[1]).fill(0),
      ];
      for (const head of targetsOf({ ...change, kind: "add" }, untouched))
        overrides.push({
          head,
          from_step: thinking[0],
          to_step: thinking[thinking.length - 1],
          add,
        });
      continue;
    }
    if (kind === "wipe") {
      for (let step = from; step <= last; step++) edits.push({ step, location: value, values: 0 });
      continue;
    }
    const length = untouched.memory_locations ?? 0;
    const forced =
      kind === "pin"
        ? { weighting: Array.from({ length }, (_, location) => Number(location === value)) }
        : { [kind]: kind === "shift" ? shiftFor([value].flat(), untouched) : value };
    for (const name of targetsOf(change, untouched)) {
      overrides.push({ head: name, from_step: from, to_step: last, ...forced });
    }
  }
  return {
    overrides,
    memory_edits: edits,
    ...(struck && { drive: "program", skip_lines: struck }),
  };
}

/**
 * Whether a run was really made with a change, going by the overrides and edits that its reply lists.
 * @param {Change} change
 * @param {Trace} trace
 */
export function wasApplied(change, trace) {
  if (change.kind === "program") {
    const [asked, struck] = [new Set([change.value].flat()), trace.skip_lines ?? []];
    const isSame = asked.size === struck.length && struck.every((line) => asked.has(line));
    return trace.drive === "program" && isSame;
  }
  const edits = trace.memory_edits.filter(({ location }) => location === change.value);
  // A put's values are the model's code for a vector, and a wipe's are zeros.
  if (change.kind === "put") return edits.some(({ values }) => values.some(Boolean));
  const wanted = toRequest([change], trace);
  return (
    applies(change, trace) &&
    wanted.memory_edits.every(({ step }) => edits.some((edit) => edit.step === step)) &&
    wanted.overrides.every((override) =>
      trace.overrides.some((made) =>
        Object.entries(override).every(([name, value]) => String(value) === String(made[name])),
      ),
    )
  );
}

/**
 * The changes that remain after an update of the scene. A vector put in memory stands in for one
 * input, where one model stored it, so it goes when the input, the model or the memory size changes.
 * A program is one model's, so it goes with the model.
 * @param {import("ntm/core/scene.js").Scene} scene
 * @param {Partial<import("ntm/core/scene.js").Scene>} update
 * @returns {{changes?: Change[]}} Empty if there is nothing to drop.
 */
export function withoutStale(scene, update) {
  /** @param {"model" | "input" | "locations"} name */
  const differs = (name) =>
    name in update && JSON.stringify(update[name]) !== JSON.stringify(scene[name]);
  const changes = scene.changes.filter(({ kind }) =>
    kind === "put"
      ? !(differs("model") || differs("input") || differs("locations"))
      : !(kind === "program" && differs("model")),
  );
  return changes.length < scene.changes.length ? { changes } : {};
}

/**
 * Set one of several weights, and scale the rest so that all sum to 1.
 * @param {number[]} weights
 * @param {number} index
 * @param {number} value
 */
export function rebalance(weights, index, value) {
  const rest = weights.reduce((sum, weight, each) => (each === index ? sum : sum + weight), 0);
  return weights.map((weight, each) => {
    const share = rest > 1e-9 ? weight / rest : 1 / (weights.length - 1);
    return Number((each === index ? value : (1 - value) * share).toFixed(5));
  });
}
