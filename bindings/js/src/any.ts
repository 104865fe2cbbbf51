import type { Cell } from "./board.js";
import * as check from "./check.js";
import { Chess, type ChessPosition } from "./chess-game.js";
import { Contest, type ContestPosition } from "./contest.js";
import { ReiheError } from "./error.js";
import { type Game, Made, type Save } from "./game.js";
import { Gomoku, type GomokuPosition } from "./gomoku.js";
import { rules } from "./modules.js";

/** Its `kind` tells which. */
export type AnyPosition = GomokuPosition | ContestPosition | ChessPosition;

/** A `Gomoku`, a `Contest` or `Chess`. */
export type AnyGame = Game<AnyPosition, string | Cell>;

/** Games that are chosen at run time. For chess, import `reihe/chess` or `reihe/study` first. */
export const AnyGame = {
  /** The name is that of rules, the same with an opening as in `renju:swap2`, or `chess`. */
  fromName(name: string): AnyGame {
    if (check.text(name, "name") === "chess" && rules.name !== "study") {
      throw new ReiheError("invalid_rules", "for chess, import reihe/chess first");
    }
    return wrap(new Made(rules.GameHandle.named(name)));
  },

  /** Opens the save of any game. */
  load(save: Save): AnyGame {
    const text = check.save(save, "save");
    return wrap(new Made(explainMissingChess(() => rules.GameHandle.load(text))));
  },
};

/** @internal */
export function wrap(made: Made): AnyGame {
  const kind = made.handle.kind();
  if (kind === "chess") return new Chess(made);
  return kind === "contest" ? new Contest(made) : new Gomoku(made);
}

/** @internal */
export function explainMissingChess<T>(load: () => T): T {
  try {
    return load();
  } catch (error) {
    if (!(error instanceof ReiheError && error.message.includes("fit no game")) || rules.name === "study") throw error;
    throw new ReiheError(error.code, `${error.message}; for chess, import reihe/chess first`);
  }
}
