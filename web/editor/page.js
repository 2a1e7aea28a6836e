// <editor-page>: writing a book. Its address is #/edit/BOOK/SECTION/STEP.

import { el, fill } from "/press/dom.js";
import { Failure, messageOf } from "../api.js";
import { saveBook } from "../books.js";
import { button, icon, iconButton } from "../icons.js";
import { BoardPanel } from "../panel.js";
import { stepButtons } from "../reader/controls.js";
import { keysFor } from "../reader/keys.js";
import { Sidebar } from "../reader/sidebar.js";
import { SectionText } from "../reader/text.js";
import { Walk } from "../reader/walk.js";
import { amendAddress, bookAddress, currentRoute, editAddress } from "../routes.js";
import { isTyping, notice, setTitle, waiting } from "../shell.js";
import { toast } from "../toast.js";
import { t } from "../words.js";
import { Annotator } from "./annotator.js";
import { editTags, editTitlePage, prove, reportClash } from "./dialogs.js";
import { Draft } from "./draft.js";
import { proseOf } from "./note.js";
import { Outline } from "./outline.js";
import { setUpPosition } from "./position.js";
import { Typing } from "./typing.js";

/** @import { Cursor, Edit, Page } from "./draft.js" */

const LEVELS = [
  ["1", t("Chapter")],
  ["2", t("Section")],
  ["3", t("Game")],
  ["0", t("No heading")],
];

