//! Scores, endings and undo.

use reihe::{
    Cell, Gomoku, Level, MoveError, Outcome, Player, Reason,
    play::{Match, MatchError, Seat},
};

use crate::{
    common::{DRAWN_GAME, WIN_ON_LAST_CELL, played},
    humans, play_all,
};

/// The wins of both seats, and the draws.
fn scores(table: &Match<Gomoku>) -> [u32; 3] {
    let scores = table.status().scores;
    [scores.wins[0], scores.wins[1], scores.draws]
}

#[test]
fn results_add_up_once_and_go_with_their_final_move() {
    let mut table = humans("tic-tac-toe", &WIN_ON_LAST_CELL);
    assert_eq!(
        (
            table.status().to_move,
            table.status().winning_cells().count()
        ),
        (None, 3)
    );
    assert_eq!(
        table.play(Cell::new(0, 0)).unwrap_err(),
        MatchError::RoundOver
    );
    assert_eq!(scores(&table), [1, 0, 0]);
    table.undo().unwrap();
    assert_eq!(scores(&table), [0, 0, 0]);
    table.redo().unwrap();

    table.next_round();
    play_all(&mut table, &DRAWN_GAME);
    table.next_round();
    play_all(&mut table, &DRAWN_GAME[..3]);
    assert!(!table.next_round().can_undo);
    assert_eq!(scores(&table), [1, 0, 1]);
}

#[test]
fn a_result_from_before_a_reset_is_not_counted_or_taken_back() {
    let mut table = humans("tic-tac-toe", &WIN_ON_LAST_CELL);
    table.reset_scores();
    assert_eq!(table.clone().next_round().scores.wins, [0, 0]);
    table.undo().unwrap();
    assert_eq!(scores(&table), [0, 0, 0]);
    table.redo().unwrap();
    assert_eq!(scores(&table), [1, 0, 0]);
}

#[test]
fn a_refused_move_costs_no_turn() {
    let mut table = humans("tic-tac-toe", &[(1, 1)]);
    let (revision, centre) = (table.status().revision, Cell::new(1, 1));
    assert_eq!(
        table.play(centre).unwrap_err(),
        MatchError::Illegal(MoveError::Occupied(centre))
    );
    assert_eq!(
        (table.status().to_move, table.status().revision),
        (Some(Player::SECOND), revision)
    );
}

#[test]
fn a_new_move_ends_the_chance_to_redo() {
    let mut table = humans("tic-tac-toe", &[(1, 1)]);
    assert!(table.undo().unwrap().can_redo);
    assert_eq!(table.undo().unwrap_err(), MatchError::NothingToUndo);
    play_all(&mut table, &[(0, 0)]);
    assert_eq!(table.redo().unwrap_err(), MatchError::NothingToRedo);
}

#[test]
fn moves_from_before_the_match_can_be_undone() {
    let game = played("tic-tac-toe", &[(1, 1), (0, 0)]);
    let mut table = Match::new(game, [Seat::human(), Seat::human()]).unwrap();
    assert_eq!(table.undo().unwrap().game.history().len(), 1);
    assert_eq!(table.next_round().game.history().len(), 0);
}

#[test]
fn undo_turn_goes_back_to_the_start_of_the_seats_last_turn() {
    let moves: Vec<_> = (0..6).map(|col| (0, col)).collect();
    for (name, count, seat, left) in [
        ("freestyle", 4, 1, Some(2)),
        ("freestyle", 3, 1, Some(2)),
        ("freestyle", 1, 2, None),
        ("freestyle:p=3", 6, 1, Some(3)),
        ("freestyle:p=1", 3, 1, Some(2)),
        ("connect6", 5, 2, Some(1)),
        ("connect6", 6, 2, Some(5)),
    ] {
        let mut table = humans(name, &moves[..count]);
        let status = table.undo_turn(Player::new(seat).unwrap());
        assert_eq!(
            status.ok().map(|status| status.game.history().len()),
            left,
            "{name} {count}"
        );
    }
}

#[test]
fn the_last_human_mover_is_found_behind_the_computers() {
    let computer = Seat::computer(Level::Easy);
    let seats = [computer.clone(), Seat::human(), computer, Seat::human()];
    for (count, human) in [(1, 0), (2, 2), (3, 2), (4, 4), (5, 4), (6, 2)] {
        let moves: Vec<_> = (0..count).map(|col| (0, col)).collect();
        let table = Match::new(played("freestyle:p=4", &moves), seats.clone());
        assert_eq!(table.unwrap().last_human_mover(), Player::new(human));
    }
}

#[test]
fn a_resignation_or_an_agreed_draw_ends_the_round_until_it_is_undone() {
    let mut table = humans("tic-tac-toe", &[(1, 1)]);
    let outcome = table.resign(Player::FIRST).unwrap().outcome;
    assert_eq!(
        outcome,
        Some(Outcome::Win(Player::SECOND, Reason::Resignation))
    );
    assert_eq!(table.agree_draw().unwrap_err(), MatchError::RoundOver);
    assert_eq!(scores(&table), [0, 1, 0]);

    assert_eq!(table.undo().unwrap().game.history().len(), 1);
    assert_eq!(table.claim_draw().unwrap_err(), MatchError::NoDrawToClaim);
    assert_eq!(
        table.agree_draw().unwrap().outcome,
        Some(Outcome::Draw(Reason::Agreement))
    );
    assert_eq!(scores(&table), [0, 0, 1]);
}

#[test]
fn resignation_needs_a_seat_and_an_opponent() {
    let error = humans("freestyle:p=1", &[])
        .resign(Player::FIRST)
        .unwrap_err();
    assert_eq!(error, MatchError::NoOpponent);
    let third = Player::new(3).unwrap();
    assert_eq!(
        humans("freestyle", &[]).resign(third).unwrap_err(),
        MatchError::NoSuchPlayer(third)
    );
}

#[cfg(feature = "chess")]
#[test]
fn a_repetition_in_chess_can_be_claimed() {
    let mut table = Match::new(reihe::chess::Chess::new(), [Seat::human(), Seat::human()]).unwrap();
    for mv in ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2) {
        assert_eq!(table.claim_draw().unwrap_err(), MatchError::NoDrawToClaim);
        table.play(mv.parse().unwrap()).unwrap();
    }
    let outcome = table.claim_draw().unwrap().outcome;
    assert_eq!(outcome, Some(Outcome::Draw(Reason::ThreefoldRepetition)));
}

#[test]
fn a_take_back_by_a_seat_that_has_not_moved_leaves_the_result() {
    let mut table = humans("tic-tac-toe", &[(0, 0)]);
    let revision = table.resign(Player::FIRST).unwrap().revision;
    assert_eq!(
        table.undo_turn(Player::SECOND).unwrap_err(),
        MatchError::NothingToUndo
    );
    let status = table.status();
    assert_eq!(
        (status.scores.wins, status.revision),
        (vec![0, 1], revision)
    );
}
