//! Checking, making and taking back moves.

use core::{hint::cold_path, mem};

use super::cell::Cell;
use super::error::MoveError;
use super::index::Index;
use super::key::{small_stone_key, stone_key};
use super::{FREE, Gomoku};
use crate::game::{Game, Outcome, Player, Reason};

impl Gomoku {
    /// The cell on which a stone dropped into this column would land.
    ///
    /// # Errors
    ///
    /// As for [`drop_in`](Gomoku::drop_in).
    #[inline]
    pub fn landing_cell(&self, col: usize) -> Result<Cell, MoveError> {
        if !self.rules.gravity {
            return Err(MoveError::NoGravity);
        }
        if self.outcome.is_some() {
            return Err(MoveError::GameOver);
        }
        if col >= self.rules.cols {
            return Err(MoveError::NoSuchColumn(col));
        }
        let cell = self.index.landing_cell(col);
        cell.ok_or(MoveError::ColumnFull(col))
    }

    /// How many stones the player to move has yet to place in this turn: 1, but for games such
    /// as Connect6.
    #[inline]
    pub fn stones_left(&self) -> usize {
        if self.has_plain_turns {
            return 1;
        }
        let played = self.history.len() + self.unplayed_stones();
        let later = self.rules.stones_per_turn.1;
        match played.checked_sub(self.first_turn_stones) {
            None => self.first_turn_stones - played,
            Some(_) if later == 1 => 1,
            Some(since_first_turn) => later - since_first_turn % later,
        }
    }

    /// Where a cell is in the grid, if it is on the board and free.
    #[inline(always)]
    pub(super) fn free_index(&self, cell: Cell) -> Option<usize> {
        let on_board = self.rules.contains(cell);
        let at = on_board.then(|| self.rules.index_of(cell))?;
        (self.cells.get(at) == Some(&FREE)).then_some(at)
    }

