//! Telling whether a call asks what the last one did.

use core::iter;

use super::limits::Limits;
use crate::{game::Game, hash::mix};

/// What a search is asked. Work that was suspended is resumed only for an equal task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    position: u64,
    depth: u32,
    memory: usize,
}

impl Task {
    pub(crate) fn new(game: &impl Game, limits: &Limits) -> Self {
        Self {
            position: position_id(game),
            depth: limits.depth,
            memory: limits.memory,
        }
    }
}

/// The key of the position, joined with those of the way to it where history can end the game.
pub(crate) fn position_id(game: &impl Game) -> u64 {
    let Some(horizon) = game.history_horizon() else {
        return game.key();
    };
    let mut past = game.clone();
    let keys = iter::from_fn(|| past.undo().map(|_| past.key()));
    keys.fold(game.key() ^ mix(horizon.into()), |id, key| mix(id) ^ key)
}
