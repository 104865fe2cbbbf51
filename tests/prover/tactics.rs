//! Where the rules differ.

use reihe::ai::analysis::{Attempt, ForcedWin, WinKind};
use reihe::record::{Record, Tree};
use reihe::{Cell, Gomoku, Player};

use crate::common::{grid, rules};
use crate::support::{after, cells, nodes, prover, quiet_win, set_up};

const BLACK: Player = Player::FIRST;
const WHITE: Player = Player::SECOND;

/// The length of the shortest win, whose proof has passed the checker.
fn shortest(game: &Gomoku, kind: WinKind) -> Option<u32> {
    let report = prover(game).prove_shortest(game, kind, &nodes(1_000_000));
    let report = report.unwrap();
    assert_ne!(report.win, ForcedWin::Unknown);
    let proof = report.proof()?;
    assert_eq!((proof.check(), report.is_shortest), (Ok(()), true));
    Some(proof.plies())
}

fn by_fours(name: &str, stones: [&str; 2], to_move: Player) -> Option<u32> {
    shortest(&set_up(name, stones, to_move), WinKind::Fours)
}

fn cell(game: &Gomoku, name: &str) -> Cell {
    cells(game, name)[0]
}

#[test]
fn each_kind_finds_what_the_one_before_cannot() {
    let threes = after("standard", "h8 a1 i8 o1 j9 a15 j10 o15");
    assert_eq!(shortest(&threes, WinKind::Fours), None);
    assert_eq!(shortest(&threes, WinKind::Threats), Some(5));

    let quiet = quiet_win();
    assert_eq!(shortest(&quiet, WinKind::Threats), None);
    let report = prover(&quiet).prove(&quiet, WinKind::Any, &nodes(200_000));
    let report = report.unwrap();
    let proof = report.proof().unwrap();
    assert_eq!((proof.kind(), proof.check()), (WinKind::Any, Ok(())));
    // Most of the 208 replies to the quiet move make no difference.
    assert!(proof.root().defences().len() < 70, "{proof:?}");
}

#[test]
fn an_overline_wins_only_where_the_rules_say() {
    let six = "a8 b8 c8 e8 f8";
    for (name, black, white) in [
        ("freestyle", Some(1), Some(1)),
        ("standard", None, None),
        ("renju", None, Some(1)),
        ("caro", None, None),
        ("caro-overline", Some(1), Some(1)),
    ] {
        assert_eq!(by_fours(name, [six, "g8"], BLACK), black, "{name}");
        assert_eq!(by_fours(name, ["g8", six], WHITE), white, "{name}");
    }
}

#[test]
fn in_caro_an_open_four_needs_room_beyond_its_ends() {
    assert_eq!(by_fours("standard", ["f8 g8 h8", "c8 k8"], BLACK), Some(3));
    assert_eq!(by_fours("caro", ["f8 g8 h8", "c8 k8"], BLACK), None);
    assert_eq!(by_fours("caro", ["f8 g8 h8", "c8"], BLACK), Some(3));
}

#[test]
fn a_block_that_makes_a_four_spoils_a_four_and_three() {
    // Black's i8 makes a four and a three, and White has to block on j8.
    let black = "f8 g8 h8 i9 i10 j4";
    assert_eq!(by_fours("standard", [black, "e8 j5 j6"], BLACK), Some(5));
    assert_eq!(by_fours("standard", [black, "e8 j5 j6 j7"], BLACK), None);
}

/// Black's h8 would be a double three, and White's i9 would leave no other block.
const TRAP: [&str; 2] = ["f8 g8 h9 h10 m13", "d8 j10 k11 l12"];

fn trap_with(more: [&str; 2], to_move: Player) -> Gomoku {
    let [black, white] = [0, 1].map(|side| format!("{} {}", TRAP[side], more[side]));
    set_up("renju", [&black, &white], to_move)
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    assert_eq!(by_fours("renju", TRAP, WHITE), Some(3));
    assert_eq!(by_fours("standard", TRAP, WHITE), None);
}

#[test]
fn a_black_stone_far_away_defends_by_lifting_the_foul() {
    // With m12, i8 is a double four. So the three along row 8 is false, and h8 is legal.
    let game = trap_with(["j9 k10", ""], BLACK);
    let defences = prover(&game).defences(&game, WinKind::Fours, &nodes(100_000));
    let defences = defences.unwrap();
    assert_eq!(defences.threat.proof().unwrap().plies(), 3);
    assert!(defences.holding.contains(&cell(&game, "m12")));
    assert!(defences.losing.contains(&cell(&game, "n12")));
}

#[test]
fn a_white_stone_far_away_threatens_by_bringing_the_foul_back() {
    // White's l11 makes nothing of its own, but takes one of the fours from i8.
    let game = trap_with(["j9 k10 m12 l13 l9", "n13"], WHITE);
    assert_eq!(shortest(&game, WinKind::Fours), None);
    let attempt = |name| {
        let limits = nodes(100_000).depth(5);
        prover(&game).attempt(&game, cell(&game, name), WinKind::Threats, &limits)
    };
    assert_eq!(attempt("a1"), Ok(Attempt::Fails { reply: None }));
    assert!(matches!(
        attempt("l11"),
        Ok(Attempt::Fails { reply: Some(_) })
    ));
}

