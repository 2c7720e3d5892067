/** Story on a route: the map with its menus, and each step in words. */

import { remarkOn } from "ntm/core/editor.js";
import { listed, t } from "ntm/core/i18n.js";
import { editorOf } from "ntm/core/tasks.js";
import { changeDetector, h, labelled, select, setOptions, showText } from "ntm/draw/dom.js";
import { answer } from "ntm/draw/story/caption.js";
import { MapPicture } from "ntm/tasks/route/map-picture.js";
import { stationsOf } from "ntm/tasks/route/map.js";
import { READ, readAt, searchOf } from "ntm/tasks/route/search.js";

/** @import {RouteProblem} from "ntm/tasks/route/map.js" */

const ENDS = /** @type {const} */ (["start", "goal"]);
/** More links than this are counted, not named. */
const MOST_NAMED = 3;

/** @param {RouteProblem | null} problem */
const keyOf = (problem) => JSON.stringify([problem?.links, problem?.start, problem?.goal]);

/** What a thinking step names means something only if it was trained. @param {import("ntm/core/types.js").Model | null | undefined} model */
export const wasHinted = (model) => Boolean(model?.aids.includes("hints"));

/** @type {import("ntm/core/machines.js").MachineStory["stage"]} */
export function mapStage(_playback, _canRerun, edit) {
  const map = new MapPicture(edit);
  const menus = ENDS.map((end) => select([], (name) => edit?.((old) => ({ ...old, [end]: name }))));
  const remark = h("p", { class: "shortfall", role: "status" });
  const hint = h("small", { class: "optional" }, t("route.hint"));
  const key = h("small", { class: "map-key" }, h("i"), t("route.key"));
  const choices = ENDS.map((end, at) => labelled(t(`route.${end}`), menus[at]));
  const foot = h("div", { class: "row" }, ...(edit ? [...choices, remark, hint] : []), key);
  const changed = changeDetector();
  return {
    element: h("div", { class: "route" }, map.element, foot),
    render({ run: { trace }, step }, model, shown) {
      /** @type {RouteProblem} */
      const problem = shown?.problem ?? trace.problem ?? {};
      if (!changed(problem, trace, step, shown?.unmet, model)) return;
      // An edit is drawn at once; its search follows when the server has answered.
      const hasRun = keyOf(problem) === keyOf(trace.problem);
      map.render(problem, hasRun ? { trace, step, showsThoughts: wasHinted(model) } : null);
      const stations = stationsOf(problem.links ?? []);
      /** @type {RouteProblem} */
      const asked = { ...problem, ...shown?.unmet };
      ENDS.forEach((end, at) => {
        const chosen = stations.find((name) => name === asked[end]) ?? problem[end];
        setOptions(
          menus[at],
          stations.map((name) => [name, name]),
          chosen,
        );
      });
      showText(remark, shown ? remarkOn(editorOf("route"), shown) : "");
      hint.hidden = !remark.hidden;
      key.hidden = !trace.read_heads?.length;
    },
  };
}

/** @type {import("ntm/draw/story/caption.js").CaptionClauses} */
export function clauses({ run: { trace }, step, output }) {
  const { problem, answers } = searchOf(trace);
  const { links, start, goal } = problem;
  if (step < links.length)
    return [{ key: "route.arrives", values: { link: links[step].join(" → ") } }];
  if (step >= answers && !output) return [{ key: "ended", values: {} }];
  const read = readAt(trace, step);
  const lit = links.filter((_, at) => read.links[at] > READ).map((link) => link.join(" → "));
  const what = [
    ...(lit.length > MOST_NAMED ? [t("route.links", { count: lit.length })] : lit),
    ...(read.notes > READ ? [t("route.itsNotes")] : []),
  ];
  return [
    step === links.length ? { key: "route.asked", values: { start, goal } } : undefined,
    step > links.length && step < answers
      ? { key: "route.thinks", values: { number: step - links.length } }
      : undefined,
    output && answer(output),
    what.length ? { key: "route.reads", values: { what: listed(what) } } : undefined,
  ];
}

/** @param {import("ntm/core/run.js").Run} run @returns {import("ntm/draw/story/ribbons.js").Ribbon[]} */
export function ribbons({ trace }) {
  const { problem, answers, said } = searchOf(trace);
  const asked = problem.links.length;
  const stretches = [
    { first: 0, last: asked - 1, name: "map" },
    { first: asked, last: asked, name: "question" },
    { first: asked + 1, last: answers - 1, name: "thinking" },
    { first: answers, last: answers + said.length - 1, name: "route" },
  ]
    .filter(({ first, last }) => first <= last)
    .map(({ name, ...span }) => ({ ...span, text: t(`route.phase.${name}`), tone: "" }));
  return [{ name: t("route.phase"), tone: "", stretches }];
}
