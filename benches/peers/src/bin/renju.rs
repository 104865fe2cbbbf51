//! Listing Black's fouls, against the crate figrid-board.

use std::hint::black_box;

use figrid_board::{board::BitBoard, renju::is_forbidden};
use reihe::{Gomoku, Player, Rules};
use reihe_peers::{race, report};

/// A line starts with the 225 points of a position, as `X`, `O` or `.`.
const POSITIONS: &str = include_str!("../../../../tests/data/renju-fouls.tsv");

fn main() {
    let value = |mark| ".XO".find(mark).unwrap() as i32;
    let set_up = |line: &str| {
        let cells: Vec<_> = line.chars().take(225).map(value).collect();
        Gomoku::from_puzzle(Rules::renju(), &cells, Player::FIRST).unwrap()
    };
    let games: Vec<_> = POSITIONS.lines().map(set_up).collect();
    let boards: Vec<_> = games.iter().map(PeerBoard::new).collect();

    let (mut our_fouls, mut their_fouls) = (0, 0);
    let [ours, theirs] = race([
        &mut || {
            let counts = black_box(&games)
                .iter()
                .map(|game| game.forbidden().count());
            our_fouls = counts.sum();
            games.len()
        },
        &mut || {
            their_fouls = black_box(&boards).iter().map(PeerBoard::fouls).sum();
            boards.len()
        },
    ]);
    assert_eq!(our_fouls, their_fouls);
    report("forbidden, per position", ours, "figrid-board", theirs);
}

/// The peer tests one point at a time, so it is spared the search for the free ones.
struct PeerBoard {
    black: BitBoard,
    white: BitBoard,
    free: Vec<usize>,
}

impl PeerBoard {
    fn new(game: &Gomoku) -> Self {
        let (mut black, mut white, mut free) = (BitBoard::EMPTY, BitBoard::EMPTY, Vec::new());
        for (point, value) in game.cells().iter().enumerate() {
            match value {
                1 => black.set(point),
                2 => white.set(point),
                _ => free.push(point),
            }
        }
        Self { black, white, free }
    }

    fn fouls(&self) -> usize {
        let is_foul = |&&point: &&usize| is_forbidden(&self.black, &self.white, point);
        self.free.iter().filter(is_foul).count()
    }
}
