/** Bands of bits and predictions along the time axis. */

import { count, exact, fixed, t } from "ntm/core/i18n.js";
import { answerText, symbolScore } from "ntm/core/symbol-names.js";
import { editorOf, markTitle } from "ntm/core/tasks.js";
import {
  at,
  differingBits,
  firstScoredStep,
  isMistaken,
  isScored,
  lacksTargets,
  scoredBits,
  scoredSteps,
} from "ntm/core/trace.js";
import { cellBox } from "ntm/draw/pen.js";
import { drawSymbolAnswer } from "ntm/draw/symbols.js";
import { diverging, mix } from "ntm/draw/theme.js";

/** @import {Box, Grid, Trace} from "ntm/core/types.js" */
/** @import {Pen, Spot} from "ntm/draw/pen.js" */

/** Steps that do not count are drawn this faintly. */
const UNSCORED = 0.07;

/**
 * @param {Pen} pen
 * @param {number} value A bit or a probability; other inputs may be negative.
 */
export function bitShade({ theme }, value) {
  return value < 0 ? diverging(theme, value) : mix(theme.blank, theme.ink, value);
}

/**
 * Name the channels after the bits, where rows are tall enough.
 * @param {Pen} pen
 * @param {Box} box
 * @param {number} rows
 * @param {string[]} names
 * @param {string[]} [groups] Names for equal shares of the bits.
 */
export function channelLabels(pen, box, rows, names, groups) {
  const { u, small } = pen.theme;
  const [x, height, bits] = [box.x - 0.4 * u, box.h / rows, rows - names.length];
  /**
   * @param {string} text
   * @param {number} row
   */
  const label = (text, row) => pen.text(text, x, box.y + row * height, { align: "right", room: x });
  if (groups && (bits * height) / groups.length > 0.8 * small)
    groups.forEach((name, at) => label(markTitle(name), ((at + 0.5) * bits) / groups.length));
  else if (box.h > 0.8 * small) label(t(bits > 1 ? "channel.bits" : "channel.bit"), bits / 2);
  if (height > (names.length > 1 ? 0.95 : 0.8) * small)
    names.forEach((name, at) => label(markTitle(name), bits + at + 0.5));
  else if (names.length && box.h > 2.4 * small) label(t("channel.marks"), (bits + rows) / 2);
}

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {Trace} trace
 * @param {Grid} grid
 * @param {Spot["press"]} [press]
 */
export function drawAnswer(pen, box, trace, grid, press) {
  if (trace.symbols) return drawSymbolAnswer(pen, box, trace, grid, press);
  const [steps, rows] = grid.shape;
  pen.cells(box, steps, rows, (step, row) => {
    const shade = bitShade(pen, grid.data[step * rows + row]);
    return isScored(trace, step) ? shade : mix(pen.theme.paper, shade, UNSCORED);
  });
  const unscored = (firstScoredStep(trace) * box.w) / steps;
  const note = t("tape.unscored");
  if (unscored > 1.2 * pen.measure(note) && box.h > pen.theme.small) {
    const [x, y] = [box.x + unscored / 2, box.y + box.h / 2];
    const [w, h] = [pen.measure(note) + 8, 1.5 * pen.theme.small];
    pen.text(note, x, y, { align: "center" });
    pen.keptClear.push({ x: x - w / 2, y: y - h / 2, w, h });
  }
  /** @type {Spot["tip"]} */
  const tip = (step, row) =>
    t("tip.bit", { step: trace.steps[0] + step, bit: row, value: exact(at(grid, step)[row]) });
  pen.spots.push({ box, columns: steps, rows, tip, press });
}

/**
 * A cross on each wrong bit; in cells too small for one, a solid mark.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Trace} trace
 */
