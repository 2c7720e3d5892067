/** The graph of the path task, with the walk that the network has given so far. */

import { t } from "ntm/core/i18n.js";
import { changeDetector, classes, h } from "ntm/draw/dom.js";
import { arrow, listenForDrawing } from "ntm/draw/graph.js";
import { svg } from "ntm/draw/svg.js";
import { graphEdits } from "ntm/tasks/path/graph-drawing.js";
import { layOut, ROWS, runsThrough, spanOf } from "ntm/tasks/path/graph-layout.js";

/** @import {Edge, PathProblem} from "ntm/tasks/path/editor.js" */
/** @import {Cell} from "ntm/tasks/path/graph-layout.js" */

/**
 * @typedef {{node: number, right: boolean}} Hop
 * @typedef {{step: number, hops: Hop[]}} Progress Edge k is given at step k.
 */

/** These sizes are in node radii. */
const [WIDEST_STEP, NARROWEST_STEP, MARGIN] = [3.6, 1.75, 1.9];
/** A node's radius, as a share of the picture's height. */
const RADIUS = 0.108;

export class Graph {
  /** @type {import("ntm/tasks/path/graph-layout.js").Places} */
  #cells = new Map();
  /** In pixels. @type {Map<number, number[]>} */
  #points = new Map();
  #radius = 0;
  /** @type {[PathProblem, Progress | null] | null} */
  #shown = null;
  #edgesChanged = changeDetector();
  #sheet = svg("svg", { role: "img" });
  #sketch = svg("path", { class: "graph-sketch" });

  /**
   * @param {import("ntm/core/editor.js").Edit | null} edit
   * @param {number} most The largest number of edges.
   */
  constructor(edit, most) {
    this.element = h("div", { class: edit ? "graph drawable" : "graph" }, this.#sheet);
    new ResizeObserver(() => this.#shown && this.render(...this.#shown)).observe(this.element);
    if (!edit) return;
    listenForDrawing(/** @type {SVGElement} */ (this.#sheet), this.#sketch, graphEdits(edit, most));
  }

  /**
   * @param {PathProblem} problem
   * @param {Progress | null} progress Null where no run of it is on screen.
   */
  render(problem, progress) {
    this.#shown = [problem, progress];
    const { edges = [], start = 0 } = problem;
    if (this.#edgesChanged(String(edges))) this.#cells = layOut(edges);
    this.#measure();
    const { step = Infinity, hops = [] } = progress ?? {};
    const walk = [start, ...hops.map(({ node }) => node)];
    const taken = hops.map(({ node, right }, at) => right && `${walk[at]},${node}`);
    const lines = edges.map((edge, at) => {
      const walked = taken.includes(String(edge));
      const state = at === step ? "now" : at > step ? "waiting" : walked ? "walked" : "";
      const d = this.#arrowOf(edge, edges);
      return svg(
        "g",
        { class: `graph-edge ${state}`, "data-edge": edge[0] },
        svg("path", { d, class: "graph-reach" }),
        svg("path", { d }),
      );
    });
    const here = step >= edges.length && progress ? walk.at(-1) : undefined;
    const nodes = [...this.#points].map(([node, [cx, cy]]) => {
      const last = hops.findLast((hop) => hop.node === node);
      const state = classes({
        start: node === start,
        here: node === here,
        walked: last?.right,
        mistaken: last && !last.right,
      });
      return svg(
        "g",
        { class: `graph-node ${state}`, "data-node": node },
        ...(node === start ? [svg("circle", { cx, cy, r: 1.25 * this.#radius })] : []),
        svg("circle", { cx, cy, r: this.#radius }),
        svg("text", { x: cx, y: cy }, String(node)),
      );
    });
    this.#sheet.ariaLabel = t("graph.label", {
      edges: edges.map((edge) => edge.join("→")).join(", "),
      start,
    });
    const strays = this.#strays(start, hops, edges);
    this.#sheet.replaceChildren(...lines, ...strays.lines, ...nodes, ...strays.tag, this.#sketch);
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const [, last] = spanOf(this.#cells, 0);
    const radius = Math.min(RADIUS * height, width / (NARROWEST_STEP * last + 2 * MARGIN + 1));
    const pitch = Math.min(WIDEST_STEP * radius, (width - (2 * MARGIN + 1) * radius) / (last || 1));
    const [top, bottom] = spanOf(this.#cells, 1);
    const rise = (height - 2.6 * radius) / Math.max(ROWS - 1.6, bottom - top);
    this.#radius = radius;
    this.element.style.setProperty("--radius", `${radius}px`);
    this.#points = new Map(
      [...this.#cells].map(([node, [x, row]]) => [
        node,
        [width / 2 + (x - last / 2) * pitch, height / 2 + (row - (top + bottom) / 2) * rise],
      ]),
    );
  }

  /**
   * An edge's arrow. It curves to avoid a node, or an edge in the opposite direction.
   * @param {Edge} edge
   * @param {Edge[]} edges
   */
  #arrowOf([from, to], edges, bend = 0) {
    const [a, b] = [from, to].map((node) => /** @type {Cell} */ (this.#cells.get(node)));
    const [start, end] = [from, to].map((node) => this.#points.get(node) ?? [0, 0]);
    const blocked = [...this.#cells.values()].some((cell) => runsThrough(a, b, cell));
    const returns = edges.some((other) => other[0] === to && other[1] === from);
    // Towards the middle, where there is room.
    const inward = a[1] + b[1] < ROWS - 1 === a[0] < b[0] ? -1 : 1;
    return arrow(start, end, this.#radius, blocked ? inward : returns ? 0.45 : bend * inward);
  }

  /**
   * Draws the hops that are wrong or follow no edge. A hop to a node that is not in the graph has
   * nowhere to point, so the latest one is shown as a label on the node that it left.
   * @param {number} start
   * @param {Hop[]} hops
   * @param {Edge[]} edges
   */
  #strays(start, hops, edges) {
    const following = new Map(edges);
    const lines = [];
    let [from, lost] = [start, NaN];
    for (const { node, right } of hops) {
      const wasOnGraph = Number.isNaN(lost);
      lost = this.#points.has(node) ? NaN : node;
      if (lost === node) continue;
      if (wasOnGraph && (!right || following.get(from) !== node)) {
        const d = this.#arrowOf([from, node], edges, 0.7);
        lines.push(svg("path", { d, class: `graph-stray ${right ? "" : "mistaken"}` }));
      }
      from = node;
    }
    const [x, y] = this.#points.get(from) ?? [0, 0];
    const side = y > 2 * this.#radius ? -1 : 1;
    const place = { x: x + 1.9 * this.#radius, y: y + 1.25 * side * this.#radius };
    const tag = svg("text", { ...place, class: "graph-lost" }, `✗ ${lost}`);
    return { lines, tag: Number.isNaN(lost) ? [] : [tag] };
  }
}
