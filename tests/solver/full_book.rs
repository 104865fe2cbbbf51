//! The full opening book, against the repertoire and against searches without a book.

use std::collections::BTreeMap;

use reihe::ai::{Limits, Random, Solver};
use reihe::{Game, Gomoku};

use crate::support::{after, case, moves_of, value_of};

/// So many different running games with this number of stones.
fn positions(stones: usize, count: usize) -> Vec<Gomoku> {
    let (mut random, mut games) = (Random::new(7), BTreeMap::new());
    while games.len() < count {
        let mut game = after("");
        while game.history().len() < stones {
            game.play(random.choose(&game).unwrap()).unwrap();
            if game.outcome().is_some() {
                game.undo();
            }
        }
        games.insert(game.key(), game);
    }
    games.into_values().collect()
}

#[test]
fn a_sample_agrees_with_a_search() {
    let (mut book, mut search) = (Solver::new(), Solver::new().book(false));
    for game in positions(8, 6) {
        let [known, searched] =
            [&mut book, &mut search].map(|it| it.score_moves(&game, &Limits::none()));
        assert_eq!(known, searched, "{}", moves_of(&game));
    }
}

#[test]
#[ignore = "searches for minutes"]
fn slow_two_thousand_positions_of_all_depths_agree_with_a_search() {
    let (mut book, mut search) = (Solver::new(), Solver::new().book(false).memory(2 << 30));
    // The deepest first, whose values then help the search of the others.
    for (stones, count) in [1, 7, 12, 20, 30, 60, 170, 400, 600, 700]
        .into_iter()
        .enumerate()
        .rev()
    {
        for game in positions(stones, count) {
            let [known, searched] =
                [&mut book, &mut search].map(|it| it.solve(&game, &Limits::none()).unwrap().score);
            assert_eq!(known, searched, "{}", moves_of(&game));
        }
        println!("{count} positions with {stones} stones agree");
    }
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
