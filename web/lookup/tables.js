// What the endgame tables say of a position. `src/server/endings.rs` gives it.

import { el } from "/press/dom.js";
import { counted } from "../findings.js";
import { button } from "../icons.js";
import { other, titleOf } from "../sides.js";

/** @import { Move, Side } from "/press/types.js" */

/** @typedef {{ verdict: "win" | "draw" | "loss", plies: number | null }} Value For the mover. */

/**
 * @typedef {object} LookedUp
 * @property {Value | null} value
 * @property {(Value & { played: Move })[]} moves The best first.
 * @property {boolean} draw_rule_first
 * @property {string | null} missing The table that would answer, if it were built.
 * @property {{ holder: Side, squares: number } | null} opposition
 */

/** @param {number | null} plies Until the end of the game. */
function inMoves(plies) {
  return `in ${counted(Math.ceil((plies ?? 0) / 2), "move")}`;
}

/**
 * The true result, in a sentence.
 * @param {Value} value
 * @param {Side} turn
 */
export function resultOf({ verdict, plies }, turn) {
  if (verdict === "draw") return "With perfect play this is a draw.";
  const winner = titleOf(verdict === "win" ? turn : other(turn));
  return plies ? `With perfect play ${winner} wins ${inMoves(plies)}.` : `${winner} has won.`;
}

/**
 * Who has the opposition by the counting rule, and whether the true result bears it out.
 * @param {LookedUp} lookedUp
 * @param {Side} turn
 */
export function oppositionOf({ opposition, value }, turn) {
  if (!opposition) return null;
  const { holder, squares } = opposition;
  const count = `${counted(squares, "square")}, an ${squares % 2 ? "odd" : "even"} number`;
  const rule = `By the counting rule ${titleOf(holder)} has the opposition: ${count}.`;
  const wins = value?.verdict === (holder === turn ? "win" : "loss");
  return value && !wins ? `${rule} Here that does not win.` : rule;
}

/**
 * @param {LookedUp} lookedUp
 * @param {Side} turn
 * @param {{ play: (move: Move) => void, build: () => void }} commands
 */
export function tablesPart(lookedUp, turn, { play, build }) {
  const { value, moves, missing, draw_rule_first: isTooSlow } = lookedUp;
  const opposition = oppositionOf(lookedUp, turn);
  if (!value && !missing && !opposition) return null;
  const choices = moves.map(({ played, verdict, plies }) => {
    const distance = `${verdict === "win" ? "wins" : "loses"} ${inMoves(plies).split(" ", 2).join(" ")}`;
    const attributes = { type: "button", class: verdict, onclick: () => play(played) };
    const outcome = el("span", {}, verdict === "draw" ? "draws" : distance);
    return el("li", {}, el("button", attributes, el("b", {}, played.text), " ", outcome));
  });
  return el(
    "section",
    { class: "tables" },
    value && el("p", { class: "verdict" }, resultOf(value, turn)),
    isTooSlow && el("p", {}, "But the rule that limits the number of moves would draw first."),
    opposition && el("p", {}, opposition),
    missing && el("p", {}, `The table for this ending, ${missing}, has not been built.`),
    missing && button("Build it", build),
    choices.length > 0 && el("ul", { "aria-label": "Each move’s outcome" }, ...choices),
  );
}
