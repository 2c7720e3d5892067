/** Story's picture of a Neural GPU: its cells side by side, as in a written sum, and time downwards. */

import { fixed, t } from "ntm/core/i18n.js";
import { editorOf } from "ntm/core/tasks.js";
import { at, clamp, numbersAt, upTo } from "ntm/core/trace.js";
import { changeDetector, classes, fill, h } from "ntm/draw/dom.js";
import { rectsIn } from "ntm/draw/story/columns.js";
import { face, nameOf } from "ntm/draw/story/tiles.js";
import { paintGrid } from "ntm/draw/story/units.js";
import { svg } from "ntm/draw/svg.js";
import { flips, givenTo, readoutOf, stripOf, totalsOf } from "ntm/machines/neural-gpu/strip.js";

/** @import {Moment} from "ntm/core/moment.js" */
/** @import {Child} from "ntm/draw/dom.js" */
/** @typedef {{cells: number[], rounds: number[]}} InView Cells from the left, rounds from the top. */

/** In font sizes: what the names and totals take, and the least that a cell and a round need. */
const [MARGINS, NARROWEST, LOWEST] = [15, 2.1, 1.3];
/** The height of everything but the rounds, in font sizes. */
const FIXED_HEIGHT = 11.2;
/** In font sizes: the width of a digit, and the width below which the totals' column narrows. */
const [CHARACTER, NARROW] = [0.7, 36];
/** How many characters fit at the end of a line. */
const TOTAL_CHARACTERS = { wide: 11, narrow: 7 };

/**
 * A window of `room` indices out of `total`, placed so that the share `ahead` comes after `focus`.
 * @param {number} total
 * @param {number} room
 * @param {number} focus
 * @param {number} ahead
 */
function around(total, room, focus, ahead) {
  const length = clamp(Math.floor(room), Math.min(3, total), total);
  const first = clamp(focus + 1 + Math.floor(ahead * length) - length, 0, total - length);
  return upTo(length, first);
}

/**
 * @param {string} kind
 * @param {Child[]} name
 * @param {HTMLElement[]} cells
 * @param {Child} [total]
 */
const line = (kind, name, cells, total) =>
  h(
    "div",
    { class: `gpu-line ${kind}` },
    h("div", { class: "gpu-name" }, ...name),
    ...cells,
    h("div", { class: "gpu-total" }, total),
  );

/** @param {Record<string, unknown>} states @param {...Child} content */
const box = (states, ...content) => h("div", { class: `gpu-cell ${classes(states)}` }, ...content);

/**
 * A column sum gets a line for each number. Any other input is one line of tiles.
 * @param {Moment} moment
 * @param {InView} view
 * @param {string[]} numbers Those to print at the ends of the lines.
 */
function inputLines({ run, step }, { cells }, numbers) {
  const { operation, bitGroups = [] } = editorOf(run.trace.task);
  const arriving = step < stripOf(run.trace).ready;
  return (operation ? bitGroups : [""]).map((name, channel) => {
    const boxes = cells.map((cell) => {
      const token = givenTo(run, step, cell);
      const content = token && (name ? token.bits?.[channel] : face(token));
      return box({ entering: arriving && !cell, pushed: arriving && token }, content);
    });
    const total = numbers[channel] && `= ${numbers[channel]}`;
    const title = h("b", {}, channel ? operation?.sign : t("story.input"));
    return line("gpu-input", [title], boxes, total);
  });
}

/** @param {Moment} moment @param {InView} view */
function stripLine({ run: { trace }, step }, { cells }) {
  const memory = at(trace.memory, step);
  const renewal = at(stripOf(trace).renewal, step);
  const boxes = cells.map((cell) => {
    const title = t("gpu.cell", { cell, share: Math.round(100 * renewal[cell]) });
    const grid = h("div", { class: "story-grid", role: "img", title });
    paintGrid(grid, numbersAt(trace, cell, memory), 1);
    return box({ renewed: renewal[cell] > 0 }, grid);
  });
  const note = h("small", {}, t("gpu.numbers", { width: trace.memory.shape[2] }));
  return line("gpu-strip", [h("b", {}, t("gpu.cells"))], boxes, note);
}

/** Lines to each cell from itself and from the two cells on each side. @param {InView} view */
function fanLine({ cells }) {
  const fans = cells.map((_, index) => {
    const paths = upTo(5, -2)
      .filter((offset) => index + offset in cells)
      .map((offset) => {
        const opacity = Math.abs(offset) > 1 ? 0.35 : 1;
        return svg("path", { d: `M${5 + 8 * offset} 0L${5 + 1.4 * offset} 10`, opacity });
      });
    const fan = svg("svg", { viewBox: "0 0 10 10", preserveAspectRatio: "none" }, ...paths);
    return h("div", {}, fan);
  });
  return line("gpu-fan", [], fans);
}

