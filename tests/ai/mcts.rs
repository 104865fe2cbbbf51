use std::mem::discriminant;

use reihe::{
    Cell, Game, Gomoku,
    ai::{Limits, Mcts, Minimax, Score, Search},
};

use crate::{
    common::{after, grid, played, rules},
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
    for game in endgames().filter(|game| game.legal_move_count() < 9) {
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
    assert!(4 * proofs > 3 * scores, "{proofs} of {scores}");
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

#[test]
fn a_draw_that_needs_the_others_to_play_for_themselves_is_no_proof() {
    let cells = grid("1122 3200 0030 0301");
    let game = Gomoku::from_cells(rules("tic-tac-toe:4x4:p=3"), &cells).unwrap();
    let minimax = Minimax::new(0).search(&game, &Limits::none()).unwrap();
    assert!(matches!(minimax.score, Score::Loss { .. }));
    let mcts = Mcts::new(0).search(&game, &Limits::none()).unwrap();
    assert_eq!((mcts.score, mcts.is_finished), (Score::Estimate(0), true));
}

#[test]
fn a_root_that_a_stop_left_half_expanded_is_completed() {
    let four = [
        (60, 1),
        (0, 0),
        (60, 2),
        (0, 2),
        (60, 3),
        (0, 4),
        (60, 4),
        (60, 0),
    ];
    let (game, mut search) = (played("freestyle:64x64", &four), Mcts::new(0));
    let stopped = Limits::none().stop_when(|| true);
    let mut slices = (0..4).map(|_| search.search(&game, &stopped).unwrap());
    assert!(!slices.next().unwrap().score.is_proven());
    assert_eq!(slices.last().unwrap().best, Cell::new(60, 5));
}

#[test]
fn it_has_a_policy_for_the_position_last_searched() {
    let (threatened, mut search) = (after("connect-four", "a1 d1 a2 d2 a3"), Mcts::new(1));
    assert_eq!(search.policy(&threatened), []);
    let report = search.search(&threatened, &Limits::none().nodes(500));
    let mut policy = search.policy(&threatened);
    policy.retain(|&(_, share)| share > 0.0);
    assert_eq!(policy, [(report.unwrap().best, 1.0)]);
    assert_eq!(search.policy(&after("connect-four", "")), []);
}
