/** What the network answered, beside the target or the best possible prediction. */

import { fixed, t } from "ntm/core/i18n.js";
import { namedChannels } from "ntm/core/symbol-names.js";
import { viewOf } from "ntm/core/tasks.js";
import { scoredSteps, total } from "ntm/core/trace.js";
import { errorsOf, overTime, score, unitScale } from "ntm/draw/figures/arrays.js";
import { bitStrip, drawStrips, inputStrip, onlyScored, wholeRun } from "ntm/draw/figures/strips.js";
import { amount } from "ntm/draw/figures/words.js";

/** @import {Grid, Task, Trace} from "ntm/core/types.js" */
/** @import {Strip} from "ntm/draw/figures/strips.js" */
/** @import {Figure} from "ntm/draw/figures/types.js" */

/**
 * Targets, outputs and errors, blank at the steps that do not count.
 * @param {Trace} trace
 * @param {Task} task
 * @returns {Strip[]}
 */
export function answerStrips(trace, task) {
  const marks = namedChannels(task, trace).outputs;
  return [
    bitStrip(t("figures.targets"), /** @type {Grid} */ (trace.targets), marks),
    bitStrip(t("figures.outputs"), trace.outputs, marks),
    bitStrip(t("figures.errors"), errorsOf(trace), marks, unitScale("wrong")),
  ].map((strip) => onlyScored(trace, strip));
}

/** @type {Figure} */
export const answer = {
  id: "answer",
  applies: ({ trace }) => Boolean(trace.targets) && !trace.optimal,
  tall: () => 38,
  note: () => t("figures.answer.note"),
  draw(sheet, subject) {
    const { trace, task } = subject;
    const strips = [inputStrip(subject), ...answerStrips(trace, task)];
    const extra = viewOf(task.name).inputStrip?.(sheet, subject);
    if (extra) strips.unshift(extra);
    drawStrips(sheet, sheet.box, strips, wholeRun(trace));
  },
  caption: ({ trace }) =>
    t(trace.symbols ? "figures.answer.symbols" : "figures.answer.caption", {
      ...score(trace),
      cost: amount(trace.cost_bits ?? 0),
    }),
};

/** The first output channel of both predictions, at the steps that count. @param {Trace} trace */
function predictions(trace) {
  const steps = scoredSteps(trace);
  const [best, own] = [/** @type {Grid} */ (trace.optimal), trace.outputs].map((grid) => {
    const [row] = overTime(grid, [0]);
    return steps.map((step) => row[step]);
  });
  return { steps, best, own, gaps: own.map((value, index) => value - best[index]) };
}

/** @type {Figure} */
export const optimum = {
  id: "optimum",
  applies: ({ trace }) => Boolean(trace.optimal),
  tall: () => 32,
  draw(sheet, subject) {
    const { steps: x, best, own, gaps } = predictions(subject.trace);
    /** @type {(name: string, y: number[], color: string, width: number) => object} */
    const curve = (name, y, color, width) => {
      const line = { color, width: width * sheet.theme.line, shape: "hvh" };
      return { name, x, y, mode: x.length > 1 ? "lines" : "markers", line, showlegend: true };
    };
    const both = [
      { ...curve(t("figures.optimum.best"), best, sheet.colour("positive"), 4), opacity: 0.45 },
      curve(t("figures.optimum.own"), own, sheet.colour("ink"), 1),
    ];
    const name = t("figures.axis.difference");
    const bars = { type: "bar", name, x, y: gaps, marker: { color: sheet.colour("wrong") } };
    const reach = Math.max(0.1, ...gaps.map(Math.abs)) * 1.1;
    const strips = [
      { ...inputStrip(subject), height: 0.3 },
      {
        title: t("figures.optimum.chance"),
        height: 3,
        name: t("figures.axis.probability"),
        y: { range: [0, 1], dtick: 0.25 },
        series: both,
      },
      {
        title: t("figures.optimum.gap"),
        height: 1,
        name,
        y: { range: [-reach, reach], nticks: 5 },
        series: [bars],
      },
    ];
    const top = 2 * sheet.u;
    sheet.legend({ x: 3.4 * sheet.u, y: 0 });
    const underLegend = { ...sheet.box, y: top, h: sheet.box.h - top };
    drawStrips(sheet, underLegend, strips, wholeRun(subject.trace));
  },
  caption({ trace }) {
    const { gaps } = predictions(trace);
    return t("figures.optimum.caption", {
      cost: fixed(trace.cost_bits ?? 0, 1),
      best: fixed(trace.optimal_cost_bits ?? 0, 1),
      gap: fixed(total(gaps.map(Math.abs)) / gaps.length, 3),
    });
  },
};
