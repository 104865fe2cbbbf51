//! Games of the engine against itself, with what it thought of each position.

use std::{fmt, ops::Range};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use reihe::ai::internals::engine::{Encoder, Quiet};
use reihe::ai::{Engine, Limits, Score, Search};
use reihe::{Cell, Game, Gomoku, Rules};

/// The engine's estimate, or [`WIN`] less the plies to a proven win, or the negative for a loss.
type Value = i32;

const WIN: Value = 3_000_000;
/// The value that means odds of e to 1.
const LOGIT: f32 = 256.0;
/// How much of a position's probability comes from the rest of the game rather than from its search.
const TD_LAMBDA: f32 = 0.75;
/// Longer games are nearly always drawn, and teach little.
const MAX_STONES: usize = 160;
/// A late start has so many stones, if a level game of that length turns up.
const LATE_STONES: Range<usize> = 24..90;
/// An opening is played only if a short search finds it within this of level.
const BALANCED: Value = 200;
/// The nodes for each move before a late start.
const PRELUDE_NODES: u64 = 200;
/// One move in so many is not the best, because a search mostly meets positions after poor moves.
const EXPLORE_ONE_IN: usize = 16;

/// How games are played.
#[derive(Clone, Copy)]
pub struct Settings {
    pub rules: Rules,
    /// For each move.
    pub nodes: u64,
    pub uses_network: bool,
    /// Whether they start from a crowded board. Quick games seldom stay level for long, but good
    /// ones do.
    pub starts_late: bool,
}

/// A game to learn from. It displays on one line: `row,col` for each move, followed by
/// `,row,col,value` if the position was searched.
#[derive(Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    pub rules: Rules,
    pub moves: Vec<Cell>,
    /// Before each move, the search's own move and value. The opening has none.
    searches: Vec<Option<(Cell, Value)>>,
}

/// What there is to learn in a position.
#[derive(Clone, Copy)]
pub struct Label {
    pub ply: usize,
    /// The best move, unless all lose.
    pub best: Option<Cell>,
    /// Of a win for the mover.
    pub probability: f32,
}

impl Settings {
    pub fn classical(rules: Rules, nodes: u64) -> Self {
        Self {
            rules,
            nodes,
            uses_network: false,
            starts_late: false,
        }
    }

    /// Has a fresh engine play from a random balanced opening.
    pub fn play(self, seed: u64) -> SelfPlayGame {
        let Self { rules, nodes, .. } = self;
        let (mut rng, limits) = (Rng::seed_from_u64(seed), Limits::none().nodes(nodes));
        let engine = Engine::new(rules, seed).expect("the engine plays the rules that are trained");
        let mut engine = engine.memory(3 << 20).network(self.uses_network);
        let mut game = loop {
            let game = random_opening(rules, &mut rng);
            let report = engine.search(&game, &Limits::none().nodes(nodes / 4));
            if report.is_some_and(|report| value_of(report.score).abs() < BALANCED) {
                break game;
            }
        };
        if self.starts_late {
            prolong(
                &mut game,
                rng.random_range(LATE_STONES),
                &mut engine,
                &mut rng,
            );
        }
        let mut searches = vec![None; game.history().len()];
        while searches.len() < MAX_STONES
            && let Some(report) = engine.search(&game, &limits)
        {
            let mut played = report.best;
            if !report.score.is_proven() && rng.random_range(0..EXPLORE_ONE_IN) == 0 {
                played = plausible_move(&game, &mut engine, &limits, &mut rng);
            }
            searches.push(Some((report.best, value_of(report.score))));
            game.play(played).expect("the engine's moves are legal");
        }
        SelfPlayGame {
            rules,
            moves: game.history().collect(),
            searches,
        }
    }
}

impl SelfPlayGame {
    /// Reads a game back, unless the line is damaged or its moves break the rules.
    pub fn parse(rules: Rules, line: &str) -> Option<Self> {
        let mut game = Gomoku::with_rules(rules);
        let turn = |text: &str| {
            let numbers = text.split(',').map(|number| number.parse().ok());
            let cell = |row: i32, col: i32| Cell::new(row as usize, col as usize);
            let (played, searched) = match numbers.collect::<Option<Vec<i32>>>()?[..] {
                [row, col] => (cell(row, col), None),
                [row, col, best_row, best_col, value] if value.unsigned_abs() <= WIN as u32 => {
                    (cell(row, col), Some((cell(best_row, best_col), value)))
                }
                _ => return None,
            };
            let is_on_board = searched.is_none_or(|(best, _)| rules.contains(best));
            (is_on_board && game.play(played).is_ok()).then_some((played, searched))
        };
        let turns = line.split_whitespace().map(turn);
        let (moves, searches) = turns.collect::<Option<_>>()?;
        Some(Self {
            rules,
            moves,
            searches,
        })
    }