class EditorPage extends HTMLElement {
  #id = currentRoute().parts[1] ?? "";
  #draft = new Draft(this.#id, {
    arrived: (page, asked, isChange) => this.#show(page, asked, isChange),
    statusChanged: () => this.#showStatus(),
    overtaken: (lost) => this.#giveWay(lost),
  });
  #typing = new Typing(() => this.#showStatus());
  #panel = new BoardPanel();
  #walk = new Walk([]);
  #section = 0;
  #alive = new AbortController();
  #sidebar = new Sidebar(this, this.#alive.signal);
  #text = new SectionText((step) => this.#go(() => this.#walk.goTo(step)));
  #annotator = new Annotator(this.#typing, (edit) => this.#change(edit));
  #outline = new Outline(this.#id, {
    edit: (edit, section) => this.#change(edit, section),
    add: (title, level) => this.#addSection(title, level),
  });
  #heading = el("input", { type: "text", placeholder: t("Heading"), "aria-label": t("Heading") });
  #level = el("select", { "aria-label": t("Kind of heading") });
  #status = el("p", { class: "saved", role: "status" });
  #undo = iconButton("undo", t("Undo"), () => this.#retrace("undo"), t("Ctrl-Z"));
  #redo = iconButton("redo", t("Redo"), () => this.#retrace("redo"), t("Ctrl-Shift-Z"));
  #read = el("a", { class: "quiet", "aria-label": t("Read") }, icon("book"), wide(t("Read")));
  /** @type {string | undefined} */
  #titled;

  #commands = {
    first: () => this.#go(() => this.#walk.goTo(0)),
    back: () => this.#go(() => this.#walk.back()),
    forward: () => this.#go(() => this.#walk.forward()),
    last: () => this.#go(() => this.#walk.toEnd()),
    nextVariation: () => this.#go(() => this.#walk.nextVariation()),
    flip: () => this.#panel.flip(),
    contents: () => this.#sidebar.toggle(),
  };
  #controls = stepButtons(this.#commands);

  async connectedCallback() {
    fill(this, waiting(t("Opening the book…")));
    try {
      await this.#draft.ask(cursorIn(currentRoute().parts));
    } catch (error) {
      fill(this, notice(t("This book cannot be edited"), messageOf(error)));
    }
  }

  disconnectedCallback() {
    this.#typing.flush();
    this.#alive.abort();
  }

  /** @param {string[]} parts Of the address. */
  follow(parts) {
    if (parts[0] !== "edit" || parts[1] !== this.#id || !this.#section) return false;
    this.#typing.flush();
    this.#draft.ask(cursorIn(parts)).catch((error) => toast(messageOf(error)));
    return true;
  }

  /** @returns {Cursor} */
  get #cursor() {
    return { section: this.#section, step: this.#walk.step };
  }

  get #page() {
    return /** @type {Page} */ (this.#draft.page);
  }

  #layOut() {
    fill(this.#level, ...LEVELS.map(([value, words]) => el("option", { value }, words)));
    const rename = () =>
      this.#change({ do: "head", title: this.#heading.value, level: Number(this.#level.value) });
    this.#typing.watch(this.#heading, rename);
    this.#level.addEventListener("change", rename);
    const quiet = /** @type {const} */ ({ kind: "quiet" });
    const tools = el(
      "div",
      { class: "actions" },
      button(t("Set up the position"), () => this.#setUp(), quiet),
      button(t("Tags"), () => editTags(this.#page, (edit) => this.#submit(edit)), quiet),
      button(t("Prove"), () => this.#prove(), quiet),
    );
    const head = el(
      "header",
      {},
      el("div", { class: "joined" }, this.#heading, this.#level),
      tools,
    );
    const tip = el(
      "p",
      { class: "tip" },
      t(
        "Make moves on the board. Another move from the same position begins a variation. Right-drag draws an arrow.",
      ),
    );
    const pane = el("div", { class: "desk-text" }, head, this.#text.element, tip);
    const desk = el(
      "div",
      { class: "desk" },
      el("div", { class: "desk-board" }, this.#panel, this.#controls.element),
      el("div", { class: "desk-side" }, pane, this.#annotator.element),
    );
    fill(this, ...this.#sidebar.holding(this.#outline.element, true), desk);
    this.#listen();
  }

  #listen() {
    const { signal } = this.#alive;
    /** @type {(type: string, use: (detail: any) => unknown) => void} */
    const onBoard = (type, use) =>
      this.#panel.addEventListener(type, (event) => {
        event.preventDefault();
        use(/** @type {CustomEvent} */ (event).detail);
      });
    onBoard("board-move", ({ move }) => this.#change({ do: "play", move }));
    onBoard("board-sketch", (mark) => this.#annotator.draw(mark));
    const refresh = () => this.#draft.isIdle && this.#draft.ask(this.#cursor).catch(() => {});
    addEventListener(
      "keydown",
      keysFor(() => this.#commands),
      { signal },
    );
    addEventListener("keydown", (event) => this.#useChord(event), { signal });
    addEventListener("settings-change", refresh, { signal });
    // A field that is being typed in keeps its text, so it must keep the revision it came from.
    const mayRefresh = () =>
      this.#typing.isSaved && !this.querySelector("input:focus, textarea:focus");
    addEventListener(
      "focus",
      () => mayRefresh() && !document.querySelector("dialog") && refresh(),
      { signal },
    );
    addEventListener("beforeunload", (event) => this.#leave(event), { signal });
  }

  /** @param {BeforeUnloadEvent} event */
  #leave(event) {
    // Only the first change in hand is on its way, and outlives the page.
    const isWaiting = this.#draft.trouble || (!this.#draft.isSaved && !this.#typing.isSaved);
    this.#typing.flush();
    if (isWaiting) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #useChord(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    this.#retrace(key === "z" && !event.shiftKey ? "undo" : "redo");
  }

  /**
   * @param {Page} page
   * @param {Cursor} asked
   * @param {boolean} isChange
   */
  #show(page, asked, isChange) {
    if (this.#alive.signal.aborted) return;
    const { cursor, view } = page;
    const before = this.#cursor;
    if (!before.section) this.#layOut();
    const isNewSection = cursor.section !== before.section;
    // The author may have stepped on while a note was being saved.
    const stays = !isNewSection && isChange && cursor.step === asked.step;
    this.#section = cursor.section;
    this.#walk.steps = view.steps;
    this.#walk.goTo(stays ? before.step : cursor.step);
    this.#text.set(view);
    this.#outline.show(page);
    if (isNewSection) this.#panel.board.set({ near: view.near });
    if (this.#draft.isIdle || isNewSection) {
      if (isNewSection || document.activeElement !== this.#heading)
        this.#heading.value = page.heading;
      this.#level.value = String(page.outline[cursor.section - 1].level);
    }
    this.#heading.placeholder = page.outline[cursor.section - 1].title;
    this.#fillBar(page.title);
    this.#draw(isNewSection || before.step !== this.#walk.step);
  }

  /** @param {string} title */
  #fillBar(title) {
    if (title === this.#titled) return;
    this.#titled = title;
    const remove = async () => {
      await this.#draft.delete();
      location.hash = "#/";
    };
    const describe = () => editTitlePage(this.#page, (edit) => this.#submit(edit), remove);
    const save = async () => {
      this.#typing.flush();
      await this.#draft.ask(this.#cursor);
      await saveBook({ id: this.#id, title });
    };
    setTitle(
      title || t("Untitled"),
      this.#status,
      this.#undo,
      this.#redo,
      iconButton("pencil", t("Title page"), describe),
      iconButton("download", t("Save as PGN or PDN"), () =>
        save().catch((it) => toast(messageOf(it))),
      ),
      this.#read,
      this.#sidebar.button,
    );
  }

  #showStatus() {
    const { trouble, isSaved, page } = this.#draft;
    this.#undo.ariaDisabled = String(!page?.revision.can_undo);
    this.#redo.ariaDisabled = String(!page?.revision.can_redo);
    const state = trouble
      ? t("Not saved")
      : isSaved && this.#typing.isSaved
        ? t("Saved")
        : t("Saving…");
    if (state === this.#status.dataset.state) return;
    this.#status.dataset.state = state;
    const retry = button(t("Not saved: try again"), () => this.#draft.resume(), {
      icon: "warning",
    });
    fill(this.#status, trouble ? retry : wide(state));
    if (trouble) toast(t("Your last change is not saved. {0}", trouble));
  }

  /** @param {() => void} move */
  #go(move) {
    this.#typing.flush();
    move();
    this.#draw(true);
  }

  /** @param {boolean} isNewStep */
  #draw(isNewStep) {
    const [walk, { view, annotations }] = [this.#walk, this.#page];
    // A move that is only mentioned in a sentence is no step of the tree.
    while (!annotations[walk.step]) walk.back();
    const { game, notation } = view;
    this.#panel.offer(
      { ...walk.scene, game, notation },
      { last: walk.lastMove, marks: walk.here.marks },
    );
    this.#controls.update(walk, game);
    this.#text.light(walk.step);
    if (isNewStep) this.#text.scrollToLit();
    if (isNewStep || this.#draft.isIdle)
      this.#annotator.show(walk, annotations[walk.step], isNewStep);
    this.#read.href = bookAddress(this.#id, this.#section, walk.step);
    if (this.#draft.isIdle) amendAddress(editAddress(this.#id, this.#section, walk.step));
  }

  /**
   * @param {Edit} edit
   * @param {number} [section]
   */
  #submit(edit, section = this.#section) {
    this.#typing.flush();
    return this.#draft.ask(section === this.#section ? this.#cursor : { section, step: 0 }, {
      edit,
    });
  }

  /**
   * Like `#submit`, where no dialog is open to say why it failed.
   * @param {Edit} edit
   * @param {number} [section]
   */
  #change(edit, section) {
    return this.#submit(edit, section).catch((error) => this.#complain(error));
  }

  /** @param {"undo" | "redo"} retrace */
  #retrace(retrace) {
    this.#typing.flush();
    this.#draft.ask(this.#cursor, { retrace }).catch((error) => this.#complain(error));
  }

  /** @param {unknown} error */
  #complain(error) {
    if (error instanceof Failure && error.status === 409) return;
    toast(messageOf(error));
    this.#draw(true);
  }

  /** @param {Edit[]} lost */
  #giveWay(lost) {
    const typed = lost.map(({ notes, title }) =>
      Array.isArray(notes) ? notes.map(proseOf).join("\n\n").trim() : String(title ?? ""),
    );
    // What is typed but not yet sent is newer still, and must not reach the newer book.
    const field = document.activeElement;
    if (this.#typing.forget() && field && "value" in field) typed.push(String(field.value));
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    reportClash(typed);
    this.#draft.ask(this.#cursor).catch((error) => toast(messageOf(error)));
  }

  /**
   * @param {string} title
   * @param {number} level
   */
  async #addSection(title, level) {
    if (!(await this.#change({ do: "add-section", title, level, game: this.#page.view.game })))
      return;
    this.#sidebar.uncover();
    this.#heading.focus();
    this.#heading.select();
  }

  #setUp() {
    const { game, steps } = this.#page.view;
    const use = async (/** @type {string} */ game, /** @type {string} */ fen) => {
      const lost =
        steps.length - (await this.#submit({ do: "set-up", game, fen })).view.steps.length;
      if (lost > 0)
        toast(t("The moves that no longer fit have been removed. Undo brings them back."));
    };
    setUpPosition({ game, fen: steps[0].scene.fen }, use);
  }

  #prove() {
    const { scene, here, steps } = this.#walk;
    prove(this.#page.view.game, scene, steps[here.next[0]]?.motion?.move);
  }
}

/** @param {string} words Left out on a narrow screen. */
function wide(words) {
  return el("span", { class: "wide-only" }, words);
}

/**
 * @param {string[]} parts Of the address.
 * @returns {Cursor}
 */
function cursorIn(parts) {
  const [section, step] = [parts[2], parts[3]].map((it) => (/^\d{1,9}$/.test(it) ? Number(it) : 0));
  return { section: section || 1, step };
}

customElements.define("editor-page", EditorPage);
