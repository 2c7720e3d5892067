/** The box to type into, the network's answer beside it, and two things to try. */

import { numberIn } from "ntm/core/editor.js";
import { fetchOf } from "ntm/core/explanation.js";
import { formOf, longerSize } from "ntm/core/forms.js";
import { count, hasString, t } from "ntm/core/i18n.js";
import { editorOf, optionTitle } from "ntm/core/tasks.js";
import {
  button,
  changeDetector,
  fill,
  h,
  labelled,
  numberBox,
  select,
  setOptions,
  setText,
  setValue,
  show,
} from "ntm/draw/dom.js";
import { busiest } from "ntm/draw/story/window.js";
import { answers } from "ntm/pages/explore/story/answers.js";
import { choiceMenu } from "ntm/widgets/choice.js";
import { inputBox } from "ntm/widgets/input-box.js";
import { enoughLocations } from "ntm/widgets/locations.js";
import { refuseNumber } from "ntm/widgets/notice.js";

/** @import {Moment} from "ntm/core/moment.js" */
/** @import {ShownWithModel} from "ntm/core/types.js" */

/** A long run would take minutes at the usual speed. */
const LONG_RUN_SPEED = 4;
/** Room in memory for the marks that end an input. */
const SPARE_LOCATIONS = 6;

/** A location that the answer depends on, and a step at which it is in view. @param {Moment} moment */
function worthChanging({ run, explanation }) {
  const [first, ...later] = run.outputs;
  for (const output of [...later, first]) {
    const fetch = fetchOf(run, explanation, output);
    if (fetch) return { location: fetch.content.location, step: fetch.step };
  }
  const labelled = explanation?.contents.find(({ bits, mark }) => bits && !mark);
  if (labelled) return { location: labelled.location, step: labelled.first };
  const { step } = run.outputs[Math.floor(run.outputs.length / 2)];
  return { location: busiest(run, "read").peaks[step].location, step };
}

/**
 * The invitation to change memory. Only a location with a label can be given another input.
 * @param {import("ntm/core/types.js").Task} task
 * @param {Moment} moment
 */
function offerOf(task, { run, explanation }) {
  const { name, notation } = formOf(task);
  if (!explanation?.contents.some(({ bits, mark }) => bits && !mark)) return t("story.change.wipe");
  if (!run.alphabet) return t("story.change.vector");
  if (run.trace.symbols) return t("story.change.symbol");
  return t(notation ? `story.form.${name}.change` : "story.change.letter");
}

export class Prompt {
  /** @type {{shown: ShownWithModel, moment: Moment} | null} */
  #now = null;
  /** @type {HTMLInputElement[]} */
  #optionBoxes = [];
  /** Which settings the longer input raised. They are put back when the user types again. */
  #raised = { speed: false, locations: false };
  #taskChanged = changeDetector();
  #problemChanged = changeDetector();
  #runChanged = changeDetector();

