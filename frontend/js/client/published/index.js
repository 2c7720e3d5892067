/** The client of a published site. It runs NTMs and plain LSTMs itself, and plays recordings of the rest. */

import { ApiError, refusal } from "ntm/client/errors.js";
import { explain } from "ntm/client/published/explain.js";
import { editFor } from "ntm/client/published/labels.js";
import { add, address, erase, read } from "ntm/client/published/ntm.js";
import { partsOf } from "ntm/client/published/origins.js";
import { liveTask } from "ntm/client/published/problems.js";
import { recordings } from "ntm/client/published/recordings.js";
import { planOf, traceOf } from "ntm/client/published/run.js";
import { withSteps } from "ntm/client/published/selection.js";
import { decodeArrays } from "ntm/core/safetensors.js";
import { taskOf } from "ntm/core/tasks.js";

/** @import {Body, LiveModel} from "ntm/client/published/run.js" */

const needsServer = () => Promise.reject(refusal("needs_server"));

/** Keeps each result, unless it was a failure. @template T @param {(name: string) => Promise<T>} load */
function once(load) {
  /** @type {Map<string, Promise<T>>} */
  const loaded = new Map();
  return (/** @type {string} */ name) => {
    const result = loaded.get(name) ?? load(name);
    loaded.set(name, result);
    result.catch(() => loaded.delete(name));
    return result;
  };
}

/** The reply of `/sandbox`. @param {Record<string, any>} body */
function sandbox({ memory: rows, ...given }) {
  const numbers = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, Float32Array.from([value].flat())]),
  );
  const [memory, width] = [Float32Array.from(rows.flat()), rows[0].length];
  const asRows = () =>
    rows.map((/** @type {unknown} */ _, /** @type {number} */ i) => [
      ...memory.subarray(i * width, (i + 1) * width),
    ]);
  const stages = address(memory, numbers.previous, /** @type {any} */ (numbers));
  erase(memory, stages.sharpened, numbers.erase);
  const erased = asRows();
  add(memory, stages.sharpened, numbers.add);
  const lists = Object.entries({ ...stages, vector: read(memory, stages.sharpened) }).map(
    ([name, values]) => [name, [...values]],
  );
  return { ...Object.fromEntries(lists), erased, memory: asRows() };
}

/**
 * @param {string} folder Where the site's files are.
 * @returns {import("ntm/client/index.js").Client}
 */
export function publishedClient(folder) {
  /** @param {string} path */
  async function get(path) {
    const response = await fetch(`${folder}/${path}`).catch(() => null);
    if (!response?.ok) throw new ApiError(0);
    return response;
  }
  const json = once(async (path) => (await get(path)).json());
  const recorded = recordings(get);
  /** @type {{live: string[], answer_steps: Record<string, number[]>, [list: string]: any}} */
  let site = { live: [], answer_steps: {} };
  const siteOf = async () => (site = await json("site.json"));
  /** @param {string} id */
  const pathOf = (id) => `models/${encodeURIComponent(id)}`;
  /** @param {string} id */
  const canRun = (id) => site.live.includes(id);

  /** @type {(id: string) => Promise<LiveModel>} */
  const liveModel = once(async (id) => {
    const [about, file] = await Promise.all([
      json(`${pathOf(id)}/live.json`),
      get(`${pathOf(id)}/weights.safetensors`),
    ]);
    const { arrays } = decodeArrays(await file.arrayBuffer());
    const weights = Object.fromEntries(
      Object.entries(arrays).map(([name, { data }]) => [name, data]),
    );
    return {
      ...about,
      id,
      weights,
      task: taskOf(about.task),
      answer_steps: site.answer_steps[about.task],
    };
  });

  /** Refuses a model that the site lacks. @param {string} id */
  async function known(id) {
    /** @type {{models: {id: string}[]}} */
    const { models } = await json("site.json");
    if (models.some((each) => each.id === id)) return id;
    throw refusal("unknown_model", { found: id, known: models.map((each) => each.id).join(", ") });
  }

  /** Null if the model only has recordings. @param {Body} body */
  const plan = async (body) =>
    canRun(await known(body.model)) ? planOf(await liveModel(body.model), body) : null;

  /** @param {any} body */
  async function run(body) {
    const planned = await plan(body);
    return withSteps(planned ? traceOf(planned) : await recorded.run(body), body.steps);
  }

  return {
    hasServer: false,
    canRun,
    /** @param {any} body */
    canAnswer: async (body) =>
      canRun(await known(body.model)) || Boolean(await recorded.find(body)),
    largestCompared: () => site.largest_compared,
    health: async () => ({ allow_training: false }),
    tasks: async () => (await siteOf()).tasks,
    machines: async () => (await siteOf()).machines,
    models: async () => (await siteOf()).models,
    model: async (id) => json(`${pathOf(await known(id))}/detail.json`),
    run,
    /** @param {any} body */
    async explain(body) {
      const planned = await plan(body);
      return planned ? explain(planned, body.step) : recorded.json("explain", body);
    },
    /** @param {any} body */
    async code(body) {
      const planned = await plan(body);
      return planned ? editFor(planned, traceOf(planned), body) : needsServer();
    },
    /** @param {any} body */
    provenance: async (body) =>
      partsOf(await run(body), body.step, Number(body.head.split(":")[1])),
    retrieval: (body) => recorded.json("retrieval", /** @type {Body} */ (body)),
    sandbox: async (body) => sandbox(body),
    /** Only a task's plainest form is read here. @param {any} body */
    async read({ task, text = "" }) {
      const [pattern, problemOf] = liveTask(taskOf(task), site.answer_steps[task])?.plain ?? [];
      const plain = text.normalize("NFKC").trim();
      const parts = pattern && plain.match(pattern);
      if (!parts || !problemOf || /[^\s,;]/.test(plain.replace(pattern, "")))
        throw refusal("reader_needs_server");
      return { problem: problemOf(parts), skipped: [] };
    },
    asset: json,
    trainings: async () => [],
    damagedModels: async () => [],
    followTraining: () => () => {},
    ...{ download: needsServer, upload: needsServer, rename: needsServer, remove: needsServer },
    ...{ runAsFile: needsServer, check: needsServer, viewedTrace: needsServer },
    ...{ training: needsServer, startTraining: needsServer, stopTraining: needsServer },
    ...{ trainingDefaults: needsServer, trainingAids: needsServer, trainingMachines: needsServer },
  };
}
