// <editor-page>: writing a book. Its address is #/edit/BOOK/SECTION/STEP.

import { stepButtons } from "/components/board/controls.js";
import { BoardPanel } from "/components/board/panel.js";
import { setUpPosition } from "/components/board/position-editor.js";
import { button, icon, iconButton } from "/components/icons.js";
import { keysFor } from "/components/keys.js";
import { remove } from "/components/removal.js";
import { SectionText } from "/components/section/text.js";
import { isTyping, notice, setTitle, waiting } from "/components/shell.js";
import { Sidebar } from "/components/sidebar.js";
import { toast } from "/components/toast.js";
import { addressOf, followBook, saveBook } from "/lib/books.js";
import { isMissing, messageOf } from "/lib/http.js";
import { outbox } from "/lib/outbox.js";
import {
  amendAddress,
  bookAddress,
  currentRoute,
  editAddress,
  TRASH_ADDRESS,
} from "/lib/routes.js";
import { Walk } from "/lib/walk.js";
import { t } from "/lib/words.js";
import { el, fill } from "/press/dom.js";
import { Annotator } from "./annotator.js";
import { addDiagramTools } from "./diagrams.js";
import { editTags, editTitlePage, prove } from "./dialogs.js";
import { anchorIn, DraftLink, isSamePlace } from "./draft.js";
import { Outline } from "./outline.js";
import { Typing } from "./typing.js";

/** @import { Anchor, Cursor, Draft, Edit, Variant } from "/lib/wire.js" */

const LEVELS = [
  ["1", t("Chapter")],
  ["2", t("Section")],
  ["3", t("Game")],
  ["0", t("No heading")],
];

class EditorPage extends HTMLElement {
  #id = currentRoute().parts[1] ?? "";
  #address = location.hash;
  #link = new DraftLink(this.#id, (draft, asked) => this.#show(draft, asked));
  #draft = /** @type {Draft} */ ({});
  /** @type {HTMLElement[]} Empty until the book has come. */
  #parts = [];
  #typing = new Typing(() => this.#showStatus());
  #panel = new BoardPanel();
  #walk = new Walk([]);
  #alive = new AbortController();
  #sidebar = new Sidebar(this, this.#alive.signal);
  #text = new SectionText((step) => this.#go(() => this.#walk.goTo(step)));
  #annotator = new Annotator(this.#typing, (edit) => this.#change(edit));
  #outline = new Outline(this.#id, {
    edit: (edit, section) => this.#change(edit, this.#anchorOf(section)),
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
  /** What the buttons under the diagrams were made for. */
  #drawn = "";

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
      await this.#link.open(cursorIn(currentRoute().parts));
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
    if (parts[0] !== "edit" || parts[1] !== this.#id || this.#parts.length === 0) return false;
    this.#address = location.hash;
    this.#typing.flush();
    this.#link.open(cursorIn(parts)).catch((error) => toast(messageOf(error)));
    return true;
  }

  /** @returns {Cursor} */
  get #cursor() {
    return { section: this.#draft.cursor.section, step: this.#walk.step };
  }

  get #anchor() {
    return anchorIn(this.#draft, this.#walk.step);
  }

