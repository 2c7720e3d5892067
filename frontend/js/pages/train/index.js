/** Train: start a training, and watch its curve and its heads as it learns. */

import { client } from "ntm/client/index.js";
import { paragraph, t } from "ntm/core/i18n.js";
import { isUnloaded, taskNames, taskTitle } from "ntm/core/tasks.js";
import {
  button,
  changeDetector,
  fill,
  h,
  select,
  setOptions,
  setPressed,
  setText,
  show,
  showText,
} from "ntm/draw/dom.js";
import { Plot } from "ntm/draw/plot.js";
import { curvesOf, raceCurves } from "ntm/pages/train/curve.js";
import { trainingFollower } from "ntm/pages/train/follow.js";
import { trainForm } from "ntm/pages/train/form.js";
import { openModelsDialog } from "ntm/pages/train/own-models.js";
import { NO_SNAPSHOT, trainPreview } from "ntm/pages/train/preview.js";
import {
  choicesBehind,
  choicesOf,
  inEffect,
  isCustomised,
  only,
  outlastsReset,
  planOf,
  requestOf,
} from "ntm/pages/train/settings.js";
import { sequencesOf } from "ntm/pages/train/snapshots.js";
import { standingsTable } from "ntm/pages/train/standings.js";
import {
  durationOf,
  fellShort,
  optionOf,
  originOf,
  startName,
  statusOf,
} from "ntm/pages/train/words.js";

/** @import {Training} from "ntm/core/types.js" */
/** @import {Settings} from "ntm/pages/train/settings.js" */

/** The form's state. It is kept out here because a change of language rebuilds the page. */
const draft = {
  /** What the user has set. @type {Settings} */
  chosen: {},
  /** The id of the training that these settings were last used for or taken from. */
  training: "",
  isOpen: false,
};
let isFirstVisit = true;

/**
 * @param {import("ntm/shell/site.js").Site} site
 * @returns {import("ntm/shell/site.js").Page}
 */
