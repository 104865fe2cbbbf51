//! What the engine cannot play.

use super::point::MAX_SIDE;
use crate::gomoku::{Edges, Rules, Variant};

const MIN_SIDE: usize = 5;

pub(crate) fn check_rules(rules: Rules) -> Result<(), UnsupportedRules> {
    let fits = |side| (MIN_SIDE..=MAX_SIDE).contains(&side);
    let obstacles = [
        (rules.row_length() != 5, Obstacle::RowLength),
        (rules.players() != 2, Obstacle::Players),
        (rules.has_gravity(), Obstacle::Gravity),
        (rules.is_misere(), Obstacle::Misere),
        (rules.stones_per_turn() != (1, 1), Obstacle::Stones),
        (rules.removes_stones(), Obstacle::Removal),
        (rules.edges() != Edges::Open, Obstacle::Edges),
        (rules.variant() == Variant::Omok, Obstacle::Omok),
        (!fits(rules.rows()) || !fits(rules.cols()), Obstacle::Size),
    ];
    match obstacles.into_iter().find(|&(applies, _)| applies) {
        Some((_, obstacle)) => Err(UnsupportedRules { rules, obstacle }),
        None => Ok(()),
    }
}

/// Rules that the [`Engine`](super::Engine) does not play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine cannot play {rules}: {obstacle}")]
pub struct UnsupportedRules {
    rules: Rules,
    obstacle: Obstacle,
}

impl UnsupportedRules {
    /// The rules, and what stands in their way.
    pub(crate) fn parts(self) -> (Rules, impl core::fmt::Display) {
        (self.rules, self.obstacle)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Obstacle {
    #[error("it plays only five in a row")]
    RowLength,
    #[error("it plays only games of two players")]
    Players,
    #[error("it does not play with gravity")]
    Gravity,
    #[error("it does not play misère")]
    Misere,
    #[error("it plays only one stone a turn")]
    Stones,
    #[error("it needs stones that stay on the board")]
    Removal,
    #[error("it does not play across joined edges")]
    Edges,
    #[error("it knows only Renju's fouls")]
    Omok,
    #[error("it needs from {MIN_SIDE} to {MAX_SIDE} rows and columns")]
    Size,
}
