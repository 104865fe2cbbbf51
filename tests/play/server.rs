//! Moves that name their seat and the status that they answer.

use reihe::{
    Cell, Gomoku, MoveError, Player,
    play::{Match, MatchError},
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
