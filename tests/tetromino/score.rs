//! Points and levels.

use std::time::Duration;

use reihe::tetromino::{FallingBlocks, Input, Playfield, Tetromino};

use crate::support::{CLOCKWISE, fill, game_with, hold, piece};

#[test]
fn drops_score_by_the_row_at_any_level() {
    let mut game = game_with(Tetromino::T, &Playfield::default(), 5);
    for _ in 0..4 {
        game.play(Input::SoftDrop).unwrap();
    }
    assert_eq!(game.score(), 4);
    game.play(Input::HardDrop).unwrap();
    assert_eq!(game.score(), 4 + 2 * 15);
}

#[test]
fn cleared_rows_score_by_the_level() {
    for (lines, points) in [(0, 0), (1, 100), (2, 300), (3, 500), (4, 800)] {
        let well = fill(Playfield::default(), |row, col| {
            row >= 20 - lines && col != 5
        });
        let mut game = game_with(Tetromino::I, &well, 3);
        game.play(CLOCKWISE).unwrap();
        game.advance(Duration::from_millis(17 * 618 + 500));
        assert_eq!((game.lines(), game.score()), (lines as u32, 3 * points));
    }
}

/// Drops the piece upright into the well in column 0 and returns the points for the cleared rows.
fn drop_into_well(game: &mut FallingBlocks) -> u64 {
    game.play(CLOCKWISE).unwrap();
    hold(game, Input::Left);
    let rows = game.ghost().unwrap().row - piece(game).row;
    let before = game.score() + 2 * rows as u64;
    game.play(Input::HardDrop).unwrap();
    game.score() - before
}

/// Plays until `count` I pieces have gone down a well beside a stack, putting the others on top of
/// the stack. A row in `gaps` has a second hole. Returns the points for each I.
fn play_well(level: u32, count: usize, gaps: &[i32]) -> (FallingBlocks, Vec<u64>) {
    let filled = |row, col| row >= 200 && col > 0 && !(col == 9 && gaps.contains(&row));
    let field = fill(Playfield::new(260, 10).unwrap(), filled);
    let mut game = FallingBlocks::with_field(&field, level, 0).unwrap();
    let mut points = Vec::new();
    while points.len() < count {
        if piece(&game).tetromino == Tetromino::I {
            points.push(drop_into_well(&mut game));
        } else {
            game.play(Input::HardDrop).unwrap();
        }
    }
    (game, points)
}

#[test]
fn four_rows_after_four_score_half_as_much_again_at_the_level_before_the_clear() {
    let (game, points) = play_well(1, 6, &[]);
    assert_eq!(points, [800, 1200, 1200, 2 * 1200, 2 * 1200, 3 * 1200]);
    assert_eq!((game.lines(), game.level()), (24, 3));
}

#[test]
fn a_smaller_clear_ends_the_bonus() {
    let (_, points) = play_well(1, 4, &[255]);
    assert_eq!(points, [800, 500, 800, 2 * 1200]);
}

#[test]
fn the_speed_rises_with_the_level_up_to_20() {
    for (count, level, micros) in [(2, 19, 824), (3, 20, 455), (15, 25, 455)] {
        let (game, _) = play_well(19, count, &[]);
        assert_eq!(game.level(), level);
        assert_eq!(
            game.time_to_next_step(),
            Some(Duration::from_micros(micros))
        );
    }
}
