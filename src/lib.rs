//! Game rules to embed.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod game;
mod gomoku;
#[cfg(any(feature = "ai", feature = "tetromino"))]
mod rng;
#[cfg(feature = "serde")]
mod version;

#[cfg(feature = "ai")]
pub mod ai;
#[cfg(feature = "chess")]
pub mod chess;
pub mod play;
pub mod record;
#[cfg(feature = "tetromino")]
pub mod tetromino;

pub use game::{Game, Level, Outcome, ParseLevelError, Player, Reason};
pub use gomoku::{
    BufferError, Cell, CountError, Foul, Gomoku, MoveError, ParseCellError, ParseRulesError, Rules,
    RulesBuilder, RulesError, SetupError, Symmetry, SymmetryError, Variant,
};