  /**
   * @param {import("ntm/core/playback.js").Playback} playback
   * @param {import("ntm/core/editor.js").Input | null} input
   * @param {(location: number, step: number) => void} editMemory
   */
  constructor(playback, input, editMemory) {
    this.playback = playback;
    this.input = input;
    const edit = input && input.edit;
    this.choice = choiceMenu(edit);
    this.typed = inputBox(input, { typed: () => this.#endLonger() });
    this.typed.box.classList.add("story-box");
    this.fault = this.typed.fault;
    this.note = h("small");
    this.options = h("span", { class: "row" });
    this.menu = select([], (value) =>
      edit?.((old) => ({ ...old, [this.menu.name]: Number(value) })),
    );
    this.menu.disabled = !edit;
    this.menuTitle = h("span");
    this.question = h("label", {}, this.menuTitle, this.menu);
    this.answers = answers();
    this.longer = button("", () => this.#tryLonger());
    this.change = button("", () => {
      const { location, step } = this.#now
        ? worthChanging(this.#now.moment)
        : { location: 0, step: 0 };
      editMemory(location, step);
    });
    this.invitations = h(
      "span",
      { class: "row story-invitations", hidden: !edit },
      this.longer,
      this.change,
    );
    this.element = h(
      "div",
      { class: "row story-prompt" },
      this.typed.box,
      this.note,
      this.choice.element,
      this.options,
      this.question,
      this.answers.element,
    );
  }

  /**
   * @param {ShownWithModel} shown
   * @param {Moment} moment
   * @param {boolean} canEditMemory
   */
  render(shown, moment, canEditMemory) {
    this.#now = { shown, moment };
    const { task, problem } = shown;
    const { run, explanation } = moment;
    if (this.#taskChanged(task)) this.#useTask(task);
    this.typed.render(shown);
    const size = count(longerSize(task, shown.model));
    setText(this.longer, t(`story.form.${formOf(task).name}.longer`, { size }));
    if (this.#problemChanged(problem, task, shown.unmet)) this.#showProblem(shown);
    this.answers.render(shown, moment);
    // While an explanation is on its way, the button keeps its words.
    if (this.#runChanged(run, explanation, shown.explaining)) {
      if (!shown.explaining || !this.change.textContent)
        setText(this.change, offerOf(task, moment));
      show(this.change, canEditMemory && run.trace.write_heads?.length);
      this.change.disabled = shown.explaining;
    }
  }

  /** @param {import("ntm/core/types.js").Task} task */
  #useTask(task) {
    const { name } = formOf(task);
    setText(this.note, hasString(`story.form.${name}.note`) ? t(`story.form.${name}.note`) : "");
    show(this.note, this.note.textContent);
    this.#optionBoxes = task.options.map(({ name: option, least, most }) =>
      numberBox(
        least,
        most,
        (value) => this.input?.edit((old) => ({ ...old, [option]: value })),
        refuseNumber,
      ),
    );
    for (const box of this.#optionBoxes) box.disabled = !this.input;
    fill(
      this.options,
      ...task.options.map((each, at) => labelled(optionTitle(each.name), this.#optionBoxes[at])),
    );
    show(this.options, task.options.length);
  }

  /** @param {ShownWithModel} shown */
  #showProblem({ task, problem, unmet }) {
    const { box } = this.typed;
    show(box, this.input || box.value);
    const asked = { ...problem, ...unmet };
    task.options.forEach((each, at) =>
      setValue(this.#optionBoxes[at], numberIn(asked, each.name) ?? each.default),
    );
    this.choice.render(editorOf(task.name), problem);
    const { question } = formOf(task);
    show(this.question, question && problem);
    if (!question || !problem) return;
    this.menu.name = question.name;
    setText(this.menuTitle, t(question.title));
    setOptions(
      this.menu,
      question.choices(problem).map((text, index) => [String(index), text]),
      String(numberIn(problem, question.name)),
    );
  }

  /** Typed input plays from its first step, with the usual speed and memory. */
  #endLonger() {
    const { playback } = this;
    if (this.#raised.speed && playback.speed === LONG_RUN_SPEED) playback.speed = 1;
    if (this.#raised.locations) playback.set({ locations: null });
    this.#raised = { speed: false, locations: false };
    if (playback.playing) playback.set({ step: 0 });
  }

  #tryLonger() {
    if (!this.#now) return;
    const { playback } = this;
    const { task, model, trace } = this.#now.shown;
    const size = longerSize(task, model);
    // A model may write every step of the question to a location of its own.
    const needed = size * (formOf(task).stepsEach ?? 1) + SPARE_LOCATIONS;
    this.input?.replace({ problem: formOf(task).sample(size) });
    // On symbols, the server gives a run the memory that it needs.
    const canGrow = trace.memory_locations && !model?.learned_memory && !trace.symbols;
    if (canGrow && needed > Number(trace.memory_locations)) {
      playback.set({ locations: enoughLocations(needed, model) });
      this.#raised.locations = true;
    }
    this.#raised.speed ||= playback.speed < LONG_RUN_SPEED;
    playback.speed = Math.max(playback.speed, LONG_RUN_SPEED);
    playback.set({ step: 0 });
    playback.autoplay();
  }
}
