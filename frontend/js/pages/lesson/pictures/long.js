/** Long runs at a glance: whole texts, a head's focus letter by letter, and every location. */

import { count, percent, t } from "ntm/core/i18n.js";
import { at, FOCUSED, peak, upTo } from "ntm/core/trace.js";
import { h } from "ntm/draw/dom.js";
import { character, runOf } from "ntm/pages/lesson/pictures/table.js";
import { kindName } from "ntm/pages/lesson/words.js";

/** @import {Entry} from "ntm/core/run.js" */
/** @import {Draw} from "ntm/pages/lesson/pictures/index.js" */

/** @param {Entry[]} outputs */
const wrongIn = (outputs) => outputs.filter(({ instead }) => instead).length;

/** @param {number} wrong @param {number} total */
export const verdict = (wrong, total) =>
  h(
    "span",
    { class: wrong ? "wrong" : "" },
    t(wrong ? "lesson.someWrong" : "lesson.allRight", { wrong, total }),
  );

/** The input, and what each model made of it. @type {Draw} */
export function texts(evidence) {
  const all = [evidence, ...evidence.beside];
  const runs = all.map(runOf);
  const given = runs[0].inputs.filter(({ mark }) => !mark);
  const [, trained] = evidence.model.training_lengths;
  const input = given.map(character);
  for (const each of input.slice(0, trained)) each.classList.add("familiar");
  /** @param {string} name @param {Node} note @param {HTMLElement[]} letters */
  const block = (name, note, letters) =>
    h("div", {}, h("h3", {}, name, note), h("p", { class: "characters" }, ...letters));
  const answers = runs.map(({ outputs }, index) =>
    block(
      kindName(all[index].model.kind),
      verdict(wrongIn(outputs), outputs.length),
      outputs.map(character),
    ),
  );
  const note = h("mark", {}, t("lesson.familiar", { trained }));
  return {
    element: h(
      "div",
      { class: "texts", style: `--letters:${given.length}` },
      block(t("story.input"), note, input),
      ...answers,
    ),
    facts: { length: given.length, wrongLetters: wrongIn(runs[0].outputs) },
  };
}

/** How much of each write lands on one location, over the letter that later comes out. @type {Draw} */
export function fading(evidence) {
  const { heads, outputs } = runOf(evidence);
  const weights = outputs.map((_, step) => heads[0].peaks[step].weight);
  const last = percent(weights[weights.length - 1]);
  const columns = weights.map((weight) =>
    h("span", {}, h("i", { style: `height:${100 * weight}%` })),
  );
  const element = h(
    "div",
    { class: "fading", style: `--letters:${outputs.length}` },
    h(
      "h3",
      {},
      h("span", { class: "write" }, t("lesson.fading.focused")),
      h("span", { class: "muted" }, t("lesson.fading.smeared")),
    ),
    h("div", { class: "axis muted" }, h("span", {}, "100%"), h("span", {}, "0")),
    h(
      "div",
      { class: "columns", role: "img", "aria-label": t("lesson.fading.focused") },
      ...columns,
    ),
    h("span", { class: "muted" }, t("story.output")),
    h("p", { class: "characters" }, ...outputs.map(character)),
  );
  return { element, facts: { last, length: outputs.length, wrongLetters: wrongIn(outputs) } };
}

/** Every location as a cell, filled if an input was written there. @type {Draw} */
export function locations({ trace, model }) {
  const size = trace.memory_locations ?? 0;
  const length = trace.problem?.sequence?.length ?? 0;
  const [, trained] = model.training_lengths;
  /** @type {number[][]} */
  const writes = upTo(size).map(() => []);
  for (const step of upTo(length)) {
    const weights = at(trace.write_heads[0].weighting, step);
    const location = peak(weights);
    if (weights[location] > FOCUSED) writes[location].push(step);
  }
  const kinds = writes.map((steps) => {
    if (steps.length !== 1) return steps.length ? "overwritten" : "unwritten";
    return steps[0] < trained && length > trained ? "familiar" : "written";
  });
  /** @param {string} kind */
  const total = (kind) => kinds.filter((each) => each === kind).length;
  const used = size - total("unwritten");
  const legend = ["familiar", "written", "overwritten", "unwritten"]
    .filter(total)
    .map((kind) => h("span", {}, h("i", { class: kind }), t(`lesson.map.${kind}`, { trained })));
  const columns = 2 ** Math.ceil(Math.log2(2 * size) / 2);
  const name = t("lesson.map", { locations: count(size) });
  const element = h(
    "div",
    { class: "location-map" },
    h("h3", {}, name, ...legend),
    h(
      "div",
      { role: "img", "aria-label": name, style: `--columns:${columns}` },
      ...kinds.map((kind) => h("i", { class: kind })),
    ),
  );
  const facts = {
    used,
    length: count(length),
    times: length / trained,
    lost: total("overwritten"),
  };
  return { element, facts: { ...facts, bits: count(8 * length) } };
}
