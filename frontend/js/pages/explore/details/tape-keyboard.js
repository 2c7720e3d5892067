/** Painting by keyboard: the current step is the column, and the up and down arrows pick the channel. */

import { withBit } from "ntm/core/editor.js";
import { t } from "ntm/core/i18n.js";
import { phraseOf } from "ntm/core/symbol-names.js";
import { isPhrased, visible, withNextSymbol } from "ntm/core/symbols.js";
import { editorOf, taskOf } from "ntm/core/tasks.js";
import { at, clamp } from "ntm/core/trace.js";
import { h, setText } from "ntm/draw/dom.js";
import { spareColumns } from "ntm/draw/tape.js";

/** @import {Problem, Trace} from "ntm/core/types.js" */

/**
 * @param {import("ntm/core/playback.js").Playback} playback
 * @param {import("ntm/draw/figure.js").Figure} figure
 * @param {import("ntm/core/editor.js").Edit | null} edit
 */
export function tapeKeyboard(playback, { canvas, element }, edit) {
  let [channel, task, spare] = [0, "", 0];
  /** Whether the caret is in the column after the last step, where the clock cannot go. */
  let beyond = false;
  const spoken = h("span", { class: "unseen", "aria-live": "polite" });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const editor = editorOf(task);
    const step = playback.step + Number(beyond);
    /** @param {number} direction */
    const nudge = (direction) =>
      edit?.((old) => editor.strip?.nudge?.(old, step, direction) ?? old);
    const flip = () =>
      edit?.((old) =>
        withBit(
          editor,
          old,
          step,
          channel,
          editor.vectorAt(old, step)?.[channel] === "1" ? "0" : "1",
        ),
      );
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ArrowUp: () => (event.shiftKey ? nudge(1) : channel--),
      ArrowDown: () => (event.shiftKey ? nudge(-1) : channel++),
      Enter: taskOf(task)?.symbols
        ? () => edit?.((old) => withNextSymbol(editor, old, step))
        : flip,
    };
    if (beyond) actions.ArrowLeft = () => (beyond = false);
    if (spare && step === playback.steps - 1) actions.ArrowRight = () => (beyond = true);
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    actions[event.key]();
    playback.goTo(step);
  }

  if (edit) {
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: t("tape.keys") });
    canvas.addEventListener("keydown", onKey);
    for (const type of ["focus", "blur"]) canvas.addEventListener(type, () => playback.redraw());
    element.append(spoken);
  }
  return {
    /**
     * The cell to mark, while the keyboard is in use.
     * @param {Trace} trace
     * @param {Problem | null} problem
     * @returns {[number, number] | null}
     */
    caret(trace, problem) {
      [task, spare] = [trace.task, spareColumns(trace, problem)];
      const keys = t(
        `tape.${isPhrased(trace) ? "phraseKeys" : trace.symbols ? "symbolKeys" : "keys"}`,
      );
      if (edit && canvas.ariaLabel !== keys) canvas.ariaLabel = keys;
      beyond &&= spare > 0 && playback.step === playback.steps - 1;
      channel = clamp(channel, 0, trace.inputs.shape[1] - editorOf(task).inputs.length - 1);
      if (document.activeElement !== canvas || !canvas.matches(":focus-visible")) return null;
      const step = playback.step + Number(beyond);
      if (trace.symbols) {
        const symbol = isPhrased(trace)
          ? phraseOf(trace, at(trace.inputs, step))
          : [...(problem?.text ?? "")][step];
        const value = symbol ? visible(symbol) : t("symbols.nothing");
        setText(spoken, playback.playing ? "" : t("tip.symbol", { step, value }));
        return [step, 0];
      }
      const value =
        (problem && editorOf(task).vectorAt(problem, step)?.[channel]) ??
        at(trace.inputs, step)[channel];
      const text = playback.playing
        ? ""
        : t(beyond ? "tip.lastBit" : "tip.bit", { step, bit: channel, value });
      setText(spoken, text);
      return [step, channel];
    },
  };
}
