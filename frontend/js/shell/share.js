/** The Share dialog: a link to the scene, and files of the runs on screen. */

import { client } from "ntm/client/index.js";
import { t } from "ntm/core/i18n.js";
import { button, download, fill, h, labelled, select } from "ntm/draw/dom.js";
import { runFile } from "ntm/shell/run-file.js";
import { languageOf } from "ntm/widgets/appearance.js";
import { openDialog } from "ntm/widgets/dialog.js";
import { serverNote } from "ntm/widgets/server-note.js";

/** Whether a picture on screen has buttons that save it. @param {HTMLElement} element */
const canSavePicture = (element) =>
  [...element.querySelectorAll("button")].some(
    (each) => each.ariaLabel === t("panel.save", { format: "SVG" }) && each.checkVisibility(),
  );

/**
 * @param {import("ntm/shell/site.js").Site} site
 * @param {import("ntm/shell/site.js").Page} page
 */
export function share(site, page) {
  const link = h("input", {
    type: "text",
    readonly: true,
    class: "grow",
    value: site.address.link(),
    "aria-label": t("share.link"),
  });
  const [files, status] = [h("div", { class: "row" }), h("p", { role: "status" })];
  const scene = { ...site.playback.scene, lang: languageOf(site.playback.scene) };
  /** @param {string} text */
  const say = (text) => void (status.textContent = text);
  // Browsers give no clipboard to a plain-HTTP network address, so the link is selected as well.
  async function copy() {
    link.select();
    say(t("share.selected"));
    await navigator.clipboard?.writeText(link.value).then(
      () => say(t("share.copied")),
      () => {},
    );
  }

  async function offerFiles() {
    const request = await page.request?.();
    const runs = request ? [{ name: "", request }] : ((await page.requests?.()) ?? []);
    if (!runs.length) return;
    if (!client.hasServer) return fill(files, serverNote(t("server.files")));
    const which = select(
      runs.map(({ name }, index) => [String(index), name]),
      () => {},
    );
    /** @param {"json" | "html"} format */
    async function save(format) {
      const file = await runFile(runs[which.selectedIndex], format, scene);
      say(typeof file === "string" ? file : "");
      if (file instanceof Blob) download(file, `ntm-run.${format}`);
    }
    fill(
      files,
      runs.length > 1 && labelled(t("header.model"), which),
      button(t("share.html"), () => site.attempt(() => save("html"), say)),
      button(t("share.json"), () => site.attempt(() => save("json"), say)),
    );
  }

  openDialog(
    t("share.title"),
    h("div", { class: "row" }, link, button(t("share.copy"), copy)),
    files,
    page.shareNote && h("p", {}, page.shareNote),
    canSavePicture(page.element) && h("p", { class: "muted" }, t("share.panels")),
    status,
  );
  void site.attempt(offerFiles, say);
}
