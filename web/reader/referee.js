// Judges moves that a problem's printed solution does not have. `src/server/problems.rs` does it.

import { post } from "../api.js";
import { other, titleOf } from "../sides.js";

/** @import { Move, Scene, Side } from "/press/types.js" */
/** @import { Goal } from "../books.js" */
/** @import { LookedUp } from "../lookup/tables.js" */
/** @import { Walk } from "./walk.js" */

/**
 * @typedef {object} Ruling
 * @property {"holds" | "loses" | "draws" | "misses" | "unproved"} effect
 * @property {Move[]} line The best reply to a move that holds, or else the refutation.
 * @property {number | null} moves_left
 * @property {string | null} drawn Why the game is drawn after the line, if it is.
 */

export class Referee {
  #game;
  #requests = new AbortController();

  /**
   * @param {string} game
   * @param {Goal} goal
   */
  constructor(game, goal) {
    this.#game = game;
    this.goal = goal;
  }

  /**
   * @param {Walk} walk After the learner's move.
   * @returns {Promise<Ruling>}
   */
  rule(walk) {
    return this.#ask("/api/problems/rule", { ...walk.history(), goal: this.goal });
  }

  /**
   * @param {Walk} walk With the learner to move.
   * @returns {Promise<Move[]>} The best play from there.
   */
  advise(walk) {
    return this.#ask("/api/problems/advise", { ...walk.history(), goal: this.goal });
  }

  /**
   * @param {Scene} scene
   * @returns {Promise<LookedUp>}
   */
  lookUp({ fen }) {
    return this.#ask("/api/endings/look-up", { fen });
  }

  /**
   * @param {Scene} scene
   * @returns {Promise<Scene>} Another position with its pieces and its result.
   */
  another({ fen }) {
    return this.#ask("/api/endings/another", { fen });
  }

  /** Whatever has been asked is then never answered. */
  stop() {
    this.#requests.abort();
    this.#requests = new AbortController();
  }

  /**
   * Why a move does not do.
   * @param {Ruling} ruling
   * @param {Side} learner
   */
  objection({ effect, drawn }, learner) {
    const { goal } = this;
    if (effect === "loses") return `${titleOf(other(learner))} now wins.`;
    if (drawn) return `That lets the win slip, and the game is drawn: ${drawn}.`;
    if (effect === "draws") return "That lets the win slip: with perfect play it is now a draw.";
    if (effect === "unproved") return "No win could be proved after it.";
    return goal.to === "mate" ? `It does not mate in ${goal.moves}.` : "That lets the win slip.";
  }

  /**
   * @param {string} address
   * @param {object} body
   * @returns {Promise<any>}
   */
  #ask(address, body) {
    const { signal } = this.#requests;
    return new Promise((resolve, reject) => {
      post(address, { game: this.#game, ...body }, signal).then(
        (answer) => signal.aborted || resolve(answer),
        (error) => signal.aborted || reject(error),
      );
    });
  }
}
