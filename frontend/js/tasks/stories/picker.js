/** Menus that add a sentence to the story, and choose its question. */

import { t } from "ntm/core/i18n.js";
import { editorOf } from "ntm/core/tasks.js";
import { button, h, select, setOptions } from "ntm/draw/dom.js";
import {
  ANIMALS,
  answerable,
  PLACES,
  sentenceOf,
  THINGS,
  translate,
  VERBS,
  wordsIn,
} from "ntm/tasks/stories/sentences.js";
import { notifyBriefly } from "ntm/widgets/notice.js";

/** @import {StoryProblem} from "ntm/tasks/stories/sentences.js" */

/** @type {(words: string[], name?: (word: string) => string) => [string, string][]} */
const options = (words, name = translate) => words.map((word) => [word, name(word)]);

/**
 * The problem with another story, unless that is too long or answers no question.
 * @param {StoryProblem} problem
 * @param {string[]} story
 */
export function withStory(problem, story) {
  const most = editorOf("stories").sizes[1];
  if (story.length <= most && answerable(story).length) return { ...problem, story };
  notifyBriefly(story.length > most ? t("stories.full", { most }) : t("stories.needsPlace"));
  return problem;
}

/** @param {(change: (problem: StoryProblem) => StoryProblem) => void} edit */
export function picker(edit) {
  const animal = select(options(ANIMALS), () => {}, t("stories.pick.animal"));
  const last = select(options(PLACES), () => {}, t("stories.pick.last"));
  const verb = select(
    options(VERBS, (word) => t(`stories.verb.${word}`)),
    (chosen) => setOptions(last, options(chosen === "went" ? PLACES : THINGS)),
    t("stories.pick.verb"),
  );
  const add = button(t("stories.add"), () => {
    const sentence = sentenceOf([animal.value, verb.value, last.value]);
    edit((old) => withStory(old, [...(old.story ?? []), sentence]));
  });
  const question = select(
    [],
    (word) => edit((old) => ({ ...old, question: sentenceOf([word]) })),
    t("stories.pick.question"),
  );
  return {
    element: h("div", { class: "row stories-picker" }, animal, verb, last, add),
    question,
    /** @param {StoryProblem} problem */
    render({ story = [], question: asked }) {
      const questions = options(answerable(story), (word) => sentenceOf([word]));
      setOptions(question, questions, wordsIn(asked)[0]);
    },
  };
}
