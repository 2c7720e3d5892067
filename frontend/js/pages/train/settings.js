/** What the user has set for a training, and the request that it makes. */

import { nullIfRefused } from "ntm/client/errors.js";
import { client } from "ntm/client/index.js";
import { aidsOf } from "ntm/core/aids.js";
import { tOr } from "ntm/core/i18n.js";

/** @import {ApiError} from "ntm/client/errors.js" */
/** @import {Offer, Training} from "ntm/core/types.js" */
/** @typedef {Record<string, string | number | boolean>} Settings By the name of a control. */

/** Each numeric setting, with the server's bounds for it. */
export const NUMBERS = {
  controller_size: [4, 320],
  memory_locations: [4, 256],
  memory_width: [2, 48],
  read_heads: [1, 4],
  write_heads: [1, 4],
  shift_radius: [1, 4],
  layers: [1, 3],
  shortest: [1, 200],
  longest: [1, 200],
  sequences: [1, 1_000_000],
  learning_rate: [0.000001, 100],
  seed: [0, 2 ** 31 - 1],
  seeds: [1, 10],
  seconds: [1, 1800],
};

export const MENUS = { controller: ["lstm", "feedforward"], optimiser: ["adam", "rmsprop"] };

export const SIZES = [
  "controller_size",
  "memory_locations",
  "memory_width",
  "read_heads",
  "write_heads",
  "shift_radius",
  "layers",
];

export const SWITCHES = ["habits", "curriculum", "clipping"];
/** A race of starts chooses every other setting for itself. */
const OF_A_RACE = ["task", "kind", "seed", "race", "learn", "seconds"];
/** What begins the name of a setting that only the machine's own folder knows. */
export const OPTION = "options.";

/** @param {string} name */
export const isOption = (name) => name.startsWith(OPTION);

/** The machine's own settings, by the names that the server knows. @param {Settings} settings */
const optionsIn = (settings) =>
  Object.entries(settings)
    .filter(([name, value]) => isOption(name) && value !== "")
    .map(([name, value]) => [name.slice(OPTION.length), value]);

/**
 * Whether the resumed model fixes this setting. What was typed for it is kept, but not used.
 * @param {string} name
 * @param {Settings} chosen
 */
export const isFixed = (name, chosen) =>
  Boolean(chosen.resume) &&
  (["controller", "habits", "learn", ...SIZES].includes(name) || isOption(name));

/**
 * @param {Settings} settings
 * @param {(name: string) => boolean} keeps
 * @returns {Settings}
 */
export const only = (settings, keeps) =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => keeps(name)));

/**
 * The settings that the others' defaults depend on.
 * @param {string} task
 * @param {Settings} chosen
 * @returns {Settings}
 */
export function choicesOf(task, chosen) {
  const { controller = MENUS.controller[0], optimiser = MENUS.optimiser[0], resume } = chosen;
  const ofAny = { task, optimiser, ...only(chosen, (name) => name === "curriculum") };
  if (resume) return { ...ofAny, resume };
  const ofMachine = only(
    chosen,
    (name) => ["kind", "habits", "learn"].includes(name) || isOption(name),
  );
  return { ...ofAny, controller, ...ofMachine };
}

/**
 * The server's settings, with one value for each control.
 * @param {Training["settings"]} settings
 * @returns {Settings}
 */
function flattened({ lengths, options = {}, ...rest }) {
  /** @type {[string, unknown][]} */
  const all = Object.entries({ ...rest, shortest: lengths?.[0], longest: lengths?.[1] });
  for (const [name, value] of Object.entries(options)) all.push([OPTION + name, value]);
  return /** @type {Settings} */ (Object.fromEntries(all.filter(([, v]) => (v ?? null) !== null)));
}

/**
 * The value of each control. If a typed length passes the default at the other end, that end moves.
 * @param {Settings} defaults
 * @param {Settings} chosen
 * @returns {Settings}
 */
export function inEffect(defaults, chosen) {
  const own = Object.entries(chosen).filter(([name]) => !isFixed(name, chosen));
  const values = { ...defaults, ...Object.fromEntries(own) };
  const { shortest, longest } = values;
  if (!longest || Number(shortest) <= Number(longest)) return values;
  return { ...values, shortest: chosen.shortest ?? longest, longest: chosen.longest ?? shortest };
}

/**
 * The body that starts the training. It leaves the defaults for the server to fill in, and leaves
 * out what was set for another machine.
 * @param {string} task
 * @param {Settings} defaults
 * @param {Settings} chosen
 */
