// What both `reihe` and `reihe/play` export.

export { AnyGame, type AnyPosition } from "./any.js";
export { Contest, type ContestPosition, type Opening, type Procedure } from "./contest.js";
export { setPoolSize } from "./pool.js";
export { type ErrorCode, ReiheError } from "./error.js";
export type { Game, Outcome, Player, Presentation, Reason, Save } from "./game.js";
export { Gomoku, type GomokuPosition } from "./gomoku.js";
export { Match, type MoveOf, type StatusOf } from "./match.js";
export type { Board, Cell, Preset, Rules, RulesName } from "./board.js";
export type {
  AnalyseOptions,
  Analysis,
  EngineOptions,
  Level,
  Line,
  MatchReport,
  Proof,
  ProveOptions,
  Report,
  Review,
  ReviewOptions,
  ReviewedMove,
  Score,
  SearchOptions,
  ThinkOptions,
  Verdict,
  WinKind,
} from "./results.js";
export type { MatchOptions, SeatOptions, TimeControl } from "./setup.js";
export type { Clock, Offer, Seat, Status } from "./status.js";
