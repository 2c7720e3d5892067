/** The model and its rival on inputs as long as those of training, and far longer. */

import { listed, t } from "ntm/core/i18n.js";
import { modelName } from "ntm/core/models.js";
import { answeredLength, editorOf, optionTitle } from "ntm/core/tasks.js";
import { scoredSteps } from "ntm/core/trace.js";
import { score } from "ntm/draw/figures/arrays.js";
import { drawStrips } from "ntm/draw/figures/strips.js";
import { joinClauses } from "ntm/draw/figures/words.js";
import { literal } from "ntm/draw/plotly.js";
import { answerStrips } from "ntm/pages/explore/figures/answers.js";
import { helpNote, rivalPair } from "ntm/pages/explore/figures/rivals.js";

/** @import {ModelDetail, Task, Trace} from "ntm/core/types.js" */
/** @import {Figure} from "ntm/draw/figures/types.js" */
/** @typedef {{problem: Record<string, number>, traces: Trace[]}} Trial A trace for each model. */

/** The paper trains copy to length 20, and shows it at 50 and 120. */
const STRETCHES = [1, 2.5, 6];

/**
 * The largest problem of training, then larger ones. A task with options doubles each in turn.
 * @param {Task} task
 * @param {ModelDetail} model
 * @returns {Record<string, number>[]}
 */
function problemsOf({ name: task, lengths: [, most], options }, model) {
  const trained = model.training_lengths[1];
  if (options.length) {
    const measured = model.error_by_size[0]?.options ?? {};
    const usual = Object.fromEntries(
      options.map((each) => [each.name, measured[each.name] ?? each.default]),
    );
    const { name, most: limit } = options[0];
    const base = { length: trained, ...usual };
    return [
      base,
      { ...base, length: Math.min(2 * trained, most) },
      { ...base, [name]: Math.min(2 * usual[name], limit) },
    ];
  }
  const limits = [trained, (trained + most) / 2, most];
  const lengths = STRETCHES.map((by, index) => Math.ceil(Math.min(by * trained, limits[index])));
  const answered = lengths.map((length) => answeredLength(task, length));
  return [...new Set(answered)].map((length) => ({ length }));
}

/**
 * @param {Task} task
 * @param {Record<string, number>} problem
 */
function sizeName(task, { length, ...options }) {
  const others = Object.entries(options).map(([name, value]) => `${optionTitle(name)} ${value}`);
  return [`${t(`size.${editorOf(task.name).unit}`)} ${length}`, ...others].join(t("figures.comma"));
}

/** @type {Figure} */
export const longer = {
  id: "longer",
  applies: ({ trace, task, rivals, canRun }) =>
    canRun &&
    rivals[0]?.training.sequences > 0 &&
    Boolean(trace.targets) &&
    !trace.optimal &&
    task.lengths[1] > rivals[0].training_lengths[1],
  tall: () => 96,
  note: ({ rivals }) => `${t("figures.longer.note")} ${helpNote(rivalPair(rivals))}`,
  async load(source, { task, rivals }) {
    const fields = ["outputs", "targets", "scored"];
    /** @type {Trial[]} */
    const trials = [];
    for (const problem of problemsOf(task, await source.detail(rivals[0].id))) {
      const runs = rivalPair(rivals).map(({ id }) =>
        source.run({ model: id, problem: { ...problem, seed: 0 }, fields }),
      );
      trials.push({ problem, traces: await Promise.all(runs) });
    }
    return trials;
  },
  draw(sheet, { task, rivals }, /** @type {Trial[]} */ trials) {
    const { u, narrow } = sheet;
    const names = rivalPair(rivals).map((model) => literal(modelName(model)));
    const widths = trials.map(({ traces }) => scoredSteps(traces[0]).length ** 0.25);
    sheet.columns(widths).forEach((box, column) => {
      const { problem, traces } = trials[column];
      const steps = scoredSteps(traces[0]);
      const strips = traces.flatMap((trace, index) => {
        const [targets, outputs, errors] = answerStrips(trace, task);
        const answered = [
          { ...outputs, title: names[index] },
          { ...errors, title: errors.title + sheet.aside(t("figures.longer.wrong", score(trace))) },
        ];
        return index ? answered : [targets, ...answered];
      });
      const fromFirst = strips.map((strip) => ({
        ...strip,
        z: strip.z?.map((row) => row.slice(steps[0])),
      }));
      const below = { ...box, y: box.y + 1.6 * u, h: box.h - 1.6 * u };
      const sharing = narrow ? {} : { bare: column > 0, unscaled: column < trials.length - 1 };
      const span = [steps[0], traces[0].total_steps - 1];
      const [{ box: top }] = drawStrips(sheet, below, fromFirst, span, sharing);
      const heading = literal(sizeName(task, problem));
      sheet.frame({ x: top.x, y: box.y + 1.6 * u, w: top.w, h: 0 }, "muted");
      sheet.text(top.x + top.w / 2, box.y + 0.8 * u, heading, "ink");
    });
  },
  caption({ rivals, task }, /** @type {Trial[]} */ trials) {
    const results = rivalPair(rivals).map((model, index) => {
      const counts = listed(trials.map(({ traces }) => score(traces[index]).wrong));
      return t("figures.longer.result", { model: modelName(model), counts });
    });
    return t(task.symbols ? "figures.longer.symbols" : "figures.longer.caption", {
      results: joinClauses(results),
    });
  },
};
