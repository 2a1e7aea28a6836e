// The bundled courses, as a beginner goes through them.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  move,
  openBook,
  seePiece,
  seeSection,
  seeStatus,
  squaresIn,
  turnTo,
  useApp,
} from "./harness.js";

const open = useApp();

const seeDone = (page, heading, state) =>
  page.locator(".contents a", { hasText: heading }).locator(`.${state}`).waitFor();

test("a chess lesson is read to its end and its exercise solved", async (t) => {
  const page = await open(t);
  await openBook(page, "A First Course in Chess");
  await turnTo(page, "The board");
  await page.getByRole("button", { name: "Forward" }).click();
  await seePiece(page, "white-pawn", "e4");
  await seeDone(page, "The board", "read");

  await page.locator(".neighbours [rel=next]").click();
  await seeSection(page, "Find the square");
  await move(page, "e2", "e4");
  await page.locator(".task", { hasText: "That is e4." }).waitFor();
  await page.getByRole("button", { name: "Try again" }).click();
  await move(page, "d2", "d4");
  await seePiece(page, "black-pawn", "d5");
  await page.getByRole("button", { name: "Hint" }).click();
  await page.locator(".hint", { hasText: "Start from c2." }).waitFor();
  await move(page, "c2", "c4");
  await seeStatus(page, "Solved!");
  await seeDone(page, "Find the square", "solved");

  await page.getByRole("link", { name: "Continue" }).click();
  await seeSection(page, "The pieces");
});

test("a draughts exercise is solved jump by jump, or by the end square", async (t) => {
  const page = await open(t);
  await openBook(page, "A First Course in Draughts");
  await turnTo(page, "The long way round");
  await move(page, 30, 23);
  await seeStatus(page, "The capture is not finished");
  await move(page, 14, 7, 16);
  await seeStatus(page, "Solved!");
  await seeDone(page, "The long way round", "solved");

  await page.getByRole("button", { name: "Try it again" }).click();
  await move(page, 30, 16);
  await seePiece(page, "white-man", 16);
  await seeStatus(page, "Solved!");
});

test("a pawn is promoted to the piece that is chosen", async (t) => {
  const page = await open(t, "#/book/chess-course");
  await turnTo(page, "Not a queen");
  await move(page, "e7", "e8");
  await page.getByRole("button", { name: "Promote to a knight" }).click();
  await seePiece(page, "white-knight", "e8");
  await seePiece(page, "black-king", "f7");
});

test("a refused chess move names the rule and draws it", async (t) => {
  const page = await open(t, "#/book/chess-course/1");
  for (const squares of ["e2 e4", "d7 d6", "f1 b5", "b8 c6", "a2 a3", "c6 d4"]) {
    await move(page, ...squares.split(" "));
  }
  await seeStatus(page, "Your knight is pinned by the bishop on b5.");
  assert.deepEqual(await squaresIn(page, "refused"), ["b5"]);
  await page.locator("game-board .mark.red").first().waitFor({ state: "attached" });
  await seePiece(page, "black-knight", "c6");
});

test("a refused draughts move names the capture that is due", async (t) => {
  const page = await open(t, "#/book/draughts-course");
  await turnTo(page, "Capturing backwards");
  await move(page, 30, 26);
  await seeStatus(page, "You must capture: 14 takes 18.");
  assert.deepEqual(await squaresIn(page, "refused"), ["14", "18"]);
});
