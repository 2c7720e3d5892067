/** Explore: one run of one model, at the level that the scene names. */

import { client } from "ntm/client/index.js";
import { focusOf } from "ntm/core/focus.js";
import { t } from "ntm/core/i18n.js";
import { machineOf } from "ntm/core/machines.js";
import { taskOf } from "ntm/core/tasks.js";
import { NO_PARTS } from "ntm/core/trace.js";
import { fill, h, show } from "ntm/draw/dom.js";
import { Companions } from "ntm/pages/explore/companions.js";
import { acceptDrops, openPasteDialog } from "ntm/pages/explore/paste.js";
import { RunLevels } from "ntm/pages/explore/run-levels.js";
import { SceneRun } from "ntm/pages/explore/scene-run.js";
import { drawerBar, editorBar } from "ntm/pages/explore/toolbar.js";
import { locationsMenu } from "ntm/widgets/locations.js";
import { serverNote } from "ntm/widgets/server-note.js";

/**
 * @param {import("ntm/core/playback.js").Playback} playback
 * @param {import("ntm/draw/figures/types.js").Source} source
 */
function recordedRun(playback, source) {
  const [view, drawers] = [
    new RunLevels(playback, null, source),
    drawerBar(playback, ["equation", "origin"]),
  ];
  const note = serverNote(t("server.recordedRun"));
  const toolbar = h(
    "div",
    { class: "row toolbar" },
    note,
    drawers.element,
    view.switches.details.element,
  );
  return { view, drawers, toolbar };
}

export class ExplorePage {
  /** @type {ReturnType<typeof recordedRun> | undefined} */
  #recorded;

  /** @param {import("ntm/shell/site.js").Site} site */
  constructor(site) {
    const { playback } = site;
    this.site = site;
    this.playback = playback;
    this.companions = new Companions(site);
    const run = (this.run = new SceneRun(
      site,
      this.companions,
      () => (this.element.ariaBusy = "true"),
    ));
    this.origins = site.latest((/** @type {object} */ body) => client.provenance(body));
    this.snapshots = site.latest((/** @type {string} */ id) => site.store.detail(id));
    this.source = {
      models: () => site.models,
      detail: client.model,
      run: client.run,
      canRun: client.canRun,
    };
    this.view = new RunLevels(playback, run, this.source);
    this.editor = editorBar(run, () => openPasteDialog(site, run.paste, run.task));
    this.drawers = drawerBar(playback, ["equation", "origin", "intervene"]);
    this.locations = locationsMenu(playback);
    this.locations.element.classList.add("optional");
    this.drawers.element.prepend(this.locations.element);
    this.toolbar = h(
      "div",
      { class: "row toolbar", hidden: true },
      this.editor.element,
      this.drawers.element,
      this.view.switches.details.element,
    );
    this.element = h("div", { class: "view explore" }, this.toolbar, this.view.element);
    acceptDrops(site, this.element, run.paste, () => run.task);
  }

  /** The `/run` request for the scene as it is. */
  request() {
    return this.run.request();
  }

  /** A model's description. A snapshot is not listed, so its description is fetched. @param {string} id */
  #model(id) {
    const listed = this.site.store.model(id);
    if (!listed) this.snapshots.want(id);
    return listed ?? (this.snapshots.fresh ? this.snapshots.answer : null);
  }

  /** Shows the controls for a model that runs, or the fewer for a recorded run. @param {boolean} isLive */
  #use(isLive) {
    const parts = isLive ? this : (this.#recorded ??= recordedRun(this.playback, this.source));
    if (!parts.toolbar.isConnected) fill(this.element, parts.toolbar, parts.view.element);
    return parts;
  }

  render() {
    const { playback, run } = this;
    run.update();
    const { scene } = playback;
    const { level } = scene;
    const { fresh, problem, replies } = run;
    this.element.ariaBusy = String(!fresh);
    if (!replies.answer) return;
    const { request, trace, untouched } = replies.answer;
    const hasMemory = trace.memory_locations !== null;
    const model = this.#model(trace.model);
    const usual = !trace.symbols && model?.memory_locations;
    this.locations.render(
      usual ? String(usual) : t("compare.enough"),
      Boolean(model?.learned_memory),
      model?.max_locations,
    );
    const tracing = scene.open === "origin" && machineOf(trace).drawers.includes("origin");
    const step = Math.min(scene.step, trace.total_steps - 1);
    const isStory = level === "story";
    const explained =
      isStory || tracing ? this.companions.explanation(request, isStory ? undefined : step) : null;
    const [explanation, explaining] = [explained ?? null, explained === undefined];
    const { read, readStep } = tracing ? focusOf(scene, trace, step, explanation) : {};
    if (tracing) this.origins.want({ ...request, step: readStep, head: `read:${read}` });
    const parts = (tracing && this.origins.fresh && this.origins.answer) || NO_PARTS;
    const failed = Boolean(replies.error);
    const rival = isStory ? this.companions.rival(request) : undefined;
    const about = { readStep, explanation, explaining, rival, model, task: taskOf(trace.task) };
    const shown = { trace, untouched, problem, parts, fresh, failed, ...run.asked, ...about };
    this.element.classList.toggle("stale", failed);
    const { toolbar, view, drawers } = this.#use(client.canRun(trace.model));
    show(toolbar, level !== "story" || view !== this.view);
    this.editor.render(shown);
    show(drawers.element, hasMemory && level === "details");
    drawers.render(trace);
    view.render(shown);
  }
}
