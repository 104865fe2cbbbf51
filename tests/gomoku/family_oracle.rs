//! The rules that remove stones or join edges, against a literal restatement that copies its grid
//! for every move. Omok's fouls have their oracle beside Renju's.

use std::collections::HashMap;

use reihe::{Cell, Edges, Game, Gomoku, Player, Rules, Variant};

use crate::common::{Dice, rules};

const STEPS: [(i32, i32); 8] = [
    (0, 1),
    (1, 0),
    (1, 1),
    (-1, 1),
    (0, -1),
    (-1, 0),
    (-1, -1),
    (1, -1),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Position {
    rules: Rules,
    grid: Vec<Vec<i32>>,
    mover: i32,
    captured: [usize; 5],
    /// Under `keep`, the stones from the oldest on.
    ages: Vec<Cell>,
    winner: Option<i32>,
}

impl Position {
    fn at(&self, cell: Cell) -> i32 {
        self.grid[cell.row][cell.col]
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.rules.cols();
        (0..self.rules.rows() * cols).map(move |at| Cell::new(at / cols, at % cols))
    }

    /// The distinct cells from this one on.
    fn line(&self, mut cell: Cell, (down, right): (i32, i32)) -> Vec<Cell> {
        let (rules, mut line) = (self.rules, Vec::new());
        while rules.contains(cell) && !line.contains(&cell) {
            line.push(cell);
            let (mut row, mut col) = (cell.row as i32 + down, cell.col as i32 + right);
            if rules.edges() != Edges::Open {
                col = col.rem_euclid(rules.cols() as i32);
            }
            if rules.edges() == Edges::Wrap {
                row = row.rem_euclid(rules.rows() as i32);
            }
            cell = Cell::new(row as usize, col as usize);
        }
        line
    }

    fn equal_from(&self, cell: Cell, step: (i32, i32)) -> Vec<Cell> {
        let line = self.line(cell, step).into_iter();
        line.take_while(|&it| self.at(it) == self.at(cell))
            .collect()
    }

    fn run_lengths(&self, cell: Cell) -> [usize; 4] {
        [0, 1, 2, 3].map(|axis| {
            let mut run = [axis, axis + 4]
                .map(|it| self.equal_from(cell, STEPS[it]))
                .concat();
            run.sort();
            run.dedup();
            run.len()
        })
    }

    fn is_in_row(&self, cell: Cell, player: i32) -> bool {
        let (n, is_exact) = (
            self.rules.row_length(),
            self.rules.variant() == Variant::Standard,
        );
        let is_row = |&len: &usize| len == n || len > n && !is_exact;
        self.at(cell) == player && self.run_lengths(cell).iter().any(is_row)
    }

    fn has_row(&self, player: i32) -> bool {
        self.cells().any(|cell| self.is_in_row(cell, player))
    }

    fn moves(&self) -> Vec<Cell> {
        let (rules, bottom) = (self.rules, self.rules.rows() - 1);
        let rests = |cell: Cell| cell.row == bottom || self.grid[cell.row + 1][cell.col] != 0;
        let is_open = |&cell: &Cell| self.at(cell) == 0 && (!rules.has_gravity() || rests(cell));
        let mut moves = Vec::from_iter(self.cells().filter(is_open));
        moves.sort_by_key(|cell| if rules.has_gravity() { cell.col } else { 0 });
        let pops = (0..rules.cols()).filter(|&col| self.grid[bottom][col] == self.mover);
        moves.extend(pops.filter(|_| rules.has_pops()).map(|col| rules.pop(col)));
        moves
    }

    fn after(&self, mv: Cell) -> Self {
        let (rules, mover, mut next) = (self.rules, self.mover, self.clone());
        next.mover = mover % rules.players() as i32 + 1;
        if mv.row == rules.rows() {
            (1..mv.row).for_each(|row| next.grid[row][mv.col] = self.grid[row - 1][mv.col]);
            next.grid[0][mv.col] = 0;
        } else {
            next.grid[mv.row][mv.col] = mover;
        }
        if let Some(keep) = rules.keep() {
            next.ages.push(mv);
            if next.ages.len() > keep * rules.players() {
                let oldest = next.ages.remove(0);
                next.grid[oldest.row][oldest.col] = 0;
            }
        }
        let (lengths, enough): (&[usize], _) = match rules.variant() {
            Variant::Pente => (&[2], 10),
            Variant::Keryo => (&[2, 3], 15),
            _ => (&[], usize::MAX),
        };
        for (line, &len) in STEPS
            .iter()
            .flat_map(|&it| lengths.iter().map(move |len| (self.line(mv, it), len)))
        {
            let is_closed = line.get(len + 1).is_some_and(|&it| self.at(it) == mover);
            if is_closed
                && line[1..=len]
                    .iter()
                    .all(|&it| ![0, mover].contains(&self.at(it)))
            {
                line[1..=len]
                    .iter()
                    .for_each(|it| next.grid[it.row][it.col] = 0);
                next.captured[mover as usize] += len;
            }
        }
        let has_won = |&it: &i32| next.has_row(it) || next.captured[it as usize] >= enough;
        let maker = [mover, next.mover].into_iter().find(has_won);
        next.winner = maker.map(|it| if rules.is_misere() { 3 - it } else { it });
        next
    }
}

fn compare(game: &Gomoku, history: &[Position]) {
    let now = &history[history.len() - 1];
    assert_eq!(
        (game.cells(), game.naechster()),
        (&now.grid.concat()[..], now.mover)
    );
    let is_over = now.winner.is_some()
        || now.moves().is_empty()
        || history.iter().filter(|it| *it == now).count() == 3;
    let winner = game
        .outcome()
        .map(|it| it.winner().map(|it| i32::from(it.number())));
    assert_eq!(winner, is_over.then_some(now.winner), "{game:?}");

    let moves = if is_over { Vec::new() } else { now.moves() };
    assert_eq!(Vec::from_iter(game.legal_moves()), moves);
    assert!(
        (0..)
            .map_while(|it| game.nth_legal_move(it))
            .eq(moves.iter().copied())
    );
    let mut mask = vec![false; now.rules.action_count()];
    game.write_legal_mask(&mut mask).unwrap();
    let actions = (0..mask.len()).filter(|&it| mask[it]);
    assert!(
        actions
            .map(|it| game.move_of(it).unwrap())
            .eq(moves.iter().copied())
    );
    assert!(
        moves
            .iter()
            .all(|&mv| game.move_of(now.rules.action_of(mv).unwrap()) == Ok(mv))
    );

    for player in Player::all(now.rules.players()) {
        assert_eq!(
            game.captured(player),
            now.captured[usize::from(player.number())]
        );
    }
    for cell in now.cells() {
        for (i, j) in STEPS {
            assert_eq!(
                game.zaehle(cell.row, cell.col, i, j),
                Ok(now.equal_from(cell, (i, j)).len())
            );
        }
        let is_long = now
            .run_lengths(cell)
            .iter()
            .any(|&len| len >= now.rules.row_length());
        assert_eq!(
            game.istReihe(cell.row, cell.col),
            Ok(now.at(cell) != 0 && is_long)
        );
    }
    let maker = now
        .winner
        .map(|it| if now.rules.is_misere() { 3 - it } else { it });
    assert!(
        game.winning_cells().eq(now
            .cells()
            .filter(|&it| now.is_in_row(it, maker.unwrap_or(-1))))
    );
}

/// What has to hold of the whole game, however it came about.
fn check_copies(game: &Gomoku) {
    let rules = game.rules();
    for symmetry in rules.symmetries() {
        let image = symmetry.apply_to_game(game).unwrap();
        assert_eq!(
            (image.canonical_key(), image.outcome()),
            (game.canonical_key(), game.outcome())
        );
        assert_eq!(&symmetry.inverse().apply_to_game(&image).unwrap(), game);
    }
    game.write_planes(game.to_move(), &mut vec![0_u8; rules.planes_len()])
        .unwrap();
    #[cfg(feature = "serde")]
    {
        let loaded: Gomoku = serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap();
        assert_eq!((&loaded, loaded.key()), (game, game.key()));
    }
}

#[test]
fn play_and_undo_agree_with_the_oracle_and_keys_tell_positions_apart() {
    let names = [
        "pente:6x6",
        "pente:5x7:p=3",
        "pente:4x4:n=9",
        "keryo:6x6:n=7:p=4",
        "keryo:1x40:n=9",
        "keryo:7x7",
        "popout:4x5",
        "popout:1x3",
        "popout:2x2",
        "popout:3x9",
        "popout:3x4:cylinder",
        "tic-tac-toe:keep=3",
        "tic-tac-toe:1x7:keep=3",
        "tic-tac-toe:2x2:n=1:keep=1",
        "tic-tac-toe:keep=5",
        "tic-tac-toe:4x4:p=3:keep=3:wrap",
        "tic-tac-toe:3x4:keep=4:misere",
        "tic-tac-toe:wrap",
        "freestyle:5x6:n=4:wrap",
        "standard:4x6:n=3:wrap",
        "standard:2x4:n=3:cylinder",
        "freestyle:1x1:n=2:wrap",
        "freestyle:2x3:wrap",
        "connect-four:4x5:cylinder",
    ];
    for (seed, name) in (0..).zip(names) {
        let (rules, mut dice) = (rules(name), Dice::new(seed));
        assert_eq!(rules.to_string().parse(), Ok(rules));
        let (mut game, mut keys) = (Gomoku::with_rules(rules), HashMap::new());
        let mut history = vec![Position {
            rules,
            grid: vec![vec![0; rules.cols()]; rules.rows()],
            mover: 1,
            captured: [0; 5],
            ages: Vec::new(),
            winner: None,
        }];
        for _ in 0..600 {
            match dice.choose(&game) {
                Some(mv) if dice.below(8) > 0 => {
                    game.play(mv).unwrap();
                    history.push(history[history.len() - 1].after(mv));
                }
                None if dice.below(3) == 0 => {
                    check_copies(&game);
                    game.reset();
                    history.truncate(1);
                }
                _ => _ = game.undo().map(|_| history.pop()),
            }
            compare(&game, &history);
            let now = history[history.len() - 1].clone();
            assert_eq!(
                *keys.entry(now).or_insert(game.key()),
                game.key(),
                "{game:?}"
            );
        }
        let mut distinct = Vec::from_iter(keys.values());
        distinct.sort();
        distinct.dedup();
        assert_eq!(distinct.len(), keys.len(), "{name}");
    }
}