function markWrongBits(pen, box, trace) {
  if (!trace.targets || trace.symbols) return;
  const { wrong, paper, line } = pen.theme;
  const [steps, rows] = trace.outputs.shape;
  const cells = differingBits(trace, trace.targets);
  // A few thin marks are widened so that they can be found; many would hide the right bits.
  const leastWidth = cells.length < box.w ? 1 : 0;
  for (const [step, row] of cells) {
    const { x, y, w, h } = cellBox(box, steps, rows, step, row);
    const reach = 0.32 * Math.min(w, h);
    if (reach < 2) {
      pen.rect({ x, y, w: Math.max(leastWidth, w), h }, wrong);
      continue;
    }
    const [cx, cy] = [x + (w - 1) / 2, y + (h - 1) / 2];
    pen.rect({ x: cx - 1.4 * reach, y: cy - 1.4 * reach, w: 2.8 * reach, h: 2.8 * reach }, paper);
    for (const slope of [reach, -reach]) {
      pen.line(
        [
          [cx - reach, cy - slope],
          [cx + reach, cy + slope],
        ],
        wrong,
        { width: line + 0.5 },
      );
    }
  }
}

/**
 * The model's P(next bit is 1) as a line, beside the best possible.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Trace} trace
 * @param {Spot["press"]} [press]
 */
function drawPredictions(pen, box, trace, press) {
  const { theme } = pen;
  const [model, best] = [trace.outputs.data, (trace.optimal ?? trace.outputs).data];
  /** @param {Float32Array} values */
  const points = (values) =>
    [...values]
      .map((value, step) => [
        box.x + ((step + 0.5) * box.w) / values.length,
        box.y + (1 - value) * box.h,
      ])
      .filter((_, step) => isScored(trace, step));
  pen.rect(box, theme.blank, 0.6);
  pen.line(points(best), mix(theme.blank, theme.positive, 0.55), { width: 3.4 * theme.line });
  pen.line(points(model), theme.ink);
  pen.text("1", box.x - 0.4 * theme.u, box.y + theme.small / 2, { align: "right" });
  pen.text("0", box.x - 0.4 * theme.u, box.y + box.h - theme.small / 2, { align: "right" });
  /** @type {Spot["tip"]} */
  const tip = (step) =>
    t("tip.prediction", {
      step: trace.steps[0] + step,
      value: exact(model[step]),
      best: exact(best[step]),
    });
  pen.spots.push({ box, columns: model.length, rows: 1, tip, press });
}

/**
 * An answer in its task's own terms, where it has such.
 * @param {Trace} trace
 * @param {Grid} [outputs]
 */
export function readOut(trace, outputs = trace.outputs) {
  const { problem, task } = trace;
  if (trace.symbols) return problem ? answerText(trace, outputs) : "";
  const { readOut: read } = editorOf(task);
  if (!read || !problem) return "";
  return read(
    problem,
    scoredSteps(trace).map((step) => at(outputs, step).map(Math.round).join("")),
  );
}

/** How a run did, in a few words. @param {Trace} trace */
export function scoreNote(trace) {
  if (lacksTargets(trace)) return t("ownTask.unscored");
  if (trace.symbols && trace.targets) return symbolScore(trace);
  if (trace.bit_errors === null || !trace.scored) return "";
  if (trace.optimal_cost_bits !== null) {
    const [cost, best] = [trace.cost_bits ?? 0, trace.optimal_cost_bits].map((v) => fixed(v, 1));
    return t("tape.cost", { cost, best });
  }
  return t("tape.wrong", { wrong: count(trace.bit_errors), total: count(scoredBits(trace)) });
}

/**
 * The model's answer, with its title and score.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Trace} trace
 * @param {string} title
 * @param {string} more
 * @param {Spot["press"]} [press]
 * @param {number} [spared] The height to leave free at the top of the box.
 */
export function drawOutput(pen, box, trace, title, more, press, spared = 0) {
  const { ink, muted, wrong } = pen.theme;
  const note = [scoreNote(trace), more].filter(Boolean).join(" · ");
  pen.headingAbove(box, title, note, ink, isMistaken(trace) ? wrong : muted);
  if (trace.optimal) return drawPredictions(pen, box, trace, press);
  const rest = { ...box, y: box.y + spared, h: box.h - spared };
  if (rest.h <= 0) return;
  drawAnswer(pen, rest, trace, trace.outputs, press);
  markWrongBits(pen, rest, trace);
}
