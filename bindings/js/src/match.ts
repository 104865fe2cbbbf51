import { type AnyGame, wrap, explainMissingChess } from "./any.js";
import * as check from "./check.js";
import { ReiheError } from "./error.js";
import { Game, Made, type Player, type Save } from "./game.js";
import { parse } from "./json.js";
import { rules } from "./modules.js";
import { resident } from "./resident.js";
import type { EngineOptions, MatchReport } from "./results.js";
import { randomSeed, search } from "./search.js";
import { type MatchOptions, setup } from "./setup.js";
import type { Offer, Status } from "./status.js";
import type { MatchHandle } from "./wasm/games.js";

/** The status of a match of the game `G`. */
export type StatusOf<G extends Game<unknown, never>> = Status<ReturnType<G["position"]>>;

/** A move in the game `G`. */
export type MoveOf<G extends Game<unknown, never>> = Parameters<G["play"]>[0];

const offers = check.oneOf("draw", "take_back");

/**
 * Rounds of a game between seats, with scores, undo, offers and clocks.
 *
 * A call gives the new status, or throws and changes nothing. Nothing needs to be freed.
 */
export class Match<G extends Game<unknown, never> = AnyGame> {
  /** @internal */
  readonly handle: () => MatchHandle;

  /** A match that takes up a copy of the game where it stands. */
  constructor(game: G, options?: MatchOptions);
  /** @internal */
  constructor(handle: MatchHandle);
  constructor(game: G | MatchHandle, options: MatchOptions = {}) {
    const first =
      game instanceof Game
        ? new rules.MatchHandle(game.save(), { seed: randomSeed(), ...setup(options, "options") })
        : game;
    if (!(first instanceof rules.MatchHandle)) check.refuse(game, "game", "a Gomoku, Contest or Chess");
    this.handle = resident(
      first,
      (save) => rules.MatchHandle.load(save),
      (it) => it.save(),
    );
  }

  /**
   * Opens what {@link save} or the Rust crate has written.
   *
   * @param gameClass `Gomoku`, `Contest` or `Chess`, to refuse a match of another game
   */
  static load<G extends Game<unknown, never> = AnyGame>(save: Save, gameClass?: { load(save: Save): G }): Match<G> {
    const expected = check.optional(check.callback)(gameClass, "gameClass");
    const text = check.save(save, "save").replace(/"seed":"(\d+)"/, '"seed":$1');
    const match = new Match<G>(explainMissingChess(() => rules.MatchHandle.load(text)));
    if (!expected || match.game() instanceof expected) return match;
    throw new ReiheError("invalid_save", `it is a match of ${match.game().name}`);
  }

  /** The match as JSON. Keep it as text: its seed may not fit a JavaScript number. */
  save(): string {
    return this.handle().save();
  }

  /** The same as an object, for `JSON.stringify` and {@link load}. Such a seed is a string in it. */
  toJSON(): object {
    const quoted = (field: string, seed: string): string =>
      Number.isSafeInteger(Number(seed)) ? field : `"seed":"${seed}"`;
    return JSON.parse(this.save().replace(/"seed":(\d+)/, quoted));
  }

  status(): StatusOf<G> {
    return parse(this.handle().status());
  }

  /** A copy of the game as it stands. */
  game(): G {
    return wrap(new Made(this.handle().game())) as Game<unknown, never> as G;
  }

  /** Plays the move of the human whose turn it is. */
  play(move: MoveOf<G>): StatusOf<G> {
    return this.request("play", check.move(move, "move"));
  }

  /** Plays a move that comes from afar, unless the match has moved on from that revision. */
  submit(seat: Player, revision: number, move: MoveOf<G>): StatusOf<G> {
    const from = { seat: check.player(seat, "seat"), revision: check.count(revision, "revision") };
    return this.request("submit", { ...from, ...check.move(move, "move") });
  }

  /** The match, if it is still at this revision. Put it before a call that may come late. */
  at(revision: number): this {
    this.handle().request("at", { revision: check.count(revision, "revision") });
    return this;
  }

  /** Finds a move in a worker without playing it: a computer's own, or for a human a hint. */
  think(options: EngineOptions<MatchReport> = {}): Promise<MatchReport> {
    const { computerToMove, thinkingTimeMs } = this.status();
    const clockMs = computerToMove === null ? null : thinkingTimeMs;
    const subject = { name: this.game().name, save: this.save(), level: computerToMove, clockMs };
    return search("thinkInMatch", subject, options);
  }

