// A game on the page: the board, and beside it the players, the moves and the buttons.

import { el } from "/press/dom.js";
import { other } from "../sides.js";
import { sound } from "../sound.js";
import { Actions } from "./actions.js";
import { Game } from "./game.js";
import { Player } from "./player.js";
import { Scoresheet } from "./scoresheet.js";

/** @import { Mark, Move } from "/press/types.js" */
/** @import { BoardPanel } from "../panel.js" */
/** @import { Kept, Menu, State } from "./types.js" */

const TICK_MS = 100;

export class Sitting {
  #panel;
  #menu;
  #players = { white: new Player("white"), black: new Player("black") };
  #scoresheet;
  #ticker = 0;
  /** @type {number | null} The plies on show, while the player looks at an earlier position. */
  #earlier = null;
  /** @type {State["plies"]} The moves that lead to what the board shows. */
  #drawn;
  /** @type {{ fen: string, mark: Mark } | null} */
  #hint = null;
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
   * @param {Menu} page.menu
   * @param {() => unknown} page.rematch
   * @param {() => unknown} page.newGame
   */
  constructor(kept, state, { panel, menu, rematch, newGame }) {
    this.#panel = panel;
    this.#menu = menu;
    this.#drawn = state.plies;
    this.game = new Game(kept, state, () => this.#draw());
    this.#wasOver = this.game.isOver;
    this.actions = new Actions(this.game, { ...this.commands, rematch, newGame });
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
    const tick = () => {
      for (const player of Object.values(this.#players)) player.tick(this.game);
    };
    if (kept.control) this.#ticker = window.setInterval(tick, TICK_MS);
    this.game.begin();
  }

  close() {
    clearInterval(this.#ticker);
    this.game.suspend();
  }

  /** A touch of the board leads back from an earlier position to the game. */
  touched() {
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
    const move = await this.game.hint();
    if (!move) return;
    const { fen } = this.game.state.position;
    this.#hint = { fen, mark: { from: move.from, to: move.to, colour: "green" } };
    this.#draw();
    this.#panel.say(`Try ${move.text}.`, "good");
  }

  #draw() {
    const { game } = this;
    const plies = game.plies.slice(0, this.#shown);
    const isLatest = plies.length === game.plies.length;
    const scene = plies.at(-1) ?? game.state.start;
    this.#drawBoard(plies, isLatest);
    this.element.dataset.near = this.#panel.board.near;
    for (const player of Object.values(this.#players)) player.show(game, this.#menu, scene.board);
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
    const isLive = isLatest && !isOver;
    const person = kept.program ? other(kept.program.side) : "both";
    this.#panel.board.set({ movable: isLive ? person : "none", premoves: kept.program !== null });
    const scene =
      isLatest && isCurrent
        ? { ...state.position, verdict: ending?.verdict }
        : { ...(plies.at(-1) ?? state.start), game, notation };
    /** @type {Move | undefined} */
    const undone = this.#drawn.length === plies.length + 1 ? this.#drawn.at(-1) : undefined;
    const marks = this.#hint?.fen === scene.fen ? [this.#hint.mark] : [];
    this.#drawn = plies;
    this.#panel.show(scene, { last: plies.at(-1), undone, marks });
  }
}
