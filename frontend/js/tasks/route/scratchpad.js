/** Beside the map: what each thinking step named and wrote, the route, and how that was read. */

import { wasApplied, WIPE_NOTES, withChange } from "ntm/core/changes.js";
import { percent, t } from "ntm/core/i18n.js";
import {
  button,
  changeDetector,
  classes,
  fill,
  h,
  setPressed,
  show,
  showText,
} from "ntm/draw/dom.js";
import { sidebar } from "ntm/draw/story/sidebar.js";
import { READ, readAt, searchOf } from "ntm/tasks/route/search.js";
import { wasHinted } from "ntm/tasks/route/story.js";

/** @import {Trace} from "ntm/core/types.js" */

/**
 * @param {Trace} trace
 * @param {number} step
 * @param {boolean} showsNames
 */
function thoughtLines(trace, step, showsNames) {
  return searchOf(trace).thoughts.map(({ step: own, named, written }, index) => {
    const names = named.map(({ name, isRight }) => h("b", { class: isRight ? "" : "wrong" }, name));
    const said = showsNames && names.length ? names : [h("span", { class: "muted" }, "–")];
    const title = t("route.written", { share: percent(written) });
    const style = `--share:${own > step ? 0 : written.toFixed(3)}`;
    return h(
      "li",
      { class: classes({ now: own === step }) },
      h("span", { class: "route-number" }, String(index + 1)),
      h("span", { class: "route-named" }, ...(own > step ? ["…"] : said)),
      trace.write_heads?.length > 0 && h("i", { class: "route-note", role: "img", title, style }),
    );
  });
}

/** How the route's links were read, once it is complete. @param {Trace} trace */
function replay(trace) {
  const { hops } = searchOf(trace);
  const [content, temporal] = ["content", "temporal"].map(
    (way) => hops.filter(({ how }) => how === way).length,
  );
  if (!content && !temporal) return "";
  const readsNotes = hops.some(({ step }) => readAt(trace, step - 1).notes > READ);
  const how = t("route.replay", { content, temporal, hops: hops.length });
  return readsNotes ? `${how} ${t("route.replay.notes")}` : how;
}

/** @type {NonNullable<import("ntm/core/machines.js").MachineStory["aside"]>} */
export function scratchpad(playback, edit) {
  const [pad, heading] = [h("ol", { class: "route-pad" }), h("div", { class: "route-headings" })];
  const [route, how, hinted] = [h("p", { class: "walk" }), h("p"), h("small")];
  const wipe = button(t("route.wipe"), () => {
    const { changes } = playback.scene;
    const others = changes.filter(({ kind }) => kind !== WIPE_NOTES.kind);
    playback.set({
      changes: others.length < changes.length ? others : withChange(changes, WIPE_NOTES),
    });
  });
  const parts = [heading, pad, hinted, h("h3", {}, t("route.answer")), route, how, wipe];
  const element = sidebar("route.pad", ...parts);
  element.classList.add("route-aside");
  const changed = changeDetector();
  return {
    element,
    render({ run: { trace }, step }, _, shown) {
      if (!changed(trace, step, shown?.model)) return;
      const { thoughts, answers, said, wanted } = searchOf(trace);
      const [hasHints, writes] = [wasHinted(shown?.model), trace.write_heads?.length > 0];
      const titles = [hasHints && t("route.named"), writes && t("route.notes")];
      fill(heading, ...titles.map((title) => h("small", {}, thoughts.length > 0 && title)));
      fill(pad, ...thoughtLines(trace, step, hasHints));
      pad.classList.toggle("wiped", wasApplied(WIPE_NOTES, trace));
      showText(
        hinted,
        !thoughts.length ? t("route.noThinking") : hasHints ? t("route.hinted") : "",
      );
      const stops = said.map((name, at) => {
        const state = answers + at > step ? "muted" : name === wanted[at] ? "walked" : "mistaken";
        return h("span", { class: state }, state === "muted" ? "?" : name);
      });
      fill(route, ...stops.slice(0, Math.max(1, step - answers + 2)));
      showText(how, step >= answers + said.length - 1 ? replay(trace) : "");
      show(wipe, edit && writes && thoughts.length);
      setPressed(
        wipe,
        playback.scene.changes.some(({ kind }) => kind === WIPE_NOTES.kind),
      );
    },
  };
}
