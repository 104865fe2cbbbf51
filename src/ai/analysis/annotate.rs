//! Writing a review into the tree of its game, in place of an earlier one.

use alloc::{format, string::String, vec::Vec};
use core::iter;

use super::assessment::{Assessment, ReviewedMove};
use super::remarks::{self, BETTER, BETTER_AS_SHOWN, DECIDED, END_OF_LINE, Remarks};
use super::review::Review;
#[cfg(feature = "chess")]
use crate::chess::{Chess, pgn};
use crate::{
    game::{Notation, Player},
    gomoku::Gomoku,
    record::{Cursor, Node, NodeId, Tree},
};

impl Review<Gomoku> {
    /// The tree of the reviewed game with each side's accuracy, a comment on each move, and for
    /// each fault its sign and the better line as a variation.
    ///
    /// What an earlier review wrote goes, and all else stays. The tree is annotated as far as its
    /// main line is the reviewed game.
    #[must_use]
    pub fn annotate(&self, tree: Tree) -> Tree {
        let mut cursor = Cursor::new(tree);
        self.named().write_into(&mut cursor);
        cursor.into_tree()
    }
}

#[cfg(feature = "chess")]
impl Review<Chess> {
    /// The same as for a row game, in a PGN record (feature `chess`).
    #[must_use]
    pub fn annotate(&self, record: pgn::Record) -> pgn::Record {
        let mut cursor = Cursor::any(Tree::from(&record));
        self.named().write_into(&mut cursor);
        cursor.into_tree().try_into().unwrap_or(record)
    }
}

impl Assessment {
    /// Leaves the cursor anywhere on the main line.
    pub(crate) fn write_into<G: Notation>(&self, cursor: &mut Cursor<G>) {
        cursor.rewind();
        let start = cursor.game().clone();
        let sides = || Player::all(start.players()).map(|player| start.side_name(player));
        let remarks = Remarks::new(sides());
        erase_remarks(cursor, &remarks, &start);
        let accuracies = Player::all(start.players()).zip(sides());
        let accuracies = accuracies.filter_map(|(player, side)| {
            let percent = format!("{:.0}%", self.accuracy(player)?);
            Some(remarks::fill(&remarks::accuracy(&side), &[&percent]))
        });
        add_comment(cursor, &Vec::from_iter(accuracies).join(" "));

        let (deciding, mut ply) = (self.deciding_move().map(|it| it.ply), 0);
        while let Some(next) = first_child(cursor.node()) {
            ply += usize::from(next.player().is_some());
            let reviewed = self.move_at(ply).filter(|_| next.player().is_some());
            if reviewed.is_some_and(|it| it.played.moves.first() != next.move_name().as_ref()) {
                return;
            }
            let before = cursor.game().clone();
            erase_better_lines(cursor, &remarks);
            if let Some(fault) = reviewed.filter(|it| it.verdict.is_fault()) {
                add_better_line(cursor, fault);
            }
            cursor.forward();
            erase_remarks(cursor, &remarks, &before);
            if let Some(reviewed) = reviewed {
                add_verdict(cursor, reviewed, deciding == Some(ply));
            }
        }
    }
}

fn add_verdict<G: Notation>(cursor: &mut Cursor<G>, it: &ReviewedMove<String>, is_deciding: bool) {
    let (earlier, sign) = (cursor.node().annotation(), it.verdict.sign());
    if earlier.is_none() && sign.is_some() {
        cursor.set_annotation(sign);
    }
    let sentence = remarks::verdict(it.verdict, earlier == sign);
    let sentence = remarks::fill(&sentence, &[&it.best, &it.played]);
    add_comment(cursor, &(sentence + if is_deciding { DECIDED } else { "" }));
}

/// A person's variation that begins with the better move only gets a remark.
fn add_better_line<G: Notation>(cursor: &mut Cursor<G>, fault: &ReviewedMove<String>) {
    let (depth, known) = (cursor.depth(), child_ids(cursor.node()));
    let mut names = fault.best.moves.iter();
    let mut play_next = |cursor: &mut Cursor<G>| {
        let mv = names
            .next()
            .and_then(|name| cursor.game().parse_move(name).ok());
        mv.is_some_and(|mv| cursor.play(mv).is_ok())
    };
    if !play_next(cursor) {
        return;
    }
    if known.contains(&cursor.node().id()) {
        add_comment(cursor, &remarks::fill(BETTER_AS_SHOWN, &[&fault.best]));
    } else {
        add_comment(cursor, &remarks::fill(BETTER, &[&fault.best]));
        while play_next(cursor) {}
        add_comment(cursor, END_OF_LINE);
    }
    while cursor.depth() > depth && cursor.back() {}
}

fn add_comment<G: Notation>(cursor: &mut Cursor<G>, text: &str) {
    match cursor.node().comment() {
        _ if text.is_empty() => {}
        Some(earlier) => cursor.set_comment(&format!("{earlier}\n\n{text}")),
        None => cursor.set_comment(text),
    }
}

/// Takes an earlier review's sentences and sign from the cursor's node.
fn erase_remarks<G: Notation>(cursor: &mut Cursor<G>, remarks: &Remarks, before: &G) {
    let stripped = remarks.strip(cursor.node().comment().unwrap_or_default(), before);
    if !stripped.found.is_empty() {
        cursor.set_comment(&stripped.text);
    }
    if stripped.sign.is_some() && stripped.sign == cursor.node().annotation() {
        cursor.set_annotation(None);
    }
}

/// Cuts off an earlier review's variations at the cursor's node. One that a person has worked on
/// stays, without the review's sentences.
fn erase_better_lines<G: Notation>(cursor: &mut Cursor<G>, remarks: &Remarks) {
    let (depth, before) = (cursor.depth(), cursor.game().clone());
    for index in (1..cursor.node().children().count()).rev() {
        cursor.enter(index);
        let stripped = |node: Node| remarks.strip(node.comment().unwrap_or_default(), &before);
        let found = stripped(cursor.node()).found;
        let mut line = iter::successors(Some(cursor.node()), |&node| first_child(node));
        let is_untouched = |node: Node| {
            let (comment, children) = (stripped(node), node.children().count());
            let most_children = usize::from(!comment.found.contains(&END_OF_LINE));
            comment.text.is_empty() && children <= most_children && is_bare_move(node)
        };
        if found.contains(&BETTER) && line.all(is_untouched) {
            cursor.remove();
        } else if found.contains(&BETTER) {
            erase_remarks(cursor, remarks, &before);
            while cursor.forward() {
                erase_remarks(cursor, remarks, &before);
            }
        } else if found.contains(&BETTER_AS_SHOWN) {
            erase_remarks(cursor, remarks, &before);
        }
        while cursor.depth() > depth && cursor.back() {}
    }
}

/// Whether the node holds a move, and besides at most a comment.
fn is_bare_move(node: Node) -> bool {
    node.player().is_some() && node.property_names().all(|name| name == "C")
}

fn first_child(node: Node) -> Option<Node> {
    node.children().next()
}

fn child_ids(node: Node) -> Vec<NodeId> {
    node.children().map(Node::id).collect()
}
