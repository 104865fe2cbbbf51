//! The engine on several threads. `proofs.rs` holds what they prove to the truth.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex};
use std::{thread, time::Duration};

use reihe::ai::{Engine, Limits, Score, Search, analysis::Query};
use reihe::{Player, Variant};

use crate::support::{engine, nodes, puzzle, quiet, search};

fn on_threads(threads: usize) -> Engine {
    engine(&quiet()).memory(8 << 20).threads(threads)
}

/// Holds each thread in the stop signal until so many have come, and gives the number that did.
fn threads_heard(mut engine: Engine, limits: Limits, enough: usize) -> usize {
    let heard = Arc::new((Mutex::new(HashSet::new()), Condvar::new()));
    let listener = Arc::clone(&heard);
    let limits = limits.stop_when(move || {
        let (mut heard, arrival) = (listener.0.lock().unwrap(), &listener.1);
        heard.insert(thread::current().id());
        arrival.notify_all();
        let patience = Duration::from_secs(30);
        drop(arrival.wait_timeout_while(heard, patience, |it| it.len() < enough));
        // One thread too many gets the time to show itself.
        thread::sleep(Duration::from_millis(20));
        true
    });
    engine.search(&quiet(), &limits).unwrap();
    heard.0.lock().unwrap().len()
}

#[test]
fn as_many_threads_search_as_the_memory_and_the_nodes_allow() {
    assert_eq!(threads_heard(on_threads(3), Limits::none(), 3), 3);
    assert_eq!(threads_heard(on_threads(usize::MAX), nodes(40_000), 4), 4);
    assert_eq!(threads_heard(on_threads(3), nodes(5_000).memory(0), 1), 1);
    assert_eq!(threads_heard(on_threads(3), nodes(100), 1), 1);
}

#[test]
fn no_thread_or_one_is_the_repeatable_search() {
    for threads in [0, 1] {
        let report = (engine(&quiet()).threads(threads)).search(&quiet(), &nodes(5_000));
        assert_eq!(report.unwrap(), search(&quiet(), 5_000));
    }
}

#[test]
fn the_threads_share_a_limit_on_nodes() {
    for budget in [0, 1, 999, 1_000, 30_001] {
        let report = on_threads(3).search(&quiet(), &nodes(budget)).unwrap();
        let analysis = on_threads(3).analyse(&quiet(), &Query::lines(2), &nodes(budget));
        for spent in [report.nodes, analysis.nodes] {
            assert!(
                (budget / 3..=budget).contains(&spent),
                "{spent} of {budget}"
            );
        }
    }
}

#[test]
fn a_proof_ends_all_threads_also_in_slices_and_in_a_clone() {
    let game = puzzle(Variant::Freestyle, ["h8 i9", "h7 a1"], Player::FIRST);
    let mut engine = on_threads(2);
    engine.search(&game, &nodes(1_000));
    let report = engine.clone().search(&game, &Limits::none()).unwrap();
    assert!(matches!(report.score, Score::Win { .. }) && report.is_finished);
    assert!((0..2_000).any(|_| engine.search(&game, &nodes(2_000)).unwrap().is_finished));
}

#[test]
fn a_signal_that_panics_leaves_no_thread_searching() {
    let caller = thread::current().id();
    let limits = Limits::none().stop_when(move || {
        assert_ne!(thread::current().id(), caller);
        false
    });
    assert!(catch_unwind(AssertUnwindSafe(|| on_threads(2).search(&quiet(), &limits))).is_err());
}
