// <shelf-page>: the courses, the reader's own books, and the way to a game.

import { el, fill, symbol } from "/press/dom.js";
import { messageOf } from "../api.js";
import { fetchShelf } from "../books.js";
import { askForNewBook } from "../editor/new-book.js";
import { counted } from "../findings.js";
import { button, icon } from "../icons.js";
import { askForText, chooseFiles } from "../open.js";
import { progressIn } from "../progress.js";
import { bookAddress, exploreAddress, libraryAddress, playAddress } from "../routes.js";
import { notice, waiting } from "../shell.js";

/** @import { Child } from "/press/dom.js" */
/** @import { Spine } from "../books.js" */

/** @param {Spine} book */
function isBundled({ row }) {
  return row === "learn" || row === "practise";
}

/** @param {Spine} book */
function invitation(book) {
  const { place, done } = progressIn(book.id);
  if (book.sections === 0) return [el("p", { class: "go bad" }, "See why it could not be read")];
  if (!place)
    return [el("p", { class: "go" }, isBundled(book) ? "Begin" : "Open", icon("forward"))];
  if (done.length >= book.sections) return [el("p", { class: "go" }, icon("check"), "Finished")];
  const label = `${done.length} of ${counted(book.sections, "section")} finished`;
  return [
    el("p", { class: "go" }, el("span", {}, `Continue: ${place.title}`), icon("forward")),
    el("progress", { max: book.sections, value: done.length, "aria-label": label, title: label }),
  ];
}

/** @param {Spine} book */
function bookCard(book) {
  const cover = el("div", { class: "cover", "aria-hidden": "true" });
  if (book.cover) cover.innerHTML = book.cover;
  else cover.append(icon(book.sections > 0 ? "file" : "warning"));
  const facts = [
    !isBundled(book) && book.games.join(", "),
    book.sections > 0 && counted(book.sections, "section"),
    book.exercises > 0 && counted(book.exercises, "exercise"),
    book.errors > 0 && counted(book.errors, "error"),
  ];
  const blurb = book.summary ?? book.author;
  const words = el(
    "div",
    { class: "words" },
    el("h3", {}, book.title),
    blurb && el("p", { class: "blurb" }, blurb),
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
      el("p", { class: "facts" }, "Against the program or a friend"),
    ),
  );
}

/**
 * @param {string} href
 * @param {Parameters<typeof icon>[0]} sign
 * @param {string} title
 * @param {string} about
 */
function toolCard(href, sign, title, about) {
  const words = el("div", {}, el("h3", {}, title), el("p", { class: "facts" }, about));
  return el("a", { class: "card game", href }, el("div", { class: "sign" }, icon(sign)), words);
}

function opener() {
  return el(
    "div",
    { class: "opener" },
    el("p", {}, "Drop a file here: PGN, PDN, a Sigma Chess collection or a typed-out book."),
    el(
      "div",
      { class: "actions" },
      button("Choose a file", () => chooseFiles(), { icon: "file" }),
      button("Paste a game or position", askForText, { icon: "paste" }),
      button("Write a book", askForNewBook, { icon: "pencil" }),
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
    fill(this, waiting("Fetching the books…"));
    try {
      this.#stock(await fetchShelf());
    } catch (error) {
      const retry = button("Try again", () => this.connectedCallback(), { kind: "primary" });
      fill(this, notice("The shelf is out of reach", messageOf(error), retry));
    }
  }

  /** @param {Awaited<ReturnType<typeof fetchShelf>>} shelf */
  #stock({ books, trouble }) {
    const cards = (/** @type {Spine["row"]} */ name) =>
      books.filter((book) => book.row === name).map(bookCard);
    const own = [...cards("opened"), ...cards("own").reverse()];
    const yours = row("Your own books", ...own, opener());
    fill(
      this,
      el("h1", {}, "Chess and draughts, with a board beside every page"),
      trouble && el("p", { class: "trouble", role: "alert" }, trouble.error),
      own.length > 0 && yours,
      row("Learn", ...cards("learn")),
      row(
        "Play and study",
        playCard("chess", "Play chess", ["white-knight", "black-queen"]),
        playCard("german", "Play draughts", ["white-man", "black-crowned-man"]),
        toolCard(libraryAddress(), "shelves", "Your games", "Keep them and search them"),
        toolCard(exploreAddress(), "compass", "Explore", "Openings, and perfect endgames"),
      ),
      row("Practise", ...cards("practise")),
      own.length === 0 && yours,
    );
  }
}

customElements.define("shelf-page", ShelfPage);
