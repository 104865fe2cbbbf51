//! Budgets, seeds and reports.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use reihe::ai::{Engine, Limits, Score, Search};
use reihe::{Cell, Game, Gomoku, Player, Rules, Variant};

use crate::support::{engine, nodes, puzzle, quiet, rules, search};

#[test]
fn the_node_budget_is_used_and_kept() {
    for budget in [0, 1, 255, 257, 10_000] {
        assert_eq!(search(&quiet(), budget).nodes, budget);
    }
}

#[test]
fn no_budget_still_gives_a_sensible_move() {
    let mut game = Gomoku::with_rules(Rules::renju());
    assert_eq!(search(&game, 0).best, Cell::new(7, 7));
    game.setze(7, 7).unwrap();
    let report = engine(&game)
        .search(&game, &Limits::none().stop_when(|| true))
        .unwrap();
    assert!(report.best.row.abs_diff(7) <= 2 && report.best.col.abs_diff(7) <= 2);
    assert_eq!(report.nodes, 0);
}

#[test]
fn a_stop_signal_is_heard_within_a_few_hundred_nodes() {
    let asked = Arc::new(AtomicU32::new(0));
    let limits = Limits::none().stop_when(move || asked.fetch_add(1, Ordering::Relaxed) == 4);
    let report = engine(&quiet()).search(&quiet(), &limits).unwrap();
    assert!((1..=1_024).contains(&report.nodes), "{}", report.nodes);
}

#[cfg(feature = "std")]
#[test]
fn a_time_limit_ends_the_search() {
    let limits = nodes(20_000_000).time(std::time::Duration::from_millis(5));
    assert!(engine(&quiet()).search(&quiet(), &limits).unwrap().nodes < 20_000_000);
}

#[test]
fn a_depth_limit_ends_the_search_and_bounds_the_line() {
    for depth in 1..=5 {
        let report = engine(&quiet())
            .search(&quiet(), &Limits::none().depth(depth))
            .unwrap();
        assert!((1..=depth as usize).contains(&report.line.len()));
    }
}

#[test]
fn a_seed_repeats_a_search_and_varies_equal_moves() {
    assert_eq!(search(&quiet(), 20_000), search(&quiet(), 20_000));
    let mut game = Gomoku::with_rules(Rules::standard());
    game.setze(7, 7).unwrap();
    let reply = |seed| {
        Engine::new(game.rules(), seed)
            .unwrap()
            .search(&game, &nodes(1_000))
            .unwrap()
            .best
    };
    assert!((0..8).map(reply).collect::<HashSet<_>>().len() >= 3);
}

#[test]
fn short_slices_add_up_to_a_proof() {
    let game = puzzle(Variant::Freestyle, ["h8 i9", "h7 a1"], Player::FIRST);
    let whole = search(&game, 1_000_000);
    assert!(
        matches!(whole.score, Score::Win { .. }) && whole.nodes > 1_000,
        "{whole:?}"
    );

    let mut engine = engine(&game);
    let mut slices = (0..whole.nodes / 10).map(|_| engine.search(&game, &nodes(100)).unwrap());
    assert!(slices.any(|report| matches!(report.score, Score::Win { .. })));
}

#[test]
fn every_legal_move_is_scored_once_and_the_best_comes_first() {
    let game = puzzle(
        Variant::Renju,
        ["f8 g8 h9 h10", "e8 h11 a1 o1"],
        Player::FIRST,
    );
    for budget in [0, 100, 20_000] {
        let scores = engine(&game).score_moves(&game, &nodes(budget));
        assert!(scores.is_sorted_by(|a, b| a.1 >= b.1));
        assert_eq!(scores.len(), game.legal_move_count());
        assert!(
            game.legal_moves()
                .all(|cell| scores.iter().any(|scored| scored.0 == cell))
        );
    }
}

#[test]
fn any_amount_of_memory_will_do() {
    let game = quiet();
    for bytes in [0, usize::MAX] {
        let report = engine(&game)
            .memory(bytes)
            .search(&game, &nodes(1_000))
            .unwrap();
        assert_eq!(report.nodes, 1_000);
    }
}

#[test]
fn a_long_search_fills_its_memory_and_takes_no_more() {
    // The largest board and the variant with the most to look up need the most beside the table.
    for variant in [Variant::Renju, Variant::Caro] {
        let mut game = Gomoku::with_rules(rules(variant, 27, 27));
        game.setze(13, 13).unwrap();
        for bytes in [2 << 20, 5 << 20] {
            let used = allocation_counter::measure(|| {
                let mut engine = Engine::new(game.rules(), 1).unwrap().memory(bytes);
                engine.search(&game, &nodes(50_000)).unwrap();
                engine.score_moves(&game, &nodes(50_000));
            });
            let most = used.bytes_max as usize;
            assert!((bytes / 3..=bytes).contains(&most), "{most} of {bytes}");
        }
    }
}
