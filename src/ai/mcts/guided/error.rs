//! What a guided search refuses.

use alloc::string::String;

use crate::learning::BatchError;

/// Why a call was refused. Nothing has changed. Games and leaves count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GuidedError {
    /// One of the [`Settings`](super::Settings) is out of its range.
    #[error("{name} must be {range}")]
    #[non_exhaustive]
    Setting {
        /// Which one.
        name: &'static str,
        /// What it can be.
        range: &'static str,
    },
    /// A game does not have the rules of the search.
    #[error("game {game} is {found}, but the search is for {expected}")]
    #[non_exhaustive]
    OtherRules {
        /// The game's place.
        game: usize,
        /// Its rules.
        found: String,
        /// Those of the search.
        expected: String,
    },
    /// The network gave a NaN, an infinite logit, or a value outside -1 to 1.
    #[error("{name} has {found} for leaf {leaf}, at index {index}; {range}")]
    #[non_exhaustive]
    OutOfRange {
        /// Logits or values.
        name: &'static str,
        /// The leaf's place.
        leaf: usize,
        /// The action, or the player counted from the one to move.
        index: usize,
        /// The number.
        found: f32,
        /// What it can be.
        range: &'static str,
    },
    /// The number of games or the length of a slice is wrong.
    #[error(transparent)]
    Batch(#[from] BatchError),
}

impl GuidedError {
    pub(super) fn check_numbers(
        (name, range): (&'static str, &'static str),
        numbers: &[f32],
        each: usize,
        is_fine: impl Fn(f32) -> bool,
    ) -> Result<(), Self> {
        // Without an early exit, the usual case is checked many numbers at a time.
        if numbers.iter().fold(true, |all, &it| all & is_fine(it)) {
            return Ok(());
        }
        match numbers.iter().position(|&number| !is_fine(number)) {
            None => Ok(()),
            Some(at) => Err(Self::OutOfRange {
                name,
                leaf: at / each,
                index: at % each,
                found: numbers[at],
                range,
            }),
        }
    }
}
