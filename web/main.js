// Starts the app, and shows the page that the address names.

import { el, fill } from "/press/dom.js";
import { messageOf } from "./api.js";
import { acceptDropsAndPastes } from "./open.js";
import { currentRoute } from "./routes.js";
import { bar, notice, setTitle } from "./shell.js";

/**
 * A page is a custom element, made afresh for each address. One that has a `follow` method is
 * first offered the new address, and stays if it answers true.
 * @typedef {HTMLElement & { follow?: (parts: string[]) => boolean }} Page
 */

/**
 * The element and module of each page, by the first part of the address. A page reads the rest
 * with `currentRoute()`; it also gets each query parameter that it lists as an attribute.
 * @type {Map<string | undefined, { tag: string, module: string, parameters?: string[] }>}
 */
const PAGES = new Map([
  [undefined, { tag: "shelf-page", module: "./shelf/page.js" }],
  ["book", { tag: "reader-page", module: "./reader/page.js" }],
  ["play", { tag: "play-page", module: "./play/page.js", parameters: ["game", "fen"] }],
]);

const main = el("main");

async function showPage() {
  const address = location.hash;
  const { parts, query } = currentRoute();
  const shown = /** @type {Page | null} */ (main.firstElementChild);
  if (shown?.follow?.(parts)) return;
  const known = PAGES.get(parts[0]);
  setTitle("");
  if (!known) return fill(main, notice("No such page", "This address leads nowhere in Dufresne."));
  try {
    await import(known.module);
  } catch (error) {
    return fill(main, notice("This page did not load", messageOf(error)));
  }
  if (location.hash !== address) return;
  const page = document.createElement(known.tag);
  for (const [name, value] of query) {
    if (known.parameters?.includes(name)) page.setAttribute(name, value);
  }
  fill(main, page);
  main.scrollTo(0, 0);
}

document.body.append(bar, main);
addEventListener("hashchange", showPage);
acceptDropsAndPastes();
showPage();
