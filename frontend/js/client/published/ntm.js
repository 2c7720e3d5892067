/**
 * One step of a Neural Turing Machine (Graves et al. 2014), as the Python module takes it.
 * Memory is one array of N locations, each of M numbers.
 */

import { linear, lstmCell, sigmoid, softmax } from "ntm/client/published/layers.js";

/** @import {Config, Network, Tap, Weights} from "ntm/client/published/layers.js" */
/** @typedef {Float32Array} Numbers */
/** @typedef {{key: Numbers, beta: Numbers, gate: Numbers, shift: Numbers, gamma: Numbers}} Request */

const [BLANK_MEMORY, NORM_EPSILON, SMALLEST_WEIGHT] = [1e-6, 1e-8, 2 ** -126];

/** @param {number} x */
const softplus = (x) => (x > 20 ? x : Math.log1p(Math.exp(x)));

/** Equation 6. @param {Numbers} key @param {Numbers} memory */
function cosineSimilarity(key, memory) {
  const keyNorm = Math.sqrt(key.reduce((sum, k) => sum + k * k, NORM_EPSILON));
  const similarity = new Float32Array(memory.length / key.length);
  for (let i = 0, cell = 0; i < similarity.length; i++) {
    let dot = 0;
    let squares = NORM_EPSILON;
    for (let j = 0; j < key.length; j++, cell++) {
      dot += key[j] * memory[cell];
      squares += memory[cell] * memory[cell];
    }
    similarity[i] = dot / (keyNorm * Math.sqrt(squares));
  }
  return similarity;
}

/** Equation 8. `shift` weighs the offsets from −r to +r. @param {Numbers} gated @param {Numbers} shift */
function circularShift(gated, shift) {
  const [size, radius] = [gated.length, (shift.length - 1) / 2];
  const shifted = new Float32Array(size);
  for (let i = 0; i < size; i++)
    for (let s = 0; s < shift.length; s++)
      shifted[i] += shift[s] * gated[(i + radius - s + size) % size];
  return shifted;
}

/**
 * The paper's figure 2: content (equation 5), gate (7), shift (8) and sharpening (9), the last in
 * logarithms because the powers themselves underflow.
 * @param {Numbers} memory
 * @param {Numbers} previous
 * @param {Request} request
 */
export function address(memory, previous, { key, beta: [beta], gate: [g], shift, gamma: [gamma] }) {
  const similarity = cosineSimilarity(key, memory);
  const content = softmax(similarity, (each) => beta * each);
  const gated = content.map((weight, i) => g * weight + (1 - g) * previous[i]);
  const shifted = circularShift(gated, shift);
  const sharpened = softmax(shifted, (w) =>
    w < SMALLEST_WEIGHT ? -Infinity : gamma * Math.log(w),
  );
  return { similarity, content, gated, shifted, sharpened };
}

/** Equation 3, in place. @type {(memory: Numbers, weighting: Numbers, vector: Numbers) => void} */
export function erase(memory, weighting, vector) {
  for (let i = 0; i < weighting.length; i++)
    for (let j = 0; weighting[i] && j < vector.length; j++)
      memory[i * vector.length + j] *= 1 - weighting[i] * vector[j];
}

/** Equation 4, in place. @type {(memory: Numbers, weighting: Numbers, vector: Numbers) => void} */
export function add(memory, weighting, vector) {
  for (let i = 0; i < weighting.length; i++)
    for (let j = 0; weighting[i] && j < vector.length; j++)
      memory[i * vector.length + j] += weighting[i] * vector[j];
}

/** Equation 2. @param {Numbers} memory @param {Numbers} weighting */
export function read(memory, weighting) {
  const vector = new Float32Array(memory.length / weighting.length);
  for (let i = 0; i < weighting.length; i++)
    for (let j = 0; weighting[i] && j < vector.length; j++)
      vector[j] += weighting[i] * memory[i * vector.length + j];
  return vector;
}

