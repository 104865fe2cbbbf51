//! Game rules to embed in a server, a GUI, a WebAssembly page or a training loop.
//!
//! [`Gomoku`] is tic-tac-toe, Connect Four, Gomoku, Renju and their kin, on a board of any size
//! and for any number of players.
//!
//! ```
//! use reihe::{Game, Gomoku, Outcome, Player, Reason, Rules};
//!
//! let mut game = Gomoku::with_rules(Rules::connect_four());
//! for col in [3, 4, 3, 4, 3, 4] {
//!     game.drop_in(col)?;
//! }
//! assert!(game.drop_in(3)?, "the fourth disc wins");
//! assert_eq!(game.outcome(), Some(Outcome::Win(Player::FIRST, Reason::Row)));
//! assert_eq!(game.winning_cells().count(), 4);
//! # Ok::<(), reihe::MoveError>(())
//! ```
//!
//! A cell is (row, column) from 0, with row 0 on top. No input makes the crate panic, and a refused
//! call changes nothing. It has no global state: the caller passes time, and a seed to repeat a game.
//!
//! | To | See | Feature |
//! |---|---|---|
//! | Choose the rules of a row game | [`Rules`] | |
//! | Play Swap2, Soosyrv-8 and other openings, and pass in Renju | [`tournament`] | |
//! | Write code for any game, or add your own | [`Game`], [`Conformance`] | |
//! | Name moves, and read what people type | [`Notation`] | |
//! | Choose among all games at run time | [`AnyGame`] | |
//! | Keep seats, scores, undo and clocks for a user interface | [`play`] | |
//! | Read and write SGF, psq, RenLib and move lists, with variations | [`record`] | |
//! | Step through stored games, edit, analyse and review them | [`study`] | |
//! | Feed a learner | [`Batch`], [`Learnable`], [`Symmetry`] | |
#![cfg_attr(
    feature = "ai",
    doc = "| Play against the computer, or analyse a position or a game | [`ai`] | `ai` |"
)]
#![cfg_attr(
    feature = "encoding",
    doc = "| Turn a file's bytes into text | [`encoding`] | `encoding` |"
)]
#![cfg_attr(
    feature = "files",
    doc = "| Open any file of games, of any length | [`files`] | `files` |"
)]
#![cfg_attr(feature = "chess", doc = "| Play chess | [`chess`] | `chess` |")]
#![cfg_attr(
    feature = "tetromino",
    doc = "| Drop blocks | [`tetromino`] | `tetromino` |"
)]
//!
//! # Features
//!
//! The crate is always `no_std` with `alloc`, and has no unsafe code.
//!
//! | Feature | Default | Adds | Depends on |
//! |---|---|---|---|
//! | `std` | yes | Time limits, threads and random seeds | rayon-core |
//! | `ai` | yes | Computer players, the Connect Four solver, the engines and analysis | rand, libm |
//! | `book` | yes | The solver's full opening book, 680 kB | |
//! | `network` | yes | A neural network for the five-in-a-row engine, 640 kB | fearless_simd |
//! | `serde` | | Saving and loading of games, matches and studies | serde |
//! | `encoding` | | Decoding of files in Latin-1, GBK, Shift JIS and other encodings | encoding_rs |
//! | `files` | | Any file of games as a stream, and safe saving | `std`, `encoding`, quick-xml, tempfile |
//! | `chess` | | Chess rules, FEN, SAN and PGN | cozy-chess |
//! | `tetromino` | | A falling-block playfield and game | rand |
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod any;
mod conformance;
mod game;
mod gomoku;
mod hash;
mod learning;
#[cfg(any(feature = "ai", feature = "tetromino"))]
mod rng;
#[cfg(feature = "serde")]
mod save;
mod seed;
mod sort;
mod text;
mod threads;

#[cfg(feature = "ai")]
pub mod ai;
#[cfg(feature = "chess")]
pub mod chess;
#[cfg(feature = "encoding")]
pub mod encoding;
#[cfg(feature = "files")]
pub mod files;
pub mod play;
pub mod record;
pub mod study;
#[cfg(feature = "tetromino")]
pub mod tetromino;
pub mod tournament;

pub use any::{AnyGame, AnyMove, AnyMoveError, ParseGameError};
pub use conformance::{Conformance, Violation};
pub use game::{
    Game, Level, MoveListError, Notation, NotationError, Outcome, ParseLevelError, Player, Reason,
};
pub use gomoku::{
    BufferError, Cell, CountError, Edges, Foul, Gomoku, MoveError, ParseCellError, ParseRulesError,
    Rules, RulesBuilder, RulesError, SetupError, Symmetry, SymmetryError, Variant,
};
pub use learning::{Batch, BatchError, Buffers, Learnable, Sample};
pub use seed::random_seed;

/// Runs the code in the README and the manual as tests.
#[cfg(all(doctest, feature = "std", feature = "ai", feature = "serde"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/learning.md")]
#[doc = include_str!("../docs/matches.md")]
#[doc = include_str!("../docs/opponents.md")]
#[doc = include_str!("../docs/own-game.md")]
#[doc = include_str!("../docs/study.md")]
#[cfg_attr(feature = "files", doc = include_str!("../docs/formats.md"))]
#[cfg_attr(feature = "tetromino", doc = include_str!("../docs/rules.md"))]
struct Manual;
