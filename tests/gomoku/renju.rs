//! Black's fouls.

use std::collections::BTreeMap;

use reihe::{Cell, Foul, Game, Gomoku, MoveError, Outcome, Player, Reason, Rules};

use crate::common::{Dice, cells, grid, rules};

fn black_to_move(stones: &[(usize, usize)]) -> Gomoku {
    let mut grid = vec![0; 225];
    stones
        .iter()
        .for_each(|(row, col)| grid[row * 15 + col] = 1);
    Gomoku::from_puzzle(Rules::renju(), &grid, Player::FIRST).unwrap()
}

/// Each line has 225 cells, a tab, and the fouls as `row,col`.
fn check_table(table: &str) -> usize {
    for line in table.lines() {
        let (picture, expected) = line.split_once('\t').unwrap();
        let game = Gomoku::from_cells(Rules::renju(), &grid(picture)).unwrap();
        let fouls: Vec<_> = game
            .forbidden()
            .map(|at| format!("{},{}", at.row, at.col))
            .collect();
        assert_eq!(fouls.join(" "), expected, "{game:?}");
        assert_eq!(
            game.legal_moves().count() + fouls.len(),
            picture.matches('.').count()
        );
    }
    table.lines().count()
}

#[test]
fn generated_positions_have_their_fouls() {
    assert_eq!(check_table(include_str!("../data/renju-fouls.tsv")), 150);
}

#[test]
#[ignore = "needs REIHE_CORPUS"]
fn corpus_positions_have_their_fouls() {
    let path = std::env::var("REIHE_CORPUS").unwrap() + "/renju-fouls.tsv";
    assert_eq!(check_table(&std::fs::read_to_string(path).unwrap()), 1500);
}

#[test]
fn a_three_counts_only_if_it_can_be_completed_legally() {
    let by_double_four = [(1, 5), (2, 6), (2, 8), (4, 5), (4, 6), (5, 5)];
    assert_eq!(black_to_move(&by_double_four).forbidden().count(), 0);

    let by_five = [(5, 10), (6, 7), (6, 8), (6, 9), (6, 11), (7, 9), (7, 10)];
    assert!(
        black_to_move(&by_five)
            .forbidden()
            .eq(cells(&[(4, 9), (7, 8), (7, 12), (8, 9)]))
    );

    let deep = [(1, 5), (2, 3), (2, 4), (3, 4), (3, 5), (4, 3), (4, 4)];
    assert!(
        black_to_move(&deep)
            .forbidden()
            .eq(cells(&[(2, 5), (2, 6), (3, 3), (4, 5), (4, 6)]))
    );
}

#[test]
fn one_line_can_hold_two_fours() {
    for (line, foul) in [
        ("X.X*X.X", Some(Foul::DoubleFour)),
        ("XX.*X.XX", Some(Foul::DoubleFour)),
        ("XXX.*.XXX", Some(Foul::DoubleFour)),
        (".XX*X.", None),
        ("XX.X*X.X", None),
    ] {
        // At the far end of the widest board, too.
        for line in [line.to_owned(), format!("{line:.>32}")] {
            let rules = Rules::renju().with_size(1, line.len()).unwrap();
            let game = Gomoku::from_puzzle(rules, &grid(&line), Player::FIRST).unwrap();
            assert_eq!(
                game.foul(Cell::new(0, line.find('*').unwrap())),
                foul,
                "{line}"
            );
        }
    }
}

#[test]
fn a_five_overrides_an_overline() {
    let five = [(3, 7), (4, 7), (5, 7), (6, 7)];
    let six = [(7, 4), (7, 5), (7, 6), (7, 8), (7, 9)];
    let mut game = black_to_move(&[&five[..], &six].concat());
    assert_eq!(game.setze(7, 7), Ok(true));
    assert!(
        game.winning_cells()
            .eq((3..=7).map(|row| Cell::new(row, 7)))
    );
    assert_eq!(game.forbidden().count(), 0);
}

#[test]
fn a_foul_is_refused_to_black_alone() {
    let mut game = black_to_move(&[(7, 5), (7, 6), (5, 7), (6, 7)]);
    let (before, fork) = (game.clone(), Cell::new(7, 7));
    let error = game.play(fork).unwrap_err();
    assert_eq!(
        (error, &game),
        (MoveError::Foul(fork, Foul::DoubleThree), &before)
    );
    assert_eq!(
        error.describe(game.rules()),
        "cell h8 is a foul for Black: double three"
    );

    game.setze(0, 0).unwrap();
    assert_eq!((game.forbidden().count(), game.play(fork)), (0, Ok(())));
}

#[test]
fn with_only_fouls_left_black_is_passed_over() {
    let mut game =
        Gomoku::from_puzzle(rules("renju:1x7"), &grid("XXX.XX."), Player::SECOND).unwrap();
    assert_eq!((game.setze(0, 6), game.outcome()), (Ok(false), None));
    let set_up = Gomoku::from_puzzle(game.rules(), game.cells(), Player::FIRST).unwrap();
    for mut game in [game, set_up] {
        assert_eq!(
            (game.to_move(), game.passed_over()),
            (Player::SECOND, Some(Player::FIRST))
        );
        game.setze(0, 3).unwrap();
        assert_eq!(game.outcome(), Some(Outcome::Draw(Reason::FullBoard)));
        #[cfg(feature = "serde")]
        assert_eq!(
            serde_json::from_value::<Gomoku>(serde_json::json!(game)).unwrap(),
            game
        );
        game.undo();
        assert_eq!(
            (game.to_move(), game.passed_over()),
            (Player::SECOND, Some(Player::FIRST))
        );
    }
}

/// Four of the six free cells are overlines, so that some draws meet nothing but fouls.
fn mostly_fouls() -> Gomoku {
    let picture = "XXX.XXX.XXX.XXX.XXXO..";
    Gomoku::from_puzzle(rules("renju:1x22"), &grid(picture), Player::FIRST).unwrap()
}

#[test]
fn drawing_again_after_a_foul_is_uniform() {
    let forks = black_to_move(&[(1, 5), (2, 3), (2, 4), (3, 4), (3, 5), (4, 3), (4, 4)]);
    for (game, fouls, each) in [(mostly_fouls(), 4, 20_000), (forks, 5, 400)] {
        assert_eq!(game.forbidden().count(), fouls);
        let (mut dice, mut counts) = (Dice::new(1), BTreeMap::new());
        for _ in 0..each * game.legal_move_count() {
            let cell = game.random_legal_move(|count| dice.below(count));
            *counts.entry(cell.unwrap()).or_insert(0_usize) += 1;
        }
        assert!(game.legal_moves().eq(counts.keys().copied()));
        // At least four standard deviations.
        let is_usual = |count: &usize| count.abs_diff(each) < 4 * each.isqrt();
        assert!(counts.values().all(is_usual), "{counts:?}");
    }
}

#[test]
fn a_draw_ends_whatever_numbers_it_is_given() {
    let game = mostly_fouls();
    assert_eq!(game.random_legal_move(|_| 0), Some(Cell::new(0, 20)));
    assert_eq!(game.random_legal_move(|count| count), None);
}
