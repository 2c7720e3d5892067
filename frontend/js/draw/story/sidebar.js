/** The frame of a machine's own sidebar in Story, styled like the learned program's. */

import { t } from "ntm/core/i18n.js";
import { h } from "ntm/draw/dom.js";

/**
 * @param {string} title A string's key. The note beside the title is `<title>.note`.
 * @param {...HTMLElement} parts
 */
export function sidebar(title, ...parts) {
  const words = [h("h3", {}, t(title)), h("small", {}, t(`${title}.note`))];
  const heading = h("div", { class: "story-title" }, ...words);
  return h(
    "div",
    { class: "story-aside" },
    h("div", { class: "story-learned" }, heading, ...parts),
  );
}
