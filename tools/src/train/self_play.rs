//! Games of the engine against itself, with what it thought of each position.

use std::{fmt, ops::Range};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::IndexedRandom};
use reihe::ai::internals::engine::Encoder;
use reihe::ai::{Engine, Limits, Score, Search, analysis::Query};
use reihe::{Cell, Game, Gomoku, Rules};

use super::detours::{Detour, Scout};
use crate::openings::{BALANCED, level_opening};

/// The engine's estimate, or [`WIN`] less the plies to a proven win, or the negative for a loss.
pub type Value = i32;

pub const WIN: Value = 3_000_000;
/// Longer games are nearly always drawn, and teach little.
const MAX_STONES: usize = 160;
/// After so many stones, most games end once so many values in a row are so near to 0.
const DRAW_STONES: usize = 60;
const DRAW_PLIES: usize = 6;
const DRAW_MARGIN: Value = 25;
/// One in so many goes on regardless, or nothing would teach the endgame.
const PLAYED_OUT_ONE_IN: u32 = 4;
/// Quick games seldom stay level for long, but good ones do. So one in so many starts late.
const LATE_ONE_IN: u32 = 5;
/// A late start has so many stones, if a level game of that length turns up.
const LATE_STONES: Range<usize> = 24..90;
/// The nodes for each move before a late start.
const PRELUDE_NODES: u64 = 200;
/// In one position in so many, the search gets more nodes for several lines, and any of them may be
/// played.
const WIDE_ONE_IN: u32 = 6;
const WIDE_LINES: usize = 5;
const WIDE_EFFORT: u64 = 3;

/// How games are played.
#[derive(Clone, Copy)]
pub struct Settings {
    pub rules: Rules,
    /// For each move.
    pub nodes: u64,
    pub uses_network: bool,
}

/// A game to learn from. It displays on one line: `row,col` for each move, followed by
/// `,row,col,value` for each line of its search, and then each detour after a `|`.
#[derive(Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    pub rules: Rules,
    pub moves: Vec<Cell>,
    /// Before each move, the search's best moves and their values. The opening has none.
    pub verdicts: Vec<Vec<(Cell, Value)>>,
    pub detours: Vec<Detour>,
}

impl Settings {
    /// Has a fresh engine play from a random balanced opening.
    pub fn play(self, seed: u64) -> SelfPlayGame {
        let Self { rules, nodes, .. } = self;
        let mut rng = Rng::seed_from_u64(seed);
        let engine = Engine::new(rules, seed).expect("the engine plays the rules that are trained");
        let mut engine = engine.memory(3 << 20).network(self.uses_network);
        let mut scout = Scout::new(engine.clone(), Encoder::new(rules, self.uses_network));
        let mut game = level_opening(rules, &mut engine, nodes / 4, &mut rng);
        if rng.random_ratio(1, LATE_ONE_IN) {
            let stones = rng.random_range(LATE_STONES);
            prolong(&mut game, stones, &mut engine, &mut rng);
        }
        let mut verdicts = vec![Vec::new(); game.history().len()];
        let is_played_out = rng.random_ratio(1, PLAYED_OUT_ONE_IN);
        while verdicts.len() < MAX_STONES
            && (is_played_out || !looks_drawn(&verdicts))
            && let Some(report) = scout.search(&mut engine, &game, nodes, &mut rng)
        {
            let mut verdict = vec![(report.best, value_of(report.score))];
            if !report.score.is_proven() && rng.random_ratio(1, WIDE_ONE_IN) {
                verdict = best_moves(&game, &mut engine, (WIDE_EFFORT - 1) * nodes);
            }
            let played = any_that_holds(&verdict, &mut rng);
            game.play(played).expect("the engine's moves are legal");
            verdicts.push(verdict);
        }
        SelfPlayGame {
            rules,
            moves: game.history().collect(),
            verdicts,
            detours: scout.detours,
        }
    }
}

