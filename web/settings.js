// The reader's choices, and the Display menu that changes them.
// After a change, `window` gets a `settings-change` event.

import { el } from "/press/dom.js";
import { icon } from "./icons.js";
import { recall, remember } from "./store.js";

/** Each setting's title and its values with their labels. The first value is the default. */
const MENU = {
  chess: {
    title: "Chess notation",
    values: { short: "Short", long: "Long", figurine: "Figurine", descriptive: "Descriptive" },
  },
  draughts: {
    title: "Draughts notation",
    values: { usual: "As its players do", numeric: "Numeric", algebraic: "Algebraic" },
  },
  labels: {
    title: "Names of the squares",
    values: { auto: "As the moves", coordinates: "Coordinates", none: "None" },
  },
  theme: { title: "Colours", values: { system: "Automatic", light: "Light", dark: "Dark" } },
  sound: { title: "Sound", values: { on: "On", off: "Off" } },
};

/** @typedef {keyof typeof MENU} Name */

const names = /** @type {Name[]} */ (Object.keys(MENU));

export const settings = recall("settings", /** @type {Record<Name, string>} */ ({}));
for (const name of names) {
  const values = Object.keys(MENU[name].values);
  if (!values.includes(settings[name])) settings[name] = values[0];
}
document.documentElement.dataset.theme = settings.theme;

/** The `notation` parameter of any route: the choice for each game, of which it takes one. */
export function notation() {
  return settings.draughts === "usual" ? settings.chess : `${settings.chess},${settings.draughts}`;
}

/**
 * @param {Name} name
 * @param {string} value
 */
function change(name, value) {
  settings[name] = value;
  remember("settings", settings);
  document.documentElement.dataset.theme = settings.theme;
  dispatchEvent(new Event("settings-change"));
}

/** @param {Name} name */
function group(name) {
  const choices = Object.entries(MENU[name].values).map(([value, label]) => {
    const checked = settings[name] === value;
    const radio = el("input", {
      type: "radio",
      name,
      checked,
      onchange: () => change(name, value),
    });
    return el("label", {}, radio, label);
  });
  const legend = el("legend", {}, MENU[name].title);
  return el("fieldset", {}, legend, el("div", { class: "segments" }, ...choices));
}

/** The Display button and its menu. */
export function displayMenu() {
  return [
    el(
      "button",
      { type: "button", class: "quiet", popovertarget: "display", "aria-label": "Display" },
      icon("sliders"),
      el("span", { class: "wide-only" }, "Display"),
    ),
    el("div", { id: "display", class: "menu", popover: true }, ...names.map(group)),
  ];
}
