// One open section: keeps the board, the text and the controls at the same place.

import { announce } from "/components/announce.js";
import { Controls } from "/components/board/controls.js";
import { findingList } from "/components/findings.js";
import { button } from "/components/icons.js";
import { messageOf } from "/lib/http.js";
import { Referee } from "/lib/referee.js";
import { sound } from "/lib/sound.js";
import { Walk } from "/lib/walk.js";
import { t } from "/lib/words.js";
import { el, fill } from "/press/dom.js";
import { Exercise } from "./exercise.js";
import { closingCard } from "./task.js";
import { SectionText } from "./text.js";

/** @import { Showing } from "/press/board.js" */
/** @import { Move } from "/press/types.js" */
/** @import { Finding, Grade, Posed } from "/lib/wire.js" */
/** @import { BoardPanel } from "/components/board/panel.js" */
/** @import { Commands } from "/components/board/controls.js" */

const AUTOPLAY_MS = 1100;
const MS_PER_WORD = 230;

/**
 * @typedef {object} Listener
 * @property {(walk: Walk, solving: boolean) => void} [moved]
 * @property {() => void} [finished] The main line has been read to its end, or solved.
 * @property {(grade: Grade) => void} [graded] An exercise is over, for the first time.
 * @property {boolean} [weighs] Whether another good move than the book's counts as no mistake.
 * @property {() => HTMLElement} onward Makes the link to whatever comes next.
 * @property {HTMLElement} [button] Stands among the controls.
 * @property {() => void} [claimed] Something in the text was clicked, and needs the board.
 * @property {() => void} [scrolling] The text is about to be brought to the move.
 * @property {() => void} [readOn] Steps into the next section, if one follows on the page.
 * @property {() => void} [readBack] Steps into the one before.
 * @property {boolean} [foldsFindings] Whether findings stay shut until they are asked for.
 */

export class OpenSection {
  #section;
  #panel;
  #listener;
  #walk;
  #text = new SectionText((step) => this.#clicked(step));
  /** Under the text: the exercise in hand, or how it ended. */
  #task = el("div");
  /** @type {Exercise | null} */
  #exercise = null;
  #autoplay = 0;
  #referee;
  #isGraded = false;

