// Problems against the best defence, and endings against the tables.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, move, restart, seePiece, seeStatus, turnTo, useApp } from "./harness.js";

const open = useApp();

const seeTask = (page, text) => page.locator(".task", { hasText: text }).waitFor();

/** The first problem of the bundled book, as the program has it. */
async function openProblem(t) {
  const page = await open(t, "#/book/draughts-problems");
  await turnTo(page, "Problem 1");
  const { steps } = await ask(page, "/api/books/draughts-problems/sections/3");
  const line = [];
  for (let at = steps[0].next[0]; at; at = steps[at].next[0]) line.push(steps[at].motion);
  const { moves } = await ask(page, `/api/position?game=german&fen=${steps[0].scene.fen}`);
  return { page, line, wrong: moves.find((it) => it.move !== line[0].move) };
}

test("a problem is solved on the board, and stays solved after a restart", async (t) => {
  const { page, line } = await openProblem(t);
  await page.getByText("Rebuilt from the moves. The added").waitFor();
  for (const [ply, motion] of line.entries()) {
    if (ply % 2 === 1) continue;
    await seeTask(page, ply === 0 ? "Your move" : "next move");
    await move(page, ...motion.paths[0]);
    await page.locator(".log .right, .task[data-state=solved]").first().waitFor();
  }
  await seeStatus(page, "Solved!");
  await page.locator(".contents .solved").waitFor();
  await restart(page);
  await page.locator(".contents .solved").waitFor();
});

test("a wrong move is refuted, and hints lead to the key", async (t) => {
  const { page, line, wrong } = await openProblem(t);
  await move(page, ...wrong.paths[0]);
  await seeTask(page, `Not ${wrong.text}.`);
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("button", { name: "Hint" }).click();
  await page.locator(".hint").waitFor();
  for (const words of ["Move the piece on", `Play ${line[0].text}.`]) {
    await page.getByRole("button", { name: "Another hint" }).click();
    await page.locator(".hint", { hasText: words }).waitFor();
  }
  assert.equal(await page.locator(".contents .solved").count(), 0);
});

test("a move that throws an ending away is pointed out at once", async (t) => {
  const page = await open(t, "#/book/chess-endings");
  await turnTo(page, "the king goes first");
  await seeTask(page, "With perfect play White wins");
  await move(page, "e3", "f2");
  await seeTask(page, "That lets the win slip");
  await page.getByRole("button", { name: "Try again" }).click();
  await move(page, "e3", "e4");
  await seeTask(page, "Perfect play needs");
});

test("a position within the tables shows each move's outcome, and the opposition", async (t) => {
  const page = await open(t, "#/explore?game=german&fen=W:W22:B6");
  await page.locator(".tables", { hasText: "Black wins in 3 moves" }).waitFor();
  await page.locator(".tables", { hasText: "Black has the opposition" }).waitFor();
  await page.getByRole("button", { name: "22-18 loses in 2" }).click();
  await seePiece(page, "white-man", 18);
});
