// What a player can do besides moving, and the questions and news that come of it.

import { el, fill } from "/press/dom.js";
import { reviewGame } from "../analysis/review.js";
import { messageOf, request } from "../api.js";
import { download } from "../download.js";
import { button } from "../icons.js";
import { bookAddress, playAddress } from "../routes.js";
import { openDialog } from "../shell.js";
import { other, SIDES, titleOf } from "../sides.js";

/** @import { Child } from "/press/dom.js" */
/** @import { Side } from "/press/types.js" */
/** @import { Game } from "./game.js" */

/** @typedef {Record<"takeBack" | "hint" | "rematch" | "newGame", () => unknown>} Commands */

/** @type {Record<string, string>} */
const CLAIMS = {
  repetition: "The same position has come up three times.",
  "move-count": "Too many moves have passed without progress.",
  "long-diagonal": "The lone king holds the long diagonal.",
};

export class Actions {
  /** The result, a question or a piece of news. Empty most of the time. */
  note = el("div", { class: "note", "aria-live": "polite" });
  #game;
  #commands;
  #buttons;
  #said = "";
  /** The ply at which the player has been asked whether they mean to resign. */
  #resigningAt = -1;
  /** @type {string | null} */
  #earlier = null;

  /**
   * @param {Game} game
   * @param {Commands} commands
   */
  constructor(game, commands) {
    this.#game = game;
    this.#commands = commands;
    this.#buttons = {
      takeBack: button("Take back", commands.takeBack, { kind: "quiet", icon: "undo" }),
      hint: button("Hint", commands.hint, { kind: "quiet", icon: "bulb" }),
      draw: button("Offer draw", () => game.seekDraw(), { kind: "quiet", icon: "equal" }),
      resign: button("Resign", () => this.#askToResign(true), { kind: "quiet", icon: "flag" }),
    };
    this.buttons = el("div", { class: "deeds" }, ...Object.values(this.#buttons));
    const format = game.state.position.family === "chess" ? "PGN" : "PDN";
    /** For the top bar. */
    this.barButtons = [
      button(`Save ${format}`, () => this.#withRecord(download), { kind: "quiet" }),
      button("New game", commands.newGame, { kind: "quiet" }),
    ];
  }

  /** @param {string | null} earlier The FEN on the board, if the player has stepped back. */
  show(earlier) {
    const [game, { takeBack, hint, draw, resign }] = [this.#game, this.#buttons];
    this.#earlier = earlier;
    takeBack.ariaDisabled = String(!game.canTakeBack);
    hint.ariaDisabled = String(game.isOver || game.isThinking);
    draw.ariaDisabled = String(game.isOver || game.offer !== null);
    resign.ariaDisabled = String(game.isOver);
    const [tone, text, ...buttons] = this.#news();
    // Rebuilding the note would take the focus from its buttons, and have it read out again.
    const said = [tone, text, earlier, game.ending?.result].join();
    if (said === this.#said) return;
    this.#said = said;
    this.note.dataset.tone = tone;
    const row = buttons.length > 0 && el("div", { class: "actions" }, ...buttons);
    fill(this.note, tone === "over" && this.#headline(), text && el("p", {}, text), row);
    if (text && !earlier) this.note.scrollIntoView({ block: "nearest" });
  }

  /** @returns {[tone: string, text: string, ...buttons: Child[]]} */
  #news() {
    const [game, fen] = [this.#game, this.#earlier];
    const { program } = game.kept;
    const primary = /** @type {const} */ ({ kind: "primary" });
    if (game.trouble) return ["bad", game.trouble, button("Try again", () => game.refresh())];
    if (!game.isOver && this.#resigningAt === game.plies.length) {
      const sides = program ? [other(program.side)] : SIDES;
      const stay = button("Play on", () => this.#askToResign(false));
      return ["ask", "Give the game up?", ...sides.map((side) => this.#resignButton(side)), stay];
    }
    if (fen) {
      const href = playAddress({ game: game.kept.game, fen });
      const playOn = el("a", { class: "plain", href }, "Play on from here");
      return ["news", "This is an earlier position.", playOn];
    }
    if (game.ending) {
      const read = button("Open in the reader", () => this.#withRecord(openInReader));
      const review = button("Review the game", () => this.#withRecord(openReview));
      const again = button("Play again", this.#commands.rematch, primary);
      return ["over", `${game.ending.cause}.`, again, game.plies.length > 0 && review, read];
    }
    if (game.isOver) return ["", ""];
    if (game.claim) {
      return ["ask", CLAIMS[game.claim], button("Claim a draw", () => game.seekDraw(), primary)];
    }
    if (game.offer === "declined") return ["news", "Dufresne declines the draw."];
    if (!game.offer) return ["", ""];
    if (program) return ["news", "Dufresne is weighing your offer…"];
    return [
      "ask",
      `${titleOf(other(game.turn))} offers a draw.`,
      button("Accept", () => game.answerOffer(true), primary),
      button("Decline", () => game.answerOffer(false)),
    ];
  }

  #headline() {
    const { ending, kept } = this.#game;
    const winner = SIDES[["1-0", "0-1"].indexOf(ending?.result ?? "")];
    if (!winner) return el("h2", {}, "A draw");
    if (!kept.program) return el("h2", {}, `${titleOf(winner)} wins`);
    return el("h2", {}, winner === kept.program.side ? "Dufresne wins" : "You win");
  }

  /** @param {boolean} asking */
  #askToResign(asking) {
    this.#resigningAt = asking ? this.#game.plies.length : -1;
    this.show(this.#earlier);
  }

  /** @param {Side} side */
  #resignButton(side) {
    const resign = () => {
      this.#resigningAt = -1;
      this.#game.stop({ by: "resignation", side });
    };
    return button(this.#game.kept.program ? "Yes, resign" : `${titleOf(side)} resigns`, resign);
  }

  /** @param {(name: string, text: string) => unknown} use */
  async #withRecord(use) {
    const { game, date } = this.#game.kept;
    try {
      const { extension, text } = await this.#game.record();
      await use(`${game}-${date.replaceAll(".", "-")}.${extension}`, text);
    } catch (error) {
      openDialog("Could not write the game", el("p", {}, messageOf(error)));
    }
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
async function shelve(name, text) {
  const query = new URLSearchParams({ name });
  return (await request(`/api/books?${query}`, { method: "POST", body: text })).id;
}

/** @type {typeof shelve} */
async function openInReader(name, text) {
  location.hash = bookAddress(await shelve(name, text), 1);
}

/** @type {typeof shelve} */
async function openReview(name, text) {
  await reviewGame(await shelve(name, text), 1);
}
