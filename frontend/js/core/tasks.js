/** The registry of tasks: what the server says of each, and how the page shows it. */

import { tOr } from "ntm/core/i18n.js";
import { sequenceEditor } from "ntm/core/sequence-editor.js";
import { isText, symbolEditor } from "ntm/core/symbols.js";

/** @import {Edit, Editor} from "ntm/core/editor.js" */
/** @import {Problem, Task} from "ntm/core/types.js" */

/**
 * What a task's folder adds to the page. A task with no folder is edited as a list of vectors.
 * @template [P=Problem] The task's own kind of problem.
 * @typedef {object} TaskView
 * @property {string} name As the server names it.
 * @property {(generic: Editor) => Partial<Editor<P>>} [editor] Overrides parts of the default editor.
 * @property {import("ntm/core/forms.js").Form<P>} [form] How its problem is typed.
 * @property {(problem: P) => Record<string, string>} [markLabels] What Story's tile says for
 *   each mark that carries a value, such as a count.
 * @property {MakePicture} [picture] Shown in Story, above the machine.
 * @property {import("ntm/core/machines.js").MachineStory} [story] Replaces the machine's part of Story.
 * @property {(symbol: string) => string} [translate] A symbol's name in the page's language.
 * @property {(symbols: string[]) => string} [phrase] An input of several symbols, as it is read.
 * @property {(edit: Edit, task: Task) => Drawing} [drawing] A pointer editor, which Details opens in a dialog.
 * @property {import("ntm/draw/figures/types.js").Figure[]} [figures] The figures that only this task has.
 * @property {(sheet: import("ntm/draw/figures/sheet.js").Sheet,
 *   subject: import("ntm/draw/figures/types.js").Subject)
 *   => import("ntm/draw/figures/strips.js").Strip} [inputStrip] Added above the `answer` figure.
 * @property {Record<string, number[]>} [paperFigures] Each figure's numbers in Graves et al. 2014.
 */

/**
 * @typedef {object} Picture
 * @property {HTMLElement[]} parts
 * @property {(problem: Problem, moment: import("ntm/core/moment.js").Moment,
 *   remark: string) => void} render `remark` says how the problem differs from what was typed.
 * @typedef {(edit: Edit | null, task: string) => Picture} MakePicture
 *
 * @typedef {object} Drawing A problem that is edited with the pointer.
 * @property {string} title
 * @property {string} hint
 * @property {Element} element
 * @property {(problem: Problem) => void} render
 */

/** @type {Map<string, TaskView<any>>} */
const VIEWS = new Map();

/** Call it before `useTasks`. @param {TaskView<any>[]} views */
export function registerTasks(views) {
  for (const view of views) VIEWS.set(view.name, view);
}

/** @param {string} name @returns {TaskView} */
export const viewOf = (name) => VIEWS.get(name) ?? { name };

/** The editor of a trace from a file, whose channels have no names. */
const NO_TASK = sequenceEditor({
  lengths: [0, 0],
  vector_width: null,
  input_marks: [],
  output_marks: [],
  options: [],
});

/**
 * A task that the server no longer lists stays here, since a run of it may be on screen.
 * @type {Map<string, {task: Task, editor: Editor}>}
 */
const known = new Map();
/** @type {string[]} */
let listed = [];

/** An unchanged task keeps its objects, so nothing is rebuilt. @param {Task[]} tasks From `/tasks`. */
export function useTasks(tasks) {
  listed = tasks.map(({ name }) => name);
  for (const task of tasks) {
    if (JSON.stringify(task) === JSON.stringify(taskOf(task.name))) continue;
    const vectors = sequenceEditor(task);
    const generic = isText(task) ? symbolEditor(task, vectors) : vectors;
    known.set(task.name, { task, editor: { ...generic, ...viewOf(task.name).editor?.(generic) } });
  }
}

/** @param {string} task */
export const editorOf = (task) => known.get(task)?.editor ?? NO_TASK;

/** @param {string} name */
export const taskOf = (name) => /** @type {Task} */ (known.get(name)?.task);

/** Every task's name, in the order of the menus. */
export const taskNames = () => listed;

/** True if the server has a model of a user's task, but not the task's code. @param {string} name */
export const isUnloaded = (name) => taskOf(name)?.has_targets === false;

/**
 * The first length from this one on at which the task has an answer.
 * @param {string} name
 * @param {number} length
 * @param {number} [direction] 1 or −1.
 */
export function answeredLength(name, length, direction = -1) {
  while (taskOf(name)?.skipped_lengths.includes(length)) length += direction;
  return length;
}

/** @param {string} name */
export const taskTitle = (name) => tOr(`task.${name}`, name);

/** @param {string} name */
export const optionTitle = (name) => tOr(`edit.${name}`, name);

/** @param {string} name */
export const markTitle = (name) => tOr(`channel.${name}`, name);
