//! What wins under each set of rules.

use reihe::{Cell, Foul, Game, Gomoku, MoveError, Outcome, Player, Reason};

use crate::common::{grid, played, rules};

/// Whether X wins by playing on the `*` of a one-row board.
fn wins(name: &str, line: &str) -> bool {
    let rules = rules(name).with_size(1, line.len()).unwrap();
    let mut game = Gomoku::from_puzzle(rules, &grid(line), Player::FIRST).unwrap();
    game.setze(0, line.find('*').unwrap()).unwrap()
}

#[test]
fn one_rule_sets_ban_does_not_leak_into_another() {
    let black = [2, 3, 4, 6, 7];
    let moves: Vec<_> = (0..5)
        .flat_map(|turn| [(7, black[turn]), (0, 2 * turn)])
        .collect();
    assert_eq!(played("freestyle", &moves).setze(7, 5), Ok(true));

    let mut standard = played("standard", &moves);
    assert_eq!(
        (standard.setze(7, 5), standard.outcome()),
        (Ok(false), None)
    );
    assert_eq!(
        (standard.istReihe(7, 5), standard.zaehle(7, 2, 0, 1)),
        (Ok(true), Ok(6))
    );

    let foul = MoveError::Foul(Cell::new(7, 5), Foul::Overline);
    assert_eq!(played("renju", &moves).setze(7, 5), Err(foul));
}

#[test]
fn caro_looks_only_at_the_two_cells_beyond_the_run() {
    for (line, caro, caro_overline) in [
        ("OXX*XXO", false, false),
        ("OXXXX*.", true, true),
        ("OXXXX*.O", true, true),
        ("*XXXXO", true, true),
        (".XXX*XX.", false, true),
        ("OXXX*XXO", false, true),
    ] {
        assert_eq!(
            [wins("caro", line), wins("caro-overline", line)],
            [caro, caro_overline],
            "{line}"
        );
    }
}

#[test]
fn white_wins_renju_with_an_overline() {
    let mut game =
        Gomoku::from_puzzle(rules("renju:1x7"), &grid("OOO.OO."), Player::SECOND).unwrap();
    assert_eq!(game.setze(0, 3), Ok(true));
    assert_eq!(game.winning_cells().count(), 6);
}

#[test]
fn in_misere_the_row_loses() {
    let mut game = played("tic-tac-toe:misere", &[(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_eq!(game.setze(0, 2), Ok(false));
    assert_eq!(
        game.outcome(),
        Some(Outcome::Win(Player::SECOND, Reason::MisereRow))
    );
    assert_eq!(game.istReihe(0, 1), Ok(true));
}

#[test]
fn connect6_gives_two_stones_after_the_first() {
    let mut game = played("connect6", &[]);
    let turns = [0, 2, 4, 6, 8, 10].map(|col| {
        let turn = (game.naechster(), game.stones_left());
        game.setze(0, col).unwrap();
        turn
    });
    assert_eq!(turns, [(1, 1), (2, 2), (2, 1), (1, 2), (1, 1), (2, 2)]);
}
