//! Tags and the result.

use alloc::string::{String, ToString};
use core::fmt;

use crate::chess::{Position, WHITE};
use crate::{game::Outcome, record::Tree};

pub(super) const EVENT: &str = "Event";
pub(super) const RESULT: &str = "Result";
pub(super) const FEN: &str = "FEN";
pub(super) const SET_UP: &str = "SetUp";
pub(super) const VARIANT: &str = "Variant";

/// The seven tags that open every written game, each with its value for "unknown".
pub(super) const ROSTER: [(&str, &str); 7] = [
    (EVENT, "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    (RESULT, "*"),
];

/// The usual spelling of a name that means something to the reader or writer; any other as it is.
pub(super) fn canonical_name(name: &str) -> &str {
    let roster = ROSTER.iter().map(|&(known, _)| known);
    let mut known = roster.chain([FEN, SET_UP, VARIANT]);
    known
        .find(|known| known.eq_ignore_ascii_case(name))
        .unwrap_or(name)
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_+#=:-".contains(c)
}

/// Whether a `Variant` tag with this value leaves the rules as they are.
pub(super) fn is_standard_chess(variant: &str) -> bool {
    let names = [
        "",
        "?",
        "chess",
        "classical",
        "from position",
        "normal",
        "standard",
    ];
    names
        .iter()
        .any(|name| name.eq_ignore_ascii_case(variant.trim()))
}

impl Tree {
    /// The position before the first move of chess.
    pub(crate) fn chess_start(&self) -> Position {
        let stated = self.tags.get(FEN).and_then(|fen| fen.parse().ok());
        stated.unwrap_or_default()
    }

    pub(super) fn set_chess_start(&mut self, start: &Position) {
        self.tags
            .retain(|name, _| ![FEN, SET_UP].contains(&&**name));
        if *start != Position::new() {
            self.set_tag(FEN, &start.to_string());
            self.set_tag(SET_UP, "1");
        }
    }
}

/// Why a tag cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    /// PGN does not allow this name.
    #[error("{0:?} is no tag name; a name consists of letters, digits and underscores")]
    InvalidName(String),
    /// The tag with this name would change the start position or the rules.
    #[error("the {0} tag would change the start position or the rules")]
    Reserved(String),
}

/// The result that a stored game states. It displays as PGN writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`: the game is unfinished, or its result is not known.
    #[default]
    Unknown,
}

impl GameResult {
    pub(super) fn of(tree: &Tree) -> Self {
        let stated = tree
            .tags
            .get(RESULT)
            .and_then(|text| Self::parse(text.trim()));
        stated.unwrap_or_default()
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        match text {
            "1-0" | "1–0" | "1:0" => Some(Self::WhiteWins),
            "0-1" | "0–1" | "0:1" => Some(Self::BlackWins),
            "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" | "1/2" => Some(Self::Draw),
            "*" => Some(Self::Unknown),
            _ => None,
        }
    }

    pub(super) const fn as_str(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        match outcome.winner() {
            Some(WHITE) => Self::WhiteWins,
            Some(_) => Self::BlackWins,
            None => Self::Draw,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
