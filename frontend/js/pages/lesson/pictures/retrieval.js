/** One hop of a memory network over a story, read softly and by top-1: weights, or their gradients. */

import { fixed, t } from "ntm/core/i18n.js";
import { lettersOf } from "ntm/core/symbol-names.js";
import { at, peak } from "ntm/core/trace.js";
import { h } from "ntm/draw/dom.js";
import { bar, runOf, table } from "ntm/pages/lesson/pictures/table.js";

/** @type {import("ntm/pages/lesson/pictures/index.js").Draw} */
export function retrieval(evidence, show, step) {
  const { trace, retrieval: both } = evidence;
  const lookups = both ? [both.soft, both.hard] : [];
  const { inputs } = runOf(evidence);
  const [sentences, [question]] = [inputs.slice(0, -1), inputs.slice(-1)];
  const steepest = Math.max(...lookups.flatMap(({ gradient }) => gradient[step].map(Math.abs)));
  /** @param {number} slope */
  const signed = (slope) => (slope > 0.005 ? "+" : "") + (slope ? fixed(slope) : "0");
  const rows = sentences.map(({ letter }, row) => ({
    cells: [
      letter,
      ...lookups.map(({ weighting, gradient }) => {
        const slope = gradient[step][row];
        if (!show.gradient) return bar(weighting[step][row], "read");
        return bar(Math.abs(slope) / steepest, "plain wide", signed(slope));
      }),
    ],
  }));
  const answers = lookups.map(({ outputs }) => {
    const said = peak(outputs[step]);
    const isRight = at(trace.targets ?? trace.outputs, step)[said] === 1;
    const text = `${lettersOf(trace).outputs[said]} ${isRight ? "✓" : "✗"}`;
    return h("b", { class: isRight ? "" : "wrong" }, text);
  });
  const measure = t(show.gradient ? "lesson.retrieval.gradient" : "lesson.retrieval.weights");
  const titles = ["soft", "hard"].map((name) =>
    h("span", {}, h("mark", {}, t(`lesson.retrieval.${name}`)), ` ${measure}`),
  );
  const total = { kind: "total", cells: [h("b", {}, question.mark), ...answers] };
  const element = table("auto 1fr 1fr", ["", ...titles], [...rows, total]);
  element.classList.add("sentences");
  const slopes = lookups[0]?.gradient[step] ?? [];
  return { element, facts: { row: peak(slopes.map((slope) => -slope)) + 1 } };
}
