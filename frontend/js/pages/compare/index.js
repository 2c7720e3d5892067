/** Compare: the same input through several models, inside the training range and far outside. */

import { client } from "ntm/client/index.js";
import { readInput } from "ntm/client/reading.js";
import { numberIn, optionsOf } from "ntm/core/editor.js";
import { openingProblem } from "ntm/core/forms.js";
import { count, t } from "ntm/core/i18n.js";
import { machineOf } from "ntm/core/machines.js";
import { modelName, wasTrainedOn } from "ntm/core/models.js";
import { isRival } from "ntm/core/rival.js";
import { editorOf, isUnloaded, optionTitle, taskOf, taskTitle } from "ntm/core/tasks.js";
import { total } from "ntm/core/trace.js";
import { learningCurves } from "ntm/draw/curves.js";
import {
  button,
  h,
  select,
  setOptions,
  setPressed,
  setText,
  setValue,
  show,
  slider,
} from "ntm/draw/dom.js";
import { Figure } from "ntm/draw/figure.js";
import { Plot } from "ntm/draw/plot.js";
import { scrubbing } from "ntm/draw/tape.js";
import { drawComparison, drawMemories } from "ntm/pages/compare/answers.js";
import { modelChips } from "ntm/pages/compare/chips.js";
import { curvesBySize, curvesOffered, curveTitle } from "ntm/pages/compare/curve.js";
import { problemIn, recordedProblemIn } from "ntm/pages/compare/problem.js";
import { compare, isResizable } from "ntm/pages/compare/runs.js";
import { scoreTable } from "ntm/pages/compare/table.js";
import { inputBox } from "ntm/widgets/input-box.js";
import { locationsMenu } from "ntm/widgets/locations.js";
import { numberFields } from "ntm/widgets/number-fields.js";
import { serverNote } from "ntm/widgets/server-note.js";
import { transport } from "ntm/widgets/transport.js";

/** @import {Model, ModelDetail} from "ntm/core/types.js" */

/** More answers than this need the page's whole height. */
const FEW = 3;

/** @param {Model} model */
const meanAccuracy = ({ scores }) =>
  total(scores.map(({ accuracy }) => accuracy ?? 0)) / scores.length;

/**
 * The models that are ticked at first: the first few, with a rival among them if there is one.
 * A task for which we ship the paper's three machines opens with three. Where we ship two of one
 * machine, the better stands for it.
 * @param {Model[]} all The first is the one that the user came from.
 */
function firstChoice(all) {
  /** @type {(one: Model, other: Model) => boolean} */
  const outdoes = (one, other) =>
    !one.own &&
    !other.own &&
    one.kind === other.kind &&
    one.controller === other.controller &&
    meanAccuracy(one) > meanAccuracy(other);
  const models = all.filter((model, at) => !at || !all.some((each) => outdoes(each, model)));
  const ofPaper = models.filter((model) => !model.own && machineOf(model).inPaper);
  const first = models.slice(0, ofPaper.length < FEW ? FEW + 1 : FEW);
  const rival = models.find(isRival);
  return (rival && !first.includes(rival) ? first.with(-1, rival) : first).map(({ id }) => id);
}

/**
 * Says whether a problem is inside the range that the models were trained on.
 * @param {ModelDetail[]} models
 * @param {import("ntm/core/types.js").Problem} problem
 * @param {number} length
 */
function verdictOf(models, problem, length) {
  const size = count(length);
  const met = models.filter((model) => wasTrainedOn(model, length)).length;
  if (met < models.length) return t(met ? "compare.partlyOutside" : "compare.outside", { size });
  // The error curves are measured at the largest options seen in training.
  const largest = models.flatMap((model) => model.error_by_size)[0]?.options ?? {};
  const option = Object.keys(largest).find(
    (name) => Number(numberIn(problem, name)) > largest[name],
  );
  return option
    ? t("compare.optionOutside", { size, option: optionTitle(option) })
    : t("compare.inside", { size });
}

/**
 * @param {import("ntm/shell/site.js").Site} site
 * @returns {import("ntm/shell/site.js").Page}
 */
