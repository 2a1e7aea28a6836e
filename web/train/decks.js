// The trainer's decks and cards, as `src/server/training.rs` gives them.

import { post, request } from "../api.js";
import { notation } from "../settings.js";
import { titleOf } from "../sides.js";
import { t } from "../words.js";

/** @import { Side } from "/press/types.js" */
/** @import { Posed } from "../books.js" */
/** @import { Grade } from "../reader/exercise.js" */

/** @typedef {"problems" | "repertoire" | "guess" | "mistakes"} Method */
/** @typedef {{ of: string, section?: string, moves?: string[] }} Scope */
/** @typedef {{ method: Method, side: Side | null, scope: Scope }} Plan */

/**
 * @typedef {object} Deck
 * @property {number} id
 * @property {string} title Empty for the user's own mistakes.
 * @property {string} book
 * @property {Plan} plan
 * @property {number} cards
 * @property {number} known
 * @property {number} due
 * @property {number} new For today.
 * @property {number} unseen
 * @property {number | null} rest The days until more is due.
 */

/** @typedef {Posed & { key: string, source: number | null }} Card */
/** @typedef {{ decks: Deck[], answered: number, streak: number }} Decks */

const MINUTES_IN_A_DAY = 1440;

/** @type {Record<Method, { title: string, about: string, prompt: string }>} */
export const METHODS = {
  problems: { title: t("Problems"), about: t("Solve each exercise and problem."), prompt: "" },
  repertoire: {
    title: t("Repertoire"),
    about: t("Learn one side’s moves in every line. A transposition counts once."),
    prompt: t("What do you play here?"),
  },
  guess: {
    title: t("Guess the move"),
    about: t("Play through the games, and find one side’s moves."),
    prompt: t("What was played here?"),
  },
  mistakes: {
    title: t("Mistakes"),
    about: t("Find the better move wherever one is marked ? or ??."),
    prompt: t("A mistake was made here. Find a better move."),
  },
};

/** The days since 1970, in the reader's own time zone. */
function today() {
  const now = new Date();
  return Math.floor((now.getTime() / 60_000 - now.getTimezoneOffset()) / MINUTES_IN_A_DAY);
}

/** @returns {Promise<Decks>} */
export function fetchDecks() {
  return request(`/api/decks?today=${today()}`);
}

/**
 * @param {number} deck
 * @param {boolean} eager Whether to go on past the day's new cards.
 * @returns {Promise<{ deck: Deck, card: Card | null }>}
 */
export function fetchCard(deck, eager) {
  return request(`/api/decks/${deck}/next?today=${today()}&eager=${eager}&notation=${notation()}`);
}

/**
 * @param {Card} card
 * @param {Grade} grade
 * @returns {Promise<number>} The days until it is due again.
 */
export async function sendAnswer(card, grade) {
  return (await post(`/api/cards/${card.key}/answers`, { today: today(), grade })).days;
}

/** @param {Deck} deck */
export function workLeft(deck) {
  return deck.due + deck.new;
}

/** @param {Deck} deck */
export function nameOf({ title, book }) {
  return book ? title || t("Untitled") : t("Your mistakes");
}

/** @param {Deck} deck */
export function kindOf({ plan: { method, side }, book }) {
  if (!book) return t("From the games that you have reviewed");
  return [METHODS[method].title, side && titleOf(side)].filter(Boolean).join(" · ");
}

/**
 * What there is to do today, or when there will be.
 * @param {Pick<Deck, "due" | "new" | "rest">} deck
 */
export function dueWords({ due, new: unseen, rest }) {
  const parts = [due > 0 && t("{0} to repeat", due), unseen > 0 && t("{0} new", unseen)];
  return (
    parts.filter(Boolean).join(" · ") || (rest ? t("Next in {0} days", rest) : t("Done for today"))
  );
}
