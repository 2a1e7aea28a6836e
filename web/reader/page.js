// <reader-page>: a book beside a live board. Its address is #/book/BOOK/SECTION/STEP.

import { el, fill } from "/press/dom.js";
import { Graph } from "../analysis/graph.js";
import { Failure, messageOf } from "../api.js";
import { fetchContents, fetchSection } from "../books.js";
import { findingList } from "../findings.js";
import { button, iconButton } from "../icons.js";
import { Lookup } from "../lookup/lookup.js";
import { chooseFiles } from "../open.js";
import { BoardPanel } from "../panel.js";
import { progressIn, rememberDone, rememberPlace } from "../progress.js";
import { publishButtons } from "../publish.js";
import { amendAddress, bookAddress, currentRoute, proofAddress } from "../routes.js";
import { notice, openDialog, setTitle, waiting } from "../shell.js";
import { recall, remember } from "../store.js";
import { practiseButton } from "../train/plan.js";
import { t } from "../words.js";
import { candidateBar } from "./candidates.js";
import { ContentsList } from "./contents.js";
import { commandFor } from "./keys.js";
import { LongContents } from "./long-contents.js";
import { bookMenu } from "./menu.js";
import { restoringStrip } from "./restoring.js";
import { OpenSection } from "./section.js";
import { Sidebar } from "./sidebar.js";
import { ending, neighbours, onward, practiceLink } from "./turning.js";

/** @import { Contents, Section } from "../books.js" */
/** @import { Command } from "./keys.js" */
/** @import { Walk } from "./walk.js" */

/** Browsers refuse an address that is rewritten as fast as a held key repeats. */
const ADDRESS_DELAY_MS = 120;

