//! Legal moves, refusals and what a game remembers.

use reihe::{
    Game, Player,
    chess::{BLACK, Chess, Move, MoveError, Piece, PieceKind, Position, Square, WHITE},
};

use crate::{START, played, position, square, uci};

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const PROMOTING: &str = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1";

fn targets(game: &Chess, from: &str) -> String {
    let names: Vec<_> = game
        .targets(square(from))
        .map(|to| to.to_string())
        .collect();
    names.join(" ")
}

#[track_caller]
fn refusal(fen: &str, mv: &str) -> MoveError {
    let mut game = played(fen, "");
    let error = game.play(uci(mv)).unwrap_err();
    assert_eq!(game, played(fen, ""));
    assert_eq!(position(fen).play(uci(mv)), Err(error));
    assert_eq!(position(fen).san(uci(mv)), Err(error));
    error
}

#[test]
fn castling_is_the_kings_move_of_two_squares() {
    let mut game = played(CASTLING, "");
    assert_eq!(targets(&game, "e1"), "c1 d1 f1 g1 d2 e2 f2");
    game.play(uci("e1g1")).unwrap();
    game.play(uci("e8c8")).unwrap();
    assert_eq!(
        game.position().to_string(),
        "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2"
    );
    assert_eq!(game.captured().count(), 0);
    assert_eq!(game.undo(), Some(uci("e8c8")));
}

#[test]
fn another_piece_on_the_kings_square_does_not_castle() {
    let mut game = played("k7/8/8/8/8/8/8/1K2Q2R w - - 0 1", "");
    game.play(uci("e1g1")).unwrap();
    assert_eq!(
        game.position().to_string(),
        "k7/8/8/8/8/8/8/1K4QR b - - 1 1"
    );
}

#[test]
fn a_promotion_is_four_moves_to_one_target() {
    let mut game = played(PROMOTING, "");
    assert_eq!(game.legal_moves_from(square("e7")).len(), 8);
    assert_eq!(targets(&game, "e7"), "d8 e8");
    assert!(game.position().needs_promotion(square("e7"), square("d8")));
    assert!(!game.position().needs_promotion(square("e7"), square("f8")));
    assert!(!game.position().needs_promotion(square("a1"), square("a2")));

    game.play(uci("e7d8").with_promotion(PieceKind::Knight))
        .unwrap();
    let knight = Piece::new(WHITE, PieceKind::Knight);
    assert_eq!(game.position().piece_at(square("d8")), Some(knight));
}

#[test]
fn empty_squares_and_the_opponents_pieces_have_no_targets() {
    assert_eq!(targets(&Chess::new(), "e4"), "");
    assert_eq!(targets(&Chess::new(), "e7"), "");
}

#[test]
fn a_refused_move_says_why() {
    use MoveError::*;

    assert_eq!(refusal(START, "e4e5"), NoPiece(square("e4")));
    assert_eq!(refusal(START, "e7e5"), NotYours(square("e7")));
    assert_eq!(refusal(PROMOTING, "e7e8"), PromotionMissing(uci("e7e8")));
    for (fen, mv) in [
        (PROMOTING, "e7e8k"),
        (PROMOTING, "e7e8p"),
        (START, "e2e4q"),
        (CASTLING, "e1g1q"),
    ] {
        assert_eq!(refusal(fen, mv), InvalidPromotion(uci(mv)));
    }
    for (fen, mv, kind) in [
        (START, "e2e5", PieceKind::Pawn),
        (START, "e2d3", PieceKind::Pawn),
        (START, "a1a3", PieceKind::Rook),
        (START, "g1e2", PieceKind::Knight),
        (START, "d1d1", PieceKind::Queen),
        (START, "e1g1", PieceKind::King),
        (CASTLING, "e1h1", PieceKind::King),
        ("4k3/8/8/8/8/8/8/RN2K3 w Q -", "e1c1", PieceKind::King),
    ] {
        assert_eq!(refusal(fen, mv), CannotReach(kind, uci(mv)));
    }
    assert_eq!(
        refusal(START, "e2e5").to_string(),
        "the pawn on e2 cannot reach e5"
    );
}

#[test]
fn no_move_may_leave_the_king_in_check() {
    for (fen, mv) in [
        ("k3r3/8/8/8/8/8/4N3/4K3 w - -", "e2c3"),
        ("k3r3/8/8/8/8/8/P7/4K3 w - -", "a2a4"),
        ("k2r4/8/8/8/8/8/8/4K3 w - -", "e1d1"),
        ("k7/8/8/K2pP2r/8/8/8/8 w - d6", "e5d6"),
        ("k5r1/8/8/8/8/8/8/4K2R w K -", "e1g1"),
        ("k7/r3P2K/8/8/8/8/8/8 w - -", "e7e8"),
    ] {
        assert_eq!(refusal(fen, mv), MoveError::LeavesKingInCheck(uci(mv)));
    }
}

#[test]
fn castling_needs_the_right_and_a_safe_path() {
    assert_eq!(
        refusal("k7/8/8/8/8/8/8/1R2K2R w - -", "e1g1"),
        MoveError::NoCastlingRight
    );
    for fen in ["k3r3/8/8/8/8/8/8/4K2R w K -", "k4r2/8/8/8/8/8/8/4K2R w K -"] {
        assert_eq!(refusal(fen, "e1g1"), MoveError::CastlingThroughCheck);
    }
}

#[test]
fn captures_are_listed_in_order_and_undone() {
    let mut game = played(START, "e4 Nf6 e5 d5 exd6 Qxd6 Qg4 Nxg4");
    let captured = |game: &Chess| {
        game.captured()
            .map(|piece| piece.to_string())
            .collect::<String>()
    };
    assert_eq!(captured(&game), "pPQ");
    assert_eq!(game.position().pieces(WHITE).count(), 14);
    assert_eq!(game.position().count(Piece::new(BLACK, PieceKind::Pawn)), 7);
    game.undo();
    assert_eq!(captured(&game), "pP");
    game.reset();
    assert_eq!(game, Chess::new());
}

#[test]
fn a_game_keeps_every_position_and_numbers_its_moves() {
    let game = played("4k3/8/8/8/8/8/8/R3K3 b Q - 7 41", "Kd7 O-O-O+");
    let fens: Vec<_> = game.positions().map(Position::to_string).collect();
    let expected = [
        "4k3/8/8/8/8/8/8/R3K3 b Q - 7 41",
        "8/3k4/8/8/8/8/8/R3K3 w Q - 8 42",
        "8/3k4/8/8/8/8/8/2KR4 b - - 9 42",
    ];
    assert_eq!(fens, expected);
    let list: Vec<_> = game.move_list().map(|mv| mv.to_string()).collect();
    assert_eq!(list, ["41... Kd7", "42. O-O-O+"]);
    assert_eq!(game.position().checked_king(), Some(square("d7")));
    assert_eq!(game.start().checked_king(), None);
}

#[test]
fn a_third_player_has_no_pieces() {
    let third = Player::new(3).unwrap();
    assert_eq!(Position::new().pieces(third).count(), 0);
    assert!(!Chess::new().can_win(third));
}

#[test]
fn squares_and_uci_moves_are_read_in_either_case() {
    assert_eq!(uci(" E7E8Q\n").to_string(), "e7e8q");
    assert_eq!(Square::new(7, 0), Some(square("H1")));
    assert!(square("h1").is_light() && !square("a1").is_light());
    assert!(Square::all().map(Square::index).eq(0..64));
    assert_eq!(Square::new(8, 0), None);
    for text in ["", "e2", "e2e9", "i2e4", "e7e8x", "e7e8qq", "0000", "é2e4"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}
