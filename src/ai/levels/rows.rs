//! The levels of row games. `cargo bench --bench ladder` measures the steps between them.

use alloc::{boxed::Box, vec::Vec};

use super::{
    computer::Computer,
    ladder::{FAR, Family, Skill, Skills, level_player},
    playable::{Playable, REVIEW_NODES},
};
use crate::{
    ai::{
        engine::{self, Engine},
        mcts::Mcts,
        rows,
        search::Coverage,
        solver::{self, Solver},
    },
    game::{Level, Player},
    gomoku::{Cell, Gomoku, Rules},
};

/// The nodes that the engine visits in about a second.
pub(super) const ENGINE_NODES: u64 = 1_000_000;

// Each row has a level's sight, lines, temperature and nodes.

const CONNECT_FOUR: Skills = [
    Skill::RANDOM,
    Skill::new((2, 3), 7, 10, 10_000),
    Skill::best(6_000_000),
    Skill::new((1, 2), 7, 80, 5_000),
    Skill::new((1, 3), 7, 200, 5_000),
    Skill::new((2, 2), 7, 42, 5_000),
    Skill::new((2, 3), 7, 33, 10_000),
    Skill::new((2, 5), 7, 20, 20_000),
    Skill::new((3, 7), 7, 9, 40_000),
    Skill::new((6, 9), 7, 4, 100_000),
    Skill::new((9, 13), 7, 1, 250_000),
    Skill::best(450_000),
    Skill::best(4_000_000),
];

const FIVE_IN_A_ROW: Skills = [
    Skill::RANDOM,
    Skill::new((2, 3), 3, 100, 1_500),
    Skill::best(ENGINE_NODES),
    Skill::new((0, 4), 12, 1000, 500),
    Skill::new((1, 4), 8, 700, 500),
    Skill::new((2, 4), 7, 450, 700),
    Skill::new((2, 5), 6, 330, 800),
    Skill::new((2, 8), 5, 210, 1_200),
    Skill::new((3, 9), 4, 130, 1_500),
    Skill::new((5, 12), 3, 70, 2_000),
    Skill::new((8, 20), 2, 35, 4_000),
    Skill::best(12_000),
    Skill::best(80_000),
];

/// The nodes are counted in microseconds, as a node's cost grows with the board.
const OTHER_ROWS: Skills = [
    Skill::RANDOM,
    Skill::new((2, 3), 4, 100, 250_000),
    Skill::best(1_000_000),
    Skill::new((0, 3), 8, 2500, 1_000),
    Skill::new((1, 3), 7, 1200, 1_000),
    Skill::new((1, 3), 6, 750, 2_000),
    Skill::new((2, 3), 5, 400, 3_000),
    Skill::new((2, 4), 4, 200, 5_000),
    Skill::new((3, 5), 3, 90, 8_000),
    Skill::new((4, 6), 3, 40, 14_000),
    Skill::new((5, 8), 2, 10, 30_000),
    Skill::new((7, 12), 2, 3, 70_000),
    Skill::best(160_000),
];

/// Among three or more, minimax gains nothing from depth, as it takes all others for allies. Under
/// gravity on up to so many cells, playouts do better.
const PLAYOUT_BOARD: usize = 144;

/// Up to so many stones, every numbered level varies its moves.
const OPENING_STONES: usize = 4;
/// Hard plays two-player games on up to so many cells perfectly, within so many nodes.
const SMALL_BOARD: usize = 16;
const SMALL_BOARD_NODES: u64 = 2_000_000;

impl Playable for Gomoku {
    /// Weighs every stretch in which a player can still make a row by the stones it has.
    fn evaluate(&self, player: Player) -> i32 {
        rows::evaluate(self, player)
    }

    /// A move that wins, or that must block; else all moves, or the best 12 of more than 36.
    fn candidate_moves(&self, moves: &mut Vec<Cell>) -> Coverage {
        rows::candidate_moves(self, moves)
    }

    /// It searches with the [`Solver`] or the [`Engine`] where one of them plays the rules, and
    /// otherwise with [`Minimax`](crate::ai::Minimax); among three or more under gravity, the top
    /// levels with [`Mcts`]. It plays whatever rules it is later handed.
    fn computer(&self, level: Level, seed: u64) -> Computer<Self> {
        level_player(RowGames::default(), level, seed)
    }

    /// The search of Hard for these rules, without its budget.
    fn analyser(&self) -> Computer<Self> {
        match Kind::of(self.rules()) {
            Kind::ConnectFour => Box::new(Solver::new()),
            Kind::SmallBoard => Box::new(rows::minimax(0, rows::evaluate)),
            _ => RowGames::default().search(self, Level::Hard, 0),
        }
    }

    fn review_nodes(&self) -> u64 {
        match Kind::of(self.rules()) {
            Kind::ConnectFour => solver::nodes_in_a_second(self.rules()) / 2,
            Kind::FiveInARow => REVIEW_NODES,
            Kind::SmallBoard | Kind::Other => rows::nodes_in_a_second(self) / 4,
        }
    }
}

