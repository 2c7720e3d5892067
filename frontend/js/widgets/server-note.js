/** On a published site: says what needs the server, and how to get it. */

import { t } from "ntm/core/i18n.js";
import { button, h } from "ntm/draw/dom.js";
import { openDialog } from "ntm/widgets/dialog.js";

const explain = () =>
  openDialog(
    t("server.how"),
    h("p", {}, t("server.install")),
    h("pre", {}, "make run"),
    h("p", {}, t("server.gives")),
  );

/** @param {string} text */
export const serverNote = (text) =>
  h("p", { class: "server-note" }, text, " ", button(t("server.how"), explain, { class: "link" }));
