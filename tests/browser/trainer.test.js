// Spaced repetition, fresh exercises and the drill.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  choose,
  move,
  openBook,
  press,
  restart,
  saved,
  seePiece,
  seeStatus,
  square,
  type,
  useApp,
  visit,
} from "./harness.js";

const DAY_MS = 86_400_000;

const open = useApp({
  texts: {
    "london.pgn": `[Book "London"]\n\n1. d4 d5 (1... Nf6 2. Bf4 d5 3. e3) 2. Bf4 Nf6 3. e3 *`,
    "short.pdn": `[Book "A short game"]\n[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1. 22-18 11-15 2. 18x11 8x15 1-0`,
    "mine.pgn": `[Book "Mine"]\n[White "You"]\n[Black "A friend"]\n[FEN "r3k3/8/8/4p3/3Q4/8/P7/4K3 w - - 0 1"]\n\n1. a3 exd4 *`,
  },
});

const see = (page, text) => page.getByText(text).first().waitFor();
const asked = (page, words) =>
  page.locator("train-page:has(.task[data-state=asking]) .standing", { hasText: words }).waitFor();

async function practise(page, title, cards, ...choices) {
  await openBook(page, title);
  await press(page, "Practise");
  for (const choice of choices) await choose(page, choice);
  await page.locator("dialog .tally", { hasText: cards }).waitFor();
  await press(page, "Begin");
}

test("a repertoire counts a transposition once, and comes due when the clock is moved on", async (t) => {
  const page = await open(t);
  await practise(page, "London", "4 cards");
  await asked(page, "4 new");
  await move(page, "e2", "e4");
  await seeStatus(page, "Try another move");
  await move(page, "d2", "d4");
  await see(page, "It comes again today.");
  await press(page, "Next");
  for (const [left, answer] of [
    ["3 new", "Bf4"],
    ["2 new", "e3"],
    ["1 new", "Bf4"],
    [/^1 to repeat$/, "d4"],
  ]) {
    await asked(page, left);
    await type(page, answer);
  }
  await see(page, "That is all for today");

  await visit(page, "#/");
  await restart(page);
  await page.getByRole("link", { name: /Nothing is due today.*4 of 4 known/ }).waitFor();
  await page.clock.setSystemTime(Date.now() + DAY_MS);
  await page.reload();
  await page.getByRole("link", { name: /Due today.*1 to repeat/ }).waitFor();
  await page.clock.setSystemTime(Date.now() + 3 * DAY_MS);
  await page.reload();
  await page.getByRole("link", { name: /Due today.*4 to repeat/ }).click();
  await asked(page, "4 to repeat");
});

test("an edit to a book keeps the progress of what did not change", async (t) => {
  const page = await open(t);
  await openBook(page, "London");
  await press(page, "More");
  await press(page, "Edit a copy");
  await page.getByRole("link", { name: "Read", exact: true }).click();
  const editor = page.url().replace("#/book", "#/edit");
  await press(page, "Practise");
  await press(page, "Begin");
  await asked(page, "4 new");
  await move(page, "d2", "d4");
  await asked(page, "3 new");

  await page.goto(editor);
  await page.locator(".section-text .move", { hasText: "d4" }).click();
  await move(page, "f7", "f5");
  await page.locator(".section-text .move", { hasText: "f5" }).waitFor();
  await move(page, "c1", "g5");
  await page.locator(".section-text .move", { hasText: "Bg5" }).waitFor();
  await visit(page, "#/practise");
  await see(page, "1 of 5 known");
  await press(page, "Remove London");
  await press(page, "Remove the deck");
  await see(page, "Open any book and choose Practise.");
});

test("a game is guessed move by move, and a chapter's problems are solved", async (t) => {
  const page = await open(t);
  await practise(page, "A short game", "2 cards", "Guess the move", "Black");
  await asked(page, "2 new");
  await seePiece(page, "white-man", 18);
  await move(page, 11, 15);
  await asked(page, "1 new");
  await press(page, "Hint");
  await move(page, 8, 15);
  await see(page, "It comes again in 1 day.");

  await visit(page, "#/book/draughts-problems/3");
  await press(page, "Practise");
  await choose(page, "This chapter");
  await see(page, "25 cards");
  await press(page, "Begin");
  await asked(page, "20 new");
  for (const answer of ["9-6", "19-16", "26-23"]) {
    await type(page, answer);
    await page.locator(".log .right", { hasText: answer }).waitFor();
  }
  await type(page, "31x6");
  await see(page, "It comes again in 2 days.");
});

test("the mistakes of a reviewed game come up again", async (t) => {
  const page = await open(t);
  await openBook(page, "Mine");
  await press(page, "More");
  await press(page, "Review this game");
  await see(page, "1 mistake of yours will come up again.");
  await visit(page, "#/train");
  await see(page, "A mistake was made here.");
  await move(page, "a2", "a3");
  await page.locator(".task", { hasText: "A blunder" }).waitFor();
  await type(page, "Qxe5");
  await seeStatus(page, "Solved!");
});

test("a lesson leads to fresh exercises, which can be printed", async (t) => {
  const page = await open(t, "#/book/chess-course");
  await page.locator(".contents a", { hasText: /^Checkmate$/ }).click();
  const made = page.waitForResponse("**/mate-in-1/exercise");
  await page.getByRole("link", { name: "Practise with fresh positions" }).click();
  await type(page, (await (await made).json()).steps[1].motion.move);
  await seeStatus(page, "Solved!");
  await type(page, "next");
  await asked(page, "1 of 1 at the first try");
  const { name, text } = await saved(page, "Print a sheet");
  assert.deepEqual([name, text.slice(0, 4)], ["Mate in one.pdf", "%PDF"]);
});

test("the drill asks for squares by number, and for the names of circled ones", async (t) => {
  const page = await open(t, "#/drill?game=german");
  for (let left = 16; left > 0; left--) {
    const wanted = Number((await page.locator(".question").textContent()).slice("Find ".length));
    await square(page, left > 1 ? wanted : (wanted % 32) + 1).click();
  }
  await see(page, "15 of 16 right");
  await visit(page, "#/drill?game=chess");
  await choose(page, "Name the square");
  const circled = await page.locator(".mark.blue").getAttribute("data-mark");
  await page.getByLabel("The square’s name").fill(circled);
  await page.keyboard.press("Enter");
  await see(page, `Right: ${circled}.`);
});
