/** Pasted and dropped input. The server reads it; what it skips or refuses is shown first. */

import { readInput } from "ntm/client/reading.js";
import { t, tOr } from "ntm/core/i18n.js";
import { visible } from "ntm/core/symbols.js";
import { taskOf } from "ntm/core/tasks.js";
import { button, fileInput, fill, h, show } from "ntm/draw/dom.js";
import { isTrace, openTrace } from "ntm/pages/explore/own-trace/index.js";
import { openDialog } from "ntm/widgets/dialog.js";

/** @import {Reading, Replacement, Skipped} from "ntm/core/editor.js" */
/** @import {Site} from "ntm/shell/site.js" */
/** @typedef {(pasted: Replacement) => void} Accept */

const MAX_LISTED = 200;

/** Receives a file that is dropped while the dialog is open. @type {((source: File) => void) | null} */
let readIntoDialog = null;

/** @param {string} task */
function hintFor(task) {
  const symbols = taskOf(task)?.takes_text && taskOf(task).symbols?.alphabet.map(visible).join(" ");
  return symbols ? t("paste.symbols", { symbols }) : tOr(`paste.${task}`, t("paste.anyTask"));
}

/** @param {Skipped[]} skipped */
function skippedList(skipped) {
  const rows = skipped
    .slice(0, MAX_LISTED)
    .map(({ line, text, reason }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, t("paste.line", { line })),
        h("td", {}, t(`paste.reason.${reason}`)),
        h("td", {}, h("code", {}, text)),
      ),
    );
  const count = skipped.length - rows.length;
  return [
    h("p", {}, t("paste.skipped")),
    h("div", { tabindex: 0 }, h("table", {}, ...rows)),
    count > 0 && h("p", {}, t("paste.more", { count })),
  ];
}

/**
 * @param {Site} site
 * @param {Accept} accept
 * @param {string} task
 * @param {Reading} [first] What was pasted or dropped before the dialog opened.
 */
export function openPasteDialog(site, accept, task, first = {}) {
  const area = h("textarea", {
    rows: 8,
    spellcheck: "false",
    autofocus: true,
    "aria-label": t("paste.title"),
    oninput: () => (turn++, present({})),
  });
  const fault = h("p", { class: "wrong", role: "alert" });
  const skipped = h("div", { class: "paste-skipped", role: "status" });
  const use = button("", () => (pending ? finish(pending) : take(area.value)), {
    class: "primary",
  });
  const file = fileInput(".txt,.csv,.tsv,.json,.md,.safetensors", take);
  const choose = button(t("paste.file"), () => file.click());
  /** Input that has been read, while the user looks at what was skipped. @type {Replacement | undefined} */
  let pending;
  let turn = 0;

  /** @param {Reading} reading */
  function present(reading) {
    if (reading.text !== undefined) area.value = reading.text;
    pending = reading.problem && { ...reading, problem: reading.problem };
    fault.textContent = reading.fault ?? "";
    fill(skipped, ...skippedList(reading.skipped ?? []));
    show(skipped, pending);
    use.textContent = pending ? t("paste.useRest") : t("paste.use");
  }
  /** @param {Replacement} pasted */
  function finish(pasted) {
    accept(pasted);
    dialog.close();
    site.playback.redraw();
  }
  /** @param {string | File} source */
  async function take(source) {
    const mine = ++turn;
    if (source instanceof File && (await isTrace(source))) {
      dialog.close();
      return openTrace(site, source);
    }
    const reading = await readInput(task, source);
    if (mine !== turn || !dialog.open) return;
    const { problem, names, skipped: left } = reading;
    if (problem && !left?.length) finish({ problem, names });
    else present(reading);
  }

  present(first);
  const dialog = openDialog(
    t("paste.title"),
    h("p", {}, hintFor(task)),
    area,
    fault,
    skipped,
    h("div", { class: "row" }, use, choose, file),
  );
  readIntoDialog = take;
  dialog.addEventListener("close", () => readIntoDialog === take && (readIntoDialog = null));
  if (pending) use.focus();
}

/**
 * Paste anywhere outside a text box, or drop a file.
 * @param {Site} site
 * @param {HTMLElement} target
 * @param {Accept} accept
 * @param {() => string} task
 */
export function acceptDrops(site, target, accept, task) {
  const showsTrace = () => site.playback.scene.view === "explore" && site.playback.scene.trace;
  /** @param {string | File} source */
  async function use(source) {
    // While a trace is on screen there is no model to take input, so any file is read as a trace.
    if (source instanceof File && (target.hidden || (await isTrace(source))))
      return openTrace(site, source);
    const asked = task();
    const reading = await readInput(asked, source);
    const { problem, names, skipped } = reading;
    if (task() !== asked) await use(source);
    else if (problem && !skipped?.length) accept({ problem, names });
    else openPasteDialog(site, accept, asked, reading);
  }
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function take(event, data) {
    if (!data || (target.hidden && !(showsTrace() && event.type === "drop" && data.files.length)))
      return;
    // A spreadsheet puts a picture on the clipboard beside its text.
    const text = event.type === "drop" && data.files.length ? "" : data.getData("text");
    const inBox =
      event.target instanceof Element &&
      event.target.closest("input:not([type=range]), textarea, dialog");
    if (text && inBox) return;
    event.preventDefault();
    const source = text || data.files[0];
    if (source instanceof File && readIntoDialog) readIntoDialog(source);
    else if (source && !readIntoDialog) void use(source);
  }
  // These are properties, so a page rebuilt for another language replaces the old handlers.
  document.onpaste = (event) => take(event, event.clipboardData);
  document.ondrop = (event) => take(event, event.dataTransfer);
  document.ondragover = (event) =>
    void ((target.hidden && !showsTrace()) || event.preventDefault());
}
