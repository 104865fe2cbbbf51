// A match on the screen.

import { type AnyPosition, type Clock, Match, type Player, type Status } from "reihe/play";

import { onBoard, resetBoard, showBoard } from "./board/board.js";
import { byId, enable, html } from "./dom.js";
import { announce, attempt, note, onClick, warn } from "./messages.js";
import { clockText, playerItem } from "./players.js";
import type { MatchSession } from "./sessions.js";

/** A computer's move waits so long, so that the one before it can be seen. */
const PACE_MS = 300;
const TICK_MS = 200;
const HINT_MS = 2000;
const DEPARTURES = { resignation: "resigned", forfeit: "forfeited", timeout: "out of time" };

export class PlayScreen {
  #session!: MatchSession;
  /** Ends the searches for the present position. */
  #thinking = new AbortController();
  #ticker: number | undefined;
  /** Since when the mover's clock has not been charged. It stands during a download. */
  #runningSince: number | undefined;

  constructor() {
    onClick("take-back", () => this.#change((match) => match.stepBack(), "Taken back."));
    onClick("resign", () => this.#change((match) => match.resign(match.status().resigningSeat ?? 1)));
    onClick("claim", () => this.#change((match) => match.claimDraw()));
    onClick("hint", () => this.#hint());
    // The clocks stand while the page is not seen.
    document.addEventListener("visibilitychange", () => (this.#runningSince &&= performance.now()));
  }

  get #match(): Match {
    return this.#session.match;
  }

  show(session: MatchSession): void {
    this.#session = session;
    const { position, seats, clocks } = this.#match.status();
    resetBoard(position.kind === "chess" && Boolean(seats[0]?.level && !seats[1]?.level));
    byId("play-title").textContent = position.title;
    byId("summary").textContent = position.summary;
    if (clocks) this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#update(`${position.title}.`);
  }

  leave(): void {
    this.keep();
    this.#thinking.abort();
    clearInterval(this.#ticker);
    this.#ticker = this.#runningSince = undefined;
  }

  /** Saves the clocks, which is all that changes between moves. */
  keep(): void {
    if (this.#ticker && this.#runningSince) this.#session.save();
  }

  /** A match of its own with the scores so far, so that this round stays in the list. */
  nextRound(): Match {
    const next = Match.load(this.#match.save());
    next.nextRound();
    return next;
  }

  /** Charges the clock, and says whether a flag has fallen. */
  #tick(): boolean {
    if (!this.#ticker || !this.#runningSince || document.hidden) return false;
    const [now, { revision }] = [performance.now(), this.#match.status()];
    const status = this.#match.advance(now - this.#runningSince);
    this.#runningSince = now;
    if (status.revision === revision) drawSeats(status);
    else this.#change(() => {}, "Time is up.");
    return status.revision !== revision;
  }

  #change(change: (match: Match) => unknown, news = ""): void {
    change(this.#match);
    this.#session.save();
    this.#update(news);
  }

  /** Shows the match, and lets a computer answer it. */
  #update(news: string): void {
    this.#thinking.abort();
    const { signal } = (this.#thinking = new AbortController());
    const status = this.#match.status();
    const isRunning = status.toMove !== null && !status.computerToMove && status.position.moves.length > 0;
    this.#runningSince = isRunning ? performance.now() : undefined;
    this.#draw(status, new Map());
    announce(`${news} ${status.headline}.`);
    if (status.computerToMove)
      void attempt(
        () => this.#playComputer(signal),
        (...what) => this.#stall(signal, ...what),
      );
  }

  async #playComputer(signal: AbortSignal): Promise<void> {
    const { toMove, revision, headline } = this.#match.status();
    signal.throwIfAborted();
    byId("status").textContent = headline;
    const pace = new Promise((resolve) => setTimeout(resolve, PACE_MS));
    const onProgress = (): unknown => (this.#runningSince ??= performance.now());
    const { best, wouldClaimDraw } = await this.#match.think({ signal, onProgress });
    this.#tick();
    signal.throwIfAborted();
    this.#runningSince = undefined;
    await pace;
    signal.throwIfAborted();
    if (wouldClaimDraw) this.#change((match) => match.claimDraw());
    else this.#move(() => this.#match.submit(toMove ?? 1, revision, best));
  }

  /** The computer cannot move. The offer of a retry stays in the headline, as any click ends a message. */
  #stall(signal: AbortSignal, text: string, retry?: () => void): void {
    if (signal.aborted) return;
    this.#runningSince = undefined;
    warn(text, retry);
    const again = onClick(html("button", {}, "Try again"), () => this.#update(""));
    byId("status").replaceChildren("The computer cannot move. ", again);
  }

  #move(make: () => Status<AnyPosition>): void {
    if (this.#tick()) return;
    const before = this.#match.status();
    const { position } = make();
    const taken = position.kind === "chess" ? [] : position.removed.map((it) => it.cell);
    const mover = position.colours[colourOf(before.position, before.toMove ?? 1) - 1];
    this.#change(
      () => {},
      `${mover}: ${namesOf(position).at(-1)}${taken.length > 0 ? `, removing ${taken.join(" ")}` : ""}.`,
    );
  }

  async #hint(): Promise<void> {
    enable("hint", false);
    note("Looking for a hint…");
    const { signal } = this.#thinking;
    const { best, wouldClaimDraw } = await this.#match.think({ signal, timeMs: HINT_MS }).finally(() => {
      if (!signal.aborted) enable("hint", true);
    });
    if (wouldClaimDraw) return note("Hint: claim the draw.");
    this.#draw(this.#match.status(), new Map([[onBoard(this.#match.game(), best), "★"]]));
    note(`Hint: ${best}`);
  }

  #draw(status: Status<AnyPosition>, tags: Map<string, string>): void {
    const { position, toMove, computerToMove } = status;
    const isHumanToMove = toMove !== null && !computerToMove;
    const play = (move: string): void => this.#move(() => this.#match.play(move));
    showBoard({ position, tags, onMove: isHumanToMove ? play : undefined });
    byId("status").textContent = status.headline;
    drawSeats(status);
    drawMoves(position);
    enable("take-back", status.canStepBack);
    enable("hint", isHumanToMove);
    enable("resign", status.resigningSeat !== null);
    byId("claim").hidden = !(status.canClaimDraw && isHumanToMove);
    byId("again").hidden = toMove !== null;
  }
}

function colourOf(position: AnyPosition, seat: Player): Player {
  return position.kind === "contest" && position.procedure.black === 2 ? 3 - seat : seat;
}

function namesOf(position: AnyPosition): string[] {
  return position.kind === "chess" ? position.san : position.moves;
}

function timeOf({ mainMs, periodMs, periods, timeLeftMs }: Clock): string {
  if (periods === 0) return clockText(timeLeftMs);
  return `${clockText(mainMs > 0 ? mainMs : periodMs)} (${periods})`;
}

function drawSeats({ position, seats, toMove, scores, clocks, departures }: Status<AnyPosition>): void {
  const hasScores = scores.draws > 0 || scores.wins.some(Boolean);
  const items = seats.map(({ name }, at) => {
    const [departure, clock] = [departures.find((it) => it.seat === at + 1), clocks?.[at]];
    return playerItem(position, {
      name,
      colour: colourOf(position, at + 1),
      isToMove: at + 1 === toMove,
      remark: departure && DEPARTURES[departure.reason],
      clock: clock && timeOf(clock),
      wins: hasScores ? scores.wins[at] : undefined,
    });
  });
  byId("seats").replaceChildren(...items);
}

function drawMoves(position: AnyPosition): void {
  const [names, list] = [namesOf(position), byId("moves")];
  function number(index: number): string {
    if (position.kind !== "chess") return String(index + 1);
    // The FEN is that after all moves.
    const [, side, , , , moveNumber] = position.fen.split(" ");
    const ply = 2 * Number(moveNumber) + (side === "b" ? 1 : 0) - names.length + index;
    return ply % 2 === 0 ? String(ply / 2) : "…";
  }
  const item = (name: string, at: number): HTMLElement =>
    html("li", { class: name.includes(" ") && "long" }, html("small", {}, number(at)), name);
  list.replaceChildren(...names.map(item));
  list.scrollTop = list.scrollHeight;
}
