//! What the engine calls proven is true under the rules of `Gomoku`.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reihe::ai::{Engine, Limits, Score, Search};
use reihe::{Game, Gomoku, Player, Variant};

use crate::support::{Dice, VARIANTS, engine, engine_of_kind, nodes, rules};

/// The exact score, by trying everything.
fn solve(game: &mut Gomoku, known: &mut HashMap<u64, Score>) -> Score {
    if let Some(outcome) = game.outcome() {
        return outcome
            .winner()
            .map_or(Score::Draw, |_| Score::Loss { plies: 0 });
    }
    if let Some(&score) = known.get(&game.key()) {
        return score;
    }
    let moves: Vec<_> = game.legal_moves().collect();
    let best = moves
        .into_iter()
        .map(|cell| solve_move(game, cell, known))
        .max()
        .unwrap();
    known.insert(game.key(), best);
    best
}

fn solve_move(game: &mut Gomoku, cell: reihe::Cell, known: &mut HashMap<u64, Score>) -> Score {
    game.play(cell).unwrap();
    let reply = solve(game, known);
    game.undo();
    match reply {
        Score::Win { plies } => Score::Loss { plies: plies + 1 },
        Score::Loss { plies } => Score::Win { plies: plies + 1 },
        draw => draw,
    }
}

/// Whether a claim follows from the truth. A win may take fewer moves than was claimed.
fn is_true(claim: Score, truth: Score) -> bool {
    match claim {
        Score::Win { .. } => truth >= claim,
        Score::Loss { .. } => truth <= claim,
        Score::Draw => truth == claim,
        Score::Estimate(_) => true,
    }
}

/// Plays out a win within `plies`, against a mixture of the best, plausible and random defences.
fn play_out(mut game: Gomoku, mut attacker: Engine, plies: u32, dice: &mut Dice) -> Option<Player> {
    let (winner, mut defender) = (game.to_move(), engine(&game));
    for _ in 0..plies {
        let cell = match dice.below(8) {
            _ if game.outcome().is_some() => break,
            _ if game.to_move() == winner => attacker.search(&game, &nodes(50_000))?.best,
            0 => dice.legal_move(&game),
            1..4 => defender.search(&game, &nodes(2_000))?.best,
            _ => {
                let scores = defender.score_moves(&game, &nodes(0));
                scores[dice.below(
                    scores
                        .iter()
                        .filter(|it| it.1 >= scores[0].1 || !it.1.is_proven())
                        .count(),
                )]
                .0
            }
        };
        game.play(cell).unwrap();
    }
    game.outcome()?.winner()
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn a_proven_win_is_won_against_other_defences(variant in 0..5usize, side in 9..=15usize, kind in 0..4usize, seed: u64) {
        let mut dice = Dice::new(seed);
        let mut game = dice.game(rules(VARIANTS[variant], side, side + 1), 12);
        let mut engine = engine_of_kind(&game, kind);
        // The weaker side sooner or later lets the stronger prove a win, usually a long one.
        for budget in [3_000, 0].into_iter().cycle() {
            let Some(report) = engine.search(&game, &nodes(budget)) else { break };
            if let Score::Win { plies } = report.score {
                for _ in 0..3 {
                    prop_assert_eq!(play_out(game.clone(), engine.clone(), plies, &mut dice), Some(game.to_move()));
                }
                break;
            }
            game.play(report.best).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn endgames_agree_with_trying_everything(variant in 0..5usize, rows in 5..=9usize, free in 1..=8usize, kind in 0..4usize, seed: u64) {
        let mut game = Dice::new(seed).game(rules(VARIANTS[variant], rows, 8), rows * 8 - free);
        prop_assume!(game.legal_move_count() <= 8);
        let (mut engine, mut known) = (engine_of_kind(&game, kind), HashMap::new());
        for limits in [nodes(0), nodes(40), Limits::none()] {
            let report = engine.search(&game, &limits).unwrap();
            prop_assert!(is_true(report.score, solve(&mut game, &mut known)));
            prop_assert!(is_true(report.score, solve_move(&mut game, report.best, &mut known)));
            for (cell, score) in engine.score_moves(&game, &limits) {
                prop_assert!(is_true(score, solve_move(&mut game, cell, &mut known)));
            }
        }
        prop_assert!(engine.search(&game, &Limits::none()).unwrap().score.is_proven());
    }
}

#[test]
fn an_open_four_wins_although_it_leaves_black_only_fouls() {
    // White's open four at d4 would leave a4 and f4, which are both overlines for Black.
    let rows = [
        "XOXXOX", "XXOXOX", "XOOXXX", ".OO.O.", "XOXOOX", "XOOXOX", "OXXXOX",
    ];
    let value = |stone| ".XO".find(stone).unwrap() as i32;
    let cells: Vec<_> = rows.concat().chars().map(value).collect();
    let score = |variant| {
        let game = Gomoku::from_puzzle(rules(variant, 7, 6), &cells, Player::SECOND).unwrap();
        engine(&game).search(&game, &Limits::none()).unwrap().score
    };
    assert_eq!(score(Variant::Standard), Score::Win { plies: 3 });
    assert_eq!(score(Variant::Renju), Score::Win { plies: 3 });
}
