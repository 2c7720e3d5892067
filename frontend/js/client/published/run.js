/** A whole run in the browser, from the body of `/run` to its reply. */

import { refusal } from "ntm/client/errors.js";
import { lstm, sigmoid, softmax } from "ntm/client/published/layers.js";
import { layoutOf, ruleAt } from "ntm/client/published/layout.js";
import { ntm } from "ntm/client/published/ntm.js";
import { liveTask } from "ntm/client/published/problems.js";
import { generator } from "ntm/client/published/random.js";
import { isWanted } from "ntm/client/published/selection.js";
import { withArrays } from "ntm/core/safetensors.js";
import { editorOf } from "ntm/core/tasks.js";
import { at, peak, total, upTo } from "ntm/core/trace.js";

/** @import {Config, Tap, Weights} from "ntm/client/published/layers.js" */
/** @import {Layout, Program} from "ntm/client/published/layout.js" */
/** @import {Episode} from "ntm/client/published/problems.js" */
/** @import {Grid, Task, Trace} from "ntm/core/types.js" */

/**
 * @typedef {object} LiveModel
 * @property {string} id
 * @property {Task} task
 * @property {Config} config
 * @property {Weights} weights
 * @property {boolean} has_memory True for an NTM, and false for a plain LSTM.
 * @property {boolean} grows Whether a long run gets more locations unasked.
 * @property {number[]} [answer_steps] For a user's task.
 * @property {Program | null} program
 * @property {import("ntm/client/published/labels.js").Labels | null} labels
 *
 * @typedef {object} Body Of `/run`.
 * @property {string} model
 * @property {Record<string, any> | null} [problem]
 * @property {number | null} [memory_locations]
 * @property {Trace["overrides"]} [overrides]
 * @property {{step: number, location: number, values: number | number[]}[]} [memory_edits]
 * @property {"controller" | "program"} [drive]
 * @property {number[]} [skip_lines]
 * @property {string[]} [fields]
 * @property {[number, number]} [steps]
 *
 * @typedef {{model: LiveModel, body: Body, problem: Record<string, any>, episode: Episode,
 *   layout: Layout, locations: number}} Plan
 */

const [MOST_STEPS, MOST_LOCATIONS, MOST_NUMBERS, LOCATIONS_AT_A_TIME] = [
  4096, 2048, 16_000_000, 64,
];
/** A step of these is one number, not a vector of one. */
const SCALAR = /\.(beta|gate|gamma)$/;

/**
 * A link may hold anything, so a problem that cannot be laid out is refused.
 * @param {LiveModel} model
 * @param {Record<string, any>} asked
 */
function laidOut({ task, answer_steps: answerSteps, config }, asked) {
  const { spellOut, encode } = liveTask(task, answerSteps);
  const length = asked.length ?? task.example_length;
  const steps = Math.max(length, editorOf(task.name).size(asked)) * (1 + (asked.repeats ?? 0));
  if (steps > MOST_STEPS) throw refusal("too_many_steps", { steps, limit: MOST_STEPS });
  const problem = spellOut(asked, length, generator(asked.seed ?? 0));
  const episode = encode(problem);
  const isSound = episode.inputs.every(
    (row) => row.length === config.input_size && row.every((x) => Math.abs(x) < 1e4),
  );
  const isKnown = Object.keys(asked).every((name) => name in task.problem.properties);
  if (!isSound || !isKnown || episode.answersFrom >= episode.inputs.length) throw new RangeError();
  return { problem, episode };
}

/** @type {(model: LiveModel, body: Body) => Plan} */
export function planOf(model, body) {
  let laid;
  try {
    laid = laidOut(model, body.problem ?? {});
  } catch (error) {
    const isMalformed = [TypeError, RangeError, SyntaxError].some((kind) => error instanceof kind);
    throw isMalformed ? refusal("not_a_problem") : error;
  }
  const [{ config }, steps] = [model, laid.episode.inputs.length];
  if (steps > MOST_STEPS) throw refusal("too_many_steps", { steps, limit: MOST_STEPS });
  const enough = (Math.floor(steps / LOCATIONS_AT_A_TIME) + 1) * LOCATIONS_AT_A_TIME;
  const usual = Math.max(
    config.memory_locations,
    model.grows && steps >= config.memory_locations ? Math.min(enough, MOST_LOCATIONS) : 0,
  );
  const locations = model.has_memory ? (body.memory_locations ?? usual) : 0;
  if (config.learned_memory && locations !== config.memory_locations)
    throw refusal("memory_is_learned", { locations: config.memory_locations });
  const lines = model.program?.lines.length ?? 0;
  const found = body.skip_lines?.find((line) => line >= lines);
  if (found !== undefined) throw refusal("no_such_line", { found, lines });
  return { model, body, ...laid, layout: layoutOf(model.task, laid.episode), locations };
}