  /** @param {number} [section] */
  #anchorOf(section = this.#cursor.section) {
    const start = { ...anchorIn(this.#draft, 0), section: this.#draft.keys[section - 1] };
    return section === this.#cursor.section ? this.#anchor : start;
  }

  #layOut() {
    fill(this.#level, ...LEVELS.map(([value, words]) => el("option", { value }, words)));
    this.#typing.watch(this.#heading, (title) => this.#change({ do: "head", title, level: null }));
    this.#level.addEventListener("change", () => {
      this.#change({ do: "head", title: null, level: Number(this.#level.value) });
    });
    const quiet = /** @type {const} */ ({ kind: "quiet" });
    const tools = el(
      "div",
      { class: "actions" },
      button(t("Set up the position"), () => this.#setUp(), quiet),
      button(t("Tags"), () => editTags(this.#draft, this.#submitter()), quiet),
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
    const pane = el("div", { class: "text-pane" }, head, this.#text.element, tip);
    const layout = el(
      "div",
      { class: "board-layout" },
      el("div", { class: "board-column" }, this.#panel, this.#controls.element),
      el("div", { class: "side-column" }, pane, this.#annotator.element),
    );
    this.#parts = [...this.#sidebar.holding(this.#outline.element, true), layout];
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
    onBoard("board-sketch", (mark) => this.#change({ do: "draw", mark }));
    const [refresh, flush] = [() => this.#refresh(), () => this.#typing.flush()];
    addEventListener(
      "keydown",
      keysFor(() => this.#commands),
      { signal },
    );
    addEventListener("keydown", (event) => this.#useChord(event), { signal });
    addEventListener("settings-change", refresh, { signal });
    addEventListener("pagehide", flush, { signal });
    document.addEventListener("visibilitychange", flush, { signal });
    outbox.addEventListener("change", () => this.#showStatus(), { signal });
    followBook(this.#id, refresh, signal);
  }

  /** While the program is away, the author writes on in what is there. */
  async #refresh() {
    try {
      await this.#link.refresh(() => [this.#cursor, this.#anchor]);
    } catch (error) {
      if (!isMissing(error)) return;
      // Words that are being typed bring the book back.
      this.#typing.flush();
      if (!this.#link.isSaved) return;
      const why = t("What you remove stays in the trash for 30 days.");
      const trash = el("a", { class: "primary", href: TRASH_ADDRESS }, t("Trash"));
      fill(this, notice(t("This book has been removed"), why, trash));
    }
  }

  /** @param {KeyboardEvent} event */
  #useChord(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    this.#retrace(key === "z" && !event.shiftKey ? "undo" : "redo");
  }

  /**
   * @param {Draft} draft
   * @param {import("./draft.js").Asked} asked
   */
  #show(draft, { at: asked, did }) {
    if (this.#alive.signal.aborted) return;
    const [before, led] = [this.#parts.length > 0 ? this.#anchor : undefined, anchorIn(draft)];
    const isLed = !asked || !isSamePlace(asked, led);
    const isNewSection = led.section !== before?.section;
    // This only confirms a change to a section that the author has left.
    if (isNewSection && !isLed) return;
    const { cursor, view, outline } = draft;
    const isTold = !asked || isNewSection || (isLed && (cursor.step > 0 || did === "write"));
    const step = isTold ? cursor.step : this.#nearestStepIn(draft);
    const isNewStep = !before || !isSamePlace(before, anchorIn(draft, step));
    const [isRescue, isRemoval] = [isNewStep && did === "write", isNewStep && asked && !did];
    if (isNewStep && !isRescue) this.#typing.flush();
    // The words that are on their way will say where they have been kept.
    if (isRemoval && !this.#link.isSaved) return;
    if (isRescue || isRemoval) toast(t("What you were editing has been removed in another tab."));
    if (!before) this.#layOut();
    if (!this.#parts[0].isConnected) fill(this, ...this.#parts);
    if (view.html !== this.#draft.view?.html) this.#text.set(view);
    const drawn = JSON.stringify([led.section, view.html, draft.diagrams]);
    this.#draft = draft;
    this.#walk.steps = view.steps;
    this.#walk.goTo(step);
    this.#outline.show(draft);
    if (drawn !== this.#drawn) {
      const submit = this.#submitter(anchorIn(draft, 0));
      addDiagramTools(this.#text.element, draft, submit, (edit) => this.#change(edit));
    }
    this.#drawn = drawn;
    if (isNewSection) this.#panel.board.set({ near: view.near });
    if (this.#link.isSaved || isNewSection) {
      this.#typing.update(this.#heading, draft.heading);
      this.#level.value = String(outline[cursor.section - 1].level);
    }
    this.#heading.placeholder = outline[cursor.section - 1].title;
    this.#fillBar(draft.title);
    this.#showStatus();
    this.#draw(isRescue ? "rescued" : isRemoval ? "removed" : isNewStep ? "chosen" : "same");
  }

  /**
   * The step on show, or else the last on the way to it that the changed section still has.
   * @param {Draft} draft
   */
  #nearestStepIn({ annotations }) {
    for (let step = this.#walk.step; step > 0; step = this.#walk.steps[step].parent ?? 0) {
      const found = annotations.findIndex(({ key }) => key === this.#draft.annotations[step].key);
      if (found >= 0) return found;
    }
    return 0;
  }

  /** @param {string} title */
  #fillBar(title) {
    if (title === this.#titled) return;
    this.#titled = title;
    const removeBook = async () => {
      await this.#settle();
      if (await remove(addressOf(this.#id), title || t("Untitled"))) location.hash = "#/";
    };
    const describe = () => editTitlePage(this.#draft, this.#submitter(), removeBook);
    const save = async () => {
      await this.#settle();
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

  /** Waits until all that was typed has reached the book. */
  #settle() {
    this.#typing.flush();
    return this.#refresh();
  }

  #showStatus() {
    const { isStuck, isSaved, revision } = this.#link;
    this.#undo.ariaDisabled = String(!revision?.can_undo);
    this.#redo.ariaDisabled = String(!revision?.can_redo);
    const progress = isSaved && this.#typing.isSaved ? t("Saved") : t("Saving…");
    const state = isStuck ? t("Not saved") : progress;
    if (state === this.#status.dataset.state) return;
    this.#status.dataset.state = state;
    fill(this.#status, wide(state));
  }

  /** @param {() => void} move */
  #go(move) {
    this.#typing.flush();
    move();
    this.#draw("chosen");
  }

  /** @param {import("./notes.js").Arrival} arrival */
  #draw(arrival) {
    const [walk, { view, annotations }] = [this.#walk, this.#draft];
    // A move that is only mentioned in a sentence is no step of the tree.
    while (!annotations[walk.step]) walk.back();
    const { game, notation } = view;
    this.#panel.offer(
      { ...walk.scene, game, notation },
      { last: walk.lastMove, marks: walk.here.marks },
    );
    this.#controls.update(walk, game);
    this.#text.light(walk.step);
    if (arrival !== "same") this.#text.scrollToLit();
    const notes = this.#link.notesAt(this.#anchor, annotations[walk.step].notes);
    this.#annotator.show(walk, { ...annotations[walk.step], notes }, arrival);
    const { section, step } = this.#cursor;
    this.#read.href = bookAddress(this.#id, section, step);
    // A link that has just been followed must not be called off.
    if (location.hash !== this.#address) return;
    amendAddress(editAddress(this.#id, section, step));
    this.#address = location.hash;
  }

  /** Makes changes at the present place, wherever the author is by then. They fail if refused. */
  #submitter(at = this.#anchor) {
    return (/** @type {Edit} */ edit) => {
      this.#typing.flush();
      return this.#link.change(at, edit);
    };
  }

  /**
   * Makes a change where no dialog is open to say why it failed.
   * @param {Edit} edit
   * @param {Anchor} [at]
   */
  async #change(edit, at) {
    try {
      const draft = await this.#submitter(at)(edit);
      // What is typed shows in its field. Anything else takes the program to draw.
      if (!draft && this.#link.isStuck && !["write", "head"].includes(edit.do))
        this.#complain(t("This change will show once it is saved."));
      return draft;
    } catch (error) {
      return this.#complain(error);
    }
  }

  /** @param {"undo" | "redo"} way */
  #retrace(way) {
    this.#typing.flush();
    const isOthers = way === "undo" && this.#link.isChangedElsewhere && this.#link.isSaved;
    this.#link.retrace(this.#anchor, way).then(
      () => isOthers && toast(t("A change from another tab is undone. Redo brings it back.")),
      (error) => this.#complain(error),
    );
  }

  /** @param {unknown} error */
  #complain(error) {
    toast(messageOf(error));
    if (!this.#alive.signal.aborted) this.#draw("same");
  }

  /**
   * @param {string} title
   * @param {number} level
   */
  async #addSection(title, level) {
    if (!(await this.#change({ do: "add-section", title, level, game: this.#draft.view.game })))
      return;
    this.#sidebar.uncover();
    this.#heading.focus();
    this.#heading.select();
  }

  #setUp() {
    const [{ game, steps }, submit] = [this.#draft.view, this.#submitter()];
    const use = async (/** @type {string} */ game, /** @type {string} */ fen) => {
      const after = await submit({ do: "set-up", game: /** @type {Variant} */ (game), fen });
      if (after && after.view.steps.length < steps.length)
        toast(t("The moves that no longer fit have been removed. Undo brings them back."));
    };
    setUpPosition({ game, fen: steps[0].scene.fen }, use);
  }

  #prove() {
    const { scene, here, steps } = this.#walk;
    prove(this.#draft.view.game, scene, steps[here.next[0]]?.motion?.move);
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
