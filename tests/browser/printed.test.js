// A PDF beside the board: clicking what is printed, mending it, and pasting a picture of a board.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { allSaved, PROGRAM, press, restart, secondTab, seePiece, useApp } from "./harness.js";

// The first diagram lacks the rook that its moves need, and the last moves have no diagram at all.
const BOOK = `[Book "Mates"]
[Heading "The back rank"]

{A rook must not leave its post. [%diagram 6k1/5ppp/8/8/8/r7/5PPP/6K1 w - - 0 1]
1. Rd7 Ra1+ 2. Rd1 Rxd1#} *

[Heading "A short game"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[Heading "From memory"]

{The ending was decided like this: 51. Kb6 Kb8 52. Rh8#} *
`;

function made(words, input) {
  return execFileSync(PROGRAM, [...words, "-o", "-"], { input });
}

const open = useApp({ texts: { "mates.pdf": made(["publish", "-", "--to", "pdf"], BOOK) } });

async function openPage(context, sought) {
  const page = await open(context);
  await page.locator(".card.book", { hasText: /^Mates/ }).click();
  await turnTo(page, sought);
  return page;
}

/** Turns to the first page that has a button of this name. */
async function turnTo(page, name) {
  const field = page.getByRole("spinbutton", { name: "Page" });
  for (let number = 1; number <= Number(await field.getAttribute("max")); number += 1) {
    const answered = page.waitForResponse((it) => it.url().endsWith(`/pages/${number}`));
    await field.fill(String(number));
    await field.dispatchEvent("change");
    if (JSON.stringify(await (await answered).json()).includes(name)) return;
  }
  assert.fail(`No page has ${name}`);
}

function printed(page, name) {
  return page.locator(".spots").getByRole("button", { name }).first();
}

test("a printed move is clicked where it stands", async (context) => {
  const page = await openPage(context, "c4");
  await printed(page, /♗c4/).click();
  await seePiece(page, "white-bishop", "c4");
  await page.keyboard.press("ArrowRight");
  await page.locator(".spots [aria-current][aria-label*=c6]").waitFor();

  await press(page, "Show the printed page");
  await page.locator(".section-text .move[aria-current]", { hasText: "Nc6" }).waitFor();
});

test("a mended square brings its moves alive, in every tab and after a restart", async (context) => {
  const page = await openPage(context, "d7");
  const tab = await secondTab(page);
  await turnTo(tab, "d7");
  await printed(page, "Diagram").click();
  await seePiece(page, "black-rook", "a3");
  await press(page, "Row 8, square 4: empty");
  await page.getByRole("group", { name: "Piece to place" }).getByTitle("white rook").click();
  await seePiece(page, "white-rook", "d1");
  await printed(tab, /^♖a1\+$/).click();
  await seePiece(tab, "white-rook", "d7");

  await allSaved(page);
  await restart(page);
  await turnTo(page, "d7");
  await printed(page, "Diagram").click();
  await seePiece(page, "white-rook", "d1");
  await press(page, "Take back my corrections");
  await page.getByRole("button", { name: "Row 8, square 4: empty" }).waitFor();
});

test("moves without a diagram are given their position", async (context) => {
  const page = await openPage(context, "b6");
  await printed(page, /^Give 51/).click();
  await page.getByLabel("FEN").fill("k7/8/2K5/8/8/8/8/7R w - - 0 51");
  await press(page, "Use it");
  await printed(page, /^♖h8#$/).click();
  await seePiece(page, "white-rook", "h8");
});

test("a pasted picture of a board can be played from", async (context) => {
  const page = await open(context);
  const fen = "r3k3/1p3p2/8/3N4/8/8/1P3PP1/6K1 w - - 0 1";
  const bytes = [...made(["diagram", "--fen", fen, "--flip", "--to", "png", "--width", "480"])];
  await page.evaluate((bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png"));
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, bytes);
  await seePiece(page, "white-knight", "d5");
  await page.locator(".mend-bar").getByRole("link", { name: "Play" }).click();
  await page.waitForURL(/#\/play\?.*r3k3/);
});
