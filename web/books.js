// The shelf, a book's contents and its sections, as `src/server/books.rs` gives them.

import { request } from "./api.js";
import { notation } from "./settings.js";

/** @import { Mark, Motion, Scene, Side } from "/press/types.js" */
/** @import { Finding } from "./findings.js" */

/**
 * @typedef {object} Spine A book as it stands on the shelf.
 * @property {string} id
 * @property {string} title
 * @property {string | null} author
 * @property {string | null} summary
 * @property {boolean} bundled
 * @property {string[]} games Their titles.
 * @property {number} sections
 * @property {number} exercises
 * @property {number} errors
 * @property {string | null} cover A diagram in SVG.
 */

/**
 * @typedef {object} Entry A line of the table of contents.
 * @property {string} id
 * @property {string} title
 * @property {string} detail The event, year and result of a game.
 * @property {number} level 1 chapter, 2 section, 3 numbered game, 0 no heading.
 * @property {boolean} exercise
 */

/**
 * @typedef {object} Contents
 * @property {string} id
 * @property {string} title
 * @property {Entry[]} sections
 * @property {Finding[]} findings The first of them, errors first, when there are very many.
 * @property {number} finding_count
 */

/**
 * @typedef {object} Step A place in a section's tree of moves, known by its index.
 * @property {number | null} parent
 * @property {number[]} next The line's own continuation comes first.
 * @property {number} ply Even when the side that begins a numbered move is to play.
 * @property {string} label The move with its number and glyphs.
 * @property {Scene} scene
 * @property {Motion | null} motion Null at the start, and for a pass or an edit of the board.
 * @property {Mark[]} marks
 * @property {string | null} hint A hint at this move.
 * @property {boolean} good Whether the move is marked `!` or `!!`.
 */

/**
 * @typedef {object} Section
 * @property {string} game
 * @property {string} notation
 * @property {Side | null} exercise The side that the learner plays.
 * @property {Side} near
 * @property {string} html
 * @property {Step[]} steps The first is the start position.
 * @property {Finding[]} findings
 */

/** @returns {Promise<Spine[]>} */
export async function fetchShelf() {
  return (await request("/api/books")).books;
}

/**
 * @param {string} book
 * @returns {Promise<Contents>}
 */
export function fetchContents(book) {
  return request(`/api/books/${encodeURIComponent(book)}`);
}

/**
 * @param {string} book
 * @param {number} number Counted from 1.
 * @returns {Promise<Section>}
 */
export function fetchSection(book, number) {
  return request(
    `/api/books/${encodeURIComponent(book)}/sections/${number}?notation=${notation()}`,
  );
}
