// The form that starts a game. The board shows what has been chosen.

import { el, fill } from "/press/dom.js";
import { messageOf, post } from "../api.js";
import { choice } from "../choice.js";
import { button } from "../icons.js";
import { other, SIDES } from "../sides.js";
import { recall, remember } from "../store.js";
import { keptGame } from "./game.js";

/** @import { Side } from "/press/types.js" */
/** @import { BoardPanel } from "../panel.js" */
/** @import { Menu, State, Terms } from "./types.js" */

/** Minutes for the game, plus seconds for each move. */
const CONTROLS = ["1+0", "3+2", "5+3", "10+5", "30+20"];
const USUAL = { game: "chess", opponent: "program", level: "2", side: "", clock: "" };

/** @type {Record<string, string>} */
const ABOUT = {
  chess960: "The back row is drawn by lot.",
  german: "Kings fly, men capture backwards, and any capture will do.",
  pool: "The German moves, but Black begins.",
  russian: "A man crowned during a capture goes on as a king.",
  brazilian: "You must take as many pieces as you can.",
  english: "Kings step one square, and men capture only forwards.",
  international: "A hundred squares, and you must take as many as you can.",
};

/**
 * @typedef {object} Page
 * @property {BoardPanel} panel
 * @property {Menu} menu
 * @property {(terms: Terms, state: State) => unknown} start
 * @property {() => unknown} resume
 */

export class Setup {
  #page;
  #choices = recall("play-choices", { ...USUAL });
  /** @type {State | null} The start position, unless it is on its way or invalid. */
  #preview = null;
  #asking = new AbortController();
  /** @type {Promise<unknown>} */
  #asked = Promise.resolve();
  #fields = el("div", { class: "fields" });
  #fen = el("input", { type: "search", spellcheck: "false", "aria-label": "Position as a FEN" });
  #complaint = el("p", { class: "complaint", role: "alert" });
  #warning = el("p", { class: "oddity" });
  #isInterrupting;

