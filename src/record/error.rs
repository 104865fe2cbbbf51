//! Why a text was not read, or a game not written.

use alloc::{boxed::Box, string::String};
use core::fmt;

use super::{Format, MAX_NESTING, MAX_NODES, MAX_TEXT_LEN, tree::point::MAX_SIDE};
use crate::game::Player;
use crate::gomoku::{Rules, RulesError};
use crate::text::{Place, excerpt};

/// Why a game could not be read, and where.
///
/// ```
/// use reihe::record::Format;
///
/// let error = Format::Moves.read_first("h8 i9\nj10 p1", None).unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 5));
/// assert_eq!(error.kind().to_string(), "\"p1\" is off the 15x15 board");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    pub(super) line: usize,
    pub(super) column: usize,
    pub(crate) kind: ReadErrorKind,
    pub(super) format: Format,
    pub(super) ends_file: bool,
    /// The game as the file has it, if it can be written back.
    pub(super) text: Option<Box<str>>,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.format.is_binary() {
            true => write!(f, "byte {}: {}", self.column, self.kind)?,
            false => write!(
                f,
                "line {}, column {}: {}",
                self.line, self.column, self.kind
            )?,
        }
        // These formats state the width first, and we the height.
        if let (Format::Sgf | Format::Psq, ReadErrorKind::OffBoard { rows, cols, .. }) =
            (self.format, &self.kind)
            && rows != cols
        {
            write!(f, ", which is {cols} wide and {rows} high")?;
        }
        if self.ends_file {
            f.write_str("; the rest of the file was not read")?;
        }
        Ok(())
    }
}

impl ReadError {
    pub(super) fn new(format: Format, place: Place, kind: ReadErrorKind) -> Self {
        Self {
            line: place.line,
            column: place.column,
            kind,
            format,
            ends_file: false,
            text: None,
        }
    }

    pub(crate) fn at_byte(format: Format, offset: usize, kind: ReadErrorKind) -> Self {
        Self {
            column: offset + 1,
            ..Self::new(format, Place::START, kind)
        }
    }

    /// The line, from 1. A binary file is one line.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character within the line, or the byte of a binary file, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// Whether the fault hides where the next game begins, so that the rest was not read.
    pub fn ends_file(&self) -> bool {
        self.ends_file
    }

    /// The cause.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }
}

