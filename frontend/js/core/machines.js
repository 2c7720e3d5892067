/** The registry of machines: how the page shows each kind. `catalogue.js` fills it. */

/** @import {Edit} from "ntm/core/editor.js" */
/** @import {Moment} from "ntm/core/moment.js" */
/** @import {Playback} from "ntm/core/playback.js" */
/** @import {Scene} from "ntm/core/scene.js" */
/** @import {Model, Shown, ShownWithModel, Trace} from "ntm/core/types.js" */

/**
 * @typedef {object} Machine
 * @property {string} kind As the server names it.
 * @property {import("ntm/draw/figures/types.js").Figure[]} [figures] The figures that only this machine has.
 * @property {boolean} [inPaper] Whether Graves et al. 2014 has figures of this machine.
 * @property {string[]} drawers The drawers that it offers, as links name them.
 * @property {string[]} phases The parts of a step in slow mode; none if it has no slow mode.
 * @property {(playback: Playback, canRerun: boolean) => Details} details
 * @property {(pen: import("ntm/draw/pen.js").Pen, trace: Trace) => void} [drawRun] Its heads over
 *   a whole run, as one still picture.
 * @property {string[]} [runFields] What `drawRun` needs, if not its heads' weightings.
 * @property {{fields: (like: Trace) => string[] | undefined, complete: (trace: Trace) => void}}
 *   [shortcut] The fields worth fetching for a run like this one, and how to derive the others.
 * @property {(playback: Playback) => HeadPanel} [headPanel] What a click on a head opens in Story.
 * @property {MachineStory} [story] How this machine is drawn in Story. Defaults to the NTM's drawing.
 *
 * @typedef {object} MachineStory
 * @property {(playback: Playback, canRerun: boolean, edit: Edit | null) => Stage} stage
 * @property {(playback: Playback, edit: Edit | null) => Sidebar} [aside] Replaces the sidebar's learned program.
 * @property {(task: string) => boolean} [draws] True if the stage replaces the task's own picture.
 * @property {import("ntm/draw/story/caption.js").CaptionClauses} clauses The caption's parts.
 * @property {(run: import("ntm/core/run.js").Run, scene: Scene)
 *   => import("ntm/draw/story/ribbons.js").Ribbon[]} [ribbons] Replaces the timeline of heads' actions.
 *
 * @typedef {object} Stage The picture of the machine at one step.
 * @property {HTMLElement} element
 * @property {(moment: Moment, model: Model | null, shown?: Shown) => void} render
 * @property {(location: number, step: number) => void} [edit] Opens the editor on a location.
 *
 * @typedef {{element: HTMLElement, render: (moment: Moment, explaining: boolean,
 *   shown?: ShownWithModel) => void}} Sidebar
 *
 * @typedef {{element: HTMLElement, render: (trace: Trace, head: string) => void}} HeadPanel
 *
 * @typedef {object} Details A machine's own panels in the main view.
 * @property {HTMLElement[]} [time] Panels under the tape, on the same time axis.
 * @property {HTMLElement[]} [space] Panels beside the tape, which show one step.
 * @property {HTMLElement} [caption] What has just happened, above the transport.
 * @property {(shown: Shown) => void} [render]
 * @property {(trace: Trace, step: number) => void} [pickOutput] Called when the output is clicked.
 */

/** @type {Map<string, Machine>} */
const MACHINES = new Map();

/** @param {Machine[]} machines */
export function registerMachines(machines) {
  for (const machine of machines) MACHINES.set(machine.kind, machine);
}

/** Its place in the catalogue, with unlisted machines last. @param {{kind: string}} model */
export const rankOf = ({ kind }) => [...MACHINES.keys(), kind].indexOf(kind);

/** @type {Machine} */
const TAPE_ONLY = { kind: "", drawers: [], phases: [], details: () => ({}) };

/** @param {{kind: string}} source A trace or a model. */
export function machineOf({ kind }) {
  return MACHINES.get(kind) ?? TAPE_ONLY;
}
