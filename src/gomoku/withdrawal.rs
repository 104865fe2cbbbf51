//! Players who have left a game of three or more.
//!
//! A withdrawal holds from its ply on. So taking a move back needs no knowledge of it, and playing
//! the move again leads to the same position.

use alloc::{format, string::String};

use super::{Cell, Gomoku};
use crate::game::{Game, Player};
use crate::hash::mix;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Withdrawal {
    ply: usize,
    player: Player,
    /// Who was to move before it.
    mover: Player,
    /// The rest of a turn that the player had begun.
    unplayed_stones: usize,
}

impl Gomoku {
    /// The players who have not [withdrawn](crate::Game::set_withdrawn), by their numbers.
    pub(crate) fn active_players(&self) -> impl Iterator<Item = Player> {
        Player::all(self.rules.players).filter(|&player| !self.is_withdrawn(player))
    }

    #[inline]
    pub(crate) fn is_withdrawn(&self, player: Player) -> bool {
        self.past_withdrawals().any(|it| it.player == player)
    }

    /// The stones that count towards turns although nobody placed them.
    #[inline]
    pub(super) fn unplayed_stones(&self) -> usize {
        self.past_withdrawals().map(|it| it.unplayed_stones).sum()
    }

    #[inline]
    pub(super) fn skip_withdrawn(&mut self) {
        while self.is_withdrawn(self.naechster) {
            self.naechster = self.naechster.next(self.rules.players);
        }
    }

    pub(super) fn withdraw(&mut self, player: Player) -> bool {
        let (ply, mover) = (self.history.len(), self.naechster);
        let is_possible = self.outcome.is_none()
            && self.withdrawals.len() + 2 < self.rules.players
            && self.withdrawals.iter().all(|it| it.ply <= ply)
            && self.active_players().any(|active| active == player);
        if is_possible {
            let is_in_turn = player == mover && self.has_begun_turn();
            let withdrawal = Withdrawal {
                ply,
                player,
                mover,
                unplayed_stones: usize::from(is_in_turn) * self.stones_left(),
            };
            self.withdrawals.push(withdrawal);
            self.base_key ^= withdrawal.key();
            self.has_plain_turns = false;
            self.skip_withdrawn();
        }
        is_possible
    }

    pub(super) fn reinstate(&mut self, player: Player) -> bool {
        let now = (self.history.len(), player);
        let Some(withdrawal) = self.withdrawals.pop_if(|it| (it.ply, it.player) == now) else {
            return false;
        };
        self.naechster = withdrawal.mover;
        self.base_key ^= withdrawal.key();
        true
    }

    /// Takes back all moves and withdrawals.
    pub(super) fn rewind(&mut self) {
        while let Some(&last) = self.withdrawals.last() {
            while self.history.len() > last.ply && self.unmake_move().is_some() {}
            // A withdrawal after the current ply has not changed the turn.
            if !self.reinstate(last.player) {
                self.withdrawals.pop();
                self.base_key ^= last.key();
            }
        }
        while self.unmake_move().is_some() {}
    }

    /// Who has withdrawn so far, each after how many moves.
    pub(super) fn withdrawal_log(&self) -> impl Iterator<Item = (usize, Player)> {
        self.past_withdrawals().map(|it| (it.ply, it.player))
    }

    /// Plays `moves` from the start, with each withdrawal of the `log` at its ply.
    pub(super) fn replay(
        &mut self,
        mut moves: impl Iterator<Item = Cell>,
        log: impl Iterator<Item = (usize, Player)>,
    ) -> Result<(), String> {
        let mut log = log.peekable();
        for ply in 0.. {
            while (log.next_if(|&(at, player)| at == ply && self.withdraw(player))).is_some() {}
            let Some(cell) = moves.next() else { break };
            (self.play(cell)).map_err(|error| format!("move {}: {error}", ply + 1))?;
        }
        match log.next() {
            Some((ply, player)) => Err(format!("player {player} cannot leave after move {ply}")),
            None => Ok(()),
        }
    }

    /// What the withdrawals add to the key, those after the current ply included.
    pub(super) fn withdrawals_key(&self) -> u64 {
        self.withdrawals.iter().fold(0, |key, it| key ^ it.key())
    }

    /// Whether the player to move has placed some of this turn's stones.
    fn has_begun_turn(&self) -> bool {
        let last = self.history.last().map(|&at| self.cells[at as usize]);
        match last {
            Some(owner) => owner == self.naechster(),
            None => self.has_stones() && self.stones_left() < self.rules.stones_per_turn.1,
        }
    }

    #[inline]
    fn past_withdrawals(&self) -> impl Iterator<Item = &Withdrawal> {
        (self.withdrawals.iter()).filter(|it| it.ply <= self.history.len())
    }
}

impl Withdrawal {
    fn key(self) -> u64 {
        mix(mix(!(self.ply as u64)) ^ u64::from(self.player.number()))
    }
}
