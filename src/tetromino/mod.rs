//! A falling-block playfield, and a small game on top of it.
//!
//! [`Playfield`] is a grid inside a frame that says whether a [`Piece`] collides, and that turns,
//! drops and locks pieces. [`FallingBlocks`] adds a seeded supply of pieces, gravity, a score and
//! an end. It is not turn-based, so it does not implement [`Game`](crate::Game).
//!
//! Positions are `(row, col)` and signed. The visible cells count from `(0, 0)` at top left, so
//! the frame's left side is column -1, and hidden rows have negative numbers.
//!
//! ```
//! use std::time::Duration;
//! use reihe::tetromino::{FallingBlocks, Input};
//!
//! let mut game = FallingBlocks::new(7);
//! game.play(Input::Left)?;
//! game.advance(Duration::from_millis(16));
//! game.play(Input::HardDrop)?;
//! assert_eq!(game.field().blocks().count(), 4);
//! println!("{game}");
//! # Ok::<(), reihe::tetromino::MoveError>(())
//! ```

mod bag;
mod falling;
mod game;
mod grid;
mod kicks;
mod piece;
mod playfield;
mod progress;

pub use game::{Ending, FallingBlocks, Input, MoveError, SetupError};
pub use grid::Tile;
pub use piece::{Piece, Rotation, Tetromino, Turn};
pub use playfield::{PlaceError, Playfield, SizeError};
