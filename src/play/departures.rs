//! Seats that leave a round which goes on without them.

use super::{Match, error::MatchError, revisions::Revisions, status::Departure};
use crate::game::{Game, Player, Reason};

impl<G: Game> Match<G> {
    /// Who gives up if a "resign" button is pressed on a shared screen: the person to move, or
    /// while a computer thinks, the only person who is still in the round.
    pub fn resigning_seat(&self) -> Option<Player> {
        self.check_running()
            .ok()
            .filter(|()| self.seats.len() > 1)?;
        let mut people = self.remaining().filter(|&it| self.level_of(it).is_none());
        match self.game.to_move() {
            seat if self.level_of(seat).is_none() => Some(seat),
            _ => people.next().filter(|_| people.next().is_none()),
        }
    }

    /// The seats that are still in the round.
    pub(super) fn remaining(&self) -> impl Iterator<Item = Player> {
        Player::all(self.seats.len()).filter(|&seat| !self.has_left(seat))
    }

    pub(super) fn has_left(&self, seat: Player) -> bool {
        self.departures.iter().any(|it| it.seat == seat)
    }

    pub(super) fn check_remaining(&self, seat: Player) -> Result<(), MatchError<G::Error>> {
        self.check_seat(seat)?;
        (!self.has_left(seat))
            .then_some(())
            .ok_or(MatchError::HasLeft(seat))
    }

    /// Lets a running round go on without this seat, and says whether it can.
    pub(super) fn withdraw(&mut self, seat: Player, reason: Reason) -> bool {
        let (ply, was_to_move) = (self.movers.len(), self.game.to_move() == seat);
        if self.remaining().count() <= 2 || !self.game.set_withdrawn(seat, true) {
            return false;
        }
        self.departures.push(Departure { seat, reason, ply });
        self.forget_undone();
        if was_to_move {
            self.restore_clocks();
        }
        self.revise(Revisions::advance);
        true
    }

    /// Brings back the last seat that left in this position, and says whether there was one.
    pub(super) fn reinstate(&mut self) -> bool {
        let ply = self.movers.len();
        let Some(departure) = self.departures.pop_if(|it| it.ply == ply) else {
            return false;
        };
        self.game.set_withdrawn(departure.seat, false);
        self.forget_undone();
        true
    }
}
