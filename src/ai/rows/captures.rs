//! The captures that are on offer in Pente and Keryo, and what they are worth.

use super::spans::for_each_stone;
use crate::{
    game::Player,
    gomoku::{Axis, Cell, Gomoku, Variant},
};

/// What a captured stone is worth at first, on the scale of a span's weight.
const STONE: i64 = 450;

/// Opposing stones in a line, which one more stone would enclose.
#[derive(Clone, Copy)]
pub(super) struct Capture {
    pub(super) cell: Cell,
    pub(super) captor: Player,
    stones: usize,
}

impl Capture {
    /// What it would add to the captor's [`worth`].
    pub(super) fn gain(self, game: &Gomoku) -> i64 {
        let captured = game.captured(self.captor);
        worth(game, captured + self.stones) - worth(game, captured)
    }

    /// Whether the stone would win, with all else that it captures.
    pub(super) fn wins(self, game: &Gomoku) -> bool {
        game.would_capture_enough(self.cell, self.captor)
    }
}

/// What so many captured stones are worth. The last before the win count three times the first.
pub(super) fn worth(game: &Gomoku, stones: usize) -> i64 {
    let (stones, enough) = (
        stones as i64,
        game.rules().captures_to_win().unwrap_or(1) as i64,
    );
    STONE * (stones + stones * stones * stones * 2 / (3 * enough * enough))
}

/// Visits each capture once, from the first of the stones that it would take. Other rules have none.
///
/// Stones of one player with both ends free go to `visit_exposed`, as one move would threaten them.
#[inline(always)]
pub(super) fn for_each_capture(
    game: &Gomoku,
    mut visit: impl FnMut(Capture),
    mut visit_exposed: impl FnMut(Player),
) {
    let most = match game.rules().variant() {
        Variant::Pente => 2,
        Variant::Keryo => 3,
        _ => return,
    };
    for_each_stone(game, |first, owner| {
        for axis in Axis::ALL {
            let at = |steps: usize| first.step(*axis.forward(), steps as isize);
            let before = first.step(*axis.backward(), 1);
            for stones in (2..most + 1).take_while(|&stones| game.stone(at(stones - 1)).is_some()) {
                let owners = || (0..stones).map(|steps| game.stone(at(steps)));
                for (cell, anchor) in [(before, at(stones)), (at(stones), before)] {
                    if game.is_free(cell)
                        && let Some(captor) = game.stone(anchor)
                        && owners().all(|it| it != Some(captor))
                    {
                        visit(Capture {
                            cell,
                            captor,
                            stones,
                        });
                    }
                }
                if game.is_free(before)
                    && game.is_free(at(stones))
                    && owners().all(|it| it == Some(owner))
                {
                    visit_exposed(owner);
                }
            }
        }
    });
}
