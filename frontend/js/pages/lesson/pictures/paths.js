/** Where the heads go in a whole run: time across, locations down, and the letters on top. */

import { t } from "ntm/core/i18n.js";
import { IN_USE, locationsOf } from "ntm/core/locations.js";
import { at, pathOf, ringDistance, upTo } from "ntm/core/trace.js";
import { classes, h } from "ntm/draw/dom.js";
import { across, character, contentsAt, runOf } from "ntm/pages/lesson/pictures/table.js";
import { kindName } from "ntm/pages/lesson/words.js";

/** @import {Run, RunHead} from "ntm/core/run.js" */
/** @import {Child} from "ntm/draw/dom.js" */

/** A lighter weight would not show. */
const FAINTEST = 0.04;
/** In a longer run a mark has no room for its name. */
const MOST_NAMED = 20;
const MOST_ON_A_PHONE = 32;
const [FEWEST_ROWS, MOST_ROWS] = [4, 15];

/**
 * Which steps of which heads to draw: the first write head before `readsFrom` (or throughout, with
 * `allWrites`), and one read head from then on.
 * @param {Run} run
 * @param {{head?: number, readsFrom?: number, allWrites?: boolean}} show
 * @returns {[RunHead, number[]][]}
 */
function atWork({ heads, answersFrom, trace }, { head = 0, readsFrom = answersFrom, allWrites }) {
  const spans = {
    "write:0": upTo(allWrites ? trace.total_steps : readsFrom - 1),
    [`read:${head}`]: upTo(trace.total_steps - readsFrom, readsFrom),
  };
  return heads.filter(({ id }) => id in spans).map((each) => [each, spans[each.id]]);
}

/**
 * The stretch of the ring that the heads visit most.
 * @param {[RunHead, number[]][]} work
 * @param {number} size
 */
function rowsFor(work, size) {
  if (size <= MOST_ROWS) return upTo(size);
  const visits = work
    .flatMap(([{ peaks }, steps]) => steps.map((step) => peaks[step]))
    .filter(({ weight }) => weight > IN_USE)
    .map(({ location }) => ringDistance(0, location, size));
  const [best = [0]] = visits
    .map((first) => visits.filter((each) => each >= first && each < first + MOST_ROWS))
    .sort((a, b) => b.length - a.length);
  const [first, last] = [Math.min(...best), Math.max(...best)];
  return locationsOf({ start: first, size: Math.max(FEWEST_ROWS, last - first + 1), ring: size });
}

/**
 * @param {Run} run
 * @param {object} options
 * @param {number} [options.head] Which read head.
 * @param {number} [options.readsFrom]
 * @param {boolean} [options.allWrites]
 * @param {number} [options.until] The last step to draw.
 * @param {Run} [options.untouched] Where the heads would have been.
 * @param {(location: number) => Child} [options.holds]
 */
export function pathsOf(run, options) {
  const { trace, inputs, outputs } = run;
  const { until = Infinity, readsFrom = run.answersFrom, untouched, holds } = options;
  const [work, usual] = [atWork(run, options), untouched ? atWork(untouched, options) : []];
  const rows = rowsFor([...work, ...usual], trace.memory_locations ?? 0);
  /** Row -2 has the legend and -1 the letters; columns -2 and -1 name the locations. */
  const area = (/** @type {number[]} */ ...[row, step, height = 1, width = 1]) =>
    `grid-area:${row + 3}/${step + 3}/span ${height}/span ${width}`;
  /** @param {string} kind @param {string} style @param {...Child} content */
  const part = (kind, style, ...content) => h("div", { class: kind, style }, ...content);

  const marks = work.flatMap(([{ head, side }, steps]) =>
    steps
      .filter((step) => step <= until)
      .flatMap((step) =>
        rows.map((location, row) => {
          const weight = at(head.weighting, step)[location];
          return weight > FAINTEST && part(`visit ${side}`, `${area(row, step)};opacity:${weight}`);
        }),
      ),
  );
  const missed = usual.flatMap(([{ peaks, side }, steps], index) => {
    const path = pathOf(work[index][0].head.weighting);
    return steps.map((step) => {
      const row = rows.indexOf(peaks[step].location);
      return row >= 0 && path[step] !== rows[row] && part(`missed ${side}`, area(row, step));
    });
  });
  const letters = [...inputs, ...outputs.filter(({ step }) => step <= until)].map((entry) =>
    part(
      "characters",
      area(-1, entry.step),
      character(entry),
      entry.mark && h("small", {}, entry.mark),
    ),
  );
  const steps = trace.total_steps;
  const reading = [
    t("lesson.paths.read"),
    missed.some(Boolean) && h("small", {}, t("lesson.paths.missed")),
  ];
  return h(
    "div",
    {
      class: classes({ paths: true, crowded: steps > MOST_NAMED, long: steps > MOST_ON_A_PHONE }),
      role: "img",
      "aria-label": t("lesson.paths"),
      style: `--steps:${steps};--rows:${rows.length}`,
    },
    part("muted side", area(-1, -2, 1, 2), t("lesson.location")),
    part("phase write", area(-2, 0, 1, readsFrom), t("lesson.paths.write")),
    part("phase read", area(-2, readsFrom, 1, steps - readsFrom), ...reading),
    ...rows.flatMap((location, row) => [
      part("muted side", area(row, -2), String(location)),
      part("side", area(row, -1), holds?.(location)),
      part("lane", area(row, 0, 1, steps)),
    ]),
    ...letters,
    ...marks,
    ...missed,
  );
}

/** With `show.versus`, a second run is drawn alongside. Without it, a second run is drawn dashed. @type {import("ntm/pages/lesson/pictures/index.js").Draw} */
export function paths(evidence, show, step) {
  const [other] = evidence.beside;
  const run = runOf(evidence);
  const firstWrong = run.outputs.findIndex(({ instead }) => instead);
  const letters = run.inputs.filter(({ mark }) => !mark).length;
  const facts = { pass: Math.floor(firstWrong / letters) + 1 };
  /** @param {import("ntm/pages/lesson/evidence.js").Ran} ran @param {Run} [untouched] */
  const draw = (ran, untouched) => {
    const holds = contentsAt(ran, Math.min(step, run.answersFrom - 2));
    return pathsOf(runOf(ran), { ...show, until: step, untouched, holds });
  };
  if (!show.versus) return { element: draw(evidence, other && runOf(other)), facts };
  const panes = [other, evidence].map((ran) =>
    h("div", { class: "pane" }, h("h3", {}, kindName(ran.model.kind)), draw(ran)),
  );
  return { element: across(...panes), facts };
}
