// A section's text, which follows the moves.

import { el } from "/press/dom.js";

/** The part of the pane's height that is kept above the current move. */
const HEADROOM = 0.22;

export class SectionText {
  element = el("div", { class: "section-text" });
  /** @type {Element[]} */
  #lit = [];

  /** @param {(step: number) => void} goTo Called when a move or a diagram is clicked. */
  constructor(goTo) {
    this.element.addEventListener("click", ({ target }) => {
      const clicked = target instanceof Element && target.closest(".move, .diagram");
      const step = clicked instanceof HTMLElement && clicked.dataset.step;
      if (step) goTo(Number(step));
    });
  }

  /** @param {string} html From the program's renderer, which has escaped the book's words. */
  set(html) {
    this.element.innerHTML = html;
  }

  /**
   * Copies of the notes on a step.
   * @param {number} step
   */
  notesOn(step) {
    const notes = this.element.querySelectorAll(`.note[data-step="${step}"]`);
    return [...notes].map((note) => note.cloneNode(true));
  }

  /**
   * Marks a step's move and notes.
   * @param {number} step
   */
  light(step) {
    for (const element of this.#lit) element.removeAttribute("aria-current");
    const selector = `:is(.move, .note)[data-step="${step}"]`;
    this.#lit = step > 0 ? [...this.element.querySelectorAll(selector)] : [];
    for (const element of this.#lit) element.setAttribute("aria-current", "step");
  }

  /** Brings the marked move and as much as fits of its notes into view. */
  scrollToLit() {
    const pane = this.element.closest(".desk-text");
    if (!pane) return;
    if (this.#lit.length === 0) return pane.scrollTo({ top: 0 });
    const view = pane.getBoundingClientRect();
    const { top } = this.#lit[0].getBoundingClientRect();
    const { bottom } = this.#lit[Math.min(1, this.#lit.length - 1)].getBoundingClientRect();
    if (top >= view.top && bottom <= view.bottom - view.height * 0.1) return;
    const room = Math.min(view.height * HEADROOM, view.height - (bottom - top) - 16);
    pane.scrollBy({ top: top - view.top - Math.max(room, 8) });
  }

  /** How many words there are to read on the marked step. */
  wordsLit() {
    const notes = this.#lit.filter((element) => element.matches(".note"));
    return notes.flatMap((note) => note.textContent?.split(/\s+/) ?? []).length;
  }
}
