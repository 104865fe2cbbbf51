//! The incremental network against a fresh one.

use alloc::vec::Vec;

use super::*;
use crate::{
    Game, Gomoku, Rules, Symmetry, ai::engine::patterns::Patterns, gomoku::Cell, rng::Rng,
};

/// The evaluation, and the priority of each free point.
fn outputs(network: &mut Network, position: &Position) -> (Evaluation, Vec<(Cell, i32)>) {
    let mut priorities = Vec::new();
    let take = |point: Point, priority| priorities.push((point.cell(), priority));
    network.priorities(position, position.free(), take);
    (network.evaluate(position), priorities)
}

fn fresh_outputs(game: &Gomoku) -> (Evaluation, Vec<(Cell, i32)>) {
    let variant = game.rules().variant();
    let patterns = Patterns::new(variant);
    let position = Position::new(&patterns, game);
    let mut network = Network::new(weights(), Role::of(variant).unwrap(), &position);
    outputs(&mut network, &position)
}

fn game(rules: &str, cells: &[(usize, usize)]) -> Gomoku {
    let mut game = Gomoku::with_rules(rules.parse().unwrap());
    cells
        .iter()
        .for_each(|&(row, col)| _ = game.setze(row, col).unwrap());
    game
}

#[test]
fn updates_that_are_late_or_taken_back_give_what_a_fresh_network_does() {
    let mut rng = Rng::new(1);
    for name in [
        "freestyle:5x27",
        "standard:9x9",
        "caro:7x7",
        "renju",
        "renju:27x27",
    ] {
        let rules: Rules = name.parse().unwrap();
        let (mut game, patterns) = (Gomoku::with_rules(rules), Patterns::new(rules.variant()));
        let mut position = Position::new(&patterns, &game);
        let mut network = Network::new(weights(), Role::of(rules.variant()).unwrap(), &position);
        for step in 0..200 {
            match game.nth_legal_move(rng.below(game.legal_move_count())) {
                Some(cell) if position.ply() == 0 || rng.below(3) > 0 => {
                    game.play(cell).unwrap();
                    position.play(Point::of(cell));
                }
                _ => {
                    game.undo();
                    position.undo();
                    network.rewind(position.ply());
                }
            }
            if rng.below(5) == 0 && game.outcome().is_none() {
                let outputs = outputs(&mut network, &position);
                assert_eq!(outputs, fresh_outputs(&game), "{name}, step {step}");
            }
        }
    }
}

#[test]
fn a_position_is_judged_alike_in_each_image_and_on_a_larger_board() {
    let stones = [(8, 8), (9, 9), (8, 10), (10, 8), (9, 8)];
    let original = game("renju:19x19", &stones);
    let sorted = |game: &Gomoku| {
        let (value, priorities) = fresh_outputs(game);
        let mut priorities = Vec::from_iter(priorities.into_iter().map(|it| it.1));
        priorities.sort_unstable();
        (value, priorities)
    };
    for symmetry in original.rules().symmetries() {
        let image = Symmetry::apply_to_game(*symmetry, &original).unwrap();
        assert_eq!(sorted(&image), sorted(&original), "{symmetry:?}");
    }
    assert_eq!(sorted(&game("renju:27x27", &stones)).0, sorted(&original).0);
}

#[test]
fn the_narrowest_vectors_give_what_the_widest_do() {
    let game = game(
        "renju",
        &[(7, 7), (6, 8), (5, 9), (5, 7), (4, 6), (7, 9), (8, 8)],
    );
    let patterns = Patterns::new(game.rules().variant());
    let mut position = Position::new(&patterns, &game);
    let roles = Role::of(game.rules().variant()).unwrap();
    let [mut narrow, mut wide] = [(); 2].map(|()| Network::new(weights(), roles, &position));
    narrow.level = Level::baseline();
    for cell in game.legal_moves().step_by(9) {
        position.play(Point::of(cell));
        assert_eq!(
            outputs(&mut narrow, &position),
            outputs(&mut wide, &position)
        );
    }
}
