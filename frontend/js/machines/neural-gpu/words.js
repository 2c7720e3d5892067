/** What a Neural GPU does, in words: at one step, over the run, and by design. */

import { count, listed, t } from "ntm/core/i18n.js";
import { upTo } from "ntm/core/trace.js";
import { changeDetector, fill, h } from "ntm/draw/dom.js";
import { answer } from "ntm/draw/story/caption.js";
import { finding } from "ntm/draw/story/program.js";
import { fullNameOf } from "ntm/draw/story/tiles.js";
import { flips, isSpread, stripOf, takesCarry } from "ntm/machines/neural-gpu/strip.js";
import { sidebar } from "ntm/draw/story/sidebar.js";

/** @import {Moment} from "ntm/core/moment.js" */
/** @import {Run} from "ntm/core/run.js" */
/** @import {Clause} from "ntm/draw/story/caption.js" */

/** More cells than this are counted, not named. */
const MOST_NAMED = 3;
/** Each line of the rule: its name, its hue, and whether it runs in a round. */
const RULE = /** @type {const} */ ([
  ["input", "heading", false],
  ["push", "write", false],
  ["round", "heading", true],
  ["update", "write", true],
  ["read", "read", true],
]);

/**
 * The cells whose answer a round changes.
 * @param {Run} run
 * @param {number} round
 */
const flipped = ({ trace }, round) =>
  upTo(stripOf(trace).cells).filter((cell) => flips(trace, round, cell));

/**
 * @param {Run} run
 * @param {number} round
 * @returns {Clause | undefined}
 */
function change(run, round) {
  const cells = flipped(run, round);
  if (!cells.length) return undefined;
  const what = cells.every((cell) => takesCarry(run, round, cell)) ? "carry" : "flip";
  const many = cells.length > MOST_NAMED ? "Many" : cells.length > 1 ? "Some" : "";
  const list = listed(cells.map(String));
  return { key: `gpu.${what}${many}`, values: { cells: many === "Many" ? cells.length : list } };
}

/** @param {Moment} moment @returns {(Clause | undefined)[]} */
export function clauses({ run, step, input, output }) {
  const { ready, cells } = stripOf(run.trace);
  const [round, name] = [step - ready, input ? fullNameOf(input) : ""];
  const said = output && answer(output);
  if (round <= 0)
    return [{ key: round ? "gpu.pushes" : "gpu.ready", values: { name, cells } }, said];
  return [
    { key: "gpu.round", values: { round, cells } },
    change(run, round),
    round <= cells ? { key: "gpu.reads", values: { cell: round - 1 } } : undefined,
    said,
  ];
}

/** @param {Run} run @returns {import("ntm/draw/story/ribbons.js").Ribbon[]} */
export function ribbons({ trace }) {
  const { ready, rounds, cells } = stripOf(trace);
  /** @type {(first: number, last: number, name: string) => import("ntm/draw/story/ribbons.js").Stretch} */
  const stretch = (first, last, name) => ({
    first,
    last,
    text: t(`gpu.rule.${name}`),
    tone: "used",
  });
  const writing = [stretch(0, ready - 1, "push"), stretch(ready + 1, ready + rounds, "update")];
  const reading = [stretch(ready + 1, ready + Math.min(rounds, cells), "read")];
  return [
    { name: t("story.write"), tone: "write", stretches: writing },
    { name: t("story.read"), tone: "read", stretches: reading },
  ];
}

/** @param {Run} run */
function settling(run) {
  const rounds = upTo(stripOf(run.trace).rounds + 1);
  const round = rounds.findLast((each) => flipped(run, each).length);
  return round ? t("gpu.settles", { round }) : t("gpu.settled");
}

/** The fixed rule that the machine follows, with the running lines lit. @returns {import("ntm/core/machines.js").Sidebar} */
export function ruleSidebar() {
  const lines = RULE.map(([name, hue]) =>
    h("li", { class: hue, style: `--indent:${Number(hue !== "heading")}` }, t(`gpu.rule.${name}`)),
  );
  const findings = h("div", { class: "story-findings" });
  const [runChanged, stepChanged] = [changeDetector(), changeDetector()];
  const rule = h("ol", { class: "story-program gpu-rule" }, ...lines);
  return {
    element: sidebar("gpu.rule", rule, findings),
    render({ run, step }) {
      const { ready, cells } = stripOf(run.trace);
      if (runChanged(run)) {
        const reach = finding("↔", t("gpu.reach", { cells: count(cells) }));
        reach.classList.add("optional");
        const key = finding("■", t("gpu.key.flip"));
        key.classList.add("gpu-key");
        const meeting = finding("✕", t("gpu.meeting"));
        if (isSpread(run.trace)) fill(findings, meeting, reach);
        else fill(findings, key, finding("=", settling(run)), reach);
      }
      if (!stepChanged(run, step)) return;
      RULE.forEach(([, hue, inRound], index) => {
        const running = inRound ? step > ready : step < ready;
        lines[index].classList.toggle(hue === "heading" ? "entered" : "lit", running);
      });
    },
  };
}
