//! Adding whole lines: one that an analysis has found, or all of a proof.

use alloc::{string::ToString, vec, vec::Vec};

use super::Study;
use crate::game::{Game, MoveListError, Notation, NotationError};
use crate::gomoku::Variant;
use crate::record::{Cursor, Node, Tree};

impl<G: Notation> Study<G> {
    /// Goes on with the move of this name, as [`play`](Self::play) does. In Renju it may be `pass`.
    ///
    /// # Errors
    ///
    /// If the text names no legal move.
    pub fn play_named(&mut self, name: &str) -> Result<(), NotationError> {
        let is_renju = self.cursor.tree().rules().variant() == Variant::Renju;
        if is_renju && name == "pass" && self.cursor.outcome().is_none() {
            let player = self.game().to_move();
            let passed = self.edit(|cursor| cursor.push_move(player, None));
            return passed.map_err(|error| NotationError::illegal(error.to_string()));
        }
        let played = self.play(self.game().parse_move(name)?);
        played.map_err(|error| NotationError::illegal(self.game().describe_refusal(error)))
    }

    /// Goes on with a list of moves as [people type it](Notation::play_moves), as one edit.
    ///
    /// # Errors
    ///
    /// At the first move that cannot be read or played. The study is then unchanged.
    pub fn play_moves(&mut self, list: &str) -> Result<(), MoveListError> {
        let (mut game, mut earlier) = (self.game().clone(), self.game().clone());
        game.play_moves(list)?;
        let mut moves = Vec::from_iter(core::iter::from_fn(|| game.undo()));
        while earlier.undo().is_some() {
            moves.pop();
        }
        self.edit(|cursor| moves.into_iter().rev().for_each(|mv| _ = cursor.play(mv)));
        Ok(())
    }
}

impl Study {
    /// Adds all that follows the present position on another tree's main line, with its variations,
    /// as one edit. That may be a proof's tree. Comments and signs are taken where the study has
    /// none.
    ///
    /// The study stays in its place and shows that line. It says whether the tree has the position.
    pub fn merge(&mut self, other: &Tree) -> bool {
        let mut theirs = Cursor::any(other.clone());
        let (stones, to_move) = (self.game().to_string(), self.game().to_move());
        while theirs.game().to_move() != to_move || theirs.game().to_string() != stones {
            if !theirs.forward() {
                return false;
            }
        }
        let (place, depth) = (self.place().node, self.cursor.depth());
        let end = self.edit(|cursor| {
            let (mut stack, mut end) = (vec![(theirs.node(), depth)], None);
            while let Some((node, at)) = stack.pop() {
                while cursor.depth() >= at.max(depth + 1) && cursor.back() {}
                if at > depth && merge_node(node, cursor).is_none() {
                    continue;
                }
                let children = Vec::from_iter(node.children());
                end = end.or(children.is_empty().then(|| cursor.node().id()));
                stack.extend(children.into_iter().rev().map(|child| (child, at + 1)));
            }
            cursor.go_to(place);
            end
        });
        self.go_to(end.unwrap_or(place));
        self.seek(depth);
        true
    }
}

/// Plays a node's move if it is legal, and copies the comment and the sign that the study lacks.
fn merge_node<G: Notation>(node: Node, cursor: &mut Cursor<G>) -> Option<()> {
    let mv = cursor.game().parse_move(&node.move_name()?).ok()?;
    cursor.play(mv).ok()?;
    if let (None, Some(comment)) = (cursor.node().comment(), node.comment()) {
        cursor.set_comment(comment);
    }
    if let (None, sign @ Some(_)) = (cursor.node().annotation(), node.annotation()) {
        cursor.set_annotation(sign);
    }
    Some(())
}
