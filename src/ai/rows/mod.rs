//! How the computer plays row games: evaluation, candidate moves and levels for any `Rules`.

mod candidates;
mod medium;
mod spans;

use alloc::{boxed::Box, vec::Vec};

use super::{
    Computer, Coverage, Minimax, Playable, Random,
    engine::{self, Engine},
    playable::capped,
    solver::{self, HardSolver},
};
use crate::{Cell, Game, Gomoku, Level, Player, Rules};
use medium::Medium;

/// A span that the player to move can fill in this turn.
const ROW_AT_HAND: i64 = 200_000;
/// Hard plays two-player games on up to so many cells perfectly, within so many nodes.
const SMALL_BOARD: usize = 16;
const SMALL_BOARD_NODES: u64 = 2_000_000;

impl Playable for Gomoku {
    /// Weighs every stretch in which a player can still make a row by the stones it has.
    fn evaluate(&self, player: Player) -> i32 {
        let (rules, mover, stones_left) = (self.rules(), self.to_move(), self.stones_left());
        // Under gravity a free cell may be out of reach, and in misère nobody hurries.
        let move_counts = !rules.has_gravity() && !rules.is_misere();
        let mut lead = 0;
        spans::for_each_span(self, |span| {
            let worth = match move_counts && span.owner == mover {
                true if span.missing <= stones_left => ROW_AT_HAND,
                true => 3 * span.weight(),
                false => span.weight(),
            };
            lead += if span.owner == player { worth } else { -worth };
        });
        let lead = if rules.is_misere() { -lead } else { lead };
        lead.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// A move that wins, or that must block; else all moves, or the best 12 of more than 36.
    fn candidate_moves(&self, moves: &mut Vec<Cell>) -> Coverage {
        candidates::candidate_moves(self, moves)
    }

    /// Hard is the [`Solver`](super::Solver) or the [`Engine`] where one of them
    /// plays these rules, and otherwise [`Minimax`].
    fn computer(&self, level: Level, seed: u64) -> Computer<Self> {
        match level {
            Level::Easy => Box::new(Random::new(seed)),
            Level::Medium => Box::new(Medium::new(seed)),
            Level::Hard => hard(self.rules(), seed),
        }
    }
}

fn hard(rules: Rules, seed: u64) -> Computer<Gomoku> {
    if solver::supports(rules) {
        return Box::new(HardSolver::new(seed));
    }
    if let Ok(engine) = Engine::new(rules, seed) {
        return capped(engine, |_, limits| limits.nodes(engine::HARD_NODES));
    }
    if rules.cell_count() <= SMALL_BOARD && rules.players() <= 2 {
        return capped(Minimax::to_the_end(seed), |_, limits| {
            limits.nodes(SMALL_BOARD_NODES)
        });
    }
    capped(Minimax::new(seed), |game, limits| {
        limits.nodes(nodes_in_a_second(game))
    })
}

/// A node costs time for each cell, and more for each stone and the spans that it starts.
fn nodes_in_a_second(game: &Gomoku) -> u64 {
    let rules = game.rules();
    let stones = game.cells().iter().filter(|&&value| value != 0).count() as u64;
    let reach = rules.row_length().min(rules.rows().max(rules.cols())) as u64;
    let nanoseconds = 300 + 4 * rules.cell_count() as u64 + 20 * reach * (stones + 4);
    (1_000_000_000 / nanoseconds).max(200)
}
