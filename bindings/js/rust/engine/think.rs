//! The move of a level.

use reihe::ai::{Computer, Playable, Report};
use reihe::{AnyGame, AnyMove, Game, Level, play::Match};
use reihe_js::{Failure, Fields, Result, load, to_json};
use serde::Serialize;

use super::{Work, game, slices::Slices};

pub struct Thinking {
    game: AnyGame,
    thinker: Thinker,
    slices: Slices,
    report: Option<Report<AnyMove>>,
}

enum Thinker {
    Level(Computer<AnyGame>),
    /// The seat whose turn it is.
    Seat(Box<Match<AnyGame>>),
}

pub fn think(order: &Fields) -> Result<Thinking> {
    let (game, level) = (game(order)?, order.named("level")?.unwrap_or(Level::Hard));
    Ok(Thinking {
        thinker: Thinker::Level(game.computer(level, order.bigint("seed").unwrap_or(0))),
        game,
        slices: Slices::start(order),
        report: None,
    })
}

pub fn think_in_match(order: &Fields) -> Result<Thinking> {
    let table: Match<AnyGame> = load(&order.text("save").unwrap_or_default())?;
    if table.status().to_move.is_none() {
        return Err(Failure::new("game_over", "the round is over"));
    }
    Ok(Thinking {
        game: table.game().clone(),
        thinker: Thinker::Seat(Box::new(table)),
        slices: Slices::start(order),
        report: None,
    })
}

impl Work for Thinking {
    fn step(&mut self) -> Result<bool> {
        let report = match &mut self.thinker {
            Thinker::Level(computer) => computer.search(&self.game, &self.slices.slice()),
            Thinker::Seat(table) => table.think(&self.slices.slice()),
        };
        let report = report.ok_or_else(|| match self.game.outcome() {
            Some(_) => Failure::new("game_over", "the game is over"),
            None => Failure::new("not_allowed", "that seat plays by a Rust host's own search"),
        })?;
        let report = self.report.insert(report);
        let is_spent = self.slices.spend(report.nodes);
        report.nodes = self.slices.spent;
        Ok(is_spent || report.is_finished)
    }

    fn result(&self) -> Result<String> {
        #[derive(Serialize)]
        struct View {
            #[serde(flatten)]
            report: Report<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            would_claim_draw: Option<bool>,
        }
        let view = |report: &Report<AnyMove>| View {
            report: report.named(&self.game),
            would_claim_draw: match &self.thinker {
                Thinker::Level(_) => None,
                Thinker::Seat(table) => Some(table.would_claim_draw(report)),
            },
        };
        Ok(to_json(&self.report.as_ref().map(view)))
    }
}
