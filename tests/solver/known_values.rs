//! Values of empty boards, as John Tromp and Christophe Steininger have published them.

use reihe::ai::{Limits, Score, Solver};

use crate::support::{after, empty, solve, value_of};

fn assert_values(boards: &[(usize, usize, Score)]) {
    // One solver also has to cope with a change of board.
    let mut solver = Solver::new().book(false);
    for &(rows, cols, score) in boards {
        let found = solve(&mut solver, &empty(rows, cols));
        assert_eq!(found, score, "{rows}x{cols}");
    }
}

#[test]
fn every_board_of_up_to_30_cells() {
    assert_values(&[
        (4, 4, Score::Draw),
        (4, 5, Score::Draw),
        (4, 6, Score::Loss { plies: 24 }),
        (4, 7, Score::Draw),
        (5, 4, Score::Draw),
        (5, 5, Score::Draw),
        (5, 6, Score::Draw),
        (6, 4, Score::Draw),
        (6, 5, Score::Draw),
        (7, 4, Score::Draw),
    ]);
}

#[test]
#[ignore = "searches for minutes"]
fn slow_every_board_of_31_to_40_cells() {
    assert_values(&[
        (4, 8, Score::Loss { plies: 32 }),
        (8, 4, Score::Draw),
        (5, 7, Score::Draw),
        (7, 5, Score::Draw),
        (4, 9, Score::Loss { plies: 36 }),
        (6, 6, Score::Loss { plies: 36 }),
        (9, 4, Score::Draw),
        (4, 10, Score::Loss { plies: 40 }),
        (5, 8, Score::Win { plies: 39 }),
        (8, 5, Score::Draw),
        (10, 4, Score::Draw),
    ]);
}

#[test]
fn the_book_has_the_values_of_the_seven_first_moves() {
    let (game, limits) = (after(""), Limits::none().nodes(0));
    let report = Solver::new().solve(&game, &limits).unwrap();
    assert_eq!(report.score, Score::Win { plies: 41 });
    assert_eq!(report.best.col, 3);

    let mut values = [i32::MIN; 7];
    for (cell, score) in Solver::new().score_moves(&game, &limits).unwrap() {
        values[cell.col] = value_of(&game, score);
    }
    assert_eq!(values, [-2, -1, 0, 1, 0, -1, -2]);
}
