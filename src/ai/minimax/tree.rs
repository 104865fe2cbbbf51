//! The alpha-beta walk of the game tree.

use alloc::{vec, vec::Vec};

use super::{
    Knowledge,
    table::{Bound, Entry, Table},
    value::{LIKELY_WIN, MAX_ESTIMATE, Value, WIN},
};
use crate::{
    Game, Player,
    ai::{
        Coverage,
        limits::{Budget, Stopped},
    },
};

/// The values that matter to the side to move: those strictly between the two.
#[derive(Clone, Copy)]
pub(super) struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    pub(super) const ALL: Self = Self::above(-WIN);

    pub(super) const fn above(alpha: i32) -> Self {
        Self { alpha, beta: WIN }
    }

    fn for_other_side(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    fn bound_of(self, points: i32) -> Bound {
        match points {
            _ if points <= self.alpha => Bound::AtMost,
            _ if points >= self.beta => Bound::AtLeast,
            _ => Bound::Exact,
        }
    }
}

/// One call's search. There are two sides: the player at the root, and everybody else.
pub(super) struct Tree<'a, G: Game> {
    game: G,
    root_player: Player,
    ply: u8,
    knowledge: &'a Knowledge<G>,
    table: &'a mut Table,
    budget: Budget<'a>,
    /// Lists that deeper nodes are done with, so that a node does not allocate.
    spare_lists: Vec<Vec<G::Move>>,
}

impl<'a, G: Game> Tree<'a, G> {
    pub(super) fn new(
        game: &G,
        knowledge: &'a Knowledge<G>,
        table: &'a mut Table,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            game: game.clone(),
            root_player: game.to_move(),
            ply: 0,
            knowledge,
            table,
            budget,
            spare_lists: Vec::new(),
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.budget.nodes()
    }

    /// What a move is worth to the side that plays it, looking `depth` plies ahead with it.
    pub(super) fn try_move(
        &mut self,
        mv: G::Move,
        depth: u8,
        window: Window,
    ) -> Result<Value, Stopped> {
        let side = self.root_side_moves();
        if self.game.play(mv).is_err() {
            // Only a faulty list of candidates gets here. Any legal move is better.
            return Ok(Value::estimate(-WIN));
        }
        self.ply += 1;
        let value = if self.root_side_moves() == side {
            self.visit(depth - 1, window)
        } else {
            let value = self.visit(depth - 1, window.for_other_side());
            value.map(|value| -value)
        };
        self.ply -= 1;
        self.game.undo();
        value
    }

    /// What the position is worth to the side to move. Outside the window that is only a bound.
    fn visit(&mut self, depth: u8, window: Window) -> Result<Value, Stopped> {
        if let Some(value) = self.value_of_outcome() {
            self.budget.spend()?;
            return Ok(value);
        }
        if depth == 0 {
            self.budget.spend()?;
            let points = (self.knowledge.evaluate)(&self.game, self.root_player);
            return Ok(self.for_mover(Value::estimate(points.clamp(-MAX_ESTIMATE, MAX_ESTIMATE))));
        }
        let key = self.key();
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let value = entry.value().delayed(self.ply.into());
            if entry.bound == Bound::Exact || entry.bound == window.bound_of(value.points) {
                // Not counted as a node, so that a short slice gets past what earlier ones did.
                return Ok(value);
            }
        }
        self.budget.spend()?;

        let mut moves = self.spare_lists.pop().unwrap_or_default();
        let coverage = (self.knowledge.candidate_moves)(&self.game, &mut moves);
        let first = known.map_or(0, |entry| entry.best.into());
        let (best, value) = self.best_of(&moves, coverage, first, depth, window)?;
        moves.clear();
        self.spare_lists.push(moves);

        self.table.store(Entry {
            key,
            points: value.delayed(-i32::from(self.ply)).points,
            best: best as u16,
            depth: if value.is_final { Entry::FINAL } else { depth },
            bound: window.bound_of(value.points),
        });
        Ok(value)
    }

    /// Tries the move at `first` and then the others, and gives the best one's place and value.
    fn best_of(
        &mut self,
        moves: &[G::Move],
        coverage: Coverage,
        first: usize,
        depth: u8,
        mut window: Window,
    ) -> Result<(usize, Value), Stopped> {
        let first = if first < moves.len() { first } else { 0 };
        let mut best = match coverage {
            Coverage::Complete => Value::certain(-WIN),
            // A move that was left out might save the game, so no loss is proven here.
            Coverage::Partial => Value::estimate(-LIKELY_WIN).delayed(self.ply.into()),
        };
        let mut best_at = first;
        let others = (0..moves.len()).filter(|&at| at != first);
        for at in [first].into_iter().chain(others).take(moves.len()) {
            window.alpha = window.alpha.max(best.points);
            if window.alpha >= window.beta {
                break;
            }
            let value = self.try_move(moves[at], depth, window)?;
            // Nothing beats a win at once.
            if value.points >= window.beta.min(WIN - i32::from(self.ply) - 1) {
                return Ok((at, value));
            }
            best.is_final &= value.is_final;
            if value.points > best.points {
                (best_at, best.points) = (at, value.points);
            }
        }
        Ok((best_at, best))
    }

    /// The line that starts with `first`, as far as the table knows it.
    pub(super) fn line(mut self, first: G::Move, max_len: usize) -> Vec<G::Move> {
        let (mut line, mut moves) = (vec![first], Vec::new());
        let mut is_legal = self.game.play(first).is_ok();
        while is_legal && line.len() < max_len {
            let Some(entry) = self.table.get(self.key()) else {
                break;
            };
            moves.clear();
            (self.knowledge.candidate_moves)(&self.game, &mut moves);
            let next = moves.get(usize::from(entry.best)).copied();
            is_legal = next.is_some_and(|mv| self.game.play(mv).is_ok());
            line.extend(next.filter(|_| is_legal));
        }
        line
    }

    fn value_of_outcome(&self) -> Option<Value> {
        let points = match self.game.outcome()?.winner() {
            Some(winner) if winner == self.root_player => WIN,
            Some(_) => -WIN,
            None => 0,
        };
        Some(self.for_mover(Value::certain(points).delayed(self.ply.into())))
    }

    fn root_side_moves(&self) -> bool {
        self.game.to_move() == self.root_player
    }

    fn for_mover(&self, for_root: Value) -> Value {
        if self.root_side_moves() {
            for_root
        } else {
            -for_root
        }
    }

    /// Values depend on who is at the root, so that is part of the key. The scrambling spreads
    /// a game's keys over the table even if they are plain small numbers.
    fn key(&self) -> u64 {
        mix(mix(self.game.key()) ^ u64::from(self.root_player.number()))
    }
}

/// A one-to-one scrambling.
pub(in crate::ai) fn mix(key: u64) -> u64 {
    let spread = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    spread ^ spread >> 32
}
