//! SAN in and out.

use reihe::chess::{MoveError, PieceKind, SanError};

use crate::{START, position, square, uci};

const CASTLING: &str = "4k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6";
const QUEENS: &str = "8/7k/8/Q7/8/8/8/Q3Q2K w - -";

#[test]
fn a_move_is_written_with_no_more_than_it_needs() {
    for (fen, mv, san) in [
        (START, "e2e4", "e4"),
        (START, "g1f3", "Nf3"),
        (CASTLING, "e1g1", "O-O"),
        (CASTLING, "e1c1", "O-O-O"),
        (CASTLING, "e5d6", "exd6"),
        (CASTLING, "b7b8q", "b8=Q+"),
        (QUEENS, "e1c3", "Qec3"),
        (QUEENS, "a5c3", "Q5c3"),
        (QUEENS, "a1c3", "Qa1c3"),
        // The knight on e2 is pinned, so only one can go.
        ("k3r3/8/8/8/8/8/4N3/1N2K3 w - -", "b1c3", "Nc3"),
        ("r6k/6pp/8/8/8/8/8/R6K w - -", "a1a8", "Rxa8#"),
    ] {
        assert_eq!(position(fen).san(uci(mv)).unwrap(), san);
        assert_eq!(position(fen).parse_san(san), Ok(uci(mv)));
    }
}

#[test]
fn what_people_write_is_read() {
    for (mv, spellings) in [
        ("e1g1", &["0-0", "o-o", "O–O", "O-O+!", "e1g1"][..]),
        ("e1c1", &["0-0-0"]),
        (
            "a1a2",
            &[
                "Ra2!", "Ra2?!", " Ra2\n", "ra2", "♖a2", "Raa2", "Ra1-a2", "a1a2",
            ],
        ),
        ("b7b8q", &["b8=q", "b8Q", "b8/Q+", "b7b8q", "b8=♕"]),
        ("b7b8b", &["b8=B", "b8b"]),
        ("e5d6", &["ed6", "e:d6", "exd6 e.p.", "exd6e.p.+", "Pexd6"]),
    ] {
        for san in spellings {
            assert_eq!(position(CASTLING).parse_san(san), Ok(uci(mv)), "{san}");
        }
    }
}

#[test]
fn a_text_is_never_stretched_to_another_move() {
    for (san, kind, to) in [
        ("Kh1", PieceKind::King, "h1"),
        ("Kg1", PieceKind::King, "g1"),
        ("d6", PieceKind::Pawn, "d6"),
        ("Rha2", PieceKind::Rook, "a2"),
        ("Nf3", PieceKind::Knight, "f3"),
    ] {
        assert_eq!(
            position(CASTLING).parse_san(san),
            Err(SanError::NoSuchMove(kind, square(to)))
        );
    }
    for san in [
        "", "e", "e9", "Xe4", "Nf3x", "O-", "O-O-O-O", "--", "bb4", "NNf3", "e4 e5",
    ] {
        assert_eq!(
            position(START).parse_san(san),
            Err(SanError::Syntax(san.into()))
        );
    }
}

#[test]
fn a_refusal_keeps_its_cause() {
    let ambiguous = SanError::Ambiguous(uci("a1c3"), uci("a5c3"));
    assert_eq!(position(QUEENS).parse_san("Qac3"), Err(ambiguous));
    for (fen, san, cause) in [
        (CASTLING, "b8", MoveError::PromotionMissing(uci("b7b8"))),
        (CASTLING, "b8=K", MoveError::InvalidPromotion(uci("b7b8k"))),
        (
            "k3r3/8/8/8/8/8/4N3/4K3 w - -",
            "Nc3",
            MoveError::LeavesKingInCheck(uci("e2c3")),
        ),
        (
            "k7/8/8/8/8/8/8/1K2R3 w - -",
            "O-O",
            MoveError::NoCastlingRight,
        ),
    ] {
        assert_eq!(position(fen).parse_san(san), Err(cause.into()));
    }
}
