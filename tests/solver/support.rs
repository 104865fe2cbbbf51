//! Positions to solve, and scores as the test sets write them.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use reihe::ai::{Limits, Minimax, Score, Solver};
use reihe::{Cell, Game, Gomoku, Rules};

/// The 6×7 board after these columns, counted from 1.
pub fn after(moves: &str) -> Gomoku {
    let mut game = Gomoku::with_rules(Rules::connect_four());
    for digit in moves.bytes() {
        game.drop_in(usize::from(digit - b'1')).unwrap();
    }
    game
}

pub fn moves_of(game: &Gomoku) -> String {
    let digits = game.history().map(|cell| (cell.col + 1).to_string());
    digits.collect()
}

/// The position and value of a line `MOVES VALUE`.
pub fn case(line: &str) -> (Gomoku, i32) {
    let (moves, value) = line.split_once(' ').unwrap();
    (after(moves), value.parse().unwrap())
}

/// 0 for a draw, else the stones that the winner has to spare plus 1, negative for a loss.
pub fn value_of(game: &Gomoku, score: Score) -> i32 {
    let free = free_cells(game) as i32;
    match score {
        Score::Win { plies } => (free + 2 - plies as i32) / 2,
        Score::Draw => 0,
        Score::Loss { plies } => -(free + 2 - plies as i32) / 2,
        Score::Estimate(_) => panic!("no proof after {}", moves_of(game)),
    }
}

pub fn empty(rows: usize, cols: usize) -> Gomoku {
    Gomoku::with_rules(Rules::connect_four().with_size(rows, cols).unwrap())
}

/// The score of a search without limits.
pub fn solve(solver: &mut Solver, game: &Gomoku) -> Score {
    solver.solve(game, &Limits::none()).unwrap().score
}

/// Plays at random until so many cells are free, or every move would end the game.
///
/// Where it can, it leaves the opponent no win at once, which would make the position trivial.
pub fn fill(game: &mut Gomoku, free: usize, seed: u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while free_cells(game) > free {
        let mut moves: Vec<_> = game.legal_moves().collect();
        moves.retain(|&cell| !ends(game, cell));
        let choice = moves.into_iter().max_by_key(|&cell| {
            game.play(cell).unwrap();
            let replies: Vec<_> = game.legal_moves().collect();
            let is_safe = !replies.into_iter().any(|reply| ends(game, reply));
            game.undo();
            (is_safe, rng.next_u64())
        });
        match choice {
            Some(cell) => game.play(cell).unwrap(),
            None => return,
        }
    }
}

fn ends(game: &mut Gomoku, cell: Cell) -> bool {
    game.play(cell).unwrap();
    let is_over = game.outcome().is_some();
    game.undo();
    is_over
}

/// Minimax on every legal move and with no evaluation, so that it shares no idea with the solver.
pub fn minimax() -> Minimax<Gomoku> {
    Minimax::with_evaluation(0, |_, _| 0)
}

pub fn free_cells(game: &Gomoku) -> usize {
    game.cells().iter().filter(|&&owner| owner == 0).count()
}
