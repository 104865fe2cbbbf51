// What a study takes and gives.

import type { RulesName } from "../board.js";
import type { Outcome, Player } from "../game.js";
import type { ReviewedMove } from "../results.js";

/** A file of up to 256 MiB. */
export type FileContent = string | Uint8Array | ArrayBuffer;

/** `moves` is `h8 i9`, `columns` is `4453`, and `lib` and `pos` are RenLib's. */
export type WritableFormat = "sgf" | "pgn" | "psq" | "moves" | "moves-from-top" | "columns" | "lib" | "sav" | "pos";
export type Format = WritableFormat | "playok" | "pente-org" | "rif";

/** What the caller knows better than the file. */
export interface ReadOptions {
  /** The file's name, whose ending tells the format if its content does not. */
  name?: string | undefined;
  format?: Format | undefined;
  /** A board size that the file states still holds. */
  rules?: RulesName | undefined;
  /** Of bytes, such as `latin1` or `gbk`. By default the one that the file names, else UTF-8. */
  encoding?: string | undefined;
  /** Reads only the first so many games. */
  limit?: number | undefined;
}

/** A study as a file. */
export interface Export {
  /** Text is in UTF-8. */
  bytes: Uint8Array<ArrayBuffer>;
  /** The usual ending of a file's name, without the dot. */
  extension: string;
  /** What it lacks of the study or of the file that was read, as sentences. */
  omissions: string[];
  /** Whether it holds all games as they are. */
  hasAllEdits: boolean;
}

/** What a file says of a game, in its own words. Show them as text, never as HTML. */
export interface RecordInfo {
  /** The name of the rules under which it is replayed, or `chess`. */
  rules: string;
  /** The opening procedure. */
  opening: string | null;
  /** The names, by colour: Black first in row games, White in chess. */
  players: (string | null)[];
  ranks: (string | null)[];
  /** Such as `B+R` or `1-0`. It may contradict the moves. */
  result: string | null;
  /** That result, or else the one on the board. */
  outcome: Outcome | null;
  title: string | null;
  event: string | null;
  round: string | null;
  date: string | null;
  place: string | null;
  remark: string | null;
  /** Why the rules do not allow the whole main line, as for a foul. */
  problem: string | null;
}

/** A piece of a game's information. A `name` and a `rank` are a player's. */
export type Info = "name" | "rank" | "result" | "title" | "event" | "round" | "date" | "place" | "remark";
export type Annotation = "!!" | "!" | "!?" | "?!" | "?" | "??";
export type Mark = "cross" | "circle" | "square" | "triangle";

/** A place in a game: a move, a set-up or neither, and what is said about it. */
export interface RecordNode {
  /** The root is 0, and holds no move. An id stays through all edits, but not through a save. */
  id: number;
  parent: number | null;
  /** The first goes on with the line, and the others begin variations. */
  children: number[];
  /** The colour that moves. */
  player: Player | null;
  /** A cell or `pass`, or in chess SAN. In row games it need not be legal. */
  move: string | null;
  /** What a list shows for it, such as `h8?!` or `Set-up`. */
  caption: string;
  /** What an opening procedure decided after the move, such as `swap`. */
  decisions: string[];
  annotation: Annotation | null;
  comment: string | null;
  /** In chess, the comment before a variation's first move. */
  startingComment: string | null;
  marks: { cell: string; mark: Mark }[];
  labels: { cell: string; text: string }[];
  /** The time that the player had left after the move. */
  clockMs: number | null;
  /** What the study's review says of the move. */
  reviewed: ReviewedMove | null;
}

/** All that there is to show of a study's place, but for the position. */
export interface StudyStatus {
  /** The present game, from 0, of so many. */
  game: number;
  games: number;
  node: RecordNode;
  /** Which child the way here takes at each node. Unlike an id, it holds after a save. */
  route: number[];
  /** How many nodes the line on show has, without the root. */
  lineLength: number;
  /** How many of them it shares with the main line, unless it is that. */
  branchPoint: number | null;
  /** The last move and who is to move, or how the game has ended, in words. */
  headline: string;
  /** On the board, or at the end of the main line as the file says. */
  outcome: Outcome | null;
  /** What each player had left. */
  clocksMs: (number | null)[];
  /** The number of the move that placed each stone. */
  moveNumbers: { cell: string; text: string }[];
  /** The place in the review's graph. */
  reviewedPly: number | null;
  canUndo: boolean;
  canRedo: boolean;
  /** Whether all games are as they were when the study began or was last marked as saved. */
  isSaved: boolean;
}

/** A stretch of one line. The alternatives to its last move follow in rows of the next level. */
export interface OutlineRow {
  /** The main line is 0. */
  level: number;
  /** Whether its first entry begins a variation. */
  isBranch: boolean;
  /** What follows an entry that `isFolded` is listed once the study is there. */
  entries: { node: number; number: string; caption: string; hasComment: boolean; isFolded: boolean }[];
}
