//! Fields, games and strategies that several subjects use.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use reihe::tetromino::{FallingBlocks, Input, Piece, Playfield, Rotation, Tetromino, Turn};

pub const CLOCKWISE: Input = Input::Turn(Turn::Clockwise);
pub const ANTICLOCKWISE: Input = Input::Turn(Turn::Anticlockwise);

pub fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn pieces(place: impl Strategy<Value = i32> + Clone) -> impl Strategy<Value = Piece> {
    (
        select(&Tetromino::ALL),
        select(&Rotation::ALL),
        place.clone(),
        place,
    )
        .prop_map(|(tetromino, rotation, row, col)| Piece::new(tetromino, rotation, row, col))
}

/// `field` with a block wherever `filled` says so.
pub fn fill(mut field: Playfield, filled: impl Fn(i32, i32) -> bool) -> Playfield {
    for row in -(field.hidden_rows() as i32)..field.rows() as i32 {
        for col in (0..field.cols() as i32).filter(|&col| filled(row, col)) {
            field.set_block(row, col, Some(Tetromino::O)).unwrap();
        }
    }
    field
}

/// A game on `field` whose first piece is `first`.
pub fn game_with(first: Tetromino, field: &Playfield, level: u32) -> FallingBlocks {
    let deals_first = |&seed: &u64| piece(&FallingBlocks::new(seed)).tetromino == first;
    FallingBlocks::with_field(field, level, (0..).find(deals_first).unwrap()).unwrap()
}

pub fn piece(game: &FallingBlocks) -> Piece {
    game.piece().expect("the game runs")
}

/// Plays `input` until it is refused.
pub fn hold(game: &mut FallingBlocks, input: Input) {
    while game.play(input).is_ok() {}
}
