/** The row under a slide: contents, route, time, notes, glossary, and back and next. */

import { t } from "ntm/core/i18n.js";
import { encode, freshScene } from "ntm/core/scene.js";
import {
  button,
  changeDetector,
  fill,
  h,
  iconButton,
  select,
  setPressed,
  show,
} from "ntm/draw/dom.js";
import { ROUTES } from "ntm/pages/lesson/definition.js";
import { showGlossary } from "ntm/pages/lesson/glossary.js";
import { transport } from "ntm/widgets/transport.js";

/** @import {Lesson} from "ntm/pages/lesson/lesson.js" */
/** @import {Slide} from "ntm/pages/lesson/slide.js" */

const NOTES_WINDOW = "popup,width=760,height=860";

/** @param {import("ntm/core/scene.js").Scene} scene */
function openNotes({ page, stop, guess, route, lang }) {
  const place = encode({ view: "lesson", notes: true, page, stop, guess, route, lang });
  open(`${location.pathname}#${place}`, "ntm-viz-notes", NOTES_WINDOW);
}

/** @param {Slide} slide */
function openInExplore({ playback, ownRun }) {
  const { model, input, locations, changes } = playback.scene;
  const run = ownRun
    ? { model: ownRun.model, input: ownRun.problem }
    : { model, input, locations, changes, step: playback.step };
  playback.set({ ...freshScene(playback.scene), ...run, view: "explore" });
}

/** @param {Lesson} lesson */
function chapters(lesson) {
  return [1, 2].map((chapter) => {
    const options = lesson.pages.flatMap((page, index) => {
      const text = `${index + 1}. ${t(`lesson.${page.id}.title`)}`;
      return page.chapter === chapter ? [h("option", { value: index + 1 }, text)] : [];
    });
    return h("optgroup", { label: t(`lesson.chapter.${chapter}`) }, ...options);
  });
}

/**
 * @param {Lesson} lesson
 * @param {Slide} slide
 * @param {Record<string, Record<string, string>>} strings Every language's, for the glossary.
 */
export function navigation(lesson, slide, strings) {
  const { playback, pages } = lesson;
  const contents = select([], (number) =>
    lesson.turnTo({ page: pages[Number(number) - 1], stop: 0 }),
  );
  fill(contents, ...chapters(lesson));
  Object.assign(contents, { ariaLabel: t("lesson.contents"), className: "contents" });
  const routes = select(
    ROUTES.map((minutes) => [
      minutes,
      t(minutes ? "lesson.route.timed" : "lesson.route.all", { minutes }),
    ]),
    (route) => playback.set({ route }),
    t("lesson.route"),
  );
  const time = transport(playback);
  const progress = h("span", { class: "progress-dots", role: "img" });
  const explore = button(t("lesson.explore"), () => openInExplore(slide), { class: "optional" });
  const notes = button(t("lesson.notes"), () => openNotes(playback.scene));
  const handout = button(t("lesson.handout"), () =>
    playback.pauseAt({ handout: !playback.scene.handout }),
  );
  const glossary = button(t("glossary.title"), () => showGlossary(strings));
  // A phone has room for one row, so the rest open above it.
  const extras = h("div", { class: "turning-extras" }, routes, explore, handout, notes, glossary);
  const more = iconButton("more", t("more"), () => setPressed(more, more.ariaPressed !== "true"));
  more.classList.add("phone-only");
  extras.addEventListener("click", ({ target }) => target !== routes && setPressed(more, false));
  const back = iconButton("back", t("lesson.back"), () => lesson.advance(-1));
  const next = iconButton("forward", t("lesson.next"), () => lesson.advance(1));
  next.classList.add("primary");
  const changed = changeDetector();
  return {
    transport: time.element,
    element: h(
      "div",
      { class: "row turning" },
      contents,
      h("div", { class: "grow" }, time.element),
      more,
      extras,
      progress,
      back,
      next,
    ),
    render() {
      const { page, stop } = lesson.place;
      const { route, notes: isNotes, handout: isHandout } = playback.scene;
      time.render();
      // Explore cannot repeat a recorded run, or what a stop asks for beyond its scene.
      setPressed(handout, isHandout);
      show(explore, !isNotes && !isHandout && slide.ownRun !== null && !page.stops[stop].request);
      if (!changed(page, stop, route, isNotes)) return;
      [contents.value, routes.value] = [String(pages.indexOf(page) + 1), route];
      fill(progress, ...page.stops.map((_, at) => h("i", { class: at <= stop ? "passed" : "" })));
      progress.ariaLabel = t("lesson.stop", { stop: stop + 1, stops: page.stops.length });
      [back.disabled, next.disabled] = [!lesson.next(-1), !lesson.next(1)];
      for (const each of [notes, handout]) show(each, !isNotes);
    },
  };
}
