// Beginning a book.

import { el } from "/press/dom.js";
import { post } from "../api.js";
import { field, openForm } from "../form.js";
import { gameSelect } from "../games.js";
import { editAddress } from "../routes.js";
import { t } from "../words.js";

export function askForNewBook() {
  const title = el("input", { type: "text", required: true, autofocus: true });
  const game = gameSelect("chess");
  const submit = async () => {
    const { id } = await post("/api/drafts", { title: title.value.trim(), game: game.value });
    location.hash = editAddress(id, 1);
  };
  const asking = { title: t("Write a book"), action: t("Begin"), submit };
  openForm(asking, field(t("Title"), title), field(t("Game of its first chapter"), game));
}
