use std::time::Duration;

use reihe::{
    Gomoku, Outcome, Player, Reason,
    play::{Match, SetupError},
};

use crate::{humans, play_all};

const SECOND: Duration = Duration::from_secs(1);

fn timed(name: &str) -> Match<Gomoku> {
    humans(name, &[])
        .with_clocks(60 * SECOND, 2 * SECOND)
        .unwrap()
}

fn seconds(table: &Match<Gomoku>) -> [u64; 2] {
    table.status().time_left.unwrap().map(|left| left.as_secs())
}

#[test]
fn time_is_charged_to_the_mover_and_a_turn_earns_one_increment() {
    let mut table = timed("connect6");
    for (col, left) in [(0, [52, 60]), (1, [52, 50]), (2, [52, 42])] {
        table.advance(10 * SECOND);
        play_all(&mut table, &[(0, col)]);
        assert_eq!(seconds(&table), left);
    }
    let after = |ply| Some(table.time_left_after(ply)?.map(|left| left.as_secs()));
    assert_eq!([0, 2, 4].map(after), [Some([60, 60]), Some([52, 50]), None]);
    table.next_round();
    assert_eq!(seconds(&table), [60, 60]);
}

#[test]
fn undo_and_redo_take_the_clocks_along() {
    let mut table = timed("freestyle");
    table.advance(10 * SECOND);
    play_all(&mut table, &[(0, 0)]);
    table.advance(5 * SECOND);
    table.undo().unwrap();
    assert_eq!(seconds(&table), [60, 60]);
    table.redo().unwrap();
    assert_eq!(seconds(&table), [52, 60]);
}

#[test]
fn a_flag_fall_ends_the_round_and_stops_the_clocks() {
    let mut table = timed("freestyle");
    assert_eq!(
        table.advance(60 * SECOND - Duration::from_nanos(1)).outcome,
        None
    );
    let outcome = table.advance(Duration::from_nanos(1)).outcome;
    assert_eq!(outcome, Some(Outcome::Win(Player::SECOND, Reason::Timeout)));
    assert_eq!(table.advance(Duration::MAX).scores.wins, [0, 1]);
    assert_eq!(seconds(&table), [0, 60]);
    assert_eq!(
        (table.undo().unwrap().outcome, seconds(&table)),
        (None, [60, 60])
    );
}

#[test]
fn clocks_need_two_seats_and_some_time() {
    let error = |name, base| humans(name, &[]).with_clocks(base, SECOND).unwrap_err();
    assert_eq!(
        error("freestyle:p=3", SECOND),
        SetupError::ClocksNeedTwoSeats(3)
    );
    assert_eq!(error("freestyle", Duration::ZERO), SetupError::NoTime);
}

#[cfg(feature = "chess")]
#[test]
fn a_flag_fall_in_chess_is_a_draw_if_the_other_side_cannot_mate() {
    use reihe::{chess::Chess, play::Seat};

    for (fen, outcome) in [
        (
            "6rk/8/8/8/8/8/8/K7 b - - 0 1",
            Outcome::Draw(Reason::Timeout),
        ),
        (
            "7k/7p/8/8/8/8/8/KN6 b - - 0 1",
            Outcome::Win(Player::FIRST, Reason::Timeout),
        ),
    ] {
        let table = Match::new(
            Chess::from_fen(fen).unwrap(),
            [Seat::human(), Seat::human()],
        );
        let mut table = table
            .unwrap()
            .with_clocks(180 * SECOND, Duration::ZERO)
            .unwrap();
        assert_eq!(table.advance(180 * SECOND).outcome, Some(outcome));
    }
}
