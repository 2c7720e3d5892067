/** Every click of the route as a slide of its own, one under another: to read, or to print. */

import { Latest } from "ntm/client/latest.js";
import { t } from "ntm/core/i18n.js";
import { Playback } from "ntm/core/playback.js";
import { button, changeDetector, fill, h, setText } from "ntm/draw/dom.js";
import { Slide } from "ntm/pages/lesson/slide.js";

/** @import {Lesson, Place} from "ntm/pages/lesson/lesson.js" */
/** @import {Site} from "ntm/shell/site.js" */

/**
 * A slide with a clock of its own, stopped at its claim. It can start no training.
 * @param {Site} site
 * @param {Lesson} lesson
 * @param {Place} place
 * @param {() => void} settled Called at each frame once its runs have come.
 */
function stillSlide(site, lesson, place, settled) {
  const playback = new Playback();
  const { lang, theme } = site.playback.scene;
  playback.set({ view: "lesson", lang, theme });
  const own = lesson.on(playback);
  own.turnTo(place, false);
  /** @type {Site["latest"]} */
  const latest = (ask) => new Latest(ask, () => playback.redraw());
  const still = {
    playback,
    latest,
    store: site.store,
    address: site.address,
    allowTraining: false,
  };
  const slide = new Slide(/** @type {Site} */ (still), own);
  slide.element.inert = true;
  playback.onFrame = () => {
    slide.render();
    if (slide.runs.fresh || slide.runs.error) settled();
  };
  return slide;
}

/**
 * @param {Site} site
 * @param {Lesson} lesson
 */
export function handoutSheet(site, lesson) {
  const [list, status] = [h("div", { class: "handout-list" }), h("span", { role: "status" })];
  const printing = button(t("notes.print"), () => print(), { class: "primary" });
  const title = h("h2", { class: "grow" }, t("lesson.handout"));
  const [routeChanged, lookChanged] = [changeDetector(), changeDetector()];
  /** @type {Slide[]} */
  let slides = [];
  let isBusy = false;

  /** Slides are made one at a time, so that their runs do not crowd the server. @param {Place[]} places */
  function addNext(places, made = slides) {
    if (made !== slides) return;
    const place = places[slides.length];
    printing.disabled = isBusy = Boolean(place);
    setText(
      status,
      place ? t("lesson.handout.making", { done: slides.length, all: places.length }) : "",
    );
    site.playback.redraw();
    if (!place) return;
    const slide = stillSlide(
      site,
      lesson,
      place,
      () => made.at(-1) === slide && isBusy && addNext(places, made),
    );
    slides.push(slide);
    const number = `${lesson.pages.indexOf(place.page) + 1}.${place.stop + 1}`;
    list.append(h("article", {}, h("small", {}, number), slide.element));
  }

  function dispose() {
    for (const slide of slides) slide.dispose();
    slides = [];
  }

  return {
    element: h(
      "div",
      { class: "handout" },
      h("div", { class: "row" }, title, status, printing),
      list,
    ),
    isBusy: () => isBusy,
    dispose,
    render() {
      if (lookChanged(site.playback.scene.theme)) for (const each of slides) each.playback.redraw();
      if (!routeChanged(site.playback.scene.route)) return;
      dispose();
      fill(list);
      addNext(lesson.route.flatMap((page) => page.stops.map((_, stop) => ({ page, stop }))));
    },
  };
}
