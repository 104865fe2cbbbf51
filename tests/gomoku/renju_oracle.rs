//! The fouls of Renju and Omok on crowded boards, against a restatement that puts stones on a grid and walks.

use std::collections::HashSet;

use reihe::{Cell, Foul, Game, Gomoku, Player, Rules};

use crate::common::Dice;

type Point = (i32, i32);

const AXES: [Point; 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];
const BLACK: i32 = 1;

#[derive(PartialEq)]
enum Verdict {
    Five,
    Foul(Foul),
    Ordinary,
}

/// The cells, with the mover as Black, and whether overlines and double fours are fouls.
struct Grid(Vec<Vec<i32>>, bool);

impl Grid {
    fn at(&self, (row, col): Point) -> Option<i32> {
        self.0.get(row as usize)?.get(col as usize).copied()
    }

    /// The answer with a black stone on this free point.
    fn with<T>(&mut self, (row, col): Point, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.0[row as usize][col as usize] = BLACK;
        let answer = ask(self);
        self.0[row as usize][col as usize] = 0;
        answer
    }

    /// The length of the black run through a stone, and the free points at its ends.
    fn run(&self, (row, col): Point, (i, j): Point) -> (i32, Vec<Point>) {
        let point = |steps: i32| (row + i * steps, col + j * steps);
        let is_end = |&steps: &i32| self.at(point(steps)) != Some(BLACK);
        let [behind, ahead] = [-1, 1].map(|sign| (1..99).map(|it| sign * it).find(is_end).unwrap());
        let ends = [point(behind), point(ahead)].into_iter();
        (
            ahead - behind - 1,
            ends.filter(|&end| self.at(end) == Some(0)).collect(),
        )
    }

    fn five_points(&mut self, stone: Point, axis: Point) -> usize {
        let ends = self.run(stone, axis).1.into_iter();
        ends.filter(|&end| self.with(end, |grid| grid.run(stone, axis).0 == 5))
            .count()
    }

    fn is_straight_four(&mut self, stone: Point, axis: Point) -> bool {
        self.run(stone, axis).0 == 4 && self.five_points(stone, axis) == 2
    }

    fn has_three(&mut self, stone: Point, axis: Point) -> bool {
        self.run(stone, axis).1.into_iter().any(|end| {
            self.with(end, |grid| grid.is_straight_four(stone, axis))
                && self.with(end, |grid| grid.judge(end)) == Verdict::Ordinary
        })
    }

    fn judge(&mut self, stone: Point) -> Verdict {
        let lens = AXES.map(|axis| self.run(stone, axis).0);
        let fours = AXES.map(|axis| {
            self.five_points(stone, axis) - usize::from(self.is_straight_four(stone, axis))
        });
        if lens.contains(&5) {
            Verdict::Five
        } else if self.1 && lens.iter().any(|&len| len > 5) {
            Verdict::Foul(Foul::Overline)
        } else if self.1 && fours.iter().sum::<usize>() >= 2 {
            Verdict::Foul(Foul::DoubleFour)
        } else if AXES
            .iter()
            .filter(|&&axis| self.has_three(stone, axis))
            .count()
            >= 2
        {
            Verdict::Foul(Foul::DoubleThree)
        } else {
            Verdict::Ordinary
        }
    }
}

/// A running game with Black to move, and up to two black stones in three cells.
fn crowded(rules: Rules, dice: &mut Dice) -> Gomoku {
    let set_up = |cells: &[i32]| Gomoku::from_puzzle(rules, cells, Player::FIRST).unwrap();
    let mut cells = vec![0; rules.rows() * rules.cols()];
    let (black, white) = (10 + dice.below(55), dice.below(20));
    for value in &mut cells {
        let roll = dice.below(100);
        *value = i32::from(roll < black) + 2 * i32::from(roll >= 100 - white);
    }
    // White's rows go first, as rows of both players cannot be set up.
    let whites: Vec<_> = cells.iter().map(|&value| value & 2).collect();
    for at in set_up(&whites).winning_cells() {
        cells[at.row * rules.cols() + at.col] = 0;
    }
    loop {
        let game = set_up(&cells);
        let rows: Vec<_> = game.winning_cells().collect();
        let Some(at) = rows.get(dice.below(rows.len())) else {
            return game;
        };
        cells[at.row * rules.cols() + at.col] = 0;
    }
}

#[test]
fn fouls_agree_with_the_oracle() {
    let (mut dice, mut kinds) = (Dice::new(1), HashSet::new());
    let sizes = [
        (15, 15),
        (16, 16),
        (7, 7),
        (3, 32),
        (32, 5),
        (7, 20),
        (31, 32),
        (32, 32),
    ];
    for ((rows, cols), rules) in sizes
        .into_iter()
        .flat_map(|it| [(it, Rules::renju()), (it, Rules::omok())])
    {
        for round in 0..12_000 / (rows * cols) {
            let mut game = crowded(rules.with_size(rows, cols).unwrap(), &mut dice);
            let is_renju = rules == Rules::renju();
            let mut grid = Grid(game.cells().chunks(cols).map(Vec::from).collect(), is_renju);
            if !is_renju && round % 2 == 1 {
                let swapped = Vec::from_iter(game.cells().iter().map(|it| (3 - it) % 3));
                game = Gomoku::from_puzzle(game.rules(), &swapped, Player::SECOND).unwrap();
            }
            let mut legal = Vec::new();
            for at in (0..rows * cols).filter(|&at| game.cells()[at] == 0) {
                let cell = Cell::new(at / cols, at % cols);
                let point = (cell.row as i32, cell.col as i32);
                if let Verdict::Foul(foul) = grid.with(point, |grid| grid.judge(point)) {
                    let expected = game.passed_over().is_none().then_some(foul);
                    assert_eq!(game.foul(cell), expected, "{cell} {game:?}");
                    kinds.insert(foul);
                } else {
                    legal.push(cell);
                }
            }
            let is_stuck = game.passed_over().is_some() || game.outcome().is_some();
            assert_eq!(is_stuck, legal.is_empty());
            assert!(is_stuck || game.legal_moves().eq(legal), "{game:?}");
        }
    }
    assert_eq!(kinds.len(), 3);
}
