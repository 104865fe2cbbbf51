//! What the manager has set with `INFO`.

use std::collections::HashMap;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reihe::{Variant, ai::Limits, play::TimeControl};

use crate::gomocup::{RULES, split_word};

/// What the program needs beside the engine: its code, stack and buffers.
const PROCESS_MEMORY: i64 = 6 << 20;
/// The least that the engine works with.
const LEAST_MEMORY: i64 = 2 << 20;
/// Used if the manager names no limit, and also the most that is ever used.
const AMPLE_MEMORY: i64 = 256 << 20;
/// Used if the manager names no time for a move, and no limit on nodes or depth.
const DEFAULT_TURN_MS: i64 = 5_000;
/// The most that `hash_size` can ask for is 2 to this power, in KB.
pub const LARGEST_HASH: u32 = 20;
/// Yixin-Board's number for Renju, which to other managers means a continuous game.
const YIXIN_RENJU: i64 = 2;
/// The `timeout_turn` and `timeout_match` by which Yixin-Board means no limit.
const YIXIN_NO_LIMIT: [i64; 2] = [2_000_000, 100_000_000];

const KEYS: [&str; 10] = [
    "rule",
    "timeout_turn",
    "timeout_match",
    "time_left",
    "max_memory",
    "max_node",
    "max_depth",
    "hash_size",
    "time_increment",
    "thread_num",
];

/// The values stay text until a move is due, because only then may a fault be reported.
#[derive(Default)]
pub struct Settings {
    values: HashMap<&'static str, String>,
    /// The thinking time since `time_left` was last sent, or since the game began.
    spent: Duration,
    /// Whether the manager has used a word of Yixin-Board's dialect.
    pub is_yixin: bool,
}

impl Settings {
    /// Takes the lower-case text after `INFO`.
    pub fn set(&mut self, text: &str) {
        let (key, value) = split_word(text);
        if let Some(key) = KEYS.into_iter().find(|&known| known == key) {
            self.values.insert(key, value.to_owned());
        }
        if key == "time_left" {
            self.spent = Duration::ZERO;
        }
    }

    /// Resets the clock: what was left of the last game says nothing about this one.
    pub fn start_game(&mut self) {
        if !self.spent.is_zero() {
            self.values.remove("time_left");
        }
        self.spent = Duration::ZERO;
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    fn number(&self, key: &str) -> Result<Option<i64>> {
        let parse = |text: &String| {
            (text.parse()).with_context(|| format!("INFO {key} needs a whole number, not {text:?}"))
        };
        self.values.get(key).map(parse).transpose()
    }

    /// A setting for which 0 means no limit.
    fn limit(&self, key: &str) -> Result<Option<i64>> {
        Ok(self.number(key)?.filter(|&limit| limit > 0))
    }

    /// A limit that only Yixin-Board's dialect has.
    fn yixin_limit(&self, key: &str) -> Result<Option<i64>> {
        if self.is_yixin {
            self.limit(key)
        } else {
            Ok(None)
        }
    }

    pub fn variant(&self) -> Result<Variant> {
        let rule = self.number("rule")?.unwrap_or(0);
        match RULES.iter().find(|&&(number, _)| number == rule) {
            Some(&(_, variant)) => Ok(variant),
            None if self.is_yixin && rule == YIXIN_RENJU => Ok(Variant::Renju),
            None if rule < 16 && rule > 0 && rule & 2 != 0 => {
                bail!("continuous games are not supported")
            }
            None => bail!("rule {rule} is not supported; the rules are 0, 1, 4, 8 and 9"),
        }
    }

    pub fn threads(&self) -> Result<usize> {
        let asked = self.limit("thread_num")?.unwrap_or(1);
        Ok(max_threads().min(asked.try_into().unwrap_or(usize::MAX)))
    }

    /// The bytes that the engine may use.
    pub fn memory(&self) -> Result<usize> {
        let least = PROCESS_MEMORY + LEAST_MEMORY;
        let limit = self.limit("max_memory")?.unwrap_or(i64::MAX);
        ensure!(
            limit >= least,
            "max_memory is {limit}, but {least} bytes are needed"
        );
        // A table far larger than a move can fill only costs time. A move visits some 3,000
        // nodes a millisecond, and the table has to hold a few moves' worth.
        let useful = self
            .turn_ms()?
            .saturating_mul(64 << 10)
            .clamp(8 << 20, AMPLE_MEMORY);
        let asked = self.yixin_limit("hash_size")?;
        let wanted = asked.map_or(useful, |kb| kb.min(1 << LARGEST_HASH) << 10);
        Ok((limit - PROCESS_MEMORY).min(wanted) as usize)
    }

    /// The default time must not cut short a search whose size the manager has chosen.
    fn turn_ms(&self) -> Result<i64> {
        let is_sized = self
            .limit("max_node")?
            .or(self.limit("max_depth")?)
            .is_some();
        let default = if is_sized {
            i32::MAX.into()
        } else {
            DEFAULT_TURN_MS
        };
        Ok(self.number("timeout_turn")?.unwrap_or(default))
    }

    /// How long the next move may take.
    pub fn thinking_time(&self) -> Result<Duration> {
        let times = [
            self.yixin_limit("timeout_turn")?,
            self.yixin_limit("timeout_match")?,
        ];
        if times == YIXIN_NO_LIMIT.map(Some) {
            return Ok(usable_time(i32::MAX.into()));
        }
        let left = self.number("time_left")?.or(self.limit("timeout_match")?);
        let left = left
            .map_or(Duration::MAX, millis)
            .saturating_sub(self.spent);
        let increment = millis(self.yixin_limit("time_increment")?.unwrap_or(0));
        let control =
            TimeControl::fischer(left, increment).with_turn_limit(millis(self.turn_ms()?));
        Ok(control.thinking_time(None))
    }

    /// The limits of the search for a move that was asked for so long ago.
    pub fn limits(&self, elapsed: Duration) -> Result<Limits> {
        let nodes = self.limit("max_node")?.map(i64::unsigned_abs);
        let depth = self
            .limit("max_depth")?
            .and_then(|depth| depth.try_into().ok());
        Ok(Limits::none()
            .time(self.thinking_time()?.saturating_sub(elapsed))
            .nodes(nodes.unwrap_or(u64::MAX))
            .depth(depth.unwrap_or(u32::MAX)))
    }
}

/// More threads than cores would only get in each other's way.
pub fn max_threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// How long to think about a move that may take so long.
pub fn usable_time(turn_ms: i64) -> Duration {
    TimeControl::per_turn(millis(turn_ms)).thinking_time(None)
}

fn millis(count: i64) -> Duration {
    Duration::from_millis(count.max(0).unsigned_abs())
}
