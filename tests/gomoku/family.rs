//! Pente, Keryo, Omok, PopOut, joined edges and vanishing stones, against known counts and games.

use reihe::{
    Cell, Foul, Game, Gomoku, MoveError, Notation, Outcome, Player, Reason, Rules, SetupError,
};

use crate::common::{after, grid, rules};

/// The rules, the moves and the two further fields of each line.
fn table(text: &str) -> impl Iterator<Item = (Gomoku, &str, &str)> {
    text.lines().skip(1).map(|line| {
        let [name, moves, third, fourth] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}");
        };
        let mut game = Gomoku::with_rules(rules(name));
        game.play_moves(moves.trim_start_matches('-')).expect(line);
        (game, third, fourth)
    })
}

fn perft(game: &mut Gomoku, depth: u32) -> u64 {
    if depth == 1 {
        return game.legal_move_count() as u64;
    }
    let moves = Vec::from_iter(game.legal_moves());
    let count = |mv| {
        game.play(mv).unwrap();
        (perft(game, depth - 1), game.undo()).0
    };
    moves.into_iter().map(count).sum()
}

#[test]
fn the_move_counts_are_the_known_ones() {
    let rows = table(include_str!("../data/variants-perft.tsv")).map(|(mut game, depth, count)| {
        assert_eq!(
            perft(&mut game, depth.parse().unwrap()).to_string(),
            count,
            "{game:?}"
        );
    });
    assert_eq!(rows.count(), 208);
}

#[test]
fn the_games_end_as_known() {
    let rows = table(include_str!("../data/variants-games.tsv")).map(|(game, result, cells)| {
        let winner = game
            .outcome()
            .map(|it| it.winner().map_or("draw".into(), |it| it.to_string()));
        assert_eq!(winner.as_deref().unwrap_or("none"), result, "{game:?}");
        assert_eq!(game.cells(), grid(cells), "{game:?}");
    });
    assert_eq!(rows.count(), 130);
}

#[test]
fn a_pair_is_captured_and_given_back() {
    let mut game = after("pente", "j10 k10 a1 l10");
    let before = game.clone();
    game.play_moves("m10").unwrap();
    let names = game.removed().map(|(cell, _)| game.move_name(cell));
    assert_eq!(Vec::from_iter(names), ["k10", "l10"]);
    assert_eq!(
        [Player::FIRST, Player::SECOND].map(|it| game.captured(it)),
        [2, 0]
    );
    let same_stones = Gomoku::from_puzzle(game.rules(), game.cells(), game.to_move());
    assert_ne!(same_stones.unwrap().key(), game.key());
    game.undo();
    assert_eq!((game.key(), &game), (before.key(), &before));
}

#[test]
fn a_pop_is_a_move_but_no_stone() {
    let mut game = after("popout", "d1 d2");
    let (own, other) = (Rules::popout().pop(3), Rules::popout().pop(4));
    assert_eq!(game.setze(own.row, own.col), Err(MoveError::OffBoard(own)));
    assert_eq!(game.play(other), Err(MoveError::NothingToPop(4)));
    assert_eq!(
        (game.parse_move("^4"), game.move_name(own)),
        (Ok(own), "^d".into())
    );
    game.play_moves("^d^d").unwrap();
    assert!(game.cells().iter().all(|&it| it == 0));
    assert_eq!(
        after("connect-four", "d1 d2").play(own),
        Err(MoveError::OffBoard(own))
    );
}

#[test]
fn on_a_full_board_the_mover_pops_or_claims_a_draw() {
    let game = after("popout:1x2", "a1 b1");
    assert_eq!(
        (game.outcome(), game.claimable_draw()),
        (None, Some(Reason::FullBoard))
    );
    assert!(game.legal_moves().eq([game.rules().pop(0)]));
}

#[test]
fn the_oldest_stone_vanishes_before_it_can_count() {
    let mut game = after("tic-tac-toe:keep=3", "a1 a2 b1 b2 c3 a3");
    assert_eq!(game.vanishing(Player::FIRST), Some(Cell::new(2, 0)));
    assert_eq!(game.setze(2, 0), Err(MoveError::Occupied(Cell::new(2, 0))));
    assert_eq!(
        (game.setze(2, 2), game.stone(Cell::new(2, 0))),
        (Ok(false), None)
    );
    assert_ne!(
        after("tic-tac-toe:keep=3", "a1 a2 b1").key(),
        after("tic-tac-toe:keep=3", "b1 a2 a1").key()
    );
    assert_eq!(
        Gomoku::from_cells(game.rules(), game.cells()),
        Err(SetupError::UnknownAges)
    );
}

#[test]
fn a_double_three_is_a_foul_for_both_in_omok_and_a_double_four_for_neither() {
    let game = after("omok", "a1 f8 a3 g8 a5 h10 a7 h9 o1");
    assert_eq!(game.foul(Cell::new(7, 7)), Some(Foul::DoubleThree));
    assert_eq!(
        after("omok", "e8 a1 f8 a3 g8 a5 h11 a7 h10 o1 h9 o3").foul(Cell::new(7, 7)),
        None
    );
}

#[test]
fn a_row_runs_across_a_joined_edge_and_counts_no_cell_twice() {
    let game = after("freestyle:5x6:n=4:wrap", "e1 a3 f1 b3 a1 c3 b1");
    assert_eq!(
        game.outcome(),
        Some(Outcome::Win(Player::FIRST, Reason::Row))
    );
    assert_eq!(
        (game.zaehle(4, 4, 0, 1), game.winning_cells().count()),
        (Ok(4), 4)
    );
    let ring = after("freestyle:3x3:wrap", "a1 a2 b1 b2 c1");
    assert_eq!((ring.zaehle(2, 1, 0, -1), ring.outcome()), (Ok(3), None));
    assert_eq!(after("freestyle:5x6:wrap", "").zaehle(0, 0, 1, 1), Ok(30));
}

#[test]
fn what_makes_no_sense_is_refused_with_its_reason() {
    for (name, reason) in [
        (
            "connect-four:wrap",
            "A board without a bottom cannot be played with gravity",
        ),
        ("renju:cylinder", "Renju cannot be played with joined edges"),
        ("omok:wrap", "Omok cannot be played with joined edges"),
        ("caro:wrap", "Caro cannot be played with joined edges"),
        ("pente:cylinder", "Pente cannot be played with joined edges"),
        ("keryo:p=5", "more than 4 players"),
        ("pente:keep=9", "vanishing stones"),
        (
            "popout:p=3",
            "PopOut cannot be played with a number of players other than 2",
        ),
        ("tic-tac-toe:keep=2", "fewer kept than a row takes"),
        ("connect-four:keep=9", "gravity"),
        ("standard:keep=9", "any variant but freestyle"),
        ("tic-tac-toe:keep=0", "at least 1"),
    ] {
        let error = name.parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains(reason), "{name}: {error}");
    }
}
