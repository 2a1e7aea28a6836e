// <proof-page>: a book's file beside the board, with what is wrong in it. Its address is #/proof/BOOK.

import { BoardPanel } from "/components/board/panel.js";
import { button, iconButton } from "/components/icons.js";
import { placingLine } from "/components/placing.js";
import { whenRestored } from "/components/restoring.js";
import { isTyping, notice, setTitle, waiting } from "/components/shell.js";
import { toast } from "/components/toast.js";
import { position, post, postForFile } from "/lib/api.js";
import { addressOf, followBook } from "/lib/books.js";
import { download } from "/lib/download.js";
import { messageOf, request } from "/lib/http.js";
import { bookAddress, currentRoute } from "/lib/routes.js";
import { followMemory, recall } from "/lib/store.js";
import { t } from "/lib/words.js";
import { el, fill } from "/press/dom.js";
import { arrowsAlong } from "/press/marks.js";
import { choicesName, keysOf, Remark } from "./remark.js";
import { sourceWith } from "./source.js";

/** @import { Claims, Proofs } from "/lib/wire.js" */

class ProofPage extends HTMLElement {
  #book = currentRoute().parts[1] ?? "";
  #panel = new BoardPanel();
  #alive = new AbortController();
  #count = el("span", { class: "count", role: "status" });
  #file = "";
  /** @type {string | null} */
  #source = null;
  /** @type {Remark[]} */
  #remarks = [];
  #at = 0;
  #test = button(t("Test the claims"), () => this.#testClaims());
  #save = button("", () => this.#saveCopy(), { kind: "primary" });

  async connectedCallback() {
    fill(this, waiting(t("Proofreading…")));
    this.#panel.board.set({ movable: "none" });
    const { signal } = this.#alive;
    addEventListener("keydown", (event) => this.#useKey(event), { signal });
    followMemory(
      (name) => name === choicesName(this.#book),
      () => this.#restore(this.#at),
      signal,
    );
    followBook(this.#book, () => this.#refresh(), signal);
    try {
      await whenRestored(this.#book, (strip) => fill(this, strip), signal);
      this.#layOut(await request(`${addressOf(this.#book)}/proofs`));
    } catch (error) {
      fill(this, notice(t("This book cannot be proofread"), messageOf(error)));
    }
  }

  disconnectedCallback() {
    this.#alive.abort();
  }

  /** The file may have been corrected in a text editor. */
  async #refresh() {
    /** @type {Proofs | null} */
    const proofs = await request(`${addressOf(this.#book)}/proofs`).catch(() => null);
    if (proofs && proofs.source !== this.#source) this.#layOut(proofs, this.#at);
  }

  /**
   * @param {Proofs} proofs
   * @param {number} [at] The finding to show. By default it is the first error.
   */
  #layOut({ title, file, source, findings, claims, placing }, at) {
    if (!this.isConnected) return;
    [this.#file, this.#source] = [file, source];
    this.#remarks = keysOf(findings).map(
      (key, index) =>
        new Remark(findings[index], { book: this.#book, key }, () => this.#show(index)),
    );
    const back = el("a", { class: "button quiet", href: bookAddress(this.#book) }, t("Read"));
    setTitle(t("Proofreading {0}", title), back);
    const steps = el(
      "div",
      { class: "stepper" },
      iconButton("back", t("Previous finding"), () => this.#show(this.#at - 1), "←"),
      this.#count,
      iconButton("forward", t("Next finding"), () => this.#show(this.#at + 1), "→"),
    );
    const tested = claims && el("p", { class: "claims" }, wordsFor(claims));
    const tools = el("div", { class: "actions" }, tested || this.#test, this.#save);
    const board = el(
      "div",
      { class: "board-column" },
      this.#panel,
      steps,
      tools,
      placingLine(this.#book, placing),
    );
    const clean = findings.length === 0 && el("p", { class: "clean" }, t("Nothing is wrong here."));
    const pane = el("div", { class: "text-pane" }, clean, sourceWith(source, this.#remarks));
    fill(this, el("div", { class: "board-layout" }, board, pane));
    const firstError = findings.findIndex(({ severity }) => severity === "error");
    this.#restore(at ?? Math.max(firstError, 0));
  }

  /** @param {number} index Of the finding to show. */
  #restore(index) {
    const choices = recall(choicesName(this.#book), {});
    for (const remark of this.#remarks) remark.restore(choices);
    this.#show(index);
  }

  /** @param {number} index */
  #show(index) {
    const remarks = this.#remarks;
    this.#at = Math.max(Math.min(index, remarks.length - 1), 0);
    const repairs = remarks.filter((remark) => remark.accepted).length;
    fill(this.#save, t("Save a copy with {0} repairs", repairs));
    this.#save.hidden = !remarks.some((remark) => remark.finding.repair);
    this.toggleAttribute("clean", remarks.length === 0);
    if (remarks.length === 0) return;
    fill(this.#count, t("Finding {0} of {1}", this.#at + 1, remarks.length));
    for (const remark of remarks) remark.select(remark === remarks[this.#at]);
    this.#draw(remarks[this.#at]);
  }

  /** @param {Remark} remark */
  async #draw(remark) {
    const { finding, accepted, path } = remark;
    const fen = (accepted ?? finding).fen;
    const shown = await position(finding.game, fen ?? undefined).catch(() => null);
    if (!shown || remark !== this.#remarks[this.#at]) return;
    this.#panel.show(shown, { marks: arrowsAlong(path, "green") });
    if (finding.refusal && !accepted) this.#panel.board.refuse(finding.refusal);
  }

  /** @param {KeyboardEvent} event */
  #useKey(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // Among the repairs these keys still step through the findings, and up and down choose.
    const radio = event.target instanceof HTMLElement && event.target.closest(".repairs");
    if (!by || event.altKey || (isTyping(event) && !radio)) return;
    event.preventDefault();
    this.#show(this.#at + by);
    if (radio) this.#remarks[this.#at].focus();
  }

  async #testClaims() {
    this.#test.disabled = true;
    fill(this.#test, t("Testing the claims…"));
    try {
      this.#layOut(await post(`${addressOf(this.#book)}/proofs`, {}, this.#alive.signal));
    } catch (error) {
      if (this.isConnected) toast(messageOf(error));
    }
    this.#test.disabled = false;
    fill(this.#test, t("Test the claims"));
  }

  async #saveCopy() {
    const findings = this.#remarks.flatMap((remark) => remark.accepted ?? []);
    try {
      const copy = await postForFile(`${addressOf(this.#book)}/corrected`, { findings });
      download(this.#file.replace(/(\.\w+)?$/, "-corrected$1"), await copy.blob());
    } catch (error) {
      toast(messageOf(error));
    }
  }
}

/** @param {Claims} claims */
function wordsFor({ proved, refuted, open }) {
  return t(
    "{0} claims: {1} proved, {2} refuted, {3} beyond the search",
    proved + refuted + open,
    proved,
    refuted,
    open,
  );
}

customElements.define("proof-page", ProofPage);
