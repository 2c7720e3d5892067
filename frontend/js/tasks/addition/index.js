/** Addition of two binary numbers. */

import { editorFor, formFor } from "ntm/core/two-numbers.js";
import { ADDING, sumPicture } from "ntm/tasks/addition/picture.js";

/** @type {import("ntm/core/tasks.js").TaskView<import("ntm/core/two-numbers.js").SumProblem>} */
export const addition = {
  name: "addition",
  editor: () => editorFor(ADDING),
  form: formFor("sum", ADDING, { a: "27", b: "46" }),
  picture: sumPicture,
};
