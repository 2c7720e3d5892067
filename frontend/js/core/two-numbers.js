/** A task on two whole numbers of any size, typed in decimal or painted in binary. */

import { numbers } from "ntm/core/alphabets.js";
import { randomVector } from "ntm/core/editor.js";
import { generated, repeatedTo } from "ntm/core/forms.js";
import { t } from "ntm/core/i18n.js";

/**
 * @typedef {import("ntm/core/types.js").Problem & {a?: string | number, b?: string | number}} SumProblem
 *   Both numbers are in decimal.
 *
 * @typedef {object} Operation
 * @property {string} sign
 * @property {(a: bigint, b: bigint) => bigint} apply
 * @property {number} stepsEach The steps that a pair of digits takes. The pair is the last of them.
 * @property {(bits: string) => string} [alone] A column's digit if no carry reaches it.
 */

/** Both numbers in binary, high digit first, and equally long. @param {SumProblem} problem */
export function digitsOf({ a = 0, b = 0 }) {
  const both = [a, b].map((number) => BigInt(number).toString(2));
  const length = Math.max(both[0].length, both[1].length);
  return both.map((digits) => digits.padStart(length, "0"));
}

/** @param {string} digits High digit first. */
const decimal = (digits) => String(BigInt(`0b0${digits}`));

/** The number that an answer spells. @param {string[]} digits Low digit first. */
export const answerIn = (digits) => decimal(digits.toReversed().join(""));

/**
 * @param {Operation} operation
 * @param {SumProblem} problem
 */
export const resultOf = ({ apply }, { a = 0, b = 0 }) => String(apply(BigInt(a), BigInt(b)));

/** @param {string[]} both In binary. @returns {SumProblem} */
const problemOf = ([a, b]) => ({ a: decimal(a), b: decimal(b) });

/** @param {Operation} operation @returns {Partial<import("ntm/core/editor.js").Editor<SumProblem>>} */
export function editorFor(operation) {
  /** The place, from the left, of the digits that a step gives. It is no whole number for a gap. @param {number} step */
  const placeAt = (step) => (step + 1) / operation.stepsEach - 1;
  return {
    unit: "digits",
    size: (problem) => digitsOf(problem)[0].length,
    resize(problem, size) {
      const [a, b] = digitsOf(problem).map((digits) => (randomVector(size) + digits).slice(-size));
      // Leading zeros would make it shorter than was asked for.
      return problemOf([b.startsWith("1") ? a : `1${a.slice(1)}`, b]);
    },
    clear: () => problemOf(["0", "0"]),
    vectorAt(problem, step) {
      const [a, b] = digitsOf(problem).map((digits) => digits[placeAt(step)]);
      return a && a + b;
    },
    withVector: (problem, step, vector) =>
      problemOf(
        digitsOf(problem).map((digits, row) =>
          [...digits].with(placeAt(step), vector[row]).join(""),
        ),
      ),
    bitGroups: ["a", "b"],
    operation,
    readOut(problem, outputs) {
      const [given, sum] = [answerIn(outputs), resultOf(operation, problem)];
      return given === sum ? `= ${given}` : t("sum.readOut.wrong", { given, sum });
    },
  };
}

/**
 * @param {string} name
 * @param {Operation} operation
 * @param {SumProblem} example
 * @returns {import("ntm/core/forms.js").Form<SumProblem>}
 */
export const formFor = (name, { sign, stepsEach }, example) => ({
  name,
  alphabet: { ...numbers(2, 1, sign), asks: `story.form.${name}.put` },
  write: ({ a, b }) => `${a} ${sign} ${b}`,
  answer: answerIn,
  sample: generated,
  resized(problem, size) {
    // Both numbers repeat their decimal digits. The first is then raised to the exact binary size.
    const digits = Math.floor((size - 1) * Math.log10(2));
    if (!digits) return null;
    const [a, b] = [problem.a, problem.b].map((each) =>
      BigInt(repeatedTo(String(each ?? 0), digits)),
    );
    const [least, unit] = [2n ** BigInt(size - 1), 10n ** BigInt(digits)];
    return { a: String(a + ((least - a + unit - 1n) / unit) * unit), b: String(b) };
  },
  example,
  stepsEach,
  notation: true,
});
