//! Matches saved with serde.

use std::time::Duration;

use reihe::{Gomoku, Level, Outcome, Player, Reason, play::Match};
use serde_json::{Value, json};

use crate::{common::Dice, humans};

const VERSION_1: &str = include_str!("../data/match-v1.json");

#[test]
fn version_1_loads_for_good() {
    let compact = postcard::from_bytes(include_bytes!("../data/match-v1.postcard"));
    for table in [serde_json::from_str(VERSION_1).unwrap(), compact.unwrap()] {
        let mut table: Match<Gomoku> = table;
        let status = table.status();
        assert_eq!(
            status.outcome,
            Some(Outcome::Win(Player::FIRST, Reason::Resignation))
        );
        assert_eq!(
            (status.scores.wins, status.scores.draws, status.revision),
            (vec![3, 0], 1, 34)
        );
        assert_eq!(
            (status.seats[0].name(), status.seats[1].level()),
            ("Guest", Some(Level::Hard))
        );
        table.undo().unwrap();
        let status = table.redo().unwrap();
        assert_eq!(status.game.to_string(), "2 _ _\n_ 1 _\n_ _ _");
        assert_eq!(status.time_left, Some([58, 61].map(Duration::from_secs)));
    }
}

/// Any request, whether it is granted or not.
fn act(table: &mut Match<Gomoku>, dice: &mut Dice) {
    let (seat, mv) = (
        Player::new(1 + dice.below(2) as u8).unwrap(),
        dice.choose(table.game()),
    );
    let _ = match (dice.below(24), mv) {
        (0, _) => Ok(table.next_round()),
        (1, _) => Ok(table.reset_scores()),
        (2, _) => table.resign(seat),
        (3, _) => table.agree_draw(),
        (4, _) => table.undo_turn(seat),
        (5..8, _) => table.redo(),
        (8..12, _) => Ok(table.advance(Duration::from_millis(dice.below(4000) as u64))),
        (15.., Some(mv)) => table.play(mv),
        _ => table.undo(),
    };
}

#[test]
fn every_state_that_play_reaches_comes_back_whole() {
    let second = Duration::from_secs(1);
    for (seed, name) in (0..).zip(["tic-tac-toe", "connect6:3x4:n=3", "tic-tac-toe:p=3"]) {
        let table = humans(name, &[]);
        let mut table = table
            .clone()
            .with_clocks(5 * second, second)
            .unwrap_or(table);
        let mut dice = Dice::new(seed);
        for _ in 0..2000 {
            act(&mut table, &mut dice);
            let loaded: Match<Gomoku> =
                serde_json::from_str(&serde_json::to_string(&table).unwrap()).unwrap();
            let loaded: Match<Gomoku> =
                postcard::from_bytes(&postcard::to_allocvec(&loaded).unwrap()).unwrap();
            assert_eq!(format!("{loaded:?}"), format!("{table:?}"));
        }
    }
}

#[test]
fn tampered_data_is_refused_with_the_cause() {
    for (place, value, cause) in [
        ("/version", json!(7), "unknown format version 7"),
        (
            "/game/moves",
            json!([[1, 1], [1, 1]]),
            "move 2: cell (1, 1) is occupied",
        ),
        ("/seats/1/symbol", json!("X"), "two seats have the symbol"),
        ("/undone", json!([[1, 1]]), "a move to redo is refused"),
        ("/undone", json!([]), "the clocks do not fit the moves"),
        (
            "/clocks/left/1/secs",
            json!(600),
            "the clocks do not fit the moves",
        ),
        (
            "/clocks/left/1/secs",
            json!(0),
            "the clocks do not fit the ending",
        ),
        (
            "/ending",
            json!("timeout"),
            "the clocks do not fit the ending",
        ),
        ("/ending", json!("claim"), "no draw can be claimed"),
        ("/ending", json!({"resignation": 3}), "no player 3"),
        (
            "/earlier_scores/wins",
            json!([1]),
            "the scores do not fit the seats",
        ),
        (
            "/revisions/current",
            json!(u64::MAX),
            "the revisions are impossible",
        ),
    ] {
        let mut saved: Value = serde_json::from_str(VERSION_1).unwrap();
        *saved.pointer_mut(place).unwrap() = value;
        let error = serde_json::from_str::<Match<Gomoku>>(&saved.to_string()).unwrap_err();
        assert!(error.to_string().contains(cause), "{place}: {error}");
    }
}

#[cfg(feature = "chess")]
#[test]
fn a_chess_match_comes_back_with_its_move_to_redo() {
    use reihe::{chess::Chess, play::Seat};

    let mut table = Match::new(Chess::new(), [Seat::human(), Seat::human()]).unwrap();
    let expected = table.play("e2e4".parse().unwrap()).unwrap().game.clone();
    table.undo().unwrap();
    let mut loaded: Match<Chess> =
        postcard::from_bytes(&postcard::to_allocvec(&table).unwrap()).unwrap();
    assert_eq!(loaded.redo().unwrap().game, &expected);
}
