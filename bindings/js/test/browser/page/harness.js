import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { build } from "vite";

import { root } from "../../../scripts/shell.js";
import { launch, serve } from "../browser.js";

await build({ root: join(root, "page"), logLevel: "error" });
const browser = await launch();
after(() => browser.close());

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESK = { viewport: { width: 1280, height: 800 } };

/** A test with the page in a fresh browser profile, on a server of its own. It fails on any uncaught error. */
export function pageTest(name, body, { before, ...options } = {}) {
  test(name, async (t) => {
    // From a folder below the server's root, as it would be published.
    const server = await serve(join(root, "page"));
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ ...DESK, permissions, serviceWorkers: "block", ...options });
    t.after(() => context.close().then(server.close));
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error()));
    context.on("page", (page) => page.on("dialog", (dialog) => dialog.accept()));
    context.setDefaultTimeout(Number(process.env.WAIT_MS ?? 60_000));
    if (before) await context.addInitScript(before);
    const page = await context.newPage();
    server.home = `${server.url}dist/`;
    await page.goto(server.home);
    await sees(page, "#status", "to move");
    await body(page, server);
    assert.deepEqual(errors, []);
  });
}

export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const marked = (page, selector) =>
  page.locator(`.cell${selector}`).evaluateAll((all) => all.map((it) => it.dataset.cell));
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** With the keyboard, as a test's quick clicks on one spot would count as double taps. */
export const press = (page, name) => button(page, name).press("Enter");

export async function pick(page, cells) {
  for (const cell of cells.split(" ")) await page.press(`[data-cell="${cell}"]`, "Enter");
}

export async function isInSight(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const isOnTop = (element, [left, top]) => element.contains(document.elementFromPoint(left, top));
  assert.ok(await locator.evaluate(isOnTop, [x + width / 2, y + height / 2]), `${locator} is hidden or off the screen`);
}

/** `fields` are the values of the dialog's fields, by name. */
export async function newGame(page, game, { seats = ["", ""], start = "Start", ...fields } = {}) {
  await press(page, "New game");
  await page.selectOption("[name=game]", game);
  await page.locator("#own").evaluate((it) => (it.open = true));
  for (const [name, value] of Object.entries(fields)) {
    const field = page.locator(`#new-form [name=${name}]`);
    await (typeof value === "number" ? field.fill(String(value)) : field.selectOption(value));
  }
  for (const [at, seat] of seats.entries()) await page.locator("[name=seat]").nth(at).selectOption(seat);
  await page.locator("#new-form").getByText(start, { exact: true }).press("Enter");
  await page.waitForSelector("#new-dialog", { state: "hidden" });
}

export async function paste(page, text) {
  await page.press("#open", "Enter");
  await page.fill("[name=text]", text);
  await page.press("#open-form .primary", "Enter");
}

export async function open(page, text) {
  await paste(page, text);
  await page.waitForSelector("#open-dialog", { state: "hidden" });
}

export async function downloaded(page, name = "Download") {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path(), "utf8");
}

/** What "My games" lists. */
export async function entries(page) {
  await press(page, "My games");
  await page.waitForSelector("#library-dialog");
  const names = await page.locator(".entry b").allTextContents();
  await press(page, "Close");
  return names;
}
