//! How a file is to be opened, and why it could not be.

use std::io;

use crate::encoding::Encoding;
use crate::gomoku::Rules;
use crate::record::Format;

/// What the caller knows better than a file. `None` leaves each to the file.
///
/// ```
/// use reihe::{Player, Rules, files::Options, record::Info};
///
/// let options = Options::new().rules(Rules::renju()).encoding(Some("latin1".parse()?));
/// let tree = options.open("", &b"(;PB[J\xf6rg])"[..])?.next().unwrap()?;
/// assert_eq!(tree.info(Info::Name(Player::FIRST)), Some("Jörg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) format: Option<Format>,
    pub(super) rules: Option<Rules>,
    pub(crate) encoding: Option<Encoding>,
}

impl Options {
    /// Leaves all to the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// The format in which to read.
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// The rules to replay under. A board size that the file states still holds.
    pub fn rules(mut self, rules: impl Into<Option<Rules>>) -> Self {
        self.rules = rules.into();
        self
    }

    /// The encoding of the text, or of a library's comments. A byte order mark overrides it.
    pub fn encoding(mut self, encoding: impl Into<Option<Encoding>>) -> Self {
        self.encoding = encoding.into();
        self
    }
}

/// Why a file could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// Its bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is no text, and has no binary format that we know.
    #[error("it is no text and no RenLib file; if it is UTF-16, name that encoding")]
    Unknown,
    /// It is chess, and a row game was asked for.
    #[error("it is written as chess is; if it is Gomoku, name the format playok or moves")]
    Pgn,
    /// Each line has two numbers, which may be coordinates of any kind, or columns.
    #[error(
        "its lines are pairs of numbers, which without a header name no cells; \
         if they are games of Connect Four, name the format columns"
    )]
    Pairs,
}
