//! The places where a row can still come about.

use core::iter;

use crate::{
    game::{Game, Player},
    gomoku::{Axis, Cell, Edges, Gomoku, Rules},
};

/// So many cells are passed over at once if they are all free.
const CHUNK: usize = 16;

/// A table, as the default build has no instruction that counts bits.
const STONES_IN_BYTE: &[u8; 256] = &{
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// As many cells in a line as a row takes, which hold stones of one player and no other's.
#[derive(Clone, Copy)]
pub(super) struct Span {
    first: Cell,
    axis: Axis,
    pub(super) owner: Player,
    /// The number of free cells.
    pub(super) missing: usize,
}

impl Span {
    pub(super) fn cells(self, rules: Rules) -> impl Iterator<Item = Cell> {
        let len = rules.row_length() as isize;
        (0..len).map(move |steps| rules.step(self.first, *self.axis.forward(), steps))
    }

    /// Visits its cells by their indexes in the grid.
    #[inline(always)]
    pub(super) fn for_each_index(self, rules: Rules, visit: impl FnMut(usize)) {
        if rules.edges() != Edges::Open {
            return self
                .cells(rules)
                .map(|cell| rules.index_of(cell))
                .for_each(visit);
        }
        let (first, stride) = (rules.index_of(self.first), stride(rules, self.axis));
        (0..rules.row_length() as isize)
            .map(|steps| first.wrapping_add_signed(steps * stride))
            .for_each(visit);
    }

    /// How much it is worth: about six times more for each stone, over the last five.
    pub(super) fn weight(self) -> i64 {
        const BY_MISSING: [i64; 6] = [0, 2000, 300, 50, 8, 2];
        BY_MISSING.get(self.missing).copied().unwrap_or(1)
    }
}

/// How far the next cell along an axis is in the grid.
#[inline(always)]
fn stride(rules: Rules, axis: Axis) -> isize {
    axis.forward().down as isize * rules.cols() as isize + axis.forward().right as isize
}

/// Visits each stone, and passes quickly over empty parts of a large board.
#[inline(always)]
pub(super) fn for_each_stone(game: &Gomoku, mut visit: impl FnMut(Cell, Player)) {
    for (start, cells) in (0..).step_by(CHUNK).zip(game.cells().chunks(CHUNK)) {
        if cells.iter().fold(0, |any, cell| any | cell) != 0 {
            for (index, &value) in (start..).zip(cells) {
                if let Some(owner) = Player::new(value as u8) {
                    visit(game.rules().cell_at(index), owner);
                }
            }
        }
    }
}

/// Visits every span once. The cost follows the stones.
#[inline(always)]
pub(super) fn for_each_span(game: &Gomoku, mut visit: impl FnMut(Span)) {
    let n = game.rules().row_length();
    let Some(lines) = game
        .lines()
        .filter(|_| n <= STONES_IN_BYTE.len().ilog2() as usize)
    else {
        return for_each_stone(game, |stone, owner| {
            for axis in Axis::ALL.into_iter().filter(|_| !game.is_withdrawn(owner)) {
                for_each_span_from(game, stone, owner, axis, &mut visit);
            }
        });
    };
    for owner in game.active_players() {
        for line in lines.of(owner) {
            // A bit stands for the stretch that begins there.
            let (mut usable, mut held) = (u32::MAX, 0);
            for step in 0..n {
                usable &= (line.stones | line.free) >> step;
                held |= line.stones >> step;
            }
            let mut starts = usable & held;
            while starts != 0 {
                let start = starts.trailing_zeros() as usize;
                starts &= starts - 1;
                let stones =
                    STONES_IN_BYTE[(line.stones as usize >> start) & ((1 << n) - 1) & 0xFF];
                visit(Span {
                    first: line.cell(start),
                    axis: line.axis(),
                    owner,
                    missing: n - usize::from(stones),
                });
            }
        }
    }
}

/// Whether a stone of the last turn is in a span that its owner could fill in one more.
pub(super) fn has_fresh_threat(game: &Gomoku) -> bool {
    let (rules, mover) = (game.rules(), game.to_move());
    let (turn, reach) = (rules.stones_per_turn().1, rules.row_length() as isize - 1);
    let stones = game.history().rev().take(2 * turn - game.stones_left());
    let stones =
        stones.filter_map(|cell| Some((cell, game.stone(cell).filter(|&it| it != mover)?)));
    let mut is_found = false;
    for ((stone, owner), axis) in stones.flat_map(|it| Axis::ALL.map(|axis| (it, axis))) {
        let firsts =
            iter::once(stone).chain(rules.ray(stone, *axis.backward()).take(reach as usize));
        for first in firsts.filter(|&it| game.stone(it) == Some(owner)) {
            for_each_span_from(game, first, owner, axis, &mut |span| {
                is_found |= span.missing <= turn;
            });
        }
    }
    is_found
}

/// Visits the spans along an axis whose first stone this is.
#[inline(always)]
fn for_each_span_from(
    game: &Gomoku,
    stone: Cell,
    owner: Player,
    axis: Axis,
    visit: &mut impl FnMut(Span),
) {
    let (rules, forward, backward) = (game.rules(), *axis.forward(), *axis.backward());
    let n = rules.row_length();
    let mut visit = |behind: usize, missing| {
        let first = rules.step(stone, backward, behind as isize);
        visit(Span {
            first,
            axis,
            owner,
            missing,
        });
    };
    if rules.edges() == Edges::Open {
        let stride = stride(rules, axis);
        let at = rules.index_of(stone);
        let room = [backward, forward].map(|it| rules.room(stone, it).min(n) - 1);
        scan(
            n,
            room,
            |steps| game.cells()[at.wrapping_add_signed(steps * stride)],
            &mut visit,
        );
    } else {
        let room = [backward, forward].map(|it| rules.ray(stone, it).take(n - 1).count());
        let is_short_ring =
            room[1] < n - 1 && rules.step(stone, forward, room[1] as isize + 1) == stone;
        if !is_short_ring {
            let value_at = |steps| game.cells()[rules.index_of(rules.step(stone, forward, steps))];
            scan(n, room, value_at, &mut visit);
        }
    }
}

/// Given the cells behind and ahead of a stone, tells for each span of `n` that has no stone behind
/// it how far back it begins, and how many cells it lacks.
#[inline(always)]
fn scan(
    n: usize,
    [room_behind, room_ahead]: [usize; 2],
    value_at: impl Fn(isize) -> i32,
    visit: &mut impl FnMut(usize, usize),
) {
    if room_behind + 1 + room_ahead < n {
        return;
    }
    let is_free = |&steps: &usize| value_at(-(steps as isize)) == 0;
    let (free_behind, own) = ((1..=room_behind).take_while(is_free).count(), value_at(0));
    let mut stones = 0;
    for ahead in 0..room_ahead + 1 {
        match value_at(ahead as isize) {
            0 => {}
            other if other == own => stones += 1,
            _ => break,
        }
        if n - 1 - ahead <= free_behind {
            visit(n - 1 - ahead, n - stones);
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::ai::random::Random;

    #[test]
    fn spans_are_the_stretches_that_one_player_holds() {
        for seed in 0..120 {
            let (rows, cols, n) = (1 + seed % 7 * (1 + seed % 3), 3 + seed % 11, 2 + seed % 4);
            let edges = [Edges::Open, Edges::Cylinder, Edges::Wrap][seed / 40];
            let rules = Rules::new(rows, cols, n, 2 + seed % 2)
                .unwrap()
                .to_builder();
            let mut game = Gomoku::with_rules(rules.edges(edges).build().unwrap());
            let mut random = Random::new(seed as u64);
            while let Some(mv) = random.choose(&game) {
                game.play(mv).unwrap();
                let mut found = Vec::new();
                for_each_span(&game, |span| {
                    found.push((span.first, span.axis as u8, span.owner, span.missing));
                });
                found.sort_unstable();
                assert_eq!(found, spans_by_trying_all(&game), "{game:?}");
            }
        }
    }

    fn spans_by_trying_all(game: &Gomoku) -> Vec<(Cell, u8, Player, usize)> {
        let (rules, mut spans) = (game.rules(), Vec::new());
        let n = rules.row_length();
        for (first, axis) in rules
            .all_cells()
            .flat_map(|cell| Axis::ALL.map(|axis| (cell, axis)))
        {
            let cells = (0..n as isize).map(|steps| rules.step(first, *axis.forward(), steps));
            let owners: Vec<_> = cells.clone().filter_map(|cell| game.stone(cell)).collect();
            let fits = cells
                .clone()
                .skip(1)
                .all(|cell| rules.contains(cell) && cell != first);
            if fits && !owners.is_empty() && owners.iter().all(|&owner| owner == owners[0]) {
                spans.push((first, axis as u8, owners[0], n - owners.len()));
            }
        }
        spans
    }
}
