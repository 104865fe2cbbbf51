//! Positions and moves as the arrays and indexes that a learner works with.

use alloc::string::{String, ToString};
use core::array;

use super::cell::Cell;
use super::error::MoveError;
use super::rules::{Rules, Variant};
use super::{FREE, Gomoku};
use crate::game::{Game, Player};
use crate::learning::Learnable;

/// The planes that follow the players' stones.
const EXTRA_PLANES: usize = 4;

impl Rules {
    /// The number of actions: one per cell in reading order, or one per column under gravity. In
    /// PopOut one more per column follows, for its pop.
    #[inline]
    pub const fn action_count(self) -> usize {
        self.placement_count() + if self.popout { self.cols } else { 0 }
    }

    /// The number of the actions that place a stone.
    #[inline]
    pub(super) const fn placement_count(self) -> usize {
        if self.gravity {
            self.cols
        } else {
            self.cell_count()
        }
    }

    /// The action of a move, or `None` if it is off the board and no pop.
    #[inline]
    pub const fn action_of(self, cell: Cell) -> Option<usize> {
        match self.has_move(cell) {
            true => Some(self.action_at(cell)),
            false => None,
        }
    }

    /// The shape of what [`Gomoku::write_planes`] writes: planes, rows and columns.
    pub const fn planes_shape(self) -> [usize; 3] {
        let captures = if self.captures_to_win().is_some() {
            self.players
        } else {
            0
        };
        let history = self.allows_repetition() as usize + self.keep.is_some() as usize;
        [
            self.players + EXTRA_PLANES + captures + history,
            self.rows,
            self.cols,
        ]
    }

    /// The number of entries in the planes of one position.
    #[inline]
    pub const fn planes_len(self) -> usize {
        self.planes_shape()[0] * self.cell_count()
    }

    /// The action of a cell that is on the board, or of a pop.
    #[inline]
    const fn action_at(self, cell: Cell) -> usize {
        if self.gravity {
            cell.col + if cell.row == self.rows { self.cols } else { 0 }
        } else {
            self.index_of(cell)
        }
    }
}

/// Says in each entry whether its cell has this value.
#[inline(always)]
fn mark<T>(entries: &mut [T], cells: &[i32], value: i32, entry: impl Fn(bool) -> T) {
    // A block compiles to a few vector instructions. The last overlaps, so none is left over.
    const BLOCK: usize = 16;
    let mark_all = |entries: &mut [T], cells: &[i32]| {
        for (slot, &cell) in entries.iter_mut().zip(cells) {
            *slot = entry(cell == value);
        }
    };
    let Some(last) = entries.len().checked_sub(BLOCK) else {
        return mark_all(entries, cells);
    };
    for block in 0..entries.len().div_ceil(BLOCK) {
        let start = last.min(block * BLOCK);
        let cells: [i32; BLOCK] = array::from_fn(|at| cells[start..][..BLOCK][at]);
        mark_all(&mut entries[start..][..BLOCK], &cells);
    }
}

impl Learnable for Gomoku {
    #[inline]
    fn planes_shape(&self) -> [usize; 3] {
        self.rules.planes_shape()
    }

    /// As [`write_planes`](Gomoku::write_planes) for the player to move.
    #[inline]
    fn encode<T: From<u8> + Clone>(&self, planes: &mut [T]) {
        let _ = self.write_planes(self.naechster, planes);
    }

    #[inline]
    fn action_count(&self) -> usize {
        self.rules.action_count()
    }

    #[inline]
    fn action_of(&self, cell: Cell) -> usize {
        self.rules.action_at(cell)
    }

    #[inline(always)]
    fn move_of(&self, action: usize) -> Result<Cell, MoveError> {
        match self.rules.gravity || action >= self.cells.len() {
            true => Self::move_of(self, action),
            false => Ok(self.rules.cell_at(action)),
        }
    }

    #[inline]
    fn encode_mask(&self, mask: &mut [bool]) {
        let _ = self.write_legal_mask(mask);
    }

    #[inline]
    fn is_end_in_reach(&self) -> bool {
        self.open_count() == 1
            || self.removals.is_some()
            || self.rules.variant == Variant::Omok
            || (self.index).may_complete_run(self.naechster, self.rules.row_length)
    }

    fn rule_set(&self) -> String {
        self.rules.to_string()
    }
}

impl Gomoku {
    /// The legal move that an action stands for now.
    ///
    /// # Errors
    ///
    /// If the game would refuse that move, or there is no such action.
    #[inline(always)]
    pub fn move_of(&self, action: usize) -> Result<Cell, MoveError> {
        let pop = self.rules.pop(action.wrapping_sub(self.rules.cols));
        if self.rules.is_pop(pop) {
            return self.check_pop(pop.col).map(|()| pop);
        }
        if self.rules.gravity {
            return self.landing_cell(action);
        }
        let cell = Cell::new(action / self.rules.cols, action % self.rules.cols);
        let is_open = self.outcome.is_none() && self.free_index(cell).is_some();
        match self.foul(cell) {
            None if is_open => Ok(cell),
            _ => Err(self.refusal(cell)),
        }
    }

