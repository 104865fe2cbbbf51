// The package as its users get it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

import * as esbuild from "esbuild";
import { build, createServer } from "vite";
import { createServer as createVite7Server } from "vite7";
import webpack from "webpack";

import { root } from "../../scripts/shell.js";
import { WEIGHTS } from "../../scripts/sizes.js";
import { launch, serve } from "./browser.js";

const project = mkdtempSync(join(tmpdir(), "reihe-"));
const inProject = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(project, name), text);

write("package.json", '{ "type": "module" }');
inProject("npm", "install", "--offline", "--no-audit", inProject("npm", "pack", "--silent", root));

const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(project, { recursive: true });
});

const program = (rows = "reihe", chess = "reihe/chess") => `
  import { Gomoku } from "${rows}";
  const game = new Gomoku(3, 3, 3, 2);
  game.setze(0, 0);
  console.log("reply", (await game.think()).best);
  const { Chess } = await import("${chess}");
  console.log("mate", (await new Chess("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1").think()).best);
`;
const OUTPUT = ["reply b2", "mate Ra8#"];
const DIST = "./node_modules/reihe/dist";
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Makes `main.js` the program and `index.html` a page with a script. */
function writePage(source, script = "main.js") {
  write("main.js", source);
  write("index.html", `<!doctype html><script type="module" src="${script}"></script>`);
}

/** Opens the server's page, and gives the first lines that it logs and how many modules it fetches. */
async function visit(server, count = 2, before = () => {}) {
  const page = await browser.newPage();
  try {
    const [lines, modules] = [[], new Set()];
    await page.addInitScript(before);
    page.on("request", (request) => request.url().endsWith(".wasm") && modules.add(request.url()));
    const done = new Promise((resolve, reject) => {
      page.on("pageerror", reject);
      page.on("console", (message) => message.type() === "log" && lines.push(message.text()) === count && resolve());
    });
    await Promise.all([done, page.goto(server.url)]);
    return { lines, modules: modules.size };
  } finally {
    await page.close();
    await server.close();
  }
}

/** The program must fetch no more than `games`, `engine` and `study`. */
async function runs(server) {
  assert.deepEqual(await visit(await server), { lines: OUTPUT, modules: 3 });
}

test("the first import is under 200 kB", () => assert.ok(WEIGHTS.reihe < 200, `${WEIGHTS.reihe} kB`));

test("in Node, which exits by itself", () => {
  const output = inProject(process.execPath, "--input-type=module", "--eval", program());
  assert.deepEqual(output.split("\n"), OUTPUT);
});

test("the examples of the README run", () => {
  const readme = readFileSync(join(project, "node_modules/reihe/README.md"), "utf8");
  const examples = [...readme.matchAll(/```js\n(.*?)```/gs)];
  assert.ok(examples.length > 0);
  for (const [, example] of examples) inProject(process.execPath, "--input-type=module", "--eval", example);
});

test("the tarball has the licences and the version of the crate", () => {
  const read = (...path) => readFileSync(join(...path), "utf8");
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"])
    assert.equal(read(project, DIST, name), read(root, "../..", name));
  const { version } = JSON.parse(read(project, "node_modules/reihe/package.json"));
  assert.ok(read(root, "../../Cargo.toml").includes(`\nversion = "${version}"\n`));
});

test("the types hold in a strict project", () => {
  copyFileSync(join(import.meta.dirname, "types.ts"), join(project, "types.ts"));
  const flags = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(inProject(join(root, "node_modules/.bin/tsc"), ...flags, "types.ts"), "");
});

test("from a plain script, under the README's content security policy", () => {
  assert.ok(readFileSync(join(root, "README.md"), "utf8").includes(POLICY));
  writePage(program(`${DIST}/index.js`, `${DIST}/chess.js`));
  return runs(serve(project, { "content-security-policy": POLICY }));
});

test("what a browser lacks or forbids is named", async () => {
  writePage(`
    import("${DIST}/index.js").then(({ Gomoku }) => new Gomoku("renju").think({ nodes: 1 })).catch((it) => console.log(it.message));
  `);
  const cases = [
    [/no Web Workers/, POLICY, () => delete globalThis.Worker],
    [/no WebAssembly SIMD here; pass network: false/, POLICY, () => (WebAssembly.validate = () => false)],
    [/worker-src/, `${POLICY}; worker-src 'none'`],
    [/Content Security/i, "default-src 'self'"],
  ];
  for (const [cause, policy, before] of cases) {
    const { lines } = await visit(await serve(project, { "content-security-policy": policy }), 1, before);
    assert.match(lines[0], cause);
  }
});

test("from another origin, as from a CDN", async (t) => {
  const cdn = await serve(join(project, DIST), { "access-control-allow-origin": "*" });
  t.after(cdn.close);
  writePage(program(`${cdn.url}index.js`, `${cdn.url}chess.js`));
  await runs(serve(project));
});

const vite = { root: project, logLevel: "error", server: { host: "127.0.0.1" } };

test("built by Vite", async () => {
  writePage(program());
  await build(vite);
  await runs(serve(join(project, "dist")));
});

for (const [name, create] of Object.entries({ Vite: createServer, "Vite 7": createVite7Server })) {
  test(`in the development server of ${name}`, async () => {
    writePage(program());
    const server = await (await create(vite)).listen();
    await runs({ url: server.resolvedUrls.local[0], close: () => server.close() });
  });
}

test("built by webpack", async () => {
  writePage(program(), "webpack/main.js");
  const config = {
    context: project,
    entry: "./main.js",
    output: { path: join(project, "webpack"), publicPath: "/webpack/" },
  };
  const { compilation } = await promisify(webpack)({ ...config, mode: "production" });
  assert.deepEqual(compilation.errors, []);
  await runs(serve(project));
});

test("built by esbuild, with the README's one line", async () => {
  writePage(program(), "out/main.js");
  await esbuild.build({ absWorkingDir: project, entryPoints: ["main.js"], bundle: true, format: "esm", outdir: "out" });
  cpSync(join(project, DIST, "wasm"), join(project, "out/wasm"), { recursive: true });
  await runs(serve(project));
});
