//! Monte Carlo tree search from the empty Connect Four board, against the crate board-game.

use std::hint::black_box;

use board_game::{ai::mcts::mcts_build_tree, games::connect4::Connect4};
use rand::{SeedableRng, rngs::SmallRng};
use reihe::{
    Gomoku, Rules,
    ai::{Limits, Mcts, Search},
};
use reihe_peers::{race, report};

/// The peer's rewards span -1 to 1 and ours 0 to 1, so this explores as much as we do.
const EXPLORATION: f32 = 2.0;

fn main() {
    let (game, board) = (
        Gomoku::with_rules(Rules::connect_four()),
        Connect4::default(),
    );
    let mut rng = SmallRng::seed_from_u64(1);
    for simulations in [1_000, 10_000, 100_000] {
        let limits = Limits::none().nodes(simulations);
        let [ours, theirs] = race([
            &mut || Mcts::new(1).search(&game, &limits).unwrap().nodes as usize,
            &mut || {
                black_box(mcts_build_tree(&board, simulations, EXPLORATION, &mut rng));
                simulations as usize
            },
        ]);
        let job = format!("one of {simulations} simulations");
        report(&job, ours, "board-game", theirs);
    }
}
