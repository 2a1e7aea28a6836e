// One finding as it stands under its line, with the choice among its repairs.

import { bookAddress } from "/lib/routes.js";
import { remember } from "/lib/store.js";
import { t } from "/lib/words.js";
import { el } from "/press/dom.js";

/** @import { Repair, ShownFinding } from "/lib/wire.js" */

const AS_PRINTED = "as printed";

let groups = 0;

/** @param {string} book */
export function choicesName(book) {
  return `proof.${book}`;
}

/**
 * What each finding's choice is remembered by. It outlasts changes elsewhere in the file.
 * @param {ShownFinding[]} findings
 */
export function keysOf(findings) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return findings.map(({ fen, printed, repair }) => {
    const key = JSON.stringify([fen, printed, repair]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return key + seen.get(key);
  });
}

export class Remark {
  /** @type {(Repair | ShownFinding)[]} */
  #repairs;
  /** An index into the repairs; past their end, the text stays as printed. */
  #choice = 0;
  /** Until the user has chosen, only a repair that is certain is taken. */
  #usual;
  #name;
  #key;
  #touched;

  /**
   * @param {ShownFinding} finding
   * @param {{ book: string, key: string }} place
   * @param {() => void} touched Called when it is clicked or its choice changes.
   */
  constructor(finding, { book, key }, touched) {
    const { severity, message, section, repair, other_repairs: others = [] } = finding;
    this.finding = finding;
    this.#name = choicesName(book);
    this.#key = key;
    this.#touched = touched;
    this.#repairs = repair === null ? [] : [finding, ...others];
    this.#usual = finding.uncertain ? this.#repairs.length : 0;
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

  /**
   * Takes the choice that was last made, in any tab.
   * @param {Record<string, string>} choices
   */
  restore(choices) {
    const chosen = this.#spellings.indexOf(choices[this.#key]);
    this.#choice = chosen < 0 ? this.#usual : chosen;
    const radio = this.element.querySelectorAll("input")[this.#choice];
    if (radio) radio.checked = true;
  }

  get #spellings() {
    return [...this.#repairs.map((it) => JSON.stringify([it.printed, it.repair])), AS_PRINTED];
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
        remember(this.#name, { [this.#key]: this.#spellings[index] });
      };
      const radio = el("input", { type: "radio", name, onclick });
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

  /** Takes the keys, or lets go of them if there is nothing to choose here. */
  focus() {
    const chosen = this.element.querySelectorAll("input")[this.#choice];
    if (chosen) chosen.focus({ preventScroll: true });
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /** @param {boolean} isSelected */
  select(isSelected) {
    const wasSelected = this.element.hasAttribute("aria-current");
    this.element.ariaCurrent = isSelected ? "true" : null;
    if (isSelected && !wasSelected) this.element.scrollIntoView({ block: "center" });
  }
}
