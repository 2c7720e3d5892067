/** A run's symbols and answer as people read them, in the page's language. */

import { t } from "ntm/core/i18n.js";
import {
  channelsSaid,
  isPhrased,
  NOTHING,
  shareRight,
  symbolsRight,
  visible,
} from "ntm/core/symbols.js";
import { viewOf } from "ntm/core/tasks.js";

/** @import {Grid, Task, Trace} from "ntm/core/types.js" */

/** What the input's channels and the output's stand for, apart from marks. @param {Trace} trace */
export function lettersOf({ task, symbols }) {
  const { translate = String } = viewOf(task);
  const [inputs, outputs] = [symbols?.alphabet, symbols?.answer_alphabet].map(
    (all) => all?.map((symbol) => translate(symbol)) ?? [],
  );
  return { inputs, outputs };
}

/**
 * The names of the input's channels or the output's, after any that are bits.
 * @param {Task} task
 * @param {Trace} trace
 */
export function namedChannels({ input_marks: marks, output_marks: endings }, trace) {
  const { inputs, outputs } = lettersOf(trace);
  return {
    inputs: [...inputs.map(visible), ...marks],
    outputs: [...outputs.map(visible), ...endings],
  };
}

/**
 * An input of several symbols, as it is read.
 * @param {Trace} trace
 * @param {ArrayLike<number | string>} channels 1 for each symbol that it has.
 */
export function phraseOf({ task, symbols }, channels) {
  const words = symbols?.alphabet.filter((_, channel) => Number(channels[channel])) ?? [];
  return viewOf(task).phrase?.(words) ?? words.join(" ");
}

/** An answer: letters in quotation marks, or words. @param {Trace} trace @param {Grid} grid */
export function answerText(trace, grid) {
  const { outputs } = lettersOf(trace);
  const said = channelsSaid(trace, grid).flatMap((each) => (each === NOTHING ? [] : outputs[each]));
  return isPhrased(trace) ? said.join(" → ") : `“${said.join("").replace(/\p{Cc}/gu, visible)}”`;
}

/** How a run did, beside guessing. An answer in words is right or wrong as a whole. @param {Trace} trace */
export function symbolScore(trace) {
  const { right, all } = symbolsRight(trace);
  if (isPhrased(trace)) return t(right < all ? "symbols.wrongAnswer" : "symbols.rightAnswer");
  return t("symbols.right", { right, all, chance: shareRight(trace.symbols?.chance ?? 0) });
}
