/** Two mistakes that raise no error: a cosine with no epsilon, and training on long sequences at once. */

import { client } from "ntm/client/index.js";
import { addressingAt } from "ntm/core/addressing.js";
import { count, fixed, t } from "ntm/core/i18n.js";
import { dot, total, upTo } from "ntm/core/trace.js";
import { costCurves, costSeries } from "ntm/draw/curves.js";
import { h } from "ntm/draw/dom.js";
import { Plot } from "ntm/draw/plot.js";
import { bar, markedIf, memoryColumns, table } from "ntm/pages/lesson/pictures/table.js";

/** @typedef {{curriculum: boolean, curve: {sequences: number, cost_bits: number, wrong_bits: number}[]}} Recorded */

/** A training with more wrong bits than this has not learned to copy. */
const UNLEARNED_BITS = 10;

/**
 * The run's own lookup, beside the same lookup worked out with no epsilon.
 * @type {import("ntm/pages/lesson/pictures/index.js").Draw}
 */
export function cosine(evidence, _show, step) {
  const { key, beta, content } = addressingAt(evidence.trace.read_heads[0], step);
  const memory = memoryColumns(evidence, step);
  /** @param {ArrayLike<number>} vector */
  const length = (vector) => Math.sqrt(dot(vector, vector));
  const rows = upTo(content.length).map(memory.numbers);
  const bare = rows.map((row) => dot(key, row) / (length(key) * length(row)));
  const sum = total(bare.map((each) => Math.exp(beta * each)));
  /** @param {number} value */
  const printed = (value) =>
    Number.isNaN(value) ? h("b", { class: "wrong" }, "NaN") : fixed(value);
  const lines = upTo(5, 1).map((location) => ({
    kind: markedIf(Number.isNaN(bare[location])),
    cells: [
      ...memory.of(location),
      fixed(length(rows[location]), 1),
      printed(bare[location]),
      printed(Math.exp(beta * bare[location]) / sum),
      bar(content[location], "read"),
    ],
  }));
  const titles = ["bare", "bareWeight", "safeWeight"].map((name) => t(`lesson.cosine.${name}`));
  return {
    element: table(
      `${memory.widths} auto 1fr 1fr minmax(4em, 2fr)`,
      [...memory.titles, "‖M‖", ...titles],
      lines,
    ),
    facts: { location: bare.findIndex(Number.isNaN) },
  };
}

/**
 * The trainings that `python -m benchmarks.record_failure` recorded.
 * @param {import("ntm/shell/site.js").Site} site
 * @returns {import("ntm/pages/lesson/pictures/index.js").Picture}
 */
export function failure(site) {
  const plot = new Plot(site.playback, "cost");
  const recordings = site.latest(
    () => /** @type {Promise<Recorded[]>} */ (client.asset("data/failure.json")),
  );
  return {
    render() {
      recordings.want(null);
      const runs = recordings.answer ?? [];
      const series = runs.map(({ curriculum, curve }, at) => {
        const isFirst = runs.findIndex((each) => each.curriculum === curriculum) === at;
        const name = isFirst ? t(`lesson.failure.${curriculum ? "with" : "without"}`) : "";
        return costSeries(
          name,
          curve,
          curriculum ? { colour: "muted", dash: "dot" } : { colour: "negative", width: 3 },
        );
      });
      const sequences = runs[0]?.curve.at(-1)?.sequences ?? 0;
      if (runs.length) plot.update({ ...costCurves(series), xEnd: sequences, fromZero: true });
      const [failedWith, failed] = [true, false].map(
        (wanted) =>
          runs.filter(
            ({ curriculum, curve }) =>
              curriculum === wanted && Number(curve.at(-1)?.wrong_bits) > UNLEARNED_BITS,
          ).length,
      );
      const facts = {
        seeds: runs.length / 2,
        learned: runs.length / 2 - failedWith,
        failed,
        sequences: count(sequences),
      };
      return { element: plot.element, facts, help: "", request: null };
    },
  };
}
