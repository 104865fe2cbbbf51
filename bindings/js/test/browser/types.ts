// Is only compiled, against the installed package.

import { AnyGame, type ErrorCode, Gomoku, Match, ReiheError } from "reihe";
import { Chess, ChessRecord } from "reihe/chess";
import { RowRecord } from "reihe/records";
import { Explorer, PuzzleRun, Study } from "reihe/study";
import { Contest } from "reihe/tournament";

const match = new Match(new Contest("renju", "rif"), { seats: [{}, { level: "level-4" }] });
export const choices: string[] = match.play({ row: 7, col: 7 }).position.procedure.choices;
export const fen: string = Match.load("", Chess).status().position.fen;
export const annotated: RowRecord = (await RowRecord.of(match).review()).annotated;
export const chess: Chess = ChessRecord.read("").records[0].game();
export const codeOf = (error: unknown): ErrorCode | null => (error instanceof ReiheError ? error.code : null);
await new Gomoku("connect-four:8x9").analyse({ onProgress: ({ lines }) => lines[0]?.winProbability.toFixed() });
const study = new Study(new Match(AnyGame.fromName("pente")));
export const wins: number[] = new Explorer(study).explore(chess).wins;
export const runs: PuzzleRun[] = (await study.puzzles()).map((it) => new PuzzleRun(it));

// @ts-expect-error: there is no such mark
study.setMark("h8", "star");
// @ts-expect-error: there are no such rules
export const go = new Gomoku("go");
// @ts-expect-error: there is no such level
await chess.think({ level: "level-11" });
// @ts-expect-error: a chess move is text
new Match(chess).play({ row: 1, col: 1 });
// @ts-expect-error: a plain game has no procedure
export const procedure = new Gomoku(3, 3, 3, 2).position().procedure;
// @ts-expect-error: Fischer's control has an increment
export const timed = new Match(chess, { clocks: { kind: "fischer", mainMs: 1, delayMs: 1 } });
// @ts-expect-error: it is a record of chess
RowRecord.of(chess);
// @ts-expect-error: that is internal
chess.handle();
