/**
 * Studying stored games of any kind: editing, analysis, review, the explorer and puzzles.
 * @module
 */

export { Chess, type ChessPosition, type Piece } from "./chess-game.js";
export { type Continuation, type Exploration, Explorer, type GameSummary, type Tally } from "./study/explorer.js";
export { type Attempt, type Puzzle, PuzzleRun } from "./study/puzzle.js";
export { Study } from "./study/study.js";
export type * from "./study/types.js";
