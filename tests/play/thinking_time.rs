//! The share of the clock that a computer takes.

use std::time::Duration;

use reihe::play::TimeControl;

use crate::{contest, humans};

const MS: Duration = Duration::from_millis(1);

#[test]
fn every_time_control_outlasts_a_long_game_and_is_used() {
    let (main, bonus) = (60_000 * MS, 2000 * MS);
    for (control, first) in [
        (TimeControl::fischer(main, Duration::ZERO), 2830),
        (TimeControl::fischer(main, bonus), 4255),
        (TimeControl::fischer(50 * MS, bonus), 6),
        (TimeControl::bronstein(main, bonus), 4255),
        (TimeControl::simple_delay(main, bonus), 4750),
        (TimeControl::byo_yomi(main, 1, bonus), 4750),
        (TimeControl::per_turn(bonus), 1880),
        (
            TimeControl::fischer(main, bonus).with_turn_limit(400 * MS),
            360,
        ),
    ] {
        assert_eq!(
            control.thinking_time(None).as_millis(),
            first,
            "{control:?}"
        );
        for name in ["freestyle:20x20:n=20", "connect6:20x20:n=20"] {
            let mut table = humans(name, &[]).with_time_controls([control; 2]).unwrap();
            for ply in 0..300 {
                let time = table.thinking_time().unwrap();
                assert!(time > Duration::ZERO, "{control:?}, {name}, {ply}");
                assert_eq!(
                    table.advance(time + MS).outcome,
                    None,
                    "{control:?}, {name}, {ply}"
                );
                table.play((ply / 19, ply % 19).into()).unwrap();
            }
        }
    }
}

#[test]
fn few_turns_to_go_get_more_but_never_over_half() {
    let control = TimeControl::fischer(60_000 * MS, Duration::ZERO);
    let times = [0, 1, 10, 99].map(|turns| control.thinking_time(Some(turns)).as_millis());
    assert_eq!(times, [29_750, 29_750, 5750, 2830]);
}

#[test]
fn the_moves_of_a_turn_share_its_time() {
    let whole = TimeControl::fischer(60_000 * MS, 5000 * MS).thinking_time(None);
    let mut table = contest("standard", "swap2", &[]);
    assert_eq!(table.thinking_time(), Some(whole / 3));
    table.advance(whole / 3);
    assert_eq!(table.thinking_time(), Some(Duration::ZERO));
    assert_eq!(humans("renju", &[]).thinking_time(), None);
}

#[cfg(feature = "ai")]
#[test]
fn a_computer_stops_when_its_share_is_gone() {
    use reihe::play::{Match, Seat};
    use reihe::{
        Gomoku, Level, Player,
        ai::{Limits, Mcts},
    };

    // It would search until the end of time if it took no notice of the clock.
    let endless = Limits::none().stop_when(|| false);
    let seats = [Seat::computer(Level::Hard), Seat::human()];
    let table = Match::new(Gomoku::new(15, 15, 5, 2).unwrap(), seats).unwrap();
    let table = table.with_search(Player::FIRST, Mcts::new).unwrap();
    let mut hurried = table.clone().with_clocks(200 * MS, Duration::ZERO).unwrap();
    assert!(hurried.think(&endless).unwrap().is_finished);

    let mut sliced = table.with_clocks(20_000_000 * MS, Duration::ZERO).unwrap();
    assert!(!sliced.think(&Limits::none().nodes(10)).unwrap().is_finished);
    sliced.advance(1_000_000 * MS);
    let report = sliced.think(&endless).unwrap();
    assert_eq!((report.is_finished, report.nodes), (true, 0));
}
