//! The formats and their names.

use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::text;

/// A way to write games down. It prints and parses as `sgf`, `psq`, `moves`,
/// `moves-from-top`, `columns`, `playok`, `pente-org`, `rif`, `lib`, `sav`, `pos` or `pgn`.
///
/// ```
/// use reihe::record::Format;
///
/// let record = Format::Columns.read_first("4453", None)?;
/// let format = Format::from_file_name("opening.PSQ").unwrap();
/// let text = format.write([&record])?;
/// assert!(text.starts_with("Piskvorky 7x6"));
/// assert!(format.read_first(&text, None)?.moves().eq(record.moves()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Smart Game Format: any number of games, of any rules on boards up to 52 a side, or of a game
    /// of your own.
    ///
    /// An empty move is a pass, and so is `tt` on a board without that point. After a set-up the
    /// player to move is `PL`, else that of the next move, else the one that the stone counts give.
    /// `RU` keeps the file's words while they are true. Little Golem's Connect6, with `W[a1a3]` for
    /// a turn, is read. After broken syntax the reading goes on at the next `(;` with `FF`, `GM`,
    /// `SZ` or `CA`.
    Sgf,
    /// Piskvork's and Gomocup's format: one game, of any rules, that begins on an empty board.
    ///
    /// The judge's verdict names the engine that moved first or second after the leading moves of
    /// time 0. With neither times nor a row on the board it names no colour, and is kept in words.
    /// A name cannot hold a line break or look like a line of numbers.
    Psq,
    /// `h8 i9`, with row 1 at the bottom: one game, or for reading also a game on each line.
    Moves,
    /// The same as `h8 i7`, with row 1 on top as engine tools count.
    MovesFromTop,
    /// A game with gravity on each line, as its columns from 1: `4453`.
    Columns,
    /// PlayOK's text: any number of games of Gomoku. It is only read.
    ///
    /// Names, ratings and the result are given by the colour that a seat came to hold. A choice of
    /// colour after three or five stones makes the game one of Swap2.
    PlayOk,
    /// pente.org's text: any number of games of Pente and Keryo. It is only read.
    ///
    /// D-Pente and G-Pente are `pente`. The site's other games are refused unless rules are named.
    PenteOrg,
    /// RenjuNet's database, in XML. It is only read (feature `files`).
    ///
    /// The tables must stand before the games, and their texts are cut at 200 characters. A rule of
    /// category 1 is Renju, and one of category 2 standard Gomoku unless its name says otherwise.
    Rif,
    /// RenLib's library: one tree on 15×15, with comments, marks and labels. It is binary.
    ///
    /// Versions up to 3.4 are read, and that is written. A node's two comments become one, and a
    /// marked move gets a cross. RenLib shows text only in the code page of its Windows.
    Lib,
    /// Yixin-Board's saved game: a board and the moves of one game. A width below 5 means a square.
    Sav,
    /// RenLib's position: the moves of one game on 15×15. It is binary.
    ///
    /// Yixin-Board shows the same file mirrored in a diagonal.
    Pos,
    /// Portable Game Notation: any number of games of chess (feature `chess`).
    Pgn,
}

impl Format {
    /// Every format, also those that are binary or only read.
    pub const KNOWN: &[Self] = &[
        Self::Sgf,
        Self::Psq,
        Self::Moves,
        Self::MovesFromTop,
        Self::Columns,
        Self::PlayOk,
        Self::PenteOrg,
        Self::Rif,
        Self::Lib,
        Self::Sav,
        Self::Pos,
        Self::Pgn,
    ];

    /// The format that a file's ending names. `.txt` is a move list.
    pub fn from_file_name(file_name: &str) -> Option<Self> {
        let (_, extension) = file_name.rsplit_once('.')?;
        let mut formats = Self::KNOWN.iter().copied();
        formats.find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// Whether its files are no text.
    pub const fn is_binary(self) -> bool {
        matches!(self, Self::Lib | Self::Pos)
    }

    /// Whether [`write_trees`](Format::write_trees) writes it.
    pub const fn is_writable(self) -> bool {
        !matches!(self, Self::PlayOk | Self::PenteOrg | Self::Rif)
    }

    /// Whether a file that is written may hold several games.
    pub const fn holds_many(self) -> bool {
        matches!(self, Self::Sgf | Self::Columns | Self::Pgn)
    }

    /// The usual ending of a file's name, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Moves | Self::MovesFromTop | Self::Columns | Self::PlayOk | Self::PenteOrg => {
                "txt"
            }
            _ => self.name(),
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Moves => "moves",
            Self::MovesFromTop => "moves-from-top",
            Self::Columns => "columns",
            Self::PlayOk => "playok",
            Self::PenteOrg => "pente-org",
            Self::Rif => "rif",
            Self::Lib => "lib",
            Self::Sav => "sav",
            Self::Pos => "pos",
            Self::Pgn => "pgn",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text::by_name(Self::KNOWN.iter().copied(), text).map_err(ParseFormatError)
    }
}

/// A text that names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no format; the formats are {names}", names = text::list(Format::KNOWN))]
pub struct ParseFormatError(String);