  /**
   * Lets the computer whose turn it is think in a worker, and plays its move. If the match has
   * moved on meanwhile, the code is `stale_revision`. Its clock runs only through {@link advance}.
   */
  async playComputer(options: EngineOptions<MatchReport> = {}): Promise<StatusOf<G>> {
    const { toMove, computerToMove, revision } = this.status();
    if (toMove === null) throw new ReiheError("game_over", "the round is over");
    if (computerToMove === null) throw new ReiheError("out_of_turn", "it is a human's turn");
    const { best, wouldClaimDraw } = await this.think(options);
    return wouldClaimDraw ? this.at(revision).claimDraw() : this.submit(toMove, revision, best as MoveOf<G>);
  }

  /** Takes back the last move, or the resignation or other ending that followed it. */
  undo(): StatusOf<G> {
    return this.request("undo");
  }

  /** Takes back all up to the start of the seat's last turn: a computer's reply too. */
  undoTurn(seat: Player): StatusOf<G> {
    return this.request("undoTurn", { seat: check.player(seat, "seat") });
  }

  /** What a "take back" button does: it undoes the last thing that a person did, with the computers' replies. */
  stepBack(): StatusOf<G> {
    return this.request("stepBack");
  }

  /** Plays the last move that was taken back again. */
  redo(): StatusOf<G> {
    return this.request("redo");
  }

  /** Gives the round up. Among three or more it goes on without this seat, and the last one left wins. */
  resign(seat: Player): StatusOf<G> {
    return this.request("resign", { seat: check.player(seat, "seat") });
  }

  /** Puts an offer to the other seat. A computer answers none. */
  offer(seat: Player, offer: Offer): StatusOf<G> {
    return this.request("offer", { seat: check.player(seat, "seat"), offer: offers(offer, "offer") });
  }

  /** Lets this seat agree to the other's offer. */
  accept(seat: Player, offer: Offer): StatusOf<G> {
    return this.request("accept", { seat: check.player(seat, "seat"), offer: offers(offer, "offer") });
  }

  /** Lets this seat turn the other's offer down. */
  decline(seat: Player, offer: Offer): StatusOf<G> {
    return this.request("decline", { seat: check.player(seat, "seat"), offer: offers(offer, "offer") });
  }

  /** Ends the round in a draw to which all seats are known to agree. */
  agreeDraw(): StatusOf<G> {
    return this.request("agreeDraw");
  }

  /** Ends the round in a draw that the rules allow to be claimed. */
  claimDraw(): StatusOf<G> {
    return this.request("claimDraw");
  }

  /** Takes the round from a seat, as for leaving it. */
  forfeit(loser: Player): StatusOf<G> {
    return this.request("forfeit", { seat: check.player(loser, "loser") });
  }

  /** Decides the round for a seat, or with `null` as a draw. */
  adjudicate(winner: Player | null): StatusOf<G> {
    return this.request("adjudicate", { seat: check.nullable(check.player)(winner, "winner") });
  }

  /** Calls the round off before every seat has moved. It scores nothing. */
  abort(): StatusOf<G> {
    return this.request("abort");
  }

  /** Runs the clock of the player to move. Call it before each move, and as often as you like. */
  advance(elapsedMs: number): StatusOf<G> {
    return this.request("advance", { timeMs: check.millis(elapsedMs, "elapsedMs") });
  }

  /** Adds to a seat's main time for this round. */
  addTime(seat: Player, timeMs: number): StatusOf<G> {
    return this.request("addTime", { seat: check.player(seat, "seat"), timeMs: check.millis(timeMs, "timeMs") });
  }

  /** Takes back all moves and restarts the clocks. A round that has not ended scores nothing. */
  nextRound(): StatusOf<G> {
    return this.request("nextRound");
  }

  /** As {@link nextRound}, but everybody moves up a seat with their score, and the first goes last. */
  nextRoundRotated(): StatusOf<G> {
    return this.request("nextRoundRotated");
  }

  /** Sets all scores to 0, and leaves the round as it is. */
  resetScores(): StatusOf<G> {
    return this.request("resetScores");
  }

  /** @internal */
  private request(call: keyof Match<G>, args: object = {}): StatusOf<G> {
    this.handle().request(call, args);
    return this.status();
  }
}
