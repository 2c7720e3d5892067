/** Addition's picture in Story: a column sum in binary, with each row in decimal beside it. */

import { t } from "ntm/core/i18n.js";
import { answerIn, digitsOf, resultOf } from "ntm/core/two-numbers.js";
import { changeDetector, classes, fill, h, setText } from "ntm/draw/dom.js";

/** @import {Run} from "ntm/core/run.js" */

/** @type {import("ntm/core/two-numbers.js").Operation} */
export const ADDING = {
  sign: "+",
  apply: (a, b) => a + b,
  stepsEach: 1,
  alone: ([a, b]) => (a === b ? "0" : "1"),
};
const ROWS = ["carry", "a", "b", "given", "true"];

/**
 * One column for each binary place, highest first, with the steps of its input and output.
 * @param {Run} run
 */
function columnsOf({ trace, outputs }) {
  const [a, b] = digitsOf(trace.problem ?? {});
  let carry = 0;
  const columns = outputs.map((output, place) => {
    const enters = a.length - 1 - place;
    const total = carry + Number(a[enters] ?? 0) + Number(b[enters] ?? 0);
    const digits = [carry ? "1" : "", a[enters], b[enters], output.bits, String(total % 2)];
    const cells = digits.map((digit, row) => h("span", { class: `sum-${ROWS[row]}` }, digit));
    carry = total >> 1;
    return { enters, output, element: h("div", {}, ...cells) };
  });
  return columns.reverse();
}

/** @type {import("ntm/core/tasks.js").MakePicture} */
export function sumPicture() {
  const names = ROWS.map((row) => h("span", { class: `sum-${row}` }, t(`sum.${row}`)));
  const decimals = ROWS.map((row) => h("span", { class: `sum-${row}` }));
  const sheet = h("div", { class: "sum-columns", "aria-hidden": "true" });
  const element = h(
    "div",
    { class: "sum" },
    h("div", { class: "sum-names", "aria-hidden": "true" }, ...names),
    sheet,
    h("div", { class: "sum-decimals", role: "group", "aria-label": t("sum.decimal") }, ...decimals),
  );
  const words = h("div", { class: "picture-words" });
  const [runChanged, stepChanged] = [changeDetector(), changeDetector()];
  /** @type {ReturnType<typeof columnsOf>} */
  let columns = [];
  /** @type {HTMLElement | undefined} */
  let present;

  /** Scrolls a long sum, so that the current column stays in view. */
  function follow() {
    if (present) sheet.scrollLeft = present.offsetLeft - sheet.clientWidth / 2;
  }
  new ResizeObserver(follow).observe(sheet);

  return {
    parts: [element, words],
    render(_, { run, step }) {
      const problem = run.trace.problem ?? {};
      if (runChanged(run)) {
        columns = columnsOf(run);
        fill(sheet, ...columns.map((column) => column.element));
        element.style.setProperty("--columns", String(columns.length));
        element.dataset.size = columns.length > 60 ? "huge" : columns.length > 28 ? "long" : "";
        fill(words, h("h3", {}, t("sum.title")), h("p", { class: "muted" }, t("sum.text")));
      }
      if (!stepChanged(run, step)) return;
      present = columns.at(-1)?.element;
      for (const { enters, output, element: column } of columns) {
        const now = enters === step || output.step === step;
        column.className = classes({
          now,
          waiting: enters > step,
          unanswered: output.step > step,
          uncarried: output.step > Math.max(step + 1, run.answersFrom),
          mistaken: output.instead,
        });
        if (now) present = column;
      }
      const given = run.outputs.filter((output) => output.step <= step);
      const [answer, sum] = [
        answerIn(given.map(({ bits = "" }) => bits)),
        resultOf(ADDING, problem),
      ];
      const verdict = answer === sum ? `${answer} ✓` : `${answer} ✗`;
      const sofar = given.length ? t("sum.soFar", { answer }) : "?";
      const { a, b } = /** @type {import("ntm/core/two-numbers.js").SumProblem} */ (problem);
      const texts = [a, b, given.length < columns.length ? sofar : verdict, sum];
      setText(decimals[0], t("sum.decimal"));
      texts.forEach((text, row) => setText(decimals[row + 1], `= ${text}`));
      const isWrong = given.some(({ instead }) => instead);
      decimals[3].classList.toggle("wrong", isWrong);
      follow();
    },
  };
}
