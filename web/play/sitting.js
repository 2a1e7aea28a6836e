// A game on the page: the board, and beside it the players, the moves and the buttons.

import { el } from "/press/dom.js";
import { arrowsAlong } from "/press/marks.js";
import { settings } from "../settings.js";
import { other } from "../sides.js";
import { sound } from "../sound.js";
import { Actions } from "./actions.js";
import { Coach } from "./coach.js";
import { Game } from "./game.js";
import { Player } from "./player.js";
import { Scoresheet } from "./scoresheet.js";
import { Umpire } from "./umpire.js";

/** @import { Move, Square } from "/press/types.js" */
/** @import { BoardPanel } from "../panel.js" */
/** @import { Kept, State } from "./types.js" */

const TICK_MS = 100;

export class Sitting {
  #panel;
  #coach;
  #umpire;
  #players = { white: new Player("white"), black: new Player("black") };
  #scoresheet;
  #ticker = 0;
  /** @type {number | null} The plies on show, while the player looks at an earlier position. */
  #earlier = null;
  /** @type {Move[]} The moves that lead to what the board shows. */
  #drawn;
  #wasOver;

  commands = {
    first: () => this.#goTo(0),
    back: () => this.#goTo(this.#shown - 1),
    forward: () => this.#goTo(this.#shown + 1),
    last: () => this.#goTo(Infinity),
    flip: () => {
      this.#panel.flip();
      this.#draw();
    },
    hint: () => this.#giveHint(),
    adjust: () => this.game.kept.strict && this.#umpire.adjust(),
    takeBack: () => {
      this.#earlier = null;
      this.#panel.board.cancel();
      this.game.takeBack();
    },
  };

  /**
   * @param {Kept} kept
   * @param {State} state
   * @param {object} page
   * @param {BoardPanel} page.panel
   * @param {() => unknown} page.rematch
   * @param {() => unknown} page.newGame
   */
  constructor(kept, state, { panel, rematch, newGame }) {
    this.#panel = panel;
    this.#drawn = state.plies;
    this.game = new Game(kept, state, () => this.#draw());
    this.#wasOver = this.game.isOver;
    this.#coach = new Coach(this.game, () => this.#draw());
    this.#umpire = new Umpire(this.game, panel);
    const advisers = { coach: this.#coach, umpire: this.#umpire };
    this.actions = new Actions(this.game, { ...this.commands, rematch, newGame }, advisers);
    this.#scoresheet = new Scoresheet(this.commands, (ply) => this.#goTo(ply));
    const { list, buttons } = this.#scoresheet;
    const { white, black } = this.#players;
    const sheet = [buttons, list, this.actions.note, this.actions.buttons];
    const middle = el("div", { class: "sheet" }, ...sheet);
    this.element = el("div", { class: "sitting" }, black.element, middle, white.element);
  }

  open() {
    const { kept, state } = this.game;
    this.#panel.board.set({ near: kept.program ? other(kept.program.side) : state.starter });
    // Dots on the legal squares would leave nothing to overlook.
    this.#panel.board.set({ guides: !kept.strict || state.position.family === "chess" });
    this.#panel.umpire = kept.strict ? (path) => this.#umpire.judge(path) : null;
    const tick = () => {
      for (const player of Object.values(this.#players)) player.tick(this.game);
    };
    if (kept.control) this.#ticker = window.setInterval(tick, TICK_MS);
    this.game.begin();
  }

  close() {
    clearInterval(this.#ticker);
    this.#panel.board.set({ guides: true });
    this.#panel.umpire = null;
    this.game.suspend();
  }

  /** @param {Move} move Made on the board. */
  play(move) {
    this.#coach.weigh(move, () => this.#umpire.play(move));
  }

  /**
   * @param {Square} square Of a piece that the player has touched.
   * @returns {boolean} Whether it may be lifted.
   */
  touch(square) {
    return !this.game.kept.strict || this.#umpire.touch(square);
  }

  /** A press on the board leads back from an earlier position to the game. */
  pressed() {
    if (this.#earlier !== null && !this.game.isOver) this.commands.last();
  }

  get #shown() {
    return Math.min(this.#earlier ?? Infinity, this.game.plies.length);
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#earlier = ply < this.game.plies.length ? Math.max(ply, 0) : null;
    this.#draw();
  }

  async #giveHint() {
    if (this.game.isOver || this.game.isThinking) return;
    this.commands.last();
    const hint = await this.#coach.hint();
    this.#draw();
    if (hint) this.#panel.say(hint, "good");
  }

  #draw() {
    const { game } = this;
    const plies = game.plies.slice(0, this.#shown);
    const isLatest = plies.length === game.plies.length;
    const scene = plies.at(-1) ?? game.state.start;
    this.#drawBoard(plies, isLatest);
    this.element.dataset.near = this.#panel.board.near;
    for (const player of Object.values(this.#players)) player.show(game, scene.board);
    this.#scoresheet.show(game, plies.length);
    this.actions.show(isLatest ? null : scene.fen);
    if (game.isOver && !this.#wasOver) sound("over");
    this.#wasOver = game.isOver;
  }

  /**
   * @param {State["plies"]} plies
   * @param {boolean} isLatest
   */
  #drawBoard(plies, isLatest) {
    const { kept, state, ending, isCurrent, isOver } = this.game;
    const { game, notation } = state.position;
    const held = isLatest ? (this.#coach.held ?? this.#umpire.held) : undefined;
    const person = kept.program ? other(kept.program.side) : "both";
    this.#panel.board.set({
      movable: isLatest && !isOver && !held ? person : "none",
      premoves: kept.program !== null && !kept.strict && settings.premoves === "on",
    });
    const scene =
      isLatest && isCurrent && !held
        ? { ...state.position, moves: this.#umpire.allowed(), verdict: ending?.verdict }
        : { ...(held ?? plies.at(-1) ?? state.start), game, notation };
    const drawn = held ? [...plies, held] : plies;
    const undone = this.#drawn.length === drawn.length + 1 ? this.#drawn.at(-1) : undefined;
    const huffed = plies.at(-1)?.huffed;
    const marks = [
      ...(isLatest ? this.#coach.marks : []),
      ...(huffed ? arrowsAlong([huffed, huffed], "red") : []),
    ];
    this.#drawn = drawn;
    this.#panel.show(scene, { last: drawn.at(-1), undone, marks });
  }
}
