// Hints, and for a player who wants a coach, remarks on each position and a warning before a
// blunder. `src/server/coach.rs` finds the words.

import { post } from "../api.js";
import { button } from "../icons.js";
import { t } from "../words.js";

/** @import { Mark, Move, Square } from "/press/types.js" */
/** @import { Game } from "./game.js" */
/** @import { News } from "./types.js" */

/** @typedef {{ text: string, arrows: [Square, Square][] }} Said */

/** What is known of one position of the game. */
function freshNotes(plies = /** @type {unknown} */ (null)) {
  return {
    plies,
    /** @type {Said[]} */
    remarks: [],
    /** @type {Promise<Said[]> | null} */
    hints: null,
    hintsGiven: 0,
    /** @type {Said | null} */
    hint: null,
    /** @type {{ move: Move, warning: Said | null, play: () => void } | null} */
    doubted: null,
  };
}

/**
 * @param {Said | null | undefined} said
 * @param {Mark["colour"]} colour
 * @returns {Mark[]}
 */
function drawn(said, colour) {
  return said?.arrows.map(([from, to]) => ({ from, to, colour })) ?? [];
}

export class Coach {
  #game;
  #changed;
  #known = freshNotes();

  /**
   * @param {Game} game
   * @param {() => void} changed
   */
  constructor(game, changed) {
    this.#game = game;
    this.#changed = changed;
  }

  /** Forgets the last position once the game has moved on, and asks about the new one. */
  get #notes() {
    const game = this.#game;
    if (this.#known.plies === game.plies) return this.#known;
    const notes = freshNotes(game.plies);
    this.#known = notes;
    if (game.kept.coach && game.isCurrent && !game.isOver && !game.isThinking) {
      const tell = (/** @type {Said[]} */ remarks) => {
        notes.remarks = remarks;
        if (notes.plies === game.plies) this.#changed();
      };
      post("/api/coach/remarks", game.kept).then(tell, () => {});
    }
    return notes;
  }

  /** The move that the board shows while the coach has doubts about it. */
  get held() {
    return this.#game.isOver ? undefined : this.#notes.doubted?.move;
  }

  get marks() {
    const { doubted, hint, remarks } = this.#notes;
    if (doubted) return drawn(doubted.warning, "red");
    return hint ? drawn(hint, "green") : remarks.flatMap((remark) => drawn(remark, "yellow"));
  }

  /** The next hint. A coach gives the idea, then the piece, then the move. */
  async hint() {
    const [{ kept }, notes] = [this.#game, this.#notes];
    if (notes.hintsGiven === 0) notes.hints = post("/api/coach/hints", kept).catch(() => []);
    const hints = (await notes.hints) ?? [];
    if (notes !== this.#notes || hints.length === 0) return null;
    notes.hint = hints[kept.coach ? notes.hintsGiven : hints.length - 1];
    notes.hintsGiven = kept.coach ? (notes.hintsGiven + 1) % hints.length : 0;
    return notes.hint.text;
  }

  /**
   * Lets a move through, unless it is a blunder and the player thinks better of it.
   * @param {Move} move
   * @param {() => void} letThrough
   */
  async weigh(move, letThrough) {
    const [{ kept, state }, notes] = [this.#game, this.#notes];
    if (!kept.coach || kept.strict || state.position.moves.length < 2) return letThrough();
    const play = () => {
      notes.doubted = null;
      if (notes === this.#notes && !this.#game.isOver) letThrough();
    };
    const doubted = { move, warning: null, play };
    notes.doubted = doubted;
    this.#changed();
    const asked = post("/api/coach/verdict", { ...kept, moves: [...kept.moves, move.move] });
    doubted.warning = (await asked.catch(() => null))?.warning;
    if (doubted.warning) this.#changed();
    else play();
  }

  /** @returns {News | undefined} */
  warning() {
    const [notes, { doubted }] = [this.#notes, this.#notes];
    if (!doubted?.warning || this.#game.isOver) return undefined;
    const withdraw = () => {
      notes.doubted = null;
      this.#changed();
    };
    return [
      "urgent",
      t("Careful! {0}", doubted.warning.text),
      button(t("Try another move"), withdraw, { kind: "primary", icon: "undo" }),
      button(t("Play it anyway"), doubted.play),
    ];
  }

  /** @returns {News | undefined} */
  remark() {
    const text = this.#notes.remarks.map((it) => it.text).join(" ");
    return text ? ["coach", text] : undefined;
  }
}
