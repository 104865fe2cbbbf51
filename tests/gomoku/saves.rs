//! Games saved with serde.

use reihe::{Game, Gomoku, Player};

use crate::common::{Dice, SAMPLE_RULES, grid, played, rules};

const VERSION_1: &str = include_str!("../data/gomoku-v1.json");

fn through_both_formats(game: &Gomoku) -> Gomoku {
    let loaded: Gomoku = serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap();
    postcard::from_bytes(&postcard::to_allocvec(&loaded).unwrap()).unwrap()
}

#[test]
fn version_1_loads_for_good() {
    let mut expected =
        Gomoku::from_cells(rules("connect6:3x4:n=3"), &grid("X... .O.. ....")).unwrap();
    expected.setze(2, 3).unwrap();
    expected.setze(0, 1).unwrap();
    let compact = include_bytes!("../data/gomoku-v1.postcard");
    assert_eq!(serde_json::from_str::<Gomoku>(VERSION_1).unwrap(), expected);
    assert_eq!(postcard::from_bytes::<Gomoku>(compact).unwrap(), expected);
}

#[test]
fn games_set_ups_and_puzzles_come_back_whole() {
    for (seed, rules) in (0..).zip(SAMPLE_RULES.map(rules).repeat(6)) {
        let (mut game, mut dice) = (Gomoku::with_rules(rules), Dice::new(seed));
        dice.play(&mut game, seed as usize % 7);
        let set_up = Gomoku::from_cells(rules, game.cells()).unwrap();
        let puzzle = Gomoku::from_puzzle(rules, game.cells(), game.to_move().next(rules.players()));
        for mut game in [game, set_up, puzzle.unwrap()] {
            dice.play(&mut game, seed as usize % 40);
            let loaded = through_both_formats(&game);
            assert_eq!(
                (&loaded, loaded.key(), loaded.outcome()),
                (&game, game.key(), game.outcome())
            );
        }
    }
}

#[test]
fn a_half_played_turn_is_kept() {
    let game = played("connect6", &[(9, 9), (0, 0)]);
    let mut loaded = through_both_formats(&game);
    assert_eq!(
        (loaded.to_move(), loaded.stones_left(), loaded.key()),
        (Player::SECOND, 1, game.key())
    );
    assert_eq!(
        (loaded.undo(), loaded.stones_left()),
        (Some((0, 0).into()), 2)
    );
}

#[test]
fn tampered_data_is_refused_with_the_cause() {
    for (from, to, cause) in [
        (
            "\"version\": 1",
            "\"version\": 3, \"new\": 0",
            "unknown format version 3",
        ),
        ("3x4", "3x4000", "4000 columns are too many"),
        ("3x4", "4x4", "the board has 16 cells"),
        ("[0, 1]", "[0, 0]", "move 2: cell (0, 0) is occupied"),
        ("[2, 3]", "[3, 3]", "move 1: cell (3, 3) is off the board"),
        ("\"to_move\": 2", "\"to_move\": 3", "no player 3"),
        (
            "\"to_move\": 2",
            "\"to_move\": 1",
            "player 1 cannot have 1 stones left",
        ),
        (
            "\"stones_left\": 1",
            "\"stones_left\": 0",
            "cannot have 0 stones left",
        ),
        ("\"setup\"", "\"set_up\"", "unknown field"),
    ] {
        let error = serde_json::from_str::<Gomoku>(&VERSION_1.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
