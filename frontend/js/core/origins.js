/** Which step's write a read came from, and which steps are for thinking. */

import { taskOf } from "ntm/core/tasks.js";
import { at, upTo } from "ntm/core/trace.js";

/** @import {Head, Trace} from "ntm/core/types.js" */

/** In any task, an input mark of this name is a step for thinking, whose output is not scored. */
const THINK = "think";

/**
 * For each step, the share of a head's read that comes from what was written then. A later write
 * takes over a location in proportion to its weight. An edit takes all of it.
 * @param {Trace} trace
 * @param {Head} head
 * @param {number} step
 */
export function sharesRead(trace, head, step) {
  const left = at(head.weighting, step).slice();
  // A Transformer keeps a row for each step.
  if (!trace.write_heads?.length) return left;
  const shares = new Float32Array(trace.total_steps);
  for (let time = step; time >= 0; time--) {
    for (const { weighting } of trace.write_heads) {
      at(weighting, time).forEach((weight, location) => {
        shares[time] += weight * left[location];
        left[location] *= 1 - weight;
      });
    }
    for (const edit of trace.memory_edits) if (edit.step === time) left[edit.location] = 0;
  }
  return shares;
}

/** The same for all read heads: each step's largest share. @param {Trace} trace @param {number} step */
export function mostRead(trace, step) {
  const all = (trace.read_heads ?? []).map((head) => sharesRead(trace, head, step));
  return upTo(trace.total_steps).map((time) => Math.max(0, ...all.map((shares) => shares[time])));
}

/** @param {Trace} trace */
export function thinkingSteps({ task, inputs }) {
  const marks = taskOf(task)?.input_marks ?? [];
  if (!marks.includes(THINK)) return [];
  const channel = inputs.shape[1] - marks.length + marks.indexOf(THINK);
  return upTo(inputs.shape[0]).filter((step) => at(inputs, step)[channel]);
}
