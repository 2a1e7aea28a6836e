// Starts the app, and shows the page that the address names.

import { log } from "/components/announce.js";
import { callsStrip } from "/components/calls.js";
import { button } from "/components/icons.js";
import { acceptDropsAndPastes } from "/components/open.js";
import { bar, notice, setTitle } from "/components/shell.js";
import { unsavedStrip } from "/components/unsaved.js";
import { messageOf } from "/lib/http.js";
import { currentRoute } from "/lib/routes.js";
import { isGuest, visit } from "/lib/visit.js";
import { t } from "/lib/words.js";
import { el, fill } from "/press/dom.js";

/**
 * A page is a custom element, made afresh for each address. One that has a `follow` method is
 * first offered the new address, and stays if it answers true. One that has `receive` is given
 * the files that are dropped on it, and one that has `paste` is offered pasted text likewise.
 * @typedef {HTMLElement & {
 *   follow?: (parts: string[]) => boolean,
 *   receive?: (files: File[]) => unknown,
 *   paste?: (text: string) => boolean,
 * }} Page
 */

/**
 * The element and module of each page, by the first part of the address. A page reads the rest
 * with `currentRoute()`; it also gets each query parameter that it lists as an attribute.
 * @type {Map<string | undefined, { tag: string, module: string, parameters?: string[] }>}
 */
const PAGES = new Map([
  [undefined, { tag: "shelf-page", module: "/pages/shelf/page.js" }],
  ["book", { tag: "reader-page", module: "/pages/reader/page.js" }],
  ["edit", { tag: "workbench-page", module: "/pages/workbench/page.js" }],
  ["explore", { tag: "workbench-page", module: "/pages/workbench/page.js" }],
  ["proof", { tag: "proof-page", module: "/pages/proof/page.js" }],
  ["library", { tag: "library-page", module: "/pages/library/page.js" }],
  ["player", { tag: "player-page", module: "/pages/prepare/player.js" }],
  ["repertoire", { tag: "repertoire-page", module: "/pages/prepare/repertoire.js" }],
  ["search", { tag: "search-page", module: "/pages/search/page.js" }],
  ["play", { tag: "play-page", module: "/pages/play/page.js", parameters: ["game", "fen"] }],
  ["trash", { tag: "trash-page", module: "/pages/trash/page.js" }],
  ["practise", { tag: "practise-page", module: "/pages/train/overview.js" }],
  ["train", { tag: "train-page", module: "/pages/train/page.js" }],
  ["tactics", { tag: "train-page", module: "/pages/train/page.js" }],
  ["fresh", { tag: "train-page", module: "/pages/train/page.js" }],
  ["ending", { tag: "train-page", module: "/pages/train/page.js" }],
  ["drill", { tag: "drill-page", module: "/pages/train/drill.js" }],
  ["club", { tag: "club-page", module: "/pages/club/page.js" }],
  ["marks", { tag: "marks-page", module: "/pages/club/marks.js" }],
  ["homework", { tag: "homework-page", module: "/pages/club/homework.js" }],
  ["lesson", { tag: "lesson-page", module: "/pages/club/lesson.js" }],
]);
/** The program would refuse a guest all that these ask for. */
const FOR_HOST = ["edit", "explore", "proof", "library", "player", "repertoire", "search", "marks"];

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
  if (isGuest && FOR_HOST.includes(parts[0]))
    return fill(main, notice(t("No such page"), t("Only the host can do this.")));
  try {
    await import(known.module);
  } catch (error) {
    // `retryButton` presses itself, and could reload without end for a script that never comes.
    const again = button(t("Try again"), () => location.reload(), { kind: "primary" });
    return fill(main, notice(t("This page did not load"), messageOf(error), again));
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

document.body.append(bar, unsavedStrip, main, log);
addEventListener("hashchange", showPage);
if (!isGuest) acceptDropsAndPastes(shownPage);
showPage();
if (visit.is_sharing) main.before(callsStrip());