/// The cause of a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The text, or in a stream one game, is longer than [`MAX_TEXT_LEN`].
    #[error("the text is longer than {} MiB", MAX_TEXT_LEN >> 20)]
    TooLong,
    /// Variations nest more deeply than [`MAX_NESTING`].
    #[error("variations nest more than {MAX_NESTING} deep")]
    TooDeep,
    /// The text breaks the format's syntax.
    #[error("expected {expected}, found {found:?}")]
    #[non_exhaustive]
    Unexpected {
        /// What may stand here.
        expected: &'static str,
        /// The start of what does.
        found: String,
    },
    /// The text holds no game.
    #[error("the text holds no game")]
    NoGame,
    /// A [`Record`](super::Record) was asked for, and the game is chess or one of your own.
    #[error("the game is no row game")]
    NoRowGame,
    /// This opening bracket has no closing one, as in a file that was cut short.
    #[error("this '{0}' is never closed")]
    Unclosed(char),
    /// The board has no such cell or column.
    #[error("{text:?} is off the {rows}x{cols} board")]
    #[non_exhaustive]
    OffBoard {
        /// The move or stone as written.
        text: String,
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
    },
    /// The rules cannot be played on the file's board.
    #[error("{0}")]
    Size(RulesError),
    /// The board is too large for SGF's letters.
    #[error("an SGF board has at most {MAX_SIDE} cells a side")]
    TooLargeForSgf,
    /// A column string was read under rules that it does not suit.
    #[error("a column string needs gravity and at most 9 columns, unlike {0}")]
    NotForColumns(Rules),
    /// A tree is larger than [`MAX_NODES`].
    #[error("the game has more than {MAX_NODES} nodes and values")]
    TooManyNodes,
    /// The bytes do not fit this encoding.
    #[error("the bytes are not {0}")]
    Encoding(&'static str),
    /// The file ends where this was due.
    #[error("the file ends before {0}")]
    CutShort(&'static str),
    /// A position is not as long as its first byte says.
    #[error("it states {stated} moves, but {found} follow")]
    #[non_exhaustive]
    MoveCount {
        /// The first byte.
        stated: usize,
        /// The number of further bytes.
        found: usize,
    },
    /// A library is of a later version than 3.4.
    #[error("the library has version {major}.{minor}, and only those up to 3.4 are known")]
    #[non_exhaustive]
    NewerLibrary {
        /// The number before the point.
        major: u8,
        /// The number after it.
        minor: u8,
    },
    /// PlayOK's `GameType` or pente.org's `Game` names a game that has no rules here.
    #[error("the game {0:?} is not read; PlayOK's Gomoku, 61, and Pente and Keryo-Pente are")]
    OtherGame(String),
    /// A database breaks the syntax of XML, in this way.
    #[error("broken XML: {0}")]
    Xml(String),
    /// A game of a database names this rule, which no table before it has.
    #[error("no table before this game has its rule {0:?}; name the rules to read it")]
    UnknownRule(String),
    /// A table of a database stands after games that may refer to it.
    #[error("this table stands after the games, which were read without it")]
    LateTable,
    /// The format is read only with this feature of the crate.
    #[error("this format needs the feature {0}")]
    NeedsFeature(&'static str),
    /// A game of chess is faulty.
    #[cfg(feature = "chess")]
    #[error("{cause}")]
    #[non_exhaustive]
    Pgn {
        /// What is wrong.
        cause: crate::chess::pgn::ReadErrorKind,
        /// The game up to there.
        partial: Box<super::Tree>,
    },
    /// The rest of the file could not be read, for this reason.
    #[error("cannot read on: {0}")]
    Io(String),
}

/// The offset in a binary file at which something is wrong, and what.
pub(super) type ByteFault = (usize, ReadErrorKind);

/// A [`ReadError`] whose place is still a slice of the text.
#[derive(Clone, Debug)]
pub(super) struct Fault<'a> {
    pub(super) at: &'a str,
    pub(super) kind: ReadErrorKind,
    /// Whether games may follow that cannot be found.
    pub(super) ends_file: bool,
}

impl<'a> Fault<'a> {
    pub(super) fn new(at: &'a str, kind: ReadErrorKind) -> Self {
        let ends_file = false;
        Self {
            at,
            kind,
            ends_file,
        }
    }

    pub(super) fn unexpected(at: &'a str, expected: &'static str) -> Self {
        let found = excerpt(at);
        Self::new(at, ReadErrorKind::Unexpected { expected, found })
    }

    pub(super) fn off_board(at: &'a str, rules: Rules) -> Self {
        let (text, rows, cols) = (excerpt(at), rules.rows(), rules.cols());
        Self::new(at, ReadErrorKind::OffBoard { text, rows, cols })
    }
}

/// What a format cannot hold. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// There is nothing to write.
    #[error("there is no game to write")]
    NoGame,
    /// A file of this format holds one game.
    #[error("this format holds only one game; SGF holds several")]
    SeveralGames,
    /// A list of no moves would be blank, which holds no game.
    #[error("this format cannot hold a game without moves; SGF and psq can")]
    EmptyGame,
    /// The board is too large for SGF's letters.
    #[error("SGF holds boards of up to {MAX_SIDE} cells a side; psq holds any")]
    TooLargeForSgf,
    /// Column strings do not suit these rules.
    #[error("a column string needs gravity and at most 9 columns, unlike {0}")]
    NotForColumns(Rules),
    /// The game starts from a set-up position.
    #[error("this format cannot hold a set-up position; SGF can")]
    Setup,
    /// This move is a pass.
    #[error("this format cannot hold the pass at move {0}; SGF can")]
    Pass(usize),
    /// This move is not by the player whose turn it is.
    #[error("this format cannot hold move {0}, which is out of turn; SGF can")]
    OutOfTurn(usize),
    /// This move is not where a stone dropped into its column lands.
    #[error("a column string cannot hold move {0}, which is not where a dropped stone lands")]
    NotDropped(usize),
    /// The text would be read under other rules than these.
    #[error("this format cannot state the rules ({0}); SGF and psq can")]
    Rules(Rules),
    /// This player's name would be lost or changed.
    #[error("this format cannot hold the name of player {0}; SGF can")]
    Name(Player),
    /// The stated result would be lost or changed.
    #[error("this format cannot hold the stated result; SGF can")]
    Result,
    /// The format holds only such boards.
    #[error("this format holds only boards {0}; SGF and psq hold others")]
    Board(&'static str),
    /// The format holds only so many moves.
    #[error("this format holds only {0} moves")]
    TooManyMoves(usize),
    /// The format is for other games.
    #[error("this format cannot hold this kind of game; {0} can")]
    OtherGame(Format),
    /// What would be written could not be read again, for this cause.
    #[error("the file would not read back: {0}")]
    Unreadable(Box<ReadErrorKind>),
    /// A game that could not be read cannot be copied into this file.
    #[error("a game could not be read, and would be lost: {0}")]
    Unread(Box<ReadError>),
    /// No file is written in this encoding.
    #[error("files are not written in {0}")]
    Encoding(&'static str),
    /// The format is only read.
    #[error("this format is read, but not written")]
    ReadOnly,
    /// The format is written by [`Format::write_trees`], as it is no text.
    #[error("this format is no text, and is written from a tree")]
    Binary,
}

/// The next game of a text, or `None` at its end.
pub(super) type Taken<'a> = Option<Result<super::Tree, Fault<'a>>>;
