//! Which rules the engine plays, and what it does with others.

use reihe::ai::{Engine, Playable, Score, Search, analysis::Query};
use reihe::{Game, Gomoku, Level, Player, Rules, Variant};

use crate::support::{VARIANTS, engine, nodes, puzzle, quiet, rules};

#[test]
fn other_rules_are_refused_with_the_reason() {
    let plain = Rules::freestyle().to_builder();
    for (builder, reason) in [
        (plain.row_length(4), "only five in a row"),
        (plain.players(3), "two players"),
        (plain.gravity(true), "gravity"),
        (plain.misere(true), "misère"),
        (plain.stones_per_turn(1, 2), "one stone a turn"),
        (plain.size(4, 15), "from 5 to 27 rows and columns"),
        (plain.size(15, 28), "from 5 to 27 rows and columns"),
    ] {
        let error = Engine::new(builder.build().unwrap(), 0)
            .unwrap_err()
            .to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_game_under_other_rules_gets_no_move() {
    let mut engine = engine(&quiet());
    for rules in [
        Rules::connect_four(),
        Rules::connect6(),
        Rules::new(40, 40, 5, 2).unwrap(),
    ] {
        let game = Gomoku::with_rules(rules);
        assert_eq!(engine.search(&game, &nodes(10)), None);
        assert_eq!(engine.score_moves(&game, &nodes(10)), []);
        assert_eq!(
            engine.analyse(&game, &Query::lines(2), &nodes(10)).lines,
            []
        );
    }
}

#[test]
fn a_proof_under_one_variant_does_not_leak_into_another() {
    let position = |variant| puzzle(variant, ["c8 d8 e8 g8 h8", "b8 i8"], Player::FIRST);
    let mut engine = engine(&position(Variant::Freestyle));
    let mut score = |variant| {
        engine
            .search(&position(variant), &nodes(200))
            .unwrap()
            .score
    };
    assert_eq!(score(Variant::Freestyle), Score::Win { plies: 1 });
    assert!(!score(Variant::Standard).is_proven());
}

#[test]
fn whole_games_are_legal_on_every_shape_of_board() {
    for variant in VARIANTS {
        for (rows, cols) in [(5, 5), (5, 27), (27, 6), (9, 9), (22, 22)] {
            let mut game = Gomoku::with_rules(rules(variant, rows, cols));
            let mut engine = engine(&game);
            while let Some(report) = engine.search(&game, &nodes(100)) {
                let mut expected = game.clone();
                assert_eq!(report.line[0], report.best);
                report
                    .line
                    .iter()
                    .for_each(|&cell| expected.play(cell).unwrap());
                game.play(report.best).unwrap();
            }
            assert!(game.outcome().is_some());
            assert!(engine.score_moves(&game, &nodes(100)).is_empty());
        }
    }
}

#[test]
fn hard_is_the_engine_under_every_variant() {
    for variant in VARIANTS {
        let game = puzzle(variant, ["h8 j10", "h9 i9"], Player::FIRST);
        let mut engine = Engine::new(game.rules(), 7).unwrap();
        assert_eq!(
            game.computer(Level::Hard, 7).search(&game, &nodes(2_000)),
            engine.search(&game, &nodes(2_000))
        );
    }
}

#[test]
fn an_engine_can_be_shared_between_threads() {
    fn check(engine: impl Send + Sync + Clone + std::fmt::Debug) -> String {
        format!("{engine:?}")
    }
    assert!(check(engine(&quiet())).contains("memory: 3145728"));
}

#[test]
fn the_first_stone_is_central_whatever_the_budget() {
    for variant in VARIANTS {
        let game = puzzle(variant, ["", ""], Player::FIRST);
        let mut engine = engine(&game);
        // Each slice goes on where the last one stopped.
        for slice in 0..50 {
            let best = engine.search(&game, &nodes(1_000)).unwrap().best;
            assert_eq!((best.row, best.col), (7, 7), "{variant:?}, slice {slice}");
        }
    }
}
