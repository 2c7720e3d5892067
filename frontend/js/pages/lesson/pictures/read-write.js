/** A read and a write, in the first few of a location's numbers. */

import { fixed, percent, t } from "ntm/core/i18n.js";
import { at, memoryBefore, memoryErased, numbersAt, peak, upTo } from "ntm/core/trace.js";
import { h, phone } from "ntm/draw/dom.js";
import {
  bar,
  cells,
  contentsAt,
  markedIf,
  memoryColumns,
  table,
} from "ntm/pages/lesson/pictures/table.js";

/** @import {Draw} from "ntm/pages/lesson/pictures/index.js" */

/** How many of a location's numbers are shown. More could not be read from the back of a room. */
const shownCount = () => (phone.matches ? 3 : 8);
const NOTICEABLE = 0.1;

/** @param {Float32Array} values @param {number} marked */
const printed = (values, marked) =>
  cells(values.subarray(0, shownCount()), { numbers: true, marked });

/** @type {Draw} */
export function reading(evidence, _show, step) {
  const [head] = evidence.trace.read_heads;
  const [weights, vector] = [at(head.weighting, step), at(head.vector, step)];
  const memory = memoryColumns(evidence, step);
  const location = peak(weights);
  // The marked number is the one where the read differs most from the strongest location.
  const gaps = upTo(shownCount()).map((index) =>
    Math.abs(vector[index] - memory.numbers(location)[index]),
  );
  const marked = Math.max(...gaps) > NOTICEABLE ? peak(gaps) : -1;
  const rows = upTo(4, 1).map((each) => ({
    kind: markedIf(weights[each] > NOTICEABLE),
    cells: [
      ...memory.of(each),
      printed(memory.numbers(each), marked),
      "×",
      bar(weights[each], "read"),
    ],
  }));
  const sum = h("b", { class: "read" }, t("lesson.wasRead"));
  const titles = [
    t("lesson.firstNumbers", { shown: shownCount(), width: vector.length }),
    "",
    t("lesson.weight"),
  ];
  return {
    element: table(
      `${memory.widths} 3fr auto 1fr`,
      [...memory.titles, ...titles],
      [...rows, { kind: "total", cells: [sum, "=", printed(vector, marked), "", ""] }],
    ),
    facts: { location, weight: percent(weights[location]) },
  };
}

/** A write in five lines, of which the first `show.rows` are visible. @type {Draw} */
export function writing(evidence, show, step) {
  const { trace } = evidence;
  const [head] = trace.write_heads;
  const location = peak(at(head.weighting, step));
  const [before, erased, after] = [
    memoryBefore(trace, step),
    memoryErased(trace, step),
    at(trace.memory, step),
  ].map((memory) => numbersAt(trace, location, memory));
  const [erase, add] = [at(head.erase, step), at(head.add, step)];
  const marked = peak(erase.subarray(0, shownCount()));
  /** @param {Float32Array} values */
  const shares = (values) =>
    h(
      "span",
      { class: "big-cells shares" },
      ...upTo(shownCount()).map((index) =>
        h("i", { class: markedIf(index === marked) }, percent(values[index])),
      ),
    );
  const [was, is] = [step - 1, step].map((each) => contentsAt(evidence, each)(location));
  const rows = [
    [t("lesson.write.before", { location }), was, printed(before, marked)],
    [h("b", { class: "write" }, t("lesson.write.erase")), "", shares(erase)],
    [t("lesson.write.erased"), "", printed(erased, marked)],
    [h("b", { class: "write" }, t("lesson.write.add")), "", printed(add, marked)],
    [t("lesson.write.after", { location }), is ?? "?", printed(after, marked)],
  ].map((parts, index) => ({
    cells: parts,
    kind: index < show.rows ? markedIf(index === show.rows - 1) : "to-come",
  }));
  const titles = [
    "",
    t("lesson.holds"),
    t("lesson.firstNumbers", { shown: shownCount(), width: add.length }),
  ];
  return {
    element: table("auto 3.2em 1fr", titles, rows),
    facts: {
      location,
      share: percent(erase[marked]),
      before: fixed(before[marked]),
      erased: fixed(erased[marked]),
      after: fixed(after[marked]),
    },
  };
}
