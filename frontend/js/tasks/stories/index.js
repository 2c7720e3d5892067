/** Stories: some sentences, and a question about where something is. */

import { generated } from "ntm/core/forms.js";
import { t } from "ntm/core/i18n.js";
import { editor, withSize } from "ntm/tasks/stories/editor.js";
import { clauses, ribbons } from "ntm/tasks/stories/hops.js";
import {
  ANIMALS,
  inOrder,
  PLACES,
  sentenceOf,
  translate,
  wordsIn,
} from "ntm/tasks/stories/sentences.js";
import { chainSidebar } from "ntm/tasks/stories/sidebar.js";
import { sentenceStage } from "ntm/tasks/stories/stage.js";

/** @import {StoryProblem} from "ntm/tasks/stories/sentences.js" */

/** @param {string} [sentence] */
const inPageLanguage = (sentence) => sentenceOf(wordsIn(sentence));

/** @type {import("ntm/core/forms.js").Form<StoryProblem>} */
const form = {
  name: "story",
  alphabet: null,
  write: ({ story = [], question }) =>
    [...story, question].map(inPageLanguage).join(t("stories.between")),
  sample: generated,
  resized: (problem, size) =>
    size < Number(problem.story?.length)
      ? null
      : withSize(problem, size, (at) => [
          ANIMALS[at % ANIMALS.length],
          "went",
          PLACES[(5 * at) % PLACES.length],
        ]),
  example: {
    story: [
      "The cat went to the kitchen.",
      "The dog went to the hall.",
      "The cat took the key.",
      "The cat went to the garden.",
      "The dog went to the office.",
    ],
    question: "Where is the key?",
  },
  longer: 20,
  notation: true,
};

/** @type {import("ntm/core/tasks.js").TaskView<StoryProblem>} */
export const stories = {
  name: "stories",
  editor: () => editor,
  form,
  translate,
  phrase: (words) => sentenceOf(inOrder(words)),
  markLabels: ({ question }) => ({ where: inPageLanguage(question) }),
  story: { stage: sentenceStage, aside: chainSidebar, clauses, ribbons },
};
