//! Matches saved with serde.

use std::time::Duration;

use reihe::play::{Budget, Command, Match, Offer, Seat, TimeControl};
use reihe::{Gomoku, Level, Outcome, Player, Reason, Rules};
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
        Player::new(1 + dice.below(table.status().seats.len()) as u8).unwrap(),
        dice.choose(table.game()),
    );
    let _ = match (dice.below(32), mv) {
        (12, _) => Ok(table.next_round_rotated()),
        (13, _) => table.forfeit(seat),
        (24..28, _) => {
            let answer = [Command::Offer, Command::Accept, Command::Decline][dice.below(3)];
            table.command(seat, table.status().revision, answer(Offer::Draw))
        }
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
    let names = [
        "tic-tac-toe",
        "connect6:3x4:n=3",
        "tic-tac-toe:p=3",
        "connect6:4x4:n=4:p=4",
    ];
    for (seed, name) in (0..).zip(names) {
        let mut table = humans(name, &[]).with_clocks(5 * second, second).unwrap();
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
        assert_refused(VERSION_1, place, value, cause);
    }
}

fn assert_refused(saved: &str, place: &str, value: Value, cause: &str) {
    let mut saved: Value = serde_json::from_str(saved).unwrap();
    *saved.pointer_mut(place).unwrap() = value;
    let error = serde_json::from_str::<Match<Gomoku>>(&saved.to_string()).expect_err(place);
    assert!(error.to_string().contains(cause), "{place}: {error}");
}

#[test]
fn a_match_of_version_1_is_written_as_version_2() {
    let table: Match<Gomoku> = serde_json::from_str(VERSION_1).unwrap();
    let saved = serde_json::to_value(&table).unwrap();
    assert_eq!(saved["version"], 2);
    let loaded: Match<Gomoku> = serde_json::from_value(saved).unwrap();
    assert_eq!(format!("{loaded:?}"), format!("{table:?}"));
}

/// A match with all that version 2 adds.
fn rated() -> Match<Gomoku> {
    let seconds = Duration::from_secs;
    let seats = [Seat::human(), Seat::computer(Level::Hard)];
    let table = Match::new(Gomoku::with_rules(Rules::renju()), seats);
    let mut table = table.unwrap().with_seed(0);
    table.play((7, 7).into()).unwrap();
    let controls = [
        TimeControl::byo_yomi(seconds(5), 3, seconds(10)),
        TimeControl::bronstein(seconds(60), seconds(2)).with_turn_limit(seconds(30)),
    ];
    let table = table.with_time_controls(controls).unwrap();
    let table = table.with_budget(Player::SECOND, Budget::default().nodes(500));
    let mut table = table.unwrap().without_take_backs();
    table.advance(seconds(7));
    table.submit(Player::SECOND, 1, (6, 8).into()).unwrap();
    table.add_time(Player::SECOND, seconds(15)).unwrap();
    table.advance(seconds(18));
    for (seat, command) in [
        (Player::FIRST, Command::Offer(Offer::Draw)),
        (Player::SECOND, Command::Decline(Offer::Draw)),
        (Player::SECOND, Command::Offer(Offer::Draw)),
    ] {
        table.command(seat, 2, command).unwrap();
    }
    table
}

const VERSION_2: &str = include_str!("data/match-v2.json");
const VERSION_2_COMPACT: &[u8] = include_bytes!("data/match-v2.postcard");

#[test]
fn version_2_loads_for_good() {
    let compact = postcard::from_bytes(VERSION_2_COMPACT);
    for table in [serde_json::from_str(VERSION_2).unwrap(), compact.unwrap()] {
        let table: Match<Gomoku> = table;
        assert_eq!(format!("{table:?}"), format!("{:?}", rated()));
        let [first, second] = table.status().clocks.unwrap();
        assert_eq!((first.periods, first.period.as_secs()), (2, 7));
        assert_eq!(second.main.as_secs(), 70);
    }
}

#[test]
fn matches_of_both_versions_load_from_within_the_hosts_own_data() {
    let version_1 = include_bytes!("../data/match-v1.postcard");
    let bytes = [&version_1[..], &[1], VERSION_2_COMPACT, &[2]].concat();
    let loaded: (Match<Gomoku>, u8, Match<Gomoku>, u8) = postcard::from_bytes(&bytes).unwrap();
    let first: Match<Gomoku> = postcard::from_bytes(version_1).unwrap();
    let row = (first, 1_u8, rated(), 2_u8);
    assert_eq!(format!("{loaded:?}"), format!("{row:?}"));
}

