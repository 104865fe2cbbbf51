//! The position in which a game's moves begin.

use alloc::{vec, vec::Vec};

use crate::game::{Game, Player};
use crate::gomoku::{Cell, Gomoku, Rules, SetupError};

/// Set-up stones as the file lists them. No grid is kept: a few bytes can ask for a large one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setup {
    /// Later blocks cover earlier ones.
    pub(super) blocks: Vec<Block>,
    /// Who begins a turn. Without it, the stone counts tell, also in the middle of a turn.
    pub(super) to_move: Option<Player>,
}

/// A rectangle that is filled with a player's stones, or cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) owner: Option<Player>,
    rows: (u16, u16),
    cols: (u16, u16),
}

impl Block {
    /// The rectangle between any two opposite corners.
    pub(super) fn new(owner: Option<Player>, a: Cell, b: Cell) -> Self {
        let span = |a: usize, b: usize| (a.min(b) as u16, a.max(b) as u16);
        let (rows, cols) = (span(a.row, b.row), span(a.col, b.col));
        Self { owner, rows, cols }
    }

    pub(super) fn fill<T: Copy>(self, grid: &mut [T], rules: Rules, value: T) {
        let (first, last) = self.corners();
        let rows = grid.chunks_exact_mut(rules.cols());
        for row in rows.take(last.row + 1).skip(first.row) {
            row[first.col..=last.col].fill(value);
        }
    }

    /// The top left and the bottom right cell.
    pub(super) fn corners(self) -> (Cell, Cell) {
        let cell = |row: u16, col: u16| Cell::new(row.into(), col.into());
        (
            cell(self.rows.0, self.cols.0),
            cell(self.rows.1, self.cols.1),
        )
    }
}

impl Setup {
    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.to_move.is_none_or(|player| player == Player::FIRST)
    }

    /// The position, in which the file's first move is by `first_mover`.
    pub(super) fn position(
        &self,
        rules: Rules,
        first_mover: Option<Player>,
    ) -> Result<Gomoku, SetupError> {
        let to_move = self.to_move.or(first_mover).unwrap_or(Player::FIRST);
        if self.blocks.is_empty() && to_move == Player::FIRST {
            return Ok(Gomoku::with_rules(rules));
        }
        let value = |block: &Block| block.owner.map_or(0, |owner| owner.number().into());
        let cells = paint(
            rules,
            self.blocks.iter().map(|block| (*block, value(block))),
        );
        if self.to_move.is_none()
            && let Ok(game) = Gomoku::from_cells(rules, &cells)
            && first_mover.is_none_or(|player| player == game.to_move())
        {
            return Ok(game);
        }
        Gomoku::from_puzzle(rules, &cells, to_move)
    }
}

/// A grid that is filled with each block's value, later blocks on top.
pub(super) fn paint<T: Copy + Default>(
    rules: Rules,
    blocks: impl Iterator<Item = (Block, T)>,
) -> Vec<T> {
    let mut cells = vec![T::default(); rules.cell_count()];
    blocks.for_each(|(block, value)| block.fill(&mut cells, rules, value));
    cells
}

impl From<&Gomoku> for Setup {
    fn from(start: &Gomoku) -> Self {
        let rules = start.rules();
        let stones = rules.all_cells().zip(start.cells());
        let mut blocks: Vec<_> = stones
            .map(|(cell, &value)| Block::new(Player::new(value as u8), cell, cell))
            .filter(|block| block.owner.is_some())
            .collect();
        blocks.sort_by_key(|block| block.owner);
        let begins_turn = blocks.is_empty() || start.stones_left() == rules.stones_per_turn().1;
        let to_move = begins_turn.then(|| start.to_move());
        Self { blocks, to_move }
    }
}
