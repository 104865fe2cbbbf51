//! The full opening book, against the repertoire and against searches without a book.

use reihe::Game;
use reihe::ai::{Limits, Random, Solver};

use crate::support::{after, case, moves_of, value_of};

/// Scores every column of so many random positions for each number of stones, with and without.
fn search_anew(stones: impl Iterator<Item = usize>, count: usize, memory: usize) {
    let (mut book, mut search) = (Solver::new(), Solver::new().book(false).memory(memory));
    let (mut random, limits) = (Random::new(7), Limits::none());
    for stones in stones.flat_map(|stones| vec![stones; count]) {
        let mut game = after("");
        while game.history().len() < stones {
            game.play(random.choose(&game).unwrap()).unwrap();
            if game.outcome().is_some() {
                game.undo();
            }
        }
        let searched = search.score_moves(&game, &limits).unwrap();
        assert_eq!(
            book.score_moves(&game, &limits).unwrap(),
            searched,
            "{}",
            moves_of(&game)
        );
    }
}

#[test]
fn a_sample_agrees_with_a_search() {
    search_anew(8..=8, 6, 64 << 20);
}

#[test]
#[ignore = "searches for minutes"]
fn slow_a_larger_sample_agrees_with_a_search() {
    search_anew(6..=9, 40, 1 << 30);
}

#[test]
fn the_first_moves_have_their_known_values() {
    let (game, limits) = (after(""), Limits::none().nodes(0));
    let mut scores = Solver::new().score_moves(&game, &limits).unwrap();
    scores.sort_by_key(|(cell, _)| cell.col);
    let values = scores.iter().map(|&(_, score)| value_of(&game, score));
    assert!(values.eq([-2, -1, 0, 1, 0, -1, -2]));
}

/// The repertoire was computed apart from it, position by position.
#[test]
fn it_knows_the_early_lines_of_the_repertoire_without_a_long_search() {
    let (mut solver, mut count) = (Solver::new(), 0);
    for line in crate::book::BOOK
        .lines()
        .filter(|it| it.find(' ') <= Some(9))
    {
        let (mut game, value) = case(line);
        let best = game.undo().unwrap();
        let scores = solver
            .score_moves(&game, &Limits::none().nodes(100_000))
            .unwrap();
        assert!(scores.iter().all(|(_, score)| score.is_proven()), "{line}");
        assert_eq!(value_of(&game, scores[0].1), -value, "{line}");
        assert!(scores.contains(&(best, scores[0].1)), "{line}");
        count += 1;
    }
    assert!(count > 900, "{count}");
}
