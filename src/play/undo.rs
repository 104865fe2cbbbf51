//! Taking moves back, and playing them again.

use alloc::vec::Vec;

use super::{Answer, Match, error::MatchError, offer::Offer};
use super::{
    revisions::Revisions,
    status::{Departure, Status},
};
use crate::game::{Game, Player, Reason};

impl<G: Game> Match<G> {
    /// Makes every move and every result final: undo, redo and take-back requests are refused.
    #[must_use]
    pub fn without_take_backs(mut self) -> Self {
        self.allows_take_backs = false;
        self.offers.retain(|it| it.offer != Offer::TakeBack);
        self.forget_undone();
        self
    }

    /// Takes back the last move, or instead the last departure or ending that followed it.
    ///
    /// A result that is undone leaves the scores, and the clocks go back to the start of the move
    /// that is now to be made.
    ///
    /// # Errors
    ///
    /// If there is nothing to take back, or the match has no take-backs.
    pub fn undo(&mut self) -> Answer<'_, G> {
        self.check_take_backs()?;
        if !self.has_anything_to_undo() {
            return Err(MatchError::NothingToUndo);
        }
        let is_off_board = self.ending.is_some() || self.reinstate();
        Ok(self.take_back(usize::from(!is_off_board)))
    }

    /// Takes back all up to the start of the last turn in which this seat moved: against a
    /// computer, its reply and one's own move. Seats that have left since then come back.
    ///
    /// # Errors
    ///
    /// If the seat has not moved, there is no such seat, or the match has no take-backs.
    #[doc(alias = "take_back")]
    pub fn undo_turn(&mut self, seat: Player) -> Answer<'_, G> {
        self.check_seat(seat)?;
        Ok(self.take_back(self.moves_since_turn_of(seat)?))
    }

    /// The human who moved last, whose turn an "undo" button [takes back](Match::undo_turn).
    /// `None` if no human has moved.
    pub fn last_human_mover(&self) -> Option<Player> {
        let mut movers = self.movers.iter().copied();
        movers.rfind(|&seat| self.level_of(seat).is_none())
    }

    /// What a "take back" button does: it undoes the last thing that a person did, be that one
    /// stone, one offer or a resignation, with the computers' replies to it.
    ///
    /// # Errors
    ///
    /// If it [cannot](Match::can_step_back).
    pub fn step_back(&mut self) -> Answer<'_, G> {
        self.check_take_backs()?;
        let ply = self.ply_to_step_back().ok_or(MatchError::NothingToUndo)?;
        if self.ending.is_none() {
            self.take_back(self.movers.len() - ply);
        }
        self.undo()
    }

    /// Whether [`step_back`](Match::step_back) would succeed.
    pub fn can_step_back(&self) -> bool {
        self.allows_take_backs && self.ply_to_step_back().is_some()
    }

    /// How many moves had been played when a person last acted. Without people, any seat counts.
    fn ply_to_step_back(&self) -> Option<usize> {
        let has_people = self.seats.iter().any(|it| it.level().is_none());
        let is_person = |seat| !has_people || self.level_of(seat).is_none();
        let moved = self.movers.iter().rposition(|&seat| is_person(seat));
        let left = self.departures.iter().rfind(|it| is_person(it.seat));
        let ended = self.ending.is_some().then_some(self.movers.len());
        (moved.map(|at| at + 1).max(left.map(|it| it.ply))).max(ended)
    }

    /// Plays the last move that was taken back again, whoever made it, with its time.
    ///
    /// # Errors
    ///
    /// If no move was taken back since the last one played, or the round is over.
    pub fn redo(&mut self) -> Answer<'_, G> {
        self.check_take_backs()?;
        let &mv = self.undone.last().ok_or(MatchError::NothingToRedo)?;
        self.check_running()?;
        let mover = self.game.to_move();
        self.game.play(mv).map_err(MatchError::Illegal)?;
        self.undone.pop();
        self.note_move(mover);
        self.restore_clocks();
        Ok(self.status())
    }

    /// How many moves [`undo_turn`](Match::undo_turn) would take back.
    pub(super) fn moves_since_turn_of(&self, seat: Player) -> Result<usize, MatchError<G::Error>> {
        self.check_take_backs()?;
        let mut movers = self.movers.iter().rev();
        let replies = movers.position(|&mover| mover == seat);
        let replies = replies.ok_or(MatchError::NothingToUndo)?;
        // Somebody who plays alone has a turn for each move.
        let has_opponent = self.seats.len() > 1;
        let earlier_in_turn = movers.take_while(|&&mover| has_opponent && mover == seat);
        Ok(replies + 1 + earlier_in_turn.count())
    }

    fn check_take_backs(&self) -> Result<(), MatchError<G::Error>> {
        (self.allows_take_backs.then_some(())).ok_or(MatchError::NoTakeBacks)
    }

    pub(super) fn has_anything_to_undo(&self) -> bool {
        !self.movers.is_empty() || !self.departures.is_empty() || self.ending.is_some()
    }

    /// Takes back any ending and so many moves.
    fn take_back(&mut self, moves: usize) -> Status<'_, G> {
        self.ending = None;
        self.is_result_void = false;
        for _ in 0..moves {
            while self.reinstate() {}
            self.undone.extend(self.game.undo());
            self.movers.pop();
        }
        self.restore_clocks();
        self.revise(Revisions::advance_by_undo);
        self.status()
    }

    pub(super) fn forget_undone(&mut self) {
        self.undone.clear();
        if let Some(clocks) = &mut self.clocks {
            clocks.laps.truncate(self.movers.len());
        }
    }

    pub(super) fn restore_clocks(&mut self) {
        if let Some(clocks) = &mut self.clocks {
            clocks.set_to(self.movers.len());
        }
    }
}

/// Whose a move was, and whether a new turn began after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) mover: Player,
    pub(super) ends_turn: bool,
}

/// Takes a game back to its start, and gives what had happened in it. A game does not know why a
/// player left, so each has forfeited.
pub(super) fn rewind(game: &mut impl Game) -> (Vec<Step>, Vec<Departure>) {
    let (mut steps, mut departures) = (Vec::new(), Vec::new());
    loop {
        while let Some(seat) = Player::all(game.players()).find(|&it| game.set_withdrawn(it, false))
        {
            departures.push((seat, steps.len()));
        }
        let (next, is_new_turn) = (game.to_move(), game.passed_over().is_some());
        if game.undo().is_none() {
            break;
        }
        let mover = game.to_move();
        let ends_turn = mover != next || is_new_turn;
        steps.push(Step { mover, ends_turn });
    }
    steps.reverse();
    let departures = departures.iter().rev().map(|&(seat, later)| Departure {
        seat,
        reason: Reason::Forfeit,
        ply: steps.len() - later,
    });
    let departures = departures.collect();
    (steps, departures)
}
