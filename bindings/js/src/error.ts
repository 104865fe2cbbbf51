/** What went wrong. A code keeps its meaning in every release, whereas a message may change. */
export type ErrorCode =
  /** A value has the wrong type, is no whole number, is out of range or names nothing. */
  | "invalid_argument"
  /** There are no such rules, or they do not go with the opening. */
  | "invalid_rules"
  /** A grid or a FEN is no position of the game. */
  | "invalid_position"
  /** The seats or clocks do not fit the game. */
  | "invalid_match"
  /** The text is no save of this class, or has been altered. */
  | "invalid_save"
  /** A file or one of its games cannot be read. */
  | "invalid_record"
  /** The file is chess, which a `RowRecord` is not. */
  | "chess_record"
  /** The format cannot hold the game. */
  | "unwritable"
  /** The text is no move in any position. */
  | "invalid_move"
  | "off_board"
  /** The cell holds a stone, or the column is full. */
  | "occupied"
  /** The player may not play there in Renju or Omok. */
  | "foul"
  /** The rules refuse the move for another reason. */
  | "illegal_move"
  | "game_over"
  | "out_of_turn"
  /** The match has moved on since the status that is answered, or a study since its review began. */
  | "stale_revision"
  | "nothing_to_undo"
  | "nothing_to_redo"
  /** The match refuses the request for another reason. */
  | "not_allowed"
  /** The call is not for these rules, as the prover is only for five in a row. */
  | "unsupported_rules"
  /** The WebAssembly of an import could not be loaded. */
  | "load_failed"
  /** The worker or its WebAssembly could not be loaded, or broke down. The next call tries again. */
  | "worker_failed";

/** Every refusal is one of these. The call that throws it has changed nothing. */
export class ReiheError extends Error {
  override readonly name = "ReiheError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }

  toJSON(): { name: string; code: ErrorCode; message: string } {
    return { name: this.name, code: this.code, message: this.message };
  }
}
