//! Stopping, going on, memory and seeds.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use reihe::Game;
use reihe::ai::{Limits, Score, Solver};

use crate::support::{after, empty, solve};

/// It takes enough nodes to grow the table.
const MIDDLE_GAME: &str = "4444443213";

fn bookless() -> Solver {
    Solver::new().book(false)
}

#[test]
fn each_limit_ends_a_search_with_an_estimate() {
    let stop_soon = || {
        let polls = AtomicU32::new(0);
        Limits::none().stop_when(move || polls.fetch_add(1, Relaxed) > 200)
    };
    for game in [after(""), empty(10, 11)] {
        for limits in [
            Limits::none().nodes(0),
            Limits::none().nodes(50_000),
            Limits::none().depth(0),
            Limits::none().depth(7),
            stop_soon(),
            #[cfg(feature = "std")]
            Limits::none().time(std::time::Duration::from_millis(5)),
        ] {
            let report = bookless().solve(&game, &limits).unwrap();
            assert!(!report.score.is_proven(), "{limits:?}");
            assert!(game.legal_moves().any(|cell| cell == report.best));
            let scores = bookless().score_moves(&game, &limits).unwrap();
            assert_eq!(scores.len(), game.rules().cols());
            assert!(scores.iter().all(|(_, score)| !score.is_proven()));
        }
    }
}

#[cfg(feature = "std")]
#[test]
fn threads_share_the_node_limit_and_all_take_part() {
    use std::collections::HashSet;
    use std::sync::{Arc, Mutex};

    let seen = Arc::new(Mutex::new(HashSet::new()));
    let witness = Arc::clone(&seen);
    let limits = Limits::none().nodes(300_000).stop_when(move || {
        witness.lock().unwrap().insert(std::thread::current().id());
        false
    });
    let report = bookless().threads(3).solve(&after(""), &limits).unwrap();
    assert_eq!(report.nodes, 300_000);
    assert!(seen.lock().unwrap().len() >= 3);
}

#[test]
fn with_no_nodes_it_still_wins_and_blocks() {
    let limits = Limits::none().nodes(0);
    let report = bookless().solve(&after("121212"), &limits).unwrap();
    assert_eq!(
        (report.best.col, report.score),
        (0, Score::Win { plies: 1 })
    );
    let report = bookless().solve(&after("12121"), &limits).unwrap();
    assert_eq!(report.best.col, 0);
}

#[test]
fn short_calls_add_up() {
    let game = after(MIDDLE_GAME);
    let whole = bookless().solve(&game, &Limits::none()).unwrap();
    let (mut solver, slice) = (bookless(), Limits::none().nodes(whole.nodes / 50));
    let scores = (0..75).map(|_| solver.solve(&game, &slice).unwrap().score);
    let scores: Vec<_> = scores.collect();
    assert!(!scores[0].is_proven());
    assert_eq!(scores[74], whole.score);
}

#[test]
fn a_cleared_solver_repeats_its_search() {
    let (game, mut solver) = (after(MIDDLE_GAME), bookless());
    let first = solver.solve(&game, &Limits::none()).unwrap();
    assert_eq!(solver.solve(&game, &Limits::none()).unwrap().nodes, 0);
    solver.clear();
    assert_eq!(solver.solve(&game, &Limits::none()).unwrap(), first);
}

#[test]
fn memory_is_taken_only_when_needed_and_within_the_limit() {
    let peak = |mut solver: Solver, moves| {
        let game = after(moves);
        let solve = || assert!(solve(&mut solver, &game).is_proven());
        allocation_counter::measure(solve).bytes_max
    };
    assert_eq!(
        allocation_counter::measure(|| drop(Solver::new())).count_total,
        0
    );
    assert!(peak(bookless(), "4433") < 64 << 10);
    assert!(peak(bookless(), MIDDLE_GAME) > 1 << 20);
    assert!(peak(bookless().memory(256 << 10), MIDDLE_GAME) < 512 << 10);
}

#[test]
fn a_seed_chooses_among_the_best_moves() {
    let choice = |seed| {
        let report = bookless().seed(seed).solve(&after("4433"), &Limits::none());
        report.unwrap().best.col
    };
    assert_eq!((0..20).map(choice).collect::<BTreeSet<_>>(), [1, 4].into());
    assert!((0..20).all(|seed| choice(seed) == choice(seed)));
}