export function comparePage(site) {
  const { playback } = site;
  const runs = site.latest(compare);
  const details = site.latest((/** @type {{ids: string[], revision: number}} */ { ids }) =>
    Promise.all(ids.map((id) => site.store.detail(id))),
  );
  const unlisted = site.latest((/** @type {string} */ id) => site.store.detail(id));
  /** @type {number[]} */
  let sizes = [];
  /** The size that the user's input has been given, so that another choice of models keeps it. */
  let resized = /** @type {number | null} */ (null);
  /** A random problem stays random, and the user's own stays their own. @param {number} length */
  const atSize = (length) => (playback.scene.size ? { size: length } : { resized: length });
  const size = slider(0, 0, 1, (index) => playback.set(atSize(sizes[index])));
  const [sizeName, sizeValue] = [h("span"), h("b", { class: "size-value" })];
  const own = button(t("compare.ownInput"), takeExploresInput, { class: "optional" });
  const another = button(t("compare.another"), () =>
    playback.set({ seed: playback.scene.seed + 1, size: sizes[size.valueAsNumber] }),
  );
  const typed = inputBox({ read: readInput, replace: (given) => void takeTyped(given) }, {});
  const memory = locationsMenu(playback);
  const optionBoxes = numberFields((name, value) =>
    playback.set({ options: { ...playback.scene.options, [name]: value } }),
  );
  const chips = modelChips((ids) =>
    playback.set({ compare: ids, ...(resized ? { resized } : {}) }),
  );
  const memories = new Figure(playback, "memories");
  const clock = transport(playback, t("compare.time"));
  const figure = new Figure(playback, "answers");
  const errors = new Plot(playback, "errors", (length) =>
    playback.set({ ...atSize(length), locations: null }),
  );
  const learning = new Plot(playback, "learning");
  const curveMenu = select([], chooseCurve, t("compare.curve"));
  const table = scoreTable();
  const advice = h("span");
  const train = button(t("ownTask.train"), () =>
    site.offerTraining(String(site.store.taskOf(playback.scene.model))),
  );
  const lacking = h("p", { class: "row unloaded", hidden: true }, advice, train);

  /**
   * @param {string} task
   * @param {Model[]} all
   */
  function renderAdvice(task, all) {
    const noRival = !all.some(isRival);
    const key = isUnloaded(task) ? "missing" : noRival && "noRival";
    setText(advice, key ? t(`ownTask.${key}`, { task: taskTitle(task) }) : "");
    show(train, key === "noRival");
    show(lacking, key);
  }

  function takeExploresInput() {
    const { model, input } = playback.sceneOf("explore");
    const [task, shown] = [model, playback.scene.model].map((id) => site.store.taskOf(id));
    playback.set({
      model,
      input: input ?? (task ? (openingProblem(taskOf(task)) ?? {}) : null),
      size: null,
      resized: null,
      options: {},
      compare: task === shown ? playback.scene.compare : null,
    });
  }

  /** @param {Parameters<import("ntm/core/editor.js").Replace>[0]} given */
  async function takeTyped(given) {
    const [{ model }, old] = [playback.scene, runs.answer?.target.problem ?? {}];
    const replacement = await given;
    if (!replacement || playback.sceneOf("compare").model !== model) return;
    const { problem, names, keeps } = replacement;
    const editor = editorOf(String(site.store.taskOf(model)));
    const asked = { ...optionsOf(editor, old), ...(names ? {} : keeps?.(old)), ...problem };
    const input = editor.limits?.runnable(asked) ?? asked;
    playback.setOn("compare", { input, size: null, resized: null, options: {} });
  }

  /** An enlarged curve stays enlarged when another takes its place. @param {string} curve */
  function chooseCurve(curve) {
    const panel = curve === "learning" ? curve : "errors";
    playback.set({ curve, big: playback.scene.big && panel });
  }

  /**
   * @param {ModelDetail[]} models
   * @param {number} mark The size of the problem on screen.
   */
  function renderCurve(models, mark) {
    const { curve, big } = playback.scene;
    const offered = curvesOffered(models);
    const name = big === "learning" ? big : offered.includes(curve) ? curve : offered[0];
    const [plot, other] = name === "learning" ? [learning, errors] : [errors, learning];
    const wasFocused = document.activeElement === curveMenu;
    show(plot.element, true);
    show(other.element, false);
    if (curveMenu.parentElement !== plot.panel.corner) plot.panel.corner.append(curveMenu);
    if (wasFocused) curveMenu.focus();
    setOptions(
      curveMenu,
      offered.map((each) => [each, curveTitle(each, models)]),
      name,
    );
    plot.update(
      plot === learning ? learningCurves(models) : { ...curvesBySize(models, name), mark },
    );
  }

  /**
   * Returns the size of the problem.
   * @param {ModelDetail[]} models
   * @param {Model[]} all Every model of the task.
   */
  function renderRun(models, all) {
    const { scene } = playback;
    const task = taskOf(models[0].task);
    const editor = editorOf(task.name);
    const measured = models.flatMap((model) => model.by_size.map(({ length }) => length));
    sizes = [...new Set(measured.length ? measured : editor.sizes)].sort((a, b) => a - b);
    const [roomiest] = [...models, ...all].sort((a, b) => b.max_steps - a.max_steps);
    const isLive = models.every(({ id }) => client.canRun(id));
    if (!isLive) sizes = sizes.filter((each) => each <= client.largestCompared());
    typed.box.readOnly = !isLive;
    show(choices, isLive);
    show(recorded, !isLive);
    const { problem, size: wanted } = isLive
      ? problemIn(scene, task, models)
      : recordedProblemIn(scene, models, sizes);
    resized = scene.size ? null : wanted;
    const options = optionsOf(editor, problem);
    optionBoxes.render(editor.options.map((each) => ({ ...each, value: options[each.name] })));
    const summaries = models.map((model) => ({
      ...model,
      curve: [],
      error_by_size: [],
      by_size: [],
    }));
    const probe = client.canRun(roomiest.id) || !isLive ? roomiest.id : models[0].id;
    runs.want({ models: summaries, probe, problem, locations: isLive ? scene.locations : null });
    const answered = runs.answer?.target.task === task.name ? runs.answer.target.problem : null;
    typed.render({ task, problem: answered, fresh: runs.fresh });
    const length = wanted ?? (answered ? editor.size(answered) : sizes[0]);
    size.max = String(sizes.length - 1);
    setValue(
      size,
      Math.max(
        0,
        sizes.findLastIndex((each) => each <= length),
      ),
    );
    setText(sizeName, t(`size.${editor.unit}`));
    size.ariaValueText = verdictOf(models, problem, length);
    setText(sizeValue, size.ariaValueText);
    memory.render(t("compare.enough"), !models.some(isResizable));
    const explored = playback.sceneOf("explore").input ?? openingProblem(task) ?? {};
    setPressed(own, JSON.stringify(problem) === JSON.stringify(explored));
    return length;
  }

  /**
   * The clock runs over the answer's steps.
   * @param {import("ntm/pages/compare/runs.js").Comparison} comparison
   */
  function renderAnswers(comparison) {
    const { outputs, steps } = comparison.target;
    figure.update([comparison], (pen) => drawComparison(pen, comparison, scrubbing(playback)));
    playback.steps = outputs.shape[0];
    const { step } = playback;
    memories.update([comparison, step], (pen) => drawMemories(pen, comparison, step));
    figure.moveCursor(playback.frame);
    clock.render(steps[0]);
  }

  const choices = h(
    "div",
    { class: "ungrouped" },
    optionBoxes.element,
    memory.element,
    another,
    own,
  );
  const recorded = Object.assign(serverNote(t("server.recordedRuns")), { hidden: true });
  const controls = [
    h("div", { class: "grow typed" }, typed.box, typed.fault),
    h("label", { class: "grow sizing" }, sizeName, size),
    sizeValue,
    choices,
    recorded,
  ];
  const plots = h("div", { class: "plots" }, errors.element, learning.element, table.element);
  const pair = h("div", { class: "pair" }, figure.element, memories.element);
  const answers = h("div", { class: "column answers" }, pair, clock.element);
  const element = h(
    "div",
    { class: "view compare" },
    chips.element,
    lacking,
    h("div", { class: "row" }, ...controls),
    h("div", { class: "halves" }, answers, plots),
  );
  return {
    element,
    requests: async () =>
      (runs.answer?.answers ?? [])
        .filter(({ trace }) => trace)
        .map(({ model, request }) => ({
          name: modelName(model),
          request,
          step: (runs.answer?.target.steps[0] ?? 0) + playback.step,
        })),
    render() {
      const { scene } = playback;
      const task = site.store.taskOf(scene.model);
      element.ariaBusy = "true";
      if (!task) return unlisted.want(scene.model);
      const all = site.models.filter((model) => model.task === task);
      const asked = scene.compare?.filter((id) => all.some((model) => model.id === id));
      if (site.address.fromLink && asked?.length !== scene.compare?.length)
        return site.address.refuse();
      const chosen = asked?.length
        ? asked
        : firstChoice(
            all.toSorted((a, b) => Number(b.id === scene.model) - Number(a.id === scene.model)),
          );
      if (!chosen.length) chosen.push(scene.model);
      chips.render(all, chosen);
      renderAdvice(task, all);
      element.classList.toggle("many", chosen.length > FEW);
      details.want({ ids: chosen, revision: site.store.revision });
      if (details.fresh && details.answer) {
        const length = renderRun(details.answer, all);
        renderCurve(details.answer, length);
        table.render(details.answer, length);
      }
      if (runs.answer) renderAnswers(runs.answer);
      element.ariaBusy = String(!details.fresh || !runs.fresh);
    },
  };
}
