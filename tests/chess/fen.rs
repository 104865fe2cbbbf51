//! FEN in and out.

use reihe::chess::{BLACK, FenError, Position, WHITE};

use crate::{START, played, position, square, uci};

#[track_caller]
fn assert_refused(cases: impl IntoIterator<Item = (&'static str, FenError)>) {
    for (fen, error) in cases {
        assert_eq!(fen.parse::<Position>(), Err(error), "{fen}");
    }
}

#[test]
fn untidy_fens_give_the_same_position() {
    let board = START.split(' ').next().unwrap();
    assert_eq!(Position::new().to_string(), START);
    for rest in ["w KQkq -", "w KQkq - 0 0", "W  qkQK\t- 0 1 \r\n"] {
        assert_eq!(
            position(&format!("\u{feff} {board} {rest}")),
            Position::new()
        );
    }
}

#[test]
fn an_en_passant_square_is_named_only_where_the_capture_is_legal() {
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    assert_eq!(played(START, "e4").position().to_string(), after_e4);
    assert_eq!(
        position(&after_e4.replace(" - ", " e3 ")),
        position(after_e4)
    );

    let game = played(START, "e4 a6 e5 d5");
    assert_eq!(game.position().en_passant(), Some(square("d6")));
    assert!(game.position().to_string().ends_with(" w KQkq d6 0 3"));
}

#[test]
fn the_largest_counters_do_not_overflow() {
    let mut position = position("7k/8/8/8/8/8/8/KR6 b - - 4294967295 4294967295");
    position.play(uci("h8h7")).unwrap();
    assert_eq!(
        (position.halfmove_clock(), position.move_number()),
        (u32::MAX, u32::MAX)
    );
}

#[test]
fn a_malformed_field_is_named() {
    use FenError::*;

    assert_refused([
        ("", FieldCount(0)),
        ("7k/8/8/8/8/8/8/K7 w - - 0", FieldCount(5)),
        ("7k/8/8/8/8/8/8/K7 w - - 0 1 a b", FieldCount(8)),
        ("7k/8/8/8/8/8/K7 w - -", RankCount(7)),
        ("7k/8/8/8/8/8/8/8/K7 w - -", RankCount(9)),
        ("7k/8/8/8/8/8/7/K7 w - -", RankLength(2)),
        ("7kr/8/8/8/8/8/8/K7 w - -", RankLength(8)),
        ("7k/8/8/9/8/8/8/K7 w - -", RankLength(5)),
        ("7k/8/8/8/8/8/8/Ké6 w - -", UnknownPiece('é')),
        ("7k/8/8/8/8/8/8/K7 white - -", ToMove("white".into())),
        ("7k/8/8/8/8/8/8/R3K3 w A -", Castling("A".into())),
        ("7k/8/8/8/8/8/8/R3K3 w QQ -", Castling("QQ".into())),
        ("7k/8/8/8/8/8/8/K7 w - e9", EnPassant("e9".into())),
        ("7k/8/8/8/8/8/8/K7 w - - -1 1", Counter("-1".into())),
        (
            "7k/8/8/8/8/8/8/K7 w - - 0 4294967296",
            Counter("4294967296".into()),
        ),
    ]);
}

#[test]
fn an_impossible_position_is_refused_with_the_cause() {
    use FenError::*;

    assert_refused([
        ("8/8/8/8/8/8/8/K7 w - -", KingCount(BLACK, 0)),
        ("7k/8/8/8/8/8/8/K1K5 w - -", KingCount(WHITE, 2)),
        ("P6k/8/8/8/8/8/8/K7 w - -", PawnOnBackRank(square("a8"))),
        ("7k/8/8/8/8/8/8/K6p w - -", PawnOnBackRank(square("h1"))),
        ("7k/8/8/8/8/P7/PPPPPPPP/K7 w - -", TooManyPieces(WHITE)),
        ("5qqk/pppppppp/8/8/8/8/8/K7 w - -", TooManyPieces(BLACK)),
        ("8/8/8/8/8/8/8/Kk6 w - -", AdjacentKings),
        ("7k/8/8/8/8/8/8/K6R w - -", OpponentInCheck(BLACK)),
        ("7k/8/8/8/8/1n6/2n5/K7 w - -", ImpossibleCheck(square("a1"))),
        ("r6k/8/8/8/8/1n6/8/K6r w - -", ImpossibleCheck(square("a1"))),
        ("7k/8/8/8/8/8/8/r3K2r w - -", ImpossibleCheck(square("e1"))),
        ("4k3/8/8/8/8/8/8/R2K3R w KQ -", ImpossibleCastling('K')),
        ("4k2r/8/8/8/8/8/8/4K3 w kq -", ImpossibleCastling('q')),
        (
            "7k/8/8/8/8/8/8/K7 w - e6",
            ImpossibleEnPassant(square("e6")),
        ),
        (
            "7k/8/8/4p3/8/8/8/K7 w - e3",
            ImpossibleEnPassant(square("e3")),
        ),
        (
            "7k/4p3/8/4p3/8/8/8/K7 w - e6",
            ImpossibleEnPassant(square("e6")),
        ),
    ]);
}

#[test]
fn the_position_with_the_most_moves_is_possible() {
    let position = position("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1");
    assert_eq!(position.legal_moves().count(), 218);
}
