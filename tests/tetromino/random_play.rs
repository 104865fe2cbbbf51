//! What holds for any inputs at any times.

use std::time::Duration;

use proptest::{collection::vec, prelude::*, sample::select, test_runner::TestRunner};
use reihe::tetromino::{FallingBlocks, Input, Playfield};

use crate::support::{ANTICLOCKWISE, CLOCKWISE, config};

/// Narrow fields, on which random play clears rows.
fn games() -> impl Strategy<Value = FallingBlocks> {
    (4..40usize, 4..8usize, 1..=20u32, any::<u64>()).prop_map(|(rows, cols, level, seed)| {
        FallingBlocks::with_field(&Playfield::new(rows, cols).unwrap(), level, seed).unwrap()
    })
}

/// Inputs, each with the time before it. Round times often hit a step exactly.
fn scripts() -> impl Strategy<Value = Vec<(Duration, Input)>> {
    let time = prop_oneof![
        20 => (0..50_000_000u64).prop_map(Duration::from_nanos),
        3 => (0..5u64).prop_map(|quarters| Duration::from_millis(250 * quarters)),
        1 => (0..3_000_000u64).prop_map(Duration::from_micros),
    ];
    let input = prop_oneof![
        20 => select(&[Input::Left, Input::Right, Input::SoftDrop, CLOCKWISE, ANTICLOCKWISE]),
        1 => Just(Input::HardDrop),
    ];
    vec((time, input), 300)
}

/// The same blocks on a new field, whose collision index owes nothing to locks and clears.
fn rebuilt(field: &Playfield) -> Playfield {
    let mut copy =
        Playfield::with_hidden_rows(field.rows(), field.cols(), field.hidden_rows()).unwrap();
    for ((row, col), tetromino) in field.blocks() {
        copy.set_block(row, col, Some(tetromino)).unwrap();
    }
    copy
}

fn check_invariants(game: &FallingBlocks) {
    let field = game.field();
    let cleared = game.lines() as usize * field.cols();
    assert_eq!(
        field.blocks().count() + cleared,
        4 * game.locked_pieces() as usize
    );
    assert_eq!(field.full_rows().next(), None);
    assert_eq!(game.piece().is_none(), game.outcome().is_some());
    assert_eq!(
        game.ghost(),
        game.piece().map(|piece| field.landing(piece).unwrap())
    );
    assert_ne!(game.time_to_next_step(), Some(Duration::ZERO));
}

#[test]
fn blocks_are_conserved_and_refusals_change_nothing() {
    let lines = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config(200)).run(&(games(), scripts()), |(mut game, script)| {
        for (time, input) in script {
            game.advance(time);
            check_invariants(&game);
            let before = game.clone();
            if game.play(input).is_err() {
                prop_assert_eq!(&game, &before);
            }
            check_invariants(&game);
        }
        prop_assert_eq!(game.field(), &rebuilt(game.field()));
        lines.set(lines.get() + game.lines());
        Ok(())
    });
    outcome.unwrap();
    assert!(lines.get() > 50, "only {} rows were cleared", lines.get());
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn slicing_time_changes_nothing(
        mut whole in games(),
        script in scripts(),
        frames in vec((0..40_000_000u64).prop_map(Duration::from_nanos), 8),
    ) {
        let (mut by_frame, mut by_step) = (whole.clone(), whole.clone());
        let mut frames = frames.into_iter().chain([Duration::ZERO]).cycle();
        for (time, input) in script {
            whole.advance(time);
            advance_in_slices(&mut by_frame, time, |_| frames.next());
            advance_in_slices(&mut by_step, time, FallingBlocks::time_to_next_step);
            let played = whole.play(input);
            for sliced in [&mut by_frame, &mut by_step] {
                prop_assert_eq!(sliced.play(input), played);
                prop_assert_eq!(&*sliced, &whole);
            }
        }
    }
}

fn advance_in_slices(
    game: &mut FallingBlocks,
    mut time: Duration,
    mut next_slice: impl FnMut(&FallingBlocks) -> Option<Duration>,
) {
    while !time.is_zero() {
        let slice = next_slice(game).map_or(time, |slice| slice.min(time));
        game.advance(slice);
        time -= slice;
    }
}
