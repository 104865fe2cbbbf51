/**
 * Row games and their matches. The computer players are fetched when one first thinks.
 * @module
 */

import { install } from "./modules.js";
import init, { GameHandle, MatchHandle } from "./wasm/games.js";

await install("games", { default: init, GameHandle, MatchHandle });

export * from "./api.js";
