// <shelf-page>: the courses, the reader's own books, and the way to a game.

import { el, fill, symbol } from "/press/dom.js";
import { messageOf } from "../api.js";
import { fetchShelf } from "../books.js";
import { askForNewBook } from "../editor/new-book.js";
import { titleOfGame } from "../games.js";
import { button, icon } from "../icons.js";
import { askForText, chooseFiles } from "../open.js";
import { keptGame } from "../play/game.js";
import { progressIn } from "../progress.js";
import {
  bookAddress,
  exploreAddress,
  libraryAddress,
  PRACTISE_ADDRESS,
  playAddress,
  trainAddress,
} from "../routes.js";
import { notice, waiting } from "../shell.js";
import { dueWords, fetchDecks, workLeft } from "../train/decks.js";
import { t } from "../words.js";

/** @import { Child } from "/press/dom.js" */
/** @import { Deck } from "../train/decks.js" */
/** @import { Spine } from "../books.js" */

/** @param {Spine} book */
function isBundled({ row }) {
  return row === "learn" || row === "practise";
}

/** @param {Spine} book */
function invitation(book) {
  const { place, done } = progressIn(book.id);
  if (book.sections === 0) return [el("p", { class: "go bad" }, t("See why it could not be read"))];
  if (!place)
    return [el("p", { class: "go" }, isBundled(book) ? t("Begin") : t("Open"), icon("forward"))];
  if (done.length >= book.sections) return [el("p", { class: "go" }, icon("check"), t("Finished"))];
  const label = t("{0} of {1} finished", done.length, book.sections);
  return [
    el("p", { class: "go" }, el("span", {}, t("Continue: {0}", place.title)), icon("forward")),
    el("progress", { max: book.sections, value: done.length, "aria-label": label, title: label }),
  ];
}

