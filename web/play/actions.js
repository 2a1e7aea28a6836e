// What a player can do besides moving, and the questions and news that come of it.

import { el, fill } from "/press/dom.js";
import { reviewGame } from "../analysis/review.js";
import { messageOf, request } from "../api.js";
import { download } from "../download.js";
import { engineOf } from "../games.js";
import { button } from "../icons.js";
import { bookAddress, playAddress } from "../routes.js";
import { openDialog } from "../shell.js";
import { other, SIDES, titleOf } from "../sides.js";
import { speak } from "../voice/announce.js";
import { t } from "../words.js";

/** @import { Side } from "/press/types.js" */
/** @import { Coach } from "./coach.js" */
/** @import { Game } from "./game.js" */
/** @import { News } from "./types.js" */
/** @import { Umpire } from "./umpire.js" */

/** @typedef {Record<"takeBack" | "hint" | "adjust" | "rematch" | "newGame", () => unknown>} Commands */

/** @type {Record<string, string>} */
const CLAIMS = {
  repetition: t("The same position has come up three times."),
  "move-count": t("Too many moves have passed without progress."),
  "long-diagonal": t("The lone king holds the long diagonal."),
};

export class Actions {
  /** The result, a question or a piece of news. Empty most of the time. */
  note = el("div", { class: "note", "aria-live": "polite" });
  #game;
  #commands;
  #buttons;
  #advisers;
  /** @type {Element | null} Where the keyboard was, before a question took it. */
  #wayBack = null;
  #said = "";
  /** The ply at which the player has been asked whether they mean to resign. */
  #resigningAt = -1;
  /** @type {string | null} */
  #earlier = null;

  /**
   * @param {Game} game
   * @param {Commands} commands
   * @param {{ coach: Coach, umpire: Umpire }} advisers
   */
  constructor(game, commands, advisers) {
    this.#advisers = advisers;
    this.#game = game;
    this.#commands = commands;
    this.#buttons = {
      takeBack: button(t("Take back"), commands.takeBack, { kind: "quiet", icon: "undo" }),
      hint: button(t("Hint"), commands.hint, { kind: "quiet", icon: "bulb" }),
      adjust: button(t("I adjust"), commands.adjust, { kind: "quiet", icon: "hand" }),
      draw: button(t("Offer draw"), () => game.seekDraw(), { kind: "quiet", icon: "equal" }),
      resign: button(t("Resign"), () => this.#askToResign(true), { kind: "quiet", icon: "flag" }),
    };
    this.buttons = el("div", { class: "deeds" }, ...Object.values(this.#buttons));
    const format = game.state.position.family === "chess" ? "PGN" : "PDN";
    /** For the top bar. */
    this.barButtons = [
      button(t("Save {0}", format), () => this.#withRecord(download), { kind: "quiet" }),
      button(t("New game"), commands.newGame, { kind: "quiet" }),
    ];
  }

  /** @param {string | null} earlier The FEN on the board, if the player has stepped back. */
  show(earlier) {
    const [game, { takeBack, hint, adjust, draw, resign }] = [this.#game, this.#buttons];
    adjust.hidden = !game.kept.strict;
    adjust.ariaPressed = String(this.#advisers.umpire.isAdjusting);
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
    const hadFocus = this.note.matches(":focus-within");
    fill(this.note, tone === "over" && this.#headline(), text && el("p", {}, text), row);
    speak(text);
    this.#guideKeyboard(tone === "urgent", hadFocus);
    if (text && !earlier) this.note.scrollIntoView({ block: "nearest" });
  }

  /**
   * Takes the keyboard to a question that holds the game up, and back again after the answer.
   * @param {boolean} isUrgent
   * @param {boolean} hadFocus
   */
  #guideKeyboard(isUrgent, hadFocus) {
    const [first, typing] = [
      this.note.querySelector("button"),
      document.querySelector(".move-box :focus"),
    ];
    const from = typing ?? document.querySelector(":focus-visible");
    if (isUrgent && from) this.#wayBack = from;
    if (first && (hadFocus || (isUrgent && from))) first.focus();
    else if (hadFocus && this.#wayBack instanceof HTMLElement) this.#wayBack.focus();
  }

  /** @returns {News} */
  #news() {
    const [game, fen] = [this.#game, this.#earlier];
    const { program } = game.kept;
    const primary = /** @type {const} */ ({ kind: "primary" });
    if (game.trouble) return ["bad", game.trouble, button(t("Try again"), () => game.refresh())];
    if (!game.isOver && this.#resigningAt === game.plies.length) {
      const sides = program ? [other(program.side)] : SIDES;
      const stay = button(t("Play on"), () => this.#askToResign(false));
      return [
        "urgent",
        t("Give the game up?"),
        ...sides.map((side) => this.#resignButton(side)),
        stay,
      ];
    }
    if (fen) {
      const href = playAddress({ game: game.kept.game, fen });
      const playOn = el("a", { class: "plain", href }, t("Play on from here"));
      return ["news", t("This is an earlier position."), playOn];
    }
    if (game.ending) {
      const read = button(t("Open in the reader"), () => this.#withRecord(openInReader));
      const review = button(t("Review the game"), () => this.#withRecord(openReview));
      const again = button(t("Play again"), this.#commands.rematch, primary);
      return ["over", `${game.ending.cause}.`, again, game.plies.length > 0 && review, read];
    }
    if (game.isOver) return ["", ""];
    const { coach, umpire } = this.#advisers;
    const question = umpire.news() ?? coach.warning();
    if (question) return question;
    if (game.claim) {
      return ["ask", CLAIMS[game.claim], button(t("Claim a draw"), () => game.seekDraw(), primary)];
    }
    const engine = engineOf(game.kept.game);
    if (game.offer === "declined") return ["news", t("{0} declines the draw.", engine)];
    if (!game.offer) return game.ruling ? ["news", game.ruling] : (coach.remark() ?? ["", ""]);
    if (program) return ["news", t("{0} is weighing your offer…", engine)];
    return [
      "ask",
      t("{0} offers a draw.", titleOf(other(game.turn))),
      button(t("Accept"), () => game.answerOffer(true), primary),
      button(t("Decline"), () => game.answerOffer(false)),
    ];
  }

  #headline() {
    const { ending, kept } = this.#game;
    const winner = SIDES[["1-0", "0-1"].indexOf(ending?.result ?? "")];
    if (!winner) return el("h2", {}, t("A draw"));
    if (!kept.program) return el("h2", {}, t("{0} wins", titleOf(winner)));
    return el(
      "h2",
      {},
      winner === kept.program.side ? t("{0} wins", engineOf(kept.game)) : t("You win"),
    );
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
    return button(
      this.#game.kept.program ? t("Yes, resign") : t("{0} resigns", titleOf(side)),
      resign,
    );
  }

  /** @param {(name: string, text: string) => unknown} use */
  async #withRecord(use) {
    const { game, date } = this.#game.kept;
    try {
      const { extension, text } = await this.#game.record();
      await use(`${game}-${date.replaceAll(".", "-")}.${extension}`, text);
    } catch (error) {
      openDialog(t("Could not write the game"), el("p", {}, messageOf(error)));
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
