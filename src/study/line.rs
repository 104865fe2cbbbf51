//! Stepping along the line on show.

use alloc::vec::Vec;
use core::iter;

use super::Study;
use crate::game::Notation;
use crate::record::{Node, NodeId, Tree};

impl<G: Notation> Study<G> {
    /// The nodes of the line on show, without the root. The first [`depth`] of them are played.
    ///
    /// Unlike a cursor, a study remembers the way forward, so a step back does not leave a
    /// variation.
    ///
    /// [`depth`]: crate::record::Cursor::depth
    pub fn line(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        let tree = self.cursor.tree();
        (self.line[1..].iter()).map(|&id| tree.node(id).unwrap_or(tree.root()))
    }

    /// Goes to the place after so many nodes of the line, or to its end.
    pub fn seek(&mut self, depth: usize) {
        self.cursor.go_to(self.line[depth.min(self.line.len() - 1)]);
    }

    /// Goes one node along the line, and says whether there is one.
    pub fn forward(&mut self) -> bool {
        let next = self.line.get(self.cursor.depth() + 1);
        let mut children = self.cursor.node().children();
        let index = children.position(|child| Some(&child.id()) == next);
        drop(children);
        index.is_some_and(|index| self.cursor.enter(index))
    }

    /// Goes one node back, and says whether there is one.
    pub fn back(&mut self) -> bool {
        self.cursor.back()
    }

    /// Goes to any node of the present game and shows a line through it. It says whether the game
    /// has that node.
    pub fn go_to(&mut self, node: NodeId) -> bool {
        let is_there = self.cursor.go_to(node);
        self.update_line();
        is_there
    }

    /// The way from the root to the place: at each node, which child it takes. Unlike an id, it
    /// still holds after the game has been written and read again.
    pub fn route(&self) -> Vec<usize> {
        route_to(self.cursor.node())
    }

    /// Goes to the end of a [route](Self::route), and says whether the present game has it.
    pub fn follow(&mut self, route: &[usize]) -> bool {
        let end = end_of(route, self.cursor.tree()).map(Node::id);
        end.is_some_and(|end| self.go_to(end))
    }

    /// Goes to the variation so many places below the last move, or above it if that is negative.
    /// It says whether there is one.
    pub fn switch_variation(&mut self, by: isize) -> bool {
        let own = self.cursor.node();
        let siblings = own.parent().into_iter().flat_map(Node::children);
        let siblings = Vec::from_iter(siblings.map(Node::id));
        let index = siblings.iter().position(|&id| id == own.id());
        let sibling = index.and_then(|index| siblings.get(index.checked_add_signed(by)?));
        sibling.is_some_and(|&sibling| self.go_to(sibling))
    }

    /// How many nodes the line on show shares with the main line, unless it is that.
    pub fn branch_point(&self) -> Option<usize> {
        let main = self.cursor.tree().main_line().skip(1);
        iter::zip(self.line(), main).position(|(shown, main)| shown.id() != main.id())
    }

    /// Shows the main line again, at the branch point or before it.
    pub fn leave_variation(&mut self) {
        if let Some(shared) = self.branch_point() {
            self.seek(shared.min(self.cursor.depth()));
            self.line.clear();
            self.update_line();
        }
    }

    /// After the cursor has jumped or the tree has changed: keeps what is left of the line if it
    /// still runs through the place, and goes on by first children.
    pub(super) fn update_line(&mut self) {
        let (tree, place) = (self.cursor.tree(), self.cursor.node());
        let is_through_place = self.line.get(self.cursor.depth()) == Some(&place.id());
        let kept = self.line.iter().map_while(|&id| tree.node(id)).last();
        let last = kept.filter(|_| is_through_place).unwrap_or(place);
        self.line = last.ancestry().map(Node::id).collect();
        self.line.reverse();
        self.line.extend(last.line().skip(1).map(Node::id));
    }
}

pub(super) fn route_to(node: Node) -> Vec<usize> {
    let turn = |node: Node| {
        node.parent()?
            .children()
            .position(|it| it.id() == node.id())
    };
    let mut route = Vec::from_iter(node.ancestry().map_while(turn));
    route.reverse();
    route
}

pub(super) fn end_of<'a>(route: &[usize], tree: &'a Tree) -> Option<Node<'a>> {
    (route.iter()).try_fold(tree.root(), |node, &turn| node.children().nth(turn))
}
