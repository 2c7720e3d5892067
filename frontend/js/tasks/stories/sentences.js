/** A story's sentences as words, in either language, and where they leave everything. */

import { language } from "ntm/core/i18n.js";

/**
 * @typedef {import("ntm/core/types.js").Problem & {story?: string[], question?: string}} StoryProblem
 * @typedef {string[]} Words In English: an animal, a verb, and a place or a thing.
 */

export const ANIMALS = ["cat", "dog", "fox", "owl"];
export const THINGS = ["ball", "key", "book"];
export const PLACES = ["kitchen", "garden", "office", "hall", "bedroom", "cellar"];
export const VERBS = ["went", "took", "dropped"];
const ORDER = [...ANIMALS, ...VERBS, ...THINGS, ...PLACES];

/** A story may be in one language while the page is in the other, so both are always at hand. @type {Record<string, string>} */
const CHINESE = {
  ...{ owl: "猫头鹰", cat: "猫", dog: "狗", fox: "狐狸", ball: "球", key: "钥匙", book: "书" },
  ...{ kitchen: "厨房", garden: "花园", office: "办公室", hall: "大厅", bedroom: "卧室" },
  ...{ cellar: "地窖", went: "去了", took: "拿起了", dropped: "放下了" },
};
const WORD = new RegExp(Object.entries(CHINESE).flat().join("|"), "g");

const isChinese = () => language() === "zh-CN";

/** @param {string} word */
export const translate = (word) => (isChinese() ? (CHINESE[word] ?? word) : word);

/** @param {string[]} words */
export const inOrder = (words) => words.toSorted((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));

/** The words of a sentence as the server writes it. @param {string} sentence @returns {Words} */
export const wordsIn = (sentence = "") =>
  (sentence.match(WORD) ?? []).map((word) => ORDER.find((each) => CHINESE[each] === word) ?? word);

/**
 * A sentence in pieces, with its words at the odd places. One word makes a question.
 * @param {Words} words
 */
export function piecesOf([first, verb, last]) {
  if (!verb) return isChinese() ? ["", first, "在哪里？"] : ["Where is the ", first, "?"];
  if (isChinese()) return ["", first, "", verb, "", last, "。"];
  return ["The ", first, " ", verb, verb === "went" ? " to the " : " the ", last, "."];
}

/** @param {Words} words */
export const sentenceOf = (words) =>
  piecesOf(words)
    .map((piece, at) => (at % 2 ? translate(piece) : piece))
    .join("");

/** The animals and things whose place the story tells. @param {string[]} story */
export function answerable(story) {
  const [placed, holders] = [new Set(), new Map()];
  for (const [animal, verb, last] of story.map(wordsIn)) {
    if (verb === "went") {
      placed.add(animal);
      for (const [thing, holder] of holders) if (holder === animal) placed.add(thing);
      continue;
    }
    holders.set(last, verb === "took" ? animal : null);
    if (placed.has(animal)) placed.add(last);
    else placed.delete(last);
  }
  return [...ANIMALS, ...THINGS].filter((word) => placed.has(word));
}
