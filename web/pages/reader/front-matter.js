// The fields for a published book's cover and first pages. The words are remembered for each book.

import { recall, remember } from "/lib/store.js";
import { t } from "/lib/words.js";
import { el } from "/press/dom.js";

/** @type {[name: string, label: string, rows: number][]} */
const FIELDS = [
  ["author", t("Author"), 1],
  ["subtitle", t("Subtitle"), 1],
  ["imprint", t("Imprint: publisher, copyright, ISBN"), 3],
  ["dedication", t("Dedication"), 2],
  ["foreword", t("Foreword"), 5],
];

export class FrontMatter {
  #cover = el("input", { type: "file", accept: "image/png,image/jpeg,image/gif,image/webp" });
  #usesBoard = el("input", { type: "checkbox" });
  #fields;

  /** @param {string} book */
  constructor(book) {
    const memory = `front.${book}`;
    /** @type {Record<string, string>} */
    const known = recall(memory, {});
    this.#fields = FIELDS.map(([name, , rows]) => {
      const field = rows > 1 ? el("textarea", { name, rows }) : el("input", { name, type: "text" });
      field.value = known[name] ?? "";
      field.addEventListener("input", () => remember(memory, { [name]: field.value }));
      return field;
    });
    this.element = el(
      "details",
      { class: "front-matter" },
      el("summary", {}, t("Cover and front matter")),
      el("label", {}, t("Picture for the cover"), this.#cover),
      el(
        "label",
        { class: "tick" },
        this.#usesBoard,
        t("Show the board’s position on the title page"),
      ),
      ...FIELDS.map(([, label], index) => el("label", {}, label, this.#fields[index])),
    );
  }

  /**
   * What is sent with the order.
   * @param {{ game: string, fen: string }} board
   */
  async order({ game, fen }) {
    const given = this.#fields.filter((it) => it.value.trim()).map((it) => [it.name, it.value]);
    const file = this.#cover.files?.[0];
    return {
      ...Object.fromEntries(given),
      cover: file && (await inBase64(file)),
      cover_position: this.#usesBoard.checked ? { game, fen } : undefined,
    };
  }
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result).split(",")[1] ?? ""));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}
