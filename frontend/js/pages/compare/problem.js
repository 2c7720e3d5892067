/** The problem that Compare runs: a random one, or the user's own at the size that is wanted. */

import { optionsOf } from "ntm/core/editor.js";
import { formOf, generated, openingProblem } from "ntm/core/forms.js";
import { answeredLength, editorOf } from "ntm/core/tasks.js";
import { WHERE_THEY_DIFFER } from "ntm/pages/compare/definition.js";

/** @import {ModelDetail, Problem, Task} from "ntm/core/types.js" */

/** Models differ clearly when one has this much more of its answers right than another. */
const CLEAR_GAP = 0.2;
/** A smaller gap might not show on one input. */
const LEAST_GAP = 0.05;
/** A longer answer is too small to read, so it is chosen only if no shorter one shows a gap. */
const READABLE_SIZE = 60;

/**
 * The first size at which the models' scores differ clearly, or else that of the widest gap.
 * 0 if they don't differ.
 * @param {ModelDetail[]} models
 */
export function tellingSize(models) {
  const gaps = models[0].by_size.flatMap(({ length }) => {
    const scores = models.flatMap(
      ({ by_size: points }) => points.find((each) => each.length === length)?.accuracy ?? [],
    );
    const gap = Math.max(...scores) - Math.min(...scores);
    return scores.length === models.length && gap >= LEAST_GAP ? [{ length, gap }] : [];
  });
  const readable = gaps.filter(({ length }) => length <= READABLE_SIZE);
  const widest = readable.toSorted((a, b) => b.gap - a.gap)[0];
  return (readable.find(({ gap }) => gap >= CLEAR_GAP) ?? widest ?? gaps[0])?.length ?? 0;
}

/**
 * @param {Task} task
 * @param {Problem} problem
 */
const sizeOf = ({ name }, problem) => problem.length ?? editorOf(name).size(problem);

/**
 * The problem, continued or cut to a size. Where that can't be done, the task's sample of that size.
 * @param {Task} task
 * @param {Problem} problem
 * @param {number} size
 * @returns {Problem}
 */
function resized(task, problem, size) {
  const [form, had] = [formOf(task), sizeOf(task, problem)];
  if (had === size) return problem;
  if (problem.length) return { ...problem, length: size };
  const own = had && !task.symbols?.has_own_draw ? form.resized?.(problem, size) : null;
  const sample = size > (form.longer ?? Infinity) ? generated(size) : form.sample(size);
  return { ...optionsOf(editorOf(task.name), problem), ...(own ?? sample) };
}

/**
 * It has the options that the models' scores were measured with.
 * @param {ModelDetail[]} models
 * @param {number} length
 * @param {number} seed
 */
const randomProblem = (models, length, seed) => ({
  length,
  seed,
  ...models.flatMap((model) => model.by_size)[0]?.options,
});

/**
 * @param {import("ntm/core/scene.js").Scene} scene
 * @param {Task} task
 * @param {ModelDetail[]} models
 * @returns {{problem: Problem, size: number | null}} `size` is null for an input as it was given.
 */
export function problemIn(scene, task, models) {
  const { input, seed, options } = scene;
  if (scene.size) {
    return {
      problem: { ...randomProblem(models, scene.size, seed), ...options },
      size: scene.size,
    };
  }
  const own = input ?? openingProblem(task) ?? {};
  const wanted = scene.resized ?? (input ? null : WHERE_THEY_DIFFER);
  const telling = answeredLength(task.name, tellingSize(models));
  const size =
    wanted === WHERE_THEY_DIFFER ? (telling > sizeOf(task, own) ? telling : null) : wanted;
  return { problem: { ...(size ? resized(task, own, size) : own), ...options }, size };
}

/**
 * For models that have only recorded runs: the random problem that is nearest to the wanted size.
 * @param {import("ntm/core/scene.js").Scene} scene
 * @param {ModelDetail[]} models
 * @param {number[]} sizes Those that were recorded.
 * @returns {ReturnType<typeof problemIn>}
 */
export function recordedProblemIn(scene, models, sizes) {
  const wanted =
    scene.size || scene.resized || tellingSize(models) || models[0].training_lengths[1];
  const size = sizes.findLast((each) => each <= wanted) ?? sizes[0];
  return { problem: randomProblem(models, size, 0), size };
}
