// What a book prints, beside what was read of it: its pages, or the pictures within its text.

import { iconButton } from "/components/icons.js";
import { recall, remember } from "/lib/store.js";
import { t } from "/lib/words.js";
import { Mender } from "./mender.js";
import { PrintedPages } from "./printed.js";

/** @import { Contents, OpenSection as Section } from "/lib/wire.js" */
/** @import { Walk } from "/lib/walk.js" */
/** @import { Reader } from "./printed.js" */

export class Originals {
  #page;
  #mender;
  #pages;
  /** @type {(() => void) | undefined} Shows the place that is on the board. */
  #follow;
  #isHeld = false;

  /**
   * @param {HTMLElement} page It has the attribute `printed` while the pages stand for the text.
   * @param {Contents} book
   * @param {Reader} reader
   */
  constructor(page, book, reader) {
    this.#page = page;
    this.#mender = new Mender(book.id);
    this.#pages = book.pages ? new PrintedPages(book, this.#mender, reader) : undefined;
    this.element = this.#pages?.element;
    this.bar = this.#mender.bar;
    const toggle = () => this.#show(!page.hasAttribute("printed"), true);
    this.button = this.#pages && iconButton("file", t("Show the printed page"), toggle);
    this.#show(Boolean(book.pages) && recall("pages", { shown: true }).shown, false);
  }

  /**
   * @param {boolean} isShown
   * @param {boolean} isChosen
   */
  #show(isShown, isChosen) {
    this.#page.toggleAttribute("printed", isShown);
    if (this.button) this.button.ariaPressed = String(isShown);
    if (isChosen) remember("pages", { shown: isShown });
    if (isShown) this.#follow?.();
    else this.#mender.show();
  }

  /**
   * @param {number} number
   * @param {Section} section
   * @param {Walk} walk
   */
  moved(number, { printed, steps }, walk) {
    const way = [walk.step];
    for (let at = steps[walk.step]?.parent; typeof at === "number"; at = steps[at].parent)
      way.push(at);
    this.#follow = () => this.#pages?.follow(number, way, printed);
    if (this.#page.hasAttribute("printed") && !this.#isHeld) this.#follow();
  }

  /** Keeps the page, while the book is shown anew. */
  hold() {
    this.#isHeld = true;
  }

  /** The book has been read again. */
  renew() {
    this.#isHeld = false;
    if (this.#page.hasAttribute("printed")) this.#pages?.turnTo();
  }

  /**
   * Lets the diagrams in the pictures of these sections be mended.
   * @param {{ section: Section, open: { element: HTMLElement } }[]} parts
   */
  offer(parts) {
    if (this.#pages) return;
    let isHeld = false;
    for (const { section, open } of parts) {
      for (const figure of open.element.querySelectorAll("[data-picture]")) {
        const hash = figure.getAttribute("data-picture");
        const own = section.pictured.find(
          ({ surface }) => "picture" in surface && surface.picture === hash,
        );
        const picture = figure.querySelector("img");
        if (!own || !picture) continue;
        const hold = () => {
          figure.append(this.#mender.squares);
          this.#mender.show(own);
        };
        figure.classList.toggle("doubtful", own.doubts.length > 0);
        picture.addEventListener("click", hold);
        isHeld ||= this.#mender.holds(own);
        if (this.#mender.holds(own)) hold();
      }
    }
    if (!isHeld) this.#mender.show();
  }
}
