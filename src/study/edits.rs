//! Edits, and taking them back.

use alloc::vec::Vec;

use super::Study;
use crate::game::Notation;
use crate::record::{Cursor, Undo};

/// The edits of all games, each with the index of its game.
pub(super) struct History {
    done: Vec<(usize, Undo)>,
    undone: Vec<(usize, Undo)>,
    /// How many edits were done when the study was last saved, unless no undo or redo leads there.
    saved_at: Option<usize>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            done: Vec::new(),
            undone: Vec::new(),
            saved_at: Some(0),
        }
    }
}

impl<G: Notation> Study<G> {
    /// Makes any changes that a [`Cursor`] can make, as one step of [`undo`](Self::undo): comments,
    /// signs, marks, labels, set-ups, passes and game information. The study is then where the
    /// cursor is left.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Cursor<G>) -> R) -> R {
        let (result, undo) = self.cursor.edit(change);
        self.note_edit(undo);
        result
    }

    pub(super) fn note_edit(&mut self, undo: Undo) {
        if !undo.is_empty() {
            let history = &mut self.history;
            history.saved_at = history.saved_at.filter(|&at| at <= history.done.len());
            history.undone.clear();
            history.done.push((self.index, undo));
        }
        self.update_line();
    }

    /// Goes on with a move. Unless the tree has it, it is added as the last variation.
    ///
    /// # Errors
    ///
    /// If the move is not legal.
    pub fn play(&mut self, mv: G::Move) -> Result<(), G::Error> {
        self.edit(|cursor| cursor.play(mv))
    }

    /// Makes the line on show the main line.
    pub fn promote(&mut self) {
        let (place, end) = (self.place().node, self.line[self.line.len() - 1]);
        self.edit(|cursor| {
            cursor.go_to(end);
            cursor.promote();
            cursor.go_to(place);
        });
    }

    /// Removes the last move with all that follows it. It says whether it did: the root stays.
    pub fn cut(&mut self) -> bool {
        self.edit(Cursor::remove)
    }

    /// Takes back the last edit of any game and goes to its place. It says whether there was one.
    pub fn undo(&mut self) -> bool {
        let edit = self.history.done.pop();
        let redo = edit.map(|edit| self.revert(edit));
        redo.map(|redo| self.history.undone.push(redo)).is_some()
    }

    /// Makes the last edit that was taken back again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let edit = self.history.undone.pop();
        let undo = edit.map(|edit| self.revert(edit));
        undo.map(|undo| self.history.done.push(undo)).is_some()
    }

    /// Gives what reverts this in turn.
    fn revert(&mut self, (game, undo): (usize, Undo)) -> (usize, Undo) {
        self.select_game(game);
        let inverse = self.cursor.undo(undo);
        self.update_line();
        (game, inverse)
    }

    /// Whether [`undo`](Self::undo) has an edit to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.done.is_empty()
    }

    /// Whether [`redo`](Self::redo) has an edit to make again.
    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Whether all games are as they were when the study began or was last saved.
    pub fn is_saved(&self) -> bool {
        self.history.saved_at == Some(self.history.done.len())
    }

    /// Notes that the caller has stored what [`write`](Self::write) gave.
    pub fn mark_saved(&mut self) {
        self.history.saved_at = Some(self.history.done.len());
    }
}
