import assert from "node:assert/strict";

import axe from "axe-core";

import { DESK, PHONE, marked, newGame, open, pageTest, pick, press, sees } from "./harness.js";

pageTest("a game and its study with the keyboard alone", async (page) => {
  const keys = async (names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  await keys("Tab Enter End ArrowUp Tab Tab Home Tab Tab Tab Enter");
  await sees(page, "#play-title", "Tic-tac-toe");
  await keys("Tab Tab Tab Enter ArrowUp Space ArrowLeft Enter ArrowDown Enter End ArrowDown Enter");
  await sees(page, "#status", "X (Player 1) wins by a row");
  assert.deepEqual(await marked(page, ".winning"), ["a3", "b2", "c1"]);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "c1, X, last move, in the row");
  await keys("Tab Tab Tab Tab Tab Enter");
  await sees(page, "#study-title", "Tic-tac-toe");
  await keys("ArrowLeft Shift+Tab ArrowUp Enter Tab");
  await sees(page, "#status", "X: c2");
  await keys("ArrowUp");
  await sees(page, "#status", "X: c1");
});

for (const [name, options] of Object.entries({ desk: DESK, "dark phone": { ...PHONE, colorScheme: "dark" } })) {
  pageTest(
    `every screen passes axe and fits the width of a ${name}`,
    async (page) => {
      await page.evaluate(axe.source);
      async function check(selector = "html") {
        const { violations } = await page.evaluate((it) => globalThis.axe.run(it), selector);
        assert.deepEqual(
          violations.map((it) => [it.id, ...it.nodes.map((node) => node.html)]),
          [],
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width);
      }
      await newGame(page, "popout", { clock: "1 minute" });
      await pick(page, "d1 d1 ^a");
      await check();
      for (const dialog of ["New game", "Open", "My games"]) {
        await press(page, dialog);
        await page.waitForSelector("dialog[open]");
        await check("dialog[open]");
        await page.keyboard.press("Escape");
      }
      await open(page, "(;RU[tic-tac-toe];B[bb]C[Centre](;W[ba];B[ac])(;W[aa]))(;B[hh])");
      await press(page, "Review");
      await press(page, "Review the game");
      await sees(page, "#finding", "Accuracy");
      await check();
      await press(page, "Back");
      for (const [tab, text] of Object.entries({ Analyse: "Win", Explore: "Draws", Edit: "Cut", Details: "Event" })) {
        await press(page, tab);
        await sees(page, ".tab:visible", text);
        await check(".tab:not([hidden])");
      }
      await page.selectOption("#games", { index: 1 });
      await press(page, "Puzzles");
      await sees(page, "#status", "No puzzles");
      await check();
      await open(page, "1. e4 *");
      await press(page, "Edit");
      await press(page, "Set up");
      await check();
    },
    options,
  );
}
