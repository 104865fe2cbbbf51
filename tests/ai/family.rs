//! The computer players under the rules in which stones leave the board or edges join.

use reihe::ai::{Limits, Mcts, Playable, Score, Search};
use reihe::play::{Match, Seat};
use reihe::{Game, Gomoku, Level, Notation, Outcome, Reason};

use crate::common::{Dice, SAMPLE_LEVELS, after};

fn score(name: &str, moves: &str) -> Score {
    let game = after(name, moves);
    let report = game.computer(Level::Hard, 0).search(&game, &Limits::none());
    report.unwrap().score
}

#[test]
fn hard_finds_the_known_values() {
    assert_eq!(score("tic-tac-toe:wrap", ""), Score::Win { plies: 7 });
    assert_eq!(score("tic-tac-toe:keep=3", ""), Score::Win { plies: 13 });
    assert_eq!(score("tic-tac-toe:keep=3", "b1"), Score::Loss { plies: 12 });
    // Repetition keeps a search from proving these draws.
    for (name, moves) in [
        ("tic-tac-toe:keep=3", "a1"),
        ("tic-tac-toe:keep=3", "b2"),
        ("popout:4x5", ""),
    ] {
        assert!(
            matches!(score(name, moves), Score::Draw | Score::Estimate(_)),
            "{name} {moves}"
        );
    }
}

#[test]
#[ignore = "takes half a minute"]
fn slow_an_edge_column_loses_small_popout() {
    for edge in ["a1", "e1"] {
        let game = after("popout:4x5", edge);
        let report = game
            .analyser()
            .search(&game, &Limits::none().depth(25))
            .unwrap();
        assert_eq!(report.score, Score::Win { plies: 25 });
    }
}

#[test]
fn every_level_plays_legal_moves_to_the_end() {
    for name in [
        "pente:9x9",
        "keryo:8x8:p=3",
        "omok:9x9",
        "popout:4x5",
        "tic-tac-toe:keep=3",
        "freestyle:7x7:wrap",
        "connect-four:cylinder",
    ] {
        for level in SAMPLE_LEVELS {
            let mut game = after(name, "");
            while let Some(report) = game
                .computer(level, 1)
                .search(&game, &Limits::none().nodes(300))
            {
                game.play(report.best).unwrap();
            }
            assert!(game.outcome().is_some(), "{name} {level}");
        }
    }
}

#[test]
fn a_capture_is_seen_as_a_win_and_as_a_defence() {
    let best = |moves| {
        let game = after("pente", moves);
        let report = game.computer(Level::Five, 0).search(&game, &Limits::none());
        game.move_name(report.unwrap().best)
    };
    // Only taking j11 and j10 breaks the open four.
    assert_eq!(best("h10 j12 i10 a1 j10 a3 j11 a5 k10"), "j9");
    let four_pairs = "a1 b1 a3 c1 d1 b3 a5 c3 d3 b5 a7 c5 d5 b7 a9 c7 d7 b9 s19 c9";
    assert_eq!(best(four_pairs), "d9");
}

#[test]
fn a_computer_claims_the_draw_on_a_full_board_rather_than_lose() {
    let mut claims = 0;
    for seed in 0..400 {
        let (mut game, mut dice) = (after("popout:4x5", ""), Dice::new(seed));
        while game.outcome().is_none() && game.claimable_draw().is_none() {
            let drops = Vec::from_iter(game.legal_moves().filter(|&it| !game.rules().is_pop(it)));
            game.play(drops[dice.below(drops.len())]).unwrap();
        }
        let loses = |pop| {
            let mut next: Gomoku = game.clone();
            next.play(pop).unwrap();
            next.outcome().and_then(Outcome::winner) == Some(game.to_move().next(2))
        };
        if game.outcome().is_none() && game.legal_moves().all(loses) {
            let report = Mcts::new(0)
                .search(&game, &Limits::none().nodes(100))
                .unwrap();
            assert!(!matches!(report.score, Score::Loss { .. }));
            let mut table = Match::new(game, [Level::Five; 2].map(Seat::computer)).unwrap();
            let outcome = table.play_computer().unwrap().outcome;
            assert_eq!(outcome, Some(Outcome::Draw(Reason::FullBoard)));
            claims += 1;
        }
    }
    assert!(claims > 0);
}
