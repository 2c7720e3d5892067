/** What each head of an NTM does at each step, and whether the answer depends on it. */

import {
  at,
  clamp,
  FOCUSED,
  isPinned,
  onRing,
  peak,
  previousWeighting,
  ringDistance,
  total,
  upTo,
} from "ntm/core/trace.js";

/** @import {Head, Trace} from "ntm/core/types.js" */
/** @typedef {[name: import("ntm/core/explanation.js").Action["action"], by: number]} Deed */

/** These are the thresholds of `meaning/actions.py` and `use.py`. */
const [SOFTLY_FOCUSED, ABOVE_EVEN, CONFIRMS, READ_LATER] = [0.15, 3, 0.1, 0.25];

/**
 * How a head got to its heaviest location. It looked that up if most of the weight came from content.
 * @param {Head} head
 * @param {number} step
 */
function arrival(head, step) {
  const [weights, shift, gate] = [
    at(head.weighting, step),
    at(head.shift, step),
    head.gate.data[step],
  ];
  const [content, previous, place] = [
    at(head.content, step),
    previousWeighting(head, step),
    peak(weights),
  ];
  const [size, radius, isFree] = [weights.length, (shift.length - 1) / 2, !isPinned(head, step)];
  /** @type {(from: Float32Array, share: number) => Float32Array} */
  const brought = (from, share) =>
    shift.map((each, n) => each * share * from[onRing(place + radius - n, size)]);
  const [found, carried] = [brought(content, gate), brought(previous, 1 - gate)];
  const looksUp = isFree && total(found) > total(carried);
  const by = isFree
    ? peak(looksUp ? found : carried) - radius
    : Math.round(ringDistance(peak(previous), place, size));
  const origin = onRing(place - by, size);
  const isConfirmed =
    isFree && peak(content) === origin && total(found) > CONFIRMS * (total(found) + total(carried));
  return { place, weight: weights[place], looksUp, by, origin, isConfirmed };
}

/**
 * @param {Head} head
 * @param {boolean[]} needed The steps at which the program has a rule for it.
 * @returns {Deed[]}
 */
export function deedsOf(head, needed) {
  const [steps, size] = head.weighting.shape;
  const softly = clamp(ABOVE_EVEN / size, SOFTLY_FOCUSED, FOCUSED);
  const arrivals = upTo(steps).map((step) => arrival(head, step));
  const isFocused = arrivals.map(({ weight }, step) => weight > (needed[step] ? softly : FOCUSED));
  // A peak, however faint, counts if it grows into a needed one. Recall finds its match this way.
  const approaching = Array(steps).fill(false);
  for (let step = steps - 2; step >= 0; step--) {
    const leadsOn = (needed[step + 1] && isFocused[step + 1]) || approaching[step + 1];
    const { weight, place } = arrivals[step];
    approaching[step] =
      leadsOn && !needed[step] && weight > ABOVE_EVEN / size && place === arrivals[step + 1].origin;
  }
  return arrivals.map(({ looksUp, by, isConfirmed }, step) => {
    if (!isFocused[step] && !approaching[step]) return ["diffuse", 0];
    return [
      looksUp || (approaching[step] && isConfirmed && by) ? "look_up" : by ? "move" : "stay",
      by,
    ];
  });
}

/**
 * A write also counts if a needed read meets it, though the output could do without it.
 * @param {Trace} trace
 * @param {boolean[][]} needed For each head, write heads first.
 */
export function usedSteps(
  { write_heads: writers, read_heads: readers, total_steps: steps },
  needed,
) {
  const used = needed.map((own) => [...own]);
  const wanted = new Float32Array(writers[0].weighting.shape[1]);
  for (let step = steps - 1; step >= 0; step--) {
    readers.forEach(({ weighting }, n) => {
      if (needed[writers.length + n][step])
        at(weighting, step).forEach((weight, i) => (wanted[i] = Math.max(wanted[i], weight)));
    });
    writers.forEach(({ weighting }, n) => {
      used[n][step] ||=
        at(weighting, step).reduce((sum, weight, i) => sum + weight * wanted[i], 0) > READ_LATER;
    });
    for (const { weighting, erase } of writers) {
      const share = total(at(erase, step)) / erase.shape[1];
      at(weighting, step).forEach((weight, i) => (wanted[i] *= 1 - share * weight));
    }
  }
  return used;
}

/** Equal neighbours as one. @param {Deed[]} deeds @param {boolean[]} used */
export function spansOf(deeds, used) {
  /** @type {import("ntm/core/explanation.js").Action[]} */
  const spans = [];
  deeds.forEach(([action, by], step) => {
    const last = spans.at(-1);
    if (last?.action === action && last.by === by && last.used === used[step]) last.last = step;
    else spans.push({ first: step, last: step, action, by, used: used[step] });
  });
  return spans;
}
