use reihe::record::{Record, ReplayError};
use reihe::{Game, Outcome, Player, Reason};

use crate::{read, read_under};

/// The number of moves on the board, and why there are no more.
fn stop(record: &Record) -> (usize, String) {
    let replay = record.replay();
    let error = replay.error().map(ToString::to_string);
    (replay.game().history().len(), error.unwrap_or_default())
}

#[test]
fn the_rule_in_force_judges_an_overline() {
    let text = "c8 a15 d8 c15 e8 e15 g8 g15 h8 i15 f8";
    let outcome = |name| read_under(name, text).replay().outcome();
    assert_eq!(
        outcome("freestyle"),
        Some(Outcome::Win(Player::FIRST, Reason::Row))
    );
    assert_eq!(outcome("standard"), None);
    let (played, error) = stop(&read_under("renju", text));
    assert_eq!(played, 10);
    assert!(error.starts_with("move 11: cell f8 is a foul") && error.contains("overline"));
}

#[test]
fn a_refused_move_leaves_the_position_before_it() {
    for (text, played, error) in [
        ("h8 i9 h8 a1", 2, "move 3: cell h8 is occupied"),
        ("h8 pass i9", 1, "move 2: passing is not allowed"),
        ("(;B[hh];W[];B[ii])", 1, "move 2: passing is not allowed"),
        (
            "(;B[hh];B[ii])",
            1,
            "move 2: it is not the turn of player 1",
        ),
        ("3333333", 6, "move 7: column c is full"),
        ("12121212", 7, "move 8: the game is over"),
        ("(;B[hh];W[tt];B[])", 1, ""),
    ] {
        assert_eq!(stop(&read(text)), (played, error.into()), "{text}");
    }
}

#[test]
fn the_rest_of_a_winning_turn_is_ignored() {
    let won = "j10 a1 a3 k10 l10 a5 a7 m10 n10 a9 a11 o10";
    let stop = |rest| stop(&read_under("connect6", &format!("{won} {rest}")));
    assert_eq!(stop(""), (12, "".into()));
    assert_eq!(stop("s19"), (12, "".into()));
    assert_eq!(stop("s19 s1"), (12, "move 13: the game is over".into()));
}

#[test]
fn an_impossible_set_up_still_opens() {
    let replay = read("(;AB[aa:ea]AW[ac:ec])").replay();
    assert!(matches!(replay.error(), Some(ReplayError::Setup(_))));
}

#[test]
fn the_stated_result_stands_beside_the_replayed_one() {
    let record = read("(;RU[tic-tac-toe]RE[W+R];B[aa];W[ab];B[ba];W[bb];B[ca])");
    assert_eq!(
        record.stated_outcome().unwrap().winner(),
        Some(Player::SECOND)
    );
    assert_eq!(
        record.replay().outcome().unwrap().winner(),
        Some(Player::FIRST)
    );
}

#[test]
fn stepping_stays_within_the_game() {
    let mut replay = read("1212121").replay();
    let last = replay.moves().last().copied();
    assert_eq!(
        (replay.forward(), replay.back(), replay.ply()),
        (None, last, 6)
    );
    assert!(replay.game().outcome().is_none() && replay.outcome().is_some());
    replay.seek(0);
    assert_eq!(replay.back(), None);
    replay.seek(usize::MAX);
    assert_eq!(replay.into_game().history().len(), 7);
}
