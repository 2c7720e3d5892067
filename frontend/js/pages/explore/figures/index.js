/** Figures: the paper's kinds of figure, one at a time, drawn from the run on screen. */

import { allHeads, headOptions } from "ntm/core/heads.js";
import { listed, paragraph, t } from "ntm/core/i18n.js";
import {
  button,
  changeDetector,
  fill,
  h,
  select,
  setOptions,
  setText,
  show,
} from "ntm/draw/dom.js";
import { look, saveButtons } from "ntm/draw/panel.js";
import { Chart } from "ntm/draw/plotly.js";
import { themeOf } from "ntm/draw/theme.js";
import { figuresFor, paperNumbers } from "ntm/pages/explore/figures/catalogue.js";
import { withCaption } from "ntm/pages/explore/figures/export.js";
import { rivalPair, rivalsOf } from "ntm/pages/explore/figures/rivals.js";
import { transport } from "ntm/widgets/transport.js";

/** @import {ShownWithModel, Trace} from "ntm/core/types.js" */
/** @import {Figure, Source, Subject} from "ntm/draw/figures/types.js" */

/** @typedef {{state: "waiting" | "ready" | "failed", value?: unknown}} Loaded */

/** @type {Loaded} */
const NOTHING_TO_LOAD = { state: "ready" };

export class FiguresView {
  /** @type {Map<string, Loaded>} */
  #loads = new Map();
  #changed = changeDetector();
  #listChanged = changeDetector();
  #figureChanged = changeDetector();
  /** Goes up when something arrives, or is tried again. */
  #version = 0;
  #id = "";
  #stepped = false;
  #waiting = false;

