/** Story's picture of a story: a row of memory for each sentence, and each hop's weight on it. */

import { remarkOn } from "ntm/core/editor.js";
import { fixed, t } from "ntm/core/i18n.js";
import { editorOf } from "ntm/core/tasks.js";
import { upTo } from "ntm/core/trace.js";
import { changeDetector, classes, fill, h, iconButton, setText } from "ntm/draw/dom.js";
import { rectsIn } from "ntm/draw/story/columns.js";
import { isFocused, storyOf } from "ntm/tasks/stories/hops.js";
import { picker, withStory } from "ntm/tasks/stories/picker.js";
import { sentenceOf } from "ntm/tasks/stories/sentences.js";

/** @import {Hop} from "ntm/tasks/stories/hops.js" */
/** @import {StoryProblem} from "ntm/tasks/stories/sentences.js" */

/** In font sizes: the least that a row and a table need. */
const [LOWEST_ROW, NARROWEST_TABLE] = [1.25, 19];
/** A smaller weight is drawn, but has no number. */
const LEAST_PRINTED = 0.05;

/**
 * @param {Hop} hop
 * @param {number} row
 * @param {number} step
 */
function gauge(hop, row, step) {
  const weight = hop.step <= step ? hop.weights[row] : 0;
  return h(
    "td",
    { class: classes({ now: hop.step === step, waiting: hop.step > step }) },
    h(
      "div",
      { class: "stories-gauge", style: `--weight:${weight.toFixed(3)}` },
      h("i"),
      weight >= LEAST_PRINTED && h("b", {}, fixed(weight)),
    ),
  );
}

/** @type {import("ntm/core/machines.js").MachineStory["stage"]} */
export function sentenceStage(playback, _, edit) {
  const menus = edit && picker(edit);
  const tables = h("div", { class: "stories-tables" });
  const [question, remark] = [h("b"), h("p", { class: "shortfall", role: "status" })];
  const asking = h("div", { class: "row stories-question" }, menus?.question ?? question);
  const foot = h("div", { class: "row stories-foot" }, asking, menus?.element);
  const element = h("div", { class: "stories" }, tables, foot, remark);
  const [changed, problemChanged] = [changeDetector(), changeDetector()];
  /** In font sizes. @type {number[] | null} */
  let size = null;
  new ResizeObserver(() => {
    size = null;
    playback.redraw();
  }).observe(tables);

  /** @param {number} row */
  function remover(row) {
    const without = (/** @type {StoryProblem} */ old) =>
      withStory(old, old.story?.toSpliced(row, 1) ?? []);
    return edit && iconButton("close", t("stories.remove", { row: row + 1 }), () => edit(without));
  }

  /**
   * @param {import("ntm/core/moment.js").Moment} moment
   * @param {number[]} rows
   */
  function table({ run, step }, rows) {
    const { sentences, hops } = storyOf(run.trace);
    const found = hops.filter((hop) => hop.step <= step && isFocused(hop));
    const lines = rows.map((row) => {
      const isRead = found.some(({ best }) => best === row);
      const states = { waiting: row > step, written: row === step, found: isRead };
      return h(
        "tr",
        { class: classes(states), "data-row": row },
        h("td", { class: "stories-number" }, String(row + 1)),
        h("th", { scope: "row" }, sentenceOf(sentences[row])),
        ...hops.map((hop) => gauge(hop, row, step)),
        h("td", { class: "stories-remove" }, remover(row)),
      );
    });
    const title = t(run.trace.memory_locations ? "stories.memory" : "stories.story");
    const headings = hops.map((hop, at) =>
      h(
        "th",
        { scope: "col", class: classes({ read: true, now: hop.step === step }) },
        t("stories.hop", { hop: at + 1 }),
      ),
    );
    const top = h("tr", {}, h("th", { colspan: 2, scope: "col" }, title), ...headings, h("td"));
    return h("table", {}, h("thead", {}, top), h("tbody", {}, ...lines));
  }

  return {
    element,
    render(moment, _model, shown) {
      const { sentences, asked } = storyOf(moment.run.trace);
      if (shown?.problem && problemChanged(shown.problem, shown.unmet)) {
        menus?.render(shown.problem);
        setText(remark, remarkOn(editorOf("stories"), shown));
      }
      const { height, unit } = size ? { height: 0, unit: 0 } : rectsIn(tables);
      const [width, room] = (size ??= [tables.clientWidth / unit, height / unit]);
      if (!changed(moment.run, moment.step, size)) return;
      // A long story goes on in a second or third table, if there is room beside the first.
      const needed = Math.ceil((sentences.length * LOWEST_ROW) / Math.max(1, room - 2));
      const count = Math.max(1, Math.min(needed, Math.floor(width / NARROWEST_TABLE)));
      const each = Math.ceil(sentences.length / count);
      const rows = upTo(sentences.length);
      element.style.setProperty("--rows", String(each + 1));
      element.classList.toggle("several", count > 1);
      fill(tables, ...upTo(count).map((n) => table(moment, rows.slice(n * each, (n + 1) * each))));
      setText(question, sentenceOf(asked));
      asking.classList.toggle("now", moment.step === sentences.length);
    },
  };
}