/** The rules on the lines that are struck out. @param {Plan} plan */
export const struckRules = ({ model, body }) =>
  (body.skip_lines ?? []).flatMap((line) => model.program?.lines[line].rules ?? []);

/** Such as "read_heads.0." for "read:0". @param {string} head */
const prefixOf = (head) => `${head.replace(":", "_heads.")}.`;

/**
 * What is forced at a step, by array name: the program's values, and over them the request's.
 * @param {Plan} plan
 * @param {number} step
 * @param {Float32Array | undefined} lastRead
 */
function forcedAt(plan, step, lastRead) {
  const {
    body,
    layout,
    model: { program },
  } = plan;
  /** @type {Map<string, number | number[]>} */
  const forced = new Map();
  /** @type {(head: string, values: Record<string, any>) => void} */
  const force = (head, values) =>
    Object.entries(values).forEach(([name, value]) => forced.set(prefixOf(head) + name, value));
  for (const [head, resting] of Object.entries(
    (body.drive === "program" && program?.resting) || {},
  )) {
    const rule = program ? ruleAt(program, layout, head, step, lastRead) : -1;
    force(
      head,
      struckRules(plan).includes(rule) ? resting : (program?.rules[rule]?.overrides ?? resting),
    );
  }
  for (const { head, from_step: from = 0, to_step: to, ...values } of body.overrides ?? [])
    if (from <= step && step <= (to ?? Infinity)) force(head, values);
  return forced;
}

/**
 * Steps through the inputs.
 * @param {Plan} plan
 * @param {(name: string) => boolean} wanted Which arrays to keep.
 * @param {number[][]} [inputs] In place of the problem's.
 * @returns {Record<string, Grid>} Always with `logits` and `outputs`, for every step.
 */
export function execute(plan, wanted, inputs = plan.episode.inputs) {
  const {
    body,
    locations,
    model: { config, weights, program, task },
  } = plan;
  const network = locations ? ntm(config, weights, locations) : lstm(config, weights);
  const [width, listener] = [
    config.memory_width,
    program?.condition && `${prefixOf(program.condition.head)}vector`,
  ];
  /** @type {Record<string, Grid | false>} */
  const kept = {};
  let [numbers, step, forced] = [0, 0, new Map()];
  /** @type {Float32Array | undefined} */
  let lastRead;

  /** @type {(name: string, value: Float32Array, isWanted?: boolean) => void} */
  function keep(name, value, isWanted = !(name in kept) && wanted(name)) {
    const isInitial = name.includes("initial_");
    if (!(name in kept) && isWanted) {
      const row = name.endsWith("memory")
        ? [locations, width]
        : SCALAR.test(name)
          ? []
          : [value.length];
      const shape = isInitial ? row : [inputs.length, ...row];
      numbers += value.length * (isInitial ? 1 : inputs.length);
      if (numbers > MOST_NUMBERS)
        throw refusal("reply_too_large", { found: numbers, limit: MOST_NUMBERS });
      kept[name] = {
        data: new Float32Array(value.length * (isInitial ? 1 : inputs.length)),
        shape,
      };
    }
    const grid = (kept[name] ??= false);
    if (grid && !(isInitial && step)) grid.data.set(value, step * value.length);
  }

  /** @type {Tap} */
  function tap(name, own) {
    const given = forced.get(name);
    const value = given === undefined ? own : own.map((_, index) => given[index] ?? given);
    keep(name, value);
    if (name === listener) lastRead = value;
    for (const edit of name === "initial_memory" ? editsOf(body, width) : [])
      if (edit.step === step) own.set(edit.values, edit.location * width);
    return value;
  }

  for (; step < inputs.length; step++) {
    forced = forcedAt(plan, step, lastRead);
    const seen = inputs[step].map(
      (x, n) => x * (config.input_scale[n] ?? 1) + (config.input_offset[n] ?? 0),
    );
    const logits = network(Float32Array.from(seen), tap);
    keep("logits", logits, true);
    keep("outputs", task.symbols ? softmax(logits) : logits.map(sigmoid), true);
  }
  return Object.fromEntries(
    Object.entries(kept).flatMap(([name, grid]) => (grid ? [[name, grid]] : [])),
  );
}

