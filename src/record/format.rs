//! The formats and their names.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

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
    Sgf,
    /// Piskvork's and Gomocup's format: one game, of any rules, that begins on an empty board.
    Psq,
    /// `h8 i9`, with row 1 at the bottom: one game, or for reading also a game on each line.
    Moves,
    /// The same as `h8 i7`, with row 1 on top as engine tools count.
    MovesFromTop,
    /// A game with gravity on each line, as its columns from 1: `4453`.
    Columns,
    /// PlayOK's text: any number of games of Gomoku. It is only read.
    PlayOk,
    /// pente.org's text: any number of games of Pente and Keryo. It is only read.
    PenteOrg,
    /// RenjuNet's database, in XML. It is only read (feature `files`).
    Rif,
    /// RenLib's library: one tree on 15×15, with comments, marks and labels. It is binary.
    Lib,
    /// Yixin-Board's saved game: a board and the moves of one game.
    Sav,
    /// RenLib's position: the moves of one game on 15×15. It is binary.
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
        let name = text.trim();
        let mut formats = Self::KNOWN.iter().copied();
        formats
            .find(|format| format.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| ParseFormatError(name.into()))
    }
}

/// A text that names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no format; the formats are {names}", names = all_names())]
pub struct ParseFormatError(String);

fn all_names() -> String {
    let names = Format::KNOWN.iter().map(|format| format.name());
    names.collect::<Vec<_>>().join(", ")
}
