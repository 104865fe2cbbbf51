// What the parts of the study screen share.

import type { AnyGame, AnyPosition } from "reihe/play";
import type { Study, StudyStatus } from "reihe/study";

import type { StudySession } from "../sessions.js";

/** The study at its place. */
export interface View {
  session: StudySession;
  study: Study;
  status: StudyStatus;
  game: AnyGame;
  position: AnyPosition;
}

export interface Host {
  readonly view: View;
  /** Steps or edits, then saves and draws the result. */
  change(change: (study: Study) => unknown): void;
  /** Draws the board again, with these moves pointed out. */
  drawBoard(tags?: Map<string, string>): void;
}

/** A tool that is open beside the board. */
export interface Tab {
  /** It is called after each change while the tab is open. */
  draw(view: View): void;
  close?(): void;
}