    /// Tells `learn` each searched position in which a search would ask for an estimate.
    pub fn for_each_label(&self, encoder: &Encoder, mut learn: impl FnMut(Quiet, Label)) {
        let probabilities = self.win_probabilities();
        encoder.for_each_quiet(&self.moves, |ply, position| {
            if let Some((best, value)) = self.searches[ply] {
                let (best, probability) = ((value > -WIN / 2).then_some(best), probabilities[ply]);
                learn(
                    position,
                    Label {
                        ply,
                        best,
                        probability,
                    },
                );
            }
        });
    }

    /// The mover's probability of winning before each move, by TD(λ).
    fn win_probabilities(&self) -> Vec<f32> {
        let mut probabilities = vec![0.5; self.moves.len()];
        for (ply, &search) in self.searches.iter().enumerate().rev() {
            let Some((best, value)) = search else { break };
            let own = 1.0 / (1.0 + libm::expf(-value as f32 / LOGIT));
            probabilities[ply] = match probabilities.get(ply + 1) {
                Some(next) if best == self.moves[ply] => own + TD_LAMBDA * (1.0 - next - own),
                _ => own,
            };
        }
        probabilities
    }
}

impl fmt::Display for SelfPlayGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (ply, (played, search)) in self.moves.iter().zip(&self.searches).enumerate() {
            let gap = if ply == 0 { "" } else { " " };
            write!(f, "{gap}{},{}", played.row, played.col)?;
            if let Some((best, value)) = search {
                write!(f, ",{},{},{value}", best.row, best.col)?;
            }
        }
        Ok(())
    }
}

/// Two to seven stones at random in a square of five by five, anywhere on the board.
fn random_opening(rules: Rules, rng: &mut Rng) -> Gomoku {
    let mut game = Gomoku::with_rules(rules);
    // The mean of two draws favours the middle, where most games are played.
    let mut margin =
        |side: usize| (rng.random_range(0..side - 4) + rng.random_range(0..side - 3)) / 2;
    let (top, left) = (margin(rules.rows()), margin(rules.cols()));
    let stones = 2 + rng.random_range(0..6);
    while game.history().len() < stones {
        // A taken point is simply drawn again.
        let _ = game.play(Cell::new(
            top + rng.random_range(0..5),
            left + rng.random_range(0..5),
        ));
    }
    game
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
                plausible_move(game, engine, &limits, rng)
            }
        };
        game.play(next).expect("the engine's moves are legal");
    }
}

/// One of the six moves that look best.
fn plausible_move(game: &Gomoku, engine: &mut Engine, limits: &Limits, rng: &mut Rng) -> Cell {
    let scores = engine.score_moves(game, &limits.clone().depth(1));
    scores[rng.random_range(0..scores.len().min(6))].0
}

fn value_of(score: Score) -> Value {
    match score {
        Score::Win { plies } => WIN - plies as i32,
        Score::Loss { plies } => plies as i32 - WIN,
        Score::Draw => 0,
        Score::Estimate(value) => value,
    }
}

#[test]
fn late_games_start_from_crowded_level_positions() {
    let settings = Settings {
        rules: Rules::renju(),
        nodes: PRELUDE_NODES,
        uses_network: true,
        starts_late: true,
    };
    let is_late = |&seed: &u64| {
        let game = settings.play(seed);
        let first = game.searches.iter().position(Option::is_some);
        let is_level = |at: usize| game.searches[at].unwrap().1.abs() < 4 * BALANCED;
        let is_late = first.is_some_and(|at| LATE_STONES.contains(&at) && is_level(at));
        assert_eq!(
            SelfPlayGame::parse(game.rules, &game.to_string()),
            Some(game)
        );
        is_late
    };
    assert!((0..20).filter(is_late).count() >= 10);
}
