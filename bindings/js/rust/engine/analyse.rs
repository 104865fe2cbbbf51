//! The best lines.

use reihe::ai::analysis::{Analysis, Query};
use reihe::ai::{Computer, Playable};
use reihe::{AnyGame, AnyMove};
use reihe_js::{Fields, Result, parse_move, to_json};

use super::{Work, game, slices::Slices};

pub struct Analysing {
    game: AnyGame,
    search: Computer<AnyGame>,
    query: Query<AnyMove>,
    slices: Slices,
    analysis: Option<Analysis<AnyMove>>,
}

pub fn analyse(order: &Fields) -> Result<Analysing> {
    let game = game(order)?;
    let moves = |names: Vec<String>| -> Result<Vec<_>> {
        names.iter().map(|name| parse_move(&game, name)).collect()
    };
    let mut query = Query::lines(order.integer("lines").unwrap_or(1))
        .except(moves(order.texts("except").unwrap_or_default())?);
    if let Some(only) = order.texts("only") {
        query = query.only(moves(only)?);
    }
    Ok(Analysing {
        search: game.analyser(),
        game,
        query,
        slices: Slices::start(order),
        analysis: None,
    })
}

impl Work for Analysing {
    fn step(&mut self) -> Result<bool> {
        let analysis = (self.search).analyse(&self.game, &self.query, &self.slices.slice());
        let analysis = self.analysis.insert(analysis);
        let is_spent = self.slices.spend(analysis.nodes);
        analysis.nodes = self.slices.spent;
        Ok(is_spent || analysis.is_finished)
    }

    fn result(&self) -> Result<String> {
        Ok(to_json(
            &self.analysis.as_ref().map(|it| it.named(&self.game)),
        ))
    }
}
