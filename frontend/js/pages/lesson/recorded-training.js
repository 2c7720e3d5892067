/** What the Train tab shows on a published site: the lesson's recorded training. */

import { client } from "ntm/client/index.js";
import { t } from "ntm/core/i18n.js";
import { h, setText } from "ntm/draw/dom.js";
import { learning } from "ntm/pages/lesson/pictures/learning.js";
import { serverNote } from "ntm/widgets/server-note.js";
import { transport } from "ntm/widgets/transport.js";

const REPLAY_SPEED = 4;

/**
 * @param {import("ntm/shell/site.js").Site} site
 * @returns {import("ntm/shell/site.js").Page}
 */
export function recordedTrainingPage(site) {
  const { playback } = site;
  const element = h("section", { class: "view lesson", "aria-label": t("view.train") });
  if (client.hasServer) return { element, takesOver: () => false, render() {} };
  const [picture, clock] = [learning(site), transport(playback)];
  const [stage, help] = [h("div", { class: "stage" }), h("small", { class: "aids" })];
  const slide = h("div", { class: "slide" }, serverNote(t("server.recordedTraining")), stage, help);
  element.append(slide, h("div", { class: "footer" }, clock.element));
  let hasPlayed = false;
  return {
    element,
    leave() {
      if (playback.speed === REPLAY_SPEED) playback.speed = 1;
    },
    render() {
      const drawn = picture.render(null, { picture: "learning", scene: {} });
      if (!stage.firstChild) stage.append(drawn.element);
      setText(help, drawn.help ?? "");
      clock.render();
      element.ariaBusy = String(!picture.isReady());
      if (picture.isReady() && !hasPlayed) {
        playback.speed = REPLAY_SPEED;
        playback.autoplay();
      }
      hasPlayed ||= picture.isReady();
    },
  };
}
