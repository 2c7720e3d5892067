/** The scene: one plain object that is all the state of the page on screen, and its form in a link. */

import {
  isFlag,
  isIndex,
  isModelId,
  isRecord,
  listOf,
  matching,
  oneOf,
  orNull,
  whole,
} from "ntm/core/checks.js";
import { LANGUAGES } from "ntm/core/i18n.js";
import { PAGES } from "ntm/core/pages.js";
import { EQUATIONS, PHASES } from "ntm/core/phases.js";

/** @import {Check} from "ntm/core/checks.js" */
/** @import {LinkKeys, PageDefinition} from "ntm/core/pages.js" */

/**
 * @typedef {CommonScene & import("ntm/tabs.js").PageKeys} Scene
 *
 * @typedef {object} CommonScene The keys that belong to no one page.
 * @property {string} view The name of the page.
 * @property {string} lang "" follows the browser.
 * @property {string} theme "" follows the system.
 * @property {boolean} projector
 * @property {string} big The panel that fills the screen.
 * @property {string} model
 * @property {import("ntm/core/types.js").Problem | null} input
 * @property {number | null} locations The size of memory; null is the model's own.
 * @property {import("ntm/core/types.js").Change[]} changes
 * @property {number} step
 * @property {string} phase The part of the step, in slow mode; otherwise "".
 * @property {string} head The head in focus, such as "read:0"; "" follows the one at work.
 * @property {number} other Which head of the other kind is on screen.
 * @property {string} open The name of the open drawer, or "".
 * @property {string} equation
 * @property {number | null} location The location whose equation is shown; null follows the head.
 * @property {number} row Which element of that location. The name is kept for released links.
 * @property {boolean} all Whether to show every location, and not only those in use.
 */

/** @type {Check} */
function isChange(change) {
  const { kind, head, value, from, to, vector } = change ?? {};
  /** @type {Check} */
  const isShare = (share) => Number.isFinite(share) && share >= 0 && share <= 1;
  const fits = {
    modes:
      listOf(isShare)(value) &&
      value.length === 3 &&
      Math.abs(value[0] + value[1] + value[2] - 1) < 1e-4,
    write_gate: isShare(value),
    allocation_gate: isShare(value),
    free_gate: isShare(value),
    shift: listOf(Number.isFinite)(value) && value.length % 2 === 1,
    gate: isShare(value),
    program: listOf(isIndex)(value),
    pin: isIndex(value),
    wipe: isIndex(value),
    notes: value === 0,
    put: isIndex(value) && matching(/^[01]{1,256}$/)(vector),
  };
  return (
    oneOf("beta", "gamma", ...Object.keys(fits))(kind) &&
    matching(/^(all|(read|write):\d)$/)(head) &&
    (fits[/** @type {keyof typeof fits} */ (kind)] ?? Number.isFinite(value)) &&
    isIndex(from) &&
    orNull(whole(from, 4096))(to)
  );
}

/** No run has more steps, so no problem is larger. */
export const MOST_SIZE = 4096;

/** These have one value for the whole site. @satisfies {LinkKeys} */
const SITE_KEYS = {
  view: ["", (name) => PAGES.some((page) => page.name === name)],
  lang: ["", oneOf("", ...LANGUAGES)],
  theme: ["", oneOf("", "light", "dark")],
  projector: [false, isFlag],
};

/** These name a run and a view of it. Each page lists the ones that it uses. @satisfies {LinkKeys} */
export const RUN_KEYS = {
  model: ["copy", isModelId],
  input: [null, orNull(isRecord)],
  locations: [null, orNull(whole(4, 2048))],
  changes: [[], listOf(isChange)],
  step: [0, isIndex],
  phase: ["", oneOf("", ...PHASES)],
  head: ["", matching(/^((read|write):\d\d?)?$/)],
  other: [0, whole(0, 9)],
  open: ["", oneOf("", "equation", "origin", "intervene")],
  equation: ["content", oneOf(...EQUATIONS)],
  location: [null, orNull(isIndex)],
  row: [0, isIndex],
  all: [false, isFlag],
  big: ["", matching(/^[a-z-]{0,20}$/)],
};

/** @type {Map<string, [unknown, Check]>} */
const KEYS = new Map();
export const DEFAULT_SCENE = /** @type {Scene} */ ({});

/** @param {LinkKeys} keys */
function addKeys(keys) {
  for (const [name, key] of Object.entries(keys)) {
    KEYS.set(name, key);
    Object.assign(DEFAULT_SCENE, { [name]: key[0] });
  }
}

addKeys({ ...SITE_KEYS, ...RUN_KEYS });

/** Call it before making a `Playback`. @param {PageDefinition[]} pages */
export function registerPages(pages) {
  PAGES.push(...pages);
  for (const { keys } of pages) addKeys(keys);
  DEFAULT_SCENE.view = PAGES[0].name;
}

/** Whether a registered page, or the site, has such a key. @param {string} name */
export const isLinkKey = (name) => KEYS.has(name);

/**
 * The default scene, in this viewer's language, theme and size of type.
 * @param {Scene} scene
 * @returns {Scene}
 */
export function freshScene({ lang, theme, projector }) {
  return { ...DEFAULT_SCENE, lang, theme, projector };
}

/** @param {Partial<Scene>} properties */
export function encode(properties) {
  const pairs = Object.entries(properties).map(([name, value]) => {
    const plain = typeof value === "boolean" ? Number(value) : value;
    const text = typeof plain === "string" ? plain : JSON.stringify(plain);
    return `${name}=${encodeURIComponent(text).replace(/%3A|%2C|%40/g, decodeURIComponent)}`;
  });
  return pairs.join("&");
}

/**
 * Returns the keys that a link sets, or null if the link is damaged.
 * @param {string} hash
 * @returns {Partial<Scene> | null}
 */
export function decode(hash) {
  /** @type {Record<string, unknown>} */
  const properties = {};
  for (const [name, text] of new URLSearchParams(hash.replace(/^#/, ""))) {
    const key = KEYS.get(name);
    if (!key) return null;
    const [usual, isAllowed] = key;
    try {
      const value = typeof usual === "string" ? text : JSON.parse(text);
      properties[name] = typeof usual === "boolean" && whole(0, 1)(value) ? value === 1 : value;
    } catch {
      return null;
    }
    if (!isAllowed(properties[name])) return null;
  }
  return properties;
}
