//! The defining methods, their errors, and faults known from other libraries.

use reihe::{Cell, CountError, Game, Gomoku, MoveError, Outcome, Player, Reason, RulesError};

use crate::common::{DRAWN_GAME, WIN_ON_LAST_CELL, cells, played};

#[test]
fn display_shows_a_line_per_row() {
    let game = played("tic-tac-toe", &[(1, 1), (0, 2)]);
    assert_eq!(game.to_string(), "_ _ 2\n_ 1 _\n_ _ _");
    assert_eq!(game.cells(), [0, 0, 2, 0, 1, 0, 0, 0, 0]);
}

#[test]
fn display_aligns_the_numbers_of_many_players() {
    let moves: Vec<_> = (0..10).map(|at| (at / 6, at % 6)).collect();
    let game = played("freestyle:2x6:p=10", &moves);
    assert_eq!(game.to_string(), " 1  2  3  4  5  6\n 7  8  9 10  _  _");
}

#[test]
fn zaehle_counts_from_the_cell_in_one_direction() {
    let game = played("freestyle:4x5", &[(3, 0), (0, 0), (2, 1), (0, 1), (1, 2)]);
    assert_eq!(game.zaehle(3, 0, -1, 1), Ok(3));
    assert_eq!(game.zaehle(2, 1, -1, 1), Ok(2));
    assert_eq!(game.zaehle(2, 1, 0, 1), Ok(1));
    assert_eq!(game.zaehle(3, 1, 0, 1), Ok(4), "free cells are equal");
}

#[test]
fn the_turn_passes_on_after_a_win() {
    let mut game = played("tic-tac-toe", &[(0, 0), (1, 0), (0, 2), (1, 1)]);
    assert_eq!(game.setze(0, 1), Ok(true));
    assert_eq!(game.naechster(), 2);
    assert_eq!([0, 1, 2].map(|col| game.istReihe(0, col)), [Ok(true); 3]);
    assert_eq!([1, 2].map(|row| game.istReihe(row, 1)), [Ok(false); 2]);
    assert_eq!(game.setze(2, 2), Err(MoveError::GameOver));
}

#[test]
fn a_win_on_the_last_cell_is_no_draw_and_undo_leaves_nothing_of_it() {
    let mut game = played("tic-tac-toe", &WIN_ON_LAST_CELL);
    assert_eq!(
        game.outcome(),
        Some(Outcome::Win(Player::FIRST, Reason::Row))
    );
    assert!(game.winning_cells().eq(cells(&[(0, 0), (1, 1), (2, 2)])));

    assert_eq!(game.undo(), Some(Cell::new(2, 2)));
    assert_eq!((game.outcome(), game.naechster()), (None, 1));
    assert_eq!(game.winning_cells().count(), 0);
    assert_eq!(
        game.key(),
        played("tic-tac-toe", &WIN_ON_LAST_CELL[..8]).key()
    );
}

#[test]
fn a_full_board_is_a_draw() {
    let game = played("tic-tac-toe", &DRAWN_GAME);
    assert_eq!(game.outcome(), Some(Outcome::Draw(Reason::FullBoard)));
}

#[test]
fn a_row_does_not_wrap_round_the_edge() {
    let black = [(0, 12), (0, 13), (0, 14), (1, 0), (1, 1)];
    let moves = (0..5).flat_map(|turn| [black[turn], (9, 2 * turn)]);
    let game = played("freestyle", &moves.take(9).collect::<Vec<_>>());
    assert_eq!(game.outcome(), None);
    assert_eq!(game.zaehle(0, 12, 0, 1), Ok(3));
}

#[test]
fn a_refused_move_names_its_cause_and_costs_no_turn() {
    let mut game = played("connect-four", &[]);
    (0..6).for_each(|_| assert_eq!(game.drop_in(2), Ok(false)));
    let before = game.clone();
    assert_eq!(game.drop_in(2), Err(MoveError::ColumnFull(2)));
    assert_eq!(game.drop_in(7), Err(MoveError::NoSuchColumn(7)));
    assert_eq!(game.setze(5, 2), Err(MoveError::Occupied(Cell::new(5, 2))));
    assert_eq!(game.setze(4, 0), Err(MoveError::Floating(Cell::new(4, 0))));
    for (i, j) in [(6, 0), (0, 7), (usize::MAX, usize::MAX)] {
        assert_eq!(game.setze(i, j), Err(MoveError::OffBoard(Cell::new(i, j))));
    }
    assert_eq!((&game, game.naechster()), (&before, 1));
    assert_eq!(
        played("tic-tac-toe", &[]).drop_in(0),
        Err(MoveError::NoGravity)
    );
}

#[test]
fn a_bad_question_names_its_cause() {
    let game = played("tic-tac-toe", &[]);
    assert_eq!(game.zaehle(0, 0, 0, 0), Err(CountError::ZeroStep));
    for (i, j) in [
        (2, 0),
        (0, 2),
        (-2, 1),
        (1, 3),
        (i32::MAX, 0),
        (0, i32::MIN),
    ] {
        assert_eq!(game.zaehle(0, 0, i, j), Err(CountError::LongStep(i, j)));
    }
    assert_eq!(
        game.zaehle(0, 3, 0, 1),
        Err(CountError::OffBoard(Cell::new(0, 3)))
    );
    assert_eq!(
        game.istReihe(3, 0),
        Err(CountError::OffBoard(Cell::new(3, 0)))
    );
}

#[test]
fn numbers_are_refused_past_their_limits() {
    let error = |[z, s, n, p]: [usize; 4]| Gomoku::new(z, s, n, p).unwrap_err();
    for zero in [[0, 3, 3, 2], [3, 0, 3, 2], [3, 3, 0, 2], [3, 3, 3, 0]] {
        assert!(matches!(error(zero), RulesError::Zero { .. }));
    }
    for (numbers, message) in [
        ([1025, 3, 3, 2], "1025 rows are too many; the limit is 1024"),
        (
            [3, 1025, 3, 2],
            "1025 columns are too many; the limit is 1024",
        ),
        ([3, 3, 3, 256], "256 players are too many; the limit is 255"),
    ] {
        assert_eq!(error(numbers).to_string(), message);
    }
}

#[test]
fn extreme_numbers_make_a_game() {
    assert_eq!(Gomoku::new(1, 1, 1, 1).unwrap().setze(0, 0), Ok(true));

    let mut game = Gomoku::new(1024, 1024, usize::MAX, 255).unwrap();
    (0..256).for_each(|row| assert_eq!(game.setze(1023 - row, 1023), Ok(false)));
    assert_eq!(game.naechster(), 2);
    assert_eq!(game.zaehle(0, 0, 1, 0), Ok(1024));
}

#[test]
fn keys_are_pinned_and_tell_rules_apart() {
    let keys =
        ["tic-tac-toe", "freestyle", "renju"].map(|name| played(name, &[(1, 1), (0, 2)]).key());
    assert_eq!(
        keys,
        [
            0xE031_A8C3_8B00_6327,
            0x48F5_8023_F942_A373,
            0xAD24_DF98_95C8_6342
        ]
    );
}
