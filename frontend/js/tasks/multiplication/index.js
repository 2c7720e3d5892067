/** Multiplication of two binary numbers, whose digits are given with a gap before each pair. */

import { editorFor, formFor } from "ntm/core/two-numbers.js";

/** @type {import("ntm/core/two-numbers.js").Operation} */
const MULTIPLYING = { sign: "×", apply: (a, b) => a * b, stepsEach: 2 };

/** @type {import("ntm/core/tasks.js").TaskView<import("ntm/core/two-numbers.js").SumProblem>} */
export const multiplication = {
  name: "multiplication",
  editor: () => editorFor(MULTIPLYING),
  // The example has few ones, so that each can be followed along the strip.
  form: { ...formFor("product", MULTIPLYING, { a: "520", b: "65" }), longer: 100 },
};
