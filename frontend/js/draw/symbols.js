/** Bands of symbols along the time axis, a cell a step. */

import { percent, t } from "ntm/core/i18n.js";
import { lettersOf, phraseOf } from "ntm/core/symbol-names.js";
import { answerSteps, channelsSaid, NOTHING, visible } from "ntm/core/symbols.js";
import { markTitle, taskOf } from "ntm/core/tasks.js";
import { at, peak, scoredSteps, upTo } from "ntm/core/trace.js";
import { cellBox } from "ntm/draw/pen.js";
import { mix } from "ntm/draw/theme.js";

/** @import {Box, Grid, Trace} from "ntm/core/types.js" */
/** @import {Pen, Spot} from "ntm/draw/pen.js" */

/**
 * @typedef {object} Cell
 * @property {number} step
 * @property {number} channel One past the alphabet is the mark that ends an input or an answer.
 * @property {number} [chance] How sure the model is of it.
 * @property {boolean} [isWrong]
 */

/** Letters smaller than this many pixels cannot be read, so shades of grey stand in for them. */
/** Words are drawn in one size, at which a word of this many letters would fit. */
const LETTERS_A_WORD = 8;
const SMALLEST_LETTER = 7;
/** The likeliest symbols that a tooltip lists. */
const LISTED = 3;

/**
 * @param {string[]} symbols
 * @param {number} channel
 */
export const symbolName = (symbols, channel) =>
  channel < symbols.length ? `“${visible(symbols[channel])}”` : t("symbols.end");

/** @type {(pen: Pen, box: Box, steps: number) => number} */
const letterSize = (pen, box, steps) =>
  Math.min(1.7 * pen.theme.u, 0.75 * box.h, (0.95 * box.w) / steps);

/** How to read bands of this size. @type {(pen: Pen, box: Box, steps: number) => string} */
export const symbolKey = (pen, box, steps) =>
  t(letterSize(pen, box, steps) < SMALLEST_LETTER ? "tape.shadeKey" : "tape.symbolKey");

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {number} steps
 * @param {string[]} symbols
 * @param {Cell[]} cells
 */
function drawCells(pen, box, steps, symbols, cells) {
  const { paper, blank, ink, muted, wrong, u } = pen.theme;
  const size = letterSize(pen, box, steps);
  const isLegible = size >= SMALLEST_LETTER;
  pen.rect(box, mix(paper, blank, 0.35));
  for (const { step, channel, chance, isWrong } of cells) {
    const cell = cellBox(box, steps, 1, step, 0);
    const isMark = channel >= symbols.length;
    if (!isLegible) {
      const grey = mix(blank, ink, isMark ? 1 : (channel + 0.5) / (symbols.length + 1));
      pen.rect({ ...cell, w: isWrong ? Math.max(1, cell.w) : cell.w }, isWrong ? wrong : grey);
      continue;
    }
    const tile = { ...cell, w: cell.w - 1 };
    const colour = isWrong ? wrong : isMark ? muted : ink;
    pen.rect(tile, isWrong ? mix(blank, wrong, 0.15) : blank);
    if (isMark) drawEnd(pen, tile, size, colour);
    else if (channel !== NOTHING) drawName(pen, tile, visible(symbols[channel]), size, colour);
    if (chance !== undefined && box.h > 1.2 * u)
      pen.rect({ x: tile.x, y: tile.y + tile.h - 3, w: chance * tile.w, h: 3 }, colour, 0.55);
  }
}

/**
 * A letter, or a word that is made smaller and then cut short to fit its tile.
 * @param {Pen} pen
 * @param {Box} tile
 * @param {string} name
 * @param {number} largest
 * @param {number} colour
 */
function drawName(pen, { x, y, w, h }, name, largest, colour) {
  const isWord = [...name].length > 1;
  const size = isWord ? Math.min(largest, Math.max(pen.theme.small, w / LETTERS_A_WORD)) : largest;
  const room = isWord ? w : Infinity;
  pen.text(name, x + w / 2, y + h / 2, { align: "center", size, colour, room });
}

/**
 * Inputs of several words, each under the last. A step with a mark is dark.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Trace} trace
 * @param {Spot["press"]} [press]
 */
