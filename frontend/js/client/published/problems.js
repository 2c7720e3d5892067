/** The tasks that run in the browser: how each draws a problem, and lays it out as steps. */

import { BYTES } from "ntm/core/alphabets.js";
import { upTo } from "ntm/core/trace.js";
import { digitsOf } from "ntm/core/two-numbers.js";

/** @import {Task} from "ntm/core/types.js" */
/** @typedef {ReturnType<typeof import("ntm/client/published/random.js").generator>} Random */
/** @typedef {Record<string, any>} Problem */

/**
 * @typedef {object} Episode
 * @property {number[][]} inputs One a step.
 * @property {number[][] | null} targets One a step. Null if the task's function is not at hand.
 * @property {number} answersFrom The first scored step.
 * @property {number[]} [optimal] For a stream, the best possible chance of a 1 at each step.
 *
 * @typedef {object} LiveTask
 * @property {(problem: Problem, length: number, random: Random) => Problem} spellOut In full, with
 *   whatever it leaves open drawn as the server draws it.
 * @property {(problem: Problem) => Episode} encode
 * @property {[RegExp, (parts: string[]) => Problem]} [plain] The one form in which its text is read.
 */

const [COUNT_MEAN, COUNT_DEVIATION, ITEM_VECTORS, CONTEXT, SORTED] = [5.5, 2.87, 3, 5, 16];

/** @param {string} vector */
const bitsIn = (vector) => [...vector].map(Number);
/** @param {number} length */
const zeros = (length) => Array(length).fill(0);
/** @type {(random: Random, count: number, width: number) => string[]} */
const fairVectors = (random, count, width) =>
  upTo(count).map(() =>
    upTo(width)
      .map(() => Number(random.random() < 0.5))
      .join(""),
  );

/**
 * Show the prompt, then expect the answer while the input is blank.
 * @param {number[][]} prompt
 * @param {number[][]} answer
 * @returns {Episode}
 */
const promptThenAnswer = (prompt, answer) => ({
  inputs: [...prompt, ...answer.map(() => zeros(prompt[0].length))],
  targets: [...prompt.map(() => zeros(answer[0].length)), ...answer],
  answersFrom: prompt.length,
});

/** The vectors, each with a 0 for the delimiter, and then the delimiter. @param {number[][]} vectors */
const delimited = (vectors) => [
  ...vectors.map((each) => [...each, 0]),
  [...zeros(vectors[0].length), 1],
];

/** @type {(problem: Problem, length: number, random: Random, width?: number) => string[]} */
const sequenceOf = ({ sequence, text }, length, random, width = 8) =>
  sequence ?? (text ? BYTES.encode(text) : fairVectors(random, length, width));

/** @param {number} width @returns {LiveTask["plain"]} */
const vectorsOf = (width) => [
  new RegExp(`[01]{${width}}(?![01])`, "g"),
  (sequence) => ({ sequence }),
];

