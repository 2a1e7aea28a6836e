// The rules of play: a touched piece must move, and in draughts the captured pieces are taken off
// by hand, and the opponent rules on any other slip. `src/play/dispute.rs` knows the remedies.

import { piecesOf, withPieces } from "/press/geometry.js";
import { messageOf } from "../api.js";
import { button } from "../icons.js";
import { other, titleOf } from "../sides.js";
import { t } from "../words.js";

/** @import { Move, Square } from "/press/types.js" */
/** @import { BoardPanel } from "../panel.js" */
/** @import { Game } from "./game.js" */
/** @import { News } from "./types.js" */

export class Umpire {
  /** Whether the player has said "I adjust", and so may touch one piece freely. */
  isAdjusting = false;
  #game;
  #panel;

  /**
   * @param {Game} game
   * @param {BoardPanel} panel
   */
  constructor(game, panel) {
    this.#game = game;
    this.#panel = panel;
  }

  get #isDraughts() {
    return this.#game.state.position.family === "draughts";
  }

  /**
   * The moves that a touch allows. In chess, an opponent's piece that is touched must be taken.
   * @param {Square | null} [square]
   */
  allowed(square = this.#game.kept.touched) {
    const { moves } = this.#game.state.position;
    const takes = (/** @type {Move} */ move) => !this.#isDraughts && move.victims[0] === square;
    return square ? moves.filter((move) => move.from === square || takes(move)) : moves;
  }

  /** @returns {Move | undefined} What the board shows of a turn that is not over. */
  get held() {
    const { dispute, kept, state } = this.#game;
    if (!kept.lifting || this.#game.isOver) return dispute?.played;
    const [{ move, left }, before] = [kept.lifting, piecesOf(state.position.board)];
    const standing = left.map((at) => /** @type {[Square, string]} */ ([at, before.get(at)]));
    return { ...move, board: withPieces(move.board, standing), turn: other(move.turn) };
  }

  adjust() {
    this.isAdjusting = !this.isAdjusting;
    this.#game.note({});
    if (this.isAdjusting)
      this.#panel.say(t("“I adjust.” You may touch one piece freely."), "prompt");
  }

  /**
   * @param {Square} square
   * @returns {boolean} Whether its piece may be lifted.
   */
  touch(square) {
    const [game, { touched, lifting }] = [this.#game, this.#game.kept];
    if (lifting) this.#lift(lifting.left.filter((it) => it !== square));
    if (lifting || !this.#panel.board.hasAttribute("ready")) return false;
    if (this.isAdjusting) {
      this.adjust();
      this.#panel.say(t("The piece on {0} is set straight.", this.#name(square)), "good");
      return false;
    }
    const isBinding = !touched && this.allowed(square).length > 0;
    if (isBinding) game.note({ touched: square });
    if (!game.kept.touched || this.allowed().some((move) => move.from === square)) return true;
    this.#remind();
    return false;
  }

  /**
   * Takes a legal move. A capture in draughts waits for its victims to be taken off.
   * @param {Move} move
   */
  play(move) {
    const lifts = this.#game.kept.strict && this.#isDraughts && move.victims.length > 0;
    if (lifts) this.#game.note({ lifting: { move, left: move.victims } });
    else this.#game.play(move);
  }

  /**
   * Deals with a move that the board has not played, if the rules of play have a say in it.
   * @param {Square[] | null} path Null for a legal move of another piece than the touched one.
   */
  async judge(path) {
    const { touched } = this.#game.kept;
    if (path && this.#isDraughts && (!touched || touched === path[0]))
      return this.#game.charge({ path });
    if (touched && !path) this.#remind();
    return touched !== null && !path;
  }

  /** @returns {News | undefined} */
  news() {
    const [game, { dispute, kept }] = [this.#game, this.#game];
    if (kept.lifting && !game.isOver) {
      const left = kept.lifting.left.map((square) => this.#name(square)).join(", ");
      return [
        "urgent",
        t("Touch each captured piece to take it off: {0}.", left),
        button(t("Take them all off"), () => this.#lift([]), { kind: "primary" }),
        button(t("Leave the rest"), () => this.#leave()),
      ];
    }
    if (!dispute) return undefined;
    if (kept.program) return ["news", dispute.charge];
    const choices = dispute.remedies.map(({ remedy, label }) =>
      button(label, () => game.rule(remedy)),
    );
    return [
      "urgent",
      `${dispute.charge} ${t("{0} decides", titleOf(other(game.turn)))}:`,
      ...choices,
    ];
  }

  /** @param {Square[]} left */
  #lift(left) {
    const move = this.#game.kept.lifting?.move;
    if (move && left.length > 0) this.#game.note({ lifting: { move, left } });
    else if (move) this.#game.play(move);
  }

  #leave() {
    const { move, left } = this.#game.kept.lifting ?? {};
    const charged = move && this.#game.charge({ path: move.paths[0], left });
    charged?.catch((error) => this.#panel.say(messageOf(error), "refused"));
  }

  #remind() {
    const touched = this.#game.kept.touched ?? "";
    const text = this.allowed().some((move) => move.from === touched)
      ? t("You touched the piece on {0}, so it must move.", this.#name(touched))
      : t("You touched the piece on {0}, so you must take it.", this.#name(touched));
    this.#panel.say(text, "refused");
  }

  /** @param {Square} square */
  #name(square) {
    return this.#panel.describer.name(square);
  }
}
