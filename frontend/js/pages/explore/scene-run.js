/** The run on screen in Explore. The scene says what the user asked for, and the reply says what ran. */

import { requestWith } from "ntm/client/changed-run.js";
import { client } from "ntm/client/index.js";
import { readInput } from "ntm/client/reading.js";
import { isGenerated, optionsOf } from "ntm/core/editor.js";
import { openingProblem } from "ntm/core/forms.js";
import { machineOf } from "ntm/core/machines.js";
import { editorOf, taskNames, taskOf } from "ntm/core/tasks.js";
import { changeDetector } from "ntm/draw/dom.js";

/** @import {Edit, ProblemChange, Replacement} from "ntm/core/editor.js" */
/** @import {Change, Problem, Trace} from "ntm/core/types.js" */

/**
 * @typedef {{model: string, problem: Problem | null, memory_locations: number | null}} Request
 * @typedef {{base: Request, changes: Change[]}} Question
 *
 * @typedef {object} Reply
 * @property {Request} request
 * @property {Trace} trace
 * @property {Trace | null} untouched The same run without interventions, if it has any.
 * @property {Problem | null} problem The trace's problem, as text if it was given as text.
 *
 * @typedef {object} Entry One edit. It has neither property while the server is reading its text.
 * @property {ProblemChange} [change]
 * @property {Replacement | null} [replacement] Null if the text was refused or typed over.
 *
 * @typedef {object} Origin How an input of the scene was made.
 * @property {Problem} asked What the user wanted. The input is as much of that as can be run.
 * @property {boolean} complete False if the server may fill in parts of it, such as a query.
 * @property {Record<string, number>} [names] The number that the reader gave to each name.
 */

/** Kept outside the class, because a change of language rebuilds the page. @type {WeakMap<Problem, Origin>} */
const ORIGINS = new WeakMap();

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * What a model that has only recorded runs shows in place of any other input.
 * @param {string} model
 * @param {string} task
 * @returns {Promise<Request>}
 */
async function recordedExample(model, task) {
  const example = { model, problem: openingProblem(taskOf(task)), memory_locations: null };
  return (await client.canAnswer(example)) ? example : { ...example, problem: null };
}

export class SceneRun {
  /** The last run without interventions, cached so that an intervention costs one request. @type {{base: Request, trace: Trace} | null} */
  #untouched = null;
  /**
   * Edits in the order in which they were made. A change waits until the problem is known in full,
   * and a replacement until the server has read its text.
   * @type {Entry[]}
   */
  #queue = [];
  /** The last input that the server refused. @type {Problem | null | undefined} */
  #refused;
  #isAnswered = false;
  #answerChanged = changeDetector();
  #inputChanged = changeDetector();
  #sceneChanged = changeDetector();

