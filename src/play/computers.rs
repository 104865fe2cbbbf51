//! Letting the computer move.

use alloc::collections::BTreeMap;
use core::fmt;

use super::{Answer, Match, MatchError};
use crate::{
    Game, Level, Player,
    ai::{Computer, Limits, Playable, Report},
};

/// Each seat's search, made when it is first needed. They are no part of a clone or a save.
pub(super) struct Computers<G: Game>(BTreeMap<Player, Computer<G>>);

impl<G: Game> Computers<G> {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}

impl<G: Game> Default for Computers<G> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<G: Game> Clone for Computers<G> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<G: Game> fmt::Debug for Computers<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

impl<G: Playable> Match<G> {
    /// Lets the computer whose turn it is make one move (feature `ai`).
    ///
    /// It blocks while it thinks, and charges no time. With clocks or limits, call
    /// [`think`](Match::think), [`advance`](Match::advance) and [`submit`](Match::submit) instead.
    ///
    /// ```
    /// use reihe::{Gomoku, Level, Rules, play::{Match, Seat}};
    ///
    /// let game = Gomoku::with_rules(Rules::tic_tac_toe());
    /// let mut table = Match::new(game, [Level::Hard; 2].map(Seat::computer))?;
    /// while table.status().computer_to_move.is_some() {
    ///     table.play_computer()?;
    /// }
    /// assert_eq!(table.status().scores.draws, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the round is over, or a human is to move.
    pub fn play_computer(&mut self) -> Answer<'_, G> {
        self.check_running()?;
        self.status()
            .computer_to_move
            .ok_or(MatchError::HumanToMove)?;
        let report = self.think(&Limits::none()).ok_or(MatchError::RoundOver)?;
        self.apply(report.best)
    }

    /// Finds a move for the player to move without playing it (feature `ai`): at a computer's own
    /// level, and for a human, as a hint, at [`Level::Hard`]. `None` if the round is over.
    ///
    /// Each seat's search is kept for the round, so short calls add up.
    #[doc(alias = "hint")]
    pub fn think(&mut self, limits: &Limits) -> Option<Report<G::Move>> {
        let status = self.status();
        let (seat, level) = (status.to_move?, status.computer_to_move);
        let computer = self.computers.0.entry(seat).or_insert_with(|| {
            // No two seats or rounds share a seed, nor do matches whose seeds are close.
            let place = self.revisions.round << 8 | u64::from(seat.number());
            let seed = self.seed ^ place.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            self.game.computer(level.unwrap_or(Level::Hard), seed)
        });
        computer.search(&self.game, limits)
    }
}
