// Has the engine go through a game, and opens the annotated copy.

import { el, fill } from "/press/dom.js";
import { messageOf, post } from "../api.js";
import { bookAddress, PRACTISE_ADDRESS } from "../routes.js";
import { openDialog } from "../shell.js";
import { toast } from "../toast.js";
import { t } from "../words.js";

/**
 * Closing the dialog stops the review.
 * @param {string} book
 * @param {number} section
 */
export async function reviewGame(book, section) {
  const waiting = new AbortController();
  const text = t("The engine is going through every move. A game takes about ten seconds.");
  const body = el(
    "div",
    {},
    el("p", { role: "status" }, text),
    el("progress", { class: "endless", "aria-hidden": "true" }),
  );
  const dialog = openDialog(t("Reviewing the game"), body);
  dialog.addEventListener("close", () => waiting.abort());
  try {
    const address = `/api/books/${encodeURIComponent(book)}/sections/${section}/review`;
    const { id, mistakes } = await post(address, {}, waiting.signal);
    dialog.close();
    location.hash = bookAddress(id, 1);
    const link = el("a", { href: PRACTISE_ADDRESS }, t("Practise"));
    if (mistakes > 0) toast(link, ": ", t("{0} mistakes of yours will come up again.", mistakes));
  } catch (error) {
    fill(body, el("p", { class: "trouble" }, messageOf(error)));
  }
}
