//! The places where a row can still come about.

use crate::{
    game::Player,
    gomoku::{Axis, Cell, Gomoku, Rules},
};

/// So many cells are passed over at once if they are all free.
const CHUNK: usize = 64;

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
        (0..len).map(move |steps| self.first.step(*self.axis.forward(), steps))
    }

    /// How much it is worth: about six times more for each stone, over the last five.
    pub(super) fn weight(self) -> i64 {
        const BY_MISSING: [i64; 6] = [0, 2000, 300, 50, 8, 2];
        BY_MISSING.get(self.missing).copied().unwrap_or(1)
    }
}

/// Visits every span once, from the first stone in it, so the cost follows the stones.
pub(super) fn for_each_span(game: &Gomoku, mut visit: impl FnMut(Span)) {
    let rules = game.rules();
    let n = rules.row_length();
    let chunks = (0..).step_by(CHUNK).zip(game.cells().chunks(CHUNK));
    let used = chunks.filter(|(_, cells)| cells.iter().fold(0, |any, cell| any | cell) != 0);
    for (index, &value) in used.flat_map(|(start, cells)| (start..).zip(cells)) {
        let Some(owner) = Player::new(value as u8).filter(|&it| !game.is_withdrawn(it)) else {
            continue;
        };
        let stone = rules.cell_at(index);
        for axis in Axis::ALL {
            let (forward, backward) = (*axis.forward(), *axis.backward());
            let stride = forward.down as isize * rules.cols() as isize + forward.right as isize;
            let value_at = |steps: isize| game.cells()[index.wrapping_add_signed(steps * stride)];
            let room_behind = rules.room(stone, backward).min(n) - 1;
            let room_ahead = rules.room(stone, forward).min(n);
            if room_behind + room_ahead < n {
                continue;
            }
            let free_behind = (1..=room_behind)
                .take_while(|&steps| value_at(-(steps as isize)) == 0)
                .count();
            // A span ends at each step ahead that leaves its start among the free cells behind.
            let mut stones = 0;
            for ahead in 0..room_ahead {
                match value_at(ahead as isize) {
                    0 => {}
                    other if other == value => stones += 1,
                    _ => break,
                }
                let behind = n - 1 - ahead;
                if behind <= free_behind {
                    visit(Span {
                        first: stone.step(backward, behind as isize),
                        axis,
                        owner,
                        missing: n - stones,
                    });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::{ai::random::Random, game::Game};

    #[test]
    fn spans_are_the_stretches_that_one_player_holds() {
        for seed in 0..40 {
            let (rows, cols, n) = (1 + seed % 7, 3 + seed % 5, 2 + seed % 4);
            let mut game = Gomoku::new(rows, cols, n, 2 + seed % 2).unwrap();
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
            let cells = (0..n as isize).map(|steps| first.step(*axis.forward(), steps));
            let owners: Vec<_> = cells.clone().filter_map(|cell| game.stone(cell)).collect();
            let fits = cells.clone().all(|cell| rules.contains(cell));
            if fits && !owners.is_empty() && owners.iter().all(|&owner| owner == owners[0]) {
                spans.push((first, axis as u8, owners[0], n - owners.len()));
            }
        }
        spans
    }
}
