/** The Neural GPU: no heads, and every cell updates at once. */

import { firstOf } from "ntm/core/locations.js";
import { editorOf } from "ntm/core/tasks.js";
import { drawBands } from "ntm/draw/bands.js";
import { h, show } from "ntm/draw/dom.js";
import { bandsOf, plan } from "ntm/machines/neural-gpu/details.js";
import { rounds } from "ntm/machines/neural-gpu/figure.js";
import { spreadStage } from "ntm/machines/neural-gpu/spread.js";
import { stripStage } from "ntm/machines/neural-gpu/stage.js";
import { isSpread, stripOf } from "ntm/machines/neural-gpu/strip.js";
import { clauses, ribbons, ruleSidebar } from "ntm/machines/neural-gpu/words.js";
import { Panels } from "ntm/machines/parts/panels.js";

/** @type {import("ntm/core/machines.js").Machine} */
export const neuralGpu = {
  kind: "neural-gpu",
  figures: [rounds],
  drawers: [],
  phases: [],
  runFields: ["in_use", "renewal", "readout", "read_at"],
  drawRun: (pen, trace) =>
    drawBands(pen, bandsOf(trace), {
      arc: firstOf(stripOf(trace).cells, trace.memory_locations ?? 0),
    }),
  details: (playback, canRerun) => new Panels(playback, canRerun, plan(playback)),
  story: {
    clauses,
    ribbons,
    stage(playback) {
      const [table, picture] = [stripStage(playback), spreadStage(playback)];
      return {
        element: h("div", { style: "display:contents" }, table.element, picture.element),
        render(moment, model) {
          const used = isSpread(moment.run.trace) ? picture : table;
          for (const each of [table, picture]) show(each.element, each === used);
          used.render(moment, model);
        },
      };
    },
    aside: ruleSidebar,
    draws: (task) => Boolean(editorOf(task).operation),
  },
};