export function drawPhrases(pen, box, trace, press) {
  const { paper, blank, ink, small } = pen.theme;
  const [steps, { inputs: names }] = [trace.inputs.shape[0], lettersOf(trace)];
  const rows = trace.symbols?.per_step ?? 1;
  /** @param {number} step */
  const markAt = (step) =>
    taskOf(trace.task).input_marks[at(trace.inputs, step).subarray(names.length).indexOf(1)];
  pen.rect(box, mix(paper, blank, 0.35));
  for (const step of upTo(steps)) {
    const words = names.filter((_, channel) => at(trace.inputs, step)[channel]);
    const [fill, colour] = markAt(step) ? [ink, paper] : [blank, ink];
    const column = cellBox(box, steps, 1, step, 0);
    if (words.length) pen.rect({ ...column, w: column.w - 1 }, fill);
    if (box.h / rows < 0.9 * small) continue;
    words.forEach((word, row) =>
      drawName(pen, cellBox(box, steps, rows, step, row), word, small, colour),
    );
  }
  /** @param {number} step */
  function tip(step) {
    const [row, mark] = [at(trace.inputs, step), markAt(step)];
    const said = row.some(Boolean) ? phraseOf(trace, row) : t("symbols.nothing");
    return t("tip.symbol", { step, value: mark ? `${markTitle(mark)}: ${said}` : said });
  }
  pen.spots.push({ box, columns: steps, rows: 1, tip, press });
}

/**
 * The word where it fits, and otherwise a block, which no alphabet's letter is mistaken for.
 * @param {Pen} pen
 * @param {Box} tile
 * @param {number} size
 * @param {number} colour
 */
function drawEnd(pen, { x, y, w, h }, size, colour) {
  const word = t("symbols.end");
  if (pen.measure(word) < w - 2)
    return pen.text(word, x + w / 2, y + h / 2, { align: "center", colour });
  const side = 0.45 * size;
  pen.rect({ x: x + (w - side) / 2, y: y + (h - side) / 2, w: side, h: side }, colour);
}

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {Trace} trace
 * @param {(string | undefined)[]} entered One-hot vectors that the trace may not show yet.
 * @param {Spot["press"]} [press]
 */
export function drawSymbolInput(pen, box, trace, entered, press) {
  const [steps, symbols] = [trace.inputs.shape[0], trace.symbols?.alphabet ?? []];
  const cells = upTo(steps).flatMap((step) => {
    const row = at(trace.inputs, step);
    return row.some(Boolean) ? [{ step, channel: entered[step]?.indexOf("1") ?? peak(row) }] : [];
  });
  drawCells(pen, box, steps, symbols, cells);
  pen.spots.push({ box, columns: steps, rows: 1, tip: tipOf(trace, symbols, cells), press });
}

/**
 * @param {Trace} trace
 * @param {string[]} symbols
 * @param {Cell[]} cells
 * @returns {Spot["tip"]}
 */
const tipOf = (trace, symbols, cells) => (step) => {
  const cell = cells.find((each) => each.step === step);
  const value = cell ? symbolName(symbols, cell.channel) : t("symbols.nothing");
  return t("tip.symbol", { step: trace.steps[0] + step, value });
};

/**
 * The true answer, or the model's with its mistakes and a bar for how sure it is of each symbol.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Trace} trace
 * @param {Grid} grid
 * @param {Spot["press"]} [press]
 */
export function drawSymbolAnswer(pen, box, trace, grid, press) {
  const [steps, symbols] = [grid.shape[0], lettersOf(trace).outputs];
  const spot = { box, columns: steps, rows: 1, press };
  if (grid !== trace.outputs) {
    const answering = scoredSteps(trace);
    const cells = channelsSaid(trace, grid)
      .map((channel, index) => ({ step: answering[index], channel }))
      .filter(({ channel }) => channel !== NOTHING);
    drawCells(pen, box, steps, symbols, cells);
    return void pen.spots.push({ ...spot, tip: tipOf(trace, symbols, cells) });
  }
  const cells = answerSteps(trace).map(({ step, said, wanted }) => ({
    step,
    channel: said,
    chance: at(grid, step)[said],
    isWrong: said !== wanted,
  }));
  drawCells(pen, box, steps, symbols, cells);
  /** @type {Spot["tip"]} */
  const tip = (step) => {
    const chances = at(grid, step);
    const likeliest = upTo(chances.length).sort((a, b) => chances[b] - chances[a]);
    const value = likeliest
      .slice(0, LISTED)
      .map((channel) => `${symbolName(symbols, channel)} ${percent(chances[channel])}`)
      .join(" · ");
    return t("tip.symbol", { step: trace.steps[0] + step, value });
  };
  pen.spots.push({ ...spot, tip });
}
