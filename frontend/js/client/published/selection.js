/** The `fields` and `steps` of a request, applied to a trace that was made or recorded whole. */

/** @import {Trace} from "ntm/core/types.js" */

/**
 * @param {string[] | undefined} fields
 * @param {string} name Such as `read_heads.0.key`.
 */
export const isWanted = (fields, name) =>
  !fields || fields.includes(name.replace(/\.\d+/, "")) || fields.includes(name.split(".")[0]);

/**
 * The trace with only some of its steps.
 * @param {Trace} trace
 * @param {[number, number]} [steps] The first and the last.
 * @returns {Trace}
 */
export function withSteps(trace, steps) {
  if (!steps) return trace;
  const [first, end] = [steps[0] - trace.steps[0], steps[1] + 1 - trace.steps[0]];
  /** @param {any} owner @returns {any} */
  const cut = (owner) =>
    Object.fromEntries(
      Object.entries(owner).map(([name, value]) => {
        if (name.endsWith("_heads")) return [name, value.map(cut)];
        if (!value?.shape || name.startsWith("initial_")) return [name, value];
        const [size, [, ...rest]] = [value.data.length / value.shape[0], value.shape];
        return [
          name,
          { data: value.data.subarray(first * size, end * size), shape: [end - first, ...rest] },
        ];
      }),
    );
  return { ...cut(trace), steps };
}
