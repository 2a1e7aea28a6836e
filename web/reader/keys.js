// The reader's keys, and the dialog that lists them.

import { el } from "/press/dom.js";
import { isTyping, openDialog } from "../shell.js";

/**
 * @typedef {Exclude<keyof import("./controls.js").Commands, "goTo">
 *   | "nextSection" | "previousSection" | "contents" | "lookUp" | "help"} Command
 */

/** @type {[command: Command, keys: string[], shown: string, does: string][]} */
const KEYS = [
  ["forward", ["arrowright"], "→", "Next move"],
  ["back", ["arrowleft"], "←", "Previous move"],
  ["first", ["home"], "Home", "Start of the section"],
  ["last", ["end"], "End", "End of the line"],
  ["autoplay", [" "], "Space", "Start or stop autoplay"],
  ["nextVariation", ["v"], "V", "Swap the last move for its next variation"],
  ["returnToText", ["escape"], "Esc", "Return to the text"],
  ["nextSection", ["n", "ctrl+y"], "N, Ctrl-Y or ⌘Y", "Next section"],
  ["previousSection", ["p", "ctrl+shift+y"], "P", "Previous section"],
  ["hint", ["h"], "H", "Hint"],
  ["flip", ["f"], "F", "Flip the board"],
  ["contents", ["c"], "C", "Show or hide the contents"],
  ["lookUp", ["l"], "L", "Analyse the position, and look it up in your games and the tables"],
  ["help", ["?"], "?", "This list"],
];

const ON_THE_BOARD = [
  ["Alt-click", "Show where a piece can go"],
  ["Right-drag", "Draw an arrow or a circle"],
  ["Tab, arrows, Enter", "Move pieces without a mouse"],
];

/**
 * @param {KeyboardEvent} event
 * @returns {Command | undefined}
 */
export function commandFor(event) {
  if (event.altKey || isTyping(event) || document.querySelector(":popover-open")) return undefined;
  const chord = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
  const key = chord + event.key.toLowerCase();
  const pressesButton = event.target instanceof Element && event.target.matches("button");
  if (key === " " && pressesButton) return undefined;
  return KEYS.find(([, keys]) => keys.includes(key))?.[0];
}

/**
 * A listener for `keydown` on a page that has some of the reader's commands.
 * @param {() => Partial<Record<Command, () => unknown>>} commands
 */
export function keysFor(commands) {
  return (/** @type {KeyboardEvent} */ event) => {
    const name = commandFor(event);
    const command = name && commands()[name];
    if (!command) return;
    event.preventDefault();
    command();
  };
}

export function showKeys() {
  const rows = [...KEYS.map((row) => row.slice(2).map(String)), ...ON_THE_BOARD];
  const terms = rows.flatMap(([key, does]) => [el("dt", {}, key), el("dd", {}, does)]);
  openDialog("Keys", el("dl", { class: "keys" }, ...terms));
}
