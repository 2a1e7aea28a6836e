// The strip that shows while a book's lost diagrams are being rebuilt.

import { el, fill } from "/press/dom.js";
import { request } from "../api.js";

/** @typedef {{ tables: boolean, share: number, failure: string | null }} Stage */

const POLL_MS = 700;

/**
 * @param {string} book
 * @param {AbortSignal} signal
 * @param {() => void} done
 */
export function restoringStrip(book, signal, done) {
  const [words, bar] = [el("p"), el("progress", { "aria-label": "Rebuilding" })];
  const strip = el("div", { class: "restoring" }, words, bar);
  const poll = async () => {
    /** @type {Stage | null | undefined} */
    const stage = await request(`/api/books/${book}/restoring`, { signal }).catch(() => undefined);
    if (!stage) {
      strip.remove();
      return stage === null && done();
    }
    if (stage.failure) return fill(strip, `The diagrams could not be rebuilt. ${stage.failure}`);
    const work = stage.tables ? "Building endgame tables to prove" : "Rebuilding";
    fill(words, `${work} the lost diagrams. You can read on; it is done only once.`);
    bar.value = stage.share;
    setTimeout(poll, POLL_MS);
  };
  poll();
  return strip;
}
