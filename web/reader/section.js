// One open section: keeps the board, the text and the controls at the same place.

import { el, fill } from "/press/dom.js";
import { messageOf, position } from "../api.js";
import { findingList } from "../findings.js";
import { button, icon } from "../icons.js";
import { sound } from "../sound.js";
import { Controls } from "./controls.js";
import { Exercise } from "./exercise.js";
import { SectionText } from "./text.js";
import { Walk } from "./walk.js";

/** @import { Showing } from "/press/board.js" */
/** @import { Move } from "/press/types.js" */
/** @import { Section } from "../books.js" */
/** @import { BoardPanel } from "../panel.js" */
/** @import { Commands } from "./controls.js" */

const AUTOPLAY_MS = 1100;
const MS_PER_WORD = 230;

/**
 * @typedef {object} Listener
 * @property {(step: number) => void} moved
 * @property {() => void} finished The main line has been read to its end, or solved.
 * @property {() => HTMLElement} onward Makes the link to whatever comes next.
 */

export class OpenSection {
  #section;
  #panel;
  #listener;
  #walk;
  #text = new SectionText((step) => this.#exercise ?? this.commands.goTo(step));
  /** Under the text: the exercise in hand, or how it ended. */
  #task = el("div");
  /** @type {Exercise | null} */
  #exercise = null;
  #autoplay = 0;
  #drawings = 0;

  /** @type {Commands} */
  commands = {
    first: () => this.#go(() => this.#walk.goTo(0)),
    back: () => {
      if (this.#exercise) this.#exercise.retry();
      else this.#go(() => this.#walk.back(), { undone: this.#walk.lastMove });
    },
    forward: () => this.#go(() => this.#walk.forward()),
    last: () => this.#go(() => this.#walk.toEnd()),
    goTo: (step) => this.#go(() => this.#walk.goTo(step)),
    nextVariation: () => this.#go(() => this.#walk.nextVariation()),
    returnToText: () => {
      const { own, step, branchPoint } = this.#walk;
      if (own.length > 0) this.commands.goTo(step);
      else if (branchPoint !== undefined) this.commands.goTo(branchPoint);
      else this.#panel.board.cancel();
    },
    autoplay: () => (this.#autoplay ? this.#go(() => {}) : this.#playOn()),
    flip: () => this.#panel.flip(),
    hint: () => this.#exercise?.hint(),
  };
  controls = new Controls(this.commands);

  /**
   * @param {Section} section
   * @param {BoardPanel} panel
   * @param {Listener} listener
   */
  constructor(section, panel, listener) {
    this.#section = section;
    this.#panel = panel;
    this.#listener = listener;
    this.#walk = new Walk(section.steps);
    this.#text.set(section.html);
    const faults = section.findings.length > 0 && findingList(section.findings);
    this.element = el("div", { class: "open-section" }, this.#text.element, faults, this.#task);
  }

  get hasMoves() {
    return this.#section.steps.length > 1;
  }

  /**
   * Starts at a step. An exercise is set, unless the step is already in its solution.
   * @param {number} step
   */
  open(step) {
    this.close();
    fill(this.#task);
    this.#walk.goTo(step);
    this.#panel.board.set({ movable: "both" });
    const side = this.#section.exercise;
    if (side && this.hasMoves && this.#walk.step === 0) {
      const desk = {
        walk: this.#walk,
        text: this.#text,
        panel: this.#panel,
        redraw: this.#draw.bind(this),
        finish: this.#endExercise.bind(this),
      };
      this.#exercise = new Exercise(desk, side);
      fill(this.#task, this.#exercise.element);
    }
    this.#draw();
    this.#text.scrollToLit();
    this.#exercise?.proceed();
  }

  close() {
    this.#drawings += 1;
    this.#stopAutoplay();
    this.#exercise?.stop();
    this.#exercise = null;
  }

  /**
   * Takes the same section in another notation, keeping the place.
   * @param {Section} section
   */
  respell(section) {
    this.#section = section;
    this.#walk.steps = section.steps;
    this.#text.set(section.html);
    this.#draw();
  }

  /** @param {Move} move Made on the board. */
  played(move) {
    if (this.#exercise) this.#exercise.answer(move);
    else this.#go(() => this.#walk.play(move));
  }

  /** A touch of the board takes a wrong answer back. */
  touched() {
    this.#exercise?.retry();
  }

  /**
   * @param {() => void} move
   * @param {Showing} [showing]
   */
  #go(move, showing) {
    if (this.#exercise) return;
    this.#stopAutoplay();
    move();
    this.#draw(showing);
    if (this.#walk.own.length === 0) this.#text.scrollToLit();
  }

  #playOn() {
    this.commands.forward();
    if (this.#exercise || this.#walk.atEnd) return;
    const pause = AUTOPLAY_MS + MS_PER_WORD * this.#text.wordsLit();
    this.#autoplay = window.setTimeout(() => this.#playOn(), pause);
    this.#updateControls();
  }

  #stopAutoplay() {
    clearTimeout(this.#autoplay);
    this.#autoplay = 0;
  }

  #updateControls() {
    const state = { solving: this.#exercise !== null, playing: this.#autoplay !== 0 };
    this.controls.update(this.#walk, { ...state, game: this.#section.game });
  }

  /**
   * Shows the place at once, and gives the board its legal moves when they arrive.
   * @param {Showing} [how]
   */
  async #draw(how = {}) {
    const [walk, { game, notation, exercise }] = [this.#walk, this.#section];
    const { scene, lastMove: last, here } = walk;
    const showing = { last, marks: walk.own.length > 0 ? [] : here.marks, ...how };
    const drawing = ++this.#drawings;
    this.#panel.show({ ...scene, game, notation }, showing);
    this.element.classList.toggle("solving", this.#exercise !== null);
    this.#text.light(walk.step);
    this.#updateControls();
    this.#listener.moved(this.#exercise ? 0 : walk.step);
    const readThrough = walk.step > 0 && here.next.length === 0 && walk.branchPoint === undefined;
    if (readThrough && !exercise) this.#listener.finished();
    try {
      const full = await position(game, scene.fen);
      if (drawing === this.#drawings) this.#panel.show({ ...full, fen: scene.fen }, showing);
    } catch (error) {
      if (drawing === this.#drawings) this.#panel.say(messageOf(error), "refused");
    }
  }

  /** @param {boolean} solved */
  #endExercise(solved) {
    const { step, branchPoint } = this.#walk;
    this.close();
    this.#panel.board.set({ movable: "both" });
    if (!solved) {
      this.#walk.goTo(branchPoint ?? step);
      this.#walk.forward();
    }
    const again = button("Try it again", () => this.open(0), { kind: "quiet", icon: "undo" });
    const card = el(
      "div",
      { class: "task", "data-state": solved ? "solved" : "shown", role: "status" },
      el(
        "p",
        { class: "headline" },
        solved && icon("check"),
        solved ? "Solved!" : "That is the solution.",
      ),
      el("div", { class: "actions" }, this.#listener.onward(), again),
    );
    fill(this.#task, card);
    this.#draw();
    this.#text.scrollToLit();
    if (!solved) return;
    this.#panel.say("Solved!", "good");
    sound("solved");
    this.#listener.finished();
  }
}
