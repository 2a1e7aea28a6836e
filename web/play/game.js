// A game in progress: its moves, its clocks and the program's turns. It draws nothing.

import { messageOf, post, request } from "../api.js";
import { pause } from "../pause.js";
import { other } from "../sides.js";
import { recall, remember } from "../store.js";
import { Clock } from "./clock.js";

/** @import { Move, Side } from "/press/types.js" */
/** @import { Deed, Kept, Remedy, State, Stop, Terms } from "./types.js" */

/** An instant reply is hard to follow, and leaves no time to offer a draw. */
const PAUSE_MS = 650;
/** Short of time, the program pauses for no more than this part of what it has left. */
const PAUSE_SHARE = 1 / 60;
/** The clocks start once each side has moved. */
const FREE_PLIES = 2;
/** How a turn begins. */
const UNTOUCHED = { deed: null, touched: null, lifting: null };

/** The last game, finished or not. */
export function keptGame() {
  return recall("play", { kept: /** @type {Kept | null} */ (null) }).kept;
}

/**
 * @param {Terms} terms
 * @returns {Kept}
 */
export function newGame({ game, fen, chosen, program, control, coach, strict }) {
  const [now, time] = [new Date(), (control?.base ?? 0) * 1000];
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const date = parts.map((part) => String(part).padStart(2, "0")).join(".");
  const left = { white: time, black: time };
  const course = { moves: [], stop: null, times: [left], left, over: false, date };
  return { game, fen, chosen, program, control, coach, strict, ...course, ...UNTOUCHED };
}

export class Game {
  kept;
  /** What the server last said of the game. */
  state;
  /** @type {State["plies"]} The moves made, of which the server may not have seen the last. */
  plies;
  clock;
  /** @type {"open" | "declined" | null} The offer of a draw. */
  offer = null;
  /** Why the game cannot go on for now. */
  trouble = "";
  /** What came of the last move against the rules of play, until a person moves again. */
  ruling = "";
  /** @type {string | undefined} A claim that the program's quick reply left no time for. */
  #lateClaim;
  /** The requests about the present position. */
  #requests = new AbortController();
  /** @type {Promise<unknown>} The program does not move while it weighs an offer. */
  #weighing = Promise.resolve();
  #changed;

  /**
   * @param {Kept} kept
   * @param {State} state
   * @param {() => void} changed
   */
  constructor(kept, state, changed) {
    this.kept = kept;
    this.state = state;
    this.plies = state.plies;
    this.#changed = changed;
    this.clock = new Clock(kept.left, (side) => this.stop({ by: "flag-fall", side }));
  }

  get turn() {
    return (this.plies.at(-1) ?? this.state.start).turn;
  }

  /** Whether the state describes the game as it stands. */
  get isCurrent() {
    return this.plies === this.state.plies;
  }

  get ending() {
    return this.isCurrent ? this.state.ending : null;
  }

  get isOver() {
    return Boolean(this.kept.stop || this.ending || this.plies.at(-1)?.wins);
  }

  get isThinking() {
    return !this.isOver && !this.trouble && this.kept.program?.side === this.turn;
  }

  /** The draw that a person may claim now. */
  get claim() {
    return this.isCurrent ? (this.state.position.claims[0] ?? this.#lateClaim) : undefined;
  }

  /** How many plies are left after taking a person's last move back; -1 if there is none. */
  get #lastChoice() {
    return this.plies.findLastIndex((ply) => other(ply.turn) !== this.kept.program?.side);
  }

  get canTakeBack() {
    return this.#lastChoice >= 0 || this.kept.stop !== null;
  }

  /** Starts the clock and, if it is its turn, the program. */
  begin() {
    return this.#proceed(this.state);
  }

  /** Asks for the game afresh: after trouble, or in another notation. */
  refresh() {
    return this.#proceed();
  }

  /** Stops the clock and the program until the game is next opened. */
  suspend() {
    this.#requests.abort();
    if (!this.clock.running) return;
    this.clock.run(null);
    this.#keep();
  }

  /** @param {Move} move A person's move, which the board already shows. */
  play(move) {
    this.ruling = "";
    this.#add(move, move.move);
  }

  /** What a player has done against the rules of play, while the opponent decides. */
  get dispute() {
    return this.kept.deed && this.isCurrent && !this.isOver ? this.state.dispute : null;
  }

  /**
   * Puts a deed before the opponent, and says whether it breaks a rule of play at all.
   * @param {Deed} deed
   */
  async charge(deed) {
    const { signal } = this.#requests;
    /** @type {State} */
    const state = await post("/api/play/state", { ...this.kept, deed });
    if (signal.aborted || !state.dispute) return false;
    Object.assign(this.kept, { deed, lifting: null });
    this.#proceed(state);
    return true;
  }

  /** @param {Remedy} remedy */
  rule(remedy) {
    const [{ dispute }, { deed }] = [this, this.kept];
    if (!dispute || !deed) return;
    const isIt = (/** @type {{ remedy: Remedy }} */ it) =>
      JSON.stringify(it.remedy) === JSON.stringify(remedy);
    this.ruling = dispute.remedies.find(isIt)?.story ?? "";
    if (remedy === "correct") this.note({ deed: null, touched: dispute.touched });
    else this.#add(dispute.played, { ...deed, remedy });
  }

  /**
   * Keeps what has happened within a turn.
   * @param {Partial<Pick<Kept, keyof typeof UNTOUCHED>>} changes
   */
  note(changes) {
    Object.assign(this.kept, changes);
    this.#keep();
    this.#changed();
  }

