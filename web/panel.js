// <board-panel>: the board with its status line. It follows the Display settings, makes the sounds
// and explains refused moves, so that a page only has to show positions and listen for `board-move`.

import { GameBoard } from "/press/board.js";
import { el, fill } from "/press/dom.js";
import { messageOf, position, refusal } from "./api.js";
import { settings } from "./settings.js";
import { sound } from "./sound.js";

/** @import { Showing } from "/press/board.js" */
/** @import { Choices, Mark, Motion, Scene, Square } from "/press/types.js" */

/** @typedef {Scene & Partial<Choices> & Pick<Choices, "game" | "notation">} Shown */
/** @typedef {"prompt" | "refused" | "good"} Tone */

export class BoardPanel extends HTMLElement {
  /** Use `board.set({ near, movable, premoves })` to say who sits where and who may move. */
  board = new GameBoard();
  #status = el("p", { class: "status", role: "status" });
  #bar = el("div", { class: "evaluation-bar", role: "img", hidden: true });
  /** @type {Shown | undefined} */
  #shown;
  /** @type {Motion | null | undefined} */
  #last;
  /** @type {{ text: string, tone: Tone } | null} */
  #message = null;
  #applySettings = () => this.#label();

  constructor() {
    super();
    /** @type {(type: string, use: (detail: any) => unknown) => void} */
    const on = (type, use) =>
      this.board.addEventListener(type, (event) => use(/** @type {CustomEvent} */ (event).detail));
    on("board-prompt", (text) => this.say(text, "prompt"));
    on("board-attempt", (path) => this.#explain(path));
    on("board-move", (move) => {
      const { game = "", notation = "" } = this.#shown ?? {};
      this.#arrive({ ...move, game, notation }, move);
    });
  }

  connectedCallback() {
    if (!this.board.parentNode) this.append(this.board, this.#bar, this.#status);
    addEventListener("settings-change", this.#applySettings);
  }

  disconnectedCallback() {
    removeEventListener("settings-change", this.#applySettings);
  }

  /**
   * Shows a position, or a bare scene whose legal moves will follow in another call.
   * @param {Shown} shown
   * @param {Showing} [showing]
   */
  show(shown, showing = {}) {
    this.board.show(shown, showing);
    this.#arrive(shown, showing.last);
    this.#label();
  }

  /**
   * Shows a scene at once, and gives the board its legal moves when they arrive.
   * @param {Shown} scene
   * @param {Showing} [showing]
   */
  async offer(scene, showing) {
    this.show(scene, showing);
    try {
      const full = await position(scene.game, scene.fen);
      if (this.#shown === scene) this.show({ ...full, fen: scene.fen }, showing);
    } catch (error) {
      if (this.#shown === scene) this.say(messageOf(error), "refused");
    }
  }

  /**
   * Replaces the status line until the board is next touched or changes. Empty text restores it.
   * @param {string} text
   * @param {Tone} tone
   */
  say(text, tone) {
    this.#message = text ? { text, tone } : null;
    this.#report();
  }

  /**
   * Shows what the engine thinks of a position: a bar beside the board, and arrows on it.
   * @param {{ fen: string, score: string, share: number, arrows: Mark[] } | null} opinion
   */
  judge(opinion) {
    this.#bar.hidden = !opinion;
    this.board.advise(opinion?.fen ?? "", opinion?.arrows ?? []);
    if (!opinion) return;
    this.#bar.ariaLabel = this.#bar.title = `Evaluation for White: ${opinion.score}`;
    this.#bar.dataset.near = this.board.near;
    this.#bar.style.setProperty("--share", `${100 * opinion.share}%`);
  }

  /** What a diagram of the board would show. */
  get pictured() {
    return { game: this.#shown?.game ?? "", fen: this.#shown?.fen ?? "", marks: this.board.marks };
  }

  /** Turns the board round. */
  flip() {
    this.board.set({ near: this.board.near === "white" ? "black" : "white" });
    this.#bar.dataset.near = this.board.near;
  }

  /**
   * @param {Shown} shown
   * @param {Motion | null | undefined} last
   */
  #arrive(shown, last) {
    const moved = this.#shown && this.#shown.fen !== shown.fen;
    if (moved && last) sound(last.victims.length > 0 ? "capture" : "move");
    this.#shown = shown;
    this.#last = last;
    this.#report();
  }

  #label() {
    const named = settings.labels === "auto" && this.#shown?.notation === "numeric";
    const labels = named ? "numbers" : "coordinates";
    this.board.set({ labels: settings.labels === "none" ? "none" : labels });
  }

  #report() {
    if (!this.#shown) return;
    const { turn, check, verdict } = this.#shown;
    const toMove = `${turn === "white" ? "White" : "Black"} ${check ? "is in check" : "to move"}`;
    const text = this.#message?.text ?? verdict ?? toMove;
    const played = !this.#message && this.#last ? `${this.#last.text}. ` : "";
    // A screen reader would repeat a line that is written again.
    if (this.#status.textContent === played + text) return;
    this.#status.dataset.tone = this.#message?.tone ?? (verdict ? "over" : turn);
    fill(this.#status, el("span", { class: "unseen" }, played), el("span", {}, text));
  }

  /** @param {Square[]} path */
  async #explain(path) {
    if (!this.#shown) return;
    const { game, fen } = this.#shown;
    try {
      const refused = await refusal(game, fen, path);
      if (!refused || fen !== this.#shown.fen) return;
      this.board.refuse(refused);
      this.say(`${refused.message}.`, "refused");
    } catch (error) {
      this.say(messageOf(error), "refused");
    }
  }
}

customElements.define("board-panel", BoardPanel);
