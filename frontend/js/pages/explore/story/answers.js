/** The network's answer as people read it, and under it a plain LSTM's answer to the same problem. */

import { formOf } from "ntm/core/forms.js";
import { count, fixed, t } from "ntm/core/i18n.js";
import { outputsOf } from "ntm/core/run.js";
import { symbolScore } from "ntm/core/symbol-names.js";
import { isPhrased, isText, visible } from "ntm/core/symbols.js";
import { changeDetector, h, phone, setText, show } from "ntm/draw/dom.js";

/** @import {Entry, Run} from "ntm/core/run.js" */
/** @import {Model, ShownWithModel, Task, Trace} from "ntm/core/types.js" */

/** An answer of this many letters always fits, so it never scrolls. */
const SHORT_ANSWER = 8;

/** @param {Entry} output @param {number} index */
function letterOf({ letter, part = 0, term, mark, instead, isSymbol }, index) {
  if (mark) return instead ? "·" : "";
  if (letter && isSymbol && !term) return visible(letter);
  return part > 1 ? "" : `${term && index ? " → " : ""}${letter ?? "▯"}`;
}

/**
 * One part an output, or one for them all if they make a number. None if they spell nothing.
 * @param {Entry[]} outputs
 * @param {Task} task
 */
function partsOf(outputs, task) {
  /** @type {(text: string, wrong: unknown) => {text: string, isWrong: boolean}} */
  const part = (text, wrong) => ({ text, isWrong: Boolean(wrong) });
  const whole = formOf(task).answer?.(outputs.map(({ bits = "" }) => bits));
  if (whole)
    return [
      part(
        whole,
        outputs.some(({ instead }) => instead),
      ),
    ];
  if (!outputs.some((output) => (output.instead ?? output).letter)) return [];
  return outputs.map((output, index) => part(letterOf(output, index), output.instead));
}

/** @param {string} className */
function answerRow(className) {
  const [name, verdict] = [h("small"), h("small", { class: "story-verdict" })];
  const text = h("span", { class: className, role: "group" });
  return {
    element: h("div", {}, name, text, verdict),
    name,
    text,
    /**
     * @param {Entry[]} outputs
     * @param {Trace} trace
     * @param {Task} task
     */
    render(outputs, trace, task) {
      const { targets, cost_bits: cost, optimal_cost_bits: best } = trace;
      // A keystroke changes few letters, so the others keep their elements.
      const parts = partsOf(outputs, task);
      while (text.childElementCount > parts.length) text.lastElementChild?.remove();
      const spans = [...text.children];
      parts.forEach((part, index) => {
        const span = spans[index] ?? text.appendChild(h("span"));
        setText(span, part.text);
        span.classList.toggle("mistaken", part.isWrong);
      });
      const wrong = outputs.filter(({ instead }) => instead).length;
      const key = !wrong ? "right" : formOf(task).answer || isPhrased(trace) ? "wrong" : "partly";
      const said =
        cost !== null && best !== null
          ? t("story.verdict.cost", { cost: fixed(cost, 1), best: fixed(best, 1) })
          : t(`story.verdict.${key}`, { wrong: count(wrong), total: count(outputs.length) });
      setText(verdict, !targets ? "" : isText(trace) && wrong ? `✗ ${symbolScore(trace)}` : said);
      text.dataset.empty = trace.symbols && !text.textContent ? t("story.emptyAnswer") : "";
      verdict.classList.toggle("wrong", wrong > 0);
    },
  };
}

/**
 * @param {Model} rival
 * @param {Model} model
 */
function rivalName(rival, model) {
  const ratio = rival.parameters / model.parameters;
  return t("story.rival", { ratio: ratio < 2 ? Number(ratio.toPrecision(2)) : Math.round(ratio) });
}

export function answers() {
  const [own, other] = [answerRow("story-answer"), answerRow("story-rival")];
  const element = h("div", { class: "story-answers" }, own.element, other.element);
  const [runChanged, rivalChanged] = [changeDetector(), changeDetector()];
  const [stepChanged, litChanged] = [changeDetector(), changeDetector()];
  own.text.ariaLabel = t("story.answer");
  setText(own.name, t("story.thisNetwork"));

  /** The letter that is being output is lit, and long answers slide along together. @param {Run} run @param {number} step */
  function follow({ outputs }, step) {
    const parts = /** @type {HTMLElement[]} */ ([...own.text.children]);
    const index = outputs.findIndex((output) => output.step === step);
    const now = parts.length === outputs.length ? parts[index] : undefined;
    if (!litChanged(now)) return;
    own.text.querySelector(".now")?.classList.remove("now");
    now?.classList.add("now");
    // Measuring makes the browser lay the page out at once, so a short answer is spared it.
    if (parts.length <= SHORT_ANSWER) return;
    const left = now ? now.offsetLeft - 0.7 * own.text.clientWidth : 0;
    own.text.scrollLeft = other.text.scrollLeft = left;
  }

  return {
    element,
    /**
     * @param {ShownWithModel} shown
     * @param {import("ntm/core/moment.js").Moment} moment
     */
    render({ task, model, rival }, { run, step }) {
      if (runChanged(run)) own.render(run.outputs, run.trace, task);
      if (rivalChanged(run, model, rival?.model, rival?.trace, phone.matches)) {
        show(other.element, rival);
        // Until the rival has answered this problem, its last answer is faint.
        other.element.classList.toggle("waiting", !rival?.trace);
        if (rival && model) {
          other.text.ariaLabel = rivalName(rival.model, model);
          setText(other.name, phone.matches ? t("story.rival.short") : other.text.ariaLabel);
        }
        if (rival?.trace) {
          const { outputs, cost_bits, targets = run.trace.targets } = rival.trace;
          const trace = { ...run.trace, outputs, cost_bits, targets };
          other.render(outputsOf(trace, task, run.alphabet), trace, task);
        }
      }
      if (stepChanged(run, step)) follow(run, step);
    },
  };
}