  /** @type {Commands & { text: () => void }} */
  commands = {
    first: () => this.#go(() => this.#walk.goTo(0)),
    back: () => {
      if (this.#exercise) this.#exercise.retry();
      else if (this.#walk.atStart && this.#listener.readBack) this.#listener.readBack();
      else this.#go(() => this.#walk.back(), { undone: this.#walk.lastMove });
    },
    forward: () =>
      this.#goesOn ? this.#listener.readOn?.() : this.#go(() => this.#walk.forward()),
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
    text: () => this.#text.focus(),
  };

  /**
   * @param {Posed & { findings?: Finding[] }} section
   * @param {BoardPanel} panel
   * @param {Listener} listener
   */
  constructor(section, panel, listener) {
    this.#section = section;
    this.#panel = panel;
    this.#listener = listener;
    this.#walk = new Walk(section.steps);
    this.#referee = section.goal && new Referee(section.game, section.goal);
    this.controls = new Controls(this.commands, listener.button);
    this.#text.set(section);
    const faults = section.findings?.[0] && findingList(section.findings);
    const summary = el(
      "summary",
      {},
      t("{0} remarks on the printed text", section.findings?.length ?? 0),
    );
    const remarks = faults && listener.foldsFindings ? el("details", {}, summary, faults) : faults;
    this.element = el("div", { class: "open-section" }, this.#text.element, remarks, this.#task);
    this.element.classList.toggle("bare", section.is_bare);
  }

  /** Whether the board would show a position of the book's. */
  get hasPosition() {
    return this.#section.has_position || !this.#walk.atStart;
  }

  /** Whether the reader is doing something on the board that scrolling must not undo. */
  get isInUse() {
    return this.#exercise !== null || this.#walk.own.length > 0 || this.#autoplay !== 0;
  }

  get isLitInSight() {
    return this.#text.isLitInSight;
  }

  /** Whether a step forward leads into the next section. */
  get #goesOn() {
    const { atEnd, branchPoint } = this.#walk;
    return Boolean(this.#listener.readOn) && atEnd && !this.isInUse && branchPoint === undefined;
  }

  /**
   * Shows a step that the reader has scrolled to, without a sound and without moving the text.
   * @param {number} step
   */
  follow(step) {
    this.#walk.goTo(step);
    this.#panel.board.set({ movable: "both" });
    this.#draw({ last: null });
    // The choice of variations would only cover what is being read.
    fill(this.controls.detour);
  }

  /** Gives the board up to another section of the page. */
  leave() {
    this.close();
    this.#walk.goTo(0);
    this.#text.light(0);
  }

  /** @param {number} step */
  #clicked(step) {
    if (this.#exercise) return;
    this.#listener.claimed?.();
    this.#stopAutoplay();
    this.#walk.goTo(step);
    this.#draw();
    this.#text.readOut(step);
  }

  get hasMoves() {
    return this.#section.steps.length > 1;
  }

  /**
   * Starts at a step. An exercise is set, unless the step is already in its solution.
   * @param {number} step
   */
  open(step) {
    this.#walk.goTo(step);
    this.close();
    fill(this.#task);
    this.#panel.board.set({ movable: "both" });
    const side = this.#section.exercise;
    if (this.#walk.step === 0 && side && (this.hasMoves || this.#referee)) {
      const context = {
        walk: this.#walk,
        text: this.#text,
        panel: this.#panel,
        referee: this.#referee,
        redraw: this.#draw.bind(this),
        finish: this.#endExercise.bind(this),
        restart: () => this.open(0),
        weighIn: this.#listener.weighs ? this.#section.game : null,
      };
      this.#exercise = new Exercise(context, side);
      fill(this.#task, this.#exercise.element);
    }
    this.#draw();
    this.#text.scrollToLit();
    this.#text.readOut(this.#walk.step);
    if (this.#exercise) announce(this.#panel.describer.position());
    this.#exercise?.begin();
  }

  close() {
    this.#stopAutoplay();
    this.#exercise?.stop();
    this.#referee?.stop();
    this.#exercise = null;
  }

  /**
   * Takes the same section in another notation, keeping the place.
   * @param {Posed} section
   */
  respell(section, isOnBoard = true) {
    this.#section = section;
    if (this.hasMoves) this.#walk.steps = section.steps;
    this.#text.set(section);
    if (isOnBoard) this.#draw();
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
    if (this.#walk.own.length > 0) return;
    this.#listener.scrolling?.();
    this.#text.scrollToLit();
    this.#text.readOut(this.#walk.step);
  }

  #playOn() {
    this.#go(() => this.#walk.forward());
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
    this.controls.update(this.#walk, { ...state, goesOn: this.#goesOn, game: this.#section.game });
  }

  /** @param {Showing} [how] */
  #draw(how = {}) {
    const [walk, { game, notation, exercise, added }] = [this.#walk, this.#section];
    const { scene, lastMove: last, here } = walk;
    const marks = walk.own.length > 0 ? [] : here.marks;
    // The pieces that the solution does not use would give it away.
    const showsAdded = walk.atStart && !this.#exercise;
    const showing = { last, marks, added: showsAdded ? added : [], ...how };
    this.#panel.offer({ ...scene, game, notation }, showing);
    this.element.classList.toggle("solving", this.#exercise !== null);
    this.#text.light(walk.step);
    this.#updateControls();
    this.#listener.moved?.(walk, this.#exercise !== null);
    const readThrough = walk.step > 0 && here.next.length === 0 && walk.branchPoint === undefined;
    if (readThrough && !exercise) this.#listener.finished?.();
  }

  /** @param {boolean} solved */
  #endExercise(solved) {
    const grade = (solved && this.#exercise?.grade) || "again";
    const hadFocus = this.#task.matches(":focus-within");
    this.close();
    this.#panel.board.set({ movable: "both" });
    const again = button(t("Try it again"), () => this.open(0), { kind: "quiet", icon: "undo" });
    const isEnding = this.#referee && !this.hasMoves;
    const another = button(t("Another position"), () => this.#drawAnother(), { kind: "quiet" });
    const actions = [this.#listener.onward(), again, isEnding && another];
    fill(this.#task, closingCard(solved, this.#section.themes, ...actions), this.#addedPieces());
    this.#draw();
    this.#text.scrollToLit();
    this.#text.readOut(this.#walk.step);
    if (hadFocus) this.#task.querySelector(/** @type {"a"} */ (".primary"))?.focus();
    if (!this.#isGraded) this.#listener.graded?.(grade);
    this.#isGraded = true;
    if (!solved) return;
    this.#panel.say(t("Solved!"), "good");
    sound("solved");
    this.#listener.finished?.();
  }

  /** Leads back to the diagram, where the pieces that were added to it are now boxed. */
  #addedPieces() {
    if (this.#section.added.length === 0) return null;
    const show = button(t("Show the added pieces"), this.commands.first, { kind: "quiet" });
    return el("div", { class: "actions" }, show);
  }

  /** Sets the same ending from a position that is drawn by lot. */
  async #drawAnother() {
    const [start] = this.#section.steps;
    try {
      const scene = await this.#referee?.another(start.scene);
      this.#walk.steps = [{ ...start, scene: scene ?? start.scene }];
      this.open(0);
    } catch (error) {
      this.#panel.say(messageOf(error), "refused");
    }
  }
}
