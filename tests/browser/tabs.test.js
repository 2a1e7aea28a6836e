// Two tabs, or two browsers, at work on the same things.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  allSaved,
  ask,
  beginBook,
  choose,
  move,
  openBook,
  press,
  programOf,
  QUICK_BROWSERS,
  secondTab,
  seeMove,
  seePiece,
  seePlies,
  seeSaved,
  seeSection,
  startGame,
  turnTo,
  useApp,
  visit,
} from "./harness.js";

const seeValue = async (field, pattern) =>
  field
    .page()
    .waitForFunction(
      ([it, source]) => new RegExp(source).test(it.value),
      [await field.elementHandle(), pattern.source],
    );

for (const browser of QUICK_BROWSERS) {
  describe(browser, () => {
    const open = useApp({ texts: { "club.pgn": '[Book "Club"]\n\n1. e4 e5 *' } }, browser);

    test("a note that is extended in two windows keeps both texts", async (t) => {
      const one = await beginBook(await open(t));
      await one.getByRole("textbox", { name: "Note" }).fill("Begin here.");
      await seeSaved(one);
      const two = await secondTab(one);
      const [first, second] = [one, two].map((page) => page.getByRole("textbox", { name: "Note" }));
      await seeValue(second, /^Begin here\.$/);

      // The second is typed before the first has paused long enough to be saved.
      const type = (field, text) =>
        field.evaluate((it, words) => {
          it.focus();
          it.value += words;
          it.dispatchEvent(new Event("input"));
        }, text);
      await Promise.all([type(first, " From one."), type(second, " From two.")]);
      for (const field of [first, second]) {
        await seeValue(field, /^Begin here\.( From one\. From two\.| From two\. From one\.)$/);
      }
      await two.keyboard.type(" And ");
      await seeValue(first, /And$/);
      await type(first, "!");
      await seeValue(second, /And! $/);
      await two.keyboard.type("on.");
      await seeValue(first, /^Begin here\. From \w+\. From \w+\. And! on\.$/);
    });

    test("words go on being typed while another tab deletes their section", async (t) => {
      const one = await beginBook(await open(t));
      await press(one, "Add a section");
      await one.waitForURL(/\/2$/);
      const two = await secondTab(one);
      const words = "Typed before, during and after the deletion of this section.";
      await two.getByRole("textbox", { name: "Note" }).focus();
      const typing = two.keyboard.type(words, { delay: 50 });
      await one
        .getByRole("button", { name: "Delete this section" })
        .evaluate((it) => setTimeout(() => it.click(), 300));
      await typing;
      await two
        .locator(".section-text h1", { hasText: "Rescued words" })
        .waitFor({ state: "attached" });
      await two.locator(".section-text", { hasText: words }).waitFor();
    });

    test("moves that are entered in two editors both stay, and a reader follows", async (t) => {
      const one = await beginBook(await open(t));
      const [two, reader] = [await secondTab(one), await secondTab(one)];
      await reader.getByRole("link", { name: "Read" }).click();
      await seeSection(reader, "Chapter 1");
      await move(one, "e2", "e4");
      await move(two, "d2", "d4");
      for (const page of [one, two, reader]) {
        for (const text of ["e4", "d4"]) await seeMove(page, text);
      }
      await seePiece(one, "white-pawn", "e4");
      await seePiece(two, "white-pawn", "d4");
    });

    test("Tags and Title page are saved over another tab's change, and keep it", async (t) => {
      const one = await beginBook(await open(t));
      const two = await secondTab(one);
      for (const [dialog, ...fields] of [
        ["Tags", ["White", "Our side"], ["Black", "Their side"]],
        ["Title page", ["Author", "The club"], ["A sentence for the shelf", "For beginners."]],
      ]) {
        for (const [index, page] of [one, two].entries()) {
          await press(page, dialog);
          const [name, value] = fields[index];
          await page.getByRole("dialog").getByLabel(name, { exact: true }).fill(value);
        }
        for (const page of [one, two]) {
          await press(page, "Save");
          await page.getByRole("dialog").waitFor({ state: "detached" });
        }
      }
      const { text } = await ask(one, "/api/books/own.1/file");
      for (const words of ["Our side", "Their side", "The club", "For beginners."]) {
        assert.ok(text.includes(words), text);
      }
    });

    test("one game is played in two tabs, and a stale move does not overwrite it", async (t) => {
      const one = await open(t, "#/play?game=chess");
      await startGame(one, "A second person");
      const two = await secondTab(one);
      await move(one, "e2", "e4");
      await seePlies(two, 1);
      await move(two, "e7", "e5");
      await seePlies(one, 2);

      const play = (page, name) =>
        page.locator("game-board[ready]").evaluate((board, it) => board.play(it), name);
      await two.evaluate(() => {
        const fetchNow = window.fetch;
        const freed = new Promise((resolve) => Object.assign(window, { free: resolve }));
        window.fetch = (...asked) => freed.then(() => fetchNow(...asked));
      });
      await play(one, "Nf3");
      await allSaved(one);
      await play(two, "Qh5");
      await two.evaluate(() => window.free());
      await two.getByText("The game has gone on elsewhere.").waitFor();
      for (const page of [one, two]) await seePiece(page, "white-knight", "f3");
      await seePiece(two, "white-queen", "d1");
    });

    test("lessons that are finished in two browsers add up", async (t) => {
      const one = await open(t, "#/book/chess-course/1");
      const two = await programOf(one).browse("#/book/chess-course/1");
      await turnTo(one, "The board");
      await press(one, "Last move");
      await turnTo(two, "Find the square");
      await move(two, "d2", "d4");
      await seePiece(two, "black-pawn", "d5");
      await move(two, "c2", "c4");
      for (const page of [one, two, await programOf(one).browse("#/book/chess-course")]) {
        await page.locator(".contents a", { hasText: "The board" }).locator(".read").waitFor();
        await page.locator(".contents .solved").waitFor();
      }
    });

    test("settings and the shelf follow another tab", async (t) => {
      const one = await open(t);
      const two = await secondTab(one);
      for (const [page, choice] of [
        [one, "Green"],
        [two, "Dark"],
      ]) {
        await press(page, "Settings");
        await choose(page, choice);
        await page.keyboard.press("Escape");
      }
      for (const page of [one, two]) {
        await page.locator('html[data-theme="dark"][data-board="green"]').waitFor();
      }
      await press(one, "Remove Club");
      await two.locator(".book", { hasText: "Club" }).waitFor({ state: "detached" });
      await press(one, "Undo");
      await openBook(two, "Club");
      await visit(one, "#/trash");
      await one.getByText("The trash is empty.").waitFor();
    });
  });
}
