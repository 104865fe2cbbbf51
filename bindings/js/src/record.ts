// One game of a study, which never changes.

import * as check from "./check.js";
import type { Chess } from "./chess-game.js";
import type { Contest } from "./contest.js";
import { ReiheError } from "./error.js";
import type { Gomoku } from "./gomoku.js";
import { parse } from "./json.js";
import type { Match } from "./match.js";
import { resident } from "./resident.js";
import type { Review, ReviewOptions } from "./results.js";
import { Study } from "./study/study.js";
import type {
  Export,
  FileContent,
  Format,
  ReadOptions,
  RecordInfo,
  RecordNode,
  WritableFormat,
} from "./study/types.js";

/** The games of a file. */
export interface RecordFile<R> {
  /** There is at least one. */
  records: [R, ...R[]];
  format: Format;
  /** For each game that was left out, why and where. */
  errors: ReiheError[];
  /** Where the records may differ from the file, and the first from the game that was played. */
  warnings: string[];
}

export interface Annotated<R> extends Review {
  /** The record with a comment on each move, and for each fault its sign and the better line. */
  annotated: R;
}

/** A stored game with its variations and comments. It never changes, and nothing needs to be freed. */
export abstract class GameRecord<G> {
  /** @internal */
  readonly study: () => Study;
  readonly #text: string;

  /** @internal */
  constructor(text: string) {
    this.#text = text;
    this.study = resident(
      text,
      (it) => Study.read(it),
      () => text,
    );
  }

  /** Who played, when, and under which rules. */
  info(): RecordInfo {
    return this.study().info();
  }

  /** Nodes are numbered in the order of the file. */
  node(id: number): RecordNode {
    return this.study().node(id);
  }

  /** The nodes from the root through this one to the end of its line. By default the main line. */
  line(id = 0): [RecordNode, ...RecordNode[]] {
    const study = this.study();
    study.leaveVariation();
    study.goTo(id);
    return [study.node(0), ...study.line()];
  }

  /** The game at a node, by default at the end of the main line, to draw, analyse or play on. */
  game(id: number = this.line().at(-1)?.id ?? 0): G {
    this.study().goTo(id);
    return this.study().game() as G;
  }

  /** Judges each move of the main line in a worker. */
  async review(options: ReviewOptions = {}): Promise<Annotated<this>> {
    const study = Study.read(this.#text);
    const review = await study.review(options);
    return { ...review, annotated: new (this.constructor as new (text: string) => this)(textOf(study)) };
  }

  /** Writes as much of the record as the format holds, or throws if it cannot hold the moves. */
  write(format?: WritableFormat): Export {
    return this.study().write(format);
  }

  /** The whole record as SGF (on a board over 52 a side as psq), or in chess as PGN. */
  toString(): string {
    return this.#text;
  }

  /** The same, for `JSON.stringify`. */
  toJSON(): string {
    return this.#text;
  }
}

/** A row game. */
export class RowRecord extends GameRecord<Gomoku> {
  /** Reads the games of a file, or throws if none can be read. */
  static read(file: FileContent, options: ReadOptions = {}): RecordFile<RowRecord> {
    const read = split(Study.read(file, options), (text) => new RowRecord(text));
    if (read.format !== "pgn") return read;
    throw new ReiheError("chess_record", "it is written as chess is; if it is Gomoku, name the format or the rules");
  }

  /** The record of a game, or of a match's round with its names, result and clocks. */
  static of(source: Gomoku | Contest | Match<Gomoku | Contest>): RowRecord {
    const study = new Study(source);
    if (study.bestFormat === "pgn") check.refuse(source, "source", "a row game or its match");
    return new RowRecord(textOf(study));
  }
}

/** A game of chess. */
export class ChessRecord extends GameRecord<Chess> {
  /** Reads the games of a PGN file, or throws if none can be read. */
  static read(file: FileContent, options: Pick<ReadOptions, "encoding" | "limit"> = {}): RecordFile<ChessRecord> {
    return split(Study.read(file, { ...options, format: "pgn" }), (text) => new ChessRecord(text));
  }

  /** The record of a game, or of a match's round with its names, result and clocks. */
  static of(source: Chess | Match<Chess>): ChessRecord {
    const study = new Study(source);
    if (study.bestFormat !== "pgn") check.refuse(source, "source", "chess or its match");
    return new ChessRecord(textOf(study));
  }
}

/** It frees the study. */
function textOf(study: Study): string {
  const text = study.handle.text(0);
  study.free();
  return text;
}

/** It frees the study. */
function split<R>(study: Study, open: (text: string) => R): RecordFile<R> {
  const { handle } = study;
  const file = {
    records: Array.from({ length: study.status().games }, (_, game) => open(handle.text(game))) as [R, ...R[]],
    format: handle.format() as Format,
    errors: parse<string[]>(handle.faults()).map((message) => new ReiheError("invalid_record", message)),
    warnings: study.warnings(),
  };
  study.free();
  return file;
}