  /**
   * @param {{ game?: string | null, fen?: string | null }} from
   * @param {Page} page
   */
  constructor({ game, fen }, page) {
    this.#page = page;
    const known = [game, this.#choices.game].find((name) => this.#entry(name));
    this.#choices.game = known ?? USUAL.game;
    // From a position, the player expects to have the move.
    if (fen) this.#choices.side = "";
    this.#fen.value = fen ?? "";
    this.#fen.placeholder = "Paste a FEN";
    this.#fen.addEventListener("input", () => this.refresh());
    const kept = keptGame();
    this.#isInterrupting = kept !== null && !kept.over && kept.moves.length > 0;
    const unfinished = `Your game of ${this.#entry(kept?.game)?.title} is not finished.`;
    const resume = [el("p", {}, unfinished), button("Continue it", page.resume)];
    const summary = el("summary", {}, "Start from a position");
    this.element = el(
      "form",
      { class: "setup", onsubmit: (event) => this.#submit(event) },
      this.#isInterrupting && el("div", { class: "note", "data-tone": "ask" }, ...resume),
      el("h1", {}, fen ? "Play on from here" : "A new game"),
      this.#fields,
      el("details", { open: Boolean(fen) }, summary, this.#fen),
      this.#complaint,
      this.#warning,
      el("footer", {}, el("button", { class: "primary" }, "Start the game")),
    );
  }

  open() {
    this.#draw();
    this.refresh();
  }

  close() {
    this.#asking.abort();
  }

  /** Fetches the start position. */
  refresh() {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#preview = null;
    fill(this.#warning);
    this.#page.panel.board.set({ movable: "none", premoves: false });
    this.#asked = this.#ask(this.#asking.signal);
  }

  /** Starts the game as the form stands. */
  start() {
    if (!this.#preview) return;
    const { game, opponent, level, clock } = this.#choices;
    remember("play-choices", this.#choices);
    const person = this.#side() ?? SIDES[Math.floor(Math.random() * 2)];
    const [minutes, increment] = clock.split("+").map(Number);
    const terms = {
      game,
      fen: this.#preview.start.fen,
      chosen: this.#fen.value.trim() !== "",
      program: opponent === "program" ? { side: other(person), level: Number(level) } : null,
      control: clock ? { base: minutes * 60, increment } : null,
    };
    this.#page.start(terms, this.#preview);
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    if (this.#complaint.textContent) this.refresh();
    await this.#asked;
    if (!this.#asking.signal.aborted) this.start();
  }

  /** @param {AbortSignal} signal */
  async #ask(signal) {
    const asked = { game: this.#choices.game, fen: this.#fen.value.trim() || undefined };
    try {
      /** @type {State} */
      const state = await post("/api/play/state", asked, signal);
      if (signal.aborted) return;
      this.#page.panel.show(state.position);
      this.#preview = state.ending ? null : state;
      fill(this.#complaint, state.ending && `This game is over already. ${state.ending.verdict}.`);
      fill(this.#warning, state.warnings.map((text) => `${text}.`).join(" "));
      this.#draw();
    } catch (error) {
      if (!signal.aborted) fill(this.#complaint, messageOf(error));
    }
  }

  /** @param {string | null | undefined} game */
  #entry(game) {
    return this.#page.menu.games.find((entry) => entry.game === game);
  }

  /** @returns {Side | null} Null if the lot decides. Until told, a person takes the first move. */
  #side() {
    const { side } = this.#choices;
    if (side === "lot") return null;
    return SIDES.find((it) => it === side) ?? this.#preview?.start.turn ?? "white";
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #choose(name, value) {
    if (name === "family") {
      this.#choices.game = this.#page.menu.games.find((it) => it.family === value)?.game ?? value;
      this.#fen.value = "";
    } else {
      Object.assign(this.#choices, { [name]: value });
    }
    this.#draw();
    if (name === "family" || name === "game") this.refresh();
  }

  #draw() {
    const [{ games, levels }, choices] = [this.#page.menu, this.#choices];
    const family = this.#entry(choices.game)?.family;
    const rules = games.filter((it) => it.family === family);
    const level = levels.find((it) => String(it.level) === choices.level);
    const isSolo = choices.opponent === "program";
    const [minutes, seconds] = choices.clock.split("+");
    const chosen = { ...choices, family, side: this.#side() ?? "lot" };
    /** @type {(name: keyof typeof chosen, title: string, options: string[][], about?: string) => Node} */
    const field = (name, title, options, about) =>
      choice({ name, title, options, about }, chosen[name], (value) => this.#choose(name, value));
    const focused = this.#fields.querySelector("input:focus")?.getAttribute("name");
    fill(
      this.#fields,
      field("family", "Game", Object.entries({ chess: "Chess", draughts: "Draughts" })),
      field(
        "game",
        "Rules",
        rules.map(({ game, title }) => [game, game === "chess" ? "Standard" : title.split(" ")[0]]),
        ABOUT[choices.game],
      ),
      field(
        "opponent",
        "Against",
        Object.entries({ program: "Dufresne", person: "A second person" }),
      ),
      isSolo &&
        field(
          "level",
          "Level",
          levels.map((it) => [String(it.level), String(it.level)]),
          level && `${level.title}. ${level.summary}`,
        ),
      isSolo &&
        field(
          "side",
          "You play",
          Object.entries({ white: "White", lot: "By lot", black: "Black" }),
        ),
      field(
        "clock",
        "Clock",
        [["", "None"], ...CONTROLS.map((it) => [it, it])],
        minutes &&
          `${minutes} min each${Number(seconds) ? `, and ${seconds} s for every move` : ""}.`,
      ),
    );
    const again = this.#fields.querySelector(`[name="${focused}"]:checked`);
    if (again instanceof HTMLElement) again.focus();
    this.#seat(isSolo);
  }

  /**
   * Turns the board, and lets the first move start the game, unless that would end another.
   * @param {boolean} isSolo
   */
  #seat(isSolo) {
    if (!this.#preview) return;
    const side = isSolo ? this.#side() : this.#preview.start.turn;
    const opens = side === this.#preview.start.turn && !this.#isInterrupting;
    const near = (isSolo && side) || this.#preview.starter;
    this.#page.panel.board.set({ near, movable: opens ? "both" : "none" });
  }
}
