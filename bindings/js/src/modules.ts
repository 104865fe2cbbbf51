// Fetches and compiles each WebAssembly module once, and knows which one holds the rules.

import { type ErrorCode, ReiheError } from "./error.js";
import { readModule } from "./platform.js";
import type { ModuleName, RulesModule } from "./protocol.js";
import type * as games from "./wasm/games.js";

/** A module of one function that returns a vector. */
const SIMD_PROBE = "\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\n\x08\x01\x06\0\x41\0\xfd\x0f\x0b";

const compiled = new Map<ModuleName, Promise<WebAssembly.Module>>();

/** A failure has this code, and the next call tries again. */
export async function compile(name: ModuleName, code: ErrorCode): Promise<WebAssembly.Module> {
  const module = compiled.get(name) ?? fetchAndCompile(name);
  compiled.set(name, module);
  try {
    return await module;
  } catch (error) {
    compiled.delete(name);
    throw new ReiheError(code, `${name}.wasm could not be loaded: ${(error as Error).message}`);
  }
}

async function fetchAndCompile(name: ModuleName): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined") throw new Error("there is no WebAssembly here");
  const needsSimd = name === "network" || name === "book";
  if (needsSimd && !WebAssembly.validate(Uint8Array.from(SIMD_PROBE, (it) => it.charCodeAt(0)))) {
    throw new Error(`there is no WebAssembly SIMD here; pass ${name}: false`);
  }
  return WebAssembly.compile(await readModule(name));
}

type Rules = Pick<typeof games, "GameHandle" | "MatchHandle">;
type Glue = Rules & { default(options: { module_or_path: WebAssembly.Module }): Promise<unknown> };

const BY_SCOPE: RulesModule[] = ["games", "play", "study"];
const installations = new Map<RulesModule, Promise<void>>();

/** The module in which new games are made: the one that has the most, of those that are loaded. */
export let rules: Rules & { name: RulesModule };

/** Loads a module, unless one that has more is there or on its way. */
export async function install(name: RulesModule, glue: Glue): Promise<void> {
  const scope = BY_SCOPE.indexOf(name);
  const hasEnough = (): boolean => BY_SCOPE.indexOf(rules?.name) >= scope;
  const earlier = BY_SCOPE.slice(scope).map((it) => installations.get(it));
  const installation = Promise.allSettled(earlier).then(async () => {
    if (!hasEnough()) await glue.default({ module_or_path: await compile(name, "load_failed") });
    if (!hasEnough()) rules = { name, GameHandle: glue.GameHandle, MatchHandle: glue.MatchHandle };
  });
  installations.set(name, installation);
  return installation;
}
