//! Leaving, drawing and rotating among three or more seats.

use std::time::Duration;

use reihe::play::{Command, Match, MatchError, Offer, Seat, SetupError, TimeControl};
use reihe::{Game, Gomoku, MoveError, Outcome, Player, Reason, Symmetry};

use crate::{common::played, humans, play_all};

const SECOND: Duration = Duration::from_secs(1);

fn seat(number: u8) -> Player {
    Player::new(number).unwrap()
}

fn send(
    table: &mut Match<Gomoku>,
    from: u8,
    command: Command<reihe::Cell>,
) -> Result<Option<Outcome>, MatchError<MoveError>> {
    let revision = table.status().revision;
    Ok(table.command(seat(from), revision, command)?.outcome)
}

/// The owners of the stones in the top row.
fn top_row(table: &Match<Gomoku>, stones: usize) -> &[i32] {
    &table.game().cells()[..stones]
}

#[test]
fn who_leaves_is_passed_over_and_the_last_one_left_wins() {
    let mut table = humans("freestyle:p=4", &[(0, 0), (0, 1)]);
    assert_eq!(table.resign(seat(3)).unwrap().to_move, Some(seat(4)));
    play_all(&mut table, &[(0, 2), (0, 3)]);
    assert_eq!(table.forfeit(seat(1)).unwrap().to_move, Some(seat(2)));
    play_all(&mut table, &[(0, 4), (0, 5), (0, 6)]);
    assert_eq!(top_row(&table, 7), [1, 2, 4, 1, 2, 4, 2]);

    let left = table
        .status()
        .departures
        .iter()
        .map(|it| (it.seat.number(), it.reason, it.ply));
    assert_eq!(
        Vec::from_iter(left),
        [(3, Reason::Resignation, 2), (1, Reason::Forfeit, 4)]
    );
    let refusal = MatchError::HasLeft(seat(3));
    assert_eq!(
        send(&mut table, 3, Command::Offer(Offer::Draw)),
        Err(refusal.clone())
    );
    assert_eq!(table.resign(seat(3)).err(), Some(refusal.clone()));
    assert_eq!(table.adjudicate(Some(seat(3))).err(), Some(refusal));

    let status = table.resign(seat(2)).unwrap();
    assert_eq!(
        status.outcome,
        Some(Outcome::Win(seat(4), Reason::Resignation))
    );
    assert_eq!(status.scores.wins, [0, 0, 0, 1]);
    assert_eq!(table.next_round().game, &played("freestyle:p=4", &[]));
}

#[test]
fn a_turn_that_was_begun_ends_when_its_player_leaves() {
    for (before, owners) in [
        (0, [2, 3, 3, 2, 2]),
        (4, [3, 2, 2, 3, 3]),
        (6, [2, 2, 3, 3, 2]),
    ] {
        let moves = Vec::from_iter((0..before).map(|col| (5, 2 * col)));
        let mut table = humans("connect6:p=3", &moves);
        table.resign(seat(1)).unwrap();
        play_all(&mut table, &[(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)]);
        assert_eq!(top_row(&table, 5), owners, "{before}");
    }
}

#[test]
fn undo_brings_a_seat_back() {
    let mut table = humans("freestyle:p=3", &[(0, 0)]);
    let before = table.game().clone();
    assert_ne!(table.resign(seat(2)).unwrap().game.key(), before.key());
    play_all(&mut table, &[(0, 1)]);
    assert_eq!(table.undo().unwrap().to_move, Some(seat(3)));
    let status = table.undo().unwrap();
    assert_eq!(
        (status.game, status.game.key(), status.can_redo),
        (&before, before.key(), false)
    );

    table.resign(seat(3)).unwrap();
    play_all(&mut table, &[(0, 1), (0, 2)]);
    assert!(table.undo_turn(seat(1)).unwrap().departures.len() == 1);
    assert!(table.undo_turn(seat(1)).unwrap().departures.is_empty());
}

#[test]
fn the_game_itself_remembers_who_left() {
    let mut table = humans("freestyle:p=3", &[(0, 0)]);
    table.resign(seat(2)).unwrap();
    play_all(&mut table, &[(0, 1), (0, 2)]);
    let game = table.game();
    assert_eq!(game.cells()[..3], [1, 3, 1]);
    assert_eq!(game.setup(), None);

    let mut replayed = game.clone();
    while replayed.undo().is_some() {}
    game.history().for_each(|cell| replayed.play(cell).unwrap());
    assert_eq!((&replayed, replayed.key()), (game, game.key()));
    let image = Symmetry::MirrorLeftRight.apply_to_game(game).unwrap();
    assert_eq!(image.canonical_key(), game.canonical_key());
    replayed.reset();
    assert_eq!(replayed.key(), played("freestyle:p=3", &[]).key());

    let mut taken_up = Match::new(game.clone(), vec![Seat::human(); 3]).unwrap();
    let outcome = taken_up.resign(seat(1)).unwrap().outcome;
    assert_eq!(outcome.unwrap().winner(), Some(seat(3)));
}

