/** Language, theme and projector mode: the buttons, and their effect on the document. */

import { browserLanguage, t } from "ntm/core/i18n.js";
import { button, h, iconButton, setPressed } from "ntm/draw/dom.js";
import { showKeys, toggleProjector } from "ntm/widgets/keys.js";

/** @import {Scene} from "ntm/core/scene.js" */

/** This notice is shown only in Chinese, so it is not in the files of words. */
const MODEL_WRITTEN = "中文由模型撰写";

export const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Scene} scene */
export const languageOf = (scene) => scene.lang || browserLanguage();
/** @param {Scene} scene */
const themeName = (scene) => scene.theme || (systemDark.matches ? "dark" : "light");

/** @param {Scene} scene */
export function applyAppearance(scene) {
  const { dataset } = document.documentElement;
  const wanted = { theme: themeName(scene), projector: String(scene.projector) };
  if (dataset.theme !== wanted.theme || dataset.projector !== wanted.projector)
    Object.assign(dataset, wanted);
}

/** @param {import("ntm/core/playback.js").Playback} playback */
export function appearanceButtons(playback) {
  const other = languageOf(playback.scene) === "en" ? "zh-CN" : "en";
  const projector = iconButton("projector", t("header.projector"), () => toggleProjector(playback));
  const keys = iconButton("help", t("keys.title"), () => showKeys(playback));
  for (const each of [projector, keys]) each.classList.add("for-keyboards");
  return {
    elements: [
      ...(other === "en" ? [h("small", { class: "model-written" }, MODEL_WRITTEN)] : []),
      button(t("header.otherLanguage"), () => playback.set({ lang: other }), {
        lang: other,
        class: "plain language",
      }),
      iconButton("theme", t("header.theme"), () =>
        playback.set({ theme: themeName(playback.scene) === "dark" ? "light" : "dark" }),
      ),
      projector,
      keys,
    ],
    render: () => setPressed(projector, playback.scene.projector),
  };
}
