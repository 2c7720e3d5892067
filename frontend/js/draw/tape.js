/** Input, output and target over time. The input is also where bits are painted. */

import { withBit } from "ntm/core/editor.js";
import { count, exact, percent, t } from "ntm/core/i18n.js";
import { answerSteps, isPhrased, withNextSymbol } from "ntm/core/symbols.js";
import { editorOf, markTitle } from "ntm/core/tasks.js";
import { at, differingBits, scoredSteps, upTo } from "ntm/core/trace.js";
import { firstColumns, timeAxis, timeBands } from "ntm/draw/axes.js";
import {
  bitShade,
  channelLabels,
  drawAnswer,
  drawOutput,
  readOut,
  scoreNote,
} from "ntm/draw/bits.js";
import { markDifferences } from "ntm/draw/differences.js";
import { cellBox } from "ntm/draw/pen.js";
import { drawPhrases, drawSymbolInput, symbolKey } from "ntm/draw/symbols.js";

/** @import {Edit} from "ntm/core/editor.js" */
/** @import {Box, Part, Problem, Trace} from "ntm/core/types.js" */
/** @import {Pen, Spot} from "ntm/draw/pen.js" */

/**
 * @typedef {object} Tape
 * @property {Trace} trace
 * @property {Trace | null} [untouched] The same run without the interventions.
 * @property {Problem | null} [problem] What the user has entered, which the trace may not show yet.
 * @property {Edit | null} [edit]
 * @property {number | null} [source] The input step that the output on screen came from.
 * @property {[number, number] | null} [caret] The cell that the keyboard edits.
 * @property {Spot["press"]} [scrub]
 * @property {Spot["press"]} [pickOutput]
 */

/** A band of one row would be too thin to click. */
const FEWEST_ROWS = 2;
/** In font sizes, the least that a band and its heading take. */
const LEAST_HEIGHT = 3.3;
/** Decoded text may take this share of the panel's height. */
const MOST_FOR_TEXT = 0.3;

/**
 * Returns a pointer handler that moves playback to the step that is pressed or dragged over.
 * @param {import("ntm/core/playback.js").Playback} playback
 */
export function scrubbing(playback) {
  /** @param {number} step */
  const goTo = (step) => playback.goTo(step);
  return (/** @type {number} */ step) => {
    goTo(step);
    return goTo;
  };
}

/**
 * 1 if the problem ends in a vector that is only predicted and never fed in, or else 0.
 * @param {Trace} trace
 * @param {Problem | null} problem
 */
export function spareColumns(trace, problem) {
  if (trace.symbols) return 0;
  return Number(Boolean(problem && editorOf(trace.task).vectorAt(problem, trace.total_steps)));
}

/**
 * @param {Pen} pen
 * @param {Tape} tape
 */
