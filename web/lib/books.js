// The shelf, a book's contents and its sections.

import { download } from "./download.js";
import { request } from "./http.js";
import { follow } from "./news.js";
import { notation } from "./settings.js";

/** @import { Contents, OpenSection, Shelf, Stretch, Topic, Written } from "./wire.js" */

const EXTENSIONS =
  /(\.(pgn|pdn|epd|fen|fns|[ct]sv|jsonl?|ndjson|te?xt|md|markdown|x?html?|epub|docx|pdf|djvu?|png|jpe?g|gif|webp|tiff?|cbz|bin|hex|gz|bz2|xz|zst|zip))+$/i;

/** @param {string} title For a book that names none, it is the name of the file. */
export function withoutExtension(title) {
  return title.replace(EXTENSIONS, "");
}

/** @returns {Promise<Shelf>} */
export function fetchShelf() {
  return request("/api/books");
}

/** @param {string} book */
export function addressOf(book) {
  return `/api/books/${encodeURIComponent(book)}`;
}

/**
 * @param {string} book
 * @returns {Promise<Contents>}
 */
export function fetchContents(book) {
  return request(addressOf(book));
}

/**
 * @param {string} book
 * @param {{ from: number, count: number, search: string }} wanted
 * @returns {Promise<Stretch>}
 */
export function fetchEntries(book, { from, count, search }) {
  const query = new URLSearchParams({ from: String(from), count: String(count), search });
  return request(`${addressOf(book)}/entries?${query}`);
}

/**
 * Also brings the book's entries for the section and its neighbours up to date.
 * @param {Contents} book
 * @param {number} number Counted from 1.
 * @param {number} [candidate] Another position for a rebuilt diagram, counted from 1.
 * @returns {Promise<OpenSection>}
 */
export async function fetchSection(book, number, candidate) {
  const query = `notation=${notation()}${candidate ? `&candidate=${candidate}` : ""}`;
  /** @type {OpenSection} */
  const section = await request(`${addressOf(book.id)}/sections/${number}?${query}`);
  for (const entry of section.around.sections) book.sections[entry.number - 1] = entry;
  [book.count, book.complete] = [section.around.count, section.around.complete];
  return section;
}

/**
 * All the sections of the page that a section stands on.
 * @param {Contents} book
 * @param {number} number
 * @param {number} [candidate] For that section.
 */
export async function fetchPage(book, number, candidate) {
  const own = await fetchSection(book, number, candidate);
  const [first, last] = own.page;
  const numbers = Array.from({ length: last + 1 - first }, (_, index) => first + index);
  return Promise.all(numbers.map((it) => (it === number ? own : fetchSection(book, it))));
}

/**
 * Hands the browser a book as one file: PGN, or PDN if it has any draughts.
 * @param {{ id: string, title: string }} book
 */
export async function saveBook({ id, title }) {
  /** @type {Written} */
  const { extension, text } = await request(`${addressOf(id)}/file`);
  download(`${withoutExtension(title) || "book"}.${extension}`, text);
}

/**
 * Calls back when a book may have changed.
 * @param {string} book
 * @param {() => unknown} refresh
 * @param {AbortSignal} signal
 */
export function followBook(book, refresh, signal) {
  follow((topic) => isAbout(topic, book), refresh, signal);
}

/**
 * @param {Topic} topic
 * @param {string} book
 */
function isAbout(topic, book) {
  if (topic.about === "draft") return book === `own.${topic.id}`;
  if (topic.about === "played") return book === `played.${topic.id}`;
  if (topic.about === "games") return book.startsWith("game.");
  return topic.about === "file" && topic.id === book;
}