/** @param {Spine} book */
function bookCard(book) {
  const cover = el("div", { class: "cover", "aria-hidden": "true" });
  if (book.cover) cover.innerHTML = book.cover;
  else cover.append(icon(book.sections > 0 ? "file" : "warning"));
  const facts = [
    !isBundled(book) && book.games.map((game) => t(game)).join(", "),
    book.sections > 0 && t("{0} sections", book.sections),
    book.exercises > 0 && t("{0} exercises", book.exercises),
    book.errors > 0 && t("{0} errors", book.errors),
  ];
  const blurb = book.summary ?? book.author;
  const words = el(
    "div",
    { class: "words" },
    el("h3", {}, isBundled(book) ? t(book.title) : book.title),
    blurb && el("p", { class: "blurb" }, isBundled(book) ? t(blurb) : blurb),
    el("p", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    ...invitation(book),
  );
  return el("a", { class: "card book", href: bookAddress(book.id) }, cover, words);
}

/**
 * @param {string} game
 * @param {string} title
 * @param {string[]} pieces
 */
function playCard(game, title, pieces) {
  return el(
    "a",
    { class: "card game", href: playAddress({ game }) },
    el("div", { class: "pair" }, ...pieces.map((piece) => symbol(piece, "drawing"))),
    el(
      "div",
      {},
      el("h3", {}, title),
      el("p", { class: "facts" }, t("Against the program or a friend")),
    ),
  );
}

/**
 * @param {string} href
 * @param {Parameters<typeof icon>[0]} sign
 * @param {string} title
 * @param {string} about
 * @param {Child} [more]
 */
function toolCard(href, sign, title, about, more) {
  const words = el(
    "div",
    { class: "words" },
    el("h3", {}, title),
    el("p", { class: "facts" }, about),
    more,
  );
  return el("a", { class: "card game", href }, el("div", { class: "sign" }, icon(sign)), words);
}

/** The game that was left unfinished, if there is one. */
function resumeCard() {
  const kept = keptGame();
  if (!kept || kept.over || kept.moves.length === 0) return null;
  const about = `${titleOfGame(kept.game)} · ${t("{0} moves", Math.ceil(kept.moves.length / 2))}`;
  return toolCard(playAddress(), "play", t("Continue your game"), about);
}

/** @param {Deck[]} decks */
function dueCard(decks) {
  if (decks.length === 0) return null;
  const sum = (/** @type {"due" | "new" | "known" | "cards"} */ field) =>
    decks.reduce((all, deck) => all + deck[field], 0);
  const rest = Math.min(...decks.map((deck) => (deck.unseen > 0 ? 1 : (deck.rest ?? Infinity))));
  const due = dueWords({
    due: sum("due"),
    new: sum("new"),
    rest: Number.isFinite(rest) ? rest : null,
  });
  const about = `${due} · ${t("{0} of {1} known", sum("known"), sum("cards"))}`;
  const bar = el("progress", { max: sum("cards"), value: sum("known"), "aria-hidden": "true" });
  if (decks.some((deck) => workLeft(deck) > 0))
    return toolCard(trainAddress(), "repeat", t("Due today"), about, bar);
  return toolCard(PRACTISE_ADDRESS, "check", t("Nothing is due today"), about, bar);
}

function opener() {
  return el(
    "div",
    { class: "opener" },
    el("p", {}, t("Drop a file here: PGN, PDN, a Sigma Chess collection or a typed-out book.")),
    el(
      "div",
      { class: "actions" },
      button(t("Choose a file"), () => chooseFiles(), { icon: "file" }),
      button(t("Paste a game or position"), askForText, { icon: "paste" }),
      button(t("Write a book"), askForNewBook, { icon: "pencil" }),
    ),
  );
}

/**
 * @param {string} title
 * @param {Child[]} cards
 */
function row(title, ...cards) {
  return el("section", {}, el("h2", {}, title), el("div", { class: "cards" }, ...cards));
}

class ShelfPage extends HTMLElement {
  async connectedCallback() {
    fill(this, waiting(t("Fetching the books…")));
    try {
      // The shelf says what is wrong with the library.
      const [shelf, practice] = await Promise.all([fetchShelf(), fetchDecks().catch(() => null)]);
      this.#stock(shelf, practice?.decks ?? []);
    } catch (error) {
      const retry = button(t("Try again"), () => this.connectedCallback(), { kind: "primary" });
      fill(this, notice(t("The shelf is out of reach"), messageOf(error), retry));
    }
  }

  /**
   * @param {Awaited<ReturnType<typeof fetchShelf>>} shelf
   * @param {Deck[]} decks
   */
  #stock({ books, trouble }, decks) {
    const today = [resumeCard(), dueCard(decks)];
    const cards = (/** @type {Spine["row"]} */ name) =>
      books.filter((book) => book.row === name).map(bookCard);
    const own = [...cards("opened"), ...cards("own").reverse()];
    const yours = row(t("Your own books"), ...own, opener());
    fill(
      this,
      el("h1", {}, t("Chess and draughts, with a board beside every page")),
      trouble && el("p", { class: "trouble", role: "alert" }, trouble.error),
      today.some(Boolean) && row(t("Today"), ...today),
      own.length > 0 && yours,
      row(t("Learn"), ...cards("learn")),
      row(
        t("Play and study"),
        playCard("chess", t("Play chess"), ["white-knight", "black-queen"]),
        playCard("german", t("Play draughts"), ["white-man", "black-crowned-man"]),
        toolCard(libraryAddress(), "shelves", t("Your games"), t("Keep them and search them")),
        toolCard(exploreAddress(), "compass", t("Explore"), t("Openings, and perfect endgames")),
      ),
      row(
        t("Practise"),
        ...cards("practise"),
        toolCard(
          PRACTISE_ADDRESS,
          "spark",
          t("Fresh exercises and your decks"),
          t("Mates, shots, the names of the squares; and any book, repeated until it sticks"),
        ),
      ),
      own.length === 0 && yours,
    );
  }
}

customElements.define("shelf-page", ShelfPage);
