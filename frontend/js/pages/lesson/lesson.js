/** Where the lesson is, and where a clicker takes it. Its pages are `data/lesson.json`. */

import { freshScene } from "ntm/core/scene.js";
import { fittedTo } from "ntm/pages/lesson/own-word.js";

/** @import {Scene} from "ntm/core/scene.js" */

/**
 * A stop is what one click shows. It takes from its page any property that it leaves out.
 * @typedef {object} Stop
 * @property {string} picture
 * @property {Partial<Scene>} scene The run, and the step that the slide's claim is about.
 * @property {Record<string, any>} [show] The picture's options.
 * @property {object} [request] Fields of the `/run` body that a scene has no keys for.
 * @property {object[]} [beside] Other runs to show, each as changes to this one's `/run` body.
 * @property {{from: number, speed: number}} [play] It plays from there to the scene's step.
 * @property {number} [answer] The right choice of the question that the stop before has asked.
 * @property {string[]} [formulas] Its equations, in the TeX that `widgets/mathml.js` reads.
 * @property {object} [train] The settings of a training that arriving here starts, if that is allowed.
 *
 * @typedef {object} LessonPage
 * @property {string} id Its strings are `lesson.<id>.…`.
 * @property {1 | 2} chapter
 * @property {Record<string, number>} minutes How long it takes on each route that includes it.
 * @property {Record<string, number>} [formerly] The names by which released links know it, each with
 *   the stop at which that subject now begins.
 * @property {Stop[]} stops
 *
 * @typedef {{page: LessonPage, stop: number}} Place
 */

export class Lesson {
  /** True if the current stop was reached by going forward, in which case its animation plays. */
  arriving = false;
  /** The word typed on the page that invites one. It stays until it is restored. */
  #word = "";

  /**
   * @param {import("ntm/core/playback.js").Playback} playback
   * @param {(LessonPage & Partial<Stop>)[]} pages
   */
  constructor(playback, pages) {
    this.playback = playback;
    /** @type {LessonPage[]} */
    this.pages = pages.map(({ id, chapter, minutes, formerly, stops, ...shared }) => ({
      id,
      chapter,
      minutes,
      formerly,
      stops: stops.map((own) => ({ ...shared, ...own, scene: { ...shared.scene, ...own.scene } })),
    }));
  }

  /** @param {Scene} scene @returns {Place | undefined} */
  placeOf({ page: name, stop, guess }) {
    const moved = this.pages.find(({ formerly = {} }) => Object.hasOwn(formerly, name));
    const page =
      moved ?? this.pages.find((each) => name === each.id || name === this.#nameOf(each));
    // Released links have no `stop`, and say by a guess that the answer is on screen.
    const least = page && guess !== null ? answerStop(page) : 0;
    const index = Math.max(stop + (moved?.formerly?.[name] ?? 0), least);
    return page?.stops[index] && { page, stop: index };
  }

  /** What a link calls a page. @param {LessonPage} page */
  #nameOf(page) {
    return page.chapter === 1 ? String(this.pages.indexOf(page) + 1) : page.id;
  }

  /** The same lesson on another clock. @param {import("ntm/core/playback.js").Playback} playback */
  on(playback) {
    return Object.assign(new Lesson(playback, []), { pages: this.pages });
  }

  get place() {
    return this.placeOf(this.playback.scene) ?? { page: this.pages[0], stop: 0 };
  }

  /** The scene that a link's stop starts from, which the link need not repeat. @param {Scene} scene */
  sceneOf(scene) {
    const place = this.placeOf(scene);
    return place && stopAt(place).scene;
  }

  /** The pages that the clicker visits. */
  get route() {
    const { route } = this.playback.scene;
    return this.pages.filter(({ minutes }) => !route || route in minutes);
  }

  /**
   * A page that is off the route leads back onto it.
   * @param {1 | -1} direction
   * @returns {Place | undefined}
   */
  next(direction) {
    const { page, stop } = this.place;
    if (page.stops[stop + direction]) return { page, stop: stop + direction };
    const beyond = this.route.filter(
      (each) => direction * (this.pages.indexOf(each) - this.pages.indexOf(page)) > 0,
    );
    const other = beyond.at(direction > 0 ? 0 : -1);
    return other && { page: other, stop: direction > 0 ? 0 : other.stops.length - 1 };
  }

  /** @param {1 | -1} direction */
  advance(direction) {
    const place = this.next(direction);
    if (place) this.turnTo(place, direction > 0);
  }

  /**
   * @param {Place} place
   * @param {number | null} [guess]
   */
  turnTo(place, forward = true, guess = null) {
    const { playback } = this;
    const { page, stop } = place;
    const { job, route, notes, input } = playback.sceneOf("lesson");
    if (takesWord(stopAt(this.place))) this.#word = input?.text ?? "";
    this.arriving = forward;
    playback.pauseAt({
      ...freshScene(playback.scene),
      ...this.fitted(stopAt(place)).scene,
      ...{ job, route, notes, stop, guess },
      view: "lesson",
      page: this.#nameOf(page),
    });
  }

  /** A stop's scene and the step that it plays from, with any typed word. @param {Stop} stop */
  fitted(stop) {
    const isOwn = takesWord(stop) && this.#word;
    return isOwn ? fittedTo(stop, this.#word) : { scene: stop.scene, from: stop.play?.from };
  }

  /** Undoes the viewer's changes to the stop on screen. */
  restore() {
    this.playback.set({ input: null });
    this.turnTo(this.place, false);
  }

  begin() {
    this.turnTo({ page: this.pages[0], stop: 0 });
  }
}

/** @param {Place} place */
export const stopAt = ({ page, stop }) => page.stops[stop];

/** Whether a stop invites a typed word. @param {Stop} stop */
export const takesWord = ({ show }) => Boolean(show?.prompt);

/** The stop that answers a page's question, or -1. @param {LessonPage} page */
export const answerStop = ({ stops }) => stops.findIndex(({ answer }) => answer !== undefined);
