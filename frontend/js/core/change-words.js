/** An intervention in words. */

import { applies, fitsMachine, wasApplied } from "ntm/core/changes.js";
import { fixed, hasString, short, t } from "ntm/core/i18n.js";
import { visible } from "ntm/core/symbols.js";

/** @import {Change, Trace} from "ntm/core/types.js" */

/**
 * The steps that a change covers, in words. A change that outlasts the run is said to end with it.
 * @param {Change} change
 * @param {Trace} trace
 */
function whenOf({ from, to }, { total_steps: steps }) {
  if (from === 0 && to === null) return t("change.always");
  const last = from < steps ? Math.min(to ?? Infinity, steps - 1) : (to ?? from);
  return t(from === last ? "change.atStep" : "change.between", { from, to: last });
}

/**
 * A change's description. If the run on screen was made without the change, it also says why.
 * @param {string} text
 * @param {Change} change
 * @param {Pick<import("ntm/core/types.js").Shown, "trace" | "fresh" | "failed">} shown
 */
export function withOutcome(text, change, { trace, fresh, failed }) {
  if (wasApplied(change, trace)) return text;
  if (!fresh && !failed) return `${text}…`;
  const reason = !fitsMachine(change, trace)
    ? "unfit"
    : !applies(change, trace)
      ? "outside"
      : failed
        ? "refused"
        : "nothingHeld";
  return t("change.notApplied", { change: text, reason: t(`change.${reason}`) });
}

/** @param {number[]} struck */
export const describeDrive = ({ length: count }) =>
  t(`change.program.${["whole", "line"][count] ?? "lines"}`, { count });

/**
 * @param {Change} change
 * @param {Trace} trace
 * @param {string | undefined} head The name of the head that it acts on; undefined for all heads.
 */
export function describeChange(change, trace, head) {
  const { kind, value, vector: bits = "" } = change;
  const symbol = trace.symbols?.alphabet[bits.indexOf("1")];
  const vector = symbol ? `“${visible(symbol)}”` : bits;
  if (kind === "program") return describeDrive([value].flat());
  if (kind === "notes") return t("change.notes");
  const when = whenOf(change, trace);
  const number = ["pin", "wipe", "put"].includes(kind) ? String : short;
  // A gate that is wholly open or shut, or a single read mode, has a plainer name.
  const plain = `change.${kind}.${value}`;
  if (!head && hasString(plain)) return t(plain, { when });
  const shown = Array.isArray(value) ? value.map((each) => fixed(each)).join(" ") : number(value);
  return t(`change.${kind}`, { head: head ?? t("change.everyHead"), value: shown, when, vector });
}
