/** The paper's diagram of the machine, filled with one step's values. */

import { allHeads, HEAD_KINDS } from "ntm/core/heads.js";
import { t } from "ntm/core/i18n.js";
import { namedChannels } from "ntm/core/symbol-names.js";
import { at, headsOf, memoryRange, upTo } from "ntm/core/trace.js";
import { equalSizes } from "ntm/draw/axes.js";
import {
  channelKind,
  channelNames,
  inputScale,
  locationsInUse,
  signedScale,
  unitScale,
} from "ntm/draw/figures/arrays.js";
import { shares } from "ntm/draw/figures/sheet.js";
import { cellAxis } from "ntm/draw/figures/strips.js";
import { inSentence, joinClauses, sidewaysNote, whereabouts } from "ntm/draw/figures/words.js";

/** @import {Box, Grid, Side} from "ntm/core/types.js" */
/** @import {Hue, Scale, Sheet} from "ntm/draw/figures/sheet.js" */
/** @import {Figure, Subject} from "ntm/draw/figures/types.js" */

/**
 * @typedef {object} Cells
 * @property {string} title
 * @property {number[][]} z
 * @property {Scale} scale
 * @property {string} name What its columns are.
 * @property {string[]} columns
 * @property {string} [rowName]
 * @property {Hue} [hue]
 */

/**
 * The columns' name follows the title, which saves a line.
 * @param {Sheet} sheet
 * @param {Box} box
 * @param {Cells} cells
 */
function drawCells(sheet, box, { title, z, scale, name, columns, rowName, hue }) {
  const rows = upTo(z.length).map(String);
  const plot = sheet.plot(box, {
    title: title + sheet.aside(t("figures.by", { name })),
    hue,
    x: { ...cellAxis(columns, box.w / (2.4 * sheet.font.size)), showticklabels: true },
    y: {
      name: rowName,
      ...cellAxis(rows, box.h / (1.1 * sheet.font.size)),
      range: [z.length - 0.5, -0.5],
    },
  });
  const hovertemplate = `${name} %{x}${rowName ? `, ${rowName} %{y}` : ""}: %{z:.4~f}<extra></extra>`;
  sheet.heatmap(plot, scale, { name: title, z, x: columns, y: rows, hovertemplate });
}

/**
 * One part of the machine: a frame round its arrays, one above another.
 * @param {Sheet} sheet
 * @param {Box} box
 * @param {Hue} hue
 * @param {Cells[]} arrays
 */
function drawPart(sheet, box, hue, arrays) {
  sheet.frame(box, hue);
  shares(box.y, box.h, equalSizes(arrays.length), -0.3 * sheet.u).forEach(([y, h], index) => {
    const left = arrays[index].rowName ? 3.6 : 0.8;
    const [inner] = sheet.stack({ ...box, y, h }, [1], { left, right: 3.8, bottom: 1.6 });
    drawCells(sheet, inner, { hue, ...arrays[index] });
  });
}

/**
 * What one side's heads carry, and where they are: a row for each head.
 * @param {Subject} subject
 * @param {Side} side
 * @returns {Cells[]}
 */
function headCells({ trace, step }, side) {
  const heads = headsOf(trace, side);
  const head = t(heads.length > 1 ? `figures.heads.${side}` : `head.${side}`);
  const grids = heads.map((each) => (side === "write" ? each.add : each.vector));
  const locations = locationsInUse(trace);
  const weightings = heads.map(({ weighting }) => at(weighting, step));
  const rows = heads.length > 1 && { rowName: t("figures.axis.head") };
  return [
    {
      ...rows,
      title: t(`figures.vectorsOf.${side}`, { head }),
      z: grids.map((grid) => [...at(grid, step)]),
      scale: signedScale(...grids),
      name: t("axis.element"),
      columns: upTo(grids[0].shape[1]).map(String),
    },
    {
      ...rows,
      title: t("figures.weightingOf", { head }),
      z: weightings.map((weights) => locations.map((location) => weights[location])),
      scale: unitScale(side),
      name: t("axis.location"),
      columns: locations.map(String),
    },
  ];
}

/** @param {Subject} subject @returns {Cells} */
function memoryCells({ trace, step }) {
  const [memory, width, high] = [at(trace.memory, step), trace.memory.shape[2], memoryRange(trace)];
  const locations = locationsInUse(trace);
  return {
    title: t("figures.memoryAfter"),
    z: upTo(width).map((element) =>
      locations.map((location) => memory[location * width + element]),
    ),
    scale: { low: -high, high, hue: "positive" },
    name: t("axis.location"),
    columns: locations.map(String),
    rowName: t("axis.element"),
  };
}

/** @type {Figure} */
export const architecture = {
  id: "architecture",
  applies: ({ trace }) =>
    Boolean(
      trace.controller && trace.memory && trace.write_heads[0]?.add && trace.read_heads[0]?.vector,
    ),
  stepped: true,
  wide: true,
  tall: () => 42,
  note: sidewaysNote,
  draw(sheet, subject) {
    const { trace, task, step } = subject;
    const { u } = sheet;
    const gap = Math.min(2.2 * u, Math.max(0.7 * u, (sheet.box.h - 27 * u) / 7));
    const rows = shares(2, sheet.box.h - 4, [1, 1, 2, 1.9], gap);
    const halves = shares(2, sheet.box.w - 4, [1, 1], 2 * u);
    const whole = [2, sheet.box.w - 4];
    /** @type {(row: number, across: number[]) => Box} */
    const place = (row, [x, w]) => ({ x, w, y: rows[row][0], h: rows[row][1] });
    /** @type {(box: Box, title: string, grid: Grid, scale: Scale, marks?: string[]) => void} */
    const drawVector = (box, title, grid, scale, marks) => {
      const name = marks ? channelKind(grid, marks) : t("figures.axis.unit");
      const [z, columns] = [[[...at(grid, step)]], channelNames(grid, marks ?? [])];
      drawPart(sheet, box, "ink", [{ title, z, scale, name, columns }]);
    };
    const [{ inputs, outputs, controller }, named] = [trace, namedChannels(task, trace)];
    drawVector(place(0, halves[0]), t("tape.input"), inputs, inputScale(inputs), named.inputs);
    drawVector(place(0, halves[1]), t("tape.output"), outputs, unitScale("ink"), named.outputs);
    drawVector(place(1, whole), t("figures.controller"), controller, signedScale(controller));
    drawPart(sheet, place(3, whole), "ink", [memoryCells(subject)]);
    HEAD_KINDS.forEach((side, index) => {
      drawPart(sheet, place(2, halves[index]), side, headCells(subject, side));
      const x = halves[index][0] + halves[index][1] / 2;
      for (const row of [0, 1, 2]) {
        const ends = [rows[row + 1][0] - gap, rows[row + 1][0]];
        const [from, to] = index ? ends.reverse() : ends;
        sheet.arrow(row ? side : "ink", [x, from], [x, to]);
        // The controller aims the read heads too.
        if (index && row === 1) sheet.arrow(side, [x - 2 * u, to], [x - 2 * u, from]);
      }
    });
  },
  caption({ trace, step }) {
    const places = allHeads(trace).map((each) =>
      t("figures.architecture.place", {
        head: inSentence(each),
        where: whereabouts(at(each.head.weighting, step)),
      }),
    );
    return t("figures.architecture.caption", { step, places: joinClauses(places) });
  },
};
