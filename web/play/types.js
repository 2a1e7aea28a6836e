// A game as the page keeps it, and as `src/server/play.rs` describes it.

/** @import { Family, Move, Position, Scene, Side, Square } from "/press/types.js" */

/**
 * @typedef {object} Menu
 * @property {{ game: string, title: string, family: Family, engine: string }[]} games
 * @property {{ level: number, title: string, summary: string }[]} levels
 */

/** @typedef {{ base: number, increment: number }} Control In seconds. */
/** @typedef {Record<Side, number>} Times The milliseconds on each clock. */

/**
 * How the players or the clock ended a game that could have gone on.
 * @typedef {{ by: "resignation" | "flag-fall", side: Side }
 *   | { by: "agreement" }
 *   | { by: "claim", reason: string }} Stop
 */

/**
 * What is agreed before the first move.
 * @typedef {object} Terms
 * @property {string} game
 * @property {string} fen The start position.
 * @property {boolean} chosen Whether that position was asked for, so that a rematch keeps it.
 * @property {{ side: Side, level: number } | null} program Null between two people.
 * @property {Control | null} control
 * @property {boolean} coach
 * @property {boolean} strict Whether a touched piece must move, and in draughts all the rules of play.
 */

/** @typedef {{ path: Square[], left?: Square[] }} Deed What a player did against the rules of play. */
/** @typedef {"stand" | "correct" | "clear" | { huff: Square }} Remedy */

/**
 * @typedef {object} Dispute
 * @property {Move} played The board as the player has left it.
 * @property {string} charge
 * @property {{ remedy: Remedy, label: string, story: string }[]} remedies
 * @property {Square | null} touched The piece that must move after a correction.
 */

/**
 * @typedef {object} Course
 * @property {(string | (Deed & { remedy: Remedy }))[]} moves
 * @property {Deed | null} deed One that is not yet ruled on.
 * @property {Square | null} touched The piece that must move, or be taken.
 * @property {{ move: Move, left: Square[] } | null} lifting A capture whose victims still stand.
 * @property {Stop | null} stop
 * @property {Times[]} times The clocks at the start of each turn so far, for taking back.
 * @property {Times} left
 * @property {boolean} over
 * @property {string} date
 */

/** @typedef {Terms & Course} Kept A game as it is stored. */

/**
 * @typedef {object} State
 * @property {Scene} start
 * @property {(Move & { number: number, story?: string | null, huffed?: Square | null })[]} plies
 * @property {Position} position
 * @property {Side} starter Who begins a numbered move.
 * @property {Stop | null} stop
 * @property {{ result: string, cause: string, verdict: string } | null} ending
 * @property {Dispute | null} dispute
 * @property {string[]} warnings What is odd about the start position.
 */

/** @typedef {[tone: string, text: string, ...buttons: import("/press/dom.js").Child[]]} News */

export {};