    /// Writes for each action whether it is legal, as `bool` or as a number.
    ///
    /// # Errors
    ///
    /// If the buffer's length is not [`Rules::action_count`].
    pub fn write_legal_mask<T: From<bool> + Clone>(
        &self,
        mask: &mut [T],
    ) -> Result<(), BufferError> {
        BufferError::check(mask.len(), self.rules.action_count())?;
        // Under gravity the columns stand for the top row.
        if self.outcome.is_none() && !self.mover_is_special() {
            mark(mask, &self.cells, FREE, T::from);
        } else {
            mask.fill(false.into());
            (self.legal_moves()).for_each(|mv| mask[self.rules.action_at(mv)] = true.into());
        }
        Ok(())
    }

    /// Writes the position as `viewer` sees it, in p + 4 planes and those that its rules add. The
    /// entry for a plane and a cell is at `(plane * rows + row) * cols + col`.
    ///
    /// | Plane | Holds |
    /// |---|---|
    /// | 0 | 1 on the viewer's stones |
    /// | 1 to p - 1 | 1 on the stones of each other player, in turn order after the viewer |
    /// | p | 1 on the last move |
    /// | p + 1 | 1 everywhere if the viewer is to move |
    /// | p + 2 | 1 everywhere if the viewer is player 1, who alone has fouls in Renju |
    /// | p + 3 | everywhere, the stones that this turn takes after the next; 0 but for games such as Connect6 |
    /// | Then, with captures | p planes: everywhere, the stones that each player has captured, in turn order from the viewer |
    /// | Then, with pops or `keep` | Everywhere, how often the position has stood before |
    /// | Then, with `keep` | On each stone, its owner's moves until it vanishes |
    ///
    /// ```
    /// use reihe::{Game, Gomoku, Rules};
    ///
    /// let rules = Rules::tic_tac_toe();
    /// let mut game = Gomoku::with_rules(rules);
    /// game.setze(0, 2)?;
    ///
    /// let mut planes = vec![0.0_f32; rules.planes_len()];
    /// game.write_planes(game.to_move(), &mut planes)?;
    /// assert_eq!(planes[9..12], [0.0, 0.0, 1.0], "the opponent's top row");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the buffer's length does not fit [`Rules::planes_shape`], or the game has no such player.
    pub fn write_planes<T: From<u8> + Clone>(
        &self,
        viewer: Player,
        planes: &mut [T],
    ) -> Result<(), BufferError> {
        let (players, area) = (self.rules.players, self.rules.cell_count());
        BufferError::check(planes.len(), self.rules.planes_len())?;
        if viewer.index() >= players {
            return Err(BufferError::NoSuchPlayer(viewer));
        }
        match (players, area) {
            // With constant sizes the loops unroll, which saves a seventh of a batch's step.
            (2, 42) => self.fill_planes(viewer, (2, 42), planes),
            sizes => self.fill_planes(viewer, sizes, planes),
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_planes<T: From<u8> + Clone>(
        &self,
        viewer: Player,
        (players, area): (usize, usize),
        planes: &mut [T],
    ) {
        let (marks, constants) = planes.split_at_mut((players + 1) * area);
        let (mut stones, last_move) = marks.split_at_mut(players * area);
        for owner in viewer.turn_order(players) {
            let (plane, rest) = stones.split_at_mut(area);
            mark(plane, &self.cells[..area], owner.number().into(), |it| {
                u8::from(it).into()
            });
            stones = rest;
        }
        last_move.fill(0.into());
        if let Some(&last) = self.history.last() {
            // A pop is marked on the bottom cell of its column.
            let last = last as usize;
            last_move[if last < area {
                last
            } else {
                last - self.rules.cols
            }] = 1.into();
        }
        let values = [
            u8::from(viewer == self.naechster),
            u8::from(viewer == Player::FIRST),
            (self.stones_left() - 1) as u8,
        ];
        for (plane, value) in values.into_iter().enumerate() {
            constants[plane * area..][..area].fill(value.into());
        }
        if self.removals.is_some() {
            self.write_removal_planes(viewer, &mut constants[values.len() * area..]);
        }
    }

    fn write_removal_planes<T: From<u8> + Clone>(&self, viewer: Player, planes: &mut [T]) {
        let mut planes = planes.chunks_mut(self.rules.cell_count());
        if self.rules.captures_to_win().is_some() {
            for (player, plane) in viewer.turn_order(self.rules.players).zip(&mut planes) {
                plane.fill((self.captured(player) as u8).into());
            }
        }
        if let Some(plane) = planes.next() {
            plane.fill(self.repetitions().into());
        }
        if let Some((plane, keep)) = planes.next().zip(self.rules.keep) {
            plane.fill(0.into());
            let mut younger = [0; Rules::MAX_PLAYERS + 1];
            for at in self.by_age().map(|cell| self.rules.index_of(cell)) {
                let younger = &mut younger[self.cells[at] as usize];
                plane[at] = (keep as u8 - *younger).into();
                *younger += 1;
            }
        }
    }
}

/// Why nothing was written to a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BufferError {
    /// The buffer is too short or too long.
    #[error("the buffer has {found} entries, but {expected} are needed")]
    WrongLength {
        /// The length needed.
        expected: usize,
        /// The buffer's length.
        found: usize,
    },
    /// The viewer is not in the game.
    #[error("the game has no player {0}")]
    NoSuchPlayer(Player),
}

impl BufferError {
    pub(super) fn check(found: usize, expected: usize) -> Result<(), Self> {
        if found == expected {
            Ok(())
        } else {
            Err(Self::WrongLength { expected, found })
        }
    }
}
