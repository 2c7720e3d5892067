/** Fetches the runs that a stop's picture and words are made from. */

import { requestWith } from "ntm/client/changed-run.js";
import { nullIfRefused } from "ntm/client/errors.js";
import { client } from "ntm/client/index.js";
import { taskOf } from "ntm/core/tasks.js";

/** @import {Change, ModelDetail, Problem, Task, Trace} from "ntm/core/types.js" */

/**
 * @typedef {"explanation" | "retrieval"} Need
 * @typedef {{model: string, problem: Problem | null, [more: string]: unknown}} Request
 *
 * @typedef {object} Ran One run, with what is known of it.
 * @property {Request} request
 * @property {Trace} trace
 * @property {Task} task
 * @property {ModelDetail} model
 * @property {import("ntm/core/explanation.js").Explanation | null} explanation
 *
 * @typedef {{weighting: number[][], outputs: number[][], gradient: number[][]}} Lookup
 * @typedef {Ran & {beside: Ran[], retrieval: {soft: Lookup, hard: Lookup} | null}} Evidence
 *
 * @typedef {object} Question
 * @property {Request} base
 * @property {Change[]} changes
 * @property {object} [request]
 * @property {object[]} [beside]
 * @property {Need[]} needs
 */

/** How many answers are cached: enough for the stops before and after the one on screen. */
const KEPT = 5;
/** @type {Map<string, Promise<Evidence>>} */
const kept = new Map();

/**
 * @param {Request} request
 * @param {Need[]} needs
 * @returns {Promise<Ran>}
 */
async function ran(request, needs) {
  const [trace, model, explanation] = await Promise.all([
    client.run(request),
    client.model(request.model),
    needs.includes("explanation")
      ? client.explain({ ...request, fields: undefined }).catch(nullIfRefused)
      : null,
  ]);
  return { request, trace, task: taskOf(trace.task), model, explanation };
}

/** @param {Question} question @returns {Promise<Evidence>} */
async function gather({ base, changes, request, beside = [], needs }) {
  const changed = changes.length ? await requestWith(base, changes, await client.run(base)) : base;
  const [main, others, retrieval] = await Promise.all([
    ran({ ...changed, ...request }, needs),
    Promise.all(beside.map((other) => ran({ ...base, ...other }, needs))),
    needs.includes("retrieval") ? client.retrieval(base) : null,
  ]);
  return { ...main, beside: others, retrieval };
}

/** Cached, so that asking ahead of a click makes that click instant. @param {Question} question */
export function evidenceFor(question) {
  const key = JSON.stringify(question);
  const evidence = kept.get(key) ?? gather(question);
  kept.delete(key);
  kept.set(key, evidence);
  evidence.catch(() => kept.delete(key));
  for (const old of [...kept.keys()].slice(0, -KEPT)) kept.delete(old);
  return evidence;
}
