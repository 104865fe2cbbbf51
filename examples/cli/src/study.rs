//! What the commands of analysis share: the effort, the search, and how a line is shown.

use std::time::Duration;

use reihe::ai::analysis::Line;
use reihe::ai::{Limits, Score};
use serde_json::{Value, json};

use crate::terminal::dialogue::Board;

/// The first of these limits that is reached ends a search.
#[derive(clap::Args)]
pub struct Effort {
    /// Visit at most so many positions, which gives the same result on every machine
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Think at most so many milliseconds
    #[arg(long, value_name = "MS")]
    time: Option<u64>,
    /// Look at most so many moves ahead
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,
}

impl Effort {
    /// The limits that were given, or else so many milliseconds.
    pub fn limits_or(&self, millis: u64) -> Limits {
        let is_limited = self.nodes.is_some() || self.depth.is_some();
        let limits = Limits::none().nodes(self.nodes.unwrap_or(u64::MAX));
        let limits = limits.depth(self.depth.unwrap_or(u32::MAX));
        match self.time.or((!is_limited).then_some(millis)) {
            Some(millis) => limits.time(Duration::from_millis(millis)),
            None => limits,
        }
    }
}

/// The names of a line's moves, each in the position that it is played in.
pub fn names<G: Board>(game: &G, line: &Line<G::Move>) -> Vec<String> {
    let mut game = game.clone();
    let named = line.moves.iter().map_while(|&mv| {
        let name = game.move_name(mv);
        game.play(mv).ok().map(|()| name)
    });
    named.collect()
}

pub fn line_json<G: Board>(game: &G, line: &Line<G::Move>) -> Value {
    json!({
        "moves": names(game, line),
        "score": match line.score {
            Score::Win { plies } => json!({ "win": plies }),
            Score::Loss { plies } => json!({ "loss": plies }),
            Score::Draw => json!({ "draw": true }),
            Score::Estimate(value) => json!({ "estimate": value }),
        },
        "proven": line.score.is_proven(),
        "win_probability": (f64::from(line.win_probability) * 1000.0).round() / 1000.0,
    })
}
