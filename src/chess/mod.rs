//! The rules of chess, with FEN, SAN, UCI moves and PGN.
//!
//! [`Chess`] is a game: it remembers its moves, takes them back and ends by the FIDE Laws.
//! [`Position`] is one moment of a game, with no history and no draw rules. [`pgn`] reads, writes
//! and steps through stored games.
//!
//! A board on screen draws [`Position::piece_at`], offers a piece's [`Chess::targets`], asks
//! [`Position::needs_promotion`], and shows the [`MoveError`] of a refused move.
//!
//! ```
//! use reihe::chess::{BLACK, Chess};
//! use reihe::{Game, Outcome, Reason};
//!
//! let mut game = Chess::new();
//! game.play("f2f3".parse()?)?;
//! for san in ["e5", "g4", "Qh4#"] {
//!     game.play_san(san)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(BLACK, Reason::Checkmate)));
//! assert_eq!(game.position().checked_king(), Some("e1".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fen;
mod figure;
mod game;
mod legal;
mod move_list;
mod moves;
mod notation;
pub mod pgn;
mod piece;
mod position;
mod refusal;
mod san;
#[cfg(feature = "serde")]
pub(crate) mod save;
mod square;

pub use fen::FenError;
pub use figure::Part;
pub use game::Chess;
pub use move_list::NumberedMove;
pub use moves::{Move, ParseMoveError};
pub use piece::{BLACK, Piece, PieceKind, WHITE};
pub use position::Position;
pub use refusal::MoveError;
pub use san::SanError;
pub use square::{ParseSquareError, Square};