export function drawTape(pen, tape) {
  const { trace, untouched, problem = null, edit = null } = tape;
  const { u } = pen.theme;
  const { strip, outputs } = editorOf(trace.task);
  const [steps, rows] = trace.outputs.shape;
  const spare = spareColumns(trace, problem);
  const hints = edit && !pen.exporting;
  const decoded = placeText(pen, trace, decodedText(trace, problem));
  const answerRows = trace.symbols ? FEWEST_ROWS : Math.max(FEWEST_ROWS, rows);
  const outputRows = trace.optimal ? 10 : answerRows;
  /** @type {[number, (box: Box) => void][]} */
  const bands = [];
  if (strip && problem) {
    bands.push([
      strip.rows,
      (box) => {
        pen.headingAbove(box, t(`strip.${strip.name}`), hints ? t(`strip.${strip.name}Hint`) : "");
        strip.draw(pen, box, steps, problem, edit);
      },
    ]);
  }
  bands.push([
    Math.max(
      FEWEST_ROWS,
      trace.symbols ? 1.6 * (trace.symbols.per_step ?? 1) : trace.inputs.shape[1],
    ),
    (box) => {
      if (isPhrased(trace)) {
        pen.headingAbove(box, t("tape.input"), t(`tape.phrases.${trace.task}`));
        return drawPhrases(pen, box, trace, tape.scrub);
      }
      const hint = t(trace.symbols ? "tape.symbolHint" : "tape.editHint");
      pen.headingAbove(box, t("tape.input"), hints ? hint : "");
      if (trace.symbols) drawText(pen, box, tape);
      else drawInput(pen, { ...box, w: (box.w * (steps + spare)) / steps }, tape);
    },
  ]);
  bands.push([
    outputRows,
    (box) => {
      const title = t(trace.optimal ? "tape.prediction" : "tape.output");
      drawOutput(pen, box, trace, title, decoded.note, tape.pickOutput);
      if (!trace.optimal && !trace.symbols) channelLabels(pen, box, rows, outputs);
    },
  ]);
  if (untouched) bands.push([outputRows, (box) => drawUntouched(pen, box, tape, untouched)]);
  const { targets } = trace;
  // Every band needs its heading and a little more. Only a very short panel goes without the target.
  if (targets && pen.height > (bands.length + 1) * LEAST_HEIGHT * u + 1.4 * u) {
    bands.push([
      answerRows,
      (box) => {
        pen.headingAbove(box, t("tape.target"), keyOf(pen, box, trace));
        drawAnswer(pen, box, trace, targets, tape.scrub);
        if (!trace.symbols) channelLabels(pen, box, rows, outputs);
      },
    ]);
  }
  const leading = 1.25 * pen.theme.small;
  const axisEnd = pen.height - decoded.lines.length * leading;
  const heights = bands.map(([height]) => height);
  const boxes = timeBands(pen, heights, pen.height - axisEnd).map((box) =>
    firstColumns(box, steps, spare),
  );
  bands.forEach(([, draw], index) => draw(boxes[index]));
  timeAxis(pen, axisEnd - 0.6 * u, steps, 0, spare);
  decoded.lines.forEach((line, index) =>
    pen.text(line, 0, axisEnd + (index + 0.5) * leading, {
      colour: pen.theme.ink,
      room: pen.width,
    }),
  );
  pen.track = { boxes, steps };
  markDifferences(pen, trace);
}

/** What to say above the target. @type {(pen: Pen, box: Box, trace: Trace) => string} */
function keyOf(pen, box, trace) {
  if (isPhrased(trace)) return readOut(trace, trace.targets ?? undefined);
  return trace.symbols ? symbolKey(pen, box, trace.outputs.shape[0]) : "";
}

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {Tape} tape
 */
function drawInput(pen, box, { trace, problem = null, edit, source, caret, scrub }) {
  const editor = editorOf(trace.task);
  const [steps, rows] = trace.inputs.shape;
  const columns = steps + spareColumns(trace, problem);
  const entered = Array.from(
    { length: columns },
    (_, step) => problem && editor.vectorAt(problem, step),
  );
  /**
   * @param {number} step
   * @param {number} row
   */
  const value = (step, row) => Number(entered[step]?.[row] ?? at(trace.inputs, step)[row] ?? 0);
  pen.cells(box, columns, rows, (step, row) => bitShade(pen, value(step, row)));
  channelLabels(pen, box, rows, editor.inputs, editor.bitGroups);
  if (typeof source === "number") markSources(pen, box, columns, [{ step: source, share: 1 }]);
  if (caret && !pen.exporting) {
    const cell = cellBox(box, columns, rows, caret[0], caret[1]);
    pen.outline(cell, pen.theme.paper, { width: 3 * pen.theme.line });
    pen.outline(cell, pen.theme.read, { width: 1.6 * pen.theme.line });
  }
  pen.spots.push({
    box,
    columns,
    rows,
    paints: Boolean(edit),
    tip(step, row) {
      const name = editor.inputs[row - rows + editor.inputs.length];
      const values = { step, bit: row, value: exact(value(step, row)) };
      if (step === steps) return t("tip.lastBit", values);
      return name ? t("tip.channel", { ...values, name: markTitle(name) }) : t("tip.bit", values);
    },
    press(step, row, across) {
      if (!edit || entered[step]?.[row] === undefined) return scrub?.(step, row, across);
      const bit = value(step, row) ? "0" : "1";
      /**
       * @param {number} column
       * @param {number} line
       */
      const paint = (column, line) => edit((old) => withBit(editor, old, column, line, bit));
      paint(step, row);
      return paint;
    },
  });
}

/**
 * An input of symbols. A click changes one to the next in the alphabet.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Tape} tape
 */
