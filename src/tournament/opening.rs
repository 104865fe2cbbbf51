//! The opening procedures, each stated once as a list of steps.

use alloc::string::String;
use core::{fmt, str::FromStr};

use super::action::Action;
use super::zone::Zone;
use crate::game::Player;
use crate::text;

/// How a [`Contest`](super::Contest) begins. It prints and parses as a short name.
///
/// ```
/// use reihe::tournament::Opening;
///
/// assert_eq!("Soosyrv-8".parse(), Ok(Opening::Soosyrv8));
/// assert_eq!(Opening::LongPro.to_string(), "long-pro");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opening {
    /// `free`: no procedure.
    #[default]
    Free,
    /// `pro`: Black begins on the centre, and goes on outside the central 5×5.
    Pro,
    /// `long-pro`: as Pro, but outside the central 7×7.
    LongPro,
    /// `swap1`: the opener places one stone, and the other player picks a colour.
    Swap1,
    /// `swap`: the opener places three stones, and the other player picks a colour.
    Swap,
    /// `swap2`: as Swap, but the other player may instead add two stones and let the opener pick.
    Swap2,
    /// `rif`: one of the 26 [patterns](super::Pattern), a swap, and two fifth moves on offer.
    Rif,
    /// `yamaguchi`: as RIF, but the opener declares the number of fifth moves.
    Yamaguchi,
    /// `soosyrv-8`: as RIF, but White declares up to 8 with stone 4, and a second swap follows.
    Soosyrv8,
    /// `taraguchi-10`: five stones in growing squares with a swap after each, or ten fifth moves.
    Taraguchi10,
}

/// One decision of a procedure. It names who makes it by the colour held at that moment, and
/// the opener begins with Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Places the next stone, whatever its colour.
    Place(Player, Zone),
    /// Swaps or stays.
    MaySwap(Player),
    /// Swaps or stays, or by a third action goes on with these steps instead.
    MaySwapOr(Player, Action, &'static [Step]),
    /// Names the number of fifth moves, up to a limit.
    Declare(Player, Option<usize>),
    /// Black shows so many fifth moves, or else as many as were declared.
    Offer(Option<usize>),
    /// White keeps one of them.
    Select,
}

const BLACK: Player = Player::FIRST;
const WHITE: Player = Player::SECOND;

impl Opening {
    /// Every procedure: those made for Gomoku, and then those made for Renju.
    pub const ALL: &[Self] = &[
        Self::Free,
        Self::Pro,
        Self::LongPro,
        Self::Swap1,
        Self::Swap,
        Self::Swap2,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
    ];

    pub(super) const fn steps(self) -> &'static [Step] {
        use Step::{Declare, MaySwap, MaySwapOr, Offer, Place, Select};
        use Zone::{Anywhere, Inside, Outside};

        match self {
            Self::Free => &[],
            Self::Pro => &[
                Place(BLACK, Inside(1)),
                Place(WHITE, Anywhere),
                Place(BLACK, Outside(5)),
            ],
            Self::LongPro => &[
                Place(BLACK, Inside(1)),
                Place(WHITE, Anywhere),
                Place(BLACK, Outside(7)),
            ],
            Self::Swap1 => &[
                Place(BLACK, Anywhere),
                MaySwap(WHITE),
                Place(WHITE, Anywhere),
            ],
            Self::Swap => &[
                Place(BLACK, Anywhere),
                Place(BLACK, Anywhere),
                Place(BLACK, Anywhere),
                MaySwap(WHITE),
                Place(WHITE, Anywhere),
            ],
            Self::Swap2 => &[
                Place(BLACK, Anywhere),
                Place(BLACK, Anywhere),
                Place(BLACK, Anywhere),
                MaySwapOr(
                    WHITE,
                    Action::More,
                    &[
                        Place(WHITE, Anywhere),
                        Place(WHITE, Anywhere),
                        MaySwap(BLACK),
                        Place(WHITE, Anywhere),
                    ],
                ),
                Place(WHITE, Anywhere),
            ],
            Self::Rif => &[
                Place(BLACK, Inside(1)),
                Place(BLACK, Inside(3)),
                Place(BLACK, Inside(5)),
                MaySwap(WHITE),
                Place(WHITE, Anywhere),
                Offer(Some(2)),
                Select,
                Place(WHITE, Anywhere),
            ],
            Self::Yamaguchi => &[
                Place(BLACK, Inside(1)),
                Place(BLACK, Inside(3)),
                Place(BLACK, Inside(5)),
                Declare(BLACK, None),
                MaySwap(WHITE),
                Place(WHITE, Anywhere),
                Offer(None),
                Select,
                Place(WHITE, Anywhere),
            ],
            Self::Soosyrv8 => &[
                Place(BLACK, Inside(1)),
                Place(BLACK, Inside(3)),
                Place(BLACK, Inside(5)),
                MaySwap(WHITE),
                Place(WHITE, Anywhere),
                Declare(WHITE, Some(8)),
                MaySwap(BLACK),
                Offer(None),
                Select,
                Place(WHITE, Anywhere),
            ],
            Self::Taraguchi10 => &[
                Place(BLACK, Inside(1)),
                MaySwap(WHITE),
                Place(WHITE, Inside(3)),
                MaySwap(BLACK),
                Place(BLACK, Inside(5)),
                MaySwap(WHITE),
                Place(WHITE, Inside(7)),
                MaySwapOr(
                    BLACK,
                    Action::Declare(10),
                    &[Offer(None), Select, Place(WHITE, Anywhere)],
                ),
                Place(BLACK, Inside(9)),
                MaySwap(WHITE),
                Place(WHITE, Anywhere),
            ],
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Pro => "pro",
            Self::LongPro => "long-pro",
            Self::Swap1 => "swap1",
            Self::Swap => "swap",
            Self::Swap2 => "swap2",
            Self::Rif => "rif",
            Self::Yamaguchi => "yamaguchi",
            Self::Soosyrv8 => "soosyrv-8",
            Self::Taraguchi10 => "taraguchi-10",
        }
    }
}

impl Step {
    /// The colour whose holder decides.
    pub(super) const fn decider(self) -> Player {
        match self {
            Self::Place(colour, _)
            | Self::MaySwap(colour)
            | Self::MaySwapOr(colour, ..)
            | Self::Declare(colour, _) => colour,
            Self::Offer(_) => BLACK,
            Self::Select => WHITE,
        }
    }

    #[cfg(feature = "ai")]
    pub(crate) const fn is_swap(&self) -> bool {
        matches!(self, Self::MaySwap(_) | Self::MaySwapOr(..))
    }

    pub(crate) fn leads_to_offers(&self) -> bool {
        match self {
            Self::MaySwapOr(_, _, branch) => branch.iter().any(Self::leads_to_offers),
            step => matches!(step, Self::Offer(_)),
        }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Opening {
    type Err = ParseOpeningError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text::by_name(Self::ALL.iter().copied(), text).map_err(ParseOpeningError)
    }
}

/// A text that names no [`Opening`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no opening; the openings are {names}", names = text::list(Opening::ALL))]
pub struct ParseOpeningError(String);
