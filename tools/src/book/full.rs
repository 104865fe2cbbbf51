//! The full book: the deepest positions are solved, and the earlier ones follow from them.

use std::collections::HashMap;

use anyhow::{Context, Result};
use reihe::ai::{Limits, Score, Solver};
use reihe::{Game, Gomoku};

use super::{Builder, children, encode::encode, is_quick};

/// A position that a fresh search proves within so many nodes is left out.
const QUICK_NODES: u64 = 5_000;
/// The moves of a position whose search took more than this are likely to be slow too, so the
/// book goes one stone further there.
const SLOW_NODES: u64 = 1_500_000;

/// The games and their values, by canonical key.
type Values = HashMap<u64, (Gomoku, i32)>;

pub fn build(builder: &mut Builder, start: Gomoku) -> Result<Vec<u8>> {
    let mut values = Values::new();
    value(builder, start, &mut values)?;
    let quick = Limits::none().nodes(QUICK_NODES);
    Ok(encode(values.into_values().filter(|(game, _)| {
        builder.progress.inc(1);
        !is_quick(game, &quick)
    })))
}

/// The value for the player to move, which is entered with those of all positions below it.
fn value(builder: &mut Builder, game: Gomoku, values: &mut Values) -> Result<i32> {
    if let Some(outcome) = game.outcome() {
        let score = outcome
            .winner()
            .map_or(Score::Draw, |_| Score::Loss { plies: 0 });
        return Solver::value(&game, score).context("an outcome is exact");
    }
    let key = game.canonical_key();
    if let Some(&(_, value)) = values.get(&key) {
        return Ok(value);
    }
    let is_deepest = game.history().len() >= builder.stones;
    let solved = is_deepest.then(|| builder.solve(&game)).transpose()?;
    let mut best = i32::MIN;
    match solved {
        Some(solved) if solved.nodes <= SLOW_NODES => best = solved.value,
        _ => {
            for child in children(&game) {
                best = best.max(-value(builder, child, values)?);
            }
        }
    }
    values.insert(key, (game, best));
    Ok(best)
}
