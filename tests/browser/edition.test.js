// Making an edition: proofreading, rebuilt diagrams, front matter and the published page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  choose,
  openBook,
  playMoves,
  press,
  saved,
  seePiece,
  seeSaved,
  squaresIn,
  useApp,
} from "./harness.js";

const MISPRINTED = `[Book "Proofs"]

1. e4 e5 2. Nf3 d6 3. d4 Bg5 4. dxe5 Bxf3 5. Qxf3 dxe5 *

1. e4 e5 2. Nf3 Nc6 3. Bb6 *`;

const REBUILT = `[Book "Made anew"]
[Heading "Problem 1"]
[Problem "1"]
[Exercise "White"]
[GameType "23"]
[FEN "W:W22,26,31,32:B15"]
[Candidates "W:W22,26,30,31:B15"]

{[%diagram] [%origin rebuilt g1]} 1. 22-18 15x22 2. 26x17 *`;

const PAWNS = [..."abcdefgh"];
const OPENINGS = `[Book "Openings vol.II"]\n[Heading "Preface"]\n\n{Eight ways to begin.} *\n\n${PAWNS.map(
  (file) => `[Heading "The ${file}-pawn"]\n\n1. ${file}4 *\n\n`,
).join("")}`;

const LOST = `Club Evenings\n\nProblems\n\nWhite to play and win.\n\nNo. 1\n\nNo. 2\n\nSolutions

No. 1. 22-18, 15-22, 26-10 and wins.\n\nNo. 2. 23-19, 16-23, 27-2 and wins.\n`;

const open = useApp({
  texts: {
    "proofs.pgn": MISPRINTED,
    "rebuilt.pdn": REBUILT,
    "openings.pgn": OPENINGS,
    "gap.pgn": '[Book "A gap"]\n\n{Look here:} {[%lost]} {and there.} *',
  },
});
const openLost = useApp({ texts: { "club.txt": LOST } });

async function fromMenu(page, title, item) {
  await openBook(page, title);
  await press(page, "More");
  await press(page, item);
}

test("only a certain repair is accepted in advance, and the arrows change no choice", async (t) => {
  const page = await open(t);
  await fromMenu(page, "Proofs", "Proofread");
  await page.getByRole("button", { name: "Save a copy with 1 repair" }).waitFor();
  const [certain, unsure] = [0, 1].map((it) => page.getByLabel("Leave as printed").nth(it));
  assert.ok(await unsure.isChecked());
  await certain.check();
  await page.keyboard.press("ArrowRight");
  await page.getByText("Finding 2 of 2").waitFor();
  await page.keyboard.press("ArrowLeft");
  await page.getByText("Finding 1 of 2").waitFor();
  assert.ok((await certain.isChecked()) && (await unsure.isChecked()));
});

test("the added pieces are boxed only after the attempt", async (t) => {
  const page = await open(t);
  await openBook(page, "Made anew");
  await page.locator(".task", { hasText: "play White" }).waitFor();
  assert.deepEqual(await squaresIn(page, "added"), []);
  assert.equal(await page.locator(".section-text [stroke-dasharray]").count(), 0);
  await playMoves(page, "22-18");
  await seePiece(page, "black-man", 22);
  await playMoves(page, "26-17");
  await press(page, "Show the added pieces");
  await seePiece(page, "black-man", 15);
  assert.deepEqual(await squaresIn(page, "added"), ["32"]);
});

test("the editor exchanges a rebuilt diagram", async (t) => {
  const page = await open(t);
  await fromMenu(page, "Made anew", "Edit a copy");
  await press(page, "Exchange");
  await seePiece(page, "white-man", 30);
  await press(page, "Exchange");
  await seePiece(page, "white-man", 32);
});

test("the editor sets up a lost diagram, and removes it", async (t) => {
  const page = await open(t);
  await fromMenu(page, "A gap", "Edit a copy");
  await press(page, "Set up");
  await page.getByRole("dialog").getByLabel("FEN").fill("4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
  await press(page, "Use it");
  await page.getByRole("img", { name: /rook on a1/ }).waitFor();
  await press(page, "Remove");
  await page.locator(".section-text figure").waitFor({ state: "detached" });
  await seeSaved(page);
  assert.equal(await page.locator(".section-text :is(.lost, .diagram-tools)").count(), 0);
});

test("proofreading and publishing show progress until the diagrams are there", async (t) => {
  const page = await openLost(t);
  await fromMenu(page, "Club Evenings", "Proofread");
  await page.locator("proof-page .restoring progress").waitFor();
  await page.goBack();
  await press(page, "Publish");
  await choose(page, "Web page");
  page.setDefaultTimeout(240_000);
  const saving = saved(page, "Save");
  await page.getByRole("dialog").locator(".restoring progress").waitFor();
  assert.doesNotMatch((await saving).text, /Diagram lost/);
});

test("each link of the published contents brings its own board, and prose none", async (t) => {
  const page = await open(t);
  await openBook(page, "Openings vol.II");
  await press(page, "Publish");
  await choose(page, "Web page");
  await page.getByText("Cover and front matter").click();
  await page.getByLabel("Dedication").fill("For the club");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  assert.equal(file.suggestedFilename(), "Openings vol.II.html");
  const path = `${await file.path()}.html`;
  await file.saveAs(path);
  await page.goto(pathToFileURL(path).href);
  await page.getByText("For the club").waitFor();
  for (const letter of PAWNS) {
    const turned = await page.evaluateHandle(() => ({
      done: new Promise((resolve) => addEventListener("hashchange", resolve, { once: true })),
    }));
    await page.getByRole("link", { name: `The ${letter}-pawn` }).click();
    await turned.evaluate((it) => it.done.then(() => new Promise(requestAnimationFrame)));
    await page.keyboard.press("ArrowRight");
    await seePiece(page, "white-pawn", `${letter}4`);
  }
  await page.getByRole("link", { name: "Preface" }).click();
  await page.locator(".live").waitFor({ state: "hidden" });
});