/// The engine of a level. Only Hard has the network: the tables are tuned without it.
#[cfg_attr(not(feature = "network"), expect(unused_variables))]
pub(super) fn engine(rules: Rules, level: Level, seed: u64) -> Option<Engine> {
    let engine = Engine::new(rules, seed).ok();
    #[cfg(feature = "network")]
    let engine = engine.map(|it| it.network(level == Level::Hard));
    engine
}

/// Which search plays some rules.
enum Kind {
    ConnectFour,
    FiveInARow,
    /// Minimax, on a board that Hard searches to the end.
    SmallBoard,
    Other,
}

impl Kind {
    fn of(rules: Rules) -> Self {
        if solver::supports(rules) {
            Self::ConnectFour
        } else if engine::error::check_rules(rules).is_ok() {
            Self::FiveInARow
        } else if rules.cell_count() <= SMALL_BOARD && rules.players() <= 2 {
            Self::SmallBoard
        } else {
            Self::Other
        }
    }
}

#[derive(Default)]
struct RowGames {
    /// One that has never searched. A copy shares its pattern tables, which are slow to build.
    engine: Option<(Rules, Option<Engine>)>,
}

impl Family<Gomoku> for RowGames {
    fn skill(&self, game: &Gomoku, level: Level) -> Skill {
        if let Some(simulations) = simulations(game.rules(), level) {
            return Skill::best(simulations);
        }
        let (rules, row) = (game.rules(), level as usize);
        let (skill, opening_temperature) = match Kind::of(rules) {
            Kind::ConnectFour => {
                let mut skill = CONNECT_FOUR[row];
                skill.nodes = skill.nodes.min(solver::nodes_in_a_second(rules));
                (skill, 4)
            }
            Kind::FiveInARow => (FIVE_IN_A_ROW[row], 100),
            Kind::SmallBoard if level == Level::Hard => return Skill::best(SMALL_BOARD_NODES),
            Kind::SmallBoard => (minimax_skill(game, level), 10),
            Kind::Other => (minimax_skill(game, level), in_units(rules, 120)),
        };
        let mut stones = game.cells().iter().filter(|&&value| value != 0);
        match level.number().is_some() && stones.nth(OPENING_STONES - 1).is_none() {
            true => skill.varied(opening_temperature),
            false => skill,
        }
    }

    fn search(&mut self, game: &Gomoku, level: Level, seed: u64) -> Computer<Gomoku> {
        let rules = game.rules();
        self.engine.take_if(|(known, _)| *known != rules);
        let (_, engine) = (self.engine).get_or_insert_with(|| (rules, engine(rules, level, seed)));
        match (engine, Kind::of(rules)) {
            (Some(engine), _) => Box::new(engine.clone()),
            _ if simulations(rules, level).is_some() => Box::new(Mcts::new(seed)),
            (_, Kind::ConnectFour) => Box::new(Solver::new().book(level == Level::Hard).seed(seed)),
            // With an evaluation Hard's proof would be far slower, and Medium would never lose.
            (_, Kind::SmallBoard) if level.number().is_none() => {
                Box::new(rows::minimax(seed, |_, _| 0).doubling_depth())
            }
            _ => Box::new(rows::minimax(seed, rows::evaluate)),
        }
    }

    fn root_filter(&self, game: &Gomoku, is_alert: bool) -> Option<Vec<Cell>> {
        // The solver and the engine see a win or a loss in one without a node, and rank every move.
        if matches!(Kind::of(game.rules()), Kind::ConnectFour | Kind::FiveInARow) {
            return None;
        }
        let mut moves = Vec::new();
        if is_alert {
            rows::candidate_moves(game, &mut moves);
            rows::keep_urgent(game, &mut moves);
        } else {
            rows::likely_moves(game, &mut moves);
        }
        Some(moves)
    }
}

/// The budget of a level that searches with [`Mcts`].
fn simulations(rules: Rules, level: Level) -> Option<u64> {
    let simulations = match level {
        Level::Eight => 1_500,
        Level::Nine => 6_000,
        Level::Ten => 30_000,
        Level::Hard => 200_000,
        _ => return None,
    };
    let fits = rules.players() > 2 && rules.has_gravity() && rules.cell_count() <= PLAYOUT_BOARD;
    fits.then_some(simulations)
}

fn minimax_skill(game: &Gomoku, level: Level) -> Skill {
    let (rules, skill) = (game.rules(), OTHER_ROWS[level as usize]);
    // Minimax takes all others for allies. Beyond a numbered level's own next move that does more
    // harm than good.
    let most = match rules.players() {
        players @ 3.. if level != Level::Hard => players
            .saturating_mul(rules.stones_per_turn().1)
            .saturating_add(1)
            .try_into()
            .unwrap_or(FAR),
        _ => FAR,
    };
    Skill {
        sight: (skill.sight.0.min(most), skill.sight.1.min(most)),
        nodes: rows::nodes_in_a_second(game) * skill.nodes / 1_000_000,
        temperature: in_units(rules, skill.temperature),
        ..skill
    }
}

/// A temperature on the scale of these rules' scores.
fn in_units(rules: Rules, temperature: i32) -> i32 {
    match rows::is_fitted(rules) {
        true => temperature / rows::FITTED_PER_UNIT,
        false => temperature,
    }
}
