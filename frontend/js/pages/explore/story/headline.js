/** What this network was trained to do, why that is hard, and where it is known to fall short. */

import { count, fixed, hasString, t } from "ntm/core/i18n.js";
import { errorOf, outlasts } from "ntm/core/rival.js";
import { shareRight } from "ntm/core/symbols.js";

/** @import {Model, Task} from "ntm/core/types.js" */

/** The second line warns of a model that averages more wrong bits than this on its training lengths. */
const WRONG_BITS_WORTH_SAYING = 0.5;
/** A user's task may have a single bit for its answer, where 0.5 is mere guessing. */
const IN_A_USERS_MODEL = 0.1;
/** On symbols, it warns of an accuracy below this. */
const SYMBOLS_LEARNED = 0.99;

/**
 * @param {Task} task
 * @param {Model | null} model
 */
export function headline(task, model) {
  const most = model?.training_lengths[1];
  const key = `story.aim.${task.name}`;
  const aim =
    most && hasString(key)
      ? t(key, { most: count(most) })
      : t(task.description === task.name ? "ownTask.aim" : "story.aim", {
          description: task.description,
        });
  if (model?.training.sequences === 0) return t("story.untrained", { aim });
  return t(!model || model.id.includes("@") ? "story.learning" : "story.trained", { aim });
}

/**
 * Both claims come from the scores on the models' cards.
 * @param {Model | null} model
 * @param {Model} [rival]
 */
export function secondLine(model, rival) {
  if (!model?.training.sequences) return "";
  const [from, to] = model.training_lengths;
  const [worst] = model.scores
    .filter(
      ({ length, optimal_cost_bits: best }) => best === null && from <= length && length <= to,
    )
    .filter(({ options }) => Object.values(options).every((value) => value <= to))
    .sort((a, b) => errorOf(b) - errorOf(a));
  const { wrong_bits: wrong = 0, length = 0, accuracy, chance, exact } = worst ?? {};
  if (wrong === null && (accuracy ?? 1) < SYMBOLS_LEARNED) {
    const shares = { right: shareRight(accuracy ?? 0), chance: shareRight(chance ?? 0) };
    const ownWords = `story.flawed.${model.task}`;
    if (hasString(ownWords)) return t(ownWords, { length, exact: shareRight(exact ?? 0) });
    return t("story.flawedSymbols", { length, ...shares });
  }
  if (wrong !== null && wrong > (model.own ? IN_A_USERS_MODEL : WRONG_BITS_WORTH_SAYING))
    return t("story.flawed", { bits: fixed(wrong, 1), length });
  return rival && outlasts(model, rival) ? t("story.hard") : "";
}
