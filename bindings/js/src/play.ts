/**
 * All of `reihe`, in one download with the computer players below Hard. That is less than the two
 * downloads of a page that imports `reihe` and lets one of them think.
 * @module
 */

import { install } from "./modules.js";
import init, { GameHandle, MatchHandle } from "./wasm/play.js";

await install("play", { default: init, GameHandle, MatchHandle });

export * from "./api.js";
