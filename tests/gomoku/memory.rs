//! What a game takes of the heap.

use allocation_counter::measure;
use reihe::{Game, Gomoku, Rules};

use crate::common::{Dice, SAMPLE_RULES, rules};

/// The bytes of a game in which so many moves were made, heap included.
fn bytes(rules: Rules, moves: usize) -> usize {
    let heap = measure(|| Dice::new(1).play(&mut Gomoku::with_rules(rules), moves));
    size_of::<Gomoku>() + heap.bytes_max as usize
}

#[test]
fn a_full_game_on_15x15_takes_under_4_kib() {
    assert!(bytes(rules("freestyle:n=16"), 225) < 4096);
}

#[test]
fn a_large_board_takes_about_8_bytes_a_cell_for_any_number_of_players() {
    for name in [
        "freestyle:150x150",
        "freestyle:150x150:p=255",
        "freestyle:64x64:p=255",
    ] {
        let rules = rules(name);
        assert!(
            bytes(rules, 1000) < 9 * rules.rows() * rules.cols(),
            "{name}"
        );
    }
}

#[test]
fn moves_undo_reset_and_clone_from_do_not_allocate() {
    for name in SAMPLE_RULES {
        let mut game = Gomoku::with_rules(rules(name));
        let (mut copy, mut dice) = (game.clone(), Dice::new(1));
        let heap = measure(|| {
            dice.play(&mut copy, usize::MAX);
            game.clone_from(&copy);
            game.undo();
            game.reset();
            dice.play(&mut game, usize::MAX);
        });
        assert_eq!(heap.count_total, 0, "{name}");
    }
}
