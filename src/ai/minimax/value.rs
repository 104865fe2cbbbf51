//! The scale on which minimax compares positions.
//!
//! ```text
//! -WIN       -LIKELY_WIN     -MAX_ESTIMATE  0  MAX_ESTIMATE     LIKELY_WIN        WIN
//!  proven losses | likely losses |      evaluations      | likely wins | proven wins
//! ```
//!
//! A likely win is one that only moves outside the candidates could stop. Wins of both kinds are
//! worth one less for each ply that they are away.

use core::ops::Neg;

use crate::ai::Score;

pub(super) const MAX_ESTIMATE: i32 = 1_000_000;
pub(super) const LIKELY_WIN: i32 = 2_000_000;
pub(super) const WIN: i32 = 3_000_000;

/// What a search found a position to be worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub(super) points: i32,
    /// Whether no evaluation and no partial list of moves went into it, so that a deeper search
    /// would find the same.
    pub(super) is_final: bool,
}

impl Value {
    pub(super) const UNKNOWN: Self = Self::estimate(0);

    pub(super) const fn estimate(points: i32) -> Self {
        Self {
            points,
            is_final: false,
        }
    }

    pub(super) const fn certain(points: i32) -> Self {
        Self {
            points,
            is_final: true,
        }
    }

    /// The value as seen from so many plies earlier, or later if they are negative.
    pub(super) fn delayed(mut self, plies: i32) -> Self {
        if self.points.abs() > MAX_ESTIMATE {
            self.points -= self.points.signum() * plies;
        }
        self
    }

    /// Whether a search deeper than `depth` could change nothing, not even the distance.
    pub(super) fn is_settled_at(self, depth: u8) -> bool {
        self.is_final || WIN - self.points.abs() <= i32::from(depth)
    }

    pub(super) fn score(self) -> Score {
        let plies = (WIN - self.points.abs()) as u32;
        match self.points {
            points if points > LIKELY_WIN => Score::Win { plies },
            points if points < -LIKELY_WIN => Score::Loss { plies },
            0 if self.is_final => Score::Draw,
            points => Score::Estimate(points),
        }
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(mut self) -> Self {
        self.points = -self.points;
        self
    }
}