export function trainPage(site) {
  const { playback, store } = site;
  const follower = trainingFollower(site);
  const trainingChanged = changeDetector();
  let starting = false;
  const plans = site.latest(planOf);
  const pastChoices = site.latest(async (/** @type {Pick<Training, "id" | "settings">} */ past) => {
    const found = await choicesBehind(past.settings, exists(past.settings.resume));
    return { id: past.id, ...found };
  });
  const task = () =>
    playback.scene.task || (store.training(playback.scene.job)?.settings.task ?? taskNames()[0]);
  /** @param {Record<string, unknown>} settings */
  const modelsLike = ({ task: name, kind }) =>
    store.models.filter((model) => model.task === name && model.kind === kind);

  /** Whether a model or a snapshot is still there. @param {unknown} id */
  function exists(id) {
    const isSnapshot = store.trainings.some(({ snapshots }) => snapshots.includes(String(id)));
    return isSnapshot || Boolean(store.model(String(id)));
  }

  /**
   * @param {Record<string, unknown>} settings
   * @param {string[]} aids
   * @param {boolean} [usualHabits] Whether the task and controller get habits by default.
   */
  function describe(settings, aids, usualHabits = false) {
    // We have searched for recipes only on the tasks that we ship such a model for.
    const wasSearched = modelsLike(settings).some(({ own }) => !own);
    const resumed = startName(settings.resume, store.models);
    return originOf(settings, aids, resumed, usualHabits && wasSearched);
  }

  /** Someone who opens Train with nothing chosen is shown the training under way, if any. */
  async function joinRunning() {
    await store.refresh();
    const running = store.trainings.find(({ status }) => status === "running");
    const { job, task: picked } = playback.sceneOf("train");
    if (running && !job && !picked) playback.setOn("train", { job: running.id });
  }

  /** @param {Partial<typeof draft>} changes */
  function edit(changes) {
    Object.assign(draft, changes);
    playback.redraw();
  }

  /** @param {string} name */
  const without = (name) => only(draft.chosen, (each) => each !== name);

  const form = trainForm({
    task(name) {
      delete draft.chosen.resume;
      playback.set({ task: name });
    },
    machine: (kind) => edit({ chosen: { ...without("resume"), kind } }),
    set: (name, value) =>
      edit({ chosen: value === null ? without(name) : { ...draft.chosen, [name]: value } }),
    reset: () => edit({ chosen: only(draft.chosen, outlastsReset) }),
  });

  async function begin() {
    const [name, { chosen }] = [task(), draft];
    if (!form.isValid()) return edit({ isOpen: true });
    start.disabled = starting = true;
    await site.attempt(async () => {
      const { defaults } = (plans.fresh && plans.answer) || (await planOf(choicesOf(name, chosen)));
      const { id } = await client.startTraining(requestOf(name, defaults, chosen));
      draft.training = id;
      playback.setOn("train", { job: id, model: NO_SNAPSHOT });
    });
    starting = false;
  }

  const start = button(t("train.start"), begin, { class: "primary" });
  const stop = button(
    t("train.stop"),
    () => site.attempt(() => client.stopTraining(playback.scene.job)),
    { class: "primary" },
  );
  stop.disabled = !site.allowTraining;
  const settings = button(t("train.settings"), () => edit({ isOpen: !draft.isOpen }));
  const runs = select([], (job) =>
    playback.set({ job, model: NO_SNAPSHOT, task: job ? "" : task() }),
  );
  Object.assign(runs, { ariaLabel: t("train.runs"), className: "optional runs" });
  const preview = trainPreview(site, (model, name) => {
    edit({ isOpen: true, chosen: { ...draft.chosen, resume: model } });
    playback.set({ task: name });
    start.focus();
  });
  const { view: replay, discovery } = preview;
  const curve = new Plot(playback, "cost", preview.pickNearest);
  const [raceCurve, standings] = [
    new Plot(playback, "race", preview.pickNearest),
    standingsTable(),
  ];
  const status = h("p", { class: "caption", role: "status" });
  const unloaded = h("p", { class: "unloaded", role: "status", hidden: true });
  const planned = { title: h("b"), text: h("span") };
  const waiting = h(
    "div",
    { class: "empty" },
    h("h2", {}, t("train.emptyTitle")),
    h("p", {}, t(site.allowTraining ? "train.empty" : "train.off")),
    site.allowTraining && h("p", {}, planned.title, planned.text),
  );
  const example = h("div", { class: "column" }, waiting);
  const lab = h(
    "div",
    { class: "lab" },
    h("div", { class: "curves" }, curve.element, raceCurve.element, standings.element),
    example,
  );
  const element = h(
    "div",
    { class: "view train" },
    h(
      "div",
      { class: "row" },
      start,
      stop,
      form.main,
      settings,
      h("span", { class: "grow" }),
      runs,
      button(t("own.title"), () => openModelsDialog(site), { class: "optional" }),
    ),
    unloaded,
    form.more,
    lab,
    h("div", { class: "footer" }, status, replay.controls),
  );

  /** The "Start from" menu, which also lists a snapshot once it is chosen. @returns {[string, string][]} */
  function starts() {
    const listed = modelsLike({ task: task(), kind: plans.answer?.offer.kind });
    const ids = [...listed.map(({ id }) => id), String(draft.chosen.resume ?? "")];
    return [...new Set(ids)].filter(Boolean).map((id) => [id, startName(id, store.models)]);
  }

  /** @param {Training | null} training */
  function renderControls(training) {
    const { chosen, isOpen } = draft;
    if (!exists(chosen.resume)) delete chosen.resume;
    const blocked = isUnloaded(task());
    if (!blocked) plans.want(choicesOf(task(), chosen));
    const plan = blocked ? null : plans.answer;
    const obstacle = plans.fresh && plan?.obstacle;
    start.disabled = starting || blocked || Boolean(obstacle) || !site.allowTraining;
    const isNew = !training && !store.models.some((model) => model.task === task());
    const advice = blocked ? "cannotTrain" : isNew && site.allowTraining && "noModel";
    const hint = advice ? t(`ownTask.${advice}`, { task: taskTitle(task()) }) : "";
    showText(unloaded, obstacle || hint);
    form.render(task(), plan, chosen, starts());
    const values = plan && !obstacle && inEffect(plan.defaults, chosen);
    const origin = values && describe(values, plan.aids, plan.usualHabits);
    setText(planned.title, origin ? origin.title : "");
    setText(planned.text, origin ? paragraph(origin.text, durationOf(values, store.models)) : "");
    show(form.more, isOpen);
    setPressed(settings, isOpen);
    settings.classList.toggle("chosen", isCustomised(chosen));
    const wasFocused = document.activeElement === start || document.activeElement === stop;
    setText(start, t(chosen.resume ? "train.resume" : "train.start"));
    show(stop, training?.status === "running" && (!training.scoring || training.training_rival));
    show(start, stop.hidden);
    if (wasFocused) (stop.hidden ? start : stop).focus();
    setOptions(runs, [["", t("train.new")], ...store.trainings.map(optionOf)], playback.scene.job);
    show(runs, store.trainings.length);
  }

  /** @param {import("ntm/pages/train/follow.js").Followed} training */
  function renderTraining(training) {
    const { id, settings: used, aids, status: state } = training;
    if (!isUnloaded(used.task)) pastChoices.want({ id, settings: used });
    const past = pastChoices.answer?.id === id ? pastChoices.answer : null;
    // A training that was not started from this form fills the form with its settings, once.
    if (past && draft.training !== id) edit({ training: id, chosen: { ...past.chosen } });
    preview.render(training);
    // The candidates of a race differ in their help, so that of the model on screen is named.
    discovery.describe(
      describe(used, used.learn ? preview.aidsShown(id) : aids, past?.usualHabits),
    );
    status.ariaLive = state === "running" ? "off" : "polite";
    status.classList.toggle("wrong", state === "failed" || fellShort(training));
  }

  return {
    hasTime: () => false,
    element,
    dispose() {
      follower.stop();
      preview.endReplay();
    },
    async request() {
      const training = store.training(playback.scene.job);
      return training ? preview.requestIn(training) : null;
    },
    render() {
      if (isFirstVisit) void site.attempt(joinRunning);
      isFirstVisit = false;
      if (trainingChanged(playback.scene.job)) preview.endReplay();
      const training = follower.follow(playback.scene.job);
      renderControls(training);
      if (waiting.isConnected === Boolean(training)) {
        fill(example, ...(training ? replay.panels : [waiting]));
        if (training) lab.append(discovery.element);
        else discovery.element.remove();
      }
      show(replay.controls, training);
      setText(status, training ? statusOf(training) : "");
      if (training) renderTraining(training);
      const defaults = plans.answer?.defaults ?? {};
      const shown = training ? sequencesOf(preview.shownIn(training)) : NaN;
      const isRace = Boolean((training?.settings ?? defaults).learn);
      show(curve.element, !isRace);
      show(raceCurve.element, isRace);
      standings.render(training);
      if (isRace)
        raceCurve.update(raceCurves(training?.standings ?? null, training?.sequences ?? 0, shown));
      else
        curve.update(curvesOf(training, Number(inEffect(defaults, draft.chosen).sequences), shown));
    },
  };
}
