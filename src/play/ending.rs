//! Ending a round off the board: by the seats, by the host or by the clock.

use super::{Answer, Match, error::MatchError, revisions::Revisions};
use crate::game::{Game, Outcome, Player, Reason};

/// How a round ended while its game was still running.
// Compact formats store a variant by its place, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(super) enum Ending {
    Resignation(Player),
    Agreement,
    Claim,
    /// The flag of the player to move fell.
    Timeout,
    /// The loser.
    Forfeit(Player),
    /// The winner, if any.
    Adjudication(Option<Player>),
    Abort,
}

impl<G: Game> Match<G> {
    /// `None` for an abort, and for a claim without ground.
    pub(super) fn outcome_of(&self, ending: Ending) -> Option<Outcome> {
        let opponent = |loser| self.remaining().find(|&seat| seat != loser);
        Some(match ending {
            Ending::Resignation(loser) => Outcome::Win(opponent(loser)?, Reason::Resignation),
            Ending::Agreement => Outcome::Draw(Reason::Agreement),
            Ending::Claim => Outcome::Draw(self.game.claimable_draw()?),
            Ending::Timeout => match opponent(self.game.to_move())? {
                winner if self.game.can_win(winner) => Outcome::Win(winner, Reason::Timeout),
                _ => Outcome::Draw(Reason::Timeout),
            },
            Ending::Forfeit(loser) => Outcome::Win(opponent(loser)?, Reason::Forfeit),
            Ending::Adjudication(Some(winner)) => Outcome::Win(winner, Reason::Adjudication),
            Ending::Adjudication(None) => Outcome::Draw(Reason::Adjudication),
            Ending::Abort => return None,
        })
    }

    /// Gives the round up. If only one seat is then left, it wins. Otherwise the round goes on: this
    /// seat is passed over, and its stones stay.
    ///
    /// # Errors
    ///
    /// If the round is over, the seat is not in it or is alone, or the game cannot
    /// [go on without a player](Game::set_withdrawn).
    pub fn resign(&mut self, seat: Player) -> Answer<'_, G> {
        self.leave(seat, Reason::Resignation, Ending::Resignation(seat))
    }

    /// Ends the round in a draw to which the host knows that all seats agree. To ask the
    /// others, make an [`Offer`](super::Offer).
    ///
    /// # Errors
    ///
    /// If the round is over.
    pub fn agree_draw(&mut self) -> Answer<'_, G> {
        self.end(Ending::Agreement)
    }

    /// Ends the round in the draw that the rules [allow](Game::claimable_draw) to be claimed.
    ///
    /// # Errors
    ///
    /// If the round is over, or there is no ground for a claim.
    pub fn claim_draw(&mut self) -> Answer<'_, G> {
        self.check_running()?;
        self.game
            .claimable_draw()
            .ok_or(MatchError::NoDrawToClaim)?;
        self.end(Ending::Claim)
    }

    /// Takes this seat out of the round as if it had [resigned](Match::resign), as for being absent
    /// or breaking a rule.
    ///
    /// # Errors
    ///
    /// As for [`resign`](Match::resign).
    pub fn forfeit(&mut self, loser: Player) -> Answer<'_, G> {
        self.leave(loser, Reason::Forfeit, Ending::Forfeit(loser))
    }

    /// Decides the round for this seat, or with `None` as a draw.
    ///
    /// # Errors
    ///
    /// If the round is over, or the seat is not in it.
    pub fn adjudicate(&mut self, winner: Option<Player>) -> Answer<'_, G> {
        winner.map_or(Ok(()), |seat| self.check_remaining(seat))?;
        self.end(Ending::Adjudication(winner))
    }

    /// Calls the round off. It is then [over](super::Status::is_aborted) without an outcome, and
    /// scores nothing.
    ///
    /// # Errors
    ///
    /// If the round is over, or every seat has a move on the board.
    pub fn abort(&mut self) -> Answer<'_, G> {
        self.check_abort()?;
        self.end(Ending::Abort)
    }

    pub(super) fn check_abort(&self) -> Result<(), MatchError<G::Error>> {
        self.check_running()?;
        match self.remaining().all(|seat| self.movers.contains(&seat)) {
            true => Err(MatchError::TooLateToAbort),
            false => Ok(()),
        }
    }

    fn leave(&mut self, seat: Player, reason: Reason, ending: Ending) -> Answer<'_, G> {
        self.check_remaining(seat)?;
        self.check_running()?;
        let remaining = self.remaining().count();
        match remaining {
            ..2 => Err(MatchError::NoOpponent),
            2 => self.end(ending),
            _ if self.withdraw(seat, reason) => Ok(self.status()),
            _ => Err(MatchError::NeedsEveryPlayer),
        }
    }

    fn end(&mut self, ending: Ending) -> Answer<'_, G> {
        self.check_running()?;
        self.close(ending);
        Ok(self.status())
    }

    /// Ends a round that is running.
    pub(super) fn close(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.revise(Revisions::advance);
    }
}