#[test]
fn a_seat_whose_flag_falls_leaves() {
    let controls = [10, 20, 30].map(|main| TimeControl::fischer(main * SECOND, SECOND));
    let refused = humans("freestyle:p=4", &[]).with_time_controls(controls);
    assert_eq!(
        refused.err(),
        Some(SetupError::ControlCount {
            seats: 4,
            controls: 3
        })
    );
    let mut table = humans("freestyle:p=3", &[])
        .with_time_controls(controls)
        .unwrap();
    let seconds = |table: &Match<Gomoku>| {
        [1, 2, 3].map(|it| table.status().clock(seat(it)).unwrap().time_left.as_secs())
    };

    let status = table.advance(100 * SECOND);
    assert_eq!(
        (status.to_move, status.departures[0].reason),
        (Some(seat(2)), Reason::Timeout)
    );
    table.advance(5 * SECOND);
    play_all(&mut table, &[(0, 0)]);
    assert_eq!(seconds(&table), [0, 16, 30]);
    let outcome = table.advance(30 * SECOND).outcome;
    assert_eq!(outcome, Some(Outcome::Win(seat(2), Reason::Timeout)));
    while table.undo().is_ok() {}
    assert_eq!(seconds(&table), [10, 20, 30]);
}

#[test]
fn a_draw_needs_every_seat_that_is_left() {
    let (offer, accept) = (Command::Offer(Offer::Draw), Command::Accept(Offer::Draw));
    let mut table = humans("freestyle:p=4", &[]);
    table.resign(seat(4)).unwrap();
    assert_eq!(send(&mut table, 1, offer.clone()), Ok(None));
    assert_eq!(send(&mut table, 2, accept.clone()), Ok(None));
    assert_eq!(
        send(&mut table, 2, Command::Decline(Offer::Draw)),
        Err(MatchError::NoOffer(Offer::Draw))
    );
    play_all(&mut table, &[(0, 0), (0, 1)]);
    assert_eq!(table.status().offers.len(), 2);

    let mut declined = table.clone();
    send(&mut declined, 3, Command::Decline(Offer::Draw)).unwrap();
    assert_eq!(
        send(&mut declined, 1, offer),
        Err(MatchError::AlreadyOffered(Offer::Draw))
    );
    assert_eq!(table.clone().play((0, 2).into()).unwrap().offers, []);
    assert_eq!(
        send(&mut table, 3, accept),
        Ok(Some(Outcome::Draw(Reason::Agreement)))
    );
}

#[test]
fn scores_and_clocks_follow_the_people_round_the_table() {
    let seats = ["A", "B", "C"].map(|name| Seat::human().with_name(name));
    let controls = [10, 20, 30].map(|main| TimeControl::per_turn(main * SECOND));
    let table = Match::new(played("freestyle:p=3", &[]), seats).unwrap();
    let mut table = table.with_time_controls(controls).unwrap();
    for (wins, beginner) in [(1, "B"), (2, "C"), (3, "A")] {
        table.adjudicate(table.seat_now(seat(2))).unwrap();
        table.next_round_rotated();
        let (status, b) = (table.status(), table.seat_now(seat(2)).unwrap());
        assert_eq!(
            [status.seats[0].name(), status.seats[b.index()].name()],
            [beginner, "B"]
        );
        assert_eq!(
            (
                status.scores.wins[b.index()],
                status.clock(b).unwrap().time_left
            ),
            (wins, 20 * SECOND)
        );
    }
    assert_eq!(table.seat_now(seat(4)), None);
}

#[cfg(feature = "ai")]
#[test]
fn a_computer_blocks_the_next_player_and_not_one_who_has_left() {
    use reihe::{Cell, Level};

    // Player 2 could make three in the top row, and player 3 in the bottom row.
    let mut cells = [0; 25];
    (cells[0], cells[1], cells[20], cells[21]) = (2, 2, 3, 3);
    let rules = "freestyle:5x5:n=3:p=3".parse().unwrap();
    let game = Gomoku::from_puzzle(rules, &cells, seat(1)).unwrap();
    for level in [Level::Three, Level::Medium, Level::Hard] {
        let seats = [Seat::computer(level), Seat::human(), Seat::human()];
        let mut table = Match::new(game.clone(), seats).unwrap().with_seed(1);
        table.resign(seat(2)).unwrap();
        let status = table.play_computer().unwrap();
        assert_eq!(
            status.game.history().last(),
            Some(Cell::new(4, 2)),
            "{level}"
        );
        assert_eq!(status.to_move, Some(seat(3)));
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_snapshot_has_every_clock_and_departure() {
    let mut table = humans("freestyle:p=3", &[])
        .with_clocks(SECOND, SECOND)
        .unwrap();
    let snapshot = serde_json::json!(table.resign(seat(2)).unwrap());
    assert_eq!(snapshot["clocks"][2]["main_ms"], 1000);
    let expected = serde_json::json!([{"seat": 2, "reason": "resignation", "ply": 0}]);
    assert_eq!(snapshot["departures"], expected);
}

#[test]
fn the_record_of_a_round_that_went_on_replays() {
    use reihe::record::{self, Format, Tree};

    for leaver in [1, 2, 3] {
        let mut table = humans("freestyle:p=3", &[(0, 0)]);
        table.resign(seat(leaver)).unwrap();
        play_all(&mut table, &[(0, 1), (0, 2), (0, 3), (0, 4)]);
        let sgf = Format::Sgf
            .write([&record::Record::from(&Tree::from(&table))])
            .unwrap();
        let tree = record::read("", &sgf, None).next().unwrap().unwrap();
        let replayed = tree.position(None).unwrap();
        assert_eq!(replayed.board().unwrap().cells(), table.game().cells());
        assert_eq!(replayed.to_move(), table.game().to_move());
    }
}
