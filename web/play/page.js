// <play-page>: a game against the program or a second person.
// `#/play` is the last game; with `game` or `fen` in the address, a new one is set up.

import { el, fill } from "/press/dom.js";
import { Failure, messageOf, post } from "../api.js";
import { titleOfGame } from "../games.js";
import { button } from "../icons.js";
import { BoardPanel } from "../panel.js";
import { keysFor } from "../reader/keys.js";
import { amendAddress, playAddress } from "../routes.js";
import { notice, setTitle, waiting } from "../shell.js";
import { other } from "../sides.js";
import { t } from "../words.js";
import { keptGame, newGame } from "./game.js";
import { Setup } from "./setup.js";
import { Sitting } from "./sitting.js";

/** @import { Kept, State } from "./types.js" */

class PlayPage extends HTMLElement {
  #panel = new BoardPanel();
  #pane = el("div", { class: "desk-text" });
  #desk = el("div", { class: "desk" }, el("div", { class: "desk-board" }, this.#panel), this.#pane);
  /** @type {Setup | Sitting | undefined} */
  #open;
  #alive = new AbortController();

  connectedCallback() {
    fill(this, waiting(t("Setting up the board…")));
    this.#listen();
    const [game, fen] = ["game", "fen"].map((name) => this.getAttribute(name));
    if (game || fen) this.#setUp({ game, fen });
    else this.#resume();
  }

  disconnectedCallback() {
    this.#alive.abort();
    this.#open?.close();
  }

  get #sitting() {
    return this.#open instanceof Sitting ? this.#open : undefined;
  }

  #listen() {
    const { signal } = this.#alive;
    const refresh = () =>
      (this.#open instanceof Setup ? this.#open : this.#sitting?.game)?.refresh();
    addEventListener(
      "keydown",
      keysFor(() => this.#sitting?.commands ?? {}),
      { signal },
    );
    addEventListener("settings-change", refresh, { signal });
    addEventListener("pagehide", () => this.#sitting?.game.suspend(), { signal });
    addEventListener("pageshow", (event) => event.persisted && refresh(), { signal });
    this.addEventListener("board-press", () => this.#sitting?.pressed());
    this.addEventListener("board-touch", (event) => {
      if (this.#sitting?.touch(/** @type {CustomEvent} */ (event).detail) === false)
        event.preventDefault();
    });
    this.addEventListener("board-move", (event) => {
      if (this.#open instanceof Setup) this.#open.start();
      this.#sitting?.play(/** @type {CustomEvent} */ (event).detail);
    });
  }

  /** @param {{ game?: string | null, fen?: string | null }} from */
  #setUp(from) {
    this.#open?.close();
    const setup = new Setup(from, {
      panel: this.#panel,
      start: (terms, state) => this.#sitDown(newGame(terms), state),
      resume: () => this.#resume(),
    });
    setTitle(t("Play"));
    this.#show(setup);
  }

  async #resume() {
    const kept = keptGame();
    if (!kept) return this.#setUp({});
    try {
      this.#sitDown(kept, await post("/api/play/state", kept));
    } catch (error) {
      // What is stored is no game that the rules accept.
      if (error instanceof Failure && error.status !== 0) this.#setUp({});
      else this.#fail(error);
    }
  }

  /**
   * The same terms, with the sides changed over unless the position was chosen.
   * @param {Kept} last
   */
  async #rematch(last) {
    const { game, chosen } = last;
    const program = last.program && { ...last.program };
    if (program && !chosen) program.side = other(program.side);
    try {
      /** @type {State} */
      const state = await post("/api/play/state", { game, fen: chosen ? last.fen : undefined });
      this.#sitDown(newGame({ ...last, program, fen: state.start.fen }), state);
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * @param {Kept} kept
   * @param {State} state
   */
  #sitDown(kept, state) {
    if (!this.isConnected) return;
    this.#open?.close();
    amendAddress(playAddress());
    const sitting = new Sitting(kept, state, {
      panel: this.#panel,
      rematch: () => this.#rematch(kept),
      newGame: () => {
        location.hash = playAddress({ game: kept.game });
      },
    });
    setTitle(titleOfGame(kept.game), ...sitting.actions.barButtons);
    this.#show(sitting);
  }

  /** @param {Setup | Sitting} open */
  #show(open) {
    this.#open = open;
    if (!this.#desk.isConnected) fill(this, this.#desk);
    const hadFocus = this.#pane.querySelector(":focus-visible") !== null;
    fill(this.#pane, open.element);
    if (hadFocus) this.#panel.querySelector("input")?.focus();
    open.open();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.isConnected) return;
    this.disconnectedCallback();
    setTitle("");
    const retry = button(t("Try again"), () => location.reload(), { kind: "primary" });
    fill(this, notice(t("The game is out of reach"), messageOf(error), retry));
  }
}

customElements.define("play-page", PlayPage);
