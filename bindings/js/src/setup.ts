// The options of a new match.

import * as check from "./check.js";
import type { Level } from "./results.js";

export interface SeatOptions {
  /** Makes it a computer's seat. */
  level?: Level | null | undefined;
  /** `Player 1` and so on by default. */
  name?: string | undefined;
  /** `X`, `O`, `3` and so on by default. */
  symbol?: string | undefined;
  /** The most that a computer may spend on a move: plies, positions and bytes. */
  budget?: { depth?: number; nodes?: number; memory?: number } | undefined;
}

/** A seat's time for a round. It counts by the turn, which may be several moves. */
export type TimeControl = (
  | /** The increment is added after each turn. */
    { kind: "fischer"; mainMs: number; incrementMs: number }
    /** What a turn took is given back, up to the delay. */
  | { kind: "bronstein"; mainMs: number; delayMs: number }
  /** The main time waits for the delay in each turn. */
  | { kind: "simple_delay"; mainMs: number; delayMs: number }
  /** Periods follow the main time. One that is used up is lost. */
  | { kind: "byo_yomi"; mainMs: number; periods: number; periodMs: number }
  /** The same time for each turn. */
  | { kind: "per_turn"; turnMs: number }
) & {
  /** The flag also falls when one turn takes so long. */
  turnLimitMs?: number | undefined;
};

export interface MatchOptions {
  /** One for each player. All are humans by default. */
  seats?: readonly SeatOptions[] | undefined;
  /** One control for all seats, or one for each. They run only through `advance`. */
  clocks?: TimeControl | readonly TimeControl[] | undefined;
  /** The same seed gives the same games; by default it is random. A bigint may use 64 bits. */
  seed?: number | bigint | undefined;
  /** `false` makes every move and result final. */
  takeBacks?: boolean | undefined;
}

const { millis } = check;
const times = {
  fischer: { mainMs: millis, incrementMs: millis },
  bronstein: { mainMs: millis, delayMs: millis },
  simple_delay: { mainMs: millis, delayMs: millis },
  byo_yomi: { mainMs: millis, periods: check.index, periodMs: millis },
  per_turn: { turnMs: millis },
};
const kind = check.oneOf(...(Object.keys(times) as (keyof typeof times)[]));

const control: check.Check<object> = (value, name) => {
  const own = times[kind((value as TimeControl | null)?.kind, `${name}.kind`)];
  return check.fields({ kind, ...own, turnLimitMs: check.optional(millis) })(value, name);
};

const clocks: check.Check<object[]> = (value, name) => {
  if (!Array.isArray(value)) return [control(value, name)];
  return value.length >= 2
    ? check.list(control)(value, name)
    : check.refuse(value, name, "one control, or one for each seat");
};

const seat = check.options({
  level: check.nullable(check.text),
  name: check.text,
  symbol: check.text,
  budget: check.options({ depth: check.index, nodes: check.count, memory: check.index }),
});

/** @internal */
export const setup = check.options({ seats: check.list(seat), clocks, seed: check.seed, takeBacks: check.flag });
