//! The hard level and hints under Connect Four's rules.

use std::collections::BTreeSet;

use reihe::ai::{Limits, Playable, Score};
use reihe::play::{Match, Seat};
use reihe::{Game, Gomoku, Level, Outcome, Player};

use crate::support::{after, empty, moves_of};

#[test]
fn the_first_player_proves_its_win_on_every_move() {
    for (seed, level) in (0..).zip([Level::Easy, Level::Medium, Level::Medium, Level::Hard]) {
        let mut game = after("");
        let (mut hard, mut rival) = (game.computer(Level::Hard, seed), game.computer(level, seed));
        while let Some(report) = hard.search(&game, &Limits::none()) {
            let is_won = matches!(report.score, Score::Win { .. });
            assert!(is_won, "{} after {}", report.score, moves_of(&game));
            game.play(report.best).unwrap();
            if let Some(reply) = rival.search(&game, &Limits::none()) {
                game.play(reply.best).unwrap();
            }
        }
        assert_eq!(
            game.outcome().and_then(Outcome::winner),
            Some(Player::FIRST)
        );
    }
}

#[test]
fn an_early_hint_against_hard_is_exact() {
    let mut table = Match::new(after(""), [Seat::computer(Level::Hard), Seat::human()]).unwrap();
    table.play_computer().unwrap();
    let hint = table.think(&Limits::none().nodes(0)).unwrap();
    assert_eq!(hint.score, Score::Loss { plies: 40 });
}

#[test]
fn an_early_hint_is_exact_with_the_full_book_and_else_says_that_it_is_an_estimate() {
    let mut table = Match::new(after("111"), [Seat::human(), Seat::human()]).unwrap();
    let hint = table.think(&Limits::none().nodes(50_000)).unwrap();
    assert_eq!(
        hint.score.is_proven(),
        cfg!(feature = "book"),
        "{}",
        hint.score
    );
    assert!((2..5).contains(&hint.best.col));
}

#[test]
fn its_own_budget_ends_a_search_that_has_no_limits() {
    let game = empty(10, 11);
    let report = game.computer(Level::Hard, 0).search(&game, &Limits::none());
    assert!(!report.unwrap().score.is_proven());
}

#[test]
fn in_a_lost_position_the_move_from_the_book_ranks_first() {
    let (game, limits) = (after("4"), Limits::none().nodes(0));
    let mut hard = game.computer(Level::Hard, 0);
    let best = hard.search(&game, &limits).unwrap();
    assert_eq!(hard.score_moves(&game, &limits)[0].1, best.score);
}

fn choices(game: &Gomoku, limits: &Limits) -> BTreeSet<usize> {
    let choose = |seed| game.computer(Level::Hard, seed).search(game, limits);
    (0..12).map(|seed| choose(seed).unwrap().best.col).collect()
}

#[test]
fn a_seed_varies_the_choice_among_equal_moves() {
    assert_eq!(choices(&after("4433"), &Limits::none()), [1, 4].into());
    let guesses = choices(&empty(8, 8), &Limits::none().depth(3));
    assert_eq!(guesses, [3, 4].into());
}

#[test]
fn it_blocks_even_when_all_is_lost() {
    assert_eq!(choices(&after("44332"), &Limits::none()).len(), 1);
    assert!(choices(&after("44332"), &Limits::none()).is_subset(&[0, 4].into()));
}
