// The table of contents. A long one is listed a stretch at a time, and can be searched.

import { el, fill } from "/press/dom.js";
import { counted } from "../findings.js";
import { button, icon } from "../icons.js";
import { progressIn } from "../progress.js";
import { bookAddress } from "../routes.js";

/** @import { Contents } from "../books.js" */

const STRETCH = 150;
const SEARCH_FROM = 25;

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export class ContentsList {
  #book;
  #tally = el("div", { class: "tally" });
  #list = el("ol");
  #search = el("input", {
    type: "search",
    placeholder: "Find a title, player or year",
    "aria-label": "Search the contents",
    oninput: () => this.#filter(),
  });
  /** @type {number[]} The numbers of the sections that match the search. */
  #matches;
  /** @type {string[] | undefined} */
  #searchable;
  #listed = { from: 0, to: 0 };
  #current = 0;

  /** @param {Contents} book */
  constructor(book) {
    this.#book = book;
    this.#matches = book.sections.map((_, index) => index + 1);
    this.#search.hidden = book.sections.length < SEARCH_FROM;
    const attributes = { class: "contents", "aria-label": "Contents" };
    this.element = el("nav", attributes, this.#tally, this.#search, this.#list);
  }

  /**
   * Marks the section being read, and what is finished.
   * @param {number} current
   */
  show(current) {
    const moved = current !== this.#current;
    this.#current = current;
    const at = this.#matches.indexOf(current);
    if (moved && at >= 0 && (at < this.#listed.from || at >= this.#listed.to)) {
      const from = at < STRETCH ? 0 : at - STRETCH / 2;
      this.#listed = { from, to: from + STRETCH };
    }
    this.#render();
    if (moved) this.reveal("nearest");
  }

  /** @param {ScrollLogicalPosition} block */
  reveal(block) {
    this.#list.querySelector("[aria-current]")?.scrollIntoView({ block });
  }

  #filter() {
    const { sections } = this.#book;
    this.#searchable ??= sections.map(({ title, detail }, at) =>
      folded(`${at + 1} ${title} ${detail}`),
    );
    const words = folded(this.#search.value).split(/\s+/);
    this.#matches = this.#searchable.flatMap((text, index) =>
      words.every((word) => text.includes(word)) ? [index + 1] : [],
    );
    this.#listed = { from: 0, to: STRETCH };
    this.#render();
    this.#list.scrollTop = 0;
  }

  #render() {
    const { id, sections } = this.#book;
    const done = new Set(progressIn(id).done);
    const finished = sections.filter((section) => done.has(section.id)).length;
    const tally = `${finished} of ${sections.length.toLocaleString("en")} finished`;
    fill(
      this.#tally,
      el("p", {}, el("b", {}, "Contents"), tally),
      el("progress", { max: sections.length, value: finished, "aria-hidden": "true" }),
    );
    const { from, to } = this.#listed;
    const later = this.#matches.length - to;
    const focused = this.#list.querySelector(":focus")?.getAttribute("href");
    fill(
      this.#list,
      from > 0 && this.#more(`${from} earlier`, { from: Math.max(0, from - STRETCH), to }),
      ...this.#matches.slice(from, to).map((number) => this.#entry(number, done)),
      later > 0 && this.#more(`${counted(later, "more section")}`, { from, to: to + STRETCH }),
      this.#matches.length === 0 && el("li", { class: "none" }, "Nothing in the contents matches."),
    );
    const links = [...this.#list.querySelectorAll("a")];
    links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  }

  /**
   * @param {string} label
   * @param {{ from: number, to: number }} listed
   */
  #more(label, listed) {
    const extend = () => {
      const [before, { scrollTop, scrollHeight }] = [this.#listed, this.#list];
      this.#listed = listed;
      this.#render();
      const added = listed.from < before.from ? this.#list.scrollHeight - scrollHeight : 0;
      this.#list.scrollTop = scrollTop + added;
    };
    return el("li", { class: "more" }, button(label, extend));
  }

  /**
   * @param {number} number
   * @param {Set<string>} done
   */
  #entry(number, done) {
    const { id, title, detail, level, exercise } = this.#book.sections[number - 1];
    const isDone = done.has(id);
    const state = isDone ? (exercise ? "solved" : "read") : exercise && "exercise";
    const link = el(
      "a",
      {
        href: bookAddress(this.#book.id, number),
        "aria-current": number === this.#current && "page",
      },
      el("span", { class: "name" }, title, detail && el("small", {}, detail)),
      state &&
        el(
          "span",
          { class: state, role: "img", "aria-label": state, title: state },
          isDone && icon("check"),
        ),
    );
    return el("li", { class: `level-${level}` }, link);
  }
}
