// Starts the app, and shows the page that the address names.

import { el, fill } from "/press/dom.js";
import { messageOf } from "./api.js";
import { acceptDropsAndPastes } from "./open.js";
import { currentRoute } from "./routes.js";
import { bar, notice, setTitle } from "./shell.js";
import { log } from "./voice/announce.js";
import { t } from "./words.js";

/**
 * A page is a custom element, made afresh for each address. One that has a `follow` method is
 * first offered the new address, and stays if it answers true. One that has `receive` is given
 * the files that are dropped on it.
 * @typedef {HTMLElement & {
 *   follow?: (parts: string[]) => boolean,
 *   receive?: (files: File[]) => unknown,
 * }} Page
 */

/**
 * The element and module of each page, by the first part of the address. A page reads the rest
 * with `currentRoute()`; it also gets each query parameter that it lists as an attribute.
 * @type {Map<string | undefined, { tag: string, module: string, parameters?: string[] }>}
 */
const PAGES = new Map([
  [undefined, { tag: "shelf-page", module: "./shelf/page.js" }],
  ["book", { tag: "reader-page", module: "./reader/page.js" }],
  ["edit", { tag: "editor-page", module: "./editor/page.js" }],
  ["proof", { tag: "proof-page", module: "./proof/page.js" }],
  ["library", { tag: "library-page", module: "./library/page.js" }],
  ["explore", { tag: "explore-page", module: "./lookup/page.js", parameters: ["game", "fen"] }],
  ["play", { tag: "play-page", module: "./play/page.js", parameters: ["game", "fen"] }],
  ["practise", { tag: "practise-page", module: "./train/overview.js" }],
  ["train", { tag: "train-page", module: "./train/page.js" }],
  ["fresh", { tag: "train-page", module: "./train/page.js" }],
  ["drill", { tag: "drill-page", module: "./train/drill.js" }],
]);

const main = el("main", { tabindex: -1 });

function shownPage() {
  return /** @type {Page | null} */ (main.firstElementChild);
}

async function showPage() {
  const address = location.hash;
  const { parts, query } = currentRoute();
  if (shownPage()?.follow?.(parts)) return;
  const known = PAGES.get(parts[0]);
  setTitle("");
  if (!known)
    return fill(main, notice(t("No such page"), t("This address leads nowhere in Dufresne.")));
  try {
    await import(known.module);
  } catch (error) {
    return fill(main, notice(t("This page did not load"), messageOf(error)));
  }
  if (location.hash !== address) return;
  const page = document.createElement(known.tag);
  for (const [name, value] of query) {
    if (known.parameters?.includes(name)) page.setAttribute(name, value);
  }
  // The link that led here is gone, and would leave the keyboard nowhere.
  if (shownPage()) main.focus({ preventScroll: true });
  fill(main, page);
  main.scrollTo(0, 0);
}

document.body.append(bar, main, log);
addEventListener("hashchange", showPage);
acceptDropsAndPastes(shownPage);
showPage();
