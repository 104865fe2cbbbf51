//! No false win and no false "none": the prover against trying everything.

use std::collections::BTreeSet;

use reihe::ai::Limits;
use reihe::ai::analysis::{Attempt, ForcedWin, Prover, WinKind};
use reihe::{Cell, Game, Gomoku, Rules};

use crate::common::{Dice, rules};
use crate::oracle::{Oracle, turn_of};
use crate::support::{KINDS, VARIANTS, nodes, scattered};

/// Compares every kind of answer within `plies`, and gives the length of the shortest win.
fn compare(prover: &mut Prover, game: &mut Gomoku, kind: WinKind, plies: u32) -> Option<u32> {
    let (mut oracle, limits) = (Oracle::default(), Limits::none().depth(plies));
    let shortest = oracle.shortest(game, kind, plies);
    let first = prover.prove(game, kind, &limits).unwrap();
    let best = prover.prove_shortest(game, kind, &limits).unwrap();
    for report in [&first, &best] {
        match &report.win {
            ForcedWin::Proven(proof) => {
                assert_eq!(proof.check(), Ok(()), "{kind} {game:?}");
                assert!(proof.kind() <= kind && proof.plies() <= plies, "{proof:?}");
                let is_of_its_kind = oracle.wins(game, proof.kind(), proof.plies());
                assert!(is_of_its_kind, "{proof:?}");
            }
            win => assert_eq!((win, shortest), (&ForcedWin::None, None), "{kind} {game:?}"),
        }
    }
    let found = best.proof().map(|proof| proof.plies());
    assert_eq!(found, shortest, "{kind} {game:?}");
    assert_eq!(best.is_shortest, shortest.is_some());
    shortest
}

fn compare_moves(prover: &mut Prover, game: &mut Gomoku, kind: WinKind) {
    let (mut oracle, limits, all) = (Oracle::default(), Limits::none(), u32::MAX);
    let moves: Vec<Cell> = game.legal_moves().collect();
    for &cell in &moves {
        let attempt = prover.attempt(game, cell, kind, &limits).unwrap();
        let wins = oracle.wins_by(game, cell, kind, all);
        let context = format!("{kind} {cell} {attempt:?} {game:?}");
        game.play(cell).unwrap();
        match attempt {
            Attempt::Wins { reply, plies } => {
                assert!(wins, "{context}");
                let is_longest = !oracle.loses_by(game, reply, kind, plies.saturating_sub(4));
                let replies: Vec<Cell> = game.legal_moves().collect();
                let loses = |it| oracle.loses_by(game, it, kind, plies - 2);
                assert!(is_longest && replies.into_iter().all(loses), "{context}");
            }
            Attempt::WinsUnanswered { plies } => {
                assert!(wins && game.passed_over().is_some(), "{context}");
                assert_eq!(
                    oracle.shortest(game, kind, all),
                    Some(plies - 2),
                    "{context}"
                );
            }
            Attempt::Fails { reply } => {
                let is_wrong = reply.is_some_and(|reply| oracle.loses_by(game, reply, kind, all));
                assert!(!wins && !is_wrong, "{context}");
            }
            Attempt::Five => assert!(wins && game.outcome().is_some(), "{context}"),
            _ => panic!("{context}"),
        }
        game.undo();
    }
    let defences = prover.defences(game, kind, &limits).unwrap();
    let (losing, holding) = (moves.iter()).partition(|&&it| oracle.loses_by(game, it, kind, all));
    let found = (defences.losing, defences.holding, defences.undecided);
    assert_eq!(found, (losing, holding, vec![]), "{kind} {game:?}");
    let is_threatened =
        turn_of(game, game.to_move().next(2)).is_some_and(|mut it| oracle.wins(&mut it, kind, all));
    assert_eq!(defences.threat.proof().is_some(), is_threatened);
    assert!(defences.threat.proof().is_none_or(|it| it.check().is_ok()));
}

/// Most random positions are dull, so this is in turn any, the longest win of a few, and the one
/// that keeps the prover busiest.
fn position(prover: &mut Prover, rules: Rules, free: usize, dice: &mut Dice) -> Option<Gomoku> {
    let choice = dice.below(3);
    let rated = (0..if choice == 0 { 1 } else { 10 }).filter_map(|_| {
        let game = scattered(prover, rules, free - dice.below(free / 5), dice);
        let report = prover.prove(&game, WinKind::Threats, &nodes(200)).ok()?;
        let interest = match choice {
            1 => report.proof().map_or(0, |proof| proof.plies().into()),
            _ => report.nodes % 200,
        };
        Some((game, interest))
    });
    rated.max_by_key(|it| it.1).map(|it| it.0)
}

/// One prover answers all questions on a board, so that its table is put to the test as well.
fn for_positions(
    size: &str,
    free: usize,
    count: u64,
    mut test: impl FnMut(&mut Prover, &mut Gomoku, WinKind) -> Option<u32>,
) -> BTreeSet<(&'static str, WinKind, Option<u32>)> {
    let mut seen = BTreeSet::new();
    for variant in VARIANTS {
        let rules = rules(&format!("{variant}:{size}"));
        let mut prover = Prover::new(rules).unwrap();
        // Renju has the most special cases.
        for seed in 0..count * (1 + 2 * u64::from(variant == "renju")) {
            let mut dice = Dice::new(seed);
            let Some(mut game) = position(&mut prover, rules, free, &mut dice) else {
                continue;
            };
            for turn in 0..3 {
                let kind = KINDS[(seed as usize + turn) % 3];
                seen.insert((variant, kind, test(&mut prover, &mut game, kind)));
            }
        }
    }
    seen
}

fn assert_varied(seen: &BTreeSet<(&str, WinKind, Option<u32>)>) {
    for (variant, kind) in VARIANTS.into_iter().flat_map(|it| KINDS.map(|k| (it, k))) {
        for result in [None, Some(5)] {
            let case = (variant, kind, result);
            assert!(seen.contains(&case), "no position with {case:?}");
        }
    }
}

fn endgames(count: u64) {
    assert_varied(&for_positions("7x7", 10, count, |prover, game, kind| {
        compare(prover, game, kind, u32::MAX)
    }));
}

/// With this much room Black cannot run out of moves, so the prover trusts its shapes.
fn open_boards(count: u64) {
    let seen = for_positions("8x9", 54, count, |prover, game, kind| {
        compare(prover, game, kind, 5)
    });
    assert!(
        [None, Some(5)]
            .iter()
            .all(|&result| seen.contains(&("renju", WinKind::Any, result)))
    );
}

fn long_threats(count: u64) {
    let seen = for_positions("8x8", 22, count, |prover, game, kind| match kind {
        WinKind::Any => None,
        _ => compare(prover, game, kind, 9),
    });
    assert!(seen.iter().any(|case| case.2 >= Some(9)));
}

fn single_moves(count: u64) {
    for_positions("6x7", 9, count, |prover, game, kind| {
        compare_moves(prover, game, kind);
        None
    });
}

#[test]
fn endgames_agree_with_trying_everything() {
    endgames(16);
}

#[test]
fn short_wins_on_open_boards_agree_with_trying_everything() {
    open_boards(2);
}

#[test]
fn long_wins_by_threats_agree_with_trying_everything() {
    long_threats(3);
}

#[test]
fn attempts_and_defences_agree_with_trying_everything() {
    single_moves(6);
}

#[test]
#[ignore = "takes minutes"]
fn slow_many_more_positions_agree_with_trying_everything() {
    endgames(400);
    open_boards(30);
    long_threats(60);
    single_moves(150);
}
