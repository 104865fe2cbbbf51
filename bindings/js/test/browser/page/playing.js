import assert from "node:assert/strict";

import {
  PHONE,
  button,
  downloaded,
  entries,
  isInSight,
  marked,
  newGame,
  pageTest,
  pick,
  press,
  sees,
} from "./harness.js";

pageTest("the computer answers; take back, hint, resign and play again", async (page) => {
  await page.click("[data-cell=h8]");
  await sees(page, "#announcer", /Black: h8\..*White: \w+\./);
  await pick(page, "h8");
  await sees(page, "#alert", /h8/i);
  await press(page, "Take back");
  assert.deepEqual(await marked(page, ".last"), []);
  await press(page, "Hint");
  await sees(page, "#alert", "Hint: ");
  assert.equal((await marked(page, ":has(.tag)")).length, 1);
  await button(page, "Resign").dblclick();
  await sees(page, "#status", "White (computer) wins by resignation");
  assert.match(await downloaded(page), /RE\[W\+R\]/);
  await press(page, "Play again");
  assert.deepEqual(await page.locator("#seats b").allTextContents(), ["0", "1"]);
  assert.equal((await entries(page)).length, 2);
});

pageTest("a foul is explained where it is seen", async (page) => {
  await newGame(page, "renju");
  await pick(page, "f8 a1 g8 c1 h9 e1 h10 g1 h8");
  assert.deepEqual(await marked(page, ":has(.foul)"), ["h8"]);
  await sees(page, "#alert", /double.three/);
  await isInSight(page.locator("#alert"));
});

pageTest(
  "on a phone, a double tap makes one choice of an opening",
  async (page) => {
    await press(page, "New game");
    for (const seat of await page.locator("[name=seat]").all()) await isInSight(seat);
    await press(page, "Cancel");
    await newGame(page, "renju", { opening: "soosyrv-8" });
    await pick(page, "h8 h9 h10");
    await button(page, "Keep colours").dblclick();
    await sees(page, "#status", "place stone 4");
    await pick(page, "i9");
    await isInSight(button(page, "Declare 8"));
    await button(page, "Declare 3").dblclick();
    await sees(page, "#status", "swap or stay (3 fifth moves declared)");
    await press(page, "Swap colours");
    await pick(page, "g9 i10");
    await press(page, "Take back");
    assert.deepEqual(await marked(page, ":has(.offer)"), ["g9"]);
  },
  PHONE,
);

pageTest("captures, pops, vanishing stones, joined edges and a turn of two stones are shown", async (page) => {
  await newGame(page, "pente");
  await pick(page, "a1 b1 k10 c1 d1");
  assert.deepEqual(await marked(page, ":has(.removed)"), ["b1", "c1"]);
  await sees(page, "#seats", "2 of 10 captured");
  await newGame(page, "popout");
  await pick(page, "d6 d6");
  assert.deepEqual(await marked(page, ".pop.open"), ["^d"]);
  await pick(page, "^d");
  assert.deepEqual(await marked(page, ":has(.stone)"), ["d1"]);
  await newGame(page, "tic-tac-toe", { keep: 3 });
  await pick(page, "a1 b1 a2 a3 c2");
  assert.deepEqual(await marked(page, ".vanishing"), ["a1"]);
  await newGame(page, "connect-four", { edges: "cylinder" });
  await pick(page, "a1 a1 b1 b1 f1 f1 g1");
  assert.deepEqual(await marked(page, ".winning"), ["a1", "b1", "f1", "g1"]);
  await sees(page, "#summary", "The left edge joins the right.");
  await newGame(page, "connect6");
  await pick(page, "j10 a1 b1");
  assert.deepEqual(await marked(page, ".last"), ["a1", "b1"]);
});

pageTest("among three, one resigns and one runs out of time", async (page) => {
  await page.clock.install();
  await newGame(page, "freestyle", { p: 3, clock: "30 s a move", seats: ["", "", ""] });
  await pick(page, "h8");
  await button(page, "Resign").dblclick();
  await sees(page, "#seats", "resigned");
  await sees(page, "#status", "Red (Player 3) to move");
  await page.clock.fastForward(31_000);
  await sees(page, "#status", "Black (Player 1) wins by timeout");
});

pageTest("chess against Hard, with a dragged piece, a promotion and a turned board", async (page) => {
  await newGame(page, "chess");
  await pick(page, "g1");
  assert.deepEqual(await marked(page, ".target"), ["f3", "h3"]);
  await page.dragAndDrop("[data-cell=a2]", "[data-cell=a4]");
  await pick(page, "b7 b5 a4 b5 h7 h6 b5 b6 h6 h5 b6 c7 h5 h4 c7 b8");
  await isInSight(button(page, "Promote to knight"));
  await press(page, "Promote to knight");
  assert.match(await downloaded(page), /5\. cxb8=N/);
  await press(page, "Turn board");
  assert.equal((await marked(page, ""))[0], "h1");
  await newGame(page, "chess", { seats: ["", "hard"], clock: "1 minute" });
  await pick(page, "e2 e4");
  await sees(page, "#announcer", /White: e4\..*Black: \w+\./);
});
