//! Gravity and the lock delay.

use std::time::Duration;

use reihe::tetromino::{FallingBlocks, Input, Playfield, Tetromino};

use crate::support::{ANTICLOCKWISE, CLOCKWISE, fill, game_with, hold, piece};

const NANOSECOND: Duration = Duration::from_nanos(1);

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// A game whose first piece has just been dropped softly on to `field`.
fn resting(first: Tetromino, field: &Playfield) -> FallingBlocks {
    let mut game = game_with(first, field, 1);
    hold(&mut game, Input::SoftDrop);
    game
}

/// Shifts the piece to and fro, first to the left, with a `pause` before each shift.
fn wiggle(game: &mut FallingBlocks, shifts: usize, pause: Duration) {
    for input in [Input::Left, Input::Right].into_iter().cycle().take(shifts) {
        game.advance(pause);
        game.play(input).unwrap();
    }
}

#[track_caller]
fn assert_locks_after(game: &mut FallingBlocks, time: Duration) {
    game.advance(time - NANOSECOND);
    assert_eq!(game.locked_pieces(), 0, "too early");
    game.advance(NANOSECOND);
    assert_eq!(game.locked_pieces(), 1, "too late");
}

#[test]
fn gravity_follows_the_formula_at_every_level() {
    for level in 1..=20 {
        let seconds = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        let per_row = Duration::from_micros((seconds * 1e6).round() as u64);
        let mut game = game_with(Tetromino::T, &Playfield::default(), level);
        let start = piece(&game);
        assert_eq!(game.time_to_next_step(), Some(per_row));
        game.advance(3 * per_row - NANOSECOND);
        assert_eq!(piece(&game), start.shifted(2, 0));
        game.advance(NANOSECOND);
        assert_eq!((piece(&game), game.score()), (start.shifted(3, 0), 0));
    }
}

#[test]
fn a_soft_drop_restarts_gravity_and_a_shift_does_not() {
    let mut game = FallingBlocks::new(0);
    wiggle(&mut game, 2, ms(300));
    assert_eq!(game.time_to_next_step(), Some(ms(400)));
    game.play(Input::SoftDrop).unwrap();
    assert_eq!(game.time_to_next_step(), Some(ms(1000)));
}

#[test]
fn a_piece_locks_half_a_second_after_it_lands() {
    assert_locks_after(&mut FallingBlocks::new(0), ms(19_500));
    assert_locks_after(&mut resting(Tetromino::T, &Playfield::default()), ms(500));
}

#[test]
fn a_refused_input_does_not_restart_the_delay() {
    let mut game = resting(Tetromino::O, &Playfield::default());
    hold(&mut game, Input::Left);
    game.advance(ms(400));
    assert!(game.play(Input::Left).is_err() && game.play(Input::SoftDrop).is_err());
    assert_locks_after(&mut game, ms(100));
}

#[test]
fn shifts_and_turns_together_restart_the_delay_15_times() {
    let mut game = resting(Tetromino::O, &Playfield::default());
    wiggle(&mut game, 14, ms(400));
    for _ in 0..2 {
        game.advance(ms(400));
        game.play(CLOCKWISE).unwrap();
    }
    assert_locks_after(&mut game, ms(100));
}

#[test]
fn a_new_lowest_row_gives_the_restarts_back() {
    let ledge = fill(Playfield::default(), |row, col| row == 19 && col < 5);
    let mut game = resting(Tetromino::O, &ledge);
    wiggle(&mut game, 16, ms(400));
    game.play(Input::Right).unwrap();
    game.advance(ms(1000));
    assert_eq!(game.piece(), game.ghost());

    game.play(Input::Right).unwrap();
    wiggle(&mut game, 14, ms(400));
    assert_locks_after(&mut game, ms(500));
}

#[test]
fn any_number_of_moves_in_free_fall_locks_nothing() {
    let mut game = FallingBlocks::new(0);
    wiggle(&mut game, 40, ms(1));
    for _ in 0..40 {
        game.play(CLOCKWISE).unwrap();
    }
    assert_locks_after(&mut game, ms(19_460));
}

#[test]
fn kicks_off_the_floor_cannot_keep_a_piece_in_the_air() {
    let mut game = game_with(Tetromino::I, &Playfield::default(), 1);
    for _ in 0..200 {
        // One row above the floor this pair of turns lifts the piece, which so never rests.
        if piece(&game).row == 17 {
            game.play(CLOCKWISE).unwrap();
            game.play(ANTICLOCKWISE).unwrap();
            hold(&mut game, Input::Left);
            assert!(piece(&game).row < 17);
        }
        game.advance(ms(1000));
        if game.locked_pieces() > 0 {
            break;
        }
    }
    let rows = game.field().blocks().map(|((row, _), _)| row);
    assert_eq!(Vec::from_iter(rows), [19; 4]);
}

#[test]
fn touching_the_floor_for_an_instant_does_not_hold_up_gravity() {
    let mut game = game_with(Tetromino::T, &Playfield::default(), 1);
    game.advance(ms(18_900));
    game.play(CLOCKWISE).unwrap();
    assert_eq!(game.piece(), game.ghost());
    game.play(ANTICLOCKWISE).unwrap();
    assert_locks_after(&mut game, ms(100 + 500));
}

#[test]
fn the_longest_time_ends_the_game() {
    for (rows, cols) in [(4, 4), (20, 10), (1000, 4), (4, 1000)] {
        let mut game = game_with(Tetromino::I, &Playfield::new(rows, cols).unwrap(), 1);
        game.advance(Duration::MAX);
        assert!(game.outcome().is_some());
    }
}
