//! The book of the level Hard: its move, every reply, its next move, and so on, in either seat.

use std::collections::HashSet;

use anyhow::Result;
use reihe::{Game, Gomoku, Player, ai::Limits};

use super::{Builder, NONE, after, children, is_quick};

/// The book also has the first player's later positions that take more nodes than this, which
/// leaves Hard a wide margin for proving its win.
const SLOW_NODES: u64 = 2_000_000;

pub fn build(builder: &mut Builder, start: Gomoku) -> Result<Vec<u8>> {
    let (mut pending, mut seen) = (Vec::from_iter(children(&start)), HashSet::new());
    pending.push(start);
    let mut lines = Vec::new();
    while let Some(game) = pending.pop() {
        let limits = match game.to_move() {
            _ if game.history().len() <= builder.stones => Limits::none().depth(3),
            Player::FIRST => Limits::none().nodes(SLOW_NODES),
            _ => continue,
        };
        let key = game.canonical_key();
        if seen.insert(key) && (builder.solved.contains_key(&key) || !is_quick(&game, &limits)) {
            let solved = builder.solve(&game)?;
            let moves = format!("{}{}", solved.moves.trim_start_matches(NONE), solved.best);
            pending.extend(children(&after(&moves)?));
            lines.push((moves.len(), format!("{moves} {}\n", -solved.value)));
        }
    }
    lines.sort();
    Ok(lines
        .into_iter()
        .flat_map(|(_, it)| it.into_bytes())
        .collect())
}
