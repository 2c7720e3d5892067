/** Building elements. Strings only ever become text nodes, so users' text stays text. */

import { svg } from "ntm/draw/svg.js";

/** @typedef {Node | string | null | false | undefined} Child */

/** Whether the page has its layout for phones. Node has no matchMedia. */
export const phone = globalThis.matchMedia?.("screen and (max-width: 760px)");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | ((event: any) => unknown)>} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Record<string, string>} [more]
 */
export function button(text, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...more }, text);
}

const ICONS = {
  first: "M6 5v14M19 5l-10 7 10 7z",
  back: "M15 5l-7 7 7 7",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M5 5l10 7-10 7z",
  loop: "M17 3l3 3-3 3M20 6H8a4 4 0 0 0-4 4v1M7 21l-3-3 3-3M4 18h12a4 4 0 0 0 4-4v-1",
  enlarge: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  projector: "M3 4h18v12H3zM12 16v4M8 20h8",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  help: "M9 9a3 3 0 1 1 4 2.8c-.7.4-1 1-1 2.2M12 18v.1",
  close: "M6 6l12 12M18 6L6 18",
  more: "M5 12v.1M12 12v.1M19 12v.1",
  down: "M5 9l7 7 7-7",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
};

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const element = h("button", { type: "button", class: "icon", onclick });
  setIcon(element, name, label);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {keyof typeof ICONS} name
 * @param {string} label
 */
export function setIcon(element, name, label) {
  if (element.title === label) return;
  const path = svg("path", { d: ICONS[name] });
  element.title = element.ariaLabel = label;
  element.replaceChildren(svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path));
}

/**
 * @param {string} text
 * @param {...Child} controls
 */
export function labelled(text, ...controls) {
  return h("label", {}, h("span", {}, text), ...controls);
}

/**
 * @param {[string, string][]} options Value and text.
 * @param {(value: string) => unknown} pick
 * @param {string} [label] Its name for screen readers, if it has no label on screen.
 */
export function select(options, pick, label) {
  /** @type {HTMLSelectElement} */
  const element = h("select", {
    "aria-label": label ?? false,
    onchange: () => pick(element.value),
  });
  setOptions(element, options);
  return element;
}

/**
 * @param {HTMLSelectElement} element
 * @param {[string, string][]} options
 * @param {string} [value]
 */
export function setOptions(element, options, value) {
  const present = [...element.options].map((option) => [option.value, option.text]);
  if (JSON.stringify(present) !== JSON.stringify(options)) {
    fill(element, ...options.map(([id, text]) => h("option", { value: id }, text)));
  }
  if (value !== undefined && element.value !== value) element.value = value;
}

/**
 * A box for a whole number. A value outside its bounds goes to `refuse` instead of `use`.
 * @param {number} min
 * @param {number} max
 * @param {(value: number) => unknown} use
 * @param {(input: HTMLInputElement) => unknown} refuse
 */
export function numberBox(min, max, use, refuse) {
  const input = h("input", { type: "number", min, max, required: true });
  input.addEventListener("change", () =>
    input.validity.valid ? use(input.valueAsNumber) : refuse(input),
  );
  return input;
}

/**
 * @param {number} min
 * @param {number} max
 * @param {number} step
 * @param {(value: number) => unknown} use
 */
export function slider(min, max, step, use) {
  const input = h("input", { type: "range", min, max, step });
  input.addEventListener("input", () => use(input.valueAsNumber));
  return input;
}

/**
 * Sets an input's value, without disturbing text that the user is typing.
 * @param {HTMLInputElement} input
 * @param {string | number} value
 */
export function setValue(input, value) {
  const text = String(value);
  if (input.dataset.shown === text && document.activeElement === input) return;
  input.dataset.shown = text;
  if (input.value !== text) input.value = text;
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {HTMLElement} element
 * @param {boolean} pressed
 */
export function setPressed(element, pressed) {
  if (element.ariaPressed !== String(pressed)) element.ariaPressed = String(pressed);
}

/**
 * @param {HTMLElement} element
 * @param {unknown} shown
 */
export function show(element, shown) {
  if (element.hidden !== !shown) element.hidden = !shown;
}

/**
 * Sets an element's text, and hides the element if there is none.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showText(element, text) {
  setText(element, text);
  show(element, text);
}

/** A `class` attribute with the names whose values are true. @param {Record<string, unknown>} states */
export const classes = (states) =>
  Object.keys(states)
    .filter((name) => states[name])
    .join(" ");

/**
 * A hidden input whose `click` asks for a file. The same file can be chosen twice in a row.
 * @param {string} accept The file extensions.
 * @param {(file: File) => Promise<unknown>} use
 */
export function fileInput(accept, use) {
  const input = h("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", async () => {
    if (input.files?.[0]) await use(input.files[0]);
    input.value = "";
  });
  return input;
}

/**
 * @param {Blob | string} content A blob or a URL.
 * @param {string} name
 */
export function download(content, name) {
  const href = typeof content === "string" ? content : URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Returns a function that says whether its arguments differ from those of its last call.
 * @returns {(...values: unknown[]) => boolean}
 */
export function changeDetector() {
  /** @type {unknown[] | null} */
  let last = null;
  return (...values) => {
    const same = last?.length === values.length && last.every((old, at) => old === values[at]);
    last = values;
    return !same;
  };
}
