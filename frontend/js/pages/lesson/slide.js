/** One stop of the lesson as a slide: a claim, the picture that shows it, and a few words. */

import { t } from "ntm/core/i18n.js";
import { modelName } from "ntm/core/models.js";
import { reducedMotion } from "ntm/core/playback.js";
import { DEFAULT_SCENE } from "ntm/core/scene.js";
import { button, changeDetector, fill, h, setText, show } from "ntm/draw/dom.js";
import { evidenceFor } from "ntm/pages/lesson/evidence.js";
import { answerStop, stopAt, takesWord } from "ntm/pages/lesson/lesson.js";
import { fittedTo, wordFacts } from "ntm/pages/lesson/own-word.js";
import { pictures } from "ntm/pages/lesson/pictures/index.js";
import { commonFacts, helpOf, titleOf, wordsOf } from "ntm/pages/lesson/words.js";
import { openDialog } from "ntm/widgets/dialog.js";
import { mathml } from "ntm/widgets/mathml.js";

/** @import {Scene} from "ntm/core/scene.js" */
/** @import {Evidence, Question, Request} from "ntm/pages/lesson/evidence.js" */
/** @import {Lesson, Place, Stop} from "ntm/pages/lesson/lesson.js" */

export class Slide {
  /** Whether the picture on screen moves with the step. */
  timed = false;
  /** The runs on screen, which Share saves. @type {import("ntm/shell/run-file.js").SharedRun[]} */
  shown = [];
  /** Set if the picture shows a run of its own, not the scene's. @type {Request | null | undefined} */
  ownRun;
  /** The step at which a stop's animation ends. @type {number | null} */
  #until = null;
  #typedChanged = changeDetector();
  #wordsChanged = changeDetector();
  #answerChanged = changeDetector();

  /**
   * @param {import("ntm/shell/site.js").Site} site
   * @param {Lesson} lesson
   */
  constructor(site, lesson) {
    this.playback = site.playback;
    this.address = site.address;
    this.lesson = lesson;
    this.pictures = pictures(site);
    // The words must not change before the picture, so the reply says which stop it is for.
    this.runs = site.latest(
      async (/** @type {{page: number, stop: number, question: Question}} */ asked) => ({
        place: { page: lesson.pages[asked.page], stop: asked.stop },
        evidence: await evidenceFor(asked.question),
      }),
    );
    this.title = h("h2");
    this.stage = h("div", { class: "stage" });
    this.help = h("small", { class: "aids" });
    this.helped = button(
      t("story.training.helped"),
      () => openDialog(this.helped.textContent, h("p", {}, this.help.textContent)),
      { class: "link phone-only" },
    );
    this.formulas = h("div", { class: "slide-formulas" });
    this.restore = button(t("lesson.restore"), () => lesson.restore(), { class: "restore" });
    this.words = h("div", { class: "prose", "aria-live": "polite" });
    this.element = h(
      "div",
      { class: "slide" },
      h("div", { class: "slide-top" }, this.title, this.restore),
      this.stage,
      h("div", { class: "slide-words" }, this.words, this.formulas),
      this.help,
      this.helped,
    );
  }

