//! The chess engine's weights, from its games against itself.

use std::fmt;

use reihe::Game;
use reihe::ai::{ChessEngine, Limits, Random, Search, analysis::Query, internals::chess::terms};
use reihe::chess::{Chess, Move, Position};

use super::regression::{self, Choice, FittedWeights, Sample};

/// The weight that means odds of e to 1.
const LOGIT: f32 = 256.0;
/// A game begins with so many random moves, or one more.
const RANDOM_PLIES: usize = 6;
const MAX_PLIES: usize = 300;
/// A game is given up when a side's win probability is below this.
const HOPELESS: f32 = 0.005;
/// How much of a position's probability comes from the rest of the game rather than from its search.
const TD_LAMBDA: f32 = 0.95;

/// A game to learn from. It displays on one line: each move in UCI's notation, followed by a comma
/// and its player's win probability if it was searched.
#[derive(Debug, PartialEq)]
pub struct ChessGame(Vec<(Move, Option<f32>)>);

impl ChessGame {
    /// Plays from a random opening, at so many nodes a move.
    pub fn play(seed: u64, nodes: u64) -> Self {
        let (mut random, mut game, mut turns) = (Random::new(seed), Chess::new(), Vec::new());
        let mut engine = ChessEngine::new(seed).memory(1 << 20);
        let (query, limits) = (Query::lines(1), Limits::none().nodes(nodes));
        while turns.len() < MAX_PLIES && game.claimable_draw().is_none() {
            let turn = match turns.len() < RANDOM_PLIES + (seed % 2) as usize {
                true => random.choose(&game).map(|mv| (mv, None)),
                false => (engine.analyse(&game, &query, &limits).lines.first())
                    .map(|line| (line.moves[0], Some(line.win_probability))),
            };
            let Some((mv, chance)) = turn.filter(|&(mv, _)| game.play(mv).is_ok()) else {
                break;
            };
            turns.push((mv, chance));
            if chance.is_some_and(|it| it < HOPELESS) {
                break;
            }
        }
        Self(turns)
    }

    /// Reads what `Display` writes, if its moves are legal.
    pub fn parse(line: &str) -> Option<Self> {
        let mut position = Position::new();
        let turns = line.split(' ').map(|turn| {
            let (mv, chance) = match turn.split_once(',') {
                Some((mv, chance)) => (mv, Some(chance.parse().ok()?)),
                None => (turn, None),
            };
            let mv = mv.parse().ok().filter(|&mv| position.play(mv).is_ok())?;
            chance
                .is_none_or(|it| (0.0..=1.0).contains(&it))
                .then_some((mv, chance))
        });
        turns.collect::<Option<_>>().map(Self)
    }

    /// Adds the quiet positions, each with what the rest of the game says of its mover's chances.
    fn sample(&self, samples: &mut Vec<Sample>) {
        let mut game = Chess::new();
        self.0.iter().for_each(|&(mv, _)| _ = game.play(mv));
        let is_drawn = game
            .outcome()
            .map_or(game.claimable_draw().is_some(), |it| it.winner().is_none());
        let mut later = is_drawn.then_some(0.5);
        for &(mv, own) in self.0.iter().rev() {
            let Some(own) = own else { break };
            let chance = later.map_or(own, |later| own + TD_LAMBDA * (1.0 - later - own));
            later = Some(chance);
            game.undo();
            let position = game.position();
            let is_quiet = !position.is_check()
                && position.captured_by(mv).is_none()
                && mv.promotion.is_none();
            if is_quiet && let Some(terms) = terms(position) {
                let (win, loss) = (
                    Choice::weighted(terms, chance),
                    Choice::weighted([], 1.0 - chance),
                );
                samples.push(vec![win, loss]);
            }
        }
    }
}

impl fmt::Display for ChessGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, (mv, chance)) in self.0.iter().enumerate() {
            write!(f, "{}{mv}", if at == 0 { "" } else { " " })?;
            chance
                .iter()
                .try_for_each(|chance| write!(f, ",{chance}"))?;
        }
        Ok(())
    }
}

/// Fits the chess engine's weights to these games, starting from the present ones.
pub fn fit(games: &[ChessGame]) -> FittedWeights {
    let mut samples = Vec::new();
    games.iter().for_each(|game| game.sample(&mut samples));
    let mut weights = regression::decode(include_bytes!("../../../src/ai/chess/weights.bin"));
    let losses = vec![("evaluation", regression::fit(&mut weights, LOGIT, &samples))];
    FittedWeights::new("weights.bin", &weights, losses)
}
