//! Commands that name their seat and the status that they answer.

use reihe::{
    Cell, Gomoku, MoveError, Outcome, Player, Reason,
    play::{Command, Match, MatchError, Offer},
};

use crate::humans;

const CORNER: Cell = Cell::new(0, 0);

fn refusal(table: &mut Match<Gomoku>, seat: Player, revision: u64) -> MatchError<MoveError> {
    table.submit(seat, revision, Cell::new(2, 2)).unwrap_err()
}

#[test]
fn a_late_or_misplaced_move_is_refused_with_the_reason() {
    let (first, second) = (Player::FIRST, Player::SECOND);
    let mut table = humans("tic-tac-toe", &[]);
    let start = table.status().revision;
    assert_eq!(
        refusal(&mut table, second, start),
        MatchError::OutOfTurn {
            seat: second,
            to_move: first
        }
    );
    assert_eq!(
        refusal(&mut table, first, u64::MAX),
        MatchError::UnknownRevision(u64::MAX)
    );

    table.submit(first, start, CORNER).unwrap();
    assert_eq!(
        refusal(&mut table, first, start),
        MatchError::AlreadyAnswered
    );

    let after_undo = table.undo().unwrap().revision;
    assert_eq!(refusal(&mut table, first, start), MatchError::BeforeUndo);

    table.resign(second).unwrap();
    assert_eq!(
        refusal(&mut table, first, after_undo),
        MatchError::RoundOver
    );

    let new_round = table.next_round().revision;
    assert_eq!(
        refusal(&mut table, first, after_undo),
        MatchError::EarlierRound
    );
    assert!(table.submit(first, new_round, CORNER).is_ok());
}

#[test]
fn a_stone_sent_twice_is_not_taken_for_the_turns_second() {
    let mut table = humans("connect6", &[(9, 9)]);
    let revision = table.status().revision;
    table.submit(Player::SECOND, revision, CORNER).unwrap();
    assert_eq!(
        refusal(&mut table, Player::SECOND, revision),
        MatchError::AlreadyAnswered
    );
}

/// Sends a command that answers the present status.
fn send(
    table: &mut Match<Gomoku>,
    seat: u8,
    command: Command<Cell>,
) -> Option<MatchError<MoveError>> {
    let revision = table.status().revision;
    (table.command(Player::new(seat).unwrap(), revision, command)).err()
}

#[test]
fn an_offer_leaves_a_move_in_flight_good_and_lapses_with_it() {
    for offer in [Offer::Draw, Offer::TakeBack] {
        let mut table = humans("renju", &[(7, 7)]);
        let seen = table.status().revision;
        assert_eq!(send(&mut table, 1, Command::Offer(offer)), None);
        assert_eq!(table.status().offers, [(Player::FIRST, offer)]);
        let status = table.submit(Player::SECOND, seen, CORNER).unwrap();
        assert_eq!(status.offers, []);
        let late = table.command(Player::SECOND, seen, Command::Accept(offer));
        assert_eq!(late.unwrap_err(), MatchError::AlreadyAnswered);
        let lapsed = send(&mut table, 2, Command::Accept(offer));
        assert_eq!(lapsed, Some(MatchError::NoOffer(offer)));
    }
}

#[test]
fn a_declined_offer_cannot_be_repeated_before_the_next_move() {
    let (mut table, draw) = (humans("renju", &[]), Offer::Draw);
    for (seat, command, error) in [
        (1, Command::Offer(draw), None),
        (1, Command::Accept(draw), Some(MatchError::NoOffer(draw))),
        (2, Command::Decline(draw), None),
        (
            1,
            Command::Offer(draw),
            Some(MatchError::AlreadyOffered(draw)),
        ),
        (2, Command::Accept(draw), Some(MatchError::NoOffer(draw))),
        (1, Command::Play(CORNER), None),
        (1, Command::Offer(draw), None),
        (2, Command::Offer(draw), None),
    ] {
        assert_eq!(
            send(&mut table, seat, command.clone()),
            error,
            "{command:?}"
        );
    }
    let outcome = table.status().outcome;
    assert_eq!(outcome, Some(Outcome::Draw(Reason::Agreement)));
}

#[test]
fn without_take_backs_moves_and_results_are_final() {
    let mut table = humans("renju", &[(7, 7), (7, 8)]);
    table.undo().unwrap();
    let mut table = table.without_take_backs();
    let refusal = Some(MatchError::NoTakeBacks);
    assert_eq!(table.redo().err(), refusal);
    assert_eq!(table.undo_turn(Player::FIRST).err(), refusal);
    assert_eq!(
        send(&mut table, 1, Command::Offer(Offer::TakeBack)),
        refusal
    );
    assert!(!table.resign(Player::FIRST).unwrap().can_undo);
    assert_eq!(table.undo().err(), refusal);
}

#[test]
fn an_abort_scores_nothing_and_must_come_before_every_seat_has_moved() {
    let mut table = humans("freestyle:p=3", &[(0, 0), (0, 1)]);
    assert_eq!(send(&mut table, 2, Command::Abort), None);
    let status = table.status();
    assert_eq!(
        (status.is_aborted, status.to_move, status.outcome),
        (true, None, None)
    );
    assert_eq!(table.play((0, 2).into()).err(), Some(MatchError::RoundOver));
    assert_eq!(table.next_round().scores.draws, 0);

    let mut table = humans("freestyle:p=3", &[(0, 0), (0, 1), (0, 2)]);
    assert_eq!(table.abort().err(), Some(MatchError::TooLateToAbort));
}

#[test]
fn three_seats_can_be_adjudicated_but_request_no_take_back() {
    let mut table = humans("freestyle:p=3", &[(0, 0)]);
    let refusal = Some(MatchError::NeedsTwoSeats(3));
    assert_eq!(
        send(&mut table, 1, Command::Offer(Offer::TakeBack)),
        refusal
    );
    let nobody = Player::new(4).unwrap();
    let refusal = Some(MatchError::NoSuchPlayer(nobody));
    assert_eq!(table.adjudicate(Some(nobody)).err(), refusal);
    let status = table.adjudicate(Player::new(3)).unwrap();
    assert_eq!(status.scores.wins, [0, 0, 1]);
}
