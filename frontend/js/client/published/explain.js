/** The reply of `/explain` for a run in the browser, from the model's published program and labels. */

import { deedsOf, spansOf, usedSteps } from "ntm/client/published/actions.js";
import { contentsOf } from "ntm/client/published/labels.js";
import { ruleAt, stepsWhere } from "ntm/client/published/layout.js";
import { sourcesOf } from "ntm/client/published/origins.js";
import { answering, costOf, execute, struckRules, traceOf } from "ntm/client/published/run.js";
import { at, peak, upTo } from "ntm/core/trace.js";

/** @import {Program} from "ntm/client/published/layout.js" */
/** @import {Plan} from "ntm/client/published/run.js" */
/** @import {Explanation} from "ntm/core/explanation.js" */
/** @import {Trace} from "ntm/core/types.js" */

/** The same plan with parts of its request replaced. @type {(plan: Plan, changes: Partial<Plan["body"]>) => Plan} */
const changed = (plan, changes) => ({ ...plan, body: { ...plan.body, ...changes } });

/**
 * For each head, write heads first: its rule at each step, and what it is seen to do.
 * @param {Plan} plan
 * @param {Program} program
 * @param {Trace} trace
 */
function headsOf({ layout }, program, trace) {
  const listener =
    program.condition && trace.read_heads[Number(program.condition.head.split(":")[1])];
  return Object.keys(program.resting).map((name, number) => {
    const lastRead = (/** @type {number} */ step) =>
      listener && step ? at(listener.vector, step - 1) : undefined;
    const rules = upTo(trace.total_steps).map((step) =>
      ruleAt(program, layout, name, step, lastRead(step)),
    );
    const needed = rules.map((rule) => rule >= 0);
    return {
      name,
      rules,
      needed,
      deeds: deedsOf([...trace.write_heads, ...trace.read_heads][number], needed),
    };
  });
}

/**
 * The first step at which an intervention makes a head do neither its rule nor what it did without.
 * @param {Plan} plan
 * @param {Program} program
 * @param {ReturnType<typeof headsOf>} heads
 */
function departuresOf(plan, program, heads) {
  const { overrides = [], memory_edits: edits = [], skip_lines: struck = [] } = plan.body;
  if (!overrides.length && !edits.length && !struck.length) return {};
  const usual = headsOf(
    plan,
    program,
    traceOf(changed(plan, { overrides: [], memory_edits: [], skip_lines: [] })),
  );
  const found = heads.flatMap(({ name, rules, deeds }, number) => {
    const step = rules.findIndex(
      (rule, each) =>
        rule >= 0 &&
        ![program.rules[rule].action, usual[number].deeds[each]]
          .map(String)
          .includes(String(deeds[each])),
    );
    return step < 0 ? [] : [[name, step]];
  });
  return Object.fromEntries(found);
}

/** What changes in this run's answer if the program drives. @param {Plan} plan */
function effectOfDriving(plan) {
  const [free, driven] = /** @type {const} */ (["controller", "program"]).map(
    (drive) => execute(changed(plan, { drive, skip_lines: [] }), () => false).logits,
  );
  const { optimal, targets, answersFrom, inputs } = plan.episode;
  const [before, after] = [free, driven].map((logits) => answering(plan, logits));
  const wanted = targets?.slice(answersFrom).flat() ?? [];
  const differing = plan.model.task.symbols
    ? stepsWhere(
        inputs.length,
        (step) => step >= answersFrom && peak(at(free, step)) !== peak(at(driven, step)),
      )
    : before.filter((logit, n) => logit > 0 !== after[n] > 0);
  return {
    changed_bits: differing.length,
    added_cost_bits: optimal ? costOf(after, wanted) - costOf(before, wanted) : null,
  };
}

/**
 * Unlike the server, it adds no lines for what a head does under an override.
 * @param {Plan} asked
 * @param {number} [step] A step whose source is needed.
 * @returns {Promise<Explanation>}
 */
export async function explain(asked, step) {
  const plan = changed(asked, { fields: undefined });
  const [{ program, labels }, trace] = [plan.model, traceOf(plan)];
  const found = program ? await sourcesOf(plan, trace, step) : { sources: [], unconfirmed: [] };
  const bare = {
    ...found,
    source: found.sources[step ?? -1] ?? null,
    holds: {},
    probe: labels?.summary ?? null,
  };
  if (!program)
    return { ...bare, contents: [], program: [], actions: {}, departures: {}, check: null };
  const [heads, struck] = [headsOf(plan, program, trace), struckRules(plan)];
  // A driven head does nothing but what its lines say.
  const used =
    plan.body.drive === "program"
      ? heads.map(({ rules }) => rules.map((rule) => rule >= 0 && !struck.includes(rule)))
      : usedSteps(
          trace,
          heads.map(({ needed }) => needed),
        );
  const lines = program.lines.map(({ rules, phase, ...line }) => ({
    ...line,
    steps: stepsWhere(trace.total_steps, (each) =>
      line.indent
        ? heads.some((head) => rules.includes(head.rules[each]))
        : plan.layout.phases[each] === phase,
    ),
  }));
  return {
    ...bare,
    contents: contentsOf(plan, trace),
    program: lines,
    actions: Object.fromEntries(heads.map(({ name, deeds }, n) => [name, spansOf(deeds, used[n])])),
    departures: departuresOf(plan, program, heads),
    check: { ...program.check, ...effectOfDriving(plan) },
  };
}
