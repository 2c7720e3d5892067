/** Binary arithmetic: a carry round by round, and long sums and products with each model's answer. */

import { percent, t } from "ntm/core/i18n.js";
import { at, scoredSteps, upTo } from "ntm/core/trace.js";
import { digitsOf } from "ntm/core/two-numbers.js";
import { h } from "ntm/draw/dom.js";
import { verdict } from "ntm/pages/lesson/pictures/long.js";
import { markedIf, table } from "ntm/pages/lesson/pictures/table.js";
import { kindName } from "ntm/pages/lesson/words.js";

/** @import {Grid, Trace} from "ntm/core/types.js" */
/** @import {Draw} from "ntm/pages/lesson/pictures/index.js" */

/**
 * High digit first, in as many places as the sum has.
 * @param {Trace} trace
 */
function sumOf(trace) {
  const places = trace.total_steps / 2;
  const [a, b] = [0, 1].map((channel) => [
    "",
    ...upTo(places - 1).map((step) => String(at(trace.inputs, step)[channel])),
  ]);
  /** @param {Grid} grid */
  const answerIn = (grid) => roundedDigits(grid.data.subarray(places));
  return {
    places,
    a,
    b,
    given: answerIn(trace.outputs),
    right: answerIn(trace.targets ?? trace.outputs),
  };
}

/** @param {Float32Array} chances Low digit first. */
const roundedDigits = (chances) =>
  Array.from(chances, (each) => (each > 0.5 ? "1" : "0")).reverse();

/**
 * @param {string[]} digits
 * @param {(place: number) => string} [kindOf] A class for each.
 */
const written = (digits, kindOf = () => "") =>
  h(
    "span",
    { class: "characters digits", style: `--letters:${digits.length}` },
    ...digits.map((digit, place) => h("span", { class: kindOf(place) }, digit)),
  );

/** What every cell of a Neural GPU would answer after each round. @type {Draw} */
export function rounds({ trace }, _show, step) {
  const { places, a, b } = sumOf(trace);
  const { readout } = /** @type {Trace & {readout: Grid}} */ (trace);
  /** @param {number} round */
  const after = (round) => roundedDigits(at(readout, places - 1 + round).subarray(0, places));
  const rows = upTo(places, 1).map((round) => {
    const [before, now] = [after(round - 1), after(round)];
    const flips = written(now, (place) => markedIf(round > 1 && now[place] !== before[place]));
    const kind = places - 1 + round > step ? "to-come" : "";
    return { kind, cells: [t("lesson.rounds.round", { round }), flips] };
  });
  const element = table(
    "auto minmax(0, 26em)",
    [],
    [{ cells: ["", written(a)] }, { kind: "lead", cells: ["+", written(b)] }, ...rows],
  );
  element.classList.add("centred");
  return { element, facts: { a: parseInt(a.join(""), 2), b: parseInt(b.join(""), 2) } };
}

/** @type {Draw} */
export function sums(evidence) {
  const { places, a, b, right } = sumOf(evidence.trace);
  const [, trained] = evidence.model.training_lengths;
  /** @param {number} place */
  const familiar = (place) => (places > trained + 1 && place >= places - trained ? "familiar" : "");
  const answers = [evidence, ...evidence.beside].map(({ trace, model }) => {
    const { given } = sumOf(trace);
    const name = h(
      "span",
      { class: "stacked" },
      h("b", {}, kindName(model.kind)),
      verdict(trace.bit_errors ?? 0, places),
    );
    return {
      cells: [name, written(given, (place) => (given[place] === right[place] ? "" : "mistaken"))],
    };
  });
  const note =
    familiar(places - 1) && h("mark", { class: "last" }, t("lesson.familiar", { trained }));
  const element = table(
    "auto minmax(0, 1fr)",
    ["", note],
    [
      { cells: ["", written(a, familiar)] },
      { kind: "lead", cells: ["+", written(b, familiar)] },
      ...answers,
    ],
  );
  const wrongBeside = evidence.beside[0]?.trace.bit_errors ?? 0;
  return { element, facts: { length: places - 1, wrongBeside } };
}

/** A long product in decimal, as each model gives it. A digit that differs from the true one is marked. @type {Draw} */
export function products(evidence) {
  const right = String(evidence.trace.expected);
  const { a, b } = /** @type {import("ntm/core/two-numbers.js").SumProblem} */ (
    evidence.trace.problem
  );
  const answers = [evidence, ...evidence.beside].map(({ trace, model }) => {
    const digits = [...String(trace.answer).padStart(right.length)].map((digit, place, all) =>
      h("span", { class: digit === right.at(place - all.length) ? "" : "mistaken" }, digit),
    );
    const note = verdict(trace.bit_errors ?? 0, scoredSteps(trace).length);
    const title = h("h3", {}, kindName(model.kind), h("span", {}, t("lesson.binaryDigits"), note));
    return h("div", {}, title, h("p", { class: "characters" }, ...digits));
  });
  const given = h("p", { class: "characters" }, `${a} × ${b}`);
  const asked = h("div", {}, h("h3", {}, t("story.input")), given);
  const style = `--letters:${2 * right.length}`;
  const { length } = digitsOf({ a, b })[0];
  const score = evidence.model.scores.find((each) => each.length === length);
  const facts = { length, exact: percent(score?.exact ?? 0) };
  return { element: h("div", { class: "texts", style }, asked, ...answers), facts };
}