#[test]
fn blacks_open_four_beside_two_threes_wins_only_if_one_of_them_is_false() {
    let wins_by_h8 = |more: &str| {
        let black = format!("f8 g8 h9 h10 e5 f6 g7 {more}");
        let game = set_up("renju", [&black, "d8 c3 n13"], BLACK);
        let report = prover(&game).prove(&game, WinKind::Fours, &nodes(1000).depth(3));
        let first = report.unwrap().proof().map(|proof| proof.first_move());
        first == Some(cell(&game, "h8"))
    };
    assert!(!wins_by_h8(""));
    assert!(wins_by_h8("j9 k10 m12"));
}

#[test]
fn an_open_four_wins_although_it_leaves_black_only_fouls() {
    let cells = grid("XOXXOX XXOXOX XOOXXX .OO.O. XOXOOX XOOXOX OXXXOX");
    let game = Gomoku::from_puzzle(rules("renju:7x6"), &cells, WHITE).unwrap();
    assert_eq!(shortest(&game, WinKind::Any), Some(3));
}

#[test]
fn a_proof_passes_over_a_black_who_has_only_fouls() {
    let game = after(
        "renju:7x7",
        "a7 d7 e6 b5 g7 b1 f2 a2 d6 e1 f3 d3 a4 g4 b2 g3 e2 a5 a6 b3 f6 c6 e3 b6 d2 c3 e5 b7 f4 f7 c7 e7 g6 a3 d4 g5 c4 d1 g2 d5 c1 c5 f1 a1 b4 e4 g1",
    );
    let report = prover(&game)
        .prove(&game, WinKind::Fours, &nodes(100))
        .unwrap();
    let proof = report.proof().unwrap();
    assert_eq!(
        (proof.line(), proof.check()),
        (cells(&game, "f5 c2"), Ok(()))
    );
    let replay = Record::from(&Tree::from(proof)).replay();
    assert_eq!(replay.outcome().and_then(|it| it.winner()), Some(WHITE));
    let attempt = prover(&game).attempt(&game, cell(&game, "f5"), WinKind::Any, &nodes(100));
    assert_eq!(attempt, Ok(Attempt::WinsUnanswered { plies: 3 }));
}

#[test]
fn a_move_that_threatens_a_long_win_by_fours_is_a_threat() {
    let game = after("renju", "h8 f8 j8 e10 e11 h9 j6 f10 i5 g11 h7 f5 i6 f11");
    let report = prover(&game)
        .prove(&game, WinKind::Threats, &nodes(1_000_000))
        .unwrap();
    let proof = report.proof().unwrap();
    assert_eq!((proof.kind(), proof.check()), (WinKind::Threats, Ok(())));
}

#[test]
fn a_threat_of_three_fives_is_answered_at_each_that_the_proof_uses() {
    let stones = ["a1 a15 o15 g8", "g4 g6 g7 h3 j3 k10 l10"];
    let game = set_up("renju", stones, WHITE);
    let report =
        prover(&game).prove_move(&game, cell(&game, "i3"), WinKind::Threats, &nodes(100_000));
    assert_eq!(report.unwrap().proof().unwrap().check(), Ok(()));
}

#[test]
fn a_win_by_fours_is_found_among_many_that_lead_nowhere() {
    let game = after(
        "renju",
        "e12 i13 h7 h9 b3 m6 o2 i8 j15 f4 f1 e13 b9 m2 i1 l6 g2 c11 o13 b8 k11 o5 k8 l3 n13 h10 j1 n4 k13 a3 d11 f5 m1 c10 f8 j2 d1 a12 a2 f7 i4 h13 o15 h8 c8 e8 l8 i3 e7 o8 d7 m4 d3 n9 k10 k5 f6 b14 d10 c13",
    );
    let report = prover(&game)
        .prove(&game, WinKind::Fours, &nodes(1_000_000))
        .unwrap();
    assert_eq!(report.proof().unwrap().check(), Ok(()));
}

#[test]
fn an_attempt_gives_its_name_and_reply() {
    let (reply, plies) = (reihe::Cell::new(7, 7), 5);
    for (attempt, name, expected) in [
        (Attempt::Five, "five", None),
        (Attempt::Wins { reply, plies }, "wins", Some(reply)),
        (Attempt::WinsUnanswered { plies }, "wins", None),
        (Attempt::Fails { reply: Some(reply) }, "fails", Some(reply)),
        (Attempt::Fails { reply: None }, "fails", None),
        (Attempt::Unknown, "unknown", None),
    ] {
        assert_eq!((attempt.name(), attempt.reply()), (name, expected));
    }
}
