/** The input that Compare opens on, how it reads answers, and what its curve holds. */

import assert from "node:assert/strict";
import test from "node:test";

import { connect } from "./support.js";
import { csvOf } from "ntm/core/csv.js";
import { formOf } from "ntm/core/forms.js";
import { DEFAULT_SCENE } from "ntm/core/scene.js";
import { editorOf, registerTasks, taskOf } from "ntm/core/tasks.js";
import { editorFor, formFor } from "ntm/core/two-numbers.js";
import { rowsOf } from "ntm/draw/curves.js";
import { curvesBySize, curvesOffered } from "ntm/pages/compare/curve.js";
import { problemIn } from "ntm/pages/compare/problem.js";
import { readingOf } from "ntm/pages/compare/reading.js";

const ADDING = { sign: "+", apply: (a, b) => a + b, stepsEach: 1 };
const form = formFor("sum", ADDING, { a: "27", b: "46" });
registerTasks([{ name: "addition", editor: () => editorFor(ADDING), form }]);
const client = await connect();
const pairOf = (task) => Promise.all([task, `${task}-baseline`].map(client.model));
const written = ({ parts }) => parts.map(({ text }) => text).join("");

for (const task of ["copy", "repeat-copy", "addition"])
  test(`${task} opens at a size where only the NTM is right, and is read as the server reads it`, async () => {
    const models = await pairOf(task);
    const { problem } = problemIn(DEFAULT_SCENE, taskOf(task), models);
    const fields = ["outputs", "targets", "scored"];
    const runs = await Promise.all(
      models.map(({ id }) => client.run({ model: id, problem, fields })),
    );
    const [ours, plain] = runs.map((trace) => readingOf(trace, trace.outputs));
    assert.equal(written(ours).replace("■", ""), runs[0].expected);
    const isMarked = ({ parts }) => parts.some(({ isWrong }) => isWrong);
    assert.deepEqual([isMarked(ours), isMarked(plain)], [false, true]);
  });

test("an input in a link runs as it is, and one that is long enough is not cut", async () => {
  const models = await pairOf("copy");
  const ran = (keys) => problemIn({ ...DEFAULT_SCENE, ...keys }, taskOf("copy"), models).problem;
  const [short, long] = [{ text: "Hi" }, { text: "x".repeat(99) }];
  assert.deepEqual([ran({ input: short }), ran({ input: long, resized: 0 })], [short, long]);
  assert.deepEqual(ran({ input: short, size: 4, seed: 3 }), { length: 4, seed: 3 });
  assert.deepEqual(ran({ input: { text: "图灵" }, resized: 11 }), { text: "图灵 图 " });
});

test("a resized sum has exactly that many binary digits", () => {
  for (const problem of [
    { a: "27", b: "46" },
    { a: "0", b: "999" },
  ])
    for (let size = 5; size < 130; size++)
      assert.equal(
        editorOf("addition").size(formOf(taskOf("addition")).resized(problem, size)),
        size,
      );
});

test("a curve has chance, and a band only where every seed was scored", async () => {
  const [shipped] = await pairOf("copy");
  const point = (length, accuracy, others) => ({
    ...shipped.by_size[0],
    ...{ length, accuracy, exact: null, other_seeds: others.map((each) => ({ accuracy: each })) },
  });
  const model = (...points) => ({ ...shipped, own: true, name: '=1+"1"', by_size: points });
  const alone = model(point(5, 0.9, []));
  assert.equal(curvesBySize([alone], "accuracy").series[0].range, undefined);
  assert.deepEqual(curvesOffered([alone]), ["accuracy", "wrong", "cost", "learning"]);
  const curves = curvesBySize([model(point(5, 0.9, [1, 0.6]), point(9, 0.8, []))], "accuracy");
  const [name, band] = [`"'=1+""1"""`, "range of 3 seeds"];
  assert.deepEqual(csvOf(rowsOf(curves)).split("\r\n"), [
    "\ufeffcurve,Length,bits right (%),lowest,highest,range",
    `${name},5,90,60,100,${band}`,
    `${name},9,80,,,${band}`,
    "Chance,5,50,,,",
    "Chance,9,50,,,",
    "",
  ]);
});
