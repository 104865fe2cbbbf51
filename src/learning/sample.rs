//! A position with its training targets.

use alloc::vec::Vec;

use super::value_of;
use crate::game::{Game, Outcome, Player};
use crate::gomoku::{Cell, Gomoku, Symmetry, SymmetryError};

/// A position of a finished game, with the targets for a network's policy and value.
///
/// ```
/// use reihe::{Cell, Gomoku, Outcome, Player, Reason, Rules, Sample, Symmetry};
///
/// let sample = Sample::new(
///     Gomoku::with_rules(Rules::connect_four()),
///     Cell::new(5, 2),
///     vec![0.0, 0.0, 0.6, 0.4, 0.0, 0.0, 0.0],
///     Outcome::Win(Player::SECOND, Reason::Row),
/// );
/// let image = sample.image(Symmetry::MirrorLeftRight)?;
/// assert_eq!((image.played.col, image.policy[4]), (4, 0.6));
/// assert!(image.values().eq([-1.0, 1.0]));
/// # Ok::<(), reihe::SymmetryError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample<G: Game = Gomoku> {
    /// The position, which has the planes and the mask.
    pub position: G,
    /// The move that was played in it.
    pub played: G::Move,
    /// The probability that the search gave each action.
    pub policy: Vec<f32>,
    /// How the game ended.
    pub outcome: Outcome,
    /// The game's number, from 0 in the order in which the games began.
    pub game: u64,
    /// The moves that had been played in it, those of its start position included.
    pub ply: usize,
    /// The player to move.
    pub player: Player,
}

impl<G: Game> Sample<G> {
    /// The outcome as 1 for a win, -1 for a loss and 0 for a draw: for the player to move, and then
    /// for the others in turn order, as in the planes.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        let players = self.player.turn_order(self.position.players());
        players.map(|player| value_of(self.outcome.winner(), player))
    }
}

impl Sample {
    /// A sample of these parts, from game 0.
    pub fn new(position: Gomoku, played: Cell, policy: Vec<f32>, outcome: Outcome) -> Self {
        let ply = position.history().len();
        Self {
            game: 0,
            ply,
            player: position.to_move(),
            position,
            played,
            policy,
            outcome,
        }
    }

    /// The sample with its position, move and policy all turned or mirrored.
    ///
    /// # Errors
    ///
    /// If the rules do not have this symmetry, or the move or the policy does not fit them.
    pub fn image(&self, symmetry: Symmetry) -> Result<Self, SymmetryError> {
        let (rules, mut policy) = (self.position.rules(), self.policy.clone());
        symmetry.apply_to_policy(rules, &self.policy, &mut policy)?;
        Ok(Self {
            position: symmetry.apply_to_game(&self.position)?,
            played: symmetry.apply_to_cell(rules, self.played)?,
            policy,
            ..*self
        })
    }
}
