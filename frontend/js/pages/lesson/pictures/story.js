/** Story itself, with only the parts that a stop asks for. */

import { client } from "ntm/client/index.js";
import { readInput } from "ntm/client/reading.js";
import { editorOf } from "ntm/core/tasks.js";
import { shownAlone } from "ntm/core/trace.js";
import { h } from "ntm/draw/dom.js";
import { StoryView } from "ntm/pages/explore/story/index.js";

/**
 * @param {import("ntm/core/playback.js").Playback} playback
 * @returns {import("ntm/pages/lesson/pictures/index.js").Picture}
 */
export function story(playback) {
  /** One for runs that can be changed, and one for recorded runs. @type {Map<boolean, StoryView>} */
  const views = new Map();
  let shownTask = "";
  /** @type {import("ntm/core/editor.js").Input} */
  const input = {
    edit(change) {
      const asked = change(playback.scene.input ?? {});
      playback.set({ input: editorOf(shownTask).limits?.runnable(asked) ?? asked });
    },
    async replace(replacement) {
      const typed = await replacement;
      if (typed) playback.set({ input: typed.problem });
    },
    read: readInput,
  };
  return {
    needs: ["explanation"],
    timed: true,
    editable: true,
    render({ trace, task, model, explanation }, { show = {} }) {
      const isLive = client.canRun(model.id);
      const view = views.get(isLive) ?? new StoryView(playback, isLive ? input : null, h("span"));
      views.set(isLive, view);
      const { element } = view;
      shownTask = task.name;
      element.classList.toggle("with-prompt", Boolean(show.prompt));
      element.classList.toggle("with-program", Boolean(show.program || playback.scene.head));
      const problem = { ...trace.problem, ...playback.scene.input };
      const shown = { ...shownAlone(trace), task, model, explanation, problem, explaining: false };
      // Story measures itself, so it must be in the document first.
      if (element.isConnected) view.render(shown);
      else playback.redraw();
      playback.steps = trace.total_steps;
      return { element };
    },
  };
}
