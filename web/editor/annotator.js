// The tools for one step: its notes, glyphs, arrows and diagram mark, and its place in the tree.

import { el, fill } from "/press/dom.js";
import { toggled } from "/press/marks.js";
import { button } from "../icons.js";
import { t } from "../words.js";
import { hasDiagram, proseOf, withDiagram, withMarks, withProse } from "./note.js";

/** @import { Mark } from "/press/types.js" */
/** @import { Walk } from "../reader/walk.js" */
/** @import { Annotation, Edit } from "./draft.js" */
/** @import { Typing } from "./typing.js" */

/**
 * A move has at most one glyph of each group.
 * @type {[number: number, sign: string, meaning: string][][]}
 */
const GLYPHS = [
  [
    [1, "!", t("Good move")],
    [2, "?", t("Mistake")],
    [3, "!!", t("Brilliant move")],
    [4, "??", t("Blunder")],
    [5, "!?", t("Interesting move")],
    [6, "?!", t("Dubious move")],
    [7, "□", t("Only move")],
  ],
  [
    [18, "+−", t("White is winning")],
    [16, "±", t("White is better")],
    [14, "⩲", t("White is slightly better")],
    [10, "=", t("Even position")],
    [13, "∞", t("Unclear position")],
    [15, "⩱", t("Black is slightly better")],
    [17, "∓", t("Black is better")],
    [19, "−+", t("Black is winning")],
  ],
];

export class Annotator {
  #title = el("h2");
  #actions = el("div", { class: "actions" });
  #fields = el("div", { class: "notes" });
  #glyphs = el("div", { class: "glyphs", role: "group", "aria-label": t("Glyphs") });
  /** @type {Annotation} As it will be once all is saved. A note that is empty is not stored. */
  #annotation = { notes: [], glyphs: [] };
  /** @type {Mark[]} */
  #marks = [];
  #typing;
  #edit;

  /**
   * @param {Typing} typing
   * @param {(edit: Edit) => unknown} edit Changes the step on show.
   */
  constructor(typing, edit) {
    this.#typing = typing;
    this.#edit = edit;
    const header = el("header", {}, this.#title, this.#actions);
    this.element = el("section", { class: "annotator" }, header, this.#fields, this.#glyphs);
  }

  /**
   * @param {Walk} walk
   * @param {Annotation} annotation
   * @param {boolean} isNew Whether the step is another than before.
   */
  show(walk, { notes, glyphs }, isNew) {
    const { label, marks } = walk.here;
    const isTyping = !isNew && this.#fields.matches(":focus-within");
    if (!isTyping) this.#showNotes(notes, walk.step === 0);
    this.#annotation.glyphs = glyphs;
    this.#marks = marks;
    fill(this.#title, label || t("Before the first move"));
    const focused = this.element.querySelector("button:focus")?.getAttribute("name");
    fill(this.#actions, ...this.#tools(walk));
    fill(this.#glyphs, ...(walk.step > 0 ? GLYPHS.map((group) => this.#glyphGroup(group)) : []));
    [...this.element.querySelectorAll("button")].find(({ name }) => name === focused)?.focus();
  }

  /** @param {Mark} mark Drawn on the board. */
  draw(mark) {
    this.#marks = toggled(this.#marks, mark);
    this.#rewrite((notes) => withMarks(notes, this.#marks));
  }

  /**
   * @param {string[]} notes
   * @param {boolean} isStart
   */
  #showNotes(notes, isStart) {
    const all = notes.some(proseOf) || notes.length === 1 ? [...notes] : [...notes, ""];
    const isAllCommands = !all.some(proseOf);
    this.#annotation.notes = all;
    const fields = all.flatMap((note, index) => {
      if (!proseOf(note) && !(isAllCommands && index === all.length - 1)) return [];
      const placeholder = isStart
        ? t("Introduce this section…")
        : t("Say something about this move…");
      const field = el(
        "textarea",
        { rows: 3, placeholder, "aria-label": t("Note") },
        proseOf(note),
      );
      this.#typing.watch(field, (prose) => {
        this.#rewrite((now) => now.with(index, withProse(now[index], prose)));
      });
      return [field];
    });
    fill(this.#fields, ...fields);
  }

  /** @param {(notes: string[]) => string[]} change */
  #rewrite(change) {
    this.#typing.flush();
    this.#annotation.notes = change(this.#annotation.notes);
    this.#edit({ do: "notes", notes: this.#annotation.notes });
  }

  /** @param {Walk} walk */
  #tools(walk) {
    const isShown = hasDiagram(this.#annotation.notes);
    /** @type {(label: string, use: () => unknown, icon: "picture" | "up" | "bin" | "close") => HTMLButtonElement} */
    const tool = (label, use, icon) =>
      Object.assign(button(label, use, { kind: "quiet", icon }), { name: label });
    const diagram = tool(
      t("Diagram"),
      () => this.#rewrite((it) => withDiagram(it, !isShown)),
      "picture",
    );
    diagram.ariaPressed = String(isShown);
    return [
      this.#marks.length > 0 &&
        tool(t("No arrows"), () => this.#rewrite((notes) => withMarks(notes, [])), "close"),
      diagram,
      walk.branchPoint !== undefined &&
        tool(t("Promote"), () => this.#edit({ do: "promote" }), "up"),
      walk.step > 0 && tool(t("Delete from here"), () => this.#edit({ do: "delete-moves" }), "bin"),
    ];
  }

  /** @param {(typeof GLYPHS)[number]} group */
  #glyphGroup(group) {
    const buttons = group.map(([number, sign, meaning]) => {
      const isSet = this.#annotation.glyphs.includes(number);
      const onclick = () => {
        const others = this.#annotation.glyphs.filter((it) => group.every(([own]) => own !== it));
        this.#annotation.glyphs = isSet ? others : [...others, number].sort((a, b) => a - b);
        this.#edit({ do: "glyphs", glyphs: this.#annotation.glyphs });
      };
      const words = { name: meaning, title: meaning, "aria-label": meaning };
      const state = { type: "button", class: "quiet", "aria-pressed": String(isSet), onclick };
      return el("button", { ...words, ...state }, sign);
    });
    return el("div", {}, ...buttons);
  }
}
