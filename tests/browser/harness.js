// Starts the real program and a headless browser, and works the board as a person does.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { chromium, firefox } from "playwright-core";

/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

export const ROOT = resolve(import.meta.dirname, "../..");
const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
export const PROGRAM = process.env.DUFRESNE ?? join(TARGET, "debug/dufresne");
export const BROWSERS = ["Chromium", "Firefox"];
/** For tests that take long in Firefox. */
export const QUICK_BROWSERS = process.env.DUFRESNE_DEEP ? BROWSERS : ["Chromium"];
const PATIENCE_MS = 20_000;

/**
 * Runs `dufresne serve`, by default on a free port.
 * @param {string[]} files
 * @param {string} data The data folder.
 * @param {{ program?: string, port?: string }} [how]
 */
export async function serve(files, data, { program = PROGRAM, port = "0" } = {}) {
  const child = spawn(program, ["serve", ...files, "--port", port, "--no-open", "--data", data]);
  const closed = once(child, "close").then(() => []);
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints += text;
  });
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  assert.ok(address, `the program did not start: ${complaints}`);
  const kill = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  return { address: String(address), pid: child.pid, kill };
}

/**
 * @param {string} variable Names a browser's path. Without it, the first of these on the PATH.
 * @param {string[]} names
 */
function findBrowser(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(path, `install ${names.at(-1)}, or set ${variable} to its path`);
  return path;
}

export function findChromium() {
  // The shell, which has no window of its own to draw, takes far less time.
  const names = ["chromium-headless-shell", "chromium-browser", "google-chrome", "chromium"];
  return findBrowser("CHROMIUM", names);
}

/**
 * @param {"Chromium" | "Firefox"} [kind]
 * @param {string} [starter] A program that starts Chromium.
 */
export function launchBrowser(kind = "Chromium", starter = undefined) {
  if (kind === "Firefox") {
    // Playwright 1.65 and later send a command that Firefox ESR 153 does not know.
    const executablePath = findBrowser("FIREFOX", ["firefox-esr", "firefox"]);
    const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
    return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  }
  const executablePath = starter ?? findChromium();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * @typedef {object} Program
 * @property {string} folder Where its books are.
 * @property {string} data
 * @property {() => Promise<void>} kill
 * @property {() => Promise<void>} start Again, on the same port.
 * @property {(hash: string) => Promise<Page>} browse As if in another browser.
 * @property {() => Promise<Page>} stranger An empty page in a browser that lacks the key.
 */

/** @type {WeakMap<BrowserContext, Program>} */
const programs = new WeakMap();

/**
 * Gives a test file one browser, and each of its tests a program with an empty data folder.
 * @param {object} [books] What the program is started with.
 * @param {string[]} [books.files] Paths.
 * @param {Record<string, string>} [books.texts] Contents by file name.
 * @param {Record<string, Buffer>} [books.beside] Files in the same folder, such as pictures.
 * @param {"Chromium" | "Firefox"} [kind]
 * @returns {(test: TestContext, hash?: string, options?: BrowserContextOptions) => Promise<Page>}
 *   Opens an address. The test fails if the page throws or breaks its policy.
 */
export function useApp({ files = [], texts = {}, beside = {} } = {}, kind = "Chromium") {
  /** @type {Browser} */
  let browser;
  const folder = mkdtempSync(join(tmpdir(), "dufresne-"));
  const paths = [...files, ...Object.keys(texts).map((name) => join(folder, name))];
  before(async () => {
    for (const [name, text] of Object.entries({ ...texts, ...beside }))
      writeFileSync(join(folder, name), text);
    browser = await launchBrowser(kind);
  });
  after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });
  return async (test, hash = "#/", options = {}) => {
    const data = mkdtempSync(join(folder, "data-"));
    let server = await serve(paths, data);
    const { address } = server;
    /** @type {BrowserContext[]} */
    const contexts = [];
    /** @type {string[]} */
    const faults = [];
    test.after(async () => {
      for (const context of contexts) await context.close();
      await server.kill();
      assert.deepEqual(faults, []);
    });
    /** @type {Program} */
    const program = {
      folder,
      data,
      kill: () => server.kill(),
      async start() {
        server = await serve(paths, data, { port: new URL(address).port });
      },
      async stranger() {
        const viewport = { width: 1360, height: 820 };
        const reducedMotion = kind === "Chromium" ? "reduce" : undefined;
        const context = await browser.newContext({ viewport, reducedMotion, ...options });
        contexts.push(context);
        programs.set(context, program);
        context.setDefaultTimeout(PATIENCE_MS);
        context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
        context.on("console", (message) => {
          if (/Content.Security.Policy/.test(message.text())) faults.push(message.text());
        });
        return context.newPage();
      },
      async browse(hash) {
        const page = await program.stranger();
        await page.goto(address + hash);
        await page.locator(".bar").waitFor();
        return page;
      },
    };
    return program.browse(hash);
  };
}

/**
 * The program that a page belongs to.
 * @param {Page} page
 */
export function programOf(page) {
  return /** @type {Program} */ (programs.get(page.context()));
}

/**
 * Kills the page's program, starts it again with the same data, and loads the page again.
 * @param {Page} page
 */
export async function restart(page) {
  await programOf(page).kill();
  await programOf(page).start();
  await page.reload();
}

/**
 * Opens the page's address in another tab.
 * @param {Page} page
 */
export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

/**
 * Asks a route as the page would.
 * @param {Page} page
 * @param {string} address
 * @param {object} [body] It is posted.
 */
