// Games of the library as lines of a list. `src/server/library.rs` gives them.

import { el } from "/press/dom.js";
import { bookAddress } from "../routes.js";
import { t } from "../words.js";

/**
 * @typedef {object} Listed
 * @property {string} book The game's id as a book.
 * @property {string} game
 * @property {number} plies
 * @property {string} title
 * @property {string} detail
 */

/**
 * @param {Listed} game
 * @param {string} [fen] The position to open it at.
 */
export function gameLine({ book, title, detail, plies }, fen) {
  const href = bookAddress(book, 1) + (fen ? `?${new URLSearchParams({ fen })}` : "");
  const length = plies > 0 && el("span", {}, t("{0} moves", Math.ceil(plies / 2)));
  const name = el("span", { class: "name" }, title, detail && el("small", {}, detail));
  return el("li", {}, el("a", { href }, name, length));
}
