/** Drawing on the graph with a pointer: a drag makes an edge, and a click picks or removes. */

import { t } from "ntm/core/i18n.js";
import { unusedNodes, withEdge } from "ntm/tasks/path/editor.js";
import { notifyBriefly } from "ntm/widgets/notice.js";

/** @import {PathProblem} from "ntm/tasks/path/editor.js" */

/**
 * Adds an edge. An end that is not on a node creates a new node.
 * @param {PathProblem} problem
 * @param {(number | undefined)[]} ends
 * @param {number} most The largest number of edges.
 */
function joined(problem, ends, most) {
  const unused = unusedNodes(problem.edges ?? []);
  const [from, to] = ends.map((node) => node ?? unused.shift());
  const made = from !== undefined && to !== undefined && withEdge(problem, [from, to]);
  const size = made ? Number(made.edges?.length) : Infinity;
  if (made && size <= Math.max(most, problem.edges?.length ?? 0)) return made;
  notifyBriefly(t("graph.full", { most }));
  return problem;
}

/**
 * @param {PathProblem} problem
 * @param {number} node
 */
function withoutEdge(problem, node) {
  const edges = problem.edges?.filter(([from]) => from !== node);
  if (!edges?.length) notifyBriefly(t("graph.lastEdge"));
  return edges?.length ? { ...problem, edges } : problem;
}

/**
 * An edge is known by the node that it leaves.
 * @param {import("ntm/core/editor.js").Edit} edit
 * @param {number} most The largest number of edges.
 * @returns {import("ntm/draw/graph.js").Gestures}
 */
export const graphEdits = (edit, most) => ({
  join: (ends) => edit((old) => joined(old, ends, most)),
  pick: (start) => edit((old) => ({ ...old, start })),
  remove: (edge) => edit((old) => withoutEdge(old, edge)),
});
