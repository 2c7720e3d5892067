/**
 * The shapes that the figures share.
 *
 * @import {Model, ModelDetail, Task, Trace} from "ntm/core/types.js"
 *
 * @typedef {object} Source Where anything beyond the run on screen comes from.
 * @property {() => Model[]} models
 * @property {(id: string) => Promise<ModelDetail>} detail
 * @property {(body: object) => Promise<Trace>} run
 * @property {(id: string) => boolean} canRun
 *
 * @typedef {object} Subject What a figure is of.
 * @property {Trace} trace
 * @property {Task} task
 * @property {Model | null} model
 * @property {Model[]} rivals The model, then its task's shipped models. Empty in the player.
 * @property {boolean} canRun Whether the model and its rival can be given other inputs.
 * @property {number} step
 * @property {ReturnType<typeof import("ntm/core/heads.js").allHeads>[number]} head The chosen head.
 *   A machine with no heads has none, and no figure that needs one applies to it.
 *
 * @typedef {object} Figure
 * @property {string} id Its title is the string `figures.<id>`.
 * @property {(subject: Subject) => boolean} applies
 * @property {(sheet: import("ntm/draw/figures/sheet.js").Sheet, subject: Subject, loaded: any) => void} draw
 * @property {(subject: Subject, loaded: any) => string} caption
 * @property {(subject: Subject, loaded: any) => string} [note] Small print.
 * @property {(source: Source, subject: Subject) => Promise<unknown>} [load] Fetches data beyond this run.
 * @property {(trace: Trace) => boolean} [picksHead] Whether it has a menu of heads.
 * @property {boolean} [stepped] Whether it shows one step.
 * @property {boolean} [wide] Whether a phone scrolls it sideways.
 * @property {(subject: Subject) => number} tall Its height on a phone, in rem.
 */

export {};
