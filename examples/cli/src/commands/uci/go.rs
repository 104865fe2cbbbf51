//! What `go` asks for.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result};
use reihe::ai::{Limits, analysis::Query};
use reihe::chess::{Chess, Move, WHITE};
use reihe::{Game, play::TimeControl};

use super::options::Options;

pub struct Go {
    pub query: Query<Move>,
    /// The answer if the search has none, as in a position that is drawn whatever is played.
    pub any_move: Option<Move>,
    pub limits: Limits,
    pub time: Option<Duration>,
    /// The clock runs and there is only one move, so the first result will do.
    pub is_forced: bool,
    /// The search may end at a mate in so many plies.
    pub mate: Option<u32>,
    /// The move waits for `stop`.
    pub is_infinite: bool,
    /// The move waits for `stop` or `ponderhit`, and the clock does not run until then.
    pub is_pondering: bool,
}

impl Go {
    /// Skips unknown words, as the protocol says.
    pub fn parse(words: &[&str], game: &Chess, options: &Options) -> Result<Self> {
        let (mut numbers, mut only) = (HashMap::new(), Vec::new());
        let mut rest = words.iter().copied();
        let mut lists_moves = false;
        while let Some(word) = rest.next() {
            match word {
                "searchmoves" => lists_moves = true,
                "wtime" | "btime" | "winc" | "binc" | "movestogo" | "movetime" | "depth"
                | "nodes" | "mate" => {
                    let number = rest.next().and_then(|it| it.parse::<i64>().ok());
                    let number = number.with_context(|| format!("{word} takes a number"))?;
                    // Some windows let a clock run below 0.
                    numbers.insert(word, number.max(0) as u64);
                }
                _ if lists_moves => only.extend(word.parse::<Move>()),
                _ => {}
            }
        }
        only.retain(|&mv| game.position().is_legal(mv));
        let number = |name| numbers.get(name).copied();
        let small = |name| number(name).map(|it| it.min(1000) as u32);
        let [left, increment] = match game.to_move() {
            WHITE => ["wtime", "winc"],
            _ => ["btime", "binc"],
        };
        let usable = |ms| Duration::from_millis(ms).saturating_sub(options.overhead);
        let share = number(left).map(|left| {
            let increment = Duration::from_millis(number(increment).unwrap_or(0));
            let turns = small("movestogo").filter(|&turns| turns > 0);
            TimeControl::fischer(usable(left), increment).thinking_time(turns)
        });
        let has_limit = [left, "movetime", "depth", "nodes", "mate"]
            .iter()
            .any(|it| numbers.contains_key(it));
        let is_pondering = words.contains(&"ponder");
        let limits = Limits::none().memory(options.memory);
        let limits = limits.nodes(number("nodes").unwrap_or(u64::MAX));
        Ok(Self {
            any_move: (only.first().copied()).or(game.position().legal_moves().next()),
            query: (only.into_iter())
                .fold(Query::lines(options.lines), |query, mv| query.only([mv])),
            limits: limits.depth(small("depth").unwrap_or(u32::MAX)),
            time: number("movetime")
                .map(usable)
                .into_iter()
                .chain(share)
                .min(),
            is_forced: share.is_some() && game.legal_move_count() == 1,
            mate: small("mate").map(|moves| 2 * moves),
            is_infinite: words.contains(&"infinite") || !has_limit && !is_pondering,
            is_pondering,
        })
    }
}
