use std::time::Duration;

use reihe::{
    Gomoku, Outcome, Player, Reason,
    play::{Match, MatchError, SetupError, TimeControl},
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
    let after = |ply| {
        Some(
            table
                .time_left_after(ply)?
                .first_chunk::<2>()?
                .map(|left| left.as_secs()),
        )
    };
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
fn clocks_need_an_opponent_and_some_time() {
    let error = |name, base| humans(name, &[]).with_clocks(base, SECOND).unwrap_err();
    assert_eq!(
        error("freestyle:p=1", SECOND),
        SetupError::ClocksNeedTwoSeats(1)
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

#[test]
fn each_kind_of_clock_allows_what_its_rule_says() {
    let (main, bonus) = (20 * SECOND, 5 * SECOND);
    // The first seat's time at the start, and after turns of 3, 12 and 4 seconds.
    for (control, expected) in [
        (TimeControl::fischer(main, bonus), [20, 22, 15, 16]),
        (TimeControl::bronstein(main, bonus), [20, 20, 13, 13]),
        (TimeControl::simple_delay(main, bonus), [25, 25, 18, 18]),
        (TimeControl::byo_yomi(bonus, 4, bonus), [25, 22, 10, 10]),
        (TimeControl::per_turn(main), [20; 4]),
        (
            TimeControl::fischer(main, SECOND).with_turn_limit(15 * SECOND),
            [15, 15, 7, 4],
        ),
    ] {
        let controls = [control, TimeControl::per_turn(SECOND)];
        let mut table = humans("freestyle", &[])
            .with_time_controls(controls)
            .unwrap();
        for (col, took) in [(0, 3), (2, 12), (4, 4)] {
            table.advance(took * SECOND);
            play_all(&mut table, &[(0, col), (1, col)]);
        }
        let left = [0, 1, 3, 5].map(|ply| table.time_left_after(ply).unwrap()[0]);
        assert_eq!(left, expected.map(Duration::from_secs), "{control:?}");
        let status = table.advance(left[3] - Duration::from_nanos(1));
        assert_eq!(status.outcome, None);
        let outcome = table.advance(Duration::from_nanos(1)).outcome;
        assert_eq!(outcome, Some(Outcome::Win(Player::SECOND, Reason::Timeout)));
    }
}

#[test]
fn a_control_that_leaves_no_time_is_refused() {
    let none = Duration::ZERO;
    for (control, error) in [
        (TimeControl::bronstein(none, SECOND), SetupError::NoTime),
        (TimeControl::per_turn(none), SetupError::NoTime),
        (
            TimeControl::per_turn(SECOND).with_turn_limit(none),
            SetupError::NoTime,
        ),
        (
            TimeControl::byo_yomi(SECOND, 0, SECOND),
            SetupError::NoPeriod,
        ),
        (TimeControl::byo_yomi(SECOND, 3, none), SetupError::NoPeriod),
    ] {
        let controls = [TimeControl::per_turn(SECOND), control];
        let refused = humans("renju", &[]).with_time_controls(controls);
        assert_eq!(refused.unwrap_err(), error);
    }
}

#[test]
fn added_time_outlasts_an_undo_but_not_the_round() {
    let mut table = timed("freestyle");
    play_all(&mut table, &[(0, 0)]);
    let status = table.add_time(Player::FIRST, 15 * SECOND).unwrap();
    assert_eq!((status.revision, seconds(&table)), (1, [77, 60]));
    assert_eq!(table.time_left_after(1).unwrap()[0], 62 * SECOND);
    table.undo().unwrap();
    assert_eq!(seconds(&table), [75, 60]);
    table.next_round();
    assert_eq!(seconds(&table), [60, 60]);

    let error = humans("renju", &[]).add_time(Player::FIRST, SECOND).err();
    assert_eq!(error, Some(MatchError::NoClocks));
}

#[cfg(feature = "serde")]
#[test]
fn extreme_times_and_clocks_set_in_mid_game_run_and_load() {
    let times = [Duration::from_nanos(2), SECOND, Duration::MAX];
    let kinds: [fn(_, _) -> _; 4] = [
        TimeControl::fischer,
        TimeControl::bronstein,
        TimeControl::simple_delay,
        |main, period| TimeControl::byo_yomi(main, u32::MAX, period),
    ];
    for (kind, main) in kinds
        .into_iter()
        .flat_map(|kind| times.map(|it| (kind, it)))
    {
        for (bonus, elapsed) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            let table = humans("connect6", &[(9, 9), (9, 8)]);
            let mut table = table.with_time_controls([kind(main, bonus); 2]).unwrap();
            for col in 0..6 {
                table.advance(elapsed / 2);
                _ = table.play((0, col).into());
                if col == 4 {
                    _ = table.add_time(Player::FIRST, Duration::MAX);
                }
                let saved = serde_json::to_string(&table).unwrap();
                let loaded: Match<Gomoku> = serde_json::from_str(&saved).expect(&saved);
                assert_eq!(loaded.status().clocks, table.status().clocks);
                assert_eq!(loaded.time_left_after(2), table.time_left_after(2));
            }
        }
    }
}
