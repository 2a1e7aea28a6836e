// The coach, in a game against the program.

import { test } from "node:test";
import { move, press, seeNote, seePiece, seeStatus, startGame, useApp } from "./harness.js";

const open = useApp();

async function start(t, game, fen) {
  const page = await open(t, `#/play?${new URLSearchParams({ game, fen })}`);
  await startGame(page, "A coach");
  return page;
}

test("the coach says what is hanging, hints in steps and warns of a blunder", async (t) => {
  const page = await start(t, "chess", "r3k3/pp6/8/4p3/3Q4/8/PP6/4K3 w - - 0 1");
  await seeNote(page, "Your queen on d4 is attacked by the pawn on e5, and nothing defends it.");
  for (const hint of [/captures|in danger/, "Move the queen on d4.", "Try Q"]) {
    await press(page, "Hint");
    await seeStatus(page, hint);
  }
  await move(page, "a2", "a3");
  await seeNote(page, "Careful! Black could then take your queen on d4.");
  await press(page, "Try another move");
  await seePiece(page, "white-pawn", "a2");
  await move(page, "b2", "b3");
  await press(page, "Play it anyway");
  await page.locator(".scoresheet button").nth(1).waitFor();
});

test("the coach sees a shot coming in draughts, and lets a sound move pass", async (t) => {
  const page = await start(t, "english", "B:W22,26,30,32:B3,4,14,16");
  await seeNote(page, "White threatens a shot: 22-18 gives a piece away, and wins more back.");
  await move(page, 16, 20);
  await page.locator(".scoresheet button").nth(1).waitFor();
});