/** @type {Record<string, LiveTask>} */
const BUILT_IN = {
  copy: {
    spellOut: (...given) => ({ sequence: sequenceOf(...given) }),
    encode: ({ sequence }) =>
      promptThenAnswer(delimited(sequence.map(bitsIn)), sequence.map(bitsIn)),
    plain: vectorsOf(8),
  },
  "repeat-copy": {
    spellOut: (...given) => ({ sequence: sequenceOf(...given), repeats: given[0].repeats ?? 3 }),
    encode({ sequence, repeats }) {
      const vectors = delimited(sequence.map(bitsIn));
      const count = [...zeros(9), (repeats - COUNT_MEAN) / COUNT_DEVIATION];
      const passes = upTo(repeats).flatMap(() => vectors.slice(0, -1));
      return promptThenAnswer(
        [...vectors.map((each) => [...each, 0]), count],
        [...passes, ...vectors.slice(-1)],
      );
    },
    plain: vectorsOf(8),
  },
  "associative-recall": {
    spellOut({ items, query }, length, random) {
      items ??= upTo(length).map(() => fairVectors(random, ITEM_VECTORS, 6));
      return { items, query: query ?? random.integer(items.length - 1) };
    },
    encode({ items, query }) {
      /** @param {string[]} item */
      const steps = (item) => item.map((vector) => [...bitsIn(vector), 0, 0]);
      const [itemMark, queryMark] = ["00000010", "00000001"].map(bitsIn);
      const list = items.flatMap((/** @type {string[]} */ item) => [itemMark, ...steps(item)]);
      return promptThenAnswer(
        [...list, queryMark, ...steps(items[query]), queryMark],
        items[query + 1].map(bitsIn),
      );
    },
  },
  ngrams: {
    spellOut({ bits = "" }, length, random) {
      if (bits) return { bits };
      const table = upTo(2 ** CONTEXT).map(random.beta);
      while (bits.length < length)
        bits += Number(
          random.random() <
            (bits.length < CONTEXT ? 0.5 : table[parseInt(bits.slice(-CONTEXT), 2)]),
        );
      return { bits };
    },
    encode({ bits }) {
      const [all, counts] = [bitsIn(bits), upTo(2 ** CONTEXT).map(() => [0.5, 0.5])];
      // The paper's equation 10.
      const optimal = all.slice(1).map((next, step) => {
        if (step < CONTEXT - 1) return 0.5;
        const seen = counts[parseInt(bits.slice(step + 1 - CONTEXT, step + 1), 2)];
        const chance = seen[1] / (seen[0] + seen[1]);
        seen[next]++;
        return chance;
      });
      const steps = all.map((bit) => [bit]);
      return {
        inputs: steps.slice(0, -1),
        targets: steps.slice(1),
        answersFrom: CONTEXT - 1,
        optimal,
      };
    },
    plain: [/[01]/g, (bits) => ({ bits: bits.join("") })],
  },
  "priority-sort": {
    spellOut(problem, length, random) {
      const sequence = sequenceOf(problem, length, random);
      const drawn = () => Math.round(1000 * (2 * random.random() - 1)) / 1000;
      return { sequence, priorities: problem.priorities ?? sequence.map(drawn) };
    },
    encode({ sequence, priorities }) {
      /** @type {number[][]} */
      const rows = sequence.map((/** @type {string} */ vector, /** @type {number} */ at) => [
        ...bitsIn(vector),
        priorities[at],
      ]);
      const sorted = rows.toSorted((a, b) => b[8] - a[8]).slice(0, SORTED);
      return promptThenAnswer(
        delimited(rows),
        sorted.map((row) => row.slice(0, 8)),
      );
    },
  },
  addition: {
    spellOut({ a, b }, length, random) {
      if (a !== undefined) return { a: String(BigInt(a)), b: String(BigInt(b)) };
      const pairs = fairVectors(random, length, 2);
      // The longer number has no leading zero. NumPy draws nothing where there is none to mend.
      if (pairs[0] === "00" && length > 1) pairs[0] = ["10", "01"][random.integer(2)];
      const [first, second] = [0, 1].map((n) =>
        String(BigInt(`0b${pairs.map((pair) => pair[n]).join("")}`)),
      );
      return { a: first, b: second };
    },
    encode(problem) {
      const [a, b] = digitsOf(problem).map(bitsIn);
      const sum = BigInt(problem.a) + BigInt(problem.b);
      const answer = upTo(a.length + 1).map((place) => [Number((sum >> BigInt(place)) & 1n)]);
      return promptThenAnswer(delimited(a.map((digit, at) => [digit, b[at]])), answer);
    },
    plain: [
      /^(\d+)\s*\+\s*(\d+)$/g,
      ([sum]) => Object.fromEntries(sum.split("+").map((each, at) => ["ab"[at], each.trim()])),
    ],
  },
};

/**
 * A user's task is a Python function, which the browser cannot call. Its model still runs, on as
 * many steps as the function's answer would take.
 * @param {Task} task
 * @param {number[]} answerSteps By the input's length, from 1.
 * @returns {LiveTask}
 */
function ownTask({ symbols, vector_width: bits }, answerSteps) {
  const [alphabet, width] = [symbols?.alphabet, bits ?? 8];
  /** @type {(letter: string) => number[]} */
  const oneHot = (letter) => alphabet?.map((each) => Number(each === letter)) ?? [];
  return {
    spellOut(problem, length, random) {
      if (!alphabet) return { sequence: sequenceOf(problem, length, random, width) };
      return {
        text:
          problem.text ??
          upTo(length)
            .map(() => alphabet[random.integer(alphabet.length)])
            .join(""),
      };
    },
    encode({ sequence, text }) {
      const prompt = delimited(alphabet ? [...text].map(oneHot) : sequence.map(bitsIn));
      const blank = upTo(answerSteps[prompt.length - 2]).map(() => [0]);
      return { ...promptThenAnswer(prompt, blank), targets: null };
    },
    plain: alphabet
      ? [
          new RegExp(
            `[${alphabet.map((each) => `\\u{${each.codePointAt(0)?.toString(16)}}`).join("")}]`,
            "gu",
          ),
          (all) => ({ text: all.join("") }),
        ]
      : vectorsOf(width),
  };
}

/** @type {(task: Task, answerSteps?: number[]) => LiveTask} */
export const liveTask = (task, answerSteps) =>
  answerSteps ? ownTask(task, answerSteps) : BUILT_IN[task.name];
