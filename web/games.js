// The games and rule sets that the program knows.

import { el } from "/press/dom.js";
import { request } from "./api.js";

/** @import { Family } from "/press/types.js" */

/** @type {{ game: string, title: string, family: Family }[]} */
export const GAMES = (await request("/api/play")).games;

/** @param {string} game */
export function familyOf(game) {
  return GAMES.find((entry) => entry.game === game)?.family;
}

/** @param {string} game */
export function titleOfGame(game) {
  return GAMES.find((entry) => entry.game === game)?.title ?? game;
}

/**
 * A list to choose a game from.
 * @param {string} chosen
 * @param {string} [any] The words for choosing none.
 */
export function gameSelect(chosen, any) {
  const options = [...(any ? [{ game: "", title: any }] : []), ...GAMES];
  return el(
    "select",
    { name: "game" },
    ...options.map(({ game, title }) =>
      el("option", { value: game, selected: game === chosen }, title),
    ),
  );
}
