// <reader-page>: a book beside a live board. Its address is #/book/BOOK/SECTION/STEP.

import { el, fill } from "/press/dom.js";
import { Failure, messageOf } from "../api.js";
import { fetchContents, fetchSection } from "../books.js";
import { counted, findingList } from "../findings.js";
import { button, iconButton } from "../icons.js";
import { chooseFiles } from "../open.js";
import { BoardPanel } from "../panel.js";
import { progressIn, rememberDone, rememberPlace } from "../progress.js";
import { publishButtons } from "../publish.js";
import { bookAddress, currentRoute } from "../routes.js";
import { notice, openDialog, setTitle, waiting } from "../shell.js";
import { ContentsList } from "./contents.js";
import { commandFor, showKeys } from "./keys.js";
import { OpenSection } from "./section.js";
import { ending, neighbours, onward } from "./turning.js";

/** @import { Contents, Section } from "../books.js" */

/** Browsers refuse an address that is rewritten as fast as a held key repeats. */
const ADDRESS_DELAY_MS = 120;
const ROOM_FOR_CONTENTS = matchMedia("(min-width: 78rem)");

class ReaderPage extends HTMLElement {
  #panel = new BoardPanel();
  #boardColumn = el("div", { class: "desk-board" }, this.#panel);
  #pane = el("div", { class: "desk-text", tabindex: -1 });
  #ending = el("div");
  /** @type {Contents} */
  #book = { id: "", title: "", sections: [], findings: [], finding_count: 0 };
  /** @type {ContentsList | undefined} */
  #contents;
  /** @type {OpenSection | undefined} */
  #open;
  #number = 0;
  #near = "white";
  #requests = 0;
  #addressTimer = 0;
  #alive = new AbortController();
  #footWatcher = new IntersectionObserver((sightings) => {
    if (sightings.some((sighting) => sighting.isIntersecting)) this.#finished();
  });

  #commands = {
    nextSection: () => this.#turn(1),
    previousSection: () => this.#turn(-1),
    contents: () => this.#showContents(!this.hasAttribute("contents")),
    help: showKeys,
  };
  #previous = iconButton("back", "Previous section", this.#commands.previousSection, "P");
  #next = iconButton("forward", "Next section", this.#commands.nextSection, "N");
  #toggle = iconButton("list", "Contents", this.#commands.contents, "C");

  async connectedCallback() {
    fill(this, waiting("Opening the book…"));
    const { signal } = this.#alive;
    try {
      this.#book = await fetchContents(currentRoute().parts[1] ?? "");
    } catch (error) {
      return this.#fail(error);
    }
    if (signal.aborted) return;
    if (this.#book.sections.length === 0) return this.#showUnreadable();
    this.#layOut();
    addEventListener("keydown", (event) => this.#useKey(event), { signal });
    addEventListener("settings-change", () => this.#respell(), { signal });
    ROOM_FOR_CONTENTS.addEventListener("change", () => this.#showContents(false), { signal });
    // Before the board has it, or the press that makes a wrong move would also take it back.
    const touched = () => this.#open?.touched();
    this.#panel.board.addEventListener("pointerdown", touched, { capture: true });
    this.addEventListener("board-move", (event) => {
      this.#open?.played(/** @type {CustomEvent} */ (event).detail);
    });
    this.follow(currentRoute().parts);
  }

  disconnectedCallback() {
    this.#alive.abort();
    this.#open?.close();
    this.#footWatcher.disconnect();
  }

  /** @param {string[]} parts Of the address. */
  follow([page, id, section, step]) {
    if (page !== "book" || id !== this.#book.id || !this.#pane.isConnected) return false;
    const place = section ? { section: Number(section), step: Number(step) } : progressIn(id).place;
    const number = Math.min(
      Math.max(Math.floor(place?.section || 1), 1),
      this.#book.sections.length,
    );
    this.#load(number, (loaded) => this.#show(loaded, number, place?.step || 0));
    return true;
  }

  #layOut() {
    const { title, sections, finding_count: findings } = this.#book;
    const help = iconButton("help", "Keys", showKeys, "?");
    help.classList.add("wide-only");
    const faults = iconButton("warning", counted(findings, "finding"), () => this.#showFindings());
    faults.classList.add(this.#book.findings[0]?.severity ?? "note");
    const turning = sections.length > 1 ? [this.#previous, this.#next, this.#toggle] : [];
    setTitle(
      title,
      findings > 0 && faults,
      ...publishButtons(this.#book, this.#panel),
      ...turning,
      help,
    );
    this.#contents = new ContentsList(this.#book);
    this.#contents.element.addEventListener("click", ({ target }) => {
      const chose = target instanceof Element && target.closest("a");
      if (chose && !ROOM_FOR_CONTENTS.matches) this.#showContents(false);
    });
    const scrim = el("div", { class: "scrim", onclick: this.#commands.contents });
    const desk = el("div", { class: "desk" }, this.#boardColumn, this.#pane);
    fill(this, this.#contents.element, scrim, desk);
    this.#showContents(ROOM_FOR_CONTENTS.matches && sections.length > 1);
  }

  /**
   * Fetches a section and uses it, unless another has been asked for meanwhile.
   * @param {number} number
   * @param {(section: Section) => void} use
   */
  async #load(number, use) {
    const request = ++this.#requests;
    const isWanted = () => request === this.#requests && this.isConnected;
    this.#number = number;
    try {
      const section = await fetchSection(this.#book.id, number);
      if (isWanted()) use(section);
    } catch (error) {
      if (isWanted()) this.#fail(error);
    }
  }

  /**
   * @param {Section} section
   * @param {number} number
   * @param {number} step
   */
  #show(section, number, step) {
    const book = this.#book;
    this.#open?.close();
    this.#open?.controls.element.remove();
    const open = new OpenSection(section, this.#panel, {
      moved: (to) => this.#moved(number, to),
      finished: () => this.#finished(number),
      onward: () => onward(book, number),
    });
    this.#open = open;
    const foot = neighbours(book, number);
    fill(this.#ending, number === book.sections.length && ending(book));
    fill(this.#pane, open.element, this.#ending, foot, open.controls.detour);
    this.#boardColumn.append(open.controls.element);
    this.toggleAttribute("prose", !open.hasMoves);
    // A board that the reader has turned stays turned until the book asks for a side.
    if (section.exercise || section.near !== this.#near)
      this.#panel.board.set({ near: section.near });
    this.#near = section.near;
    this.#previous.ariaDisabled = String(number === 1);
    this.#next.ariaDisabled = String(number === book.sections.length);
    this.#contents?.show(number);
    document.title = `${book.sections[number - 1].title} · ${book.title}`;
    this.#pane.parentElement?.scrollTo(0, 0);
    open.open(step);
    this.#footWatcher.disconnect();
    if (!open.hasMoves) this.#footWatcher.observe(foot);
  }

  #respell() {
    const open = this.#open;
    this.#load(this.#number, (section) => open?.respell(section));
  }

  /**
   * @param {number} section
   * @param {number} step
   */
  #moved(section, step) {
    const [{ id, sections }, before] = [this.#book, location.hash];
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => {
      if (location.hash !== before || section !== this.#number) return;
      rememberPlace(id, { section, step, title: sections[section - 1].title });
      history.replaceState(null, "", bookAddress(id, section, step));
    }, ADDRESS_DELAY_MS);
  }

  #finished(number = this.#number) {
    rememberDone(this.#book.id, this.#book.sections[number - 1].id);
    this.#contents?.show(this.#number);
    fill(this.#ending, number === this.#book.sections.length && ending(this.#book));
  }

  /** @param {number} by */
  #turn(by) {
    if (!this.#book.sections[this.#number + by - 1]) return;
    this.#number += by;
    location.hash = bookAddress(this.#book.id, this.#number);
  }

  /** @param {boolean} shown */
  #showContents(shown) {
    this.toggleAttribute("contents", shown);
    this.#toggle.ariaExpanded = String(shown);
    if (shown) this.#contents?.reveal("center");
  }

  /** @param {KeyboardEvent} event */
  #useKey(event) {
    const scrolls = /^(Arrow(Up|Down)|Page(Up|Down)|Home|End| )$/.test(event.key);
    if (scrolls && event.target === document.body) this.#pane.focus({ preventScroll: true });
    const command = commandFor(event);
    if (!command || !this.#open || (scrolls && !this.#open.hasMoves)) return;
    event.preventDefault();
    const isCovered = this.hasAttribute("contents") && !ROOM_FOR_CONTENTS.matches;
    if (command === "returnToText" && isCovered) this.#showContents(false);
    else ({ ...this.#open.commands, ...this.#commands })[command]();
  }

  #showFindings() {
    const { id, findings, finding_count: count } = this.#book;
    const linkTo = (/** @type {number} */ section) =>
      el(
        "a",
        { href: bookAddress(id, section), onclick: () => dialog.close() },
        `Section ${section}`,
      );
    const rest = count > findings.length && el("p", {}, `“dufresne check” lists all ${count}.`);
    const dialog = openDialog(
      `${counted(count, "finding")} in this file`,
      findingList(findings, linkTo),
      rest,
    );
  }

  #showUnreadable() {
    const { title, findings } = this.#book;
    const page = notice(`Could not open ${title}`, "Nothing in this file could be read.");
    page.lastElementChild?.before(findingList(findings));
    fill(this, page);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.isConnected) return;
    this.disconnectedCallback();
    setTitle("");
    if (error instanceof Failure && error.status === 404) {
      const why =
        "A file of your own stays on the shelf until Dufresne stops. Open it again to go on.";
      const choose = button("Choose a file", chooseFiles, { kind: "primary" });
      fill(this, notice("This book is not on the shelf", why, choose));
    } else {
      const retry = button("Try again", () => location.reload(), { kind: "primary" });
      fill(this, notice("The book is out of reach", messageOf(error), retry));
    }
  }
}

customElements.define("reader-page", ReaderPage);
