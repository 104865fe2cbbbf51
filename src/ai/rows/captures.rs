//! The captures that are on offer in Pente and Keryo, and what they are worth.

use super::spans::for_each_stone;
use crate::{
    game::Player,
    gomoku::{Axis, Cell, Gomoku, Variant},
};

/// What a captured stone is worth at first, on the scale of a span's weight.
const STONE: i64 = 500;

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

/// Visits each capture once, from the stone that it is anchored on. Other rules have none.
#[inline(always)]
pub(super) fn for_each_capture(game: &Gomoku, mut visit: impl FnMut(Capture)) {
    let most = match game.rules().variant() {
        Variant::Pente => 2,
        Variant::Keryo => 3,
        _ => return,
    };
    for_each_stone(game, |anchor, captor| {
        for axis in Axis::ALL {
            for &direction in [axis.forward(), axis.backward()] {
                let is_opposing = |&steps: &usize| {
                    (game.stone(anchor.step(direction, steps as isize)))
                        .is_some_and(|it| it != captor)
                };
                let stones = (1..most + 1).take_while(is_opposing).count();
                let cell = anchor.step(direction, stones as isize + 1);
                if stones >= 2 && game.rules().contains(cell) && game.stone(cell).is_none() {
                    visit(Capture {
                        cell,
                        captor,
                        stones,
                    });
                }
            }
        }
    });
}
