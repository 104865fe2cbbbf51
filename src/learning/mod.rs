//! Any game as the arrays and indexes that a learner works with.

mod batch;
mod error;
mod sample;

use alloc::string::String;

pub use batch::{Batch, Buffers};
pub use error::BatchError;
pub use sample::Sample;

use crate::game::{Game, Player};

/// A [`Game`] whose positions are planes and whose moves are numbered actions. With these five
/// methods it gets a [`Batch`], the guided search and self-play.
///
/// The shape and the number of actions do not change during a game.
pub trait Learnable: Game<Move: Send + Sync> + Send + Sync {
    /// The planes, rows and columns that [`encode`](Self::encode) writes.
    fn planes_shape(&self) -> [usize; 3];

    /// Writes every entry of the planes, as the player to move sees the position.
    fn encode<T: From<u8> + Clone>(&self, planes: &mut [T]);

    /// The number of actions, legal or not.
    fn action_count(&self) -> usize;

    /// The action of a legal move. No two legal moves share one.
    fn action_of(&self, mv: Self::Move) -> usize;

    /// The move that an action below [`action_count`](Self::action_count) stands for now. It need
    /// not be legal.
    ///
    /// # Errors
    ///
    /// If it stands for none, as a full column does.
    fn move_of(&self, action: usize) -> Result<Self::Move, Self::Error>;

    /// Writes for each action whether it is legal. Override it if that can be done more quickly.
    fn encode_mask(&self, mask: &mut [bool]) {
        mask.fill(false);
        self.legal_moves()
            .for_each(|mv| mask[self.action_of(mv)] = true);
    }

    /// Whether the next move may end the game. Where it cannot, the guided search does not try every
    /// move before it asks the network.
    fn is_end_in_reach(&self) -> bool {
        true
    }

    /// What tells this game from others of the same type. A batch or a search takes only one kind.
    fn rule_set(&self) -> String {
        "this game".into()
    }
}

/// The entries that one position has in each array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Widths {
    pub(crate) planes: usize,
    pub(crate) actions: usize,
    pub(crate) players: usize,
}

impl Widths {
    pub(crate) fn of(game: &impl Learnable) -> Self {
        Self {
            planes: game
                .planes_shape()
                .into_iter()
                .fold(1, usize::saturating_mul),
            actions: game.action_count(),
            players: game.players(),
        }
    }
}

pub(crate) fn have_same_rules<G: Learnable>(first: &G, second: &G) -> bool {
    first.rule_set() == second.rule_set() && Widths::of(first) == Widths::of(second)
}

/// What the end of a game is worth to a player: 1 for a win, -1 for a loss and 0 for a draw.
#[inline]
pub(crate) fn value_of(winner: Option<Player>, player: Player) -> f32 {
    winner.map_or(0.0, |winner| if winner == player { 1.0 } else { -1.0 })
}
