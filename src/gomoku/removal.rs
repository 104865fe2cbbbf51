//! The rules under which stones leave the board: captures, pops and vanishing with age.
//!
//! Each stone that leaves is logged with the move that took it, which is all that undo needs.

use alloc::{collections::BTreeMap, vec::Vec};

use super::cell::Cell;
use super::direction::Direction;
use super::error::MoveError;
use super::index::{Lanes, Lines};
use super::key::stone_key;
use super::rules::Variant;
use super::{FREE, Gomoku};
use crate::game::{Game, Outcome, Player, Reason};
use crate::hash::mix;

/// Threefold repetition is a draw.
const REPETITIONS: u8 = 3;

#[derive(Clone, Copy)]
struct Removal {
    /// The length of the history with the move that took it.
    ply: u32,
    /// Its index in the grid.
    at: u32,
    owner: Player,
    /// If it vanished with age, how many stones were older.
    older: usize,
}

#[derive(Clone, Default)]
pub(super) struct Removals {
    log: Vec<Removal>,
    /// The stones that each player has captured.
    captured: [u8; 4],
    /// Under the option `keep`, the stones on the board, the oldest first.
    by_age: Vec<Cell>,
    /// How often each earlier position has stood, by key, under rules in which one can come back.
    earlier: BTreeMap<u64, u8>,
    /// How many of them have stood twice.
    repeated: usize,
}

impl Gomoku {
    /// How many stones a player has captured. It is 0 but in Pente and Keryo.
    pub fn captured(&self, player: Player) -> usize {
        let count = self
            .removals
            .as_ref()
            .and_then(|it| it.captured.get(player.index()));
        count.map_or(0, |&count| count.into())
    }

    /// The stones that the last move took off the board, with the cells on which they stood: those
    /// that it captured, the one that vanished, or the disc that it popped.
    pub fn removed(&self) -> impl Iterator<Item = (Cell, Player)> {
        let log = self.removals.iter().flat_map(|it| it.log.iter().rev());
        let last = log.take_while(|it| it.ply as usize == self.history.len());
        last.map(|it| (self.rules.cell_at(it.at as usize), it.owner))
    }

    /// The stone that will vanish with this player's next move, under the option `keep`.
    pub fn vanishing(&self, player: Player) -> Option<Cell> {
        let mut own = self
            .by_age()
            .filter(|&cell| self.stone(cell) == Some(player));
        own.nth(self.rules.keep? - 1)
    }

    /// Under the option `keep`, the stones on the board, the youngest first.
    pub(super) fn by_age(&self) -> impl Iterator<Item = Cell> {
        (self.removals.iter()).flat_map(|it| it.by_age.iter().rev().copied())
    }

    /// The key of the stones' ages, with each stone moved by `map`.
    pub(super) fn ages_key(&self, map: impl Fn(Cell) -> Cell) -> u64 {
        let stones = self.by_age().zip(1..);
        stones.fold(0, |key, (cell, age): (_, u64)| {
            key ^ mix(age << 32 | self.rules.index_of(map(cell)) as u64)
        })
    }

    /// The key without the withdrawals, as moves can be taken back past them.
    fn repetition_key(&self) -> u64 {
        self.key() ^ self.withdrawals_key()
    }

    /// How often the position has stood before.
    pub(super) fn repetitions(&self) -> u8 {
        let count = self
            .removals
            .as_ref()
            .and_then(|it| it.earlier.get(&self.repetition_key()));
        count.copied().unwrap_or(0)
    }

    /// Whether a position has stood twice, so that even a line without a repetition can be drawn.
    pub(super) fn has_repeated(&self) -> bool {
        self.repetitions() > 0 || self.removals.as_ref().is_some_and(|it| it.repeated > 0)
    }

    /// The legal pops, from the left.
    pub(super) fn pops(&self) -> impl Iterator<Item = Cell> {
        let may_pop = self.rules.popout && self.outcome.is_none();
        let cols = 0..if may_pop { self.rules.cols } else { 0 };
        cols.filter(|&col| self.owns_bottom(col))
            .map(|col| self.rules.pop(col))
    }

    fn owns_bottom(&self, col: usize) -> bool {
        self.stone(Cell::new(self.rules.rows - 1, col)) == Some(self.naechster)
    }

    pub(super) fn check_pop(&self, col: usize) -> Result<(), MoveError> {
        match self.outcome {
            Some(_) => Err(MoveError::GameOver),
            None if self.owns_bottom(col) => Ok(()),
            None => Err(MoveError::NothingToPop(col)),
        }
    }

