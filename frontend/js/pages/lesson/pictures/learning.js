/** A training from nothing: live where the server allows it, and otherwise a recorded one. */

import { client } from "ntm/client/index.js";
import { aidNames } from "ntm/core/aids.js";
import { count, fixed, t } from "ntm/core/i18n.js";
import { readRun } from "ntm/core/run.js";
import { taskOf } from "ntm/core/tasks.js";
import { button, changeDetector, fill, h, setText, show } from "ntm/draw/dom.js";
import { Plot } from "ntm/draw/plot.js";
import { pathsOf } from "ntm/pages/lesson/pictures/paths.js";
import { across } from "ntm/pages/lesson/pictures/table.js";
import { loadRecording } from "ntm/pages/lesson/recording.js";
import { curvesOf } from "ntm/pages/train/curve.js";
import { trainingFollower } from "ntm/pages/train/follow.js";
import { PREVIEW_FIELDS } from "ntm/pages/train/replay.js";
import { sequencesOf } from "ntm/pages/train/snapshots.js";
import { statusOf } from "ntm/pages/train/words.js";

/** @import {Request} from "ntm/pages/lesson/evidence.js" */
/** @import {Stop} from "ntm/pages/lesson/lesson.js" */

/**
 * The curve and the milestones as they stood after so many sequences.
 * @param {import("ntm/core/types.js").Training} training
 * @param {number} seen
 */
function curvesUpTo(training, seen) {
  /** @template {{sequences: number}} T @param {T[]} points */
  const soFar = (points) => points.filter(({ sequences }) => sequences <= seen);
  const [curve, milestones] = [soFar(training.curve), soFar(training.milestones)];
  return curvesOf({ ...training, curve, milestones }, 1, NaN);
}

/**
 * Its steps are the training's snapshots. A stop whose step is past the last follows the newest.
 * @param {import("ntm/shell/site.js").Site} site
 */
export function learning(site) {
  const { playback } = site;
  const follower = trainingFollower(site);
  const recordings = site.latest(loadRecording);
  const runs = site.latest(async (/** @type {Request} */ request) => ({
    request,
    trace: await client.run({ ...request, fields: PREVIEW_FIELDS }),
  }));
  const traceChanged = changeDetector();
  let starting = false;
  /** @type {Stop} */
  let shown;
  // Asking makes the server get a process ready, which would otherwise delay the next click.
  if (site.allowTraining) client.trainingDefaults({}).catch(() => {});

  /** If the server refuses, the recording is shown again. @param {Stop} stop */
  async function start({ train = {}, scene }) {
    starting = true;
    playback.pauseAt({ step: scene.step });
    await site.attempt(async () =>
      playback.setOn("lesson", { job: (await client.startTraining(train)).id }),
    );
    starting = false;
  }

  const curve = new Plot(playback, "cost");
  const [source, status] = [h("mark"), h("span", { class: "grow" })];
  const again = button(t("lesson.train.again"), () => start(shown));
  const heads = h("div", { class: "pane" });
  const element = h(
    "div",
    { class: "pane learning" },
    h("div", { class: "row" }, source, status, again),
    across(curve.element, heads),
  );

  return {
    timed: true,
    isReady: () => Boolean(recordings.answer),
    /** @param {Stop} stop */
    arrive(stop) {
      const starts = Boolean(stop.train && site.allowTraining && !playback.scene.job && !starting);
      if (starts) void start(stop);
      return starts;
    },
    dispose: follower.stop,
    /**
     * @param {import("ntm/pages/lesson/evidence.js").Evidence | null} example What live snapshots run.
     * @param {Stop} stop
     */
    render(example, stop) {
      shown = stop;
      const job = client.hasServer ? playback.scene.job : "";
      const live = follower.follow(job);
      const waiting = starting || (job && follower.isLoading);
      recordings.want(null);
      const training = live ?? recordings.answer?.job;
      if (!training) return { element, help: "", request: null };
      playback.steps = training.snapshots.length;
      // The recording's end would give away what the live training is about to find.
      const index = waiting ? 0 : playback.step;
      const model = training.snapshots[index];
      // A link may name a training of any task.
      const problem =
        training.settings.task === example?.task.name ? example.request.problem : null;
      if (live) runs.want({ model, problem });
      // A recorded snapshot has no parameters, so there is no request that would run it again.
      const run = live ? runs.answer : { trace: recordings.answer?.runs[index], request: null };
      const trace = run?.trace;
      if (trace && traceChanged(trace)) {
        const after = t("lesson.train.after", { sequences: count(sequencesOf(trace.model)) });
        fill(heads, h("h3", {}, after), pathsOf(readRun(trace, taskOf(trace.task)), {}));
      }
      if (element.isConnected) curve.update(curvesUpTo(training, sequencesOf(model)), false);
      else playback.redraw();
      setText(source, t(live ? "lesson.train.live" : "lesson.train.recorded"));
      const recorded = t("lesson.train.recording", { seconds: fixed(training.seconds, 0) });
      setText(status, waiting ? t("train.starting") : live ? statusOf(live) : recorded);
      show(again, stop.train && site.allowTraining && !waiting && training.status !== "running");
      const aids = (live ?? recordings.answer)?.aids ?? [];
      const help = aids.length ? t("train.aids", { aids: aidNames(aids) }) : "";
      return { element, help, request: run?.request ?? null };
    },
  };
}
