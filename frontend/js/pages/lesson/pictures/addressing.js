/** Each stage of addressing by itself: the weighting that goes in, and the one that comes out. */

import { addressingAt, printedParameters } from "ntm/core/addressing.js";
import { fixed, percent, t } from "ntm/core/i18n.js";
import { FOCUSED, peak, upTo } from "ntm/core/trace.js";
import { h } from "ntm/draw/dom.js";
import {
  across,
  bar,
  cells,
  markedIf,
  memoryColumns,
  outcome,
  runOf,
  table,
} from "ntm/pages/lesson/pictures/table.js";

/** @import {Evidence} from "ntm/pages/lesson/evidence.js" */
/** @import {Draw} from "ntm/pages/lesson/pictures/index.js" */

const LOCATIONS = upTo(7);

/** @param {string} title @param {string} value */
const titled = (title, value) => h("span", {}, `${title} `, h("mark", {}, value));

/** @type {Draw} */
export function content(evidence, show, step) {
  const now = addressingAt(evidence.trace.read_heads[show.head ?? 0], step);
  const { similarity, content: weights } = now;
  const memory = memoryColumns(evidence, step);
  const [location, beta] = [peak(weights), printedParameters(now).beta];
  const key = h("b", { class: "read" }, t("lesson.content.key"));
  const rows = LOCATIONS.map((each) => ({
    kind: markedIf(weights[each] > FOCUSED),
    cells: [
      ...memory.of(each),
      cells(memory.numbers(each)),
      fixed(similarity[each]),
      bar(weights[each], "read"),
    ],
  }));
  const titles = [
    "",
    t("lesson.content.similarity"),
    titled(t("lesson.content.softmax"), `β = ${beta}`),
  ];
  const picture = table(
    `${memory.widths} 1fr auto 1fr`,
    [...memory.titles, ...titles],
    [{ kind: "lead", cells: [key, "", cells(now.key), "", ""] }, ...rows],
  );
  return {
    element: across(picture, show.outcome && outcome(runOf(evidence))),
    facts: {
      location,
      beta,
      similarity: fixed(similarity[location]),
      weight: percent(weights[location]),
    },
  };
}

/**
 * Weightings side by side, with a sign between each and the next. The last one's peak is marked.
 * @param {Evidence} evidence
 * @param {number} step
 * @param {[Node | string, ArrayLike<number>, string][]} columns Title, weights and hue.
 * @param {string[]} signs
 */
function weightings(evidence, step, columns, signs) {
  const memory = memoryColumns(evidence, step);
  const [, last] = columns[columns.length - 1];
  /** @template T @param {T[]} parts @param {(index: number) => T} between */
  const joined = (parts, between) =>
    parts.flatMap((part, index) => (index ? [between(index - 1), part] : [part]));
  const rows = LOCATIONS.map((location) => {
    /** @type {(Node | string)[]} */
    const bars = columns.map(([, weights, hue]) => bar(weights[location], hue));
    return {
      kind: markedIf(location === peak(last)),
      cells: [...memory.of(location), ...joined(bars, (index) => signs[index])],
    };
  });
  const widths = joined(
    columns.map(() => "1fr"),
    () => "auto",
  ).join(" ");
  const titles = joined(
    columns.map(([title]) => title),
    () => "",
  );
  return table(`${memory.widths} ${widths}`, [...memory.titles, ...titles], rows);
}

/** @type {Draw} */
export function gate(evidence, _show, step) {
  const { gate: g, content, previous, gated } = addressingAt(evidence.trace.read_heads[0], step);
  /** @param {number} share */
  const hue = (share) => (share > FOCUSED ? "read" : "unused");
  const element = weightings(
    evidence,
    step,
    [
      [titled(t("lesson.gate.lookup"), `× ${fixed(g)}`), content, hue(g)],
      [titled(t("lesson.gate.previous"), `× ${fixed(1 - g)}`), previous, hue(1 - g)],
      [t("lesson.gate.gated"), gated, "read"],
    ],
    ["+", "="],
  );
  return { element, facts: { g: fixed(g), location: peak(gated) } };
}

/** @type {Draw} */
export function shift(evidence, _show, step) {
  const now = addressingAt(evidence.trace.write_heads[0], step);
  const { gated: before, shifted: after, shift } = now;
  const share = percent(shift.at(-1) ?? 0);
  const element = weightings(
    evidence,
    step,
    [
      [t("lesson.shift.before"), before, "write"],
      [titled(t("lesson.shift.after"), t("lesson.shift.by", { share })), after, "write"],
    ],
    ["→"],
  );
  return { element, facts: { share, from: peak(before), to: peak(after) } };
}

/** @type {Draw} */
export function sharpen(evidence, show, step) {
  const now = addressingAt(evidence.trace.write_heads[0], step);
  const [before, after, gamma] = [now.shifted, now.sharpened, fixed(now.gamma, 1)];
  const picture = weightings(
    evidence,
    step,
    [
      [t("lesson.shift.after"), before, "write"],
      [titled(t("lesson.sharpen.after"), `γ = ${gamma}`), after, "write"],
    ],
    ["→"],
  );
  return {
    element: across(picture, show.outcome && outcome(runOf(evidence))),
    facts: { gamma, before: percent(Math.max(...before)), after: percent(Math.max(...after)) },
  };
}
