//! The bag, spawning, inputs and the end.

use std::time::Duration;

use reihe::tetromino::{
    Ending, FallingBlocks, Input, MoveError, Playfield, Rotation, SetupError, Tetromino, Tile,
};

use crate::support::{ANTICLOCKWISE, CLOCKWISE, fill, game_with, hold, piece};

/// The first 70 pieces of a game, and the preview that was shown with each.
fn deals(seed: u64) -> (Vec<Tetromino>, Vec<[Tetromino; 5]>) {
    let mut game = FallingBlocks::with_field(&Playfield::new(150, 10).unwrap(), 1, seed).unwrap();
    let deal = |_| {
        let dealt = (piece(&game).tetromino, game.preview());
        game.play(Input::HardDrop).unwrap();
        dealt
    };
    (0..70).map(deal).unzip()
}

/// The default size with hidden rows, and blocks wherever `filled` says so.
fn tall(filled: impl Fn(i32, i32) -> bool) -> Playfield {
    fill(Playfield::with_hidden_rows(20, 10, 4).unwrap(), filled)
}

#[test]
fn a_seed_deals_the_same_pieces_in_every_release() {
    let letters = |seed| String::from_iter(deals(seed).0[..21].iter().map(Tetromino::to_string));
    assert_eq!(
        [letters(0), letters(7)],
        ["JSZIOLTOZIJSLTISJZLTO", "ZLTJSOIITJZSLOTSZOJIL"]
    );
}

#[test]
fn every_bag_holds_each_piece_once_and_the_preview_comes_true() {
    for seed in 0..20 {
        let (mut dealt, previews) = deals(seed);
        for (coming, preview) in dealt[1..].windows(5).zip(previews) {
            assert_eq!(coming, preview);
        }
        for bag in dealt.chunks_mut(7) {
            bag.sort();
            assert_eq!(bag, Tetromino::ALL);
        }
    }
}

#[test]
fn pieces_appear_in_the_middle_with_their_lowest_cells_in_view() {
    for tetromino in Tetromino::ALL {
        let piece = piece(&game_with(tetromino, &Playfield::default(), 1));
        let cols = piece.cells().map(|(_, col)| col);
        let expected = match tetromino {
            Tetromino::I => (3, 6),
            Tetromino::O => (4, 5),
            _ => (3, 5),
        };
        assert_eq!(
            (*cols.iter().min().unwrap(), *cols.iter().max().unwrap()),
            expected
        );
        assert_eq!((piece.rotation, piece.cells()[3].0), (Rotation::Spawn, 0));
    }
}

#[test]
fn every_piece_can_turn_on_the_smallest_field() {
    for tetromino in Tetromino::ALL {
        let mut game = game_with(tetromino, &Playfield::new(4, 4).unwrap(), 1);
        for rotation in Rotation::ALL.into_iter().rev() {
            game.play(ANTICLOCKWISE).unwrap();
            assert_eq!(piece(&game).rotation, rotation);
        }
    }
}

#[test]
fn the_hidden_rows_leave_room_for_the_highest_kick() {
    let mut game = game_with(Tetromino::I, &tall(|row, col| row == 0 && col > 0), 1);
    game.play(CLOCKWISE).unwrap();
    assert_eq!(piece(&game).cells(), [(-4, 6), (-3, 6), (-2, 6), (-1, 6)]);
}

#[test]
fn shifts_stop_at_the_frame_and_drops_at_the_ghost() {
    let mut game = game_with(Tetromino::O, &tall(|row, col| (row, col) == (12, 9)), 1);
    hold(&mut game, Input::Left);
    assert_eq!(game.ghost().unwrap().cells()[0], (18, 0));
    let refusal = game.play(Input::Left).unwrap_err();
    assert_eq!(refusal.to_string(), "the piece has no room to move left");

    hold(&mut game, Input::Right);
    let ghost = game.ghost().unwrap();
    assert_eq!(ghost.cells()[0], (10, 8));
    hold(&mut game, Input::SoftDrop);
    assert_eq!((piece(&game), game.locked_pieces()), (ghost, 0));
    game.play(Input::HardDrop).unwrap();
    assert_eq!(game.field().tile(10, 8), Tile::Block(Tetromino::O));
}

#[test]
fn a_piece_that_locks_out_of_view_ends_the_game() {
    let mut game = game_with(Tetromino::O, &tall(|row, col| row == 0 && col < 9), 1);
    hold(&mut game, Input::Left);
    game.play(Input::HardDrop).unwrap();
    assert_eq!(game.outcome(), Some(Ending::LockOut));
}

#[test]
fn lock_out_is_judged_before_rows_clear() {
    let field = tall(|row, col| (row, col) == (0, 4) || (row == -1 && col != 4 && col != 5));
    let mut game = game_with(Tetromino::O, &field, 1);
    game.play(Input::HardDrop).unwrap();
    assert_eq!((game.outcome(), game.lines()), (Some(Ending::LockOut), 1));
}

#[test]
fn a_piece_that_locks_partly_in_view_does_not_end_the_game() {
    let mut game = game_with(Tetromino::O, &tall(|row, col| row == 1 && col < 9), 1);
    hold(&mut game, Input::Left);
    game.play(Input::HardDrop).unwrap();
    assert_eq!(game.field().tile(-1, 0), Tile::Block(Tetromino::O));
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_block_in_the_way_of_the_next_piece_ends_the_game_for_good() {
    let mut game = game_with(Tetromino::O, &tall(|row, col| row == 1 && col < 9), 1);
    game.play(Input::HardDrop).unwrap();
    assert_eq!(game.outcome(), Some(Ending::BlockOut));
    assert_eq!(
        (game.piece(), game.ghost(), game.time_to_next_step()),
        (None, None, None)
    );
    assert_eq!(game.to_string(), game.field().to_string());

    let ended = game.clone();
    game.advance(Duration::MAX);
    let refusal = game.play(Input::HardDrop).unwrap_err();
    assert_eq!(refusal, MoveError::GameOver(Ending::BlockOut));
    assert_eq!(refusal.to_string(), "the game has ended by block out");
    assert_eq!(game, ended);
}

#[test]
fn a_game_can_be_blocked_from_the_start() {
    let game = game_with(Tetromino::T, &tall(|row, col| (row, col) == (-1, 4)), 1);
    assert_eq!(game.outcome(), Some(Ending::BlockOut));
}

#[test]
fn a_bad_level_or_a_full_row_is_refused() {
    for level in [0, 21, u32::MAX] {
        let game = FallingBlocks::with_field(&Playfield::default(), level, 0);
        assert_eq!(game, Err(SetupError::Level(level)));
    }
    let game = FallingBlocks::with_field(&tall(|row, _| row == 17), 1, 0);
    assert_eq!(game, Err(SetupError::FullRow(17)));
}

#[test]
fn a_game_displays_its_piece_and_ghost() {
    let field = fill(Playfield::new(4, 5).unwrap(), |row, col| {
        (row, col) == (3, 0)
    });
    let picture = "\
        #######\n\
        #     #\n\
        #     #\n\
        #     #\n\
        #  t  #\n\
        #.ttt.#\n\
        #.....#\n\
        #..:..#\n\
        #O:::.#\n\
        #######";
    assert_eq!(game_with(Tetromino::T, &field, 1).to_string(), picture);
}

#[test]
fn a_game_can_cross_threads() {
    let game = FallingBlocks::new(1);
    let copy = std::thread::scope(|scope| scope.spawn(|| game.clone()).join());
    assert_eq!(copy.unwrap(), game);
}
