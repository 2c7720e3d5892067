/** Plots that lie one above another along the same time axis. */

import { headBand } from "ntm/core/heads.js";
import { fixed, t } from "ntm/core/i18n.js";
import { namedChannels } from "ntm/core/symbol-names.js";
import { isScored, peak, scoredSteps, upTo } from "ntm/core/trace.js";
import {
  channelKind,
  channelNames,
  inputScale,
  locationsInUse,
  overTime,
  unitScale,
} from "ntm/draw/figures/arrays.js";

/** @import {Box, Grid, Trace} from "ntm/core/types.js" */
/** @import {Hue, Options, Plot, Scale, Sheet} from "ntm/draw/figures/sheet.js" */
/** @import {Subject} from "ntm/draw/figures/types.js" */

/**
 * A heatmap, with `z`, `rows` and `scale`; or curves, with `y` and `series`; or both.
 * @typedef {object} Strip
 * @property {string} title
 * @property {Hue} [hue]
 * @property {number} height Relative to the other strips'.
 * @property {string} name What its rows are.
 * @property {(number | null)[][]} [z]
 * @property {string[]} [rows]
 * @property {Scale} [scale]
 * @property {Options} [y]
 * @property {Options[]} [series]
 * @property {{until: number, why: string}} [blank] The steps before `until` show nothing.
 */

/** A weight below this cannot be told from 0 by its colour. */
const TOO_FAINT = 0.05;

/**
 * An axis of named cells, labelled as densely as there is room for.
 * @param {string[]} names
 * @param {number} room How many labels fit.
 */
export function cellAxis(names, room) {
  const every = [1, 2, 4, 5, 10, 20, 50, 100, 200, 500].find((n) => names.length / n <= room);
  const gap = every ?? names.length;
  const isMark = (/** @type {string} */ name) => Number.isNaN(Number(name));
  /** @type {number[]} */
  const kept = [];
  const wanted = upTo(names.length).filter((at) => Number(names[at]) % gap === 0);
  for (const at of [...upTo(names.length).filter((each) => isMark(names[each])), ...wanted])
    if (kept.every((other) => Math.abs(other - at) >= names.length / room)) kept.push(at);
  return {
    type: "category",
    categoryarray: names,
    range: [-0.5, names.length - 0.5],
    // Ticks are given by name, because Plotly reads the position 4 as the cell named "4".
    tickvals: kept.map((at) => names[at]),
  };
}

/**
 * @param {Sheet} sheet
 * @param {Box} box
 * @param {Strip[]} strips
 * @param {number[]} steps The first and the last.
 * @param {{matches?: string, bare?: boolean, unscaled?: boolean}} [options] `matches` names a time axis
 *   to zoom with. `bare` leaves out the rows' labels, and `unscaled` the colour scales.
 * @returns {Plot[]}
 */
export function drawStrips(sheet, box, strips, [first, last], options = {}) {
  const { bare, unscaled } = options;
  let { matches } = options;
  const room = { ...(bare && { left: 0.4 }), ...(unscaled && { right: 0.4 }) };
  const heights = strips.map(({ height }) => height);
  return sheet.stack(box, heights, room).map((place, index) => {
    const { title, hue, name, z, rows, scale, y, series = [], blank } = strips[index];
    const cells = rows && cellAxis(rows, place.h / (1.15 * sheet.font.size));
    const plot = sheet.plot(place, {
      title,
      hue,
      x: {
        name: index === strips.length - 1 ? t("figures.axis.step") : "",
        range: [first - 0.5, last + 0.5],
        nticks: Math.max(2, Math.min(last - first + 1, Math.floor(place.w / (4 * sheet.u)))),
        tickformat: "d",
        showline: !z,
        matches,
      },
      y: { name: bare ? "" : name, showgrid: !z, ...cells, ...y },
    });
    matches ??= plot.xaxis;
    const step = t("figures.axis.step");
    if (z && scale) {
      const hovertemplate = `${step} %{x}, ${name} %{y}: %{z:.4~f}<extra></extra>`;
      const cellsAt = { z, x: upTo(z[0].length).map((at) => first + at), y: rows };
      sheet.heatmap(plot, scale, { name: title, ...cellsAt, hovertemplate, showscale: !unscaled });
    }
    if (blank && ((blank.until - first) / (last - first + 1)) * place.w > 7 * sheet.u) {
      const middle = { xref: plot.xaxis, x: (first + blank.until - 1) / 2, font: sheet.font };
      sheet.text(0, place.y + place.h / 2, blank.why, "muted", middle);
    }
    const hovertemplate = `%{fullData.name}, ${step} %{x}: %{y:.4~f}<extra></extra>`;
    for (const each of series) sheet.add(plot, { hovertemplate, showlegend: false, ...each });
    return plot;
  });
}

