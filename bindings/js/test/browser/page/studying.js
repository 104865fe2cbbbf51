import assert from "node:assert/strict";
import { join } from "node:path";

import { root } from "../../../scripts/shell.js";
import {
  PHONE,
  button,
  downloaded,
  isInSight,
  marked,
  newGame,
  open,
  pageTest,
  paste,
  pick,
  press,
  sees,
} from "./harness.js";

const rows = (page) => page.locator("#tree > div").allTextContents();
const useTool = (page, name) => page.getByLabel(name).press("Space");

pageTest("a study is edited, each edit is undone, and the file keeps its other games", async (page) => {
  await open(page, "(;RU[renju]RE[B+R];B[hh];W[ig])(;GN[Second];B[aa];C[Only a note])");
  await sees(page, "#status", "White: i9 · Black wins by resignation");
  await press(page, "Back");
  await pick(page, "h9");
  await page.fill("#comment", "黑方必胜");
  await press(page, "Edit");
  await press(page, "!? Interesting");
  await useTool(page, "Marks with a triangle");
  await pick(page, "h8");
  await useTool(page, "Writes a label");
  await pick(page, "a1 b1");
  assert.deepEqual(await rows(page), ["Start1.h82.i9", "2.h9!?"]);
  assert.deepEqual(await marked(page, ":has(.stone):has(.mark)"), ["h8"]);
  await press(page, "Make main line");
  await useTool(page, "Sets up a stone of White");
  await pick(page, "c3 d3");
  await page.selectOption("#games", { label: "2. Second" });
  await press(page, "To the end");
  await sees(page, "#status", "Note · White to move");
  await press(page, "Cut from here");

  const file = await downloaded(page);
  for (const part of ["C[黑方必胜]", "IT[]", "TR[hh]", "LB[ao:A][bo:B]", "AW[cm][dm]", "(;W[ig])", "GN[Second]"]) {
    assert.ok(file.includes(part), `${part} in ${file}`);
  }
  while ((await button(page, "Undo").getAttribute("aria-disabled")) === "false") await page.keyboard.press("Control+z");
  assert.match(await downloaded(page), /;B\[hh\]\s*;W\[ig\]\).*Only a note/s);
});

pageTest(
  "on a phone, a comment is in sight and stays text",
  async (page) => {
    const markup = "<img src=x onerror=alert(1)>";
    await open(page, `(;RU[renju]PB[${markup}]EV[${markup}];B[hh]C[${markup}]LB[aa:<img src=x>](;W[ig])(;W[hg]))`);
    await button(page, "Back").tap();
    assert.equal(await page.inputValue("#comment"), markup);
    await isInSight(page.locator("#comment"));
    for (const selector of ["#players", "#facts"]) await sees(page, selector, markup);
    assert.equal(await page.locator("main img").count(), 0);
    assert.deepEqual(await marked(page, ":has(.branch)"), ["h9", "i9"]);
    await press(page, "Numbers");
    assert.equal(await page.locator("[data-cell=h8] .stone").textContent(), "1");
  },
  PHONE,
);

pageTest("a line of the analysis is played out, and a proof becomes variations", async (page) => {
  await open(page, "f8 e8 g8 a1 h8 a3 i9 a5 i10 c1");
  await press(page, "Forced win?");
  await sees(page, "#alert", "Black wins by force");
  await press(page, "To the end");
  await sees(page, "#status", "Black wins by a row");
  await newGame(page, "tic-tac-toe", { start: "New study" });
  await pick(page, "b2 b3");
  await press(page, "Analyse");
  await sees(page, "#lines", "Win in 5");
  await sees(page, "#analysis-caption", "X's chances");
  assert.deepEqual((await page.locator(".cell .tag").allTextContents()).toSorted(), ["A", "B", "C"]);
  assert.equal(await page.getAttribute("#evaluation", "aria-label"), "X: Win in 5");
  await press(page, "Play line A");
  await sees(page, "#status", "X wins by a row");
});

pageTest("a review under a throttled processor finds the blunder, and stays with the study", async (page) => {
  await open(page, "h8 j10 a1 j9 a15 h10 o1 j11 o15 j8 c1 j12");
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await press(page, "Review");
  await press(page, "Review the game");
  await sees(page, "#finding", "Accuracy: Black");
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await page.reload();
  await sees(page, "#finding", "Move 3 decided the game.");
  await page.locator("#faults button", { hasText: /^a1 / }).click();
  await sees(page, "#status", "Black: a1??");
  assert.equal(await page.locator("#graph .now").getAttribute("x1"), "3");
});

pageTest("the explorer, puzzles, and a game from the place", async (page) => {
  await open(page, "h8 i9 1-0\nh8 g7 0-1\nf8 e8 g8 a1 h8 a3 i9 a5 i10 c1");
  await press(page, "Back");
  await press(page, "Explore");
  await sees(page, "#explorer", "2 games of this file");
  assert.deepEqual(await page.locator("#explorer tr:last-child > *").allTextContents(), [
    "i9",
    "2",
    "1",
    "1",
    "0",
    "Game 1",
  ]);

  await press(page, "Puzzles");
  await sees(page, "#puzzle-title", /of \d+$/);
  await pick(page, "o15");
  await sees(page, "#puzzle-verdict", "Try again");
  while ((await page.textContent("#status")) !== "Solved") {
    await press(page, "Hint");
    await sees(page, "#puzzle-verdict", /^Try \w+\.$/);
    await pick(page, (await marked(page, ":has(.tag)"))[0]);
    await sees(page, "#puzzle-verdict", /Right|Solved/);
  }
  await press(page, "Leave the puzzles");
  await press(page, "Play from here");
  await page.locator("[name=seat]").first().selectOption("level-7");
  await page.press("#new-form .primary", "Enter");
  await sees(page, "#seats", "Computer, Level 7");
  await sees(page, "#status", "White (You) to move");
});

pageTest("files are opened, a choice for one is forgotten, and chess is set up", async (page) => {
  await page.click("#open");
  await page.selectOption("[name=encoding]", "latin1");
  await page.setInputFiles("[name=file]", join(root, "../../tests/record/data/latin1-names.pgn"));
  await page.press("#open-form .primary", "Enter");
  await sees(page, "#players", "Müller");
  await page.press("#open", "Enter");
  await page.setInputFiles("[name=file]", join(root, "../../tests/record/data/gbk-names.sgf"));
  await page.press("#open-form .primary", "Enter");
  await sees(page, "#players", "黑方");
  await paste(page, "(;B[hh");
  await sees(page, "#open-form .error", /line 1/i);
  await press(page, "Cancel");

  await open(page, "1. e4 e5 (1... c5 {Sicilian}) 2. Nf3 Nc6 1-0");
  assert.deepEqual(await rows(page), ["Start1.e4e5", "1…c5", "2.Nf3Nc6"]);
  assert.match(await downloaded(page), /c5 \{ ?Sicilian/);
  await press(page, "Edit");
  await press(page, "Set up");
  await useTool(page, "Takes a piece off");
  await pick(page, "d8 h1");
  await press(page, "Study it");
  await sees(page, "#status", "Start · White to move");
  assert.match(await downloaded(page), /r1b1kbnr.*RNBQKB2 w Qkq/);
});

pageTest("puzzles come from one's own games", async (page) => {
  await newGame(page, "standard");
  await pick(page, "h8 a1 i8 a3 j8 a15");
  await press(page, "My games");
  await press(page, "Puzzles from my games");
  await sees(page, "#puzzle-source", "Gomoku, exactly five");
  await press(page, "Study this position");
  await sees(page, "#status", "Start · Black to move");
});