/** Each edit with a number for each place. @param {Body} body @param {number} width */
const editsOf = ({ memory_edits: edits = [] }, width) =>
  edits
    .map(({ values, ...where }) => ({
      ...where,
      values: Array.isArray(values) ? values : Array(width).fill(values),
    }))
    .sort((a, b) => a.step - b.step);

/** @param {number[][]} rows @returns {Grid} */
const gridOf = (rows) => ({
  data: Float32Array.from(rows.flat()),
  shape: [rows.length, rows[0].length],
});

/** The cross-entropy in bits of some chances of a 1, given as logits. @type {(logits: number[], targets: number[]) => number} */
export const costOf = (logits, targets) =>
  total(
    logits.map((x, n) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x))) - targets[n] * x),
  ) / Math.LN2;

/** @param {Plan} plan @param {Grid} grid */
export const answering = ({ episode }, grid) => [
  ...grid.data.subarray(episode.answersFrom * grid.shape[1]),
];

/** @param {Plan} plan @param {Record<string, Grid>} arrays */
function scoresOf(plan, { logits, outputs }) {
  const { targets, optimal, answersFrom } = plan.episode;
  const { symbols } = plan.model.task;
  const unscored = { bit_errors: null, cost_bits: null, optimal_cost_bits: null, accuracy: null };
  if (symbols) {
    const said = upTo(outputs.shape[0] - answersFrom, answersFrom).map(
      (step) => symbols.answer_alphabet[peak(at(outputs, step))],
    );
    return { ...unscored, answer: said.slice(0, [...said, undefined].indexOf(undefined)).join("") };
  }
  if (!targets) return unscored;
  const [given, wanted] = [answering(plan, logits), targets.slice(answersFrom).flat()];
  const wrong = given.filter((logit, n) => logit > 0 !== wanted[n] > 0.5).length;
  const best = optimal?.slice(answersFrom).map((chance) => Math.log(chance / (1 - chance)));
  return {
    bit_errors: wrong,
    accuracy: 1 - wrong / given.length,
    cost_bits: costOf(given, wanted),
    optimal_cost_bits: best ? costOf(best, wanted) : null,
  };
}

/** The reply of `/run`, over all the steps. @param {Plan} plan @returns {Trace} */
export function traceOf(plan) {
  const { model, body, problem, locations, episode } = plan;
  const { inputs, targets, optimal, answersFrom } = episode;
  const { logits, ...arrays } = execute(plan, (name) => isWanted(body.fields, name));
  const scored = Float32Array.from(inputs, (_, step) => Number(step >= answersFrom));
  const trace = {
    ...{ model: model.id, task: model.task.name, kind: model.config.kind, problem },
    ...{
      steps: [0, inputs.length - 1],
      total_steps: inputs.length,
      memory_locations: locations || null,
    },
    ...{ overrides: body.overrides ?? [], memory_edits: editsOf(body, model.config.memory_width) },
    ...{
      drive: body.drive ?? "controller",
      skip_lines: [...new Set(body.skip_lines)].sort((a, b) => a - b),
    },
    ...{ symbols: model.task.symbols, ...scoresOf(plan, { logits, ...arrays }) },
    inputs: gridOf(inputs),
    targets: targets && gridOf(targets),
    optimal: optimal ? gridOf(optimal.map((chance) => [chance])) : null,
    scored: { data: scored, shape: [inputs.length] },
    ...(body.fields ? {} : { write_heads: [], read_heads: [] }),
  };
  return withArrays(trace, arrays);
}
