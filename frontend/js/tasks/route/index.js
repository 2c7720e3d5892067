/** Route: a shortest way from a start to a goal, on a map of one-way links. */

import { generated } from "ntm/core/forms.js";
import { t } from "ntm/core/i18n.js";
import { MapPicture } from "ntm/tasks/route/map-picture.js";
import { runnable, shortfall, withSize } from "ntm/tasks/route/map.js";
import { scratchpad } from "ntm/tasks/route/scratchpad.js";
import { clauses, mapStage, ribbons } from "ntm/tasks/route/story.js";

/** @import {RouteProblem} from "ntm/tasks/route/map.js" */

/** A name that is not one word is quoted, so that it reads back whole. @param {string} [name] */
const quoted = (name = "") => (/^[\p{L}\p{N}]+$/u.test(name) ? name : `"${name}"`);

/** @type {import("ntm/core/forms.js").Form<RouteProblem>} */
const form = {
  name: "map",
  alphabet: null,
  write({ links = [], start, goal }) {
    const chains = links.map(([from, to], at) =>
      links[at - 1]?.[1] === from
        ? `→${quoted(to)}`
        : `${at ? ", " : ""}${quoted(from)}→${quoted(to)}`,
    );
    return `${t("route.write", { start: quoted(start), goal: quoted(goal) })}; ${chains.join("")}`;
  },
  sample: generated,
  resized: (problem, size) =>
    size < Number(problem.links?.length) ? null : withSize(problem, size),
  // The links are out of order, and two ways lead to the goal, of which one is longer.
  example: {
    links: [
      ["Bridge", "School"],
      ["Park", "Bridge"],
      ["Market", "Library"],
      ["School", "Harbour"],
      ["Park", "Zoo"],
      ["Tower", "Bridge"],
      ["Market", "Museum"],
      ["Library", "Tower"],
      ["Home", "Park"],
      ["Home", "Market"],
    ],
    start: "Home",
    goal: "Harbour",
  },
  notation: true,
};

/** @type {import("ntm/core/tasks.js").TaskView<RouteProblem>} */
export const route = {
  name: "route",
  editor: () => ({
    unit: "links",
    size: ({ links = [] }) => links.length,
    resize: (problem, size) => withSize(problem, size) ?? generated(size),
    clear: (problem) => ({ ...problem, links: [["A", "B"]], start: "A", goal: "B" }),
    vectorAt: () => undefined,
    limits: { runnable, shortfall },
  }),
  form,
  phrase: (stations) => stations.join("→"),
  story: { stage: mapStage, aside: scratchpad, clauses, ribbons },
  drawing(edit) {
    const map = new MapPicture(edit);
    return {
      title: t("route.title"),
      hint: t("route.hint"),
      element: map.element,
      render: (problem) => map.render(problem, null),
    };
  },
};
