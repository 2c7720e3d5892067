/** The client that talks to a running server. No other file knows a route. */

import { ApiError } from "ntm/client/errors.js";
import { t } from "ntm/core/i18n.js";
import { decodeTrace } from "ntm/core/safetensors.js";

/** @import {Model, ModelDetail, Part, Trace, Training} from "ntm/core/types.js" */

const TIMEOUT_MS = 60_000;

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {(response: Response) => Promise<T>} read
 */
async function request(method, path, body, read) {
  try {
    const response = await fetch(path, {
      method,
      headers: { "Content-Type": body instanceof Blob ? "application/zip" : "application/json" },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.ok) return await read(response);
    throw new ApiError(response.status, (await response.json()).detail[0]);
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(0);
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
const json = (method, path, body) => request(method, path, body, (reply) => reply.json());
/** @param {string} id */
const modelPath = (id) => `models/${encodeURIComponent(id)}`;
/** @param {string} id */
const trainingPath = (id) => `trainings/${encodeURIComponent(id)}`;
/** @param {object} values */
const queryOf = (values) => new URLSearchParams(Object.entries(values));
/** @param {Response} reply */
const bytesOf = (reply) => reply.arrayBuffer();

/**
 * A very long run on symbols comes with its answer but without its memory, which views need.
 * @param {{fields?: unknown}} body
 * @param {Trace} trace
 */
function drawable({ fields }, trace) {
  if (fields || !trace.symbols || !trace.memory_locations || "memory" in trace) return trace;
  throw new ApiError(422, { type: "too_long", msg: t("symbols.tooLong"), loc: [], ctx: {} });
}

export const serverClient = {
  /** False on a published site, which cannot train, read files or save a run. */
  hasServer: true,
  /** Whether a model takes any input. If not, it has only recorded runs. @type {(id: string) => boolean} */
  canRun: () => true,
  /** Whether this run can be made or was recorded. @type {(body: object) => Promise<boolean>} */
  canAnswer: async () => true,
  /** The largest random problem that every model has an answer to. */
  largestCompared: () => Infinity,
  /** @returns {Promise<{allow_training: boolean}>} */
  health: () => json("GET", "health"),
  /** @returns {Promise<import("ntm/core/types.js").Task[]>} */
  tasks: () => json("GET", "tasks"),
  machines: () => json("GET", "machines"),
  /** @returns {Promise<Model[]>} */
  models: () => json("GET", "models"),
  /**
   * @param {string} id
   * @returns {Promise<ModelDetail>}
   */
  model: (id) => json("GET", modelPath(id)),
  damagedModels: () => json("GET", "damaged-models"),
  /** A model as a zip file. @param {string} id */
  download: (id) => request("GET", `${modelPath(id)}/download`, undefined, (reply) => reply.blob()),
  /**
   * @param {Blob} zip
   * @returns {Promise<ModelDetail>}
   */
  upload: (zip) => json("POST", "models", zip),
  /**
   * @param {string} id
   * @param {string} name
   */
  rename: (id, name) => json("PATCH", modelPath(id), { name }),
  /** @param {string} id */
  remove: (id) => request("DELETE", modelPath(id), undefined, (reply) => reply.text()),
  /**
   * @param {object} body
   * @returns {Promise<Trace>}
   */
  run: async (body) =>
    drawable(body, decodeTrace(await request("POST", "run?format=safetensors", body, bytesOf))),
  /**
   * @param {object} body
   * @param {"json" | "html"} format
   * @param {string} scene Where the HTML file opens, as in a link.
   */
  runAsFile: (body, format, scene = "") =>
    request("POST", `run?${new URLSearchParams({ format, scene })}`, body, (reply) => reply.blob()),
  /**
   * @param {object} body
   * @returns {Promise<Part[]>}
   */
  provenance: async (body) => (await json("POST", "provenance", body)).parts,
  /**
   * @param {object} body
   * @returns {Promise<import("ntm/core/explanation.js").Explanation>}
   */
  explain: (body) => json("POST", "explain", body),
  /** The memory edit that makes a location hold another vector. @param {object} body */
  code: (body) => json("POST", "code", body),
  /** @param {object} body */
  retrieval: (body) => json("POST", "retrieval", body),
  /** @param {object} body */
  sandbox: (body) => json("POST", "sandbox", body),
  /** Typed, pasted or saved input as a problem. @param {object} body */
  read: (body) => json("POST", "read", body),
  /** A user's own trace with its findings, as safetensors. @param {Blob} file */
  check: (file) => request("POST", "check?format=safetensors", file, bytesOf),
  /** Like `check`, for the file that `ntm-viz view` was started with. */
  viewedTrace: () => request("GET", "viewed-trace", undefined, bytesOf),
  /**
   * @param {object} choices
   * @returns {Promise<Training["settings"]>}
   */
  trainingDefaults: (choices) => json("GET", `trainings/defaults?${queryOf(choices)}`),
  /**
   * @param {object} choices
   * @returns {Promise<string[]>}
   */
  trainingAids: (choices) => json("GET", `trainings/aids?${queryOf(choices)}`),
  /**
   * @param {string} task
   * @returns {Promise<import("ntm/core/types.js").Offer[]>}
   */
  trainingMachines: (task) => json("GET", `trainings/machines?${queryOf({ task })}`),
  /** @returns {Promise<Training[]>} */
  trainings: () => json("GET", "trainings"),
  /**
   * @param {string} id
   * @returns {Promise<Training>}
   */
  training: (id) => json("GET", trainingPath(id)),
  /**
   * @param {object} settings
   * @returns {Promise<Training>}
   */
  startTraining: (settings) => json("POST", "trainings", settings),
  /**
   * @param {string} id
   * @returns {Promise<Training>}
   */
  stopTraining: (id) => json("DELETE", trainingPath(id)),
  /**
   * @param {string} id
   * @param {(training: Training | null) => void} onUpdate Gets each change, or null if contact is lost.
   * @returns {() => void} Stops following.
   */
  followTraining(id, onUpdate) {
    const events = new EventSource(`${trainingPath(id)}/events`);
    events.onmessage = ({ data }) => onUpdate(JSON.parse(data));
    events.onerror = () => onUpdate(null);
    return () => events.close();
  },
  /** A file of the page's own. @param {string} path */
  asset: (path) => json("GET", `${document.body.dataset.static}/${path}`),
};
