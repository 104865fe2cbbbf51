/**
 * Chess: rules, FEN, SAN, PGN and an engine. It is one download with `reihe/study`.
 * @module
 */

export { Chess, type ChessPosition, type Piece } from "./chess-game.js";
export { ReiheError } from "./error.js";
export { Match } from "./match.js";
export { type Annotated, ChessRecord, type GameRecord, type RecordFile } from "./record.js";
export type { RecordInfo, RecordNode } from "./study/types.js";
