// What the pages and the terminal remembered, in each version. Every later one must honour it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { dataOf, PROGRAM, restart, seePiece, useApp } from "./harness.js";

const open = useApp();
const SAMPLES = join(import.meta.dirname, "samples");

for (const sample of readdirSync(SAMPLES)) {
  test(`the settings, places and games of ${sample} come back`, async (t) => {
    const page = await open(t);
    for (const [name, data] of Object.entries(JSON.parse(readFileSync(join(SAMPLES, sample))))) {
      await page.request.put(new URL(`/api/memory/${name}`, page.url()).href, { data });
    }
    await restart(page);
    await page.locator('html[lang="de"][data-theme="dark"][data-board="green"]').waitFor();
    await page.getByText("Exercise: Find the square").waitFor();
    await page
      .locator('a[href^="#/play"]', { hasText: /Partie/ })
      .first()
      .click();
    await seePiece(page, "white-man", 25);
    await seePiece(page, "black-man", 13);

    const resume = ["play", "--resume", "--data", dataOf(page)];
    assert.match(String(execFileSync(PROGRAM, resume, { input: "record" })), /1\. e4 c5/);
  });
}
