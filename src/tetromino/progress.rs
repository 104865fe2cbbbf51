//! Score, level and speed.

use core::time::Duration;

/// The time per row at each level from 1: `(0.8 - 0.007 (level - 1)) ^ (level - 1)` seconds.
const MICROS_PER_ROW: [u64; 20] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 824, 455,
];
pub(super) const FASTEST_LEVEL: u32 = MICROS_PER_ROW.len() as u32;
const LINES_PER_LEVEL: u32 = 10;

/// The points at level 1 for the rows that one piece clears.
const CLEAR_POINTS: [u64; 5] = [0, 100, 300, 500, 800];
const BACK_TO_BACK_POINTS: u64 = 1200;
pub(super) const SOFT_DROP_POINTS: u64 = 1;
pub(super) const HARD_DROP_POINTS: u64 = 2;

/// What the player has achieved so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Progress {
    pub(super) score: u64,
    pub(super) lines: u32,
    pub(super) pieces: u64,
    first_level: u32,
    last_clear_was_four: bool,
}

impl Progress {
    pub(super) const fn new(first_level: u32) -> Self {
        Self {
            score: 0,
            lines: 0,
            pieces: 0,
            first_level,
            last_clear_was_four: false,
        }
    }

    pub(super) const fn level(&self) -> u32 {
        self.first_level + self.lines / LINES_PER_LEVEL
    }

    pub(super) fn time_per_row(&self) -> Duration {
        Duration::from_micros(MICROS_PER_ROW[self.level().min(FASTEST_LEVEL) as usize - 1])
    }

    pub(super) const fn add_points(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    /// Counts a piece that has locked and cleared from 0 to 4 `lines`.
    pub(super) fn count_lock(&mut self, lines: usize) {
        let points = match lines {
            4 if self.last_clear_was_four => BACK_TO_BACK_POINTS,
            _ => CLEAR_POINTS[lines],
        };
        self.add_points(points * u64::from(self.level()));
        self.lines = self.lines.saturating_add(lines as u32);
        self.pieces += 1;
        if lines > 0 {
            self.last_clear_was_four = lines == 4;
        }
    }
}
