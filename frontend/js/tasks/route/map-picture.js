/** The map: stations and links to draw on, lit by what the model reads and names. */

import { t } from "ntm/core/i18n.js";
import { editorOf } from "ntm/core/tasks.js";
import { clamp, peak, total, upTo } from "ntm/core/trace.js";
import { changeDetector, classes, h } from "ntm/draw/dom.js";
import { arrow, away, bearing, listenForDrawing } from "ntm/draw/graph.js";
import { svg } from "ntm/draw/svg.js";
import { layOut } from "ntm/tasks/route/layout.js";
import { MOST_STATIONS, stationsOf, unusedNames } from "ntm/tasks/route/map.js";
import { readAt, searchOf } from "ntm/tasks/route/search.js";
import { notifyBriefly } from "ntm/widgets/notice.js";

/** @import {Link, RouteProblem} from "ntm/tasks/route/map.js" */
/** @typedef {{trace: import("ntm/core/types.js").Trace, step: number, showsThoughts: boolean}} Progress */

/** In font sizes. */
/** @typedef {{x: number, y: number, half: number}} NamePlace A name's centre and half its width. */

const [MARGIN, LONGEST_LINK, RADIUS] = [2.4, 13, 0.8];
const LONGEST_NAME = 14;
/** The directions in which a station's name may lie. */
const SIDES = upTo(8).map((eighth) => ((eighth - 2) * Math.PI) / 4);

/** Roughly, in font sizes. A Chinese character is wider than a letter. @param {string} text */
const widthOf = (text) => total([...text].map((letter) => (letter > "\u2e7f" ? 1.1 : 0.66)));

/**
 * @param {RouteProblem} problem
 * @param {(string | undefined)[]} ends An end that is on no station makes a new one.
 */
function joined(problem, ends) {
  const { links = [] } = problem;
  const [unused, most] = [unusedNames(links), editorOf("route").sizes[1]];
  const [from, to] = ends.map((name) => name ?? String(unused.shift()));
  if (from === to || links.some((link) => link[0] === from && link[1] === to)) return problem;
  /** @type {Link[]} */
  const more = [...links, [from, to]];
  if (more.length <= most && stationsOf(more).length <= MOST_STATIONS)
    return { ...problem, links: more };
  notifyBriefly(t("route.full", { most, stations: MOST_STATIONS }));
  return problem;
}

/**
 * @param {RouteProblem} problem
 * @param {Link} gone
 */
function without(problem, gone) {
  const links = problem.links?.filter((link) => String(link) !== String(gone));
  if (!links?.length) notifyBriefly(t("route.lastLink"));
  return links?.length ? { ...problem, links } : problem;
}

export class MapPicture {
  /** @type {import("ntm/tasks/route/layout.js").Places} */
  #places = new Map();
  /** In pixels. @type {Map<string, number[]>} */
  #points = new Map();
  #radius = 0;
  #width = 0;
  /** @type {[RouteProblem, Progress | null] | null} */
  #shown = null;
  #linksChanged = changeDetector();
  #sheet = svg("svg", { role: "img" });
  #sketch = svg("path", { class: "graph-sketch" });