/**
 * @param {Moment} moment
 * @param {InView} view
 * @param {number} round
 */
function roundLine({ run: { trace }, step }, { cells, rounds }, round) {
  const age = step - stripOf(trace).ready - round;
  const boxes = cells.map((cell) => {
    if (age < 0) return box({});
    const token = readoutOf(trace, round, cell);
    const states = {
      flipped: flips(trace, round, cell),
      taken: cell === round - 1,
      spent: cell < round - 1,
    };
    const element = box(states, trace.symbols || token.bits.length > 1 ? face(token) : token.bits);
    element.title = t("gpu.readout", {
      cell,
      round,
      value: token.letter ?? token.mark ?? token.shades.map((v) => fixed(v)).join(" "),
    });
    return element;
  });
  const note = round === rounds[0] && h("small", {}, t("gpu.wouldAnswer"));
  const state = age < 0 ? "future" : age ? "" : "now";
  const element = line(`gpu-round ${state}`, [t("gpu.round", { round })], boxes, note);
  element.dataset.round = String(round);
  return element;
}

/**
 * @param {Moment} moment
 * @param {InView} view
 * @param {string} verdict Replaces the running score, unless it is empty.
 */
function outputLine({ run: { trace, outputs }, step }, { cells }, verdict) {
  const given = outputs.filter((output) => output.step <= step);
  const boxes = cells.map((cell) => {
    const output = given.find((each) => each.step === stripOf(trace).ready + 1 + cell);
    const states = { waiting: !output, mistaken: output?.instead, latest: output?.step === step };
    const element = box(states, output && face(output));
    if (output?.instead)
      element.title = t("story.name.wrong", {
        name: nameOf(output),
        wanted: nameOf(output.instead),
      });
    return element;
  });
  const wrong = given.filter(({ instead }) => instead).length;
  const score =
    trace.targets && t("story.right", { count: given.length - wrong, total: given.length });
  const total = given.length > 0 && h("b", { class: wrong ? "wrong" : "" }, verdict || score);
  return line("gpu-output", [h("b", { class: "read" }, t("story.output"))], boxes, total);
}

/**
 * @param {import("ntm/core/playback.js").Playback} playback
 * @returns {import("ntm/core/machines.js").Stage}
 */
export function stripStage(playback) {
  const sheet = h("div", { class: "gpu-sheet", role: "group", "aria-label": t("gpu.cells") });
  const element = h("div", { class: "story-flow gpu" }, sheet);
  const changed = changeDetector();
  /** In font sizes. @type {number[] | null} */
  let size = null;
  new ResizeObserver(() => {
    size = null;
    playback.redraw();
  }).observe(element);

  function measure() {
    const { height, unit } = rectsIn(element);
    return [element.clientWidth / unit, height / unit];
  }

  return {
    element,
    render(moment) {
      const [width, height] = (size ??= measure());
      if (!changed(moment.run, moment.step, size)) return;
      const { cells, rounds, ready } = stripOf(moment.run.trace);
      const now = moment.step - ready;
      const narrowest = moment.run.trace.outputs.shape[1] > 1 ? 1.5 * NARROWEST : NARROWEST;
      const { numbers, asked, verdict } = totalsOf(moment.run);
      const complete = moment.run.outputs.every(({ step }) => step <= moment.step);
      // A total that is too long for the end of its line goes under the sheet, where it can wrap.
      const room = width > NARROW ? TOTAL_CHARACTERS.wide : TOTAL_CHARACTERS.narrow;
      const long = [verdict, ...numbers.map((each) => `= ${each}`)].some(
        ({ length }) => length > room,
      );
      const longLines = long
        ? Math.ceil((CHARACTER * (asked + verdict).length) / (0.8 * width))
        : 0;
      const view = {
        cells: around(cells, (width - MARGINS) / narrowest, now - 1, 0.5).reverse(),
        rounds: around(rounds, (height - FIXED_HEIGHT) / LOWEST - longLines, now - 1, 0).map(
          (each) => each + 1,
        ),
      };
      sheet.style.setProperty("--cells", String(view.cells.length));
      const part =
        view.cells.length < cells && t("gpu.someCells", { shown: view.cells.length, cells });
      const cellNumbers = view.cells.map((cell) => box({}, String(cell)));
      fill(
        sheet,
        line("gpu-numbers", [t("gpu.number")], cellNumbers, part),
        ...inputLines(moment, view, long ? [] : numbers),
        stripLine(moment, view),
        ...view.rounds.flatMap((round) => [
          round === now && fanLine(view),
          roundLine(moment, view, round),
        ]),
        now < 1 && line("gpu-fan", [], []),
        outputLine(moment, view, complete && !long ? verdict : ""),
        long &&
          h(
            "p",
            { class: "gpu-long", style: `min-height:${longLines * LOWEST}em` },
            `${asked} `,
            complete && h("b", {}, verdict),
          ),
      );
    },
  };
}
