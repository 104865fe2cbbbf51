import * as check from "../check.js";
import type { Game } from "../game.js";
import { parse } from "../json.js";
import { BuilderHandle, ExplorerHandle, toBytes } from "./module.js";
import { Study } from "./study.js";
import type { FileContent, ReadOptions } from "./types.js";

/** A number of games and their results. Some may have none. */
export interface Tally {
  games: number;
  /** By player. */
  wins: number[];
  draws: number;
}

export interface Exploration extends Tally {
  /** The commonest first. Those that are images of each other are one. */
  moves: Continuation[];
}

export interface Continuation extends Tally {
  /** Its name in the position as it was asked for. */
  move: string;
  /** The first three games. */
  examples: GameSummary[];
}

export interface GameSummary {
  file: string;
  /** Its number there, from 1. */
  game: number;
  players: (string | null)[];
  event: string | null;
  date: string | null;
  /** In the file's words. */
  statedResult: string | null;
}

/** What was played in a position on the main lines of many games: in a row game, in any rotation, mirror image and order. */
export class Explorer {
  /** Why each faulty game of the files was left out. */
  readonly warnings: string[] = [];
  readonly #handle: ExplorerHandle;

  /** An index of a study's games as they are now. */
  constructor(study: Study);
  /** @internal */
  constructor(handle: ExplorerHandle);
  constructor(source: unknown) {
    if (source instanceof ExplorerHandle) this.#handle = source;
    else if (source instanceof Study) this.#handle = ExplorerHandle.of(source.handle);
    else check.refuse(source, "study", "a Study");
  }

  /** An index of files, of which it holds one game at a time. */
  static read(files: readonly ({ content: FileContent } & ReadOptions)[]): Explorer {
    const given = check.list(Object)(files, "files") as typeof files;
    const builder = new BuilderHandle();
    try {
      const faults = given.flatMap(({ content, ...options }) =>
        parse<string[]>(builder.add(...toBytes(content, options))).map((it) => `${options.name ?? "a file"}: ${it}`),
      );
      return Object.assign(new Explorer(builder.build()), { warnings: faults });
    } finally {
      builder.free();
    }
  }

  /** What was played at a study's place or in a game's position, under the same rules. */
  explore(place: Study | Game<unknown, never>): Exploration {
    if (place instanceof Study) return parse(this.#handle.explore(place.handle));
    const study = new Study(place);
    study.seek();
    const found = this.explore(study);
    study.free();
    return found;
  }

  /** Gives its memory back now, which otherwise the garbage collector does. It cannot be used afterwards. */
  free(): void {
    this.#handle.free();
  }
}