export function requestOf(task, defaults, chosen) {
  const typed = only(chosen, (name) => chosen[name] !== "" && name in defaults);
  const values = inEffect(defaults, typed);
  const given = Object.keys(NUMBERS).filter((name) => name in typed && !isFixed(name, typed));
  const { shortest, longest, ...numbers } = Object.fromEntries(
    given.map((name) => [name, Number(values[name])]),
  );
  const lengths = [Number(values.shortest), Number(values.longest)];
  const choices = only(choicesOf(task, typed), (name) => name in defaults);
  const options = optionsIn(choices);
  return {
    ...only(choices, (name) => !isOption(name)),
    ...only(typed, (name) => name === "clipping"),
    ...numbers,
    ...(options.length ? { options: Object.fromEntries(options) } : {}),
    ...(shortest || longest ? { lengths } : {}),
    race: chosen.race !== false,
  };
}

/**
 * Whether a machine takes a setting. The server names a controller and habits for every machine.
 * @param {Offer} offer
 * @param {string} name
 */
function takes({ settings, has_habits: hasHabits, learns }, name) {
  if (name === "learn") return learns !== null;
  if (name === "habits") return hasHabits;
  return !(name === "controller" || isOption(name)) || settings.includes(name.replace(OPTION, ""));
}

/**
 * Fetches the machines on offer, and the default settings and training aids that go with these
 * choices. The defaults hold only the settings that the chosen machine takes.
 * @param {Settings} asked
 */
export async function planOf(asked) {
  const offers = await client.trainingMachines(String(asked.task));
  /** @param {unknown} kind */
  const offerOf = (kind) => offers.find((each) => each.kind === kind) ?? offers[0];
  const { learns } = offerOf(asked.kind);
  const isRace = !asked.resume && learns !== null && Boolean(asked.learn ?? learns);
  /** @type {(offer: Offer, name: string) => boolean} */
  const applies = (offer, name) => takes(offer, name) && (!isRace || OF_A_RACE.includes(name));
  const taken = only(asked, (name) => applies(offerOf(asked.kind), name));
  const choices = only(taken, (name) => !isOption(name));
  const options = String(optionsIn(taken).map((pair) => pair.join("=")));
  /** @type {ApiError | null} */
  let fault = null;
  const [settings, aids, usual] = await Promise.all([
    client.trainingDefaults(choices),
    // If the options don't go together, the form must still be shown, so that they can be changed.
    client.trainingAids({ ...choices, options }).catch((error) => nullIfRefused((fault = error))),
    "habits" in choices
      ? client.trainingDefaults(only(choices, (name) => name !== "habits"))
      : null,
  ]);
  const offer = offerOf(settings.kind);
  const unset = Object.fromEntries(Object.keys(offer.only_if).map((name) => [OPTION + name, ""]));
  return {
    offers,
    offer,
    defaults: only({ ...unset, ...flattened(settings) }, (name) => applies(offer, name)),
    aids: aidsOf({ aids: aids ?? [], kind: offer.kind }),
    /** Why this training cannot start, or "". */
    obstacle: offer.unsuited
      ? tOr(`error.${offer.unsuited}`, offer.message ?? "")
      : (/** @type {ApiError | null} */ (fault)?.explanation ?? ""),
    usualHabits: Boolean((usual ?? settings).habits),
  };
}

/**
 * Works back from a training's settings to what the user must have set.
 * @param {Training["settings"]} settings
 * @param {boolean} canResume Whether the model that it went on from still exists.
 */
export async function choicesBehind(settings, canResume) {
  /** @type {Settings} */
  const used = { ...flattened(settings), learn: Boolean(settings.learn) };
  const choices = choicesOf(String(used.task), { ...used, resume: canResume && used.resume });
  const { defaults, usualHabits, offer, offers } = await planOf(
    only(choices, (name) => name !== "curriculum"),
  );
  const names = Object.keys(used)
    .filter((name) => name in NUMBERS || SWITCHES.includes(name) || isOption(name))
    .filter((name) => name !== "habits" && used[name] !== defaults[name]);
  names.push(...Object.keys(MENUS), "race");
  if (!used.resume && used.learn !== Boolean(offer.learns)) names.push("learn");
  if (used.kind !== offers[0].kind) names.push("kind");
  if (defaults.until_solved && used.until_solved === false) names.push("sequences");
  if (defaults.resume) names.push("resume");
  else if (!used.resume && !used.learn && used.habits !== usualHabits) names.push("habits");
  return { chosen: only(used, (name) => names.includes(name)), usualHabits };
}

/** Whether "Reset to defaults" leaves a setting as it is. @param {string} name */
export const outlastsReset = (name) => name in MENUS || ["kind", "race"].includes(name);

/** Whether any setting that "Reset to defaults" clears has been set. @param {Settings} chosen */
export const isCustomised = (chosen) => !Object.keys(chosen).every(outlastsReset);
