//! Changing a tree at a cursor's place.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::{mem, time::Duration};

use super::property::{self, COMMENT, LABELS, Meaning, Properties, STARTING_COMMENT, TIME_SPENT};
use super::{Annotation, Cursor, GameKind, Info, Mark, Node, NodeId, Ply, Slot, Tree, markup};
use crate::game::{Game, Notation, Outcome, Player};
use crate::gomoku::{Cell, Gomoku, MoveError, SetupError};
use crate::record::setup::{Block, Setup};
use crate::text::{excerpt, trim};

/// What takes one [`Cursor::edit`] back. It holds only the nodes that were changed.
#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Undo {
    slots: BTreeMap<NodeId, Slot>,
    tags: Option<BTreeMap<String, String>>,
    place: NodeId,
}

impl Undo {
    /// Whether the edit left the tree as it was.
    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.tags.is_none()
    }
}

impl<G: Notation> Cursor<G> {
    /// Goes to the child with this move. If there is none, it is added as the last variation.
    ///
    /// # Errors
    ///
    /// If the move is not legal.
    pub fn play(&mut self, mv: G::Move) -> Result<(), G::Error> {
        self.game().clone().play(mv)?;
        let player = self.game().to_move();
        match (self.adapter.cell)(mv) {
            Some(cell) => self.enter_move(player, Ply::Stone(cell)),
            None => self.enter_move(player, Ply::Named(&self.game().move_name(mv))),
        }
        Ok(())
    }
}

impl<G: Game> Cursor<G> {
    /// Makes any edits, and gives their result with what takes them all back.
    pub(crate) fn edit<R>(&mut self, edit: impl FnOnce(&mut Self) -> R) -> (R, Undo) {
        let (place, tags) = (self.place, self.tree.tags.clone());
        self.tree.journal = Some(BTreeMap::new());
        let result = edit(self);
        let mut slots = self.tree.journal.take().unwrap_or_default();
        slots.retain(|&id, old| self.tree.node_differs(id, old));
        let tags = (tags != self.tree.tags).then_some(tags);
        (result, Undo { slots, tags, place })
    }

    /// Takes back this cursor's last [`edit`](Cursor::edit) that still stands, and goes to where
    /// it began. Undoing the result makes the edit again, with the same ids.
    pub(crate) fn undo(&mut self, mut undo: Undo) -> Undo {
        for (id, old) in &mut undo.slots {
            if let Some(slot) = self.tree.slots.get_mut(id.index()) {
                mem::swap(slot, old);
            }
        }
        if let Some(tags) = &mut undo.tags {
            mem::swap(tags, &mut self.tree.tags);
        }
        let place = mem::replace(&mut undo.place, self.place);
        if !self.replay_to(place) {
            self.rewind();
        }
        undo
    }

    /// As [`play`](Cursor::play), for a stone that need not be legal, or with `None` for a pass.
    ///
    /// # Errors
    ///
    /// If the cell is off the board, or the tree is not of a row game.
    pub fn push_move(&mut self, player: Player, cell: Option<Cell>) -> Result<(), MoveError> {
        self.tree.check_stone(cell)?;
        self.enter_move(player, cell.into());
        Ok(())
    }

    fn enter_move(&mut self, player: Player, ply: Ply) {
        let is_it = |child: &Node| child.played() == Some((player, ply));
        let known = self.node().children().find(is_it).map(Node::id);
        let child = known.unwrap_or_else(|| self.tree.push_move(self.place, player, ply));
        self.update_turn();
        self.descend(child);
    }

    /// Adds a child that sets up a grid as for [`Gomoku::from_puzzle`], and goes there.
    ///
    /// A tree that begins from a position is made by `Tree::from(&game)`.
    ///
    /// # Errors
    ///
    /// If the grid is no position under the tree's rules, or the tree is not of a row game.
    pub fn push_setup(&mut self, cells: &[i32], to_move: Player) -> Result<(), SetupError> {
        let GameKind::Rows(rules) = self.tree.kind else {
            let (expected, found) = (0, cells.len());
            return Err(SetupError::WrongLength { expected, found });
        };
        let position = Gomoku::from_puzzle(rules, cells, to_move)?;
        let mut before = Cursor::new(self.line().0);
        before.fast_forward();
        let is_changed = |&at: &Cell| position.stone(at) != before.game().stone(at);
        let changed = rules.all_cells().filter(is_changed);
        let mut blocks: Vec<_> =
            (changed.map(|at| Block::new(position.stone(at), at, at))).collect();
        blocks.sort_by_key(|block| block.owner);
        let (child, to_move) = (self.tree.push(self.place), Some(to_move));
        (self.tree.properties_mut(child)).set_setup(&Setup { blocks, to_move });
        self.descend(child);
        Ok(())
    }

    /// Makes the line through the place the main line.
    pub fn promote(&mut self) {
        let way: Vec<_> = self.node().ancestry().map(Node::id).collect();
        for &[child, parent] in way.array_windows() {
            let mut children = self.children_but(parent, child);
            if !children.is_empty() {
                children.insert(0, child);
                self.rearrange(parent, &children);
            }
        }
        // Another move may now be the first, and say who begins.
        self.replay_to(self.place);
    }

    /// Removes the node with all that follows it, and goes to its parent. It says whether it did:
    /// the root stays.
    pub fn remove(&mut self) -> bool {
        let removed = self.place;
        if !self.back() {
            return false;
        }
        let ids: Vec<_> = self.tree.at(removed).subtree().map(Node::id).collect();
        self.rearrange(self.place, &self.children_but(self.place, removed));
        for id in ids {
            *self.tree.slot_mut(id) = Slot::default();
        }
        self.update_turn();
        true
    }

