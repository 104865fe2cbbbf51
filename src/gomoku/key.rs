//! The position key: a hash of the rules, the stones and the turn, alike on every platform.

use super::cell::Cell;
use super::rules::{Rules, Variant};
use super::{FREE, Gomoku};
use crate::game::Player;
use crate::hash::mix;

/// The key of a stone at this index of the grid.
#[inline]
pub(super) const fn stone_key(index: usize, value: i32) -> u64 {
    mix((index as u64) << 8 | value as u64)
}

/// As [`stone_key`] but quicker, for two players on up to 256 cells.
#[inline(always)]
pub(super) fn small_stone_key(index: usize, owner: Player) -> u64 {
    const KEYS: &[[u64; 2]; 256] = &{
        let (mut keys, mut index) = ([[0; 2]; 256], 0);
        while index < 256 {
            keys[index] = [stone_key(index, 2), stone_key(index, 1)];
            index += 1;
        }
        keys
    };
    KEYS[index % 256][usize::from(owner.number() % 2)]
}

impl Rules {
    /// The key of the empty board. It keeps one search's table from mixing up two games.
    pub(super) fn key(self) -> u64 {
        let variant = match self.variant {
            Variant::Freestyle => 0,
            Variant::Standard => 1,
            Variant::Renju => 4,
            Variant::CaroOverline => 8,
            Variant::Caro => 9,
            Variant::Omok => 16,
            Variant::Pente => 17,
            Variant::Keryo => 18,
        };
        let (first, later) = self.stones_per_turn;
        let numbers = [self.rows, self.cols, self.row_length, self.players];
        let options = [
            first,
            later,
            variant,
            self.gravity.into(),
            self.misere.into(),
        ];
        // Left out where they are not used, so that the other games keep their keys.
        let more =
            self.keep.unwrap_or(0) << 3 | (self.edges as usize) << 1 | usize::from(self.popout);
        let parts = (numbers.into_iter().chain(options)).chain((more != 0).then_some(more));
        parts.fold(u64::MAX, |key, part| mix(key ^ part as u64))
    }
}

impl Gomoku {
    /// The key of this position, given that of its stones.
    #[inline]
    pub(super) fn key_with(&self, stones_key: u64) -> u64 {
        let turn = (self.stones_left() as u64) << 8 | u64::from(self.naechster.number());
        // Inverted, so that it cannot collide with a stone's key.
        self.base_key ^ stones_key ^ mix(!turn)
    }

    /// The key of the position in which each stone has been moved by `map`.
    pub(super) fn key_under(&self, map: impl Fn(Cell) -> Cell) -> u64 {
        let cells = self.rules.all_cells().zip(&self.cells);
        let stones_key = cells
            .filter(|&(_, &value)| value != FREE)
            .map(|(cell, &value)| stone_key(self.rules.index_of(map(cell)), value))
            .fold(0, |key, stone| key ^ stone);
        self.key_with(stones_key) ^ self.ages_key(|cell| cell) ^ self.ages_key(map)
    }
}
