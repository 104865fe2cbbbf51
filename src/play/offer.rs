//! Draw offers and take-back requests.

use alloc::vec::Vec;
use core::fmt;

use super::{Answer, Match, error::MatchError};
use crate::game::{Game, Player};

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
    is_declined: bool,
}

impl PendingOffer {
    fn new(seat: Player, offer: Offer) -> Self {
        Self {
            seat,
            offer,
            is_declined: false,
        }
    }

    fn is_standing(&self, offer: Offer) -> bool {
        self.offer == offer && !self.is_declined
    }
}

impl<G: Game> Match<G> {
    pub(super) fn standing_offers(&self) -> Vec<(Player, Offer)> {
        let standing = self.offers.iter().filter(|it| !it.is_declined);
        standing.map(|it| (it.seat, it.offer)).collect()
    }

    /// The offers that outlast the move which `mover` has just made: all draw offers, if the mover
    /// is among those who want the draw.
    pub(super) fn offers_after_move(&self, mover: Player) -> Vec<PendingOffer> {
        let stay_open = self.offers_draw(mover) && self.is_running();
        let offers = self.offers.iter().copied();
        (offers.filter(|it| stay_open && it.is_standing(Offer::Draw))).collect()
    }

    fn offers_draw(&self, seat: Player) -> bool {
        self.offers.contains(&PendingOffer::new(seat, Offer::Draw))
    }

    pub(super) fn offer(&mut self, seat: Player, offer: Offer) -> Answer<'_, G> {
        if offer == Offer::Draw && self.offerer(seat, offer).is_ok() {
            return self.accept(seat, offer);
        }
        self.check_offer(seat, offer)?;
        self.offers.push(PendingOffer::new(seat, offer));
        Ok(self.status())
    }

    pub(super) fn check_offer(
        &self,
        seat: Player,
        offer: Offer,
    ) -> Result<(), MatchError<G::Error>> {
        match (offer, self.seats.len()) {
            (Offer::Draw, 2..) => {}
            (Offer::TakeBack, 2) => _ = self.moves_since_turn_of(seat)?,
            (Offer::TakeBack, seats @ 3..) => return Err(MatchError::NeedsTwoSeats(seats)),
            _ => return Err(MatchError::NoOpponent),
        }
        match (self.offers.iter()).any(|it| (it.seat, it.offer) == (seat, offer)) {
            true => Err(MatchError::AlreadyOffered(offer)),
            false => Ok(()),
        }
    }

    pub(super) fn accept(&mut self, seat: Player, offer: Offer) -> Answer<'_, G> {
        let offerer = self.offerer(seat, offer)?;
        if offer == Offer::TakeBack {
            return self.undo_turn(offerer);
        }
        self.offers
            .retain(|it| (it.seat, it.offer) != (seat, offer));
        self.offers.push(PendingOffer::new(seat, offer));
        match self.all_offer_draw() {
            true => self.agree_draw(),
            false => Ok(self.status()),
        }
    }

    pub(super) fn all_offer_draw(&self) -> bool {
        self.remaining().all(|seat| self.offers_draw(seat))
    }

    pub(super) fn decline(&mut self, seat: Player, offer: Offer) -> Answer<'_, G> {
        self.offerer(seat, offer)?;
        for pending in &mut self.offers {
            pending.is_declined |= pending.offer == offer && pending.seat != seat;
        }
        Ok(self.status())
    }

    /// A seat whose offer this one has yet to answer.
    fn offerer(&self, seat: Player, offer: Offer) -> Result<Player, MatchError<G::Error>> {
        let has_agreed = offer == Offer::Draw && self.offers_draw(seat);
        let mut offers = self.offers.iter().filter(|_| !has_agreed);
        let found = offers.find(|it| it.seat != seat && it.is_standing(offer));
        found.map(|it| it.seat).ok_or(MatchError::NoOffer(offer))
    }
}
