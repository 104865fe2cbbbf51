//! Runs on `wasm32-unknown-unknown`, which has no clock and no threads. A panic is a trap there.

use std::time::Duration;

use reihe::ai::{Engine, Limits, Mcts, Minimax, Playable, Search, Solver};
use reihe::{Gomoku, Level, Rules};

fn main() {
    let limits = Limits::none().time(Duration::from_millis(10));
    for rules in [Rules::connect_four(), Rules::renju(), Rules::connect6()] {
        let game = Gomoku::with_rules(rules);
        let mut searches = vec![game.computer(Level::Hard, 0)];
        searches.push(Box::new(Minimax::new(0)));
        searches.push(Box::new(Mcts::new(0)));
        for mut search in searches {
            assert!(search.search(&game, &limits).unwrap().nodes <= 5_000);
        }
    }
    let game = Gomoku::with_rules(Rules::connect_four());
    let report = Solver::new().book(false).threads(2).search(&game, &limits);
    assert_eq!(report.unwrap().nodes, 5_000);

    // Without threads the caller's goes on alone, and gets all the nodes.
    let engine = Engine::new(Rules::renju(), 0).unwrap();
    let report = (engine.threads(2)).search(&Gomoku::with_rules(Rules::renju()), &limits);
    assert_eq!(report.unwrap().nodes, 5_000);
}