  /** @param {((change: (problem: RouteProblem) => RouteProblem) => void) | null} edit */
  constructor(edit) {
    this.element = h(
      "div",
      { class: classes({ graph: true, map: true, drawable: edit }) },
      this.#sheet,
    );
    new ResizeObserver(() => this.#shown && this.render(...this.#shown)).observe(this.element);
    if (!edit) return;
    const links = () => this.#shown?.[0].links ?? [];
    /** @param {number | undefined} node */
    const nameOf = (node) => stationsOf(links())[node ?? -1];
    listenForDrawing(/** @type {SVGElement} */ (this.#sheet), this.#sketch, {
      join(nodes) {
        const ends = nodes.map(nameOf);
        edit((old) => joined(old, ends));
      },
      pick(node) {
        const goal = nameOf(node);
        edit((old) => ({ ...old, goal }));
      },
      remove(edge) {
        const link = links()[edge];
        edit((old) => without(old, link));
      },
    });
  }

  /**
   * @param {RouteProblem} problem
   * @param {Progress | null} progress Null where no run of it is on screen.
   */
  render(problem, progress) {
    this.#shown = [problem, progress];
    const { links = [], start = "", goal = "" } = problem;
    if (this.#linksChanged(JSON.stringify(links))) this.#places = layOut(links, this.#places);
    this.#measure();
    const step = progress?.step ?? Infinity;
    const { hops = [], thoughts = [] } = progress ? searchOf(progress.trace) : {};
    const [taken, read] = [
      hops.filter((hop) => hop.step <= step),
      progress && readAt(progress.trace, step),
    ];
    const lines = links.map((link, at) => {
      const hop = taken.find((each) => each.link === at);
      const states = {
        now: at === step,
        waiting: at > step,
        walked: hop,
        mistaken: hop && !hop.isRight,
      };
      const [d, style] = [
        this.#arrowOf(link, links),
        `--share:${(read?.links[at] ?? 0).toFixed(3)}`,
      ];
      return svg(
        "g",
        { class: `graph-edge ${classes(states)}`, "data-edge": at, style },
        svg("path", { d, class: "graph-reach" }),
        svg("path", { d, class: "map-light" }),
        svg("path", { d }),
      );
    });
    const strays = taken
      .filter(
        ({ link, from, to }) =>
          link < 0 && from !== to && [from, to].every((name) => this.#points.has(name)),
      )
      .map(({ from, to }) =>
        svg("path", { d: this.#arrowOf([from, to], links, 0.7), class: "graph-stray mistaken" }),
      );
    const thought = progress?.showsThoughts ? thoughts.filter((each) => each.step <= step) : [];
    /** @type {NamePlace[]} */
    const names = [...this.#points.values()].map(([x, y]) => ({ x, y, half: 0 }));
    const stations = stationsOf(links).map((name, node) => {
      const number = thought.findIndex(({ named }) => named.some((each) => each.name === name)) + 1;
      const isOnRoute = taken.some(({ from, to }) => name === from || name === to);
      const role = name === start ? "start" : name === goal ? "goal" : "";
      const states = { named: number, walked: isOnRoute, end: role };
      return svg(
        "g",
        { class: `graph-node ${classes(states)}`, "data-node": node },
        ...this.#station(name, links, role, number, names),
      );
    });
    const listed = links.map((link) => link.join("→")).join(", ");
    this.#sheet.ariaLabel = t("route.label", { links: listed, start, goal });
    this.#sheet.replaceChildren(...lines, ...strays, ...stations, this.#sketch);
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const unit = parseFloat(getComputedStyle(this.element).fontSize) || 1;
    const [across, down] = [width, height].map((size, axis) => {
      const values = [...this.#places.values()].map((place) => place[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      const scale = clamp((size - 2 * MARGIN * unit) / (high - low || 1), 0, LONGEST_LINK * unit);
      return (/** @type {number} */ value) => size / 2 + (value - (low + high) / 2) * scale;
    });
    [this.#radius, this.#width] = [RADIUS * unit, width];
    this.#points = new Map([...this.#places].map(([name, [x, y]]) => [name, [across(x), down(y)]]));
  }

  /**
   * A link's arrow. It curves if another goes the opposite way.
   * @param {Link} link
   * @param {Link[]} links
   */
  #arrowOf([from, to], links, bend = 0) {
    const [start, end] = [from, to].map((name) => this.#points.get(name) ?? [0, 0]);
    const returns = links.some((other) => other[0] === to && other[1] === from);
    return arrow(start, end, this.#radius, returns ? 0.7 : bend);
  }

  /**
   * A circle, and the name on the side that is farthest from any link and free of other names.
   * @param {string} name
   * @param {Link[]} links
   * @param {string} role
   * @param {number} number The thinking step that named it, or 0.
   * @param {NamePlace[]} names The stations, and the names placed so far. This one is added.
   */
  #station(name, links, role, number, names) {
    const point = this.#points.get(name) ?? [0, 0];
    const used = links
      .filter((link) => link.includes(name))
      .map((link) => bearing(point, this.#points.get(link[Number(link[0] === name)]) ?? point));
    const letters = [...name];
    const cut =
      letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
    const text = role ? t(`route.${role}Named`, { name: cut }) : cut;
    const [[cx, cy], half] = [point, (widthOf(text) * this.#radius) / RADIUS / 2];
    const places = SIDES.map((side) => {
      const [x, y] = away(point, side, 2 * this.#radius);
      const wanted = x + Math.round(Math.cos(side)) * (half - 0.5 * this.#radius);
      const inside = clamp(wanted, half, this.#width - half);
      const crowding = Math.max(...used.map((angle) => Math.cos(angle - side)));
      // A name that has to move to stay in the picture could cover its own station.
      const covers = inside !== wanted && Math.abs(Math.sin(side)) < 0.9;
      const meets = names.some(
        (other) =>
          Math.abs(other.x - inside) < other.half + half + this.#radius &&
          Math.abs(other.y - y) < 1.9 * this.#radius &&
          (other.x !== cx || other.y !== cy),
      );
      return {
        x: inside,
        y,
        merit: 0.3 * Math.abs(Math.sin(side)) - crowding - 3 * Number(covers || meets),
      };
    });
    const { x, y } = places[peak(places.map(({ merit }) => merit))];
    names.push({ x, y, half });
    return [
      ...(role ? [svg("circle", { cx, cy, r: 1.3 * this.#radius })] : []),
      svg("circle", { cx, cy, r: this.#radius }),
      svg("text", { x: cx, y: cy }, number ? String(number) : role === "goal" ? "★" : ""),
      svg("text", { x, y, class: "map-name" }, text),
    ];
  }
}
