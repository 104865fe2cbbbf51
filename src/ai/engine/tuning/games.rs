//! Games of the engine against itself, with what it thought of each position.

use std::{format, string::String, vec::Vec};

use crate::ai::engine::{Engine, value, value::Value};
use crate::ai::{Limits, Score, Search};
use crate::{Cell, Game, Gomoku, Rules, rng::Rng};

/// Longer games are nearly always drawn, and teach little.
const MAX_STONES: usize = 80;
/// An opening is played only if a short search finds it within this of level.
const LEVEL: Value = 200;
/// One move in so many is not the best, because a search mostly meets positions after poor moves.
const WHIM: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) played: Cell,
    /// The search's move and value. The moves of the opening have none.
    pub(super) advice: Option<(Cell, Value)>,
}

pub(super) fn play(rules: Rules, seed: u64, nodes: u64) -> Vec<Turn> {
    let mut rng = Rng::new(seed);
    let mut engine = Engine::new(rules, seed).unwrap().memory(3 << 20);
    let mut game = core::iter::repeat_with(|| scatter(rules, &mut rng))
        .find(|game| is_level(&mut engine, game, nodes / 4))
        .unwrap();
    let mut turns: Vec<_> = game
        .history()
        .map(|played| Turn {
            played,
            advice: None,
        })
        .collect();
    while turns.len() < MAX_STONES
        && let Some(report) = engine.search(&game, &Limits::none().nodes(nodes))
    {
        let mut played = report.best;
        if !report.score.is_proven() && rng.below(WHIM) == 0 {
            let scores = engine.score_moves(&game, &Limits::none().nodes(nodes).depth(1));
            played = scores[rng.below(scores.len().min(6))].0;
        }
        turns.push(Turn {
            played,
            advice: Some((report.best, value_of(report.score))),
        });
        game.play(played).unwrap();
    }
    turns
}

/// Two to seven stones at random in a square of five by five, anywhere on the board.
fn scatter(rules: Rules, rng: &mut Rng) -> Gomoku {
    let mut game = Gomoku::with_rules(rules);
    // The mean of two draws favours the middle, where most games are played.
    let mut margin = |side: usize| (rng.below(side - 4) + rng.below(side - 3)) / 2;
    let (top, left) = (margin(rules.rows()), margin(rules.cols()));
    let stones = 2 + rng.below(6);
    while game.history().len() < stones {
        // A taken point is simply drawn again.
        let _ = game.play(Cell::new(top + rng.below(5), left + rng.below(5)));
    }
    game
}

fn is_level(engine: &mut Engine, game: &Gomoku, nodes: u64) -> bool {
    let report = engine.search(game, &Limits::none().nodes(nodes));
    report.is_some_and(|report| value_of(report.score).abs() < LEVEL)
}

fn value_of(score: Score) -> Value {
    match score {
        Score::Win { plies } => value::win_in(plies as i32),
        Score::Loss { plies } => value::loss_in(plies as i32),
        Score::Draw => 0,
        Score::Estimate(value) => value,
    }
}

/// A game on one line: `row,col` for each turn, then `,row,col,value` for the advice.
pub(super) fn write(turns: &[Turn]) -> String {
    let turn = |Turn { played, advice }: &Turn| {
        let advice = advice.map(|(best, value)| format!(",{},{},{value}", best.row, best.col));
        format!(
            "{},{}{} ",
            played.row,
            played.col,
            advice.unwrap_or_default()
        )
    };
    turns.iter().map(turn).collect()
}

pub(super) fn read(line: &str) -> Vec<Turn> {
    let turn = |text: &str| {
        let numbers: Vec<i32> = text
            .split(',')
            .map(|number| number.parse().unwrap())
            .collect();
        let cell = |at: usize| Cell::new(numbers[at] as usize, numbers[at + 1] as usize);
        Turn {
            played: cell(0),
            advice: numbers.get(4).map(|&value| (cell(2), value)),
        }
    };
    line.split_whitespace().map(turn).collect()
}
