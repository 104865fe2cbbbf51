use std::mem::discriminant;

use reihe::{
    Cell, Game,
    ai::{Limits, Mcts, Score, Search},
};

use crate::{
    common::played,
    levels::{CONNECT6_FOUR, THREE_PLAYERS},
    truth::{endgames, true_scores},
};

fn simulations(count: u64) -> Limits {
    Limits::none().nodes(count)
}

#[test]
fn proofs_are_true() {
    let (mut search, limits) = (Mcts::new(0), simulations(10_000));
    let (mut scores, mut proofs) = (0, 0);
    for game in endgames().filter(|game| game.players() <= 2 && game.legal_move_count() < 9) {
        let mut check = |score: Score, truth: Score| {
            scores += 1;
            if score.is_proven() {
                proofs += 1;
                assert_eq!(discriminant(&score), discriminant(&truth), "{game:?}");
            }
        };
        let truth = true_scores(&game);
        let value = truth.iter().map(|&(_, score)| score).max().unwrap();
        check(search.search(&game, &limits).unwrap().score, value);
        for (mv, score) in search.score_moves(&game, &limits) {
            check(score, truth.iter().find(|it| it.0 == mv).unwrap().1);
        }
    }
    assert!(5 * proofs > 4 * scores, "{proofs} of {scores}");
}

#[test]
fn a_win_is_not_put_off() {
    let game = played("tic-tac-toe", &[(1, 1), (0, 1), (2, 0), (1, 0)]);
    let report = Mcts::new(0).search(&game, &Limits::none()).unwrap();
    assert_eq!(
        (report.best, report.score),
        (Cell::new(0, 2), Score::Win { plies: 1 })
    );
}

#[test]
fn a_player_who_moves_twice_wins_with_both_stones() {
    let report = Mcts::new(0).search(&played("connect6", &CONNECT6_FOUR), &simulations(5000));
    assert_eq!(report.unwrap().score, Score::Win { plies: 2 });
}

#[test]
fn the_next_of_three_players_is_blocked() {
    for seed in 0..10 {
        let report = Mcts::new(seed).search(
            &played("tic-tac-toe:4x4:p=3", &THREE_PLAYERS),
            &simulations(2000),
        );
        assert_eq!(report.unwrap().best, Cell::new(2, 2));
    }
}

#[test]
fn slices_build_the_same_tree_as_one_search() {
    let game = played("connect-four", &[]);
    let whole = Mcts::new(3).search(&game, &simulations(2000)).unwrap();
    let mut search = Mcts::new(3);
    let sliced = (0..20)
        .filter_map(|_| search.search(&game, &simulations(100)))
        .last()
        .unwrap();
    assert_eq!((&sliced.line, sliced.score), (&whole.line, whole.score));
    assert_eq!((whole.best.col, whole.nodes, sliced.nodes), (3, 2000, 100));
}

#[test]
fn the_tree_outlives_a_move_and_its_reply() {
    let (mut game, mut search) = (played("connect-four", &[]), Mcts::new(3));
    let line = search.search(&game, &simulations(20_000)).unwrap().line;
    line[..2].iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!(
        search.search(&game, &simulations(0)).unwrap().line,
        line[2..]
    );
}

#[test]
fn the_tree_stops_at_its_cap_and_the_simulations_go_on() {
    let heap = allocation_counter::measure(|| {
        let mut search = Mcts::new(0).memory(100_000);
        let report = search.search(&played("connect-four", &[]), &simulations(20_000));
        assert_eq!(report.unwrap().nodes, 20_000);
        std::mem::forget(search);
    });
    assert!((90_000..101_000).contains(&heap.bytes_current), "{heap:?}");
}