impl SelfPlayGame {
    /// Reads a game back, unless the line is damaged or its moves break the rules.
    pub fn parse(rules: Rules, line: &str) -> Option<Self> {
        let mut game = Gomoku::with_rules(rules);
        let turn = |text: &str| {
            let numbers = text.split(',').map(|number| number.parse().ok());
            let numbers = numbers.collect::<Option<Vec<i32>>>()?;
            let cell = |row: i32, col: i32| Cell::new(row as usize, col as usize);
            let (&[row, col], rest) = numbers.split_first_chunk()?;
            let (lines, []) = rest.as_chunks() else {
                return None;
            };
            let verdict = Vec::from_iter(lines.iter().map(|&[row, col, it]| (cell(row, col), it)));
            let is_sound = |&(cell, value): &(Cell, Value)| {
                game.rules().contains(cell) && (-WIN..=WIN).contains(&value)
            };
            let played = cell(row, col);
            (verdict.iter().all(is_sound) && game.play(played).is_ok()).then_some((played, verdict))
        };
        let mut parts = line.split('|');
        let turns = parts.next()?.split_whitespace().map(turn);
        let (moves, verdicts) = turns.collect::<Option<_>>()?;
        Some(Self {
            rules,
            moves,
            verdicts,
            detours: (parts.map(|it| Detour::parse(&game, it))).collect::<Option<_>>()?,
        })
    }
}

impl fmt::Display for SelfPlayGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (ply, (played, verdict)) in self.moves.iter().zip(&self.verdicts).enumerate() {
            let gap = if ply == 0 { "" } else { " " };
            write!(f, "{gap}{},{}", played.row, played.col)?;
            for (cell, value) in verdict {
                write!(f, ",{},{},{value}", cell.row, cell.col)?;
            }
        }
        self.detours.iter().try_for_each(|it| write!(f, "|{it}"))
    }
}

fn looks_drawn(verdicts: &[Vec<(Cell, Value)>]) -> bool {
    let is_level = |it: &Vec<(Cell, Value)>| it.first().is_some_and(|it| it.1.abs() < DRAW_MARGIN);
    verdicts.len() > DRAW_STONES && verdicts.iter().rev().take(DRAW_PLIES).all(is_level)
}

/// Plays on until the game has so many stones, and takes moves back whenever it is not level.
fn prolong(game: &mut Gomoku, stones: usize, engine: &mut Engine, rng: &mut Rng) {
    let (opening, limits) = (game.history().len(), Limits::none().nodes(PRELUDE_NODES));
    for _ in 0..4 * stones {
        let report = engine.search(game, &limits);
        let next = match report.filter(|it| value_of(it.score).abs() < 2 * BALANCED) {
            Some(_) if game.history().len() >= stones => break,
            Some(report) => report.best,
            None => {
                let played = game.history().len() - opening;
                for _ in 0..played.min(1 + rng.random_range(0..4)) {
                    game.undo();
                }
                any_that_holds(&best_moves(game, engine, PRELUDE_NODES), rng)
            }
        };
        game.play(next).expect("the engine's moves are legal");
    }
}

fn best_moves(game: &Gomoku, engine: &mut Engine, nodes: u64) -> Vec<(Cell, Value)> {
    let analysis = engine.analyse(
        game,
        &Query::lines(WIDE_LINES),
        &Limits::none().nodes(nodes),
    );
    let lines = analysis.lines.iter();
    lines.map(|it| (it.moves[0], value_of(it.score))).collect()
}

/// One of the moves, and the likelier the less it gives away.
fn any_that_holds(verdict: &[(Cell, Value)], rng: &mut Rng) -> Cell {
    let odds = |&(_, value): &(Cell, Value)| {
        libm::expf((value - verdict[0].1) as f32 / (2 * BALANCED) as f32)
    };
    let chosen = verdict.choose_weighted(rng, odds);
    chosen.expect("the best move has odds of 1").0
}

pub fn value_of(score: Score) -> Value {
    match score {
        Score::Win { plies } => WIN - plies as i32,
        Score::Loss { plies } => plies as i32 - WIN,
        Score::Draw => 0,
        Score::Estimate(value) => value,
    }
}

#[test]
fn games_read_back_and_some_start_from_crowded_level_positions() {
    let settings = Settings {
        rules: Rules::renju(),
        nodes: PRELUDE_NODES,
        uses_network: true,
    };
    let is_late = |&seed: &u64| {
        let game = settings.play(seed);
        let first = game.verdicts.iter().position(|it| !it.is_empty());
        let is_level = |at: usize| game.verdicts[at][0].1.abs() < 4 * BALANCED;
        let is_late = first.is_some_and(|at| LATE_STONES.contains(&at) && is_level(at));
        assert!(game.moves.len() < 30 || is_late || !game.detours.is_empty());
        assert_eq!(
            SelfPlayGame::parse(game.rules, &game.to_string()),
            Some(game)
        );
        is_late
    };
    assert!((3..20).contains(&(0..40).filter(is_late).count()));
}