    /// Places a stone if the cell is open, takes off what the rules say, and says whether it won.
    #[inline(never)]
    pub(super) fn try_removing_move(&mut self, cell: Cell) -> Option<bool> {
        let at = self.free_index(cell).filter(|_| self.outcome.is_none())?;
        if self.index.floats(cell) {
            return None;
        }
        let mover = self.naechster;
        let (oldest, ages) = self.begin_move(mover);
        let (next, key) = (
            mover.next(self.rules.players),
            stone_key(at, mover.number().into()),
        );
        self.record_move(at, mover, key, next);
        let may_be_row = self.index.put(cell, at, mover, &self.cells);
        if let Some(removals) = self.removals.as_mut().filter(|_| self.rules.keep.is_some()) {
            removals.by_age.push(cell);
        }
        if let Some(oldest) = oldest {
            self.remove(oldest);
        }
        let has_captured_enough = self.capture(cell, mover);
        if may_be_row && self.is_in_row(cell, mover) {
            self.outcome = Some(self.outcome_of_row(mover));
        } else if has_captured_enough {
            self.outcome = Some(Outcome::Win(mover, Reason::Captures));
        }
        self.end_move(ages);
        Some(self.outcome.and_then(Outcome::winner) == Some(mover))
    }

    /// Pulls the mover's disc from the bottom of a column. If both players then have a row, the
    /// mover wins.
    #[inline(never)]
    pub(super) fn pop(&mut self, col: usize) -> Result<(), MoveError> {
        self.check_pop(col)?;
        let (mover, rules) = (self.naechster, self.rules);
        let (_, ages) = self.begin_move(mover);
        self.history.push(rules.index_of(rules.pop(col)) as u32);
        self.log_removal(Cell::new(rules.rows - 1, col), mover);
        self.shift_column(col, None);
        self.naechster = mover.next(2);
        let has_row = |&player: &Player| {
            let mut cells = (0..rules.rows).map(|row| Cell::new(row, col));
            cells.any(|cell| self.stone(cell) == Some(player) && self.is_in_row(cell, player))
        };
        let winner = [mover, self.naechster].into_iter().find(has_row);
        self.outcome = winner.map(|winner| Outcome::Win(winner, Reason::Row));
        self.end_move(ages);
        Ok(())
    }

    /// Lets a column fall by one disc, or raises it onto a disc of this owner.
    fn shift_column(&mut self, col: usize, raised_by: Option<Player>) {
        let rules = self.rules;
        let cells = (0..rules.rows).map(|row| Cell::new(row, col));
        let lift = |cell| self.lift_stone(cell, rules.index_of(cell));
        let mut discs = Vec::from_iter(cells.clone().filter_map(lift));
        match raised_by {
            Some(owner) => discs.push(owner),
            None => _ = discs.pop(),
        }
        for (cell, &owner) in cells.rev().zip(discs.iter().rev()) {
            self.put_stone(cell, owner);
        }
    }

    /// Counts the position for repetitions. Gives the stone that is to vanish, and the ages' key.
    #[inline(always)]
    fn begin_move(&mut self, mover: Player) -> (Option<Cell>, u64) {
        self.history.reserve(1);
        if !self.rules.allows_repetition() {
            return (None, 0);
        }
        let key = self.repetition_key();
        if let Some(removals) = &mut self.removals {
            let count = removals.earlier.entry(key).or_default();
            *count += 1;
            removals.repeated += usize::from(*count == 2);
        }
        (self.vanishing(mover), self.ages_key(|cell| cell))
    }

    /// Replaces the key of the earlier `ages`, and calls a draw where one is due.
    #[inline(always)]
    fn end_move(&mut self, ages: u64) {
        self.skip_withdrawn();
        if self.rules.allows_repetition() {
            self.base_key ^= ages ^ self.ages_key(|cell| cell);
            if self.outcome.is_none() && self.repetitions() + 1 == REPETITIONS {
                self.outcome = Some(Outcome::Draw(Reason::ThreefoldRepetition));
            }
        }
        if self.outcome.is_none() && self.index.is_full() {
            self.pass_over_or_end();
        }
    }

    /// The opposing stones that a stone of `player` on `cell` encloses in one direction.
    fn enclosed(&self, cell: Cell, player: Player, direction: Direction) -> usize {
        let most = match self.rules.variant {
            Variant::Pente => 2,
            Variant::Keryo => 3,
            _ => return 0,
        };
        let owner = |steps| self.stone(cell.step(direction, steps));
        let opposing = (1..=most).take_while(|&steps| owner(steps).is_some_and(|it| it != player));
        match opposing.count() {
            count @ 2.. if owner(count as isize + 1) == Some(player) => count,
            _ => 0,
        }
    }

