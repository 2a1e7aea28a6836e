// Real books and game files from ../shared, in the app.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openBook, ROOT, seeSection, seeStatus, turnTo, useApp } from "../harness.js";

const open = useApp({
  files: [
    "books/rules-of-chess.hex.txt",
    "data/chess/annotated/kramnik.pgn",
    "data/draughts/pdn/wild/international-sijbrands-andreiko-1973.pdn",
  ].map((path) => join(ROOT, "../shared", path)),
});

test("the Sigma collection opens from its hex dump, and its last game ends in mate", async (t) => {
  const page = await open(t);
  await openBook(page, "Rules of Chess");
  assert.equal(await page.locator(".contents a").count(), 18);
  await page.locator(".note .diagram").waitFor();
  await page.keyboard.press("Control+y");
  await seeSection(page, "The Pieces");
  await turnTo(page, "A Sample Game");
  await page.keyboard.press("End");
  await seeStatus(page, "White wins: checkmate");
});

for (const title of ["kramnik.pgn", "sijbrands"]) {
  test(`${title} is read to the end of its first game`, async (t) => {
    const page = await open(t);
    await openBook(page, title);
    assert.ok((await page.locator(".contents a").count()) >= 20);
    await page.keyboard.press("End");
    const last = page.locator(".line > .moves > .move").last();
    assert.equal(await last.getAttribute("aria-current"), "step");
  });
}
