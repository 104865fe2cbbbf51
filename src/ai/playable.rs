//! What a game tells the computer players, and the levels made from that.

use alloc::{boxed::Box, vec::Vec};

use super::{Limits, Minimax, Random, Report, Score, Search};
use crate::{Game, Level, Player};

/// The computer player of a [`Level`], from [`Playable::computer`].
pub type Computer<G> = Box<dyn Search<G> + Send + Sync>;

/// A [`Game`] that has computer players.
///
/// Every method has a default, so `impl Playable for MyGame {}` is enough to begin with. A game
/// that is too long to search to its end also wants [`evaluate`](Playable::evaluate).
///
/// ```
/// use reihe::{Cell, Gomoku, Level, ai::{Limits, Playable}};
///
/// let mut game = Gomoku::new(3, 3, 3, 2)?;
/// game.setze(0, 0)?;
/// let mut hard = game.computer(Level::Hard, 42);
/// let report = hard.search(&game, &Limits::none()).expect("the game is running");
/// assert_eq!(report.best, Cell::new(1, 1), "all else loses");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Playable: Game<Move: Send + Sync> + 'static {
    /// A guess at how well `player` stands in a running game: 0 is level, and more is better.
    /// Values are cut off at ±1,000,000.
    fn evaluate(&self, player: Player) -> i32 {
        let _ = player;
        0
    }

    /// Fills the empty list with the legal moves worth searching, the most promising first.
    ///
    /// A running game must give at least one. By default it gives all.
    fn candidate_moves(&self, moves: &mut Vec<Self::Move>) -> Coverage {
        moves.extend(self.legal_moves());
        Coverage::Complete
    }

    /// The computer player of a level, for games under the same rules as this one.
    ///
    /// It has a budget of nodes, which the limits of a search can only tighten, so the same seed
    /// gives the same moves everywhere. By default Easy is [`Random`], and the others [`Minimax`].
    fn computer(&self, level: Level, seed: u64) -> Computer<Self> {
        match level {
            Level::Easy => Box::new(Random::new(seed)),
            Level::Medium => capped(Minimax::new(seed), |_, limits| {
                limits.depth(MEDIUM_DEPTH).nodes(100_000)
            }),
            Level::Hard => capped(Minimax::new(seed), |_, limits| limits.nodes(1_000_000)),
        }
    }
}

/// Sees a win, a loss and a fork of its own, but not the opponent's fork.
pub(super) const MEDIUM_DEPTH: u32 = 3;

/// Whether a list of [candidate moves](Playable::candidate_moves) can support a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// No move that was left out is better than the best in the list.
    Complete,
    /// Moves were left out on a guess.
    Partial,
}

/// A computer player that tightens the limits of each search with `cap`.
pub(super) fn capped<G: Playable>(
    search: impl Search<G> + Send + Sync + 'static,
    cap: fn(&G, Limits) -> Limits,
) -> Computer<G> {
    Box::new(Capped { search, cap })
}

struct Capped<S, G> {
    search: S,
    cap: fn(&G, Limits) -> Limits,
}

impl<S: Search<G>, G: Game> Search<G> for Capped<S, G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Option<Report<G::Move>> {
        self.search.search(game, &(self.cap)(game, limits.clone()))
    }

    fn score_moves(&mut self, game: &G, limits: &Limits) -> Vec<(G::Move, Score)> {
        let limits = (self.cap)(game, limits.clone());
        self.search.score_moves(game, &limits)
    }
}
