//! Outcomes, draws that may be claimed, and keys.

use std::collections::HashSet;

use reihe::{
    Game, Outcome, Reason,
    chess::{BLACK, Chess, MoveError, WHITE},
};

use crate::{START, played, position, square, uci};

const THERE_AND_BACK: &str = "Nf3 Nf6 Ng1 Ng8 ";

#[track_caller]
fn assert_over(mut game: Chess, outcome: Outcome) {
    assert_eq!(game.outcome(), Some(outcome));
    assert_eq!(
        (game.legal_moves().count(), game.legal_move_count()),
        (0, 0)
    );
    assert_eq!(game.claimable_draw(), None);
    let mv = game.position().legal_moves().next().unwrap_or(uci("a1a2"));
    assert_eq!(game.targets(mv.from).count(), 0);
    assert_eq!(game.play(mv), Err(MoveError::GameOver));
    assert_eq!(
        game.play_san(&mv.to_string()),
        Err(MoveError::GameOver.into())
    );
    game.undo().unwrap();
    assert_eq!(game.outcome(), None);
}

#[test]
fn checkmate() {
    let game = played(START, "f3 e5 g4 Qh4");
    assert!(game.position().is_checkmate() && !game.position().is_stalemate());
    assert_over(game, Outcome::Win(BLACK, Reason::Checkmate));
}

#[test]
fn stalemate() {
    let game = played("7k/8/8/6Q1/8/8/8/K7 w - -", "Qg6");
    assert!(game.position().is_stalemate() && !game.position().is_checkmate());
    assert_over(game, Outcome::Draw(Reason::Stalemate));
}

#[test]
fn insufficient_material() {
    let game = played("7k/8/8/8/8/8/r7/KN6 w - -", "Kxa2");
    assert_over(game, Outcome::Draw(Reason::InsufficientMaterial));
}

#[test]
fn mating_material_depends_on_both_sides() {
    for (board, white, black) in [
        ("7k/8/8/8/8/8/8/K7", false, false),
        ("6rk/8/8/8/8/8/8/K7", false, true),
        ("7k/7p/8/8/8/8/8/KN6", true, true),
        ("6nk/8/8/8/8/8/8/KN6", true, true),
        ("6rk/8/8/8/8/8/8/KN6", true, true),
        ("6qk/8/8/8/8/8/8/KN6", false, true),
        ("7k/8/8/8/8/8/8/KNN5", true, false),
        ("7k/8/8/8/8/8/8/KBN5", true, false),
        ("7k/8/8/8/8/8/8/KBB5", true, false),
        ("7k/8/8/8/8/8/8/KB1B4", false, false),
        ("6bk/8/8/8/8/8/8/KB6", false, false),
        ("5b1k/8/8/8/8/8/8/KB6", true, true),
        ("6rk/8/8/8/8/8/8/KB6", false, true),
        ("6nk/8/8/8/8/8/8/KB6", true, true),
    ] {
        let game = played(&format!("{board} b - - 0 1"), "");
        assert_eq!(
            (game.can_win(WHITE), game.can_win(BLACK)),
            (white, black),
            "{board}"
        );
        assert_eq!(game.outcome().is_none(), white || black, "{board}");
    }
}

#[test]
fn fifty_moves_may_be_claimed_and_seventy_five_end_the_game() {
    let after = |clock: u32, mv| played(&format!("7k/8/6K1/8/8/8/P7/1R6 w - - {clock} 90"), mv);
    assert_eq!(after(98, "Rc1").claimable_draw(), None);
    assert_eq!(after(99, "Rc1").claimable_draw(), Some(Reason::FiftyMoves));
    assert_eq!(after(148, "Rc1").outcome(), None);
    assert_over(after(149, "Rc1"), Outcome::Draw(Reason::SeventyFiveMoves));
    assert_over(after(149, "Rb8"), Outcome::Win(WHITE, Reason::Checkmate));
    assert_eq!(after(149, "a3").position().halfmove_clock(), 0);
}

#[test]
fn threefold_may_be_claimed_and_fivefold_ends_the_game() {
    let after = |rounds| played(START, &THERE_AND_BACK.repeat(rounds));
    assert_eq!(after(1).claimable_draw(), None);
    assert_eq!(after(2).claimable_draw(), Some(Reason::ThreefoldRepetition));
    assert_eq!((after(3).repetitions(), after(3).outcome()), (4, None));
    assert_over(after(4), Outcome::Draw(Reason::FivefoldRepetition));
}

#[test]
fn a_lost_castling_right_makes_another_position() {
    let game = played("4k3/8/8/8/8/8/8/R3K3 w Q -", &"Rb1 Kd8 Ra1 Ke8 ".repeat(2));
    assert_eq!(game.repetitions(), 2);
}

#[test]
fn only_a_legal_capture_en_passant_makes_another_position() {
    let moves = "d5 Nf3 Kh8 Ng1 Kg8 Nf3 Kh8 Ng1 Kg8";
    for (fen, repetitions) in [
        ("4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", 3),
        ("r5k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", 2),
        ("r5k1/3p4/8/4B3/8/8/8/4K1N1 b - - 0 1", 3),
    ] {
        let game = played(fen, &moves.replace("Kh8", "Kf8"));
        assert_eq!(game.repetitions(), repetitions, "{fen}");
        assert_eq!(
            played(fen, "d5").key() == game.key(),
            repetitions == 3,
            "{fen}"
        );
    }
    let game = played("4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", moves);
    assert_eq!(game.claimable_draw(), Some(Reason::ThreefoldRepetition));
}

#[test]
fn the_key_tells_the_turn_and_the_rights() {
    let fens = [
        "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1",
        "8/3k4/8/8/8/8/8/R3K3 w Q - 0 1",
        "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1",
        "4k3/8/8/8/8/8/8/R3K3 w - - 0 1",
    ];
    assert_eq!(
        HashSet::from(fens.map(|fen| played(fen, "").key())).len(),
        4
    );
}

#[test]
fn a_position_plays_on_past_every_draw() {
    let mut position = position("7k/8/8/8/8/8/8/K7 w - - 204 70000");
    position.play(uci("a1a2")).unwrap();
    position.play(uci("h8h7")).unwrap();
    assert_eq!(position.to_string(), "8/7k/8/8/8/8/K7/8 w - - 206 70001");
    assert_eq!(position.legal_moves_from(square("a2")).len(), 5);
}
