/** Beside the cache: every head's attention over the whole run, each a button that shows it. */

import { count, t } from "ntm/core/i18n.js";
import { at } from "ntm/core/trace.js";
import { changeDetector, fill, h, setPressed, setText } from "ntm/draw/dom.js";
import { look } from "ntm/draw/panel.js";
import { CanvasPen } from "ntm/draw/pen.js";
import { finding } from "ntm/draw/story/program.js";
import { mix, themeOf } from "ntm/draw/theme.js";
import { sidebar } from "ntm/draw/story/sidebar.js";
import { attentionHeads, shownHead } from "ntm/machines/transformer/heads.js";

/** @import {AttentionHead} from "ntm/machines/transformer/heads.js" */

/** A longer run is pooled to this many cells a side, so that a thin line stays visible. */
const MOST_CELLS = 48;
/** With more heads than this in a layer, there is room only for their numbers. */
const MOST_NAMED = 2;

/**
 * Steps run across, and rows down as in the cache. The future is left as paper.
 * @param {HTMLCanvasElement} canvas
 * @param {import("ntm/core/types.js").Grid} weighting
 * @param {import("ntm/draw/theme.js").Theme} theme
 */
function paintMap(canvas, { data, shape: [steps] }, theme) {
  const size = Math.min(steps, MOST_CELLS);
  const pooled = new Float32Array(size * size);
  /** @param {number} step */
  const cellOf = (step) => Math.floor((step * size) / steps);
  data.forEach((weight, index) => {
    const cell = cellOf(Math.floor(index / steps)) * size + cellOf(index % steps);
    pooled[cell] = Math.max(pooled[cell], weight);
  });
  const pen = new CanvasPen(canvas, theme, size, size, 1);
  pen.raster({ x: 0, y: 0, w: size, h: size }, size, size, (step, row) =>
    row > step ? theme.paper : mix(theme.blank, theme.read, pooled[step * size + row]),
  );
}

/**
 * @param {import("ntm/core/playback.js").Playback} playback
 * @returns {import("ntm/core/machines.js").Sidebar}
 */
export function gallery(playback) {
  const grid = h("div", {
    class: "attention-heads",
    role: "group",
    "aria-label": t("head.choose"),
  });
  const findings = h("div", { class: "story-findings" });
  /** @type {{id: string, element: HTMLElement, canvas: HTMLCanvasElement, name: HTMLElement}[]} */
  let maps = [];
  const [shapeChanged, runChanged, stepChanged] = [0, 0, 0].map(changeDetector);

  /** The buttons are kept from run to run, so that the focus stays on one. @param {AttentionHead[]} heads */
  function build(heads) {
    maps = heads.map(({ id, name: title }) => {
      const [canvas, name] = [h("canvas"), h("small")];
      const onclick = () => playback.set({ head: playback.scene.head === id ? "" : id });
      const picture = h("span", { class: "attention-map" }, canvas);
      const element = h(
        "button",
        { type: "button", title, "data-head": id, onclick },
        picture,
        name,
      );
      return { id, element, canvas, name };
    });
    const layers = heads[heads.length - 1].layer + 1;
    grid.style.setProperty("--across", String(heads.length / layers));
    grid.style.setProperty("--layers", String(layers));
    /** @param {AttentionHead} head */
    const layerName = ({ layer, number }) =>
      !number && h("b", {}, t("transformer.layer", { layer }));
    fill(grid, ...heads.flatMap((head, index) => [layerName(head), maps[index].element]));
  }

  return {
    element: sidebar("transformer.heads", grid, findings),
    render({ run, step, output, explanation }) {
      const { heads, best } = attentionHeads(run);
      if (shapeChanged(String(heads.map(({ name }) => name)))) build(heads);
      if (runChanged(run, look())) {
        const theme = themeOf(grid);
        const roomy = heads.every(({ number }) => number < MOST_NAMED);
        heads.forEach((head, index) => {
          paintMap(maps[index].canvas, head.head.weighting, theme);
          setText(
            maps[index].name,
            (roomy ? t("transformer.number", { number: head.number }) : head.number) +
              (head === best ? " ★" : ""),
          );
        });
      }
      if (!stepChanged(run, step, explanation, playback.scene.head)) return;
      const shown = shownHead(run, playback.scene);
      for (const { id, element } of maps) setPressed(element, id === shown.id);
      grid.style.setProperty("--time", String((step + 0.5) / run.trace.total_steps));
      const growth = 2 * heads.length * shown.head.keys.shape[1];
      const sizes = { total: count(growth * (step + 1)), growth: count(growth) };
      const row = output ? (explanation?.sources[step] ?? null) : null;
      const share = row === null ? 0 : Math.round(100 * at(shown.head.weighting, step)[row]);
      const byContent = heads.every(({ head }) => !head.slope && !head.window);
      const last =
        row === null
          ? finding("=", t(byContent ? "transformer.content" : "transformer.nearby"))
          : finding("↩", t("transformer.source", { row, share }));
      last.classList.add("optional");
      fill(
        findings,
        finding("★", t("transformer.best")),
        finding("+", t("transformer.size", sizes)),
        last,
      );
    },
  };
}
