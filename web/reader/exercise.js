// An exercise: the learner finds one side's moves on the board, and the book plays the other's.

import { el, fill } from "/press/dom.js";
import { button, icon } from "../icons.js";

/** @import { Mark, Move, Side } from "/press/types.js" */
/** @import { BoardPanel } from "../panel.js" */
/** @import { SectionText } from "./text.js" */
/** @import { Walk } from "./walk.js" */

const REPLY_MS = 650;
const PASS_MS = 120;
const TAKE_BACK_MS = 800;

/**
 * @typedef {object} Desk What an exercise works with.
 * @property {Walk} walk
 * @property {SectionText} text
 * @property {BoardPanel} panel
 * @property {(how?: { undone?: Move | null, marks?: Mark[] }) => void} redraw
 * @property {(solved: boolean) => void} finish
 */

export class Exercise {
  #log = el("div", { class: "log book-text", "aria-live": "polite" });
  #card = el("div", { class: "task", role: "status" });
  element = el("div", { class: "exercise" }, this.#log, this.#card);
  #desk;
  #side;
  #hintsGiven = 0;
  /** @type {{ step: number, move: Move } | null} The wrong move on the board, and where it was. */
  #mistake = null;
  #timer = 0;

  /**
   * @param {Desk} desk
   * @param {Side} side The learner's.
   */
  constructor(desk, side) {
    this.#desk = desk;
    this.#side = side;
  }

  /** Plays on until the learner has a move to find, or there is none left. */
  proceed() {
    const { walk, panel, finish, redraw } = this.#desk;
    const next = walk.steps[walk.here.next[0]];
    this.#hintsGiven = 0;
    if (!next) return finish(true);
    if (walk.scene.turn === this.#side && next.motion) return this.#ask();
    panel.board.set({ movable: "none" });
    this.#after(next.motion ? REPLY_MS : PASS_MS, () => {
      walk.forward();
      redraw();
      this.#record("reply");
      this.proceed();
    });
  }

  /** @param {Move} move */
  answer(move) {
    const { walk, panel, finish, redraw } = this.#desk;
    const [asked, step] = [walk.step, walk.stepFor(move)];
    const isRight = step !== undefined && (step === walk.here.next[0] || walk.steps[step].good);
    clearTimeout(this.#timer);
    walk.play(move);
    redraw();
    if (isRight) {
      this.#record("right");
      this.#say("right", "That is right.");
      this.proceed();
    } else if (move.wins) {
      finish(true);
    } else {
      this.#mistake = { step: asked, move };
      panel.board.set({ movable: "none" });
      if (step === undefined) this.#after(TAKE_BACK_MS, () => this.retry());
      else this.#refute([]);
      panel.say(`${move.text} is legal, but it is not the answer.`, "refused");
    }
  }

  /** Takes a wrong move back, if one is on the board. */
  retry() {
    if (!this.#mistake) return;
    const { walk, panel, redraw } = this.#desk;
    const { step, move } = this.#mistake;
    this.#mistake = null;
    clearTimeout(this.#timer);
    walk.goTo(step);
    redraw({ undone: move });
    this.#ask();
    panel.say(`${move.text} is not the answer. Try another move.`, "prompt");
  }

  /** Gives the book's hint, then shows the piece, then the move. */
  hint() {
    const { walk, redraw } = this.#desk;
    this.retry();
    const { hint, motion } = walk.steps[walk.here.next[0]] ?? {};
    if (!motion || walk.scene.turn !== this.#side) return;
    const [path] = motion.paths;
    const hints = [
      ...(hint ? [{ words: hint, legs: [] }] : []),
      { words: "Move the circled piece.", legs: [[motion.from, motion.from]] },
      { words: `Play ${motion.text}.`, legs: path.slice(1).map((to, leg) => [path[leg], to]) },
    ];
    const { words, legs } = hints[Math.min(this.#hintsGiven, hints.length - 1)];
    this.#hintsGiven += 1;
    if (legs.length > 0)
      redraw({ marks: legs.map(([from, to]) => ({ from, to, colour: "blue" })) });
    this.#ask(el("p", { class: "hint" }, icon("bulb"), words), this.#hintsGiven < hints.length);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /**
   * @param {HTMLElement} [hint]
   * @param {boolean} [hasHint]
   */
  #ask(hint, hasHint = true) {
    const { panel, finish } = this.#desk;
    const side = this.#side === "white" ? "White" : "Black";
    const isFirst = this.#log.querySelector(".right") === null;
    panel.board.set({ movable: this.#side });
    const actions = el(
      "div",
      { class: "actions" },
      hasHint && button(hint ? "Another hint" : "Hint", () => this.hint(), { icon: "bulb" }),
      button("Show the solution", () => finish(false), { kind: "quiet" }),
    );
    const task = isFirst
      ? `Your move: play ${side} on the board.`
      : `Good. Find ${side}’s next move.`;
    this.#say("asking", task, ...(hint ? [hint] : []), actions);
  }

  /**
   * Plays out the line that shows what is wrong with a move.
   * @param {Node[]} told What has been said of it so far.
   */
  #refute(told) {
    const { walk, text, redraw } = this.#desk;
    const move = walk.here.motion && el("div", { class: "moves" }, walk.here.label);
    const story = [...told, ...(move && told.length > 0 ? [move] : []), ...text.notesOn(walk.step)];
    const again = button("Try again", () => this.retry(), { kind: "primary", icon: "undo" });
    const why = el("div", { class: "book-text" }, ...story);
    this.#say(
      "wrong",
      `Not ${this.#mistake?.move.text}.`,
      why,
      el("div", { class: "actions" }, again),
    );
    if (walk.atEnd) return;
    this.#after(REPLY_MS * 1.5, () => {
      walk.forward();
      redraw();
      this.#refute(story.length > 0 ? story : [new Text()]);
    });
  }

  /** @param {"right" | "reply"} kind */
  #record(kind) {
    const { walk, text } = this.#desk;
    const { motion, label } = walk.here;
    if (motion) {
      this.#log.append(
        el("div", { class: `moves ${kind}` }, label, kind === "right" ? icon("check") : ""),
      );
    }
    this.#log.append(...text.notesOn(walk.step));
  }

  /**
   * @param {"asking" | "right" | "wrong"} state
   * @param {string} headline
   * @param {HTMLElement[]} rest
   */
  #say(state, headline, ...rest) {
    const hadFocus = this.#card.querySelector(":focus-visible") !== null;
    const isUnderWay = this.#card.hasChildNodes();
    this.#card.dataset.state = state;
    fill(this.#card, el("p", { class: "headline" }, headline), ...rest);
    if (hadFocus) this.#card.querySelector("button")?.focus();
    if (isUnderWay) requestAnimationFrame(() => this.#card.scrollIntoView({ block: "nearest" }));
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #after(milliseconds, then) {
    this.#timer = window.setTimeout(then, milliseconds);
  }
}
