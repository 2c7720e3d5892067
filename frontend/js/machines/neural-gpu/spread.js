/** The whole strip over all its rounds, as one picture: what changes where, and each cell's answer. */

import { percent, t } from "ntm/core/i18n.js";
import { editorOf } from "ntm/core/tasks.js";
import { at, memoised, peak, upTo } from "ntm/core/trace.js";
import { fill, h } from "ntm/draw/dom.js";
import { Figure } from "ntm/draw/figure.js";
import { cellBox } from "ntm/draw/pen.js";
import { mix } from "ntm/draw/theme.js";
import { stripOf, totalsOf } from "ntm/machines/neural-gpu/strip.js";

/** @import {Moment} from "ntm/core/moment.js" */
/** @import {Box} from "ntm/core/types.js" */
/** @import {Pen} from "ntm/draw/pen.js" */

/** In font sizes: the room for the names on the left, the widest cell, and a line of digits. */
const [NAMES, WIDEST, LINE] = [4.6, 2.8, 1.35];
/** How strongly a cell is coloured once it has been read. */
const SPENT = 0.25;

/** For each round and cell, the mean change of its numbers, as a share of the largest in the run. */
export const changesOf = memoised((trace) => {
  const { cells, rounds, ready } = stripOf(trace);
  const width = trace.memory.shape[2];
  const changes = new Float32Array(rounds * cells);
  for (let round = 0; round < rounds; round++) {
    const [before, after] = [0, 1].map((later) => at(trace.memory, ready + round + later));
    for (let number = 0; number < cells * width; number++)
      changes[round * cells + Math.floor(number / width)] += Math.abs(
        after[number] - before[number],
      );
  }
  const most = changes[peak(changes)] || 1;
  return changes.map((change) => change / most);
});

/**
 * A line of binary digits, with cell 0 on the right. Digits that do not fit are drawn as shades.
 * @param {Pen} pen
 * @param {Box} box
 * @param {string} name
 * @param {({bit: string, colour?: number} | undefined)[]} digits One a cell.
 */
function drawDigits(pen, box, name, digits) {
  const { ink, blank, u, small } = pen.theme;
  const middle = box.y + box.h / 2;
  pen.text(name, box.x - 0.5 * u, middle, { align: "right", colour: ink, bold: true, size: u });
  digits.forEach((digit, cell) => {
    if (!digit) return;
    const { bit, colour = ink } = digit;
    const { x, w } = cellBox(box, digits.length, 1, digits.length - 1 - cell, 0);
    const size = Math.min(1.15 * u, 1.5 * w);
    if (size >= small)
      pen.text(bit, x + w / 2, middle, { align: "center", colour, size, bold: bit === "1" });
    else
      pen.rect(
        { x, y: box.y + 2, w, h: box.h - 4 },
        bit === "1" || colour !== ink ? colour : blank,
      );
  });
}

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {Moment} moment
 * @param {(step: number) => void} goTo
 */
function drawRounds(pen, box, { run: { trace }, step }, goTo) {
  const { paper, blank, write, read, ink, u, small } = pen.theme;
  const { cells, rounds, ready, readout } = stripOf(trace);
  const [changes, done] = [changesOf(trace), step - ready];
  /** @type {(column: number, row: number) => number} */
  const changeAt = (column, row) => changes[row * cells + cells - 1 - column];
  pen.cells(box, cells, rounds, (column, row) => {
    if (row >= done) return mix(paper, blank, 0.5);
    const colour = mix(blank, write, changeAt(column, row) ** 2);
    return cells - 1 - column < row ? mix(paper, colour, SPENT) : colour;
  });
  for (const row of upTo(Math.max(0, done))) {
    const answers = at(readout, ready + 1 + row);
    for (let cell = row; cell < cells; cell++) {
      const { x, y, w, h: tall } = cellBox(box, cells, rounds, cells - 1 - cell, row);
      const side = Math.max(1, 0.5 * Math.min(w, tall));
      if (answers[cell] > 0.5)
        pen.rect(
          { x: x + (w - 1 - side) / 2, y: y + (tall - 1 - side) / 2, w: side, h: side },
          ink,
        );
      if (cell === row) pen.outline({ x, y, w: w - 1, h: tall - 1 }, read);
    }
  }
  const every =
    [1, 2, 5, 10, 20, 50, 100].find((n) => (n * box.h) / rounds > 1.5 * small) ?? rounds;
  for (const round of upTo(rounds, 1).filter((each) => each % every === 0)) {
    const y = box.y + ((round - 0.5) * box.h) / rounds;
    pen.text(t("gpu.round", { round }), box.x - 0.5 * u, y, { align: "right" });
  }
  /** @type {(column: number, row: number) => void} */
  const drag = (_, row) => goTo(ready + 1 + row);
  pen.spots.push({
    box,
    columns: cells,
    rows: rounds,
    tip: (column, row) =>
      t("gpu.changed", {
        cell: cells - 1 - column,
        round: row + 1,
        share: percent(changeAt(column, row)),
      }),
    press(column, row) {
      drag(column, row);
      return drag;
    },
  });
}

/**
 * @param {Pen} pen
 * @param {Moment} moment
 * @param {(step: number) => void} goTo
 */
function drawSpread(pen, moment, goTo) {
  const { run, step } = moment;
  const { u, wrong } = pen.theme;
  const { cells, ready } = stripOf(run.trace);
  const { operation, vectorAt } = editorOf(run.trace.task);
  const w = Math.min(pen.width - NAMES * u, WIDEST * u * cells);
  const [x, line] = [(pen.width + NAMES * u - w) / 2, LINE * u];
  const entered = Math.min(step, ready - 1);
  [t("story.input"), operation?.sign ?? ""].forEach((name, row) => {
    const digits = upTo(cells).map((cell) => {
      const bit = cell <= entered && vectorAt(run.trace.problem ?? {}, entered - cell)?.[row];
      return bit ? { bit } : undefined;
    });
    drawDigits(pen, { x, y: row * line, w, h: line }, name, digits);
  });
  drawRounds(pen, { x, y: 2.1 * line, w, h: pen.height - 3.2 * line }, moment, goTo);
  const answer = upTo(cells).map((cell) => {
    const { bits, instead, step: due } = run.outputs[cell] ?? {};
    return bits && due <= step ? { bit: bits, colour: instead && wrong } : undefined;
  });
  drawDigits(pen, { x, y: pen.height - line, w, h: line }, t("story.output"), answer);
}

/**
 * @param {import("ntm/core/playback.js").Playback} playback
 * @returns {import("ntm/core/machines.js").Stage}
 */
export function spreadStage(playback) {
  const figure = new Figure(playback, "spread");
  const decimal = h("p", { class: "gpu-long" });
  const keys = ["change", "one", "read"].map((name) =>
    h("small", { class: `gpu-${name}` }, h("i"), t(`gpu.key.${name}`)),
  );
  const key = h("div", { class: "row gpu-keys" }, ...keys);
  return {
    element: h("div", { class: "gpu-spread" }, figure.element, key, decimal),
    render(moment) {
      const { run, step } = moment;
      figure.update([run, step], (pen) => {
        drawSpread(pen, moment, (to) => playback.goTo(to));
        const { asked, verdict } = totalsOf(run);
        // The answer keeps its room while it is hidden, so that the picture does not jump.
        const style = step < run.trace.total_steps - 1 ? "visibility:hidden" : "";
        fill(decimal, `${asked} `, h("b", { style }, verdict));
      });
    },
  };
}
