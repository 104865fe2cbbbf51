//! Slices of any size add up to the whole search.

use std::fmt::Debug;

use reihe::{
    Game, Level,
    ai::{Computer, Engine, Limits, Mcts, Minimax, Playable, Report, Solver},
};

use crate::common::{Dice, SAMPLE_RULES, played};

/// Searches in slices until the search is finished or has had `nodes`, and sums the nodes.
fn in_slices<G: Game>(
    mut search: Computer<G>,
    game: &G,
    nodes: u64,
    slice: u64,
) -> Report<G::Move> {
    let mut spent = 0;
    loop {
        let limits = Limits::none().nodes(slice.min(nodes - spent));
        let mut report = search.search(game, &limits).unwrap();
        assert!(report.nodes > 0 || report.is_finished, "no progress");
        spent += report.nodes;
        if report.is_finished || spent == nodes {
            report.nodes = spent;
            return report;
        }
    }
}

fn adds_up<G: Game<Move: Debug> + Debug>(make: impl Fn() -> Computer<G>, game: &G, nodes: u64) {
    let whole = in_slices(make(), game, nodes, u64::MAX);
    for slice in [1 + nodes / 5000, 20, 777] {
        assert_eq!(
            in_slices(make(), game, nodes, slice),
            whole,
            "{slice} {game:?}"
        );
    }
}

#[test]
fn for_every_level_and_generic_search_under_all_rules() {
    for (seed, name) in (0..).zip(SAMPLE_RULES) {
        let mut game = played(name, &[]);
        Dice::new(seed).play(&mut game, 3);
        for level in [Level::Medium, Level::Hard, Level::Two, Level::Six] {
            adds_up(|| game.computer(level, seed), &game, 2000);
        }
        adds_up(|| Box::new(Minimax::new(seed)), &game, 2000);
        adds_up(|| Box::new(Mcts::new(seed)), &game, 300);
    }
}

#[test]
fn for_the_engine_among_fours() {
    for (seed, name) in (0..).zip(["freestyle:9x9", "renju:9x9", "caro:9x9"].repeat(3)) {
        let mut game = played(name, &[]);
        Dice::new(seed).play(&mut game, 22);
        if game.outcome().is_none() {
            adds_up(
                || Box::new(Engine::new(game.rules(), seed).unwrap()),
                &game,
                3000,
            );
            adds_up(|| game.computer(Level::Nine, seed), &game, 3000);
        }
    }
}

#[test]
fn for_the_solver_and_each_stage_of_its_level() {
    let mut game = played("connect-four", &[]);
    for col in [3, 3, 3, 3, 3, 3, 2, 1, 0, 2] {
        game.drop_in(col).unwrap();
    }
    adds_up(|| Box::new(Solver::new().book(false).seed(1)), &game, 4999);
    adds_up(
        || Box::new(Solver::new().book(false).seed(1)),
        &game,
        500_000,
    );
    let wide = played("connect-four:10x11", &[]);
    adds_up(|| wide.computer(Level::Hard, 1), &wide, 80_000);
}

#[test]
fn a_level_ends_at_its_own_budget() {
    let game = played("connect6:40x40", &[(9, 9)]);
    let whole = in_slices(game.computer(Level::Medium, 0), &game, u64::MAX, u64::MAX);
    assert!(whole.is_finished);
    assert_eq!(
        in_slices(game.computer(Level::Medium, 0), &game, u64::MAX, 100),
        whole
    );

    let game = played("connect-four:10x11", &[]);
    let mut hard = game.computer(Level::Hard, 0);
    let first = hard.search(&game, &Limits::none()).unwrap();
    let again = hard.search(&game, &Limits::none()).unwrap();
    assert!(first.is_finished && !first.score.is_proven());
    assert_eq!((again.best, again.nodes), (first.best, 0));
}

#[cfg(feature = "chess")]
#[test]
fn for_chess() {
    let mut game = reihe::chess::Chess::new();
    for san in ["e4", "e5", "Nf3", "Nc6"] {
        game.play_san(san).unwrap();
    }
    adds_up(|| game.computer(Level::Hard, 0), &game, 4999);
    adds_up(|| game.computer(Level::Medium, 0), &game, 3000);
    adds_up(|| game.computer(Level::Five, 0), &game, 4999);
    assert!(in_slices(game.computer(Level::Medium, 0), &game, 3000, 20).is_finished);
}
