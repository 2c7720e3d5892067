/** The Lesson tab: a slide, the handout or the speaker's notes, over the controls that turn it. */

import { t } from "ntm/core/i18n.js";
import { changeDetector, fill, h, show } from "ntm/draw/dom.js";
import { loadedLesson } from "ntm/pages/lesson/definition.js";
import { handoutSheet } from "ntm/pages/lesson/handout.js";
import { navigation } from "ntm/pages/lesson/navigation.js";
import { notesSheet } from "ntm/pages/lesson/notes.js";
import { pairWindows } from "ntm/pages/lesson/pairing.js";
import { Slide } from "ntm/pages/lesson/slide.js";

/**
 * @param {import("ntm/shell/site.js").Site} site
 * @returns {import("ntm/shell/site.js").Page}
 */
export function lessonPage(site) {
  const { playback } = site;
  const lesson = loadedLesson();
  const slide = new Slide(site, lesson);
  const notes = notesSheet(lesson);
  const handout = handoutSheet(site, lesson);
  const controls = navigation(lesson, slide, site.strings);
  const pairing = pairWindows(lesson);
  const element = h("section", { class: "view lesson", "aria-label": t("view.lesson") });
  const contentChanged = changeDetector();
  const contentOf = () => (playback.scene.notes ? notes : playback.scene.handout ? handout : slide);
  const hasTime = () => contentOf() === slide && slide.timed;

  /** One slide makes a poor printout, so the keys for printing open the handout. @param {KeyboardEvent} event */
  function offerHandout(event) {
    const isPrinting = event.key === "p" && (event.ctrlKey || event.metaKey);
    if (!isPrinting || playback.scene.view !== "lesson" || contentOf() !== slide) return;
    event.preventDefault();
    playback.pauseAt({ handout: true });
  }
  addEventListener("keydown", offerHandout);
  return {
    element,
    hasTime,
    turn: (direction) => lesson.advance(direction),
    requests: async () => (contentOf() === slide ? slide.shown : []),
    render() {
      const content = contentOf();
      if (contentChanged(content)) fill(element, content.element, controls.element);
      content.render();
      element.ariaBusy = String(
        content === slide ? !slide.runs.fresh : content === handout && handout.isBusy(),
      );
      element.classList.toggle("stale", Boolean(slide.runs.error));
      show(controls.transport, hasTime());
      controls.render();
      pairing.tell();
    },
    /** Its controls have the same names as Explore's, so they leave the document. */
    leave() {
      slide.stopAnimation();
      if (contentChanged(null)) fill(element);
    },
    dispose() {
      removeEventListener("keydown", offerHandout);
      slide.dispose();
      handout.dispose();
      pairing.close();
    },
  };
}
