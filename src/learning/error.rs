//! What a batch refuses.

use super::{Batch, Learnable, Widths, have_same_rules};
use crate::gomoku::MoveError;

/// Why a call on many games was refused. Games count from 0, and `E` is their error for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError<E = MoveError> {
    /// There are no games, or too many.
    #[error("a batch under these rules holds from 1 to {most} games, not {found}")]
    #[non_exhaustive]
    Size {
        /// The number of games asked for.
        found: usize,
        /// The most that are possible.
        most: usize,
    },
    /// There is no position to start from.
    #[error("there is no start position")]
    NoStart,
    /// No game can begin in a position.
    #[error("position {index} {cause}")]
    #[non_exhaustive]
    Start {
        /// Its place in the list.
        index: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A slice is too short or too long.
    #[error("{name} has {found} entries, but needs {each} for each of {rows} positions")]
    #[non_exhaustive]
    Length {
        /// Which slice.
        name: &'static str,
        /// Its length.
        found: usize,
        /// The number of positions.
        rows: usize,
        /// The entries needed for each.
        each: usize,
    },
    /// A number stands for no action.
    #[error("game {game}: the actions are 0 to {}", count - 1)]
    #[non_exhaustive]
    NoSuchAction {
        /// The game's place in the batch.
        game: usize,
        /// The number of actions.
        count: usize,
    },
    /// A game refuses its action.
    #[error("game {game}, action {action}: {cause}")]
    #[non_exhaustive]
    Illegal {
        /// The game's place in the batch.
        game: usize,
        /// The action.
        action: usize,
        /// Why it is refused.
        cause: E,
    },
}

impl BatchError {
    pub(crate) fn check_size(widths: Widths, found: usize) -> Result<(), Self> {
        let most = match widths.planes.min(widths.actions) {
            0 => 0,
            _ => Batch::MAX_GAMES.min(Batch::MAX_ENTRIES / widths.planes.max(widths.actions)),
        };
        let fits = (1..=most).contains(&found);
        fits.then_some(()).ok_or(Self::Size { found, most })
    }

    /// Checks that so many `games` can be played at a time from these positions.
    pub(crate) fn check_starts<'a, G: Learnable + 'a>(
        starts: impl IntoIterator<Item = &'a G>,
        games: usize,
    ) -> Result<(), Self> {
        let mut starts = starts.into_iter().peekable();
        let first = *starts.peek().ok_or(Self::NoStart)?;
        for (index, start) in starts.enumerate() {
            let cause = match start.outcome() {
                _ if !have_same_rules(first, start) => "has other rules than the first",
                Some(_) => "is of a game that is over",
                None => continue,
            };
            return Err(Self::Start { index, cause });
        }
        Self::check_size(Widths::of(first), games)
    }
}

impl<E> BatchError<E> {
    pub(crate) fn check_len(
        name: &'static str,
        found: usize,
        rows: usize,
        each: usize,
    ) -> Result<(), Self> {
        (found == rows * each).then_some(()).ok_or(Self::Length {
            name,
            found,
            rows,
            each,
        })
    }
}
