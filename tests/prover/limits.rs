//! Limits, memory, repeatability and refusals.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use reihe::ai::Limits;
use reihe::ai::analysis::{Attempt, ForcedWin, Prover, ProverError, WinKind};
use reihe::{Cell, Game, Gomoku, MoveError};

use crate::common::rules;
use crate::support::{after, cells, nodes, prover, quiet_win};

fn opening(name: &str) -> Gomoku {
    after(name, "h8 h9 j10 i9")
}

#[test]
fn every_question_keeps_to_its_nodes() {
    let (game, kind) = (opening("renju"), WinKind::Any);
    let (mut prover, cell) = (prover(&game), cells(&game, "g9")[0]);
    for budget in [0, 1, 77, 5000] {
        let limits = nodes(budget);
        for report in [
            prover.prove(&game, kind, &limits).unwrap(),
            prover.prove_shortest(&game, kind, &limits).unwrap(),
            prover.prove_move(&game, cell, kind, &limits).unwrap(),
        ] {
            assert_eq!((report.win, report.nodes), (ForcedWin::Unknown, budget));
        }
        let defences = prover.defences(&game, kind, &limits).unwrap();
        let sorted = defences.losing.len() + defences.undecided.len();
        assert_eq!((defences.nodes, sorted), (budget, game.legal_move_count()));
        let attempt = prover.attempt(&game, cell, kind, &limits);
        assert_eq!(attempt, Ok(Attempt::Unknown));
    }
}

#[test]
fn the_stop_signal_is_asked_often_and_obeyed_at_once() {
    let game = opening("caro");
    for allowed in [0, 40] {
        let asked = Arc::new(AtomicU64::new(0));
        let count = asked.clone();
        let limits =
            Limits::none().stop_when(move || count.fetch_add(1, Ordering::Relaxed) >= allowed);
        let report = prover(&game).prove(&game, WinKind::Any, &limits).unwrap();
        assert_eq!(
            (report.win, report.nodes),
            (ForcedWin::Unknown, 128 * allowed)
        );
        assert_eq!(asked.swap(0, Ordering::Relaxed), allowed + 1);

        let defences = prover(&game).defences(&game, WinKind::Any, &limits);
        assert!(defences.unwrap().nodes <= 128 * allowed);
    }
}

#[test]
fn a_check_can_be_stopped() {
    let game = quiet_win();
    let report = prover(&game)
        .prove(&game, WinKind::Any, &nodes(200_000))
        .unwrap();
    for limits in [nodes(1000), Limits::none().stop_when(|| true)] {
        assert!(
            report
                .proof()
                .unwrap()
                .check_within(&limits)
                .unwrap_err()
                .is_stopped()
        );
    }
}

#[test]
fn a_cleared_prover_repeats_itself_node_for_node() {
    let game = quiet_win();
    let mut prover = prover(&game);
    let first = prover.prove(&game, WinKind::Any, &nodes(200_000)).unwrap();
    let again = prover.prove(&game, WinKind::Any, &nodes(200_000)).unwrap();
    assert!(again.proof().is_some() && again.nodes < first.nodes);
    prover.clear();
    assert_eq!(
        prover.prove(&game, WinKind::Any, &nodes(200_000)),
        Ok(first)
    );
}

#[test]
fn short_searches_add_up_to_a_proof() {
    let game = quiet_win();
    let mut prover = prover(&game);
    let whole = prover.prove(&game, WinKind::Any, &nodes(200_000)).unwrap();
    prover.clear();
    let slice = nodes(whole.nodes / 10);
    let mut slices = (0..40).map(|_| prover.prove(&game, WinKind::Any, &slice).unwrap());
    assert!(slices.any(|report| report.proof().is_some()));
}

#[test]
fn memory_stays_within_its_cap() {
    let game = after("renju:27x27", "n14 n15 p16 o15");
    for (own, limit) in [(2 << 20, usize::MAX), (1 << 30, 3 << 20)] {
        let used = allocation_counter::measure(|| {
            let mut prover = prover(&game).memory(own);
            let limits = nodes(60_000).memory(limit);
            prover.prove(&game, WinKind::Any, &limits).unwrap();
        });
        let (most, bytes) = (used.bytes_max as usize, own.min(limit));
        assert!((bytes / 3..=bytes).contains(&most), "{most} of {bytes}");
    }
}

#[test]
fn a_table_that_overflows_still_gives_a_sound_proof() {
    let game = quiet_win();
    let mut prover = prover(&game).memory(0);
    let filler = prover.prove(&opening("freestyle"), WinKind::Any, &nodes(100_000));
    assert_eq!(filler.unwrap().win, ForcedWin::Unknown);
    let report = prover.prove(&game, WinKind::Any, &nodes(2_000_000));
    assert_eq!(report.unwrap().proof().unwrap().check(), Ok(()));
}

#[test]
fn other_rules_are_adopted_or_refused_with_the_cause() {
    let moves = "h8 a1 i8 o1 j9 a15 j10 o15";
    let mut prover = Prover::new(rules("freestyle")).unwrap();
    let mut wins = |game: &Gomoku| {
        let report = prover.prove(game, WinKind::Threats, &Limits::none().depth(5));
        report.map(|report| report.proof().is_some())
    };
    assert_eq!(wins(&after("freestyle", moves)), Ok(true));
    assert_eq!(wins(&after("renju", moves)), Ok(false));
    for (name, cause) in [
        ("connect-four", "five in a row"),
        ("freestyle:p=3", "two players"),
        ("freestyle:misere", "misère"),
        ("freestyle:28x15", "27 rows"),
    ] {
        let error = wins(&Gomoku::with_rules(rules(name))).unwrap_err();
        let message = error.to_string();
        assert!(
            message.contains("prover") && message.contains(cause),
            "{message}"
        );
        assert_eq!(Prover::new(rules(name)).err(), Some(error));
    }
    let over = after("freestyle", "a1 b1 a2 b2 a3 b3 a4 b4 a5");
    assert_eq!(wins(&over), Err(ProverError::Move(MoveError::GameOver)));

    let (game, outside) = (opening("renju"), Cell::new(40, 3));
    let attempt = prover.attempt(&game, outside, WinKind::Any, &nodes(10));
    assert_eq!(attempt, Err(MoveError::OffBoard(outside).into()));
}