/** @param {Trace} trace */
export const wholeRun = (trace) => [0, trace.outputs.shape[0] - 1];

/**
 * Two columns of strips over a whole run, which zoom together.
 * @param {Sheet} sheet
 * @param {Trace} trace
 * @param {Strip[][]} columns
 */
export function drawSideBySide(sheet, trace, columns, boxes = sheet.columns()) {
  columns.forEach((strips, index) =>
    drawStrips(sheet, boxes[index], strips, wholeRun(trace), index ? { matches: "x" } : {}),
  );
}

/** Row 0 at the top, as on the rest of the page. @param {number} rows */
const downwards = (rows) => ({ range: [rows - 0.5, -0.5] });

/**
 * @param {string} title
 * @param {Grid} grid
 * @param {string[]} marks
 * @param {Scale} [scale]
 * @returns {Strip}
 */
export function bitStrip(title, grid, marks, scale = unitScale("ink")) {
  const rows = channelNames(grid, marks);
  const [height, y] = [rows.length > 1 ? 1 : 0.4, downwards(rows.length)];
  return { title, height, name: channelKind(grid, marks), z: overTime(grid), rows, scale, y };
}

/**
 * Blanks the steps that are not scored, where training left the output free to be anything.
 * @param {Trace} trace
 * @param {Strip} strip
 * @returns {Strip}
 */
export function onlyScored(trace, strip) {
  if (!trace.scored) return strip;
  const z = strip.z?.map((row) => row.map((value, step) => (isScored(trace, step) ? value : null)));
  return { ...strip, z, blank: { until: scoredSteps(trace)[0], why: t("figures.unscored") } };
}

/** @param {Subject} subject */
export const inputStrip = ({ trace, task }) =>
  bitStrip(
    t("figures.inputs"),
    trace.inputs,
    namedChannels(task, trace).inputs,
    inputScale(trace.inputs),
  );

/**
 * @param {string} title
 * @param {Grid} grid
 * @param {Scale} scale
 * @param {Hue} hue
 * @returns {Strip}
 */
export function vectorStrip(title, grid, scale, hue) {
  const rows = upTo(grid.shape[1]).map(String);
  const [name, y] = [t("axis.element"), downwards(rows.length)];
  return { title, hue, height: 1.1, name, z: overTime(grid), rows, scale, y };
}

/**
 * The Plotly form of a band.
 * @param {import("ntm/core/heads.js").Band} band
 * @param {number[]} locations
 * @param {boolean} [upwards] Whether locations run up the page, as in the paper.
 * @returns {Strip}
 */
export function bandStrip({ title, hue, grid, axis }, locations, upwards = false) {
  const most = grid.data[peak(grid.data)];
  const why = t("figures.spread", { weight: fixed(most) });
  const [name, z] = [axis ?? t("axis.location"), overTime(grid, locations)];
  return {
    ...shareStrip(title, hue, name, locations.map(String), z),
    ...(most < TOO_FAINT && hue !== "ink" && { blank: { until: grid.shape[0], why } }),
    ...(!upwards && { y: downwards(locations.length) }),
    height: 2,
  };
}

/**
 * A head's weighting over the locations in use.
 * @param {Trace} trace
 * @param {Subject["head"]} head
 */
export function weightingStrip(trace, { side, index, name }, upwards = true) {
  const title = t("figures.weightingOf", { head: name });
  return bandStrip({ ...headBand({ trace }, side, index), title }, locationsInUse(trace), upwards);
}

/** @param {Subject} subject */
export const outputStrip = ({ trace, task }) =>
  onlyScored(
    trace,
    bitStrip(t("figures.outputs"), trace.outputs, namedChannels(task, trace).outputs),
  );

/**
 * Rows of values between 0 and 1.
 * @param {string} title
 * @param {import("ntm/draw/figures/sheet.js").Hue} hue
 * @param {string} name What its rows are.
 * @param {string[]} rows
 * @param {number[][]} z
 * @returns {Strip}
 */
export const shareStrip = (title, hue, name, rows, z) => ({
  title,
  hue,
  name,
  rows,
  z,
  height: 1,
  scale: unitScale(hue),
});
