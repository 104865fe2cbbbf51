//! The random player.

use alloc::vec::Vec;

use super::search::{Limits, Report, Score, Search};
use crate::{game::Game, rng::Rng};

/// Chooses uniformly among the legal moves.
///
/// ```
/// use reihe::{Game, Gomoku, Rules, ai::Random};
///
/// let (mut game, mut random) = (Gomoku::with_rules(Rules::connect_four()), Random::new(7));
/// while let Some(mv) = random.choose(&game) {
///     game.play(mv)?;
/// }
/// assert!(game.outcome().is_some());
/// # Ok::<(), reihe::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// A player whose choices follow from the seed, alike on every platform.
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    /// A legal move, or `None` if the game is over. It does not allocate.
    #[inline(always)]
    pub fn choose<G: Game>(&mut self, game: &G) -> Option<G::Move> {
        game.random_legal_move(|count| self.0.below(count))
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }
}

impl<G: Game> Search<G> for Random {
    fn search(&mut self, game: &G, _: &Limits) -> Option<Report<G::Move>> {
        Some(Report {
            is_finished: true,
            ..Report::new(self.choose(game)?, Score::Estimate(0))
        })
    }

    fn score_moves(&mut self, game: &G, _: &Limits) -> Vec<(G::Move, Score)> {
        let moves = game.legal_moves();
        let mut scores: Vec<_> = moves.map(|mv| (mv, Score::Estimate(0))).collect();
        self.shuffle(&mut scores);
        scores
    }
}