    /// Sets the children. PGN has starting comments only in variations, so that of the new first
    /// child joins its ordinary comment.
    fn rearrange(&mut self, parent: NodeId, children: &[NodeId]) {
        self.tree.set_children(parent, children);
        if let Some(first) = children.first().map(|&id| self.tree.at(id))
            && let Some(before) = first.starting_comment()
        {
            let joined = format!("{before} {}", first.comment().unwrap_or(""));
            let id = first.id();
            self.tree.properties_mut(id).set_text(STARTING_COMMENT, "");
            self.tree.set_comment(id, &joined);
        }
    }

    /// Sets the node's comment. A blank one is none.
    ///
    /// In chess it is joined on one line, and a `[%clk …]` in it sets the clock.
    pub fn set_comment(&mut self, text: &str) {
        self.tree.set_comment(self.place, text);
    }

    /// Sets the verdict on the node's move.
    pub fn set_annotation(&mut self, annotation: Option<Annotation>) {
        let is_glyph = self.tree.kind == GameKind::Chess;
        self.properties().set_annotation(annotation, is_glyph);
    }

    /// Puts a sign on a cell, in place of any other.
    ///
    /// # Errors
    ///
    /// If the cell is off the board.
    pub fn set_mark(&mut self, cell: Cell, mark: Option<Mark>) -> Result<(), MoveError> {
        self.tree.check_cell(cell)?;
        let mut marks = self.node().marks();
        marks.retain(|&(other, _)| other != cell);
        marks.extend(mark.map(|mark| (cell, mark)));
        self.properties().set_marks(&marks);
        Ok(())
    }

    /// Puts a text on a cell, in place of any other. A blank one is none.
    ///
    /// # Errors
    ///
    /// If the cell is off the board.
    pub fn set_label(&mut self, cell: Cell, text: &str) -> Result<(), MoveError> {
        self.tree.check_cell(cell)?;
        let others = self.node().labels().filter(|&(other, _)| other != cell);
        let labels = others.chain((!trim(text).is_empty()).then_some((cell, text)));
        let values: Vec<_> = (labels.map(|(cell, text)| markup::label(cell, text))).collect();
        self.properties().set(LABELS, values);
        Ok(())
    }

    /// Sets the time that the player had left after the node's move. Without a move it does nothing.
    pub fn set_clock(&mut self, left: Option<Duration>) {
        self.tree.set_clock(self.place, left);
    }

    /// Sets the time that the node's move took.
    pub fn set_time_spent(&mut self, time: Option<Duration>) {
        self.properties().set_time(TIME_SPENT, time);
    }

    /// Sets any other SGF property of the node, such as `N` or one of your own. No values remove it.
    ///
    /// PGN holds it as a command in a comment: `[%N text]`.
    ///
    /// # Errors
    ///
    /// If the name is not made of capital letters, or is that of a move, a set-up or the header.
    pub fn set_property(&mut self, name: &str, values: &[&str]) -> Result<(), PropertyError> {
        if !property::is_name(name) {
            return Err(PropertyError::NotAName(excerpt(name)));
        }
        if property::is_reserved(name) {
            return Err(PropertyError::Reserved(name.into()));
        }
        self.properties().set(name, values);
        Ok(())
    }

    /// As [`Tree::set_info`], from any place.
    pub fn set_info(&mut self, info: Info, text: &str) {
        self.tree.set_info(info, text);
    }

    /// As [`Tree::set_result`], from any place.
    pub fn set_result(&mut self, outcome: Option<Outcome>) {
        self.tree.set_result(outcome);
    }

    fn properties(&mut self) -> &mut Properties {
        self.tree.properties_mut(self.place)
    }

    fn children_but(&self, parent: NodeId, left_out: NodeId) -> Vec<NodeId> {
        let children = self.tree.at(parent).children().map(Node::id);
        children.filter(|&id| id != left_out).collect()
    }
}

impl Tree {
    pub(crate) fn set_comment(&mut self, id: NodeId, text: &str) {
        #[cfg(feature = "chess")]
        if self.kind == GameKind::Chess {
            return crate::chess::pgn::set_comment(self, id, text);
        }
        self.properties_mut(id).set_text(COMMENT, text);
    }

    /// Does nothing to a node without a move.
    pub(crate) fn set_clock(&mut self, id: NodeId, left: Option<Duration>) {
        if let Some(player) = self.at(id).player() {
            (self.properties_mut(id)).set_time(&Meaning::Clock(player).name(), left);
        }
    }

    fn check_cell(&self, cell: Cell) -> Result<(), MoveError> {
        match self.rules().contains(cell) {
            true => Ok(()),
            false => Err(MoveError::OffBoard(cell)),
        }
    }

    /// Refuses a stone or a pass that the tree cannot hold.
    pub(in crate::record) fn check_stone(&self, cell: Option<Cell>) -> Result<(), MoveError> {
        let cell = cell.unwrap_or(Cell::new(0, 0));
        match self.is_row_game() {
            true if self.rules().is_pop(cell) => Ok(()),
            true => self.check_cell(cell),
            false => Err(MoveError::OffBoard(cell)),
        }
    }

    /// Empty notes count as none, as removing a property leaves them behind.
    fn node_differs(&self, id: NodeId, old: &Slot) -> bool {
        let filled = |slot: &Slot| Slot {
            notes: Some(slot.notes.clone().unwrap_or_default()),
            ..*slot
        };
        filled(old) != filled(self.at(id).slot())
    }
}

/// Why [`Cursor::set_property`] refused a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PropertyError {
    /// SGF allows no such name.
    #[error("{0:?} is no name of a property, which is made of capital letters")]
    NotAName(String),
    /// The tree itself writes this property.
    #[error("{0} follows from the rules, the moves and the set-ups, and cannot be set")]
    Reserved(String),
}
