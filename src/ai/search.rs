//! What every search offers and reports.

use alloc::{vec, vec::Vec};
use core::{cmp::Ordering, fmt};

use super::Limits;
use crate::Game;

/// A way of choosing moves in the game `G`.
///
/// A search keeps what it learnt between calls, so several short calls on one position add up.
///
/// ```
/// use reihe::{Cell, Gomoku, Rules, ai::{Limits, Minimax, Score, Search}};
///
/// let game = Gomoku::from_cells(Rules::tic_tac_toe(), &[1, 1, 0, 2, 2, 0, 0, 0, 0])?;
/// let hints = Minimax::new(0).score_moves(&game, &Limits::none());
/// assert_eq!(hints[0], (Cell::new(0, 2), Score::Win { plies: 1 }));
/// assert_eq!(hints[1], (Cell::new(1, 2), Score::Draw));
/// # Ok::<(), reihe::SetupError>(())
/// ```
pub trait Search<G: Game> {
    /// Finds a move for the player to move, or `None` if the game is over.
    ///
    /// The move is legal however tight the limits are.
    fn search(&mut self, game: &G, limits: &Limits) -> Option<Report<G::Move>>;

    /// Scores every legal move for the player to move, the best first.
    ///
    /// The limits hold for the whole call. A score's plies include the scored move.
    fn score_moves(&mut self, game: &G, limits: &Limits) -> Vec<(G::Move, Score)>;
}

/// The result of a [`Search`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The move to play.
    pub best: M,
    /// What the position is worth to the player to move, and whether that is proven.
    pub score: Score,
    /// The play that the search expects, starting with `best`. It may stop short of the end.
    pub line: Vec<M>,
    /// The positions visited, or simulations run, in this call.
    pub nodes: u64,
}

impl<M: Copy> Report<M> {
    /// A report whose line is `best` alone and which counts no nodes.
    pub fn new(best: M, score: Score) -> Self {
        Self {
            best,
            score,
            line: vec![best],
            nodes: 0,
        }
    }
}

/// What a position is worth to the player to move. A greater score is better for that player.
///
/// ```
/// use reihe::ai::Score;
///
/// assert!(Score::Win { plies: 1 } > Score::Win { plies: 3 });
/// assert!(Score::Loss { plies: 8 } > Score::Loss { plies: 2 });
/// assert!(Score::Draw.is_proven() && !Score::Estimate(0).is_proven());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// A proven win.
    Win {
        /// The game lasts at most so many more moves, counting every player's.
        plies: u32,
    },
    /// A proven draw.
    Draw,
    /// A proven loss.
    Loss {
        /// The game lasts at most so many more moves, counting every player's.
        plies: u32,
    },
    /// No proof, but a guess on the search's own scale, where 0 is level.
    Estimate(i32),
}

impl Score {
    /// Whether the score is certain rather than an estimate.
    pub const fn is_proven(self) -> bool {
        !matches!(self, Self::Estimate(_))
    }

    /// A sure draw ranks just above an estimate of 0.
    fn rank(self) -> (i8, i64, bool) {
        match self {
            Self::Win { plies } => (1, -i64::from(plies), true),
            Self::Draw => (0, 0, true),
            Self::Loss { plies } => (-1, i64::from(plies), true),
            Self::Estimate(value) => (0, i64::from(value), false),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win { plies: 1 } => f.write_str("a win at once"),
            Self::Win { plies } => write!(f, "a win within {plies} moves"),
            Self::Draw => f.write_str("a draw"),
            Self::Loss { plies: 1 } => f.write_str("a loss at once"),
            Self::Loss { plies } => write!(f, "a loss within {plies} moves"),
            Self::Estimate(value) => write!(f, "an estimate of {value:+}"),
        }
    }
}
