/** Stories: sentences are added and removed, and the question is kept to one that they answer. */

import { t } from "ntm/core/i18n.js";
import { ANIMALS, answerable, PLACES, sentenceOf, wordsIn } from "ntm/tasks/stories/sentences.js";

/** @import {StoryProblem} from "ntm/tasks/stories/sentences.js" */

/** @param {string[]} words */
const any = (words) => words[Math.floor(Math.random() * words.length)];

/**
 * The server refuses a question that the story does not answer, so another stands in for it.
 * @param {StoryProblem} asked
 * @returns {StoryProblem}
 */
function runnable(asked) {
  const known = answerable(asked.story ?? []);
  const isAnswered = !known.length || known.includes(wordsIn(asked.question)[0]);
  return isAnswered ? asked : { ...asked, question: sentenceOf(known.slice(-1)) };
}

/**
 * The story's end, with more sentences before it if it is too short.
 * @param {StoryProblem} problem
 * @param {number} size
 * @param {(index: number) => string[]} wordsAt The words of each added sentence.
 */
export function withSize({ story = [], question }, size, wordsAt) {
  const added = Array.from({ length: Math.max(0, size - story.length) }, (_, at) => wordsAt(at));
  return { story: [...added.map(sentenceOf), ...story.slice(-size)], question };
}

/** @type {Partial<import("ntm/core/editor.js").Editor<StoryProblem>>} */
export const editor = {
  unit: "sentences",
  size: ({ story = [] }) => story.length,
  resize(problem, size) {
    const resized = withSize(problem, size, () => [any(ANIMALS), "went", any(PLACES)]);
    return answerable(resized.story).length ? resized : { length: size, seed: 0 };
  },
  clear: () => ({ story: [sentenceOf(["cat", "went", "garden"])], question: sentenceOf(["cat"]) }),
  vectorAt: () => undefined,
  limits: {
    runnable,
    shortfall(asked, ran) {
      const [wanted, used] = [asked, ran].map(({ question }) => sentenceOf(wordsIn(question)));
      return wanted === used ? "" : t("stories.unanswered", { question: wanted });
    },
  },
};
