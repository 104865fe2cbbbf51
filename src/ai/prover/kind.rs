//! The kinds of forced win.

use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::text::by_name;

/// What the attacker's moves may be. Each kind includes those before it.
///
/// A move threatens what the attacker could force if the defender passed. The rule of a kind holds
/// for every move of the attacker but the five, so also for one that blocks a four. The defender
/// may always play any legal move.
///
/// ```
/// use reihe::ai::analysis::WinKind;
///
/// assert_eq!("VCF".parse(), Ok(WinKind::Fours));
/// assert_eq!(WinKind::Threats.to_string(), "vct");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WinKind {
    /// Victory by continuous fours, `vcf`: each move threatens to make five.
    Fours,
    /// Victory by continuous threats, `vct`: each move threatens a win by fours, of any length.
    Threats,
    /// `any`: quiet moves are allowed too, so this is every forced win.
    #[default]
    Any,
}

impl WinKind {
    pub(super) const ALL: [Self; 3] = [Self::Fours, Self::Threats, Self::Any];

    fn name(self) -> &'static str {
        match self {
            Self::Fours => "vcf",
            Self::Threats => "vct",
            Self::Any => "any",
        }
    }
}

impl fmt::Display for WinKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for WinKind {
    type Err = ParseWinKindError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        by_name(Self::ALL, text).map_err(ParseWinKindError)
    }
}

/// A text that names no [`WinKind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no kind of win; the kinds are vcf, vct and any")]
pub struct ParseWinKindError(String);

/// The attacks that a search tries: those of a [`WinKind`], or one more set between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ai) enum Attacks {
    Fours,
    /// Those that threaten to win within three plies. They are few, so a failure shows quickly.
    Threes,
    Threats,
    Any,
}

impl Attacks {
    pub(super) const ALL: [Self; 4] = [Self::Fours, Self::Threes, Self::Threats, Self::Any];

    /// The first kind that includes them.
    pub(in crate::ai) fn kind(self) -> WinKind {
        match self {
            Self::Fours => WinKind::Fours,
            Self::Threes | Self::Threats => WinKind::Threats,
            Self::Any => WinKind::Any,
        }
    }
}

impl From<WinKind> for Attacks {
    fn from(kind: WinKind) -> Self {
        match kind {
            WinKind::Fours => Self::Fours,
            WinKind::Threats => Self::Threats,
            WinKind::Any => Self::Any,
        }
    }
}
