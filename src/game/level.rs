//! The strengths of computer players.

use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::text::by_name;

/// How well a computer player plays: on a ladder of ten even steps, or as one of three that are
/// far apart. It prints and parses as `level-1` to `level-10`, `easy`, `medium` or `hard`.
///
/// ```
/// use reihe::Level;
///
/// assert_eq!("Hard".parse(), Ok(Level::Hard));
/// assert_eq!("level-3".parse(), Ok(Level::Three));
/// assert_eq!(Level::LADDER[9].to_string(), "level-10");
/// ```
// Compact saves and the tables of skills go by the order of the variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Level {
    /// Plays at random.
    Easy,
    /// Takes a win, blocks a loss and looks a little ahead. A casual player can beat it.
    Medium,
    /// Plays as well as it can in a second or so: perfectly on small boards.
    Hard,
    /// Level 1. For a child: it often overlooks a threat, and now and then a win.
    #[cfg_attr(feature = "serde", serde(rename = "level-1"))]
    One,
    /// Level 2.
    #[cfg_attr(feature = "serde", serde(rename = "level-2"))]
    Two,
    /// Level 3. The first that always takes a win in one and blocks one.
    #[cfg_attr(feature = "serde", serde(rename = "level-3"))]
    Three,
    /// Level 4.
    #[cfg_attr(feature = "serde", serde(rename = "level-4"))]
    Four,
    /// Level 5. The first that is sure to mate with a queen or a rook.
    #[cfg_attr(feature = "serde", serde(rename = "level-5"))]
    Five,
    /// Level 6.
    #[cfg_attr(feature = "serde", serde(rename = "level-6"))]
    Six,
    /// Level 7. The last that answers within a tenth of a second.
    #[cfg_attr(feature = "serde", serde(rename = "level-7"))]
    Seven,
    /// Level 8.
    #[cfg_attr(feature = "serde", serde(rename = "level-8"))]
    Eight,
    /// Level 9.
    #[cfg_attr(feature = "serde", serde(rename = "level-9"))]
    Nine,
    /// Level 10. Only [`Hard`](Self::Hard) thinks longer.
    #[cfg_attr(feature = "serde", serde(rename = "level-10"))]
    Ten,
}

impl Level {
    /// The numbered levels, the weakest first. Each scores about seven points of ten against the
    /// one below.
    pub const LADDER: [Self; 10] = [
        Self::One,
        Self::Two,
        Self::Three,
        Self::Four,
        Self::Five,
        Self::Six,
        Self::Seven,
        Self::Eight,
        Self::Nine,
        Self::Ten,
    ];

    /// From 1 to 10 on the [ladder](Self::LADDER), and otherwise `None`.
    pub fn number(self) -> Option<usize> {
        Some(Self::LADDER.iter().position(|&level| level == self)? + 1)
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::One => "level-1",
            Self::Two => "level-2",
            Self::Three => "level-3",
            Self::Four => "level-4",
            Self::Five => "level-5",
            Self::Six => "level-6",
            Self::Seven => "level-7",
            Self::Eight => "level-8",
            Self::Nine => "level-9",
            Self::Ten => "level-10",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = [Self::Easy, Self::Medium, Self::Hard].into_iter();
        by_name(named.chain(Self::LADDER), text).map_err(ParseLevelError)
    }
}

/// A text that names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no level; the levels are easy, medium and hard, and level-1 to level-10")]
pub struct ParseLevelError(String);
