//! Results with a name for each move, as people and JSON get them.

use alloc::{string::String, vec::Vec};

use crate::{
    ai::search::{Analysis, Line, Report},
    game::{Notation, names_and_undo},
};

impl<M: Copy> Line<M> {
    /// The same with names, given the position that it starts from.
    pub fn named(&self, game: &impl Notation<Move = M>) -> Line<String> {
        self.named_in(&mut game.clone())
    }

    /// Leaves the game as it was.
    pub(super) fn named_in(&self, game: &mut impl Notation<Move = M>) -> Line<String> {
        let line = Line {
            moves: names_and_undo(game, &self.moves),
            score: self.score,
            win_probability: self.win_probability,
        };
        line.rounded()
    }
}

impl<M> Line<M> {
    /// With no more digits than JSON shows, so that it reads back equal.
    pub(super) fn rounded(mut self) -> Self {
        self.win_probability = libm::roundf(1000.0 * self.win_probability) / 1000.0;
        self
    }
}

impl<M: Copy> Analysis<M> {
    /// The same with names, given the position that was analysed.
    pub fn named(&self, game: &impl Notation<Move = M>) -> Analysis<String> {
        let mut game = game.clone();
        Analysis {
            lines: Vec::from_iter(self.lines.iter().map(|line| line.named_in(&mut game))),
            depth: self.depth,
            nodes: self.nodes,
            is_finished: self.is_finished,
        }
    }
}

impl<M: Copy> Report<M> {
    /// The same with names, given the position that was searched.
    pub fn named(&self, game: &impl Notation<Move = M>) -> Report<String> {
        Report {
            best: game.move_name(self.best),
            score: self.score,
            line: game.line_names(&self.line),
            nodes: self.nodes,
            is_finished: self.is_finished,
        }
    }
}
