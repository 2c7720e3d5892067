/** Story: what the network is doing, for someone who has never seen it. */

import { t } from "ntm/core/i18n.js";
import { machineOf } from "ntm/core/machines.js";
import { momentOf } from "ntm/core/moment.js";
import { readRun } from "ntm/core/run.js";
import { viewOf } from "ntm/core/tasks.js";
import { beginAlike, lacksTargets } from "ntm/core/trace.js";
import {
  changeDetector,
  fill,
  h,
  iconButton,
  phone,
  setText,
  show,
  showText,
} from "ntm/draw/dom.js";
import { captionLine } from "ntm/draw/story/caption.js";
import { Flow } from "ntm/draw/story/flow.js";
import { ribbons } from "ntm/draw/story/ribbons.js";
import { Aside } from "ntm/pages/explore/story/aside.js";
import { headline, secondLine } from "ntm/pages/explore/story/headline.js";
import { interventionList } from "ntm/pages/explore/story/interventions.js";
import { taskPicture } from "ntm/pages/explore/story/picture.js";
import { Prompt } from "ntm/pages/explore/story/prompt.js";
import { trainingLink } from "ntm/pages/explore/story/training.js";
import { transport } from "ntm/widgets/transport.js";

/** @import {MachineStory, Sidebar, Stage} from "ntm/core/machines.js" */
/** @import {ShownWithModel} from "ntm/core/types.js" */

export class StoryView {
  /** @type {import("ntm/core/moment.js").Moment | null} */
  #moment = null;
  /** @type {Map<MachineStory | undefined, {stage: Stage, aside: Sidebar}>} */
  #made = new Map();
  /** @type {Stage | null} */
  #stage = null;
  /** @type {import("ntm/draw/story/ribbons.js").Ribbon[] | undefined} */
  #ownRibbons;
  /** The last run that came with its own explanation. @type {ShownWithModel | null} */
  #explained = null;
  #placesChanged = changeDetector();
  #foldChanged = changeDetector();
  #ribbonsChanged = changeDetector();
  #modelChanged = changeDetector();
  #stepsChanged = changeDetector();

  /**
   * @param {import("ntm/core/playback.js").Playback} playback
   * @param {import("ntm/core/editor.js").Input | null} input Null where nothing can be rerun.
   * @param {HTMLElement} levels
   */
  constructor(playback, input, levels) {
    this.playback = playback;
    this.headline = h("h2");
    this.secondLine = h("p");
    this.training = h("small");
    this.unloaded = h("p", { class: "unloaded", hidden: true });
    this.canRerun = Boolean(input);
    this.edit = input && input.edit;
    this.stageArea = h("div", { class: "story-stage" });
    this.prompt = new Prompt(playback, input, (location, step) =>
      this.#stage?.edit?.(location, step),
    );
    this.picture = taskPicture(this.edit);
    this.interventions = input && interventionList(playback);
    this.caption = captionLine();
    this.ribbons = ribbons((step) => playback.goTo(step));
    this.transport = transport(playback);
    this.levels = levels;
    this.second = h(
      "div",
      { class: "row story-second" },
      this.secondLine,
      this.prompt.invitations,
      this.training,
    );
    this.top = h("div", { class: "story-top" });
    this.more = h("div", { class: "story-more" });
    const down = iconButton("down", t("story.more"), () =>
      this.more.scrollIntoView({ behavior: "smooth" }),
    );
    down.classList.add("phone-only");
    this.transport.element.append(down);
    this.element = h(
      "div",
      { class: "story" },
      this.top,
      h(
        "div",
        { class: "story-ask" },
        this.prompt.element,
        this.interventions?.element,
        this.prompt.fault,
      ),
      this.stageArea,
      h(
        "div",
        { class: "footer story-footer" },
        this.caption.element,
        this.ribbons.element,
        this.transport.element,
      ),
      this.more,
    );
    this.element.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && playback.scene.head) playback.set({ head: "" });
    });
  }

  /** @param {ShownWithModel} shown */
  render(shown) {
    const { playback } = this;
    const { trace, task, model, explanation } = shown;
    playback.steps = trace.total_steps;
    const moment = this.#momentOf(shown);
    // A run of raw inputs has no problem for its task to draw.
    const machineStory = (trace.problem && viewOf(task.name).story) || machineOf(trace).story;
    const { stage, aside } = this.#use(machineStory);
    if (this.#modelChanged(task, model, shown.rival?.model, lacksTargets(trace))) {
      setText(this.headline, headline(task, model));
      showText(this.secondLine, secondLine(model, shown.rival?.model));
      fill(this.training, trainingLink(model));
      showText(this.unloaded, lacksTargets(trace) ? t("ownTask.missing", { task: task.name }) : "");
    }
    if (this.#stepsChanged(trace.total_steps))
      this.transport.element.style.setProperty("--steps", String(trace.total_steps));
    aside.render(moment, shown.explaining, shown);
    this.prompt.render(shown, moment, Boolean(stage.edit));
    if (machineStory?.draws?.(task.name)) show(this.picture.element, false);
    else this.picture.render(shown, moment);
    this.interventions?.render(shown, moment.run);
    this.caption.render(moment, playback, machineStory?.clauses);
    if (this.#ribbonsChanged(moment.run, playback.scene.head))
      this.#ownRibbons = machineStory?.ribbons?.(moment.run, playback.scene);
    this.ribbons.render(trace, explanation, playback.frame, this.#ownRibbons);
    this.transport.render();
    stage.render(moment, model, shown);
  }

  /** Show a machine's picture and its sidebar, making them on first use. @param {MachineStory | undefined} machineStory */
  #use(machineStory) {
    const { playback, canRerun, edit } = this;
    const made = this.#made.get(machineStory) ?? {
      stage: machineStory?.stage(playback, canRerun, edit) ?? new Flow(playback, canRerun),
      aside: machineStory?.aside?.(playback, edit) ?? new Aside(playback, canRerun),
    };
    this.#made.set(machineStory, made);
    this.#stage = made.stage;
    const isFolded = phone.matches && !this.element.closest(".slide");
    if (this.#placesChanged(made, isFolded))
      this.#arrange(made.stage.element, made.aside.element, isFolded);
    return made;
  }

  /**
   * A phone's screen has room for the machine and its sentence. The rest then lies below it.
   * @param {Element} stage
   * @param {Element} aside
   * @param {boolean} isFolded
   */
  #arrange(stage, aside, isFolded) {
    const { headline: title, levels, second, unloaded, picture } = this;
    if (this.#foldChanged(isFolded)) {
      fill(this.top, title, ...(isFolded ? [] : [levels, second]), unloaded);
      if (!isFolded) this.stageArea.before(picture.element);
    }
    fill(this.stageArea, stage, !isFolded && aside);
    fill(this.more, ...(isFolded ? [levels, second, picture.element, aside] : []));
  }

  /** The same object for as long as nothing changes, so that the parts can skip their work. @param {ShownWithModel} shown */
  #momentOf(shown) {
    const [{ trace, task }, last, step] = [shown, this.#moment, this.playback.step];
    if (!shown.explaining) this.#explained = shown;
    // What a keystroke left as it was keeps its labels while the new run is being explained.
    const known = this.#explained;
    const stillHolds = known && (known.trace === trace || beginAlike(known.trace, trace, step));
    const explanation = stillHolds ? known.explanation : null;
    const run = last?.run.trace === trace ? last.run : readRun(trace, task);
    if (last?.run === run && last.explanation === explanation && last.step === step) return last;
    return (this.#moment = momentOf(run, explanation, step));
  }
}
