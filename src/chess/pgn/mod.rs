//! Stored games in Portable Game Notation.
//!
//! [`read`] gives a [`Record`] for each game of a text, a record displays as PGN, and a [`Replay`]
//! steps through its main line. The variations are in its [`Tree`](crate::record::Tree).
//!
//! | In the text | What happens |
//! |---|---|
//! | A byte order mark, CRLF, lines that begin with `%` | Ignored |
//! | Missing tags, result or move numbers | Accepted, but a game without tags must begin at move 1 |
//! | A `FEN` tag, or a FEN on a line of its own | The start position, whatever `SetUp` says |
//! | A `Variant` other than standard chess or `From Position`, or a null move in the main line | An error |
//! | The `Result` tag | The result; if it states none, that after the moves |
//! | A faulty move in a variation, or moves after an automatic draw | Kept |
//!
//! A record displays in the export format, with lines of up to 79 characters, and records one after
//! another make a valid file.
//!
//! ```
//! use reihe::chess::pgn;
//!
//! let text = "1. e4 {Best by test.} e5 (1... c5) 2. Nf3!? 1-0
//!
//!             1. d4 d5 2. Ke3 *";
//! let mut games = pgn::read(text);
//!
//! let record = games.next().unwrap()?;
//! assert_eq!(record.moves().len(), 3);
//! assert_eq!(record.comment(1), Some("Best by test."));
//! assert_eq!(record.stated_result(), pgn::GameResult::WhiteWins);
//!
//! let error = games.next().unwrap().unwrap_err();
//! assert_eq!(error.to_string(), "line 3, column 25: move 2. Ke3: no such king can reach e3");
//! assert_eq!(error.partial().moves().len(), 2);
//! # Ok::<(), pgn::ReadError>(())
//! ```

mod error;
mod lexer;
mod notes;
mod reader;
mod record;
mod replay;
mod tags;
mod writer;

pub use error::ReadErrorKind;
pub use record::{ReadError, Record, read};
pub use replay::Replay;
pub use tags::{GameResult, TagError};

pub use crate::record::{MAX_NESTING, MAX_TEXT_LEN};
pub(crate) use {notes::set_comment, reader::take_game, writer::write};