    /// Whether a stone of `player` on this free cell would win by captures.
    #[cfg(feature = "ai")]
    pub(crate) fn would_capture_enough(&self, cell: Cell, player: Player) -> bool {
        let stones = || {
            Direction::ALL
                .iter()
                .map(|&it| self.enclosed(cell, player, it))
                .sum::<usize>()
        };
        (self.rules.captures_to_win())
            .is_some_and(|enough| self.captured(player) + stones() >= enough)
    }

    /// Takes what the new stone encloses, and says whether the mover has now captured enough.
    #[inline(always)]
    fn capture(&mut self, cell: Cell, mover: Player) -> bool {
        let Some(enough) = self.rules.captures_to_win() else {
            return false;
        };
        if (self.index.lines()).is_some_and(|lines| !may_capture(lines, cell, mover)) {
            return false;
        }
        for direction in Direction::ALL {
            for steps in 1..=self.enclosed(cell, mover, direction) {
                self.remove(cell.step(direction, steps as isize));
                self.count_capture(mover, 1);
            }
        }
        self.captured(mover) >= enough
    }

    fn count_capture(&mut self, captor: Player, change: i8) {
        if let Some(removals) = &mut self.removals {
            // The high bits keep these keys apart from those of stones and ages.
            let key = |count: u8| mix(u64::from(count) << 56 | u64::from(captor.number()) << 52);
            let count = &mut removals.captured[captor.index()];
            self.base_key ^= key(*count);
            *count = count.wrapping_add_signed(change);
            self.base_key ^= key(*count);
        }
    }

    fn remove(&mut self, cell: Cell) {
        if let Some(owner) = self.lift_stone(cell, self.rules.index_of(cell)) {
            self.log_removal(cell, owner);
        }
    }

    fn log_removal(&mut self, cell: Cell, owner: Player) {
        let (ply, at) = (self.history.len() as u32, self.rules.index_of(cell) as u32);
        if let Some(removals) = &mut self.removals {
            let older = removals.by_age.iter().take_while(|&&it| it != cell).count();
            removals.by_age.retain(|&it| it != cell);
            removals.log.push(Removal {
                ply,
                at,
                owner,
                older,
            });
        }
    }

    #[inline(never)]
    pub(super) fn unmake_removing_move(&mut self) -> Option<Cell> {
        let (mv, ply) = (self.history().next_back()?, self.history.len() as u32);
        let (ages, placer) = (self.ages_key(|cell| cell), self.stone(mv));
        self.removals.as_mut()?.by_age.pop();
        while let Some(stone) = self.removals.as_mut()?.log.pop_if(|it| it.ply == ply) {
            let cell = self.rules.cell_at(stone.at as usize);
            let Some(placer) = placer else {
                self.shift_column(cell.col, Some(stone.owner));
                self.history.pop();
                (self.naechster, self.outcome) = (stone.owner, None);
                break;
            };
            self.put_stone(cell, stone.owner);
            match placer == stone.owner {
                true => self.removals.as_mut()?.by_age.insert(stone.older, cell),
                false => self.count_capture(placer, -1),
            }
        }
        if placer.is_some() {
            self.unmake_stone();
        }
        if self.rules.allows_repetition() {
            self.base_key ^= ages ^ self.ages_key(|cell| cell);
            let (key, removals) = (self.repetition_key(), self.removals.as_mut()?);
            if removals.earlier.remove(&key) == Some(2) {
                removals.earlier.insert(key, 1);
                removals.repeated -= 1;
            }
        }
        Some(mv)
    }

    pub(super) fn forget_removals(&mut self) {
        if let Some(removals) = &mut self.removals {
            removals.log.clear();
            removals.by_age.clear();
            removals.earlier.clear();
            (removals.captured, removals.repeated) = ([0; 4], 0);
            self.base_key = self.rules.key();
        }
    }
}

/// A quick filter that rejects nearly all stones that capture nothing. A capture takes two opposing
/// neighbours in a line, and an own stone one or two steps beyond them.
#[inline(always)]
fn may_capture(lines: &Lines, cell: Cell, mover: Player) -> bool {
    const MIDDLES: Lanes = 0x0001_0001_0001_0001 << Lines::MIDDLE;
    let window = 0x1FF << (Lines::MIDDLE - 4);
    let own = lines.around(cell, mover.number(), window);
    let opposing = !(own | lines.around(cell, FREE as u8, window));
    let ahead = opposing >> 1 & opposing >> 2 & (own >> 3 | opposing >> 3 & own >> 4);
    let behind = opposing << 1 & opposing << 2 & (own << 3 | opposing << 3 & own << 4);
    (ahead | behind) & MIDDLES != 0
}
