//! Making and answering offers.

use alloc::vec::Vec;

use super::offer::{Offer, PendingOffer};
use super::{Answer, Match, error::MatchError};
use crate::game::{Game, Player};

impl<G: Game> Match<G> {
    pub(super) fn standing_offers(&self) -> Vec<(Player, Offer)> {
        let standing = self.offers.iter().filter(|it| !it.is_declined);
        standing.map(|it| (it.seat, it.offer)).collect()
    }

    pub(super) fn offers_draw(&self, seat: Player) -> bool {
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
