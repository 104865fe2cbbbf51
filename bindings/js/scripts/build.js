// Builds the package into `dist`. With `--if-missing` an earlier build will do, and with
// `--scripts` the earlier WebAssembly.

import { execSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";

import { build } from "rolldown";

import { cargoBuild, root, run } from "./shell.js";

const TARGET = "wasm32-unknown-unknown";
const [checkout, dist, generated] = [join(root, "../.."), join(root, "dist"), join(root, "src/wasm")];
const ENTRIES = ["index", "play", "tournament", "chess", "study", "records"];

/**
 * Compiles examples of the package, and writes their glue and types into a folder.
 * @param {string[]} examples
 * @param {{ features?: string, flags?: string[], optLevel?: string, folder?: string }} how
 * @returns {string[]} the modules
 */
function compile(examples, { features = "", flags = [], optLevel = "2", folder = generated }) {
  // No path of this machine is to be in the package.
  const remap = [homedir(), checkout].map((path) => `--remap-path-prefix=${path}=`);
  const settings = [
    `target.${TARGET}.rustflags = ${JSON.stringify([...remap, ...flags])}`,
    `profile.wasm.package.reihe.opt-level = ${optLevel}`,
    // Loops are vectorised when the module is linked, but not if that is done for size.
    ...(flags.length > 0 ? ["profile.wasm.opt-level = 2"] : []),
  ];
  const modules = cargoBuild(
    `--profile=wasm`,
    `--target=${TARGET}`,
    `--features=${features}`,
    ...examples.map((name) => `--example=${name}`),
    ...settings.map((setting) => `--config=${setting}`),
  );
  const [bindgen = "bindgen"] = cargoBuild("--package", "bindgen");
  for (const module of modules) run(bindgen, module, folder);
  return modules.map((module) => join(folder, `${basename(module, ".wasm")}_bg.wasm`));
}

/**
 * Copies of a generic function compress well side by side.
 * @param {string} module
 * @param {...string} passes
 */
function publish(module, ...passes) {
  const [optimiser, name] = ["node_modules/binaryen/bin/wasm-opt", basename(module).replace("_bg", "")];
  const all = [...passes, "--reorder-functions-by-name", "--strip-debug"];
  run(process.execPath, optimiser, ...all, module, "-o", join(dist, "wasm", name));
}

/**
 * A copy of a module with zeros in place of a file that it includes, and so without its download.
 * @param {string} module
 * @param {string} included
 * @param {string} name
 */
function without(module, included, name) {
  const [bytes, data] = [readFileSync(module), readFileSync(join(checkout, included))];
  const at = bytes.indexOf(data);
  if (at < 0) throw new Error(`${module} does not include ${included}`);
  const copy = join(generated, `${name}_bg.wasm`);
  writeFileSync(copy, bytes.fill(0, at, at + data.length));
  return copy;
}

function buildWasm() {
  if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET))) {
    run("rustup", "target", "add", TARGET);
  }
  for (const folder of [dist, generated]) rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(dist, "wasm"), { recursive: true });

  // The optimiser is slow and gains little, so it is only for what a first visit loads.
  for (const module of compile(["games", "play"], { optLevel: '"z"' })) publish(module, "-Oz");
  for (const module of compile(["study", "engine"], { features: "analysis,chess,files" })) publish(module);

  // One build has both the book and the network, and no game reads both. Its glue is the engine's.
  const simd = ["-Ctarget-feature=+simd128"];
  const [both = ""] = compile(["engine"], { features: "analysis,data", flags: simd, folder: join(generated, "data") });
  publish(without(both, "src/ai/solver/book/full.bin", "network"), "--memory-packing");
  publish(without(both, "src/ai/engine/network/weights.bin", "book"), "--memory-packing");
}

async function buildScripts() {
  for (const name of readdirSync(dist)) if (name !== "wasm") rmSync(join(dist, name), { recursive: true });
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(checkout, name), join(dist, name));
  execSync("npm exec --no tsc", { cwd: root, stdio: "inherit" });

  const minify = { mangle: { keepNames: true }, compress: { keepNames: { class: true, function: false } } };
  const output = { minify, sourcemap: true, chunkFileNames: "shared-[hash].js" };
  // The glue takes the class of errors from `src/error.ts`.
  const resolve = { extensionAlias: { ".js": [".ts", ".js"] } };
  const input = ENTRIES.map((name) => `src/${name}.ts`);
  await build({ cwd: root, input, resolve, output: { ...output, dir: dist } });
  const alias = { "./platform.js": "./platform-node.js" };
  await build({ cwd: root, input, resolve: { ...resolve, alias }, output: { ...output, dir: join(dist, "node") } });
  // The worker imports nothing, so that a bundler needs only to copy it.
  const file = join(dist, "wasm/worker.js");
  await build({ cwd: root, input: "src/worker.ts", resolve, output: { file, minify: true, format: "iife" } });
}

if (!(process.argv.includes("--if-missing") && existsSync(join(dist, "index.js")))) {
  if (!process.argv.includes("--scripts")) buildWasm();
  await buildScripts();
}
