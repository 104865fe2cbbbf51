//! The review of a game.

use reihe::ai::analysis::{Review, Verdict};
use reihe::ai::{Limits, Playable, Score};
use reihe::{Game, Gomoku, Player};

use crate::common::{Dice, after, rules};
use crate::truth::true_scores;

fn reviewed(game: &Gomoku, nodes: u64) -> Review<Gomoku> {
    let (mut review, mut analyser) = (Review::new(game), game.analyser());
    while review.remaining() > 0 {
        review.advance(&mut *analyser, &Limits::none().nodes(nodes));
    }
    review
}

#[test]
fn where_all_can_be_proven_every_value_is_the_true_one() {
    let names = [
        "tic-tac-toe",
        "connect-four:4x4",
        "freestyle:3x3:n=3:stones=1+2",
        "freestyle:3x3:n=2:p=3",
    ];
    for (name, seed) in names.into_iter().cycle().zip(0..24) {
        let mut game = Gomoku::with_rules(rules(name));
        Dice::new(seed).play(&mut game, usize::MAX);
        let review = reviewed(&game, u64::MAX);
        assert_eq!(review.moves().len(), game.history().len());
        for reviewed in review.moves().iter().rev().take(9) {
            assert_eq!(reviewed.ply, game.history().len());
            let mv = game.undo().unwrap();
            let truth = true_scores(&game);
            let best = truth.iter().map(|&(_, score)| score).max().unwrap();
            assert_eq!(reviewed.player, game.to_move());
            assert_eq!(reviewed.best.score, best, "{name}\n{game}");
            assert!(
                truth.contains(&(mv, reviewed.played.score)),
                "{name}\n{game}"
            );
            let is_best = reviewed.played.score == best;
            assert_eq!(reviewed.verdict == Verdict::Best, is_best, "{name}\n{game}");
        }
    }
}

#[test]
fn a_blunder_and_a_missed_win_are_named_with_the_better_line() {
    // White ignores an open three, Black does not use it, and White ignores it again. The
    // block on g8 would give White the attack, so the win is really gone.
    let game = after("freestyle", "h8 h9 i8 i9 j8 g10 o15 o1 k8 l8 g8");
    let review = reviewed(&game, 4000);
    let missed = &review.moves()[6];
    assert_eq!(missed.verdict, Verdict::MissedWin);
    assert_eq!(missed.best.score, Score::Win { plies: 3 });
    assert_eq!(missed.best.moves.len(), 3);
    let ignored = &review.moves()[7];
    assert_eq!(ignored.played.score, Score::Loss { plies: 4 });
    assert!(ignored.verdict.is_fault() && ignored.best.score > ignored.played.score);
    let deciding = review.deciding_move().unwrap();
    assert!(deciding.player == Player::SECOND && deciding.ply <= ignored.ply);
    assert_eq!(review.moves()[10].verdict, Verdict::Best);
}

#[test]
fn a_drawn_game_has_no_deciding_move_and_a_resigned_one_has() {
    let drawn = after("tic-tac-toe", "b2 a1 a3 c1 b1 b3 a2 c2 c3");
    assert_eq!(reviewed(&drawn, u64::MAX).deciding_move(), None);
    let resigned = reviewed(&after("tic-tac-toe", "b2 b3 a1"), u64::MAX);
    assert_eq!(resigned.deciding_move().map(|it| it.ply), Some(2));
    let chances = [(0, 0.5), (1, 0.5), (2, 0.0), (3, 0.0)];
    assert_eq!(resigned.win_probabilities(Player::SECOND), chances);
}

#[test]
fn the_graph_has_a_point_for_each_move_and_a_mark_for_each_fault() {
    let svg = reviewed(&after("tic-tac-toe", "b2 b3 a1"), u64::MAX).to_svg();
    assert!(svg.contains(r#"points="48.0,136.0 266.7,136.0 485.3,36.0 704.0,36.0 ""#));
    assert_eq!(svg.matches("<title>Move").count(), 1);
    assert!(svg.contains("Move 2: blunder") && svg.contains("Decided by move 2"));
}

#[test]
fn a_game_without_moves_has_an_empty_review() {
    let game = after("renju", "");
    let mut review = reviewed(&game, 0);
    review.advance(&mut *game.analyser(), &Limits::none());
    assert!(review.moves().is_empty() && review.deciding_move().is_none());
    assert!(!review.to_svg().contains("NaN"));
}

#[test]
fn a_win_that_is_proven_late_reaches_the_moves_after_it() {
    let game = after("freestyle", "h8 a1 i8 a3 j9 a5 o15 o1");
    let (mut review, mut analyser) = (Review::new(&game), game.analyser());
    (0..2).for_each(|_| review.advance(&mut *analyser, &Limits::none().nodes(0)));
    assert!(!review.moves()[0].best.score.is_proven());
    review.advance(&mut *analyser, &Limits::none().nodes(200_000));
    assert!(matches!(review.moves()[0].played.score, Score::Loss { .. }));
    assert!(matches!(review.moves()[1].best.score, Score::Win { .. }));
}