  /**
   * @param {import("ntm/core/playback.js").Playback} playback
   * @param {HTMLElement} levels
   * @param {Source | null} source
   */
  constructor(playback, levels, source) {
    this.playback = playback;
    this.source = source;
    this.transport = transport(playback);
    this.chart = new Chart("figure-sheet", {
      done: (drawn) => {
        if (!drawn) this.#fail();
        this.#showBusy();
      },
    });
    this.list = h("nav", { class: "figure-list", "aria-label": t("figures.list") });
    this.menu = select([], (figure) => playback.set({ figure }), t("figures.list"));
    this.heads = select([], (head) => playback.set({ head }), t("head.choose"));
    this.title = h("h2");
    this.number = h("span", { class: "muted" });
    this.caption = h("p", { class: "figure-caption" });
    this.note = h("small", { class: "figure-note" });
    this.retry = button(t("figures.retry"), () => this.#tryAgain());
    this.footer = h("div", { class: "footer" }, this.transport.element);
    this.tools = this.#tools();
    this.stage = h("div", { class: "figure-stage" }, this.chart.element);
    const sideways = h("small", { class: "figure-sideways" }, t("figures.sideways"));
    const heading = h("div", { class: "figure-title grow" }, this.title, this.number);
    this.element = h(
      "div",
      { class: "figures" },
      h("div", { class: "row figure-head" }, this.menu, heading, this.heads, levels),
      h("div", { class: "figure-side" }, this.list, this.tools),
      h("div", { class: "figure-body" }, this.caption, this.retry, sideways, this.stage, this.note),
      this.footer,
    );
  }

  /** @param {ShownWithModel} shown */
  render(shown) {
    const { playback } = this;
    const { trace, model } = shown;
    playback.steps = trace.total_steps;
    const { figure, head } = playback.scene;
    const step = this.#stepped && playback.step;
    const models = this.source?.models();
    if (this.#changed(trace, model, models, figure, head, step, look(), this.#version))
      this.#update(this.#subject(shown));
    if (this.#stepped) this.transport.render();
  }

  #tools() {
    const savers = saveButtons((format) => {
      const [title, number] = [this.title.textContent, this.number.textContent];
      const heading = number ? `${title} · ${number}` : title;
      const paragraphs = [this.caption.textContent, this.note.textContent];
      return this.chart.save(format, this.#id, (layout) =>
        withCaption(layout, themeOf(this.chart.element), heading, paragraphs),
      );
    });
    const reset = button(t("figures.reset"), () => this.chart.resetZoom(), {
      class: "figure-reset",
    });
    const hint = h("small", { class: "optional" }, t("figures.hint"));
    return h("div", { class: "row figure-tools" }, hint, ...savers, reset);
  }

  /** @param {ShownWithModel} shown @returns {Subject} */
  #subject({ trace, model, task }) {
    const heads = allHeads(trace);
    const head = heads.find(({ id }) => id === this.playback.scene.head) ?? heads[0];
    const rivals = model && this.source ? rivalsOf(model, this.source.models()) : [];
    const canRun =
      rivals.length > 0 && rivalPair(rivals).every(({ id }) => this.source?.canRun(id));
    return { trace, model, task, rivals, canRun, head, step: this.playback.step };
  }

  /** @param {Subject} subject */
  #update(subject) {
    const { trace, head } = subject;
    const offered = figuresFor(trace).filter((each) => each.applies(subject));
    const figure = offered.find(({ id }) => id === this.playback.scene.figure) ?? offered[0];
    this.#renderList(offered, figure, trace);
    show(this.stage, figure);
    if (!figure) return setText(this.caption, t("figures.none"));
    [this.#id, this.#stepped] = [figure.id, Boolean(figure.stepped)];
    const numbers = paperNumbers(figure.id, trace).map(String);
    const paper = numbers.length > 1 ? "figures.papers" : "figures.paper";
    setText(this.title, t(`figures.${figure.id}`));
    setText(this.number, numbers.length ? t(paper, { numbers: listed(numbers) }) : "");
    setOptions(this.heads, headOptions(trace), head?.id);
    show(this.heads, figure.picksHead?.(trace));
    show(this.footer, figure.stepped);
    this.element.dataset.figure = figure.id;
    this.element.classList.toggle("wide", Boolean(figure.wide));
    this.element.classList.toggle("stepped", this.#stepped);
    this.element.style.setProperty("--tall", `${figure.tall(subject)}rem`);
    this.#renderFigure(figure, subject);
  }

  /**
   * @param {Figure} figure
   * @param {Subject} subject
   */
  #renderFigure(figure, subject) {
    const { state, value } = this.#load(figure, subject);
    const { trace } = subject;
    const ready = state === "ready";
    this.#waiting = state === "waiting";
    show(this.retry, false);
    show(this.chart.plot, ready);
    setText(this.caption, ready ? figure.caption(subject, value) : t("figures.waiting"));
    const isEdited = trace.overrides.length + trace.memory_edits.length > 0;
    const forced = !figure.load && (isEdited || trace.drive === "program");
    const notes = ready ? [forced && t("figures.intervened"), figure.note?.(subject, value)] : [];
    setText(this.note, paragraph(...notes));
    this.chart.plot.ariaLabel = this.title.textContent;
    if (state === "failed") this.#fail();
    // What was loaded does not depend on the run, so typing does not redraw it.
    const changed = this.#figureChanged(value ?? subject, look(), this.#version);
    const view = `${figure.id} ${trace.model} ${figure.load ? "" : trace.total_steps}`;
    if (ready && changed) this.chart.show((sheet) => figure.draw(sheet, subject, value), view);
    this.#showBusy();
  }

  /**
   * @param {Figure[]} offered
   * @param {Figure} current
   * @param {Trace} trace
   */
  #renderList(offered, current, trace) {
    if (this.#listChanged(offered.map(({ id }) => id).join(), trace.task, trace.kind)) {
      const buttons = offered.map(({ id }) => {
        const numbers = paperNumbers(id, trace).join(", ");
        const onclick = () => this.playback.set({ figure: id });
        const number = numbers && h("small", {}, t("figures.number", { numbers }));
        const title = h("span", {}, t(`figures.${id}.short`));
        return h("button", { type: "button", value: id, onclick }, title, number);
      });
      fill(this.list, ...buttons);
    }
    for (const each of this.list.querySelectorAll("button"))
      each.ariaCurrent = each.value === current?.id ? "true" : null;
    setOptions(
      this.menu,
      offered.map(({ id }) => [id, t(`figures.${id}.short`)]),
      current?.id,
    );
  }

  /**
   * @param {Figure} figure
   * @param {Subject} subject
   */
  #load(figure, subject) {
    if (!figure.load || !this.source) return NOTHING_TO_LOAD;
    const key = JSON.stringify([figure.id, subject.rivals]);
    const known = this.#loads.get(key);
    if (known) return known;
    /** @type {Loaded} */
    const loaded = { state: "waiting" };
    this.#loads.set(key, loaded);
    figure
      .load(this.source, subject)
      .then(
        (value) => Object.assign(loaded, { state: "ready", value }),
        () => (loaded.state = "failed"),
      )
      .then(() => this.#refresh());
    return loaded;
  }

  #tryAgain() {
    for (const [key, { state }] of this.#loads) if (state === "failed") this.#loads.delete(key);
    this.#refresh();
  }

  #refresh() {
    this.#version++;
    this.playback.redraw();
  }

  #fail() {
    setText(this.caption, t("figures.failed"));
    show(this.retry, true);
  }

  #showBusy() {
    this.element.ariaBusy = String(this.#waiting || this.chart.busy);
  }
}