  /**
   * Only Story can be edited. Any other picture is made for its stop's own run.
   * @param {Stop} stop
   * @param {Scene} [edited]
   * @returns {Question}
   */
  #question(stop, edited) {
    const { request, beside } = stop;
    const { needs = [], editable } = this.pictures[stop.picture];
    const written = { ...DEFAULT_SCENE, ...stop.scene };
    const { input, locations, changes } = (editable && edited) || written;
    const base = { model: written.model, problem: input, memory_locations: locations };
    return { base, changes, request, beside, needs };
  }

  render() {
    const { playback, lesson, runs } = this;
    const wanted = lesson.place;
    this.#followTyping(stopAt(wanted));
    const question = this.#question(stopAt(wanted), playback.scene);
    runs.want({ page: lesson.pages.indexOf(wanted.page), stop: wanted.stop, question });
    const isOwn = JSON.stringify(question) !== JSON.stringify(this.#question(stopAt(wanted)));
    show(this.restore, isOwn);
    if (!runs.answer) return;
    const { place, evidence } = runs.answer;
    const isCurrent = place.page === wanted.page && place.stop === wanted.stop;
    if (!isCurrent && this.stage.firstChild) return;
    if (runs.fresh) this.#arrive(stopAt(place));
    this.#draw(place, evidence);
    if (this.#until !== null && (!playback.playing || playback.step >= this.#lastStep))
      this.stopAnimation();
    if (runs.fresh && this.#answerChanged(runs.answer)) this.#askAhead();
  }

  /** A letter that a stop puts in memory moves to its place in a newly typed word. @param {Stop} stop */
  #followTyping(stop) {
    const { input, changes } = this.playback.scene;
    if (!this.#typedChanged(input?.text) || !takesWord(stop) || !input?.text) return;
    if (this.address.fromLink) return;
    const fitted = fittedTo(stop, input.text).scene.changes;
    if (fitted.length && JSON.stringify(fitted) !== JSON.stringify(changes))
      this.playback.set({ changes: fitted });
  }

  get #lastStep() {
    return Math.min(this.#until ?? Infinity, this.playback.steps - 1);
  }

  /** @param {Stop} stop */
  #arrive(stop) {
    const { playback, lesson } = this;
    if (!lesson.arriving) return;
    lesson.arriving = false;
    this.stopAnimation();
    const takenOver = this.pictures[stop.picture].arrive?.(stop);
    if (!stop.play || takenOver || reducedMotion.matches) return;
    this.#until = playback.scene.step;
    playback.speed = stop.play.speed;
    playback.set({ step: lesson.fitted(stop).from });
    playback.play(true);
  }

  stopAnimation() {
    if (this.#until === null) return;
    if (this.playback.playing) this.playback.play(false);
    this.playback.speed = 1;
    this.#until = null;
  }

  /**
   * @param {Place} place
   * @param {Evidence} evidence
   */
  #draw(place, evidence) {
    const { playback, lesson } = this;
    const stop = stopAt(place);
    const picture = this.pictures[stop.picture];
    this.timed = Boolean(picture.timed);
    if (!this.timed) [playback.playing, playback.steps] = [false, evidence.trace.total_steps];
    const { element, facts, help, request: own } = picture.render(evidence, stop);
    const runs = [evidence, ...evidence.beside].map(({ model, request }) => ({
      name: modelName(model),
      request: { ...request, fields: undefined, steps: undefined },
    }));
    this.ownRun = own;
    // The scene's step then counts something else, so a saved file opens at the start.
    this.shown = own === undefined ? runs : own ? [{ name: "", request: own, step: 0 }] : [];
    if (this.stage.firstChild !== element) fill(this.stage, element);
    setText(this.help, help ?? helpOf(evidence));
    show(this.helped, this.help.textContent);
    const { guess } = playback.scene;
    if (!this.#wordsChanged(stop, evidence, guess, JSON.stringify(facts))) return;
    setText(this.title, titleOf(place));
    fill(this.formulas, ...(stop.formulas ?? []).map(mathml));
    Object.assign(this.element.dataset, { page: place.page.id, stop: place.stop });
    /** @param {number} choice */
    const choose = (choice) =>
      lesson.turnTo({ ...place, stop: answerStop(place.page) }, true, choice);
    const typed = takesWord(stop) && wordFacts(evidence.request.problem?.text ?? "");
    fill(
      this.words,
      ...wordsOf(place, { ...commonFacts(evidence), ...typed, ...facts }, guess, choose),
    );
  }

  #askAhead() {
    const next = this.lesson.next(1);
    if (next) void evidenceFor(this.#question(stopAt(next)));
  }

  dispose() {
    this.stopAnimation();
    for (const picture of Object.values(this.pictures)) picture.dispose?.();
  }
}
