//! Positions with a known answer.

use reihe::ai::{Limits, Score, Search};
use reihe::{Game, Gomoku, Player, Variant};

use crate::support::{Dice, VARIANTS, engine, nodes, puzzle, rules, search};

const BLACK: Player = Player::FIRST;
const WHITE: Player = Player::SECOND;

fn answer(game: &Gomoku, budget: u64) -> (String, Score) {
    let report = search(game, budget);
    (game.rules().cell_name(report.best), report.score)
}

/// The moves that are not proven to lose, in alphabetical order.
fn holding_moves(game: &Gomoku, limits: &Limits) -> Vec<String> {
    let scores = engine(game).score_moves(game, limits).into_iter();
    let holding = scores.filter(|(_, score)| !matches!(score, Score::Loss { .. }));
    let mut names: Vec<_> = holding
        .map(|(cell, _)| game.rules().cell_name(cell))
        .collect();
    names.sort();
    names
}

#[test]
fn a_five_is_made_or_else_blocked_whatever_the_budget() {
    for variant in VARIANTS {
        for budget in [0, 1, 2_000] {
            let both = puzzle(variant, ["a1 b1 c1 d1 h8 i8 j8", "a3 b3 c3 d3"], BLACK);
            assert_eq!(
                answer(&both, budget),
                ("e1".into(), Score::Win { plies: 1 })
            );
            let theirs = puzzle(variant, ["h8 i8 j8", "a3 b3 c3 d3"], BLACK);
            assert_eq!(answer(&theirs, budget).0, "e3");
        }
    }
}

#[test]
fn only_the_true_defences_to_a_three_hold() {
    let glance = Limits::none().depth(0);
    let holding =
        |black, white| holding_moves(&puzzle(Variant::Freestyle, [black, white], WHITE), &glance);
    assert_eq!(holding("h8 i8 j8", ""), ["g8", "k8"]);
    assert_eq!(holding("h8 i8 k8", ""), ["g8", "j8", "l8"]);
    assert_eq!(holding("h8 i8 j8", "f8"), ["g8", "k8", "l8"]);
    assert_eq!(holding("h8 i8 j8", "a1 a2 a3"), ["a4", "a5", "g8", "k8"]);
}

#[test]
fn a_four_in_caro_can_also_be_stopped_from_beyond() {
    let holding = |variant| {
        holding_moves(
            &puzzle(variant, ["h8 i8 j8 k8", "g8"], WHITE),
            &Limits::none().depth(2),
        )
    };
    assert_eq!(holding(Variant::Standard), ["l8"]);
    assert_eq!(holding(Variant::Caro), ["l8", "m8"]);
}

#[test]
fn an_overline_wins_only_where_the_rules_say_so() {
    for (variant, black, white) in [
        (Variant::Freestyle, true, true),
        (Variant::Standard, false, false),
        (Variant::Renju, false, true),
        (Variant::Caro, false, false),
        (Variant::CaroOverline, true, true),
    ] {
        let wins =
            |stones, mover| answer(&puzzle(variant, stones, mover), 0).1 == Score::Win { plies: 1 };
        assert_eq!(wins(["c8 d8 e8 g8 h8", ""], BLACK), black, "{variant:?}");
        assert_eq!(wins(["", "c8 d8 e8 g8 h8"], WHITE), white, "{variant:?}");
    }
}

#[test]
fn black_does_without_a_fork_that_is_a_foul() {
    let stones = ["f8 g8 h9 h10", "a1 a15 o1 o15"];
    assert_eq!(
        answer(&puzzle(Variant::Standard, stones, BLACK), 0).1,
        Score::Win { plies: 5 }
    );
    for budget in [0, 5_000] {
        assert_ne!(
            answer(&puzzle(Variant::Renju, stones, BLACK), budget).0,
            "h8"
        );
    }
}

#[test]
fn white_wins_by_a_four_that_only_a_foul_could_block() {
    // h8 would be a double three, and g7 makes a four that has to be blocked there.
    let stones = ["f8 g8 h9 h10 c3", "d4 e5 f6"];
    let game = puzzle(Variant::Renju, stones, WHITE);
    assert_eq!(answer(&game, 5_000), ("g7".into(), Score::Win { plies: 3 }));
    let without_fouls = answer(&puzzle(Variant::Standard, stones, WHITE), 5_000);
    assert!(without_fouls.1 < Score::Win { plies: 3 });
}

#[test]
fn an_open_four_is_a_loss_in_two() {
    let game = puzzle(Variant::Freestyle, ["h8 i8 j8 k8", "a1"], WHITE);
    assert_eq!(answer(&game, 1_000).1, Score::Loss { plies: 2 });
}

#[test]
fn a_draw_is_proven_on_a_small_board() {
    let game = Dice::new(1).game(rules(Variant::Freestyle, 5, 5), 8);
    assert_eq!(search(&game, 1_000_000).score, Score::Draw);
}

#[test]
fn a_row_does_not_run_round_the_edge_of_the_largest_board() {
    let mut game = Gomoku::with_rules(rules(Variant::Freestyle, 27, 27));
    for (black, white) in [((0, 25), 2), ((0, 26), 8), ((1, 0), 14), ((1, 1), 20)] {
        game.setze(black.0, black.1).unwrap();
        game.setze(26, white).unwrap();
    }
    let report = engine(&game).search(&game, &nodes(300)).unwrap();
    assert!(!report.score.is_proven() && game.play(report.best).is_ok());
}
