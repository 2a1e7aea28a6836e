// A game as the page keeps it, and as `src/server/play.rs` describes it.

/** @import { Family, Move, Position, Scene, Side } from "/press/types.js" */

/**
 * @typedef {object} Menu
 * @property {{ game: string, title: string, family: Family }[]} games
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
 */

/**
 * @typedef {object} Course
 * @property {string[]} moves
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
 * @property {(Move & { number: number })[]} plies
 * @property {Position} position
 * @property {Side} starter Who begins a numbered move.
 * @property {Stop | null} stop
 * @property {{ result: string, cause: string, verdict: string } | null} ending
 * @property {string[]} warnings What is odd about the start position.
 */

export {};
