//! Stored games: one tree for every game, and the formats that read into it.
//!
//! [`read`] turns any text into [`Tree`]s, and a [`Writer`] turns them into a file of a [`Format`].
//! A [`Cursor`] walks and edits a tree, and a [`Record`] is its main line. Reading a row game checks
//! only the notation, so a file with an illegal move still opens; a [`Replay`] applies the rules.
//!
//! ```
//! use reihe::record::{Format, RulesSource};
//! use reihe::{Player, Rules};
//!
//! let text = "(;GM[4]SZ[15]RU[Renju]RE[W+R];B[hh];W[ig];B[ig])";
//! let record = Format::detect("game.sgf", text).read_first(text, None)?;
//! assert_eq!((record.rules(), record.rules_source()), (Rules::renju(), RulesSource::File));
//! assert_eq!(record.stated_outcome().unwrap().winner(), Some(Player::SECOND));
//!
//! let replay = record.replay();
//! assert_eq!(replay.moves().len(), 2);
//! assert_eq!(replay.error().unwrap().to_string(), "move 3: cell i9 is occupied");
//! assert_eq!(Format::Moves.write_lossy([&record])?, "h8 i9 i9\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codec;
mod columns;
mod detect;
mod diagram;
mod error;
mod explorer;
mod filter;
mod format;
mod loss;
mod main_line;
mod moves;
mod pente;
mod playok;
mod pos;
mod psq;
mod read;
mod renlib;
mod result;
#[cfg(feature = "files")]
mod rif;
mod rule;
mod sav;
mod setup;
mod sgf;
mod tagged;
mod tree;
mod write;

pub(crate) use tree::{Undo, by_colour, point::fits_sgf, property};
#[cfg(feature = "encoding")]
pub(crate) use {codec::Codec, sgf::headers};
#[cfg(feature = "files")]
pub(crate) use {columns::is_list_of_pairs, read::Next};
#[cfg(feature = "chess")]
pub(crate) use {detect::is_placement, tree::Ply};

pub use diagram::Diagram;
pub use error::{ReadError, ReadErrorKind, WriteError};
pub use explorer::{Continuation, Exploration, Explorer, ExplorerBuilder, GameSummary, Tally};
pub use filter::Filter;
pub use format::{Format, ParseFormatError};
pub use loss::Loss;
pub use main_line::{Record, Replay};
pub use read::{Trees, read};
pub use rule::RulesSource;
pub use tree::{
    Annotation, Cursor, GameKind, Info, Mark, Node, NodeId, PropertyError, ReplayError, Tree,
};
pub use write::{Writer, Written};

/// The longest text that is read, or in a stream the longest game, in bytes: 64 MiB.
pub const MAX_TEXT_LEN: usize = 64 << 20;
/// How deeply variations may nest, in SGF the game's own brackets included.
pub const MAX_NESTING: usize = 10_000;
/// How many nodes a [`Tree`] that is read may have: as many as the longest library holds. In SGF
/// each value of a property counts as one more.
pub const MAX_NODES: usize = MAX_TEXT_LEN / 2;