  /**
   * @param {Move} shown
   * @param {Kept["moves"][number]} entry
   */
  #add(shown, entry) {
    if (!this.#press(entry)) return;
    this.plies = [...this.plies, { ...shown, number: this.state.position.number }];
    this.offer = null;
    this.#lateClaim = undefined;
    this.#proceed();
  }

  /** @param {Stop} stop */
  stop(stop) {
    if (this.isOver) return;
    this.kept.stop = stop;
    this.offer = null;
    this.#proceed();
  }

  /** Reopens a game that a person gave up, or else goes back to a person's last turn. */
  takeBack() {
    if (!this.canTakeBack) return;
    const { stop } = this.kept;
    const reopens = stop && (stop.by !== "claim" || !this.kept.program || this.#lastChoice < 0);
    this.#cut(reopens ? this.plies.length : this.#lastChoice);
    this.#proceed();
  }

  /** Claims a draw if the rules allow it, and otherwise offers one. */
  seekDraw() {
    const reason = this.claim;
    if (this.isOver) return;
    if (reason) {
      if (this.state.position.claims.length === 0) this.#cut(this.plies.length - 1);
      return this.stop({ by: "claim", reason });
    }
    if (this.offer) return;
    this.offer = "open";
    if (this.kept.program) this.#weighing = this.#putOffer();
    this.#changed();
  }

  /** @param {boolean} accepted */
  answerOffer(accepted) {
    if (accepted) return this.stop({ by: "agreement" });
    this.offer = this.kept.program ? "declined" : null;
    this.#changed();
  }

  /** @returns {Promise<{ extension: string, text: string }>} The game as PGN or PDN. */
  record() {
    return post("/api/play/record", this.kept);
  }

  /**
   * Notes a move and presses the clock, unless the mover's flag fell first.
   * @param {Kept["moves"][number]} entry
   */
  #press(entry) {
    const [times, side] = [this.clock.read(), this.clock.running];
    if (side && times[side] === 0) {
      this.stop({ by: "flag-fall", side });
      return false;
    }
    if (side) times[side] += (this.kept.control?.increment ?? 0) * 1000;
    this.clock.run(null, times);
    Object.assign(this.kept, UNTOUCHED);
    this.kept.moves.push(entry);
    this.kept.times.push(times);
    return true;
  }

  /** @param {number} plies How many are kept. */
  #cut(plies) {
    this.plies = this.plies.slice(0, plies);
    this.kept.moves.length = plies;
    this.kept.times.length = plies + 1;
    Object.assign(this.kept, UNTOUCHED, { stop: null });
    this.ruling = "";
    this.offer = null;
    this.#lateClaim = undefined;
    this.clock.run(null, this.kept.times[plies]);
  }

  /**
   * Shows a change at once, learns what follows from it, and lets the program take its turn.
   * @param {State} [known]
   */
  async #proceed(known) {
    this.#requests.abort();
    this.#requests = new AbortController();
    const { signal } = this.#requests;
    this.trouble = "";
    if (this.kept.program && this.offer === "open") this.offer = null;
    this.#settle();
    try {
      const state = known ?? (await post("/api/play/state", this.kept, signal));
      if (signal.aborted) return;
      this.#adopt(state);
      if (this.dispute && this.kept.program) await this.#letProgramRule(signal);
      else if (this.isThinking) await this.#letProgramMove(signal);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** @param {AbortSignal} signal */
  async #letProgramRule(signal) {
    const [{ remedy }] = await Promise.all([
      post("/api/play/remedy", this.kept, signal),
      pause(PAUSE_MS),
    ]);
    if (!signal.aborted) this.rule(remedy);
  }

  /** @param {AbortSignal} signal */
  async #letProgramMove(signal) {
    const remaining = this.clock.read()[this.turn];
    const wait = this.kept.control ? Math.min(PAUSE_MS, remaining * PAUSE_SHARE) : PAUSE_MS;
    /** @type {[State, unknown]} */
    const [state] = await Promise.all([
      post("/api/play/reply", { ...this.kept, remaining }, signal),
      pause(wait),
    ]);
    await this.#weighing;
    const move = state.plies[this.plies.length];
    if (signal.aborted || (move && !this.#press(move.move))) return;
    this.#lateClaim = move && this.state.position.claims[0];
    this.kept.stop = state.stop;
    this.#adopt(state);
  }

  async #putOffer() {
    const { signal } = this.#requests;
    try {
      const { accepted } = await post("/api/play/offer", this.kept, signal);
      if (!signal.aborted) this.answerOffer(accepted);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** @param {State} state */
  #adopt(state) {
    this.state = state;
    this.plies = state.plies;
    this.#settle();
    if (state.ending && state.plies.length > 0) this.#shelve();
  }

  /** The library knows a game that it has already, so a failure is made good on the next visit. */
  async #shelve() {
    try {
      await request("/api/library/played", { method: "POST", body: (await this.record()).text });
    } catch {}
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#requests.abort();
    this.trouble = messageOf(error);
    this.#settle();
  }

  #settle() {
    const isTimed = this.kept.control && this.plies.length >= FREE_PLIES;
    this.clock.run(isTimed && !this.isOver && !this.trouble ? this.turn : null);
    this.#keep();
    this.#changed();
  }

  #keep() {
    Object.assign(this.kept, { left: this.clock.read(), over: this.isOver });
    remember("play", { kept: this.kept });
  }
}
