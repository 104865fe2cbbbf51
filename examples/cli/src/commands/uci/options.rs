//! What `setoption` sets.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use reihe::Level;
use reihe::ai::{ChessEngine, Computer, Playable};
use reihe::chess::Chess;

/// The level without a budget.
const FULL: &str = "full";
const HASH_MIB: Spin = Spin("Hash", 16, 1..=2048);
const LINES: Spin = Spin("MultiPV", 1, 1..=256);
/// Managers set it unasked, and refuse an engine without it. The search has one thread in any case.
const THREADS: Spin = Spin("Threads", 1, 1..=1024);
const OVERHEAD_MS: Spin = Spin("Move Overhead", 10, 0..=5000);

/// A number's name, default and range.
struct Spin(&'static str, usize, RangeInclusive<usize>);

pub struct Options {
    pub memory: usize,
    pub lines: usize,
    /// What a move takes to reach the clock.
    pub overhead: Duration,
    pub level: Option<Level>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            memory: HASH_MIB.1 << 20,
            lines: LINES.1,
            overhead: Duration::from_millis(OVERHEAD_MS.1 as u64),
            level: None,
        }
    }
}

impl Options {
    /// The `option` lines.
    pub fn describe() -> String {
        let mut text = String::new();
        for Spin(name, default, range) in [HASH_MIB, THREADS, LINES, OVERHEAD_MS] {
            let (min, max) = range.into_inner();
            text +=
                &format!("option name {name} type spin default {default} min {min} max {max}\n");
        }
        text += "option name Ponder type check default false\n";
        text += &format!("option name Level type combo default {FULL} var {FULL}");
        let levels = Level::LADDER
            .iter()
            .chain(&[Level::Easy, Level::Medium, Level::Hard]);
        text.extend(levels.map(|level| format!(" var {level}")));
        text
    }

    /// Reads `name NAME value VALUE`, and tells whether it takes a new computer player.
    pub fn set(&mut self, words: &[&str]) -> Result<bool> {
        let text = words.join(" ").to_lowercase();
        let setting = (text.split_once("name ")).and_then(|(_, it)| it.split_once(" value "));
        let (name, value) = setting.context("an option is set by `name NAME value VALUE`")?;
        match name {
            "hash" => self.memory = HASH_MIB.parse(value)? << 20,
            "multipv" => self.lines = LINES.parse(value)?,
            "move overhead" => {
                self.overhead = Duration::from_millis(OVERHEAD_MS.parse(value)? as u64);
            }
            "level" => self.level = (value != FULL).then(|| value.parse()).transpose()?,
            "threads" => _ = THREADS.parse(value)?,
            "ponder" => {}
            _ => bail!("there is no option {name:?}"),
        }
        Ok(matches!(name, "hash" | "level"))
    }

    pub fn computer(&self, game: &Chess) -> Computer<Chess> {
        match self.level {
            Some(level) => game.computer(level, reihe::random_seed()),
            None => Box::new(ChessEngine::new(0).memory(self.memory)),
        }
    }
}

impl Spin {
    fn parse(&self, value: &str) -> Result<usize> {
        let Self(name, _, range) = self;
        let number = value.parse().ok().filter(|it| range.contains(it));
        number.with_context(|| format!("{name} is from {} to {}", range.start(), range.end()))
    }
}