export function ask(page, address, body) {
  const headers = { "content-type": "application/json" };
  const init = body && { method: "POST", headers, body: JSON.stringify(body) };
  return page.evaluate(async (it) => (await fetch(it.address, it.init)).json(), { address, init });
}

/**
 * Waits until the program has confirmed all that was done in the page's browser.
 * @param {Page} page
 */
export function allSaved(page) {
  return page.waitForFunction(() => localStorage.length === 0);
}

/**
 * Goes to another address of the app.
 * @param {Page} page
 * @param {string} hash
 */
export function visit(page, hash) {
  return page.goto(new URL(hash, page.url()).href);
}

/**
 * @param {Page} page
 * @param {string} name Of a button.
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {string} name Of a radio button or a switch.
 */
export function choose(page, name) {
  const radio = page.getByRole("radio", { name, exact: true });
  return radio.or(page.getByRole("switch", { name })).check();
}

/**
 * Starts a game from the form, with these choices.
 * @param {Page} page
 * @param {string[]} choices
 */
export async function startGame(page, ...choices) {
  for (const choice of choices) await choose(page, choice);
  await press(page, "Start the game");
  await page.locator(".game-table").waitFor();
}

/**
 * Waits until the note beside a game says this.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function seeNote(page, text) {
  return page.locator(".game-table .note", { hasText: text }).waitFor();
}

/**
 * Presses a button, and reads the file that it saves.
 * @param {Page} page
 * @param {string} label
 */
export async function saved(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

/**
 * Types a line under the board, by the keyboard alone.
 * @param {Page} page
 * @param {string} text
 */
export async function type(page, text) {
  await page.locator(".move-box").waitFor({ state: "attached" });
  if (!(await page.locator(".move-box :focus").count())) await page.keyboard.press("m");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

/**
 * Waits until a screen reader has been told this.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function heard(page, text) {
  return page.locator("[role=log] p", { hasText: text }).first().waitFor({ state: "attached" });
}

/**
 * Opens a book from the shelf by its title.
 * @param {Page} page
 * @param {string} title
 */
export async function openBook(page, title) {
  await page.locator("shelf-page .book", { hasText: title }).click();
  await page.locator("game-board[ready]").waitFor({ state: "attached" });
}

/**
 * Waits until the open section has this heading.
 * @param {Page} page
 * @param {string | RegExp} heading
 */
export async function seeSection(page, heading) {
  await page.locator(".section-text h1", { hasText: heading }).waitFor();
}

/**
 * Turns to a section through the table of contents.
 * @param {Page} page
 * @param {string} heading
 */
export async function turnTo(page, heading) {
  await page.locator(".contents a", { hasText: heading }).first().click();
  await seeSection(page, heading);
}

/**
 * A square of the live board, by its coordinates or by the number that it shows.
 * @param {Page} page
 * @param {string | number} name
 */
export function square(page, name) {
  return page.locator(`game-board :is([data-square="${name}"], [data-name="${name}"])`);
}

/**
 * Clicks squares in turn, once the board has its legal moves: `move(page, "e2", "e4")`.
 * @param {Page} page
 * @param {(string | number)[]} squares
 */
export async function move(page, ...squares) {
  await page.locator("game-board[ready]").waitFor();
  for (const name of squares) await square(page, name).click();
}

/**
 * Makes moves such as `e2-e4 e7-e5`.
 * @param {Page} page
 * @param {string} line
 */
export async function playMoves(page, line) {
  for (const one of line.split(" ")) await move(page, ...one.split("-"));
}

/**
 * Waits until a piece such as `white-knight` or `black-crowned-man` stands on a square.
 * @param {Page} page
 * @param {string} piece
 * @param {string | number} name
 */
export async function seePiece(page, piece, name) {
  const on = await square(page, name).getAttribute("data-square");
  await page.locator(`game-board [data-piece="${piece}"][data-on="${on}"]`).waitFor();
}

/**
 * Waits until the line under the board says this.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export async function seeStatus(page, text) {
  await page.locator("board-panel .status", { hasText: text }).waitFor();
}

/**
 * The squares in a state such as `target`, `last`, `check`, `reach` or `refused`, sorted.
 * @param {Page} page
 * @param {string} state
 */
export async function squaresIn(page, state) {
  const squares = await page.locator(`game-board [data-state~="${state}"]`).all();
  return (await Promise.all(squares.map((one) => one.getAttribute("data-name")))).sort();
}

/**
 * Waits until a game's scoresheet has so many moves of either side.
 * @param {Page} page
 * @param {number} count
 */
export async function seePlies(page, count) {
  await page.locator(".scoresheet").waitFor();
  const holds = (/** @type {number} */ plies) =>
    document.querySelectorAll(".scoresheet button").length === plies;
  await page.waitForFunction(holds, count);
}

/**
 * Waits until the text of the open section has this move.
 * @param {Page} page
 * @param {string} text
 */
export function seeMove(page, text) {
  return page.locator(".section-text .move", { hasText: text }).waitFor();
}

/**
 * Begins a book from the shelf.
 * @param {Page} page
 */
export async function beginBook(page) {
  await press(page, "Write a book");
  await page.getByLabel("Title").fill("Club <notes>");
  await press(page, "Begin");
  await page.locator("workbench-page game-board[ready]").waitFor();
  return page;
}

/**
 * Waits until the editor has nothing left to save.
 * @param {Page} page
 */
export function seeSaved(page) {
  return page.locator('.saved[data-state="Saved"]').waitFor({ state: "attached" });
}
