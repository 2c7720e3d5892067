/** The layers that the NTM and the plain LSTM are made of, and that LSTM. */

/**
 * @typedef {Record<string, Float32Array>} Weights By their names in `weights.safetensors`.
 * @typedef {(name: string, value: Float32Array) => Float32Array} Tap Records a value under a name
 *   such as `read_heads.0.key`, and returns it or its override.
 * @typedef {(inputs: Float32Array, tap: Tap) => Float32Array} Network Takes a step, and returns its logits.
 *
 * @typedef {object} Config The `config` of a model's card.
 * @property {string} kind
 * @property {number} input_size
 * @property {number} output_size
 * @property {"lstm" | "feedforward"} controller
 * @property {number} controller_size
 * @property {number} layers
 * @property {number} memory_locations
 * @property {number} memory_width
 * @property {number} read_heads
 * @property {number} write_heads
 * @property {number} [shift_radius]
 * @property {number} beta_scale
 * @property {boolean} learned_memory
 * @property {boolean} controller_to_output
 * @property {number[]} input_scale
 * @property {number[]} input_offset
 */

/** @param {number} x */
export const sigmoid = (x) => 1 / (1 + Math.exp(-x));

/**
 * @param {Float32Array} values
 * @param {(value: number) => number} [scoreOf]
 */
export function softmax(values, scoreOf = (value) => value) {
  const powers = new Float64Array(values.length);
  let most = -Infinity;
  let sum = 0;
  for (let i = 0; i < values.length; i++) most = Math.max(most, (powers[i] = scoreOf(values[i])));
  for (let i = 0; i < values.length; i++) sum += powers[i] = Math.exp(powers[i] - most);
  for (let i = 0; i < values.length; i++) powers[i] /= sum;
  return new Float32Array(powers);
}

/**
 * @param {Float32Array} matrix A row for each result.
 * @param {Float32Array} bias
 * @param {Float32Array} vector
 */
function affine(matrix, bias, vector) {
  const result = new Float32Array(bias.length);
  const width = vector.length;
  for (let row = 0; row < result.length; row++) {
    let sum = bias[row];
    let j = 0;
    let cell = row * width;
    // Four products at a time keep the processor busy, which makes this much faster.
    for (; j + 4 <= width; j += 4, cell += 4)
      sum +=
        matrix[cell] * vector[j] +
        matrix[cell + 1] * vector[j + 1] +
        (matrix[cell + 2] * vector[j + 2] + matrix[cell + 3] * vector[j + 3]);
    for (; j < width; j++, cell++) sum += matrix[cell] * vector[j];
    result[row] = sum;
  }
  return result;
}

/**
 * A linear layer, on its inputs joined end to end.
 * @param {Weights} weights
 * @param {string} name
 * @param {...ArrayLike<number>} parts
 */
export function linear(weights, name, ...parts) {
  const vector = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((next, part) => (vector.set(part, next), next + part.length), 0);
  return affine(weights[`${name}.weight`], weights[`${name}.bias`], vector);
}

/**
 * @param {Float32Array} raw The four gates, one after another.
 * @param {Float32Array} before The cell.
 * @param {string} order That of the input, forget and output gates and the candidate, g.
 */
export function lstmCell(raw, before, order) {
  const [i, f, o, g] = [..."ifog"].map((gate) => order.indexOf(gate) * before.length);
  const cell = before.map(
    (kept, n) => sigmoid(raw[f + n]) * kept + sigmoid(raw[i + n]) * Math.tanh(raw[g + n]),
  );
  return { cell, hidden: cell.map((value, n) => sigmoid(raw[o + n]) * Math.tanh(value)) };
}

/**
 * A new plain LSTM, with the weights of torch's.
 * @param {Config} config
 * @param {Weights} weights
 * @returns {Network}
 */
export function lstm({ layers, controller_size: size }, weights) {
  const zeros = new Float32Array(size);
  const states = Array.from({ length: layers }, () => ({ hidden: zeros, cell: zeros }));
  return (inputs, tap) => {
    let below = inputs;
    states.forEach(({ hidden, cell }, layer) => {
      /** @type {(from: string, vector: Float32Array) => Float32Array} */
      const part = (from, vector) =>
        affine(
          weights[`lstm.weight_${from}_l${layer}`],
          weights[`lstm.bias_${from}_l${layer}`],
          vector,
        );
      const recurrent = part("hh", hidden);
      const raw = part("ih", below).map((value, n) => value + recurrent[n]);
      below = (states[layer] = lstmCell(raw, cell, "ifgo")).hidden;
    });
    return linear(weights, "output", tap("hidden", below));
  };
}
