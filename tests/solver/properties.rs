//! The solver against minimax, on boards of every kind of word and slot.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use reihe::ai::{Limits, Playable, Score, Search, Solver};
use reihe::{Cell, Game, Gomoku, Level, Player};

use crate::support::{empty, fill, free_cells, minimax, solve};

/// Rows and columns: the usual board, those on both sides of 49 and 64 bits, and the extremes.
const SHAPES: [(usize, usize); 18] = [
    (6, 7),
    (4, 10),
    (9, 5),
    (7, 8),
    (15, 4),
    (3, 16),
    (12, 5),
    (7, 9),
    (10, 11),
    (7, 16),
    (31, 4),
    (3, 32),
    (2, 42),
    (1, 64),
    (41, 3),
    (63, 2),
    (63, 1),
    (127, 1),
];
/// Minimax is quick with so many free cells.
const FREE: usize = 13;

/// A position that minimax can search to the end.
fn late_position() -> impl Strategy<Value = Gomoku> {
    let shape = prop_oneof![(1..7_usize, 1..8_usize), select(&SHAPES)];
    (shape, 1..=FREE, any::<u64>())
        .prop_map(|((rows, cols), free, seed)| {
            let mut game = empty(rows, cols);
            fill(&mut game, free, seed);
            game
        })
        .prop_filter("play ended early", |game| free_cells(game) <= FREE)
}

/// The same stones with either player to move, and one taken off where that makes it uneven.
fn puzzle() -> impl Strategy<Value = Gomoku> {
    let mover = select(Player::all(2).collect::<Vec<_>>());
    (late_position(), mover, any::<bool>()).prop_map(|(mut game, mover, is_uneven)| {
        if is_uneven {
            game.undo();
        }
        Gomoku::from_puzzle(game.rules(), game.cells(), mover).unwrap()
    })
}

fn any_position() -> impl Strategy<Value = Gomoku> {
    prop_oneof![late_position(), puzzle()]
}

/// Each move's score by minimax, from left to right.
fn truth(game: &Gomoku) -> Vec<(Cell, Score)> {
    by_column(minimax().score_moves(game, &Limits::none()))
}

fn by_column(mut scores: Vec<(Cell, Score)>) -> Vec<(Cell, Score)> {
    scores.sort_by_key(|(cell, _)| cell.col);
    scores
}

fn best(scores: &[(Cell, Score)]) -> Score {
    scores.iter().map(|&(_, score)| score).max().unwrap()
}

/// Whether a score that may be a guess or a mere bound on the distance fits the true one.
fn fits(claim: Score, truth: Score) -> bool {
    match (claim, truth) {
        (Score::Win { plies: most }, Score::Win { plies })
        | (Score::Loss { plies: most }, Score::Loss { plies }) => plies <= most,
        (Score::Estimate(_), _) => true,
        _ => claim == truth,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn scores_and_best_move_are_those_of_minimax(game in any_position(), seed: u64) {
        let truth = truth(&game);
        for mut solver in [Solver::new(), Solver::new().seed(seed), Solver::new().memory(0)] {
            let report = solver.solve(&game, &Limits::none()).unwrap();
            prop_assert_eq!(report.score, best(&truth));
            prop_assert!(truth.contains(&(report.best, report.score)));

            let scores = solver.score_moves(&game, &Limits::none()).unwrap();
            prop_assert!(scores.is_sorted_by(|a, b| a.1 >= b.1));
            prop_assert_eq!(&by_column(scores), &truth);
        }
    }

    #[test]
    fn a_stopped_search_claims_nothing_false(
        game in any_position(),
        nodes in 0..40_u64,
        depth in prop_oneof![0..10_u32, Just(u32::MAX)],
    ) {
        let (truth, limits) = (truth(&game), Limits::none().nodes(nodes).depth(depth));
        let mut solver = Solver::new();
        let report = solver.solve(&game, &limits).unwrap();
        prop_assert!(report.nodes <= nodes);
        prop_assert!(game.legal_moves().any(|cell| cell == report.best));
        prop_assert!(!report.score.is_proven() || truth.contains(&(report.best, report.score)));
        for scored in solver.score_moves(&game, &limits).unwrap() {
            prop_assert!(!scored.1.is_proven() || truth.contains(&scored));
        }
        prop_assert_eq!(solve(&mut solver, &game), best(&truth));

        let mut hard = game.computer(Level::Hard, nodes);
        let report = hard.search(&game, &limits).unwrap();
        let (_, reached) = truth.iter().find(|(cell, _)| *cell == report.best).unwrap();
        prop_assert!(fits(report.score, best(&truth)) && fits(report.score, *reached));
        for (claim, truth) in by_column(hard.score_moves(&game, &limits)).iter().zip(&truth) {
            prop_assert!(claim.0 == truth.0 && fits(claim.1, truth.1));
        }
    }

    #[test]
    fn a_depth_limit_proves_what_ends_within_it(game in any_position()) {
        let truth = best(&truth(&game));
        if let Score::Win { plies } | Score::Loss { plies } = truth {
            let report = Solver::new().solve(&game, &Limits::none().depth(plies)).unwrap();
            prop_assert_eq!(report.score, truth);
        }
    }

    #[test]
    fn hard_plays_a_best_move(game in any_position(), seed: u64) {
        let truth = truth(&game);
        let report = game.computer(Level::Hard, seed).search(&game, &Limits::none()).unwrap();
        prop_assert_eq!(report.score, best(&truth));
        prop_assert!(truth.contains(&(report.best, report.score)));
    }
}

/// Minimax is too slow for these, which are deep enough to grow the table and to start threads.
#[test]
fn neither_table_size_nor_threads_nor_mirroring_change_a_score() {
    let mut nodes = 0;
    for (rows, cols) in [(6, 7), (5, 8), (7, 8), (7, 9)] {
        // These keep their tables from one position to the next.
        let mut solvers = [
            Solver::new().memory(8 << 10),
            #[cfg(feature = "std")]
            Solver::new().threads(3),
            #[cfg(feature = "std")]
            Solver::new().threads(3).memory(8 << 10),
        ];
        for seed in 0..12 {
            let mut game = empty(rows, cols);
            fill(&mut game, 28, seed);
            let report = Solver::new().solve(&game, &Limits::none()).unwrap();
            nodes += report.nodes;
            for symmetry in game.rules().symmetries() {
                let image = symmetry.apply_to_game(&game).unwrap();
                for solver in &mut solvers {
                    assert_eq!(solve(solver, &image), report.score, "{image:?}");
                }
            }
        }
    }
    assert!(nodes > 200_000, "only {nodes} nodes");
}

#[test]
fn a_late_position_of_over_64_bits_has_the_scores_of_minimax() {
    let takes_a_search = |game: &Gomoku| {
        let report = Solver::new().solve(game, &Limits::none()).unwrap();
        free_cells(game) == 18 && report.nodes > 100
    };
    let mut games = (0..200).map(|seed| {
        let mut game = empty(8, 9);
        fill(&mut game, 18, seed);
        game
    });
    let game = games.find(takes_a_search).unwrap();
    let mut solver = Solver::new();
    let scores = solver.score_moves(&game, &Limits::none()).unwrap();
    assert_eq!(by_column(scores), truth(&game));
}

#[test]
fn narrow_boards_are_drawn_from_the_start() {
    for (rows, cols) in [(1, 1), (127, 1), (63, 2), (41, 3)] {
        let score = solve(&mut Solver::new(), &empty(rows, cols));
        assert_eq!(score, Score::Draw, "{rows}x{cols}");
    }
}
