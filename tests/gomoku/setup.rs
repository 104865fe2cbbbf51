//! Set-up positions.

use reihe::{Cell, Game, Gomoku, Outcome, Player, Reason, SetupError};

use crate::common::{grid, rules};

fn set_up(name: &str, picture: &str) -> Result<Gomoku, SetupError> {
    Gomoku::from_cells(rules(name), &grid(picture))
}

fn puzzle(name: &str, picture: &str, to_move: u8) -> Result<Gomoku, SetupError> {
    Gomoku::from_puzzle(rules(name), &grid(picture), Player::new(to_move).unwrap())
}

#[test]
fn each_fault_has_its_own_message() {
    for (name, picture, message) in [
        (
            "tic-tac-toe",
            "... ...",
            "the board has 9 cells, but 6 were given",
        ),
        (
            "tic-tac-toe",
            "... ..3 ...",
            "cell (1, 2) holds 3, which is outside 0..=2",
        ),
        (
            "tic-tac-toe",
            "XX. ... ...",
            "player 1 has 2 of the 2 stones, but taking turns gives 1",
        ),
        (
            "tic-tac-toe:p=3",
            "1.3 ... ...",
            "player 2 has 0 of the 2 stones, but taking turns gives 1",
        ),
        (
            "tic-tac-toe:gravity",
            "... X.. .O.",
            "the stone on (1, 0) is floating",
        ),
        (
            "tic-tac-toe",
            "XXX OO. O..",
            "player 1 has a row but did not move last",
        ),
        (
            "tic-tac-toe",
            "XXX OOO ...",
            "players 1 and 2 both have a row",
        ),
    ] {
        assert_eq!(set_up(name, picture).unwrap_err().to_string(), message);
    }
    for value in [-1, 256, 257, i32::MIN] {
        let error = Gomoku::from_cells(rules("freestyle:1x1"), &[value]).unwrap_err();
        assert!(matches!(error, SetupError::BadValue { .. }));
    }
}

#[test]
fn undo_stops_at_the_set_up_and_reset_empties_the_board() {
    let start = set_up("tic-tac-toe", "X.. .O. ..X").unwrap();
    let mut game = start.clone();
    game.setze(0, 1).unwrap();
    assert_eq!(game.setup().as_ref(), Some(&start));
    assert_eq!([game.undo(), game.undo()], [Some(Cell::new(0, 1)), None]);
    assert_eq!(game, start);

    game.reset();
    let fresh = Gomoku::with_rules(game.rules());
    assert_eq!(
        (&game, game.key(), game.setup()),
        (&fresh, fresh.key(), None)
    );
}

#[test]
fn a_puzzle_takes_any_counts_and_any_player() {
    let mut game = puzzle("tic-tac-toe", "OO. ... ...", 2).unwrap();
    assert_ne!(
        game.key(),
        puzzle("tic-tac-toe", "OO. ... ...", 1).unwrap().key()
    );
    assert_eq!(game.setze(0, 2), Ok(true));

    let decided = puzzle("tic-tac-toe", "OOO ... ...", 2).unwrap();
    assert_eq!(
        decided.outcome(),
        Some(Outcome::Win(Player::SECOND, Reason::Row))
    );
    let error = puzzle("tic-tac-toe", "... ... ...", 3).unwrap_err();
    assert_eq!(error.to_string(), "the game has no player 3");
}

#[test]
fn a_set_up_may_be_in_mid_turn_and_a_puzzle_begins_one() {
    let game = set_up("connect6:2x3", "XO. ...").unwrap();
    assert_eq!((game.naechster(), game.stones_left()), (2, 1));
    assert_eq!(
        puzzle("connect6:2x3", "XO. ...", 2).unwrap().stones_left(),
        2
    );
    assert_eq!(
        puzzle("connect6:2x3", "... ...", 2).unwrap().stones_left(),
        1
    );
}
