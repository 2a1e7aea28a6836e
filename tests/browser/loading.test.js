// A request is lost while the app loads, as when a phone has only just joined the network.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { press, programOf, QUICK_BROWSERS, useApp } from "./harness.js";

/** Opens the shelf in a browser with an empty cache, which loses so many requests for a path. */
async function losing(page, path, times) {
  const [fresh, seen] = [await programOf(page).stranger(), { lost: 0, loads: 0 }];
  await fresh.context().addCookies(await page.context().cookies());
  await fresh.route(`**${path}`, (route) => {
    if (seen.lost === times) return route.continue();
    seen.lost++;
    return route.abort();
  });
  fresh.on("request", (it) => it.isNavigationRequest() && seen.loads++);
  await fresh.goto(page.url(), { waitUntil: "commit" });
  return [fresh, seen];
}

for (const browser of QUICK_BROWSERS) {
  describe(browser, () => {
    const open = useApp({}, browser);

    test("the app gets by itself a script, a style or its first answer that was lost", async (t) => {
      const page = await open(t);
      for (const [path, loads] of [
        ["/lib/http.js", 2],
        ["/components/shell.css", 2],
        ["/api/memory", 1],
      ]) {
        const [fresh, seen] = await losing(page, path, 1);
        if (loads > 1) await fresh.waitForResponse((it) => it.url().endsWith(path) && it.ok());
        await fresh.locator("shelf-page h1").waitFor();
        assert.deepEqual(seen, { lost: 1, loads }, path);
        assert.equal(await fresh.locator(".door").count(), 0, path);
      }
    });

    test("a script that is lost again is reported, and the page rests", async (t) => {
      const [fresh, seen] = await losing(await open(t), "/main.js", Infinity);
      await fresh.getByText("Dufresne did not load").waitFor();
      assert.deepEqual(seen, { lost: 2, loads: 2 });
    });

    test("a page whose own script was lost offers to try again", async (t) => {
      const [fresh] = await losing(await open(t), "/pages/shelf/page.js", 1);
      await press(fresh, "Try again");
      await fresh.locator("shelf-page h1").waitFor();
    });
  });
}
