//! Draw offers and take-back requests.

use core::fmt;

use crate::game::Player;

/// What a seat can put to the others by a [`Command`](super::Command).
///
/// An offer cannot be withdrawn, and once declined it cannot be repeated at the same
/// [`revision`](super::Status::revision). So making or declining one needs no new revision, and a
/// move that is on its way stays good. Every offer lapses with an undo or the end of the round.
// Compact formats store a variant by its place, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Offer {
    /// To end the round in a draw, which it does once every seat has offered or accepted one. It
    /// lapses when a seat moves that has done neither.
    Draw,
    /// To [take back](super::Match::undo_turn) the last turn of the seat that asks, in a match of
    /// two. It lapses with any move.
    TakeBack,
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Draw => "draw offer",
            Self::TakeBack => "take-back request",
        })
    }
}

/// An offer that stands, or that was declined at this revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct PendingOffer {
    pub(super) seat: Player,
    pub(super) offer: Offer,
    pub(super) is_declined: bool,
}

impl PendingOffer {
    pub(super) fn new(seat: Player, offer: Offer) -> Self {
        Self {
            seat,
            offer,
            is_declined: false,
        }
    }

    pub(super) fn is_standing(&self, offer: Offer) -> bool {
        self.offer == offer && !self.is_declined
    }
}
