/** The words of a stop: its sentence, its question and the answer. */

import { aidNames, aidsOf } from "ntm/core/aids.js";
import { count, hasString, t, tOr } from "ntm/core/i18n.js";
import { total } from "ntm/core/trace.js";
import { button, h } from "ntm/draw/dom.js";
import { answerStop, takesWord } from "ntm/pages/lesson/lesson.js";
import { wordFacts } from "ntm/pages/lesson/own-word.js";

/** @import {Evidence} from "ntm/pages/lesson/evidence.js" */
/** @import {LessonPage, Place} from "ntm/pages/lesson/lesson.js" */
/** @typedef {Record<string, string | number>} Facts What fills the {braces} of a stop's words. */

/**
 * Each string of a numbered series, such as `….choice.0`, `….choice.1`.
 * @param {string} prefix
 * @param {Facts} [facts]
 */
export function numbered(prefix, facts) {
  const texts = [];
  while (hasString(`${prefix}.${texts.length}`)) texts.push(t(`${prefix}.${texts.length}`, facts));
  return texts;
}

/**
 * *Stars* mark the words to stress. Facts go in afterwards, so that a typed star stays a star.
 * @param {string} key
 * @param {Facts} [facts]
 */
export function stressed(key, facts = {}) {
  const blanks = new Proxy(facts, { get: (_, name) => `{${String(name)}}` });
  return t(key, blanks)
    .split("*")
    .map((part, index) => {
      const text = part.replace(/\{(\w+)\}/g, (_, name) => {
        if (!(name in facts)) console.error(`Missing fact: ${name} in ${key}`);
        return String(facts[name] ?? "");
      });
      return index % 2 ? h("b", {}, text) : text;
    });
}

/** The facts that every stop has. @param {Evidence} evidence @returns {Facts} */
export function commonFacts({ trace, model }) {
  const scored = total(trace.scored?.data ?? []);
  return {
    wrong: count(trace.bit_errors ?? 0),
    bits: count(scored * (trace.outputs?.shape[1] ?? 0)),
    locations: count(trace.memory_locations ?? 0),
    width: model.memory_width ?? 0,
    units: model.controller_size,
    said: [trace.answer ?? []].flat().join(" → "),
    trained: model.training_lengths[1],
  };
}

/** A stop whose claim is not its page's has a title of its own. @param {Place} place */
export function titleOf({ page, stop }) {
  const key = `lesson.${page.id}.title`;
  return tOr(`${key}.${stop}`, t(key));
}

/**
 * @param {LessonPage} page
 * @param {Facts} [facts] Defaults to those of the page's own word.
 */
export function rightChoice(page, facts) {
  const stop = page.stops[answerStop(page)];
  const own = takesWord(stop) ? wordFacts(stop.scene.input?.text ?? "") : {};
  return t(`lesson.${page.id}.choice.${stop.answer}`, facts ?? own);
}

/**
 * @param {Place} place
 * @param {Facts} facts
 * @param {number | null} guess
 * @param {(choice: number) => void} choose
 */
export function wordsOf({ page, stop }, facts, guess, choose) {
  const key = `lesson.${page.id}`;
  const sentence = h("p", { class: "claim" }, ...stressed(`${key}.text.${stop}`, facts));
  if (stop === answerStop(page) - 1) {
    const choices = numbered(`${key}.choice`, facts).map((text, at) =>
      button(text, () => choose(at)),
    );
    const question = h("span", {}, ...stressed(`${key}.question`, facts));
    return [sentence, h("div", { class: "row question" }, question, ...choices)];
  }
  if (stop !== answerStop(page)) return [sentence];
  const chose = guess !== null && guess >= 0;
  const verdict = !chose ? "answer" : guess === page.stops[stop].answer ? "right" : "notQuite";
  const answer = t(`lesson.${verdict}`, { answer: rightChoice(page, facts) });
  return [h("p", { class: "answer" }, answer), sentence];
}

/** How the models on screen were helped in training. @param {Evidence} evidence */
export function helpOf(evidence) {
  const models = new Map([evidence, ...evidence.beside].map(({ model }) => [model.kind, model]));
  return [...models.values()]
    .filter(({ aids }) => aids.length)
    .map((model) => t("lesson.aids", { name: kindName(model.kind), aids: aidNames(aidsOf(model)) }))
    .join(" ");
}

/** @param {string} kind */
export const kindName = (kind) => tOr(`lesson.kind.${kind}`, kind);
