// Reading a file of one's own beside the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  move,
  openBook,
  seePiece,
  seeSection,
  square,
  squaresIn,
  turnTo,
  useApp,
} from "./harness.js";

const NOTES = `[Book "Club notes"]
[Heading "An open game"]
[HeadingLevel "1"]

{Before the first move.} 1. e4 {The king's pawn. [#] [%cal Gg1f3]} e5
(1... c5 {The Sicilian.} 2. c3) 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O {Safe at last.} *

[Heading "<b>Bold</b> & co"]

1. d4 {<script>document.title = "run"</script><img src=x onerror="document.title = 'run'">} *
`;
const open = useApp({
  texts: { "notes.pgn": NOTES, "game.pdn": "1. 22-18 11-15 2. 18x11 8x15 *" },
});

async function openNotes(t, options) {
  const page = await open(t, "#/", options);
  await openBook(page, "Club notes");
  return page;
}

const seeLit = (page, text) =>
  page.locator(".section-text [aria-current]", { hasText: text }).waitFor();

async function choose(page, name, text) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file" }).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

test("keys step through the moves, the notes follow, and the rook castles by itself", async (t) => {
  const page = await openNotes(t);
  await page.keyboard.press("ArrowRight");
  await seeLit(page, "The king's pawn.");
  await page.locator('game-board [data-mark="g1f3"]').waitFor({ state: "attached" });
  assert.deepEqual(await squaresIn(page, "last"), ["e2", "e4"]);
  await page.keyboard.press("End");
  await seeLit(page, "Safe at last.");
  await seePiece(page, "white-rook", "f1");
  await page.keyboard.press("ArrowLeft");
  await seePiece(page, "white-rook", "h1");
  await page.keyboard.press("Home");
  await seePiece(page, "white-pawn", "e2");
  await page.keyboard.press(" ");
  await seePiece(page, "black-pawn", "e5");
});

test("a diagram stands where the text marks it, and a variation can be entered and left", async (t) => {
  const page = await openNotes(t);
  const caption = await page.locator(".note .diagram figcaption").textContent();
  assert.equal(caption, "After 1.\u00a0e4 · Black to move");
  await page.locator(".variation .move", { hasText: "c3" }).click();
  await seePiece(page, "black-pawn", "c5");
  await page.getByRole("button", { name: "Leave the variation" }).click();
  await seePiece(page, "black-pawn", "c7");
});

test("the address remembers the place", async (t) => {
  const page = await openNotes(t);
  await page.locator(".move", { hasText: "Nc6" }).click();
  await page.waitForURL(/\/1\/6$/);
  await page.reload();
  await seeLit(page, "Nc6");
  await seePiece(page, "black-knight", "c6");
});

test("the reader drags a move of their own, and returns to the text", async (t) => {
  const page = await openNotes(t);
  await square(page, "g1").dragTo(square(page, "h3"));
  await page.locator(".detour .own", { hasText: "Nh3" }).waitFor();
  assert.match(await page.locator(".play-on").getAttribute("href"), /fen=.*7N/);
  await page.getByRole("button", { name: "Return to the text" }).click();
  await seePiece(page, "white-knight", "g1");
});

test("Alt-click shows a piece's squares, and Ctrl-Y or Cmd-Y turns the page", async (t) => {
  const page = await openNotes(t);
  await square(page, "b8").click({ modifiers: ["Alt"] });
  assert.deepEqual(await squaresIn(page, "reach"), ["a6", "c6"]);
  for (const chord of ["Control+y", "Meta+y"]) {
    await page.keyboard.press(chord);
    await seeSection(page, "Bold");
    await page.keyboard.press("p");
    await seeSection(page, "An open game");
  }
});

test("the notation can be switched in both games", async (t) => {
  const page = await openNotes(t);
  await page.getByRole("button", { name: "Settings" }).click();
  for (const [choice, written] of [
    ["Long", "Ng1-f3"],
    ["Figurine", "♘f3"],
    ["Algebraic", "♘f3"],
  ]) {
    await page.getByLabel(choice).check();
    await page.locator(".move", { hasText: written }).waitFor();
  }
  await page.keyboard.press("Escape");
  await page.locator(".brand").click();
  await openBook(page, "game.pdn");
  await page.locator(".move", { hasText: "d4:f6" }).waitFor();
});

test("a move is made by touch on a phone", async (t) => {
  const page = await openNotes(t, { viewport: { width: 360, height: 700 }, hasTouch: true });
  await square(page, "e2").tap();
  assert.deepEqual(await squaresIn(page, "target"), ["e3", "e4"]);
  await square(page, "e4").tap();
  await seeLit(page, "The king's pawn.");
  assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth));
});

test("markup in a comment or a heading shows as text", async (t) => {
  const page = await openNotes(t);
  await turnTo(page, "<b>Bold</b> & co");
  await page.getByText('<script>document.title = "run"</script>').waitFor();
  assert.equal(await page.locator(".section-text :is(script, img, b)").count(), 0);
  assert.notEqual(await page.title(), "run");
});

test("a broken file opens as far as it can be read, with the line and the cause", async (t) => {
  const page = await open(t);
  await choose(page, "broken.pgn", '[Event "Blitz"]\n\n1. e4 e5\n2. Ke3 Nc6 *');
  const finding = page.locator(".open-section .findings .error");
  assert.match(await finding.textContent(), /line 4, column 4.*a king moves one square at a time/);
  await page.locator(".unread", { hasText: "Ke3 Nc6" }).waitFor();
});

test("a file of no known format is refused with the cause", async (t) => {
  const page = await open(t);
  await choose(page, "photo.png", "\x89PNG\r\n\x1a\n\0\0\0\0");
  const dialog = page.getByRole("dialog", { name: "Could not open photo.png" });
  await dialog.locator(".findings .error").waitFor();
});

test("a dropped file, pasted moves and a pasted position open", async (t) => {
  const page = await open(t);
  const dataTransfer = await page.evaluateHandle(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File(["1. 32-28 19-23 2. 28x19 14x23 3. 37-32 *"], "dropped.pdn"));
    return dragged;
  });
  await page.locator("shelf-page h1").dispatchEvent("drop", { dataTransfer });
  await seePiece(page, "white-man", 50);

  for (const [text, piece, on] of [
    ["1.e4 e5 2.Sf3 Sc6", "white-knight", "g1"],
    ["W:WK30:B1,9", "white-crowned-man", 30],
  ]) {
    await page.locator(".brand").click();
    await page.getByRole("button", { name: "Paste a game or position" }).click();
    await page.getByLabel("Moves or a position").fill(text);
    await page.getByRole("button", { name: "Open", exact: true }).click();
    await seePiece(page, piece, on);
  }
  await move(page, 30, 12);
  await seePiece(page, "white-crowned-man", 12);
});
