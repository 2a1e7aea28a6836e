// The reader's choices, and the menu that changes them.
// After a change, `window` gets a `settings-change` event.

import { el } from "/press/dom.js";
import { choice } from "./choice.js";
import { icon } from "./icons.js";
import { recall, remember } from "./store.js";
import { changeLanguage, language, t } from "./words.js";

/** Each setting's title and its values with their labels. The first value is the default. */
const MENU = {
  theme: {
    title: t("Colours"),
    values: { system: t("Automatic"), light: t("Light"), dark: t("Dark") },
  },
  board: {
    title: t("Board"),
    values: { wood: t("Wood"), green: t("Green"), blue: t("Blue"), stark: t("High contrast") },
  },
  sound: { title: t("Sound"), values: { on: t("On"), spoken: t("Spoken"), off: t("Off") } },
  chess: {
    title: t("Chess notation"),
    values: {
      short: t("Short"),
      long: t("Long"),
      figurine: t("Figurine"),
      descriptive: t("Descriptive"),
    },
  },
  draughts: {
    title: t("Draughts notation"),
    values: { usual: t("As its players do"), numeric: t("Numeric"), algebraic: t("Algebraic") },
  },
  labels: {
    title: t("Names of the squares"),
    values: { auto: t("As the moves"), coordinates: t("Coordinates"), none: t("None") },
  },
  premoves: {
    title: t("Moving while the program thinks"),
    values: { on: t("Allowed"), off: t("Not allowed") },
  },
};

/** @typedef {keyof typeof MENU} Name */

const names = /** @type {Name[]} */ (Object.keys(MENU));

/** The letters of king, queen, rook, bishop and knight in the reader's language. */
export const PIECE_LETTERS = t("KQRBN");

// Figurines are the same in every language.
const usual = PIECE_LETTERS === "KQRBN" ? {} : { chess: "figurine" };
export const settings = recall("settings", /** @type {Record<Name, string>} */ (usual));
for (const name of names) {
  const values = Object.keys(MENU[name].values);
  if (!values.includes(settings[name])) settings[name] = values[0];
}
paint();

function paint() {
  Object.assign(document.documentElement.dataset, { theme: settings.theme, board: settings.board });
}

/** The `notation` parameter of any route: the choice for each game, of which it takes one. */
export function notation() {
  return settings.draughts === "usual" ? settings.chess : `${settings.chess},${settings.draughts}`;
}

/** @param {Name} name */
function group(name) {
  const { title, values } = MENU[name];
  return choice({ name, title, options: Object.entries(values) }, settings[name], (value) => {
    settings[name] = value;
    remember("settings", { ...recall("settings", {}), [name]: value });
    paint();
    dispatchEvent(new Event("settings-change"));
  });
}

/** The Settings button and its menu. */
export function settingsMenu() {
  const languages = {
    name: "language",
    title: t("Language"),
    options: Object.entries(language.names),
  };
  return [
    el(
      "button",
      { type: "button", class: "quiet", popovertarget: "settings", "aria-label": t("Settings") },
      icon("sliders"),
      el("span", { class: "wide-only" }, t("Settings")),
    ),
    el(
      "div",
      { id: "settings", class: "menu", popover: true },
      choice(languages, language.code, changeLanguage),
      ...names.map(group),
    ),
  ];
}