class ReaderPage extends HTMLElement {
  #panel = new BoardPanel();
  #boardColumn = el("div", { class: "desk-board" }, this.#panel);
  #pane = el("div", { class: "desk-text", tabindex: 0, role: "region", "aria-label": t("Text") });
  #ending = el("div");
  #graph = new Graph();
  #book = /** @type {Contents} */ ({ id: "" });
  /** @type {ContentsList | LongContents | undefined} */
  #contents;
  /** @type {OpenSection | undefined} */
  #open;
  /** @type {{ game: string, walk: Walk, solving: boolean } | undefined} */
  #onBoard;
  #number = 0;
  #candidate = 0;
  #near = "white";
  #requests = 0;
  #addressTimer = 0;
  #alive = new AbortController();
  #sidebar = new Sidebar(this, this.#alive.signal, () => this.#contents?.reveal("center"));
  #footWatcher = new IntersectionObserver((sightings) => {
    if (sightings.some((sighting) => sighting.isIntersecting)) this.#finished();
  });

  #commands = {
    nextSection: () => this.#turn(1),
    previousSection: () => this.#turn(-1),
    contents: () => this.#sidebar.toggle(),
    lookUp: () => this.#toggleLookup(),
  };
  #previous = iconButton("back", t("Previous section"), this.#commands.previousSection, "P");
  #next = iconButton("forward", t("Next section"), this.#commands.nextSection, "N");
  #lookUp = iconButton(
    "compass",
    t("Analyse this position, and look it up"),
    this.#commands.lookUp,
    "L",
  );
  #lookup = new Lookup(
    this.#panel,
    (move) => this.#open?.played(move),
    iconButton("close", t("Close"), this.#commands.lookUp),
  );

  async connectedCallback() {
    fill(this, waiting(t("Opening the book…")));
    const { signal } = this.#alive;
    try {
      this.#book = await fetchContents(currentRoute().parts[1] ?? "");
    } catch (error) {
      return this.#fail(error);
    }
    if (signal.aborted) return;
    if (this.#book.count === 0) return this.#showUnreadable();
    this.#layOut();
    addEventListener("keydown", (event) => this.#useKey(event), { signal });
    addEventListener("settings-change", () => this.#respell(), { signal });
    this.addEventListener("board-press", () => this.#open?.touched());
    this.addEventListener("board-move", (event) => {
      this.#open?.played(/** @type {CustomEvent} */ (event).detail);
    });
    this.follow(currentRoute().parts);
  }

  disconnectedCallback() {
    this.#alive.abort();
    this.#open?.close();
    this.#lookup.stop();
    this.#footWatcher.disconnect();
  }

  /** @param {string[]} parts Of the address. */
  follow([page, id, section, step]) {
    if (page !== "book" || id !== this.#book.id || !this.#pane.isConnected) return false;
    const place = section ? { section: Number(section), step: Number(step) } : progressIn(id).place;
    const last = this.#book.complete ? this.#book.count : Number.MAX_SAFE_INTEGER;
    const number = Math.min(Math.max(Math.floor(place?.section || 1), 1), last);
    const fen = currentRoute().query.get("fen");
    this.#candidate = 0;
    this.#load(number, (loaded) => {
      this.#show(loaded, number, fen ? stepWith(loaded, fen) : place?.step || 0);
    });
    return true;
  }

  #layOut() {
    const { id, count, sections, complete, restoring } = this.#book;
    this.#fillBar();
    const isWhole = complete && sections.length === count;
    this.#contents = isWhole ? new ContentsList(this.#book) : new LongContents(this.#book);
    const strip = restoring && restoringStrip(id, this.#alive.signal, () => this.#takeRestored());
    const side = el(
      "div",
      { class: "desk-side" },
      strip,
      this.#graph.element,
      this.#pane,
      this.#lookup.element,
    );
    const desk = el("div", { class: "desk" }, this.#boardColumn, side);
    fill(this, ...this.#sidebar.holding(this.#contents.element, count > 1), desk);
  }

  #fillBar() {
    const { title, count, finding_count: findings } = this.#book;
    const faults = iconButton("warning", t("{0} findings", findings), () => this.#showFindings());
    faults.classList.add(this.#book.findings[0]?.severity ?? "note");
    // On a phone, the links at the foot of the text lead back.
    this.#previous.classList.add("wide-only");
    const place = () => ({ section: this.#number, step: this.#onBoard?.walk.step ?? 0 });
    setTitle(
      title,
      findings > 0 && faults,
      !this.#book.long &&
        practiseButton(this.#book, () => ({ ...place(), walk: this.#onBoard?.walk })),
      ...publishButtons(this.#book, this.#panel),
      ...(count > 1 ? [this.#previous, this.#next, this.#sidebar.button] : []),
      ...bookMenu(this.#book, place),
    );
  }

  /** The book's diagrams have been rebuilt. A section that had none to lose stays as it is. */
  async #takeRestored() {
    const restored = await fetchContents(this.#book.id).catch(() => null);
    if (!restored || !this.isConnected) return;
    Object.assign(this.#book, restored);
    this.#fillBar();
    this.#contents?.show(this.#number);
    const isAffected = this.#pane.querySelector(".lost, .unplaced") !== null;
    if (isAffected) this.#load(this.#number, (loaded) => this.#show(loaded, this.#number, 0));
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
      const section = await fetchSection(this.#book, number, this.#candidate);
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
      moved: (walk, solving) => {
        this.#onBoard = { game: section.game, walk, solving };
        this.#moved(number, solving ? 0 : walk.step);
        this.#graph.point(walk.step);
        this.#updateLookup();
      },
      button: this.#lookUp,
      finished: () => this.#finished(number),
      onward: () => onward(book, number),
    });
    this.#open = open;
    this.#graph.draw(section, open.commands.goTo);
    const foot = neighbours(book, number);
    const candidates = candidateBar(section, this.#candidate, (candidate) => {
      this.#candidate = candidate;
      this.#load(number, (loaded) => this.#show(loaded, number, 0));
    });
    const hadFocus = this.#pane.querySelector(".candidates :focus")?.ariaLabel;
    fill(this.#ending, number === book.count && ending(book));
    const wasHere = this.#pane.matches(":focus-within");
    fill(
      this.#pane,
      open.element,
      candidates,
      practiceLink(section),
      this.#ending,
      foot,
      open.controls.detour,
    );
    if (wasHere) this.#pane.focus({ preventScroll: true });
    [...(candidates?.querySelectorAll("button") ?? [])]
      .find((it) => it.ariaLabel === hadFocus)
      ?.focus();
    this.#boardColumn.append(open.controls.element);
    const isProse = !open.hasMoves && !section.goal;
    this.toggleAttribute("prose", isProse);
    // A board that the reader has turned stays turned until the book asks for a side.
    if (section.exercise || section.near !== this.#near)
      this.#panel.board.set({ near: section.near });
    this.#near = section.near;
    this.#previous.ariaDisabled = String(number === 1);
    this.#next.ariaDisabled = String(number === book.count && book.complete);
    this.#contents?.show(number);
    document.title = `${book.sections[number - 1].title} · ${book.title}`;
    this.#pane.closest(".desk")?.scrollTo(0, 0);
    open.open(step);
    this.#footWatcher.disconnect();
    if (isProse) this.#footWatcher.observe(foot);
  }

  #respell() {
    const open = this.#open;
    this.#lookup.stop();
    this.#load(this.#number, (section) => open?.respell(section));
  }

  #toggleLookup() {
    remember("lookup", { shown: !isLookupWanted() });
    this.#updateLookup();
  }

  /** It would give an exercise away. */
  #updateLookup() {
    if (!this.#onBoard) return;
    const { game, walk, solving } = this.#onBoard;
    const isShown = isLookupWanted() && !solving;
    this.#lookup.element.hidden = !isShown;
    this.#lookUp.ariaPressed = String(isShown);
    this.#lookUp.ariaDisabled = String(solving);
    if (isShown) this.#lookup.show(game, walk.history(), walk.scene);
    else this.#lookup.stop();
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
      amendAddress(bookAddress(id, section, step));
    }, ADDRESS_DELAY_MS);
  }

  #finished(number = this.#number) {
    rememberDone(this.#book.id, this.#book.sections[number - 1].id);
    this.#contents?.show(this.#number);
    fill(this.#ending, number === this.#book.count && ending(this.#book));
  }

  /** @param {number} by */
  #turn(by) {
    const { count, complete } = this.#book;
    if (this.#number + by < 1 || (complete && this.#number + by > count)) return;
    this.#number += by;
    location.hash = bookAddress(this.#book.id, this.#number);
  }

  /** @param {KeyboardEvent} event */
  #useKey(event) {
    const scrolls = /^(Arrow(Up|Down)|Page(Up|Down)|Home|End| )$/.test(event.key);
    if (scrolls && [document.body, this.parentElement].some((it) => it === event.target))
      this.#pane.focus({ preventScroll: true });
    const name = commandFor(event);
    /** @type {Partial<Record<Command, () => unknown>>} */
    const commands = { ...this.#open?.commands, ...this.#commands };
    if (!name || !commands[name] || (scrolls && !this.#open?.hasMoves)) return;
    event.preventDefault();
    if (name !== "returnToText" || !this.#sidebar.uncover()) commands[name]();
  }

  #showFindings() {
    const { id, findings, finding_count: count, long } = this.#book;
    if (!long) return location.assign(proofAddress(id));
    const linkTo = (/** @type {number} */ section) =>
      el(
        "a",
        { href: bookAddress(id, section), onclick: () => dialog.close() },
        t("Section {0}", section),
      );
    const rest =
      count > findings.length && el("p", {}, t("“dufresne check” lists all {0}.", count));
    const dialog = openDialog(
      t("{0} findings in this file", count),
      findingList(findings, linkTo),
      rest,
    );
  }

  #showUnreadable() {
    const { title, findings } = this.#book;
    const page = notice(t("Could not open {0}", title), t("Nothing in this file could be read."));
    page.lastElementChild?.before(findingList(findings));
    fill(this, page);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.isConnected) return;
    this.disconnectedCallback();
    setTitle("");
    if (error instanceof Failure && error.status === 404) {
      const why = t(
        "A file of your own stays on the shelf until Dufresne stops. Open it again to go on.",
      );
      const choose = button(t("Choose a file"), () => chooseFiles(), { kind: "primary" });
      fill(this, notice(t("This book is not on the shelf"), why, choose));
    } else {
      const retry = button(t("Try again"), () => location.reload(), { kind: "primary" });
      fill(this, notice(t("The book is out of reach"), messageOf(error), retry));
    }
  }
}

function isLookupWanted() {
  return recall("lookup", { shown: false }).shown;
}

/**
 * The first step at which a position stands, whatever its move counters say.
 * @param {Section} section
 * @param {string} fen
 */
function stepWith({ steps }, fen) {
  const bare = (/** @type {string} */ text) => text.trim().split(/\s+/, 2).join();
  return Math.max(
    steps.findIndex(({ scene }) => bare(scene.fen) === bare(fen)),
    0,
  );
}

customElements.define("reader-page", ReaderPage);
