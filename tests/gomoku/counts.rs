//! Counts of games and positions that are known from other programs.

use std::collections::HashSet;

use reihe::{Game, Gomoku, Rules};

/// Visits every sequence of up to `depth` moves.
fn walk(game: &mut Gomoku, depth: usize, visit: &mut impl FnMut(&Gomoku) -> bool) {
    if !visit(game) || depth == 0 {
        return;
    }
    for index in 0..game.legal_move_count() {
        game.play(game.nth_legal_move(index).unwrap()).unwrap();
        walk(game, depth - 1, visit);
        game.undo();
    }
}

fn distinct(rules: Rules, depth: usize, key: fn(&Gomoku) -> u64) -> usize {
    let mut keys = HashSet::new();
    walk(&mut Gomoku::with_rules(rules), depth, &mut |game| {
        keys.insert(key(game))
    });
    keys.len()
}

#[test]
fn tic_tac_toe_has_255_168_games() {
    let mut by_winner = [0; 3];
    walk(
        &mut Gomoku::with_rules(Rules::tic_tac_toe()),
        9,
        &mut |game| {
            if let Some(outcome) = game.outcome() {
                by_winner[outcome.winner().map_or(2, |winner| winner.index())] += 1;
            }
            true
        },
    );
    assert_eq!(by_winner, [131_184, 77_904, 46_080]);
}

#[test]
fn tic_tac_toe_has_5478_positions_and_765_up_to_symmetry() {
    assert_eq!(distinct(Rules::tic_tac_toe(), 9, Gomoku::key), 5478);
    assert_eq!(
        distinct(Rules::tic_tac_toe(), 9, Gomoku::canonical_key),
        765
    );
}

#[test]
fn from_cells_accepts_exactly_the_positions_of_tic_tac_toe() {
    let grids = (0..3_i32.pow(9)).map(|code| {
        (0..9)
            .map(|at| code / 3_i32.pow(at) % 3)
            .collect::<Vec<_>>()
    });
    let games: Vec<_> = grids
        .flat_map(|grid| Gomoku::from_cells(Rules::tic_tac_toe(), &grid))
        .collect();
    assert_eq!(games.len(), 5478);
    assert_eq!(games.iter().filter_map(Game::outcome).count(), 958);
}

#[test]
fn connect_four_has_the_known_perft() {
    let (mut sequences, mut wins) = ([0; 10], [0; 10]);
    walk(
        &mut Gomoku::with_rules(Rules::connect_four()),
        9,
        &mut |game| {
            sequences[game.history().len()] += 1;
            wins[game.history().len()] += u32::from(game.outcome().is_some());
            true
        },
    );
    let expected = [
        1, 7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234, 39_394_572,
    ];
    assert_eq!(sequences, expected);
    assert_eq!(wins[7..], [13_032, 44_430, 1_086_882]);
}

#[test]
fn gravity_boards_have_the_known_numbers_of_positions() {
    let up_to_ply_8 = [1, 7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275];
    assert_eq!(
        distinct(Rules::connect_four(), 8, Gomoku::key),
        up_to_ply_8.iter().sum::<usize>()
    );
    for (rows, cols, positions) in [(1, 7, 750), (6, 1, 7), (3, 5, 158_911), (4, 4, 161_029)] {
        let rules = Rules::connect_four().with_size(rows, cols).unwrap();
        assert_eq!(distinct(rules, rows * cols, Gomoku::key), positions);
    }
}