/**
 * A new NTM, with every head on location 0.
 * @param {Config} config
 * @param {Weights} weights
 * @param {number} locations
 * @returns {Network}
 */
export function ntm(config, weights, locations) {
  const { memory_width: width, controller_size: size, shift_radius: radius = 1 } = config;
  /** @type {(name: string, length: number, value?: number) => Numbers} */
  const initial = (name, length, value = 0) =>
    weights[`initial.${name}`]?.slice() ?? new Float32Array(length).fill(value);
  /** @param {"write_heads" | "read_heads"} group */
  const headsOf = (group) =>
    Array.from({ length: config[group] }, (_, number) => ({
      prefix: `${group}.${number}.`,
      weighting: /** @type {Numbers} */ (
        Float32Array.from({ length: locations }, (_, i) => Number(i === 0))
      ),
    }));
  const [writers, readers] = [headsOf("write_heads"), headsOf("read_heads")];
  const memory = initial("memory", locations * width, BLANK_MEMORY);
  let reads = initial("reads", readers.length * width);
  let state = { hidden: initial("hidden", size), cell: initial("cell", size) };

  /** The numbers that the controller emits for a head, in order, and how each is squashed. @type {[string, number, (raw: Numbers) => Numbers][]} */
  const parameters = [
    ["key", width, (raw) => raw.map(Math.tanh)],
    ["beta", 1, (raw) => raw.map((x) => softplus(config.beta_scale * x))],
    ["gate", 1, (raw) => raw.map(sigmoid)],
    ["shift", 2 * radius + 1, (raw) => softmax(raw)],
    ["gamma", 1, (raw) => raw.map((x) => 1 + softplus(x))],
    ["erase", width, (raw) => raw.map(sigmoid)],
    ["add", width, (raw) => raw.map(Math.tanh)],
  ];

  /** @type {(head: (typeof writers)[0], told: Record<string, Numbers>, tap: Tap) => void} */
  function move(head, told, tap) {
    const previous = tap(`${head.prefix}initial_weighting`, head.weighting);
    const stages = address(memory, previous, /** @type {Request} */ (told));
    for (const [name, stage] of Object.entries(stages)) tap(head.prefix + name, stage);
    head.weighting = tap(`${head.prefix}weighting`, stages.sharpened);
  }

  return (inputs, tap) => {
    // 1. The controller emits every head's parameters.
    const isLstm = config.controller === "lstm";
    const raw = linear(weights, "controller.layer", inputs, reads, isLstm ? state.hidden : []);
    state = isLstm
      ? lstmCell(raw, state.cell, "ifog")
      : { ...state, hidden: raw.map((x) => Math.max(0, x)) };
    const emitted = linear(weights, "emit", tap("controller", state.hidden));
    let next = 0;
    const told = [...writers, ...readers].map(({ prefix }, number) => {
      const own = number < writers.length ? parameters : parameters.slice(0, -2);
      const values = own.map(([name, length, squash]) => [
        name,
        tap(prefix + name, squash(emitted.subarray(next, (next += length)))),
      ]);
      return /** @type {Record<string, Numbers>} */ (Object.fromEntries(values));
    });

    // 2. Write heads address the old memory; all erase, then all add. A tap may edit it in place.
    tap("initial_memory", memory);
    writers.forEach((head, n) => move(head, told[n], tap));
    writers.forEach((head, n) => erase(memory, head.weighting, told[n].erase));
    writers.forEach((head, n) => add(memory, head.weighting, told[n].add));
    tap("memory", memory);

    // 3. Read heads address the new memory and read it.
    reads = new Float32Array(reads.length);
    readers.forEach((head, n) => {
      move(head, told[writers.length + n], tap);
      reads.set(tap(`${head.prefix}vector`, read(memory, head.weighting)), n * width);
    });

    // 4. The output comes from what was read.
    return linear(weights, "output", reads, config.controller_to_output ? state.hidden : []);
  };
}
