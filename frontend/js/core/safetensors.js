/** Safetensors files. A trace is arrays under dotted names, and all else as JSON in the metadata. */

/**
 * @param {ArrayBuffer} buffer
 * @returns {{metadata: Record<string, string>, arrays: Record<string, import("ntm/core/types.js").Grid>}}
 */
export function decodeArrays(buffer) {
  const start = 8 + Number(new DataView(buffer).getBigUint64(0, true));
  const { __metadata__: metadata, ...listed } = JSON.parse(
    new TextDecoder().decode(new Uint8Array(buffer, 8, start - 8)),
  );
  const arrays = Object.entries(listed).map(([name, { dtype, shape, data_offsets: offsets }]) => {
    const [from, size] = [start + offsets[0], offsets[1] - offsets[0]];
    const data =
      dtype === "BOOL"
        ? Float32Array.from(new Uint8Array(buffer, from, size))
        : new Float32Array(buffer, from, size / 4);
    return [name, { data, shape }];
  });
  return { metadata, arrays: Object.fromEntries(arrays) };
}

/**
 * @param {ArrayBuffer} buffer
 * @returns {import("ntm/core/types.js").Trace}
 */
export function decodeTrace(buffer) {
  const { metadata, arrays } = decodeArrays(buffer);
  return withArrays(JSON.parse(metadata.trace), arrays);
}

/**
 * Puts each array where its dotted name says, and makes any list or head that is missing.
 * @param {Record<string, any>} trace
 * @param {Record<string, import("ntm/core/types.js").Grid>} arrays
 */
export function withArrays(trace, arrays) {
  for (const [name, grid] of Object.entries(arrays)) {
    const path = name.split(".");
    const owner = path
      .slice(0, -1)
      .reduce((part, key, at) => (part[key] ??= /^\d/.test(path[at + 1]) ? [] : {}), trace);
    owner[path[path.length - 1]] = grid;
  }
  return /** @type {import("ntm/core/types.js").Trace} */ (trace);
}
