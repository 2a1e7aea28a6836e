// Publishing from the app, and the page that needs no server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openBook, seePiece, useApp } from "./harness.js";

const TITLE = String.raw`<i>A</i> & "B" \x`;
const open = useApp({
  texts: { "game.pgn": `[Book ${JSON.stringify(TITLE)}]\n\n1. e4 {</script> & co} e5 2. Nf3 *` },
});

async function publish(t, format) {
  const page = await open(t);
  await openBook(page, TITLE);
  await page.getByRole("button", { name: "Publish" }).click();
  await page.getByRole("dialog").getByText(format, { exact: true }).click();
  const saved = page.waitForEvent("download");
  await page.getByRole("dialog").locator(".primary").click();
  return { page, file: await saved };
}

test("the Publish button makes a PDF", async (t) => {
  const { file } = await publish(t, "PDF");
  assert.match(readFileSync(await file.path(), "latin1"), /^%PDF-/);
});

test("the published page steps through its game from a file, and asks for nothing", async (t) => {
  const { page, file } = await publish(t, "Web page");
  const path = `${await file.path()}.html`;
  await file.saveAs(path);
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  assert.equal(await page.title(), TITLE);
  await page.getByText("</script> & co").waitFor();
  await page.locator(".move", { hasText: "e4" }).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await seePiece(page, "white-knight", "f3");
  assert.equal(asked.filter((address) => !address.startsWith("data:")).length, 1);
});
