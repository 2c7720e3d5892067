/** Beside a story: the sentence that each hop found, and the chance of each place. */

import { percent, t } from "ntm/core/i18n.js";
import { lettersOf } from "ntm/core/symbol-names.js";
import { at, peak } from "ntm/core/trace.js";
import { changeDetector, classes, fill, h } from "ntm/draw/dom.js";
import { sidebar } from "ntm/draw/story/sidebar.js";
import { isFocused, storyOf } from "ntm/tasks/stories/hops.js";
import { piecesOf, PLACES, translate, VERBS } from "ntm/tasks/stories/sentences.js";

/**
 * A sentence with some of its words picked out.
 * @param {string[]} words
 * @param {string[]} marked
 */
const markedSentence = (words, marked) =>
  piecesOf(words).map((piece, at) => {
    if (at % 2 === 0) return piece;
    return marked.includes(piece) ? h("mark", {}, translate(piece)) : translate(piece);
  });

/**
 * The question, each hop's sentence and the answer. A word is marked if another line has it too,
 * so that one can follow it down.
 * @param {import("ntm/core/moment.js").Moment} moment
 */
function chain({ run: { trace }, step }) {
  const { sentences, asked, hops } = storyOf(trace);
  const done = hops.filter((hop) => hop.step <= step);
  const said = step === trace.total_steps - 1 ? [PLACES[peak(at(trace.outputs, step))]] : [];
  const lines = [asked, ...done.map((hop) => (isFocused(hop) ? sentences[hop.best] : [])), said];
  /** @param {number} index */
  function line(index) {
    const others = lines.filter((each) => each !== lines[index]).flat();
    const shared = lines[index].filter((word) => others.includes(word) && !VERBS.includes(word));
    return h("span", {}, ...markedSentence(lines[index], shared));
  }
  const items = hops.map((hop, index) => {
    const isDone = hop.step <= step;
    const isRepeat = isDone && isFocused(hop) && lines[index + 1] === lines[index];
    const note = !isDone ? "…" : t(isRepeat ? "stories.again" : "stories.spread");
    return h(
      "li",
      { class: classes({ now: hop.step === step }) },
      h("small", { class: "read" }, t("stories.hop", { hop: index + 1 })),
      isDone && isFocused(hop) && !isRepeat ? line(index + 1) : h("span", { class: "muted" }, note),
    );
  });
  return [h("li", {}, h("small", {}, t("stories.question")), line(0)), ...items];
}

/** Only the last step's output is trained, so the bars wait for it. @param {import("ntm/core/moment.js").Moment} moment */
function chances({ run: { trace }, step, output }) {
  const values = at(trace.outputs, step);
  return lettersOf(trace).outputs.map((place, index) => {
    const [chance, isSaid] = [output ? values[index] : 0, output?.letter === place];
    return h(
      "li",
      { class: classes({ said: isSaid, mistaken: isSaid && output?.instead }) },
      h("span", {}, place),
      h("div", { class: "stories-gauge", style: `--weight:${chance.toFixed(3)}` }, h("i")),
      h("small", {}, output ? percent(chance) : ""),
    );
  });
}

/** @returns {import("ntm/core/machines.js").Sidebar} */
export function chainSidebar() {
  const [steps, places] = [
    h("ol", { class: "stories-chain" }),
    h("ul", { class: "stories-places" }),
  ];
  const changed = changeDetector();
  return {
    element: sidebar("stories.chain", steps, h("h3", {}, t("stories.answer")), places),
    render(moment) {
      if (!changed(moment.run, moment.step)) return;
      const hasHops = storyOf(moment.run.trace).hops.length > 0;
      fill(steps, ...chain(moment), !hasHops && h("p", { class: "muted" }, t("stories.noHops")));
      fill(places, ...chances(moment));
    },
  };
}
