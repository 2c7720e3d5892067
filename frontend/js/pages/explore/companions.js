/** What is fetched beside a run: its explanation, and a plain LSTM's answer to the same problem. */

import { ApiError, nullIfRefused } from "ntm/client/errors.js";
import { client } from "ntm/client/index.js";
import { rivalOf } from "ntm/core/rival.js";
import { taskOf } from "ntm/core/tasks.js";
import { changeDetector } from "ntm/draw/dom.js";

/** @import {Explanation} from "ntm/core/explanation.js" */
/** @import {Model, Rival, Trace} from "ntm/core/types.js" */
/** @import {Request} from "ntm/pages/explore/scene-run.js" */

/** How long a run may be held back for them. A model's first explanation can take much longer. */
const PATIENCE_MS = { newModel: 3000, sameModel: 400 };
/** Enough for the run on screen and the one that replaces it. */
const KEPT = 2;
/** A request that was not made ahead waits for a pause in typing, so that it seldom delays a key. */
const PAUSE_MS = 120;

/**
 * A request that can be made ahead, so that its answer is there in the first frame that needs it.
 * @template Answer
 */
class Prefetched {
  /** @type {Map<string, Answer | null>} */
  #ready = new Map();
  #timer = 0;
  #changed = changeDetector();

  /**
   * @param {import("ntm/shell/site.js").Site} site
   * @param {(body: object) => Promise<Answer>} ask
   */
  constructor(site, ask) {
    this.ask = (/** @type {object} */ body) => ask(body).catch(nullIfRefused);
    this.latest = site.latest(this.ask);
    this.playback = site.playback;
  }

  /** A failure is left for `of` to meet again and report. @param {object} body */
  async prefetch(body) {
    const key = JSON.stringify(body);
    try {
      const answer = this.#ready.get(key) ?? (await this.ask(body));
      this.#ready.delete(key);
      this.#ready = new Map([...this.#ready.set(key, answer)].slice(-KEPT));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
  }

  /** Undefined until the answer has come, and null if the server refused. @param {object} body */
  of(body) {
    const key = JSON.stringify(body);
    if (this.#ready.has(key)) return this.#ready.get(key);
    if (this.#changed(key)) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        this.#timer = 0;
        this.latest.want(body);
        // The answer may be there already, from when this was last asked.
        if (this.latest.fresh) this.playback.redraw();
      }, PAUSE_MS);
    }
    return !this.#timer && this.latest.fresh ? this.latest.answer : undefined;
  }
}

/**
 * On symbols several answers may be right, so the rival has targets of its own.
 * @param {Model} rival
 * @param {Request} request
 */
const rivalRequest = ({ id, task }, { problem }) => ({
  model: id,
  problem,
  fields: taskOf(task)?.symbols ? ["outputs", "targets"] : ["outputs"],
});

export class Companions {
  /** @param {import("ntm/shell/site.js").Site} site */
  constructor(site) {
    this.site = site;
    /** @type {Prefetched<Explanation>} */
    this.explanations = new Prefetched(site, (body) => client.explain(body));
    this.confirmations = site.latest((/** @type {object} */ body) => client.explain(body));
    /** @type {Prefetched<Trace>} */
    this.rivalRuns = new Prefetched(site, (body) => client.run(body));
  }

  /**
   * Resolves once Story can show the run whole, or it is time to show it without.
   * @param {Request} request
   * @param {boolean} isNewModel
   */
  async prefetch(request, isNewModel) {
    // A published site must first download the rival, which is far larger than an NTM.
    const rival = client.hasServer && this.#rivalModel(request);
    const all = Promise.all([
      this.explanations.prefetch(request),
      rival && this.rivalRuns.prefetch(rivalRequest(rival, request)),
    ]);
    const patience = isNewModel ? PATIENCE_MS.newModel : PATIENCE_MS.sameModel;
    await Promise.race([all, new Promise((resolve) => setTimeout(resolve, patience))]);
  }

  /**
   * Undefined while it is on its way, and null if the run is too long to explain.
   * @param {Request} request
   * @param {number} [step] A step whose source is needed. In a long run that takes another request.
   */
  explanation(request, step) {
    const whole = this.explanations.of(request);
    if (step === undefined || !whole?.unconfirmed.includes(step)) return whole;
    this.confirmations.want({ ...request, step });
    return this.confirmations.fresh ? this.confirmations.answer : undefined;
  }

  /** @param {Request} request @returns {Rival | undefined} */
  rival(request) {
    const model = this.#rivalModel(request);
    const trace = model && this.rivalRuns.of(rivalRequest(model, request));
    return model && trace !== null ? { model, trace: trace ?? null } : undefined;
  }

  /** @param {Request} request */
  #rivalModel(request) {
    const model = this.site.store.model(request.model);
    return model && rivalOf(model, this.site.models);
  }
}
