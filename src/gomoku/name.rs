//! The short name of a set of rules, such as `freestyle:20x20`.

use alloc::string::String;
use core::{fmt, str::FromStr};

use super::builder::{RulesBuilder, RulesError};
use super::rules::{Edges, Rules, Variant};

const PRESETS: [(&str, Rules); 12] = [
    ("freestyle", Rules::freestyle()),
    ("standard", Rules::standard()),
    ("renju", Rules::renju()),
    ("caro", Rules::caro()),
    ("caro-overline", Rules::five_in_a_row(Variant::CaroOverline)),
    ("tic-tac-toe", Rules::tic_tac_toe()),
    ("connect-four", Rules::connect_four()),
    ("connect6", Rules::connect6()),
    ("omok", Rules::omok()),
    ("pente", Rules::pente()),
    ("keryo", Rules::keryo()),
    ("popout", Rules::popout()),
];

impl Rules {
    /// Whether options can turn `preset` into these rules. They only add, and keep the variant.
    fn extends(self, preset: Self) -> bool {
        self.variant == preset.variant
            && self.popout == preset.popout
            && (self.gravity || !preset.gravity)
            && (preset.stones_per_turn == (1, 1) || preset.stones_per_turn == self.stones_per_turn)
    }

    /// The preset that reads best: the same game on another board, else the plain variant.
    fn nearest_preset(self) -> (&'static str, Self) {
        let presets = PRESETS.into_iter();
        let mut candidates = presets.filter(|&(_, preset)| self.extends(preset));
        let same_game = candidates
            .clone()
            .find(|(_, preset)| preset.row_length == self.row_length);
        same_game.or(candidates.next()).unwrap_or(PRESETS[0])
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, preset) = self.nearest_preset();
        f.write_str(name)?;
        if (self.rows, self.cols) != (preset.rows, preset.cols) {
            write!(f, ":{}x{}", self.rows, self.cols)?;
        }
        if self.row_length != preset.row_length {
            write!(f, ":n={}", self.row_length)?;
        }
        if self.players != preset.players {
            write!(f, ":p={}", self.players)?;
        }
        if self.stones_per_turn != preset.stones_per_turn {
            let (first, later) = self.stones_per_turn;
            write!(f, ":stones={first}+{later}")?;
        }
        if self.gravity != preset.gravity {
            f.write_str(":gravity")?;
        }
        if self.misere {
            f.write_str(":misere")?;
        }
        if let Some(keep) = self.keep {
            write!(f, ":keep={keep}")?;
        }
        f.write_str(match self.edges {
            Edges::Open => "",
            Edges::Cylinder => ":cylinder",
            Edges::Wrap => ":wrap",
        })
    }
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    /// Reads a preset's name and then any options, each after a colon.
    ///
    /// The presets are `tic-tac-toe`, `connect-four`, `freestyle`, `standard`, `renju`, `caro`,
    /// `caro-overline`, `connect6`, `omok`, `pente`, `keryo` and `popout`, and `gomoku` is read as
    /// `freestyle`. The options are `ROWSxCOLS`, `n=ROW_LENGTH`, `p=PLAYERS`, `stones=FIRST+LATER`,
    /// `keep=STONES`, `gravity`, `misere`, `wrap` and `cylinder`. Case and spaces do not matter.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let is_gomoku = name.eq_ignore_ascii_case("gomoku");
        let name = if is_gomoku { "freestyle" } else { name };
        let (_, preset) = PRESETS
            .into_iter()
            .find(|(preset, _)| letters(preset).eq(letters(name)))
            .ok_or_else(|| ParseRulesError::UnknownPreset(name.into()))?;
        let builder = parts.try_fold(preset.to_builder(), |builder, option| {
            with_option(builder, &option.to_lowercase())
                .ok_or_else(|| ParseRulesError::UnknownOption(option.into()))
        })?;
        Ok(builder.build()?)
    }
}

/// What is left of a name however its words are joined: `Tic Tac Toe`, `tic_tac_toe`.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|c| !matches!(c, '-' | '_' | ' '))
        .map(|c| c.to_ascii_lowercase())
}

fn with_option(builder: RulesBuilder, option: &str) -> Option<RulesBuilder> {
    let number = |text: &str| text.trim().parse().ok();
    let pair = |(a, b)| number(a).zip(number(b));
    Some(match option.split_once('=') {
        Some((key, value)) => match key.trim() {
            "n" => builder.row_length(number(value)?),
            "p" => builder.players(number(value)?),
            "keep" => builder.keep(Some(number(value)?)),
            "stones" => {
                let (first, later) = pair(value.split_once('+')?)?;
                builder.stones_per_turn(first, later)
            }
            _ => return None,
        },
        None if option == "wrap" => builder.edges(Edges::Wrap),
        None if option == "cylinder" => builder.edges(Edges::Cylinder),
        None if option == "gravity" => builder.gravity(true),
        None if option == "misere" || option == "misère" => builder.misere(true),
        None => {
            let (rows, cols) = pair(option.split_once(['x', '×'])?)?;
            builder.size(rows, cols)
        }
    })
}

/// Why a text names no [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRulesError {
    /// The part before the first colon is no preset.
    #[error(
        "unknown rules {0:?}; choose tic-tac-toe, connect-four, freestyle, standard, renju, caro, \
         caro-overline, omok, pente, keryo, popout or connect6"
    )]
    UnknownPreset(String),
    /// A part after a colon is no option.
    #[error(
        "unknown option {0:?}; options look like 20x20, n=4, p=3, stones=1+2, keep=3, gravity, \
         misere, wrap and cylinder"
    )]
    UnknownOption(String),
    /// The options were understood but make no valid rules.
    #[error(transparent)]
    Invalid(#[from] RulesError),
}