  /**
   * @param {import("ntm/shell/site.js").Site} site
   * @param {import("ntm/pages/explore/companions.js").Companions} companions
   * @param {() => void} edited Called at once for each edit, whose reply may beat the next frame.
   */
  constructor(site, companions, edited) {
    this.companions = companions;
    this.site = site;
    this.edited = edited;
    this.playback = site.playback;
    this.replies = site.latest((/** @type {Question} */ question) =>
      this.#run(question).catch((error) => {
        if (!error.isTemporary) this.#refused = question.base.problem;
        throw error;
      }),
    );
  }

  get task() {
    return this.site.store.taskOf(this.playback.scene.model) ?? taskNames()[0];
  }

  /** Whether the reply is to the scene as it is, with no edit still to come. */
  get fresh() {
    return this.replies.fresh && !this.#queue.length;
  }

  /** The problem to draw: the one that ran, or a complete edit that the server has yet to run. */
  get problem() {
    return this.#known() ?? this.replies.answer?.problem ?? null;
  }

  /** What the user asked for that `problem` doesn't show: settings that can't run, and names. */
  get asked() {
    return this.#known() ? { unmet: this.#unmet, names: this.#origin?.names } : {};
  }

  /** The `/run` body for the scene as it is. */
  async request() {
    return (await this.#run(this.#question())).request;
  }

  read = readInput;

  /** @type {Edit} */
  edit = (change) => this.#showsTask && this.#add({ change });

  /** Pasted input is read for the scene's task, so it needs no run on screen. @param {Replacement} replacement */
  paste = (replacement) => this.#add({ replacement });

  /** @type {import("ntm/core/editor.js").Replace} */
  replace = (replacement) => {
    if (!this.#showsTask) return;
    if (!(replacement instanceof Promise)) return this.#add({ replacement });
    /** @type {Entry} */
    const entry = {};
    this.#add(entry);
    void replacement.then((read) => {
      entry.replacement = read;
      // Earlier text that the server is still reading has been typed over, so nothing waits for it.
      const earlier = this.#queue.slice(0, Math.max(0, this.#queue.indexOf(entry)));
      if (read) for (const each of earlier) each.replacement ??= null;
      this.update();
      this.playback.redraw();
    });
  };

  /** Apply the edits that are ready, and ask for a run of the scene. */
  update() {
    if (this.playback.scene.view !== "explore") return;
    this.#dropStaleEdits();
    this.#keepOpening();
    while (this.#queue.length && this.#apply(this.#queue[0])) this.#queue.shift();
    this.#inputChanged(this.task, this.playback.scene.input);
    const { model, locations, changes } = this.playback.scene;
    if (this.#sceneChanged(model, this.#input, locations, changes))
      this.replies.want(this.#question());
  }

  /** False while the run and the controls on screen are still those of the task before. */
  get #showsTask() {
    return this.replies.answer?.trace.task === this.task;
  }

  /** @param {Entry} entry */
  #add(entry) {
    this.#dropStaleEdits();
    this.#queue.push(entry);
    this.edited();
    // The server can work while the next frame is drawn. One event's edits make one request.
    queueMicrotask(() => this.update());
    this.playback.redraw();
  }

  /** Drops waiting edits if a link, the Back button or another task has replaced their input. */
  #dropStaleEdits() {
    if (this.#inputChanged(this.task, this.playback.scene.input)) this.#queue = [];
  }

  /**
   * Returns false if the edit has to wait.
   * @param {Entry} entry
   */
  #apply({ change, replacement }) {
    const known = this.#known();
    const base = known ?? (same(this.#refused, this.#input) ? this.#afterRefusal() : null);
    if (change) {
      if (!base) return false;
      const old = { ...base, ...(known && this.#unmet) };
      const asked = change(old);
      if (!same(asked, old))
        this.#ask({ asked, complete: !isGenerated(asked), names: this.#origin?.names });
    } else if (replacement) {
      const { problem, names } = replacement;
      const old = { ...this.problem, ...(this.#origin?.asked ?? this.#input) };
      const editor = editorOf(this.task);
      // Names are numbered afresh, so a number chosen for the old problem would mean nothing.
      const kept = names ? {} : replacement.keeps?.(old);
      this.#ask({
        asked: { ...optionsOf(editor, old), ...kept, ...problem },
        complete: false,
        names,
      });
    }
    return Boolean(change) || replacement !== undefined;
  }

  /** What an edit changes after a refusal: the user's own input, or else the run still on screen. */
  #afterRefusal() {
    const asked = this.#origin?.asked;
    return asked && !isGenerated(asked) ? asked : this.problem;
  }

  get #origin() {
    const { input } = this.playback.scene;
    return input ? ORIGINS.get(input) : undefined;
  }

  /** The problem as it was asked for, if the scene's input is only as much of it as can run. */
  get #unmet() {
    const asked = this.#origin?.asked;
    return asked === this.playback.scene.input ? undefined : asked;
  }

  /** @param {Origin} origin */
  #ask(origin) {
    const input = editorOf(this.task).limits?.runnable(origin.asked) ?? origin.asked;
    ORIGINS.set(input, origin);
    this.playback.set({ input });
  }

  /** The scene's input in full, or null until the server has filled it in. */
  #known() {
    const { answer } = this.replies;
    if (!answer || !this.#showsTask) return null;
    if (this.#answerChanged(answer, this.#input))
      this.#isAnswered = same(answer.request.problem, this.#input);
    if (this.#isAnswered) return answer.problem;
    return this.#origin?.complete ? this.playback.scene.input : null;
  }

  /** With no input, Story shows a readable example, and the other levels the server's own. */
  get #input() {
    const { scene } = this.playback;
    const opens = scene.level === "story" && this.site.store.taskOf(scene.model);
    return scene.input ?? (opens ? openingProblem(taskOf(this.task)) : null);
  }

  /** Keeps Story's example when the level changes, unless a link asks for the server's example. */
  #keepOpening() {
    const { answer } = this.replies;
    if (this.#input || this.site.address.fromLink || !this.#showsTask) return;
    const input = openingProblem(taskOf(this.task));
    // The input is the one that ran, so its edits of memory stay too.
    if (input && same(input, answer?.request.problem))
      this.playback.set({ input, changes: this.playback.scene.changes });
  }

  /** @returns {Question} */
  #question() {
    const { model, locations, changes } = this.playback.scene;
    return { base: { model, problem: this.#input, memory_locations: locations }, changes };
  }

  /** @param {Request} request */
  async #fetch(request) {
    const last = this.#untouched?.trace;
    // A shortcut saves fetching, which a run in the browser does not need.
    const shortcut =
      client.hasServer && last?.model === request.model ? machineOf(last).shortcut : undefined;
    const trace = await client.run({ ...request, fields: last && shortcut?.fields(last) });
    shortcut?.complete(trace);
    return trace;
  }

  /**
   * @param {Question} question
   * @returns {Promise<Reply>}
   */
  async #run({ base: asked, changes }) {
    const base = (await client.canAnswer(asked))
      ? asked
      : await recordedExample(asked.model, this.task);
    const kept = this.#untouched;
    const isKept = kept && same(kept.base, base);
    const isNewModel = kept?.base.model !== base.model;
    /**
     * Story shows a new model or intervention together with its labels. A keystroke waits for nothing.
     * @param {Request} request
     */
    const companionsOf = (request) =>
      this.playback.scene.level === "story" &&
      (isNewModel || isKept) &&
      this.companions.prefetch(request, isNewModel);
    const early = !changes.length && companionsOf(base);
    const plain = isKept ? kept.trace : await this.#fetch(base);
    this.#untouched = { base, trace: plain };
    const text = base.problem?.text;
    const problem =
      typeof text === "string" && plain.problem?.sequence
        ? { ...plain.problem, sequence: undefined, text }
        : plain.problem;
    const changed = await requestWith(base, changes, plain);
    const request = (await client.canAnswer(changed)) ? changed : base;
    const [trace] = await Promise.all([
      request === base ? plain : this.#fetch(request),
      early || companionsOf(request),
    ]);
    return { request, problem, trace, untouched: trace === plain ? null : plain };
  }
}
