// One finding as it stands under its line, with the choice among its repairs.

import { el } from "/press/dom.js";
import { bookAddress } from "../routes.js";
import { t } from "../words.js";

/** @import { Refusal, Square } from "/press/types.js" */
/** @import { Finding } from "../findings.js" */

/** @typedef {Pick<Finding, "line" | "column" | "printed" | "repair"> & { fen?: string }} Repair */

/**
 * @typedef {Finding & Repair & {
 *   game: string,
 *   other_repairs?: Repair[],
 *   refusal: Refusal | null,
 *   paths: Square[][],
 * }} Shown
 */

let groups = 0;

export class Remark {
  /** @type {Repair[]} */
  #repairs;
  /** An index into the repairs; past their end, the text stays as printed. */
  #choice = 0;
  #touched;

  /**
   * @param {Shown} finding
   * @param {string} book
   * @param {() => void} touched Called when it is clicked or its choice changes.
   */
  constructor(finding, book, touched) {
    const { severity, message, section, repair, other_repairs: others = [] } = finding;
    this.finding = finding;
    this.#touched = touched;
    this.#repairs = repair === null ? [] : [finding, ...others];
    const link =
      section && el("a", { href: bookAddress(book, section) }, t("Section {0}", section));
    const item = el(
      "li",
      { class: severity, onclick: () => this.#touched() },
      el("p", { class: "where" }, el("b", {}, t(severity)), link || null),
      el("p", {}, message.charAt(0).toUpperCase() + message.slice(1)),
      this.#repairs.length > 0 && this.#choices(),
    );
    this.element = el("ul", { class: "findings" }, item);
  }

  #choices() {
    const name = `repair-${++groups}`;
    const words = this.#repairs.map(({ line, printed, repair }) => [
      repair ? el("code", {}, repair) : t("Nothing"),
      ` ${t("for")} `,
      el("code", {}, printed ?? ""),
      line !== this.finding.line && ` ${t("in line {0}", String(line))}`,
    ]);
    const options = [...words, [t("Leave as printed")]].map((label, index) => {
      const onclick = () => {
        this.#choice = index;
      };
      const radio = el("input", { type: "radio", name, checked: index === 0, onclick });
      return el("label", {}, radio, el("span", {}, ...label));
    });
    return el(
      "div",
      { class: "repairs", role: "radiogroup", "aria-label": t("Repair") },
      ...options,
    );
  }

  /** The finding with the chosen repair, unless the text is to stay as printed. */
  get accepted() {
    const repair = this.#repairs[this.#choice];
    return repair ? { ...this.finding, ...repair } : null;
  }

  /** The squares that the chosen repair's move passes. */
  get path() {
    return this.finding.paths[this.#choice] ?? [];
  }

  /** @param {Shown} other */
  isAbout(other) {
    return JSON.stringify(other) === JSON.stringify(this.finding);
  }

  /**
   * Keeps the choice when the remark gets another place in the list.
   * @param {() => void} touched
   */
  moved(touched) {
    this.#touched = touched;
    return this;
  }

  /** @param {boolean} isSelected */
  select(isSelected) {
    const wasSelected = this.element.hasAttribute("aria-current");
    this.element.ariaCurrent = isSelected ? "true" : null;
    if (isSelected && !wasSelected) this.element.scrollIntoView({ block: "center" });
  }
}
