// Loads the module `study`, and hands files to it.

import * as check from "../check.js";
import { install } from "../modules.js";
import init, { GameHandle, MatchHandle } from "../wasm/study.js";

await install("study", { default: init, GameHandle, MatchHandle });

export { BuilderHandle, ExplorerHandle, StudyHandle } from "../wasm/study.js";

const { text } = check;
const readOptions = check.options({ name: text, format: text, rules: text, encoding: text, limit: check.positive });

export function toBytes(file: unknown, options: unknown): [Uint8Array, object] {
  const [content, given] = [check.file(file, "file"), readOptions(options, "options")];
  // A string has been decoded already, whatever encoding it names.
  return typeof content === "string"
    ? [new TextEncoder().encode(content), { ...given, encoding: "utf-8" }]
    : [content, given];
}