function drawText(pen, box, { trace, problem = null, edit, source, caret, scrub }) {
  const [editor, [steps]] = [editorOf(trace.task), trace.inputs.shape];
  const entered = upTo(steps).map((step) => (problem ? editor.vectorAt(problem, step) : undefined));
  drawSymbolInput(pen, box, trace, entered, (step, row, across) => {
    if (!edit || !entered[step]) return scrub?.(step, row, across);
    edit((old) => withNextSymbol(editor, old, step));
  });
  if (typeof source === "number")
    pen.outline(cellBox(box, steps, 1, source, 0), pen.theme.mark, { width: 2 * pen.theme.line });
  if (caret && !pen.exporting)
    pen.outline(cellBox(box, steps, 1, caret[0], 0), pen.theme.read, { width: 2 * pen.theme.line });
}

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {Tape} tape
 * @param {Trace} untouched
 */
function drawUntouched(pen, box, { trace, scrub }, untouched) {
  const changed = trace.symbols
    ? answerSteps(trace, untouched.outputs).flatMap(({ step, said, wanted }) =>
        said === wanted ? [] : [[step, 0]],
      )
    : differingBits(trace, untouched.outputs);
  const note = t("tape.changed", { count: count(changed.length) });
  drawOutput(pen, box, untouched, t("tape.untouched"), note, scrub);
  if (trace.optimal) return;
  const [steps, rows] = trace.outputs.shape;
  for (const [step, row] of changed) {
    // A symbol's dot goes above its letter.
    const { x, y, w, h } = cellBox(box, steps, trace.symbols ? 4 : rows, step, row);
    const size = Math.max(2, 0.5 * Math.min(w, h));
    pen.rect({ x: x + (w - size) / 2, y: y + (h - size) / 2, w: size, h: size }, pen.theme.mark);
  }
}

/**
 * Outline the steps whose writes were read, with their shares.
 * @param {Pen} pen
 * @param {Box} box
 * @param {number} steps
 * @param {Pick<Part, "step" | "share">[]} parts
 */
export function markSources(pen, box, steps, parts) {
  const { theme } = pen;
  /** @type {Map<number, number>} */
  const shares = new Map();
  for (const { step, share } of parts) {
    if (step !== null) shares.set(step, (shares.get(step) ?? 0) + share);
  }
  const marked = [...shares].filter(([, share]) => share >= 0.02).sort((a, b) => b[1] - a[1]);
  for (const [step, share] of marked) {
    const column = cellBox(box, steps, 1, step, 0);
    pen.rect(column, theme.mark, 0.1 + 0.3 * share);
    pen.outline(column, theme.mark, { width: (1 + share) * theme.line });
  }
  /** @type {number[]} */
  const labelled = [];
  for (const [step, share] of marked.slice(0, 4)) {
    const [text, h] = [percent(share), 1.2 * theme.small];
    const [w, centre] = [
      pen.measure(text, { bold: true }) + 6,
      box.x + ((step + 0.5) * box.w) / steps,
    ];
    if (labelled.some((other) => Math.abs(other - centre) < w)) continue;
    labelled.push(centre);
    pen.rect({ x: centre - w / 2, y: box.y, w, h }, theme.mark);
    pen.text(text, centre, box.y + h / 2, { align: "center", colour: 0, bold: true });
  }
}

/**
 * Short text goes in the output's heading, and longer text in lines under the axis.
 * @param {Pen} pen
 * @param {Trace} trace
 * @param {string} text
 */
function placeText(pen, trace, text) {
  const { u, small } = pen.theme;
  const title = pen.measure(t("tape.output"), { size: u, bold: true }) + 0.7 * u;
  if (!text || title + pen.measure(`${scoreNote(trace)} · ${text}`) <= pen.width)
    return { note: text, lines: [] };
  const most = Math.max(1, Math.floor((MOST_FOR_TEXT * pen.height) / (1.25 * small)));
  return { note: "", lines: pen.lines(t("tape.decoded", { text }), pen.width, most) };
}

/**
 * Typed text, read back from the output's bits.
 * @param {Trace} trace
 * @param {Problem | null} problem
 */
function decodedText(trace, problem) {
  if (trace.symbols || !problem?.text) return readOut(trace);
  // A ninth channel, if there is one, marks the end of the answer.
  const bytes = scoredSteps(trace)
    .map((step) => at(trace.outputs, step))
    .filter((output) => !(output[8] > 0.5))
    .map((output) => output.subarray(0, 8).reduce((sum, p) => 2 * sum + Number(p > 0.5), 0));
  return `“${new TextDecoder().decode(Uint8Array.from(bytes)).replace(/\p{Cc}/gu, "\ufffd")}”`;
}