#[test]
fn tampered_data_of_version_2_is_refused_with_the_cause() {
    const CLOCKS: &str = "the clocks do not fit the moves";
    for (place, value, cause) in [
        ("/version", json!(4), "this release reads versions 1 to 3"),
        ("/version", json!(3), "do not fit the format version"),
        ("/version", json!(1), "do not fit the format version"),
        ("/rated", json!(null), "do not fit the format version"),
        ("/ending", json!("abort"), "cannot be aborted"),
        ("/ending", json!({"forfeit": 3}), "no player 3"),
        ("/ending", json!({"adjudication": 1}), "the round is over"),
        (
            "/rated/clocks/controls/0/bonus/byo_yomi/0",
            json!(0),
            "period",
        ),
        ("/rated/clocks/took", json!([null]), CLOCKS),
        ("/rated/clocks/took/1/secs", json!(30), CLOCKS),
        ("/rated/clocks/added/0/ply", json!(3), CLOCKS),
        ("/rated/clocks/added/0/seat", json!(3), CLOCKS),
        ("/rated/clocks/running/secs", json!(36), CLOCKS),
        ("/rated/clocks/running/secs", json!(35), "fit the ending"),
        (
            "/rated/offers/0/is_declined",
            json!(false),
            "the draw offers",
        ),
        ("/rated/offers/1/seat", json!(1), "already been made"),
        ("/rated/offers/1/offer", json!("take_back"), "taken back"),
        ("/rated/computers", json!([]), "do not fit the seats"),
        (
            "/rated/computers/0/has_own_search",
            json!(true),
            "no computer",
        ),
    ] {
        assert_refused(VERSION_2, place, value, cause);
    }
    assert_refused(VERSION_1, "/ending", json!("abort"), "format version");
}

#[test]
fn whatever_loads_after_a_byte_is_altered_can_be_played_on_and_saved() {
    let mut dice = Dice::new(0);
    for saved in [
        include_bytes!("../data/match-v1.postcard"),
        VERSION_2_COMPACT,
    ] {
        for (place, byte) in (0..saved.len()).flat_map(|at| [0, 1, 2, 3, 100].map(|it| (at, it))) {
            let mut altered = saved.to_vec();
            altered[place] = byte;
            let Ok(mut table) = postcard::from_bytes::<Match<Gomoku>>(&altered) else {
                continue;
            };
            for _ in 0..8 {
                act(&mut table, &mut dice);
                let saved = postcard::to_allocvec(&table).unwrap();
                table = postcard::from_bytes(&saved).expect("play keeps a match sound");
            }
        }
    }
}

#[cfg(feature = "chess")]
#[test]
fn a_chess_match_comes_back_with_its_move_to_redo() {
    use reihe::chess::Chess;

    let mut table = Match::new(Chess::new(), [Seat::human(), Seat::human()]).unwrap();
    let expected = table.play("e2e4".parse().unwrap()).unwrap().game.clone();
    table.undo().unwrap();
    let mut loaded: Match<Chess> =
        postcard::from_bytes(&postcard::to_allocvec(&table).unwrap()).unwrap();
    assert_eq!(loaded.redo().unwrap().game, &expected);
}

#[test]
fn a_match_at_the_last_revision_stays_loadable() {
    let mut saved = serde_json::to_value(humans("tic-tac-toe", &[(0, 0)])).unwrap();
    saved["revisions"]["current"] = json!(1_u64 << 53);
    let mut dice = Dice::new(1);
    for _ in 0..50 {
        let mut table: Match<Gomoku> = serde_json::from_value(saved).unwrap();
        act(&mut table, &mut dice);
        saved = serde_json::to_value(&table).unwrap();
    }
    assert!(saved["revisions"]["current"].as_u64().unwrap() < 50);
}

const VERSION_3: &str = include_str!("data/match-v3.json");

#[test]
fn version_3_loads_for_good_and_is_checked() {
    let table: Match<Gomoku> = serde_json::from_str(VERSION_3).unwrap();
    let status = table.status();
    let third = Player::new(3).unwrap();
    assert_eq!(
        (status.to_move, status.departures[0].reason),
        (Some(Player::FIRST), Reason::Resignation)
    );
    assert_eq!(status.clock(third).unwrap().main.as_secs(), 30);
    assert_eq!(table.seat_now(Player::FIRST), Some(third));
    assert_eq!(serde_json::to_string(&table).unwrap(), VERSION_3.trim());
    for (place, value, cause) in [
        ("/game/version", json!(1), "do not fit the format version"),
        (
            "/game/withdrawals/0/0",
            json!(9),
            "player 2 cannot leave after move 9",
        ),
        ("/game/withdrawals/0/1", json!(4), "player 4 cannot leave"),
        ("/seating/rotation", json!(3), "the rotation does not fit"),
        (
            "/seating/departures/0/0",
            json!(1),
            "the departures do not fit",
        ),
        (
            "/seating/departures/0/1",
            json!("row"),
            "the departures do not fit",
        ),
        (
            "/seating/more_controls",
            json!([]),
            "3 seats, but 2 time controls",
        ),
        ("/ending", json!({"resignation": 2}), "player 2 has left"),
    ] {
        assert_refused(VERSION_3, place, value, cause);
    }
}
