// Nothing is lost: to a way out, to another tab, to the storage or to the network.

import assert from "node:assert/strict";
import { deflateSync, gzipSync } from "node:zlib";

import { fixture } from "../../package/helpers.js";
import { downloaded, entries, marked, newGame, open, pageTest, paste, pick, press, sees } from "./harness.js";

const stones = (page) => marked(page, ":has(.stone:not(.ghost, .branch))");
const lastAlert = (page) => sees(page, "#alert", "could not be downloaded");

async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

pageTest("every game and study is kept, named, downloaded and deleted", async (page, server) => {
  await newGame(page, "tic-tac-toe");
  await pick(page, "b2");
  await press(page, "Study");
  await sees(page, "#study-title", "Tic-tac-toe");
  await pick(page, "a1");
  await page.fill("#comment", "Still being typed");
  await page.reload();
  await sees(page, "#status", "O: a1");
  assert.equal(await page.inputValue("#comment"), "Still being typed");
  await press(page, "To the game");
  await sees(page, "#status", "O (Player 2) to move");
  await newGame(page, "connect-four");
  assert.deepEqual(await entries(page), ["Connect Four", "Tic-tac-toe", "Study of Tic-tac-toe"]);

  const tab = await newTab(page, server.home);
  await sees(tab, "#play-title", "Connect Four");
  await press(tab, "My games");
  await press(tab, "Rename Study of Tic-tac-toe");
  await tab.getByLabel("Name", { exact: true }).fill("Corners");
  await tab.keyboard.press("Enter");
  assert.match(await downloaded(tab, "Download Corners"), /W\[ac\]C\[Still being typed\]/);
  for (const name of ["Delete Connect Four", "Delete Corners", "Restore Corners", "Close"]) await press(tab, name);
  assert.deepEqual(await entries(tab), ["Corners", "Tic-tac-toe"]);
});

pageTest("a change that the database had no time for is there after a reload", async (page) => {
  await newGame(page, "tic-tac-toe");
  await entries(page);
  // No request is ever answered.
  await page.evaluate(
    () =>
      (IDBDatabase.prototype.transaction = () =>
        new Proxy({}, { get: () => () => ({ get: () => new EventTarget() }) })),
  );
  await pick(page, "b2 a1");
  await page.reload();
  await sees(page, "#moves", "a1");
  assert.deepEqual([await entries(page), await page.evaluate(() => localStorage.length)], [["Tic-tac-toe"], 0]);
});

pageTest("two tabs do not overwrite each other", async (page, server) => {
  await newGame(page, "tic-tac-toe");
  const tab = await newTab(page, server.home);
  await sees(tab, "#play-title", "Tic-tac-toe");
  await pick(tab, "a1");
  await entries(tab);
  await pick(page, "b2");
  await sees(page, "#alert", "goes on as a copy");
  for (const [it, cell] of [
    [page, "b2"],
    [tab, "a1"],
  ]) {
    await it.reload();
    await sees(it, "#status", "O (Player 2)");
    assert.deepEqual(await stones(it), [cell]);
  }
});

const storages = {
  "storage is full": () =>
    (IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    }),
  "does not let the page store": () =>
    (IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    }),
};
for (const [words, before] of Object.entries(storages)) {
  pageTest(
    `where it says “${words}”, the page keeps the games in the tab`,
    async (page) => {
      await newGame(page, "tic-tac-toe");
      await pick(page, "b2");
      await sees(page, "#storage-warning", words);
      await newGame(page, "renju");
      await press(page, "My games");
      await page.locator(".entry", { hasText: "Tic-tac-toe" }).press("Enter");
      await sees(page, "#status", "O (Player 2)");
    },
    { before },
  );
}

pageTest("links open, also those of version 0.1", async (page, server) => {
  const link = (state) => `${server.home}#${deflateSync(JSON.stringify(state)).toString("base64url")}`;
  const chess = { match: { kind: "chess", save: String(fixture("data/51e4014/chess-match.json")) } };
  await sees(await newTab(page, link(chess)), "#play-title", "Chess");
  const pgn = { isChess: true, texts: ['[Event "?"]\n\n1. e4 e5 2. Nf3 *\n'], game: 0, node: 2, trial: ["Bc4"] };
  await sees(await newTab(page, link({ study: pgn })), "#status", "White: Bc4");
  const texts = ["(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]\n;B[hh]\n(;W[ig];B[jf])\n(;W[hg]))\n"];
  const tried = link({ study: { isChess: false, texts, game: 0, node: 4, trial: ["a1"] } });
  await sees(await newTab(page, tried), "#status", "Black: a1");
  await page.goto(tried);
  await sees(page, "#status", "Black: a1");
  assert.equal((await entries(page)).length, 3);
  await sees(await newTab(page, link({ study: { texts, game: 0, route: [0, 1] } })), "#status", "White: h9");

  await pick(page, "b2");
  await page.bringToFront();
  await press(page, "Copy link");
  await sees(page, "#alert", "copied");
  const tab = await newTab(page, await page.evaluate(() => navigator.clipboard.readText()));
  await sees(tab, "#status", "White: b2");
  assert.deepEqual(await stones(tab), ["h9", "h8", "b2", "a1"]);
  await sees(await newTab(page, `${server.home}#cut`), "#alert", "damaged");
});

pageTest("a download that fails says so, offers a retry and changes nothing", async (page, server) => {
  const block = (name) => (server.gate = (path) => !new RegExp(name).test(path));
  async function retry() {
    await lastAlert(page);
    block("nothing");
    await press(page, "Retry");
  }
  block("worker-");
  await pick(page, "h8");
  await sees(page, "#status", "The computer cannot move");
  await retry();
  await sees(page, "#status", "Black (You) to move");

  block("study-.*wasm");
  await paste(page, "h8 i9 j10");
  await sees(page, "#open-form .error", "could not be downloaded");
  block("nothing");
  await press(page, "Retry");
  await sees(page, "#status", "Black: j10");

  for (const module of ["study-.*wasm", "play-.*wasm"]) {
    block(module);
    await page.reload();
    await retry();
    await sees(page, "#status", "Black: j10");
  }
  assert.equal((await entries(page)).length, 2);
});

pageTest("a slow start that is cancelled replaces nothing", async (page, server) => {
  await newGame(page, "tic-tac-toe");
  let arrive;
  server.gate = () => new Promise((resolve) => (arrive = resolve));
  await press(page, "New game");
  await page.selectOption("[name=game]", "chess");
  await press(page, "Start");
  await sees(page, "#new-form .error", "Downloading");
  await press(page, "Cancel");
  server.gate = () => true;
  arrive();
  await open(page, "h8");
  assert.deepEqual(await entries(page), ["Study of Gomoku", "Tic-tac-toe"]);
});

pageTest(
  "a first visit is under 400 kB, and then the page works offline",
  async (page, server) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const bytes = [...server.files.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
    assert.ok(bytes < 400_000, `${bytes} bytes`);
    const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
    assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);

    server.gate = () => false;
    await page.reload();
    await pick(page, "h8");
    await sees(page, "#announcer", /White: \w+\./);
    await press(page, "Hint");
    await lastAlert(page);

    server.gate = () => true;
    await press(page, "My games");
    await press(page, "Keep all for offline use");
    await sees(page, "#library-dialog", "now works offline");
    server.gate = () => false;
    await page.reload();
    await press(page, "Study");
    await press(page, "Analyse");
    await sees(page, "#lines", "%");
  },
  { serviceWorkers: "allow" },
);