    /// Whether a cell is on the board and has no stone.
    #[cfg(feature = "ai")]
    #[inline]
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.free_index(cell).is_some()
    }

    /// Why a move that is not legal is refused.
    #[cold]
    pub(super) fn refusal(&self, cell: Cell) -> MoveError {
        match (self.value_at(cell), self.foul(cell)) {
            _ if self.outcome.is_some() => MoveError::GameOver,
            (None, _) => MoveError::OffBoard(cell),
            (_, Some(foul)) => MoveError::Foul(cell, foul),
            (Some(FREE), _) => MoveError::Floating(cell),
            _ => MoveError::Occupied(cell),
        }
    }

    /// Plays a move and says whether the mover won.
    #[inline(always)]
    pub(super) fn make_move(&mut self, cell: Cell) -> Result<bool, MoveError> {
        let won = match self.has_plain_turns {
            true => self.try_plain_move(cell),
            false => self.try_special_move(cell),
        };
        won.ok_or_else(|| self.refusal(cell))
    }

    /// Plays on the cell if it is open, and says whether the mover won.
    ///
    /// The two quickest kinds of index, which are for two players on a small board, each finish the
    /// move themselves: where the branches meet, the compiler runs out of registers.
    #[inline(always)]
    fn try_plain_move(&mut self, cell: Cell) -> Option<bool> {
        if self.outcome.is_some() {
            return None;
        }
        let mover = self.naechster;
        if let Index::Bitboard(bitboard) = &mut self.index {
            let at = bitboard.is_open(cell).then(|| self.rules.index_of(cell))?;
            let is_row = bitboard.toggle(cell, mover);
            let won = (is_row || bitboard.is_full()) && self.end(mover, is_row);
            self.record_move(at, mover, small_stone_key(at, mover), opponent(mover));
            return Some(won);
        }
        let at = self.free_index(cell)?;
        if let Index::Rows(lines, counts) = &mut self.index {
            counts.put(cell);
            let may_end = lines.toggle(cell, mover) || counts.len() == 0;
            let won = may_end && self.end_if_decided(at, mover);
            self.record_move(at, mover, small_stone_key(at, mover), opponent(mover));
            return Some(won);
        }
        if self.index.floats(cell) {
            return None;
        }
        let may_end = self.index.put(cell, at, mover, &self.cells) || self.index.is_full();
        let next = mover.next(self.rules.players);
        self.record_move(at, mover, stone_key(at, mover.number().into()), next);
        Some(may_end && self.end_if_decided(at, mover))
    }

    /// Games with fouls have two players, who place one stone each that stays.
    #[inline(always)]
    fn try_move_with_fouls(&mut self, cell: Cell) -> Option<bool> {
        if self.mover_is_special() && self.foul_of_mover(cell).is_some() {
            return None;
        }
        let won = self.try_plain_move(cell)?;
        if self.mover_is_special() && !self.surely_has_move() && self.outcome.is_none() {
            self.pass_over_or_end();
        }
        Some(won)
    }

    /// For games without plain turns. It is not inlined, to keep the hot path small.
    #[inline(never)]
    fn try_special_move(&mut self, cell: Cell) -> Option<bool> {
        match (&self.removals, self.special_movers) {
            (Some(_), _) => self.try_removing_move(cell),
            (None, 1..) => self.try_move_with_fouls(cell),
            (None, 0) => self.try_move_in_turn(cell),
        }
    }

    /// For turns of several stones, and after a withdrawal.
    #[inline(never)]
    fn try_move_in_turn(&mut self, cell: Cell) -> Option<bool> {
        let (mover, moves_again) = (self.naechster, self.stones_left() > 1);
        let won = self.try_plain_move(cell)?;
        if moves_again {
            self.naechster = mover;
        }
        self.skip_withdrawn();
        Some(won)
    }

    /// Updates the turn, the key, the grid and the history, but not the index or the outcome.
    #[inline(always)]
    pub(super) fn record_move(&mut self, at: usize, mover: Player, stone_key: u64, next: Player) {
        self.naechster = next;
        self.stones_key ^= stone_key;
        self.cells[at] = mover.number().into();
        // There is room for a move on every cell. The assertion keeps `push` from reallocating.
        assert!(self.history.len() < self.history.capacity());
        self.history.push(at as u32);
    }

    /// Ends the game if the stone at `at` does so, and says whether it won. The stone must be in
    /// the index, but need not be in the grid yet.
    #[cold]
    #[inline(never)]
    fn end_if_decided(&mut self, at: usize, mover: Player) -> bool {
        let is_row = self.is_in_row(self.rules.cell_at(at), mover);
        (is_row || self.index.is_full()) && self.end(mover, is_row)
    }

    /// Ends the game by a row or else by a full board, and says whether the mover won.
    #[inline]
    pub(super) fn end(&mut self, mover: Player, by_row: bool) -> bool {
        cold_path();
        self.outcome = Some(match by_row {
            true => self.outcome_of_row(mover),
            false => Outcome::Draw(Reason::FullBoard),
        });
        by_row && !self.rules.misere
    }

    /// Passes a player over who has only fouls, and calls a running game a draw if nobody can move.
    #[cold]
    pub(super) fn pass_over_or_end(&mut self) {
        let is_stuck = |game: &Self| game.legal_moves().next().is_none();
        if !is_stuck(self) {
            return;
        }
        if self.index.is_full() {
            self.outcome = Some(Outcome::Draw(Reason::FullBoard));
            return;
        }
        self.naechster = opponent(self.naechster);
        if is_stuck(self) {
            self.naechster = opponent(self.naechster);
            self.outcome = Some(Outcome::Draw(Reason::NoLegalMove));
        }
    }

    /// Puts a stone on the grid and on all that is derived from it, without making it a move.
    pub(super) fn put_stone(&mut self, cell: Cell, owner: Player) {
        let (at, value) = (self.rules.index_of(cell), owner.number().into());
        self.cells[at] = value;
        self.stones_key ^= stone_key(at, value);
        self.index.put(cell, at, owner, &self.cells);
    }

    /// Undoes [`put_stone`](Self::put_stone), and says whose stone it was.
    #[inline(always)]
    pub(super) fn lift_stone(&mut self, cell: Cell, at: usize) -> Option<Player> {
        let value = mem::replace(&mut self.cells[at], FREE);
        let owner = Player::new(value as u8)?;
        self.stones_key ^= stone_key(at, value);
        self.index.lift(cell, at, owner, &self.cells);
        Some(owner)
    }

    #[inline]
    pub(super) fn unmake_move(&mut self) -> Option<Cell> {
        match self.removals {
            None => self.unmake_stone(),
            Some(_) => self.unmake_removing_move(),
        }
    }

    /// Takes the last move's stone off, and gives its owner the move.
    #[inline(always)]
    pub(super) fn unmake_stone(&mut self) -> Option<Cell> {
        let at = self.history.pop()? as usize;
        let cell = self.rules.cell_at(at);
        self.naechster = self.lift_stone(cell, at)?;
        self.outcome = None;
        Some(cell)
    }
}

/// The other one of two players, in fewer steps than [`Player::next`].
#[inline(always)]
fn opponent(player: Player) -> Player {
    Player::new(1 + player.number() % 2).unwrap_or(player)
}
