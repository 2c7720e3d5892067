/** What the pictures of graphs share: arrows between circles, and drawing with a pointer. */

/**
 * @typedef {object} Gestures Nodes and edges are known by their `data-node` and `data-edge`.
 * @property {(ends: (number | undefined)[]) => void} join A drag. An end that
 *   is on no node is undefined.
 * @property {(node: number) => void} pick A click on a node.
 * @property {(edge: number) => void} remove A click on an edge.
 */

/** In node radii. */
const BARB = 0.55;
/** In pixels. A press that moves less is a click. */
const LEAST_DRAG = 12;

/**
 * @param {number[]} point
 * @param {number} angle
 * @param {number} distance
 */
export const away = ([x, y], angle, distance) => [
  x + distance * Math.cos(angle),
  y + distance * Math.sin(angle),
];

/** @type {(from: number[], to: number[]) => number} */
export const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/**
 * The path of an arrow between two circles, or from one back to itself.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} radius
 * @param {number} bend How far it bows to its left, in radii.
 */
export function arrow(from, to, radius, bend) {
  const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const bow = away(middle, bearing(from, to) - Math.PI / 2, 2 * bend * radius);
  const [out, back] =
    from === to ? [-0.6, 0.6].map((angle) => away(from, angle, 3.3 * radius)) : [bow, bow];
  const heading = bearing(to, back);
  const tip = away(to, heading, 1.15 * radius);
  const [left, right] = [-0.5, 0.5].map((side) => away(tip, heading + side, BARB * radius));
  return `M${away(from, bearing(from, out), radius)}C${out} ${back} ${tip}M${left}L${tip} ${right}`;
}

/**
 * The node or edge that is under the pointer.
 * @param {PointerEvent} event
 * @param {"node" | "edge"} kind
 */
function under({ clientX, clientY }, kind) {
  const found = document.elementFromPoint(clientX, clientY)?.closest(`[data-${kind}]`);
  return found ? Number(found.getAttribute(`data-${kind}`)) : undefined;
}

/**
 * @param {SVGElement} sheet
 * @param {Element} line The path that shows the edge being drawn.
 * @param {Gestures} on
 */
export function listenForDrawing(sheet, line, on) {
  /** @param {number[][] | null} ends */
  const sketch = (ends) => line.setAttribute("d", ends ? `M${ends[0]}L${ends[1]}` : "");
  /** @type {{at: number[], node?: number, edge?: number, dragged: boolean} | null} */
  let press = null;
  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = sheet.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
  function release() {
    press = null;
    sketch(null);
  }
  sheet.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const [node, edge] = [under(event, "node"), under(event, "edge")];
    press = { at: pointOf(event), node, edge, dragged: false };
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", (event) => {
    if (!press) return;
    const [x, y] = pointOf(event);
    // Moving within a node is still a click. Leaving it and coming back draws a loop.
    press.dragged ||=
      Math.hypot(x - press.at[0], y - press.at[1]) > LEAST_DRAG &&
      (press.node === undefined || under(event, "node") !== press.node);
    if (press.dragged) sketch([press.at, [x, y]]);
  });
  sheet.addEventListener("pointercancel", release);
  sheet.addEventListener("pointerup", (event) => {
    if (!press) return;
    const { node, edge, dragged } = press;
    const target = under(event, "node");
    const inside = sheet.contains(document.elementFromPoint(event.clientX, event.clientY));
    release();
    if (!inside) return;
    if (dragged) on.join([node, target]);
    else if (node !== undefined) on.pick(node);
    else if (edge !== undefined) on.remove(edge);
  });
}
