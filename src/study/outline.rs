//! The tree of variations as rows of text, laid out as a chess book does it.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use super::Study;
use crate::game::Notation;
use crate::record::{Node, NodeId};

/// Of a larger tree, only the main line and the line on show are spelled out.
const MAX_UNFOLDED_NODES: usize = 1000;
/// A variation that is not on show, and has no further branch, is folded after so many entries.
const MAX_UNFOLDED_ENTRIES: usize = 5;

/// A stretch of one line, up to and with a move that has alternatives. Those follow in rows of the
/// next level, and then the line goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct OutlineRow {
    /// How far it is indented. The main line is 0.
    pub level: usize,
    /// Whether its first entry begins a variation.
    pub is_branch: bool,
    /// There is at least one.
    pub entries: Vec<OutlineEntry>,
}

/// A node in an [`OutlineRow`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct OutlineEntry {
    /// Where choosing it [goes](Study::go_to).
    pub node: NodeId,
    /// Such as `12.`, or in chess `12…` for Black at the start of a row. It may be empty.
    pub number: String,
    /// The node's [caption](Node::caption).
    pub caption: String,
    /// Whether the node has a comment.
    pub has_comment: bool,
    /// Whether moves follow that are shown only once the study is there.
    pub is_folded: bool,
}

/// The first node of a row that is still to be laid out.
struct Pending<'a> {
    node: Node<'a>,
    level: usize,
    is_branch: bool,
    /// How many moves lie before it.
    ply: usize,
}

impl<G: Notation> Study<G> {
    /// The present game with its variations, without the root.
    ///
    /// ```
    /// let study = reihe::study::Study::read("", "(;B[hh](;W[ig];B[jf])(;W[hg]))", None)?;
    /// let rows = Vec::from_iter(study.outline().into_iter().map(|row| (row.level, row.entries.len())));
    /// assert_eq!(rows, [(0, 2), (1, 1), (0, 1)]);
    /// # Ok::<(), reihe::record::ReadError>(())
    /// ```
    pub fn outline(&self) -> Vec<OutlineRow> {
        let is_large = self.cursor.tree().nodes().nth(MAX_UNFOLDED_NODES).is_some();
        let shown = BTreeSet::from_iter(self.line.iter().copied());
        let first = self.cursor.tree().root().children().next();
        let mut stack = Vec::from_iter(first.map(|node| Pending {
            node,
            level: 0,
            is_branch: false,
            ply: 0,
        }));
        let (mut rows, chess_plies) = (Vec::new(), self.chess_plies());
        while let Some(row) = stack.pop() {
            let may_fold = row.level > 0 && !shown.contains(&row.node.id());
            let (mut node, mut ply, mut entries) = (row.node, row.ply, vec![]);
            loop {
                let is_first = entries.is_empty();
                let is_straight = || node.line().all(|it| it.children().nth(1).is_none());
                let is_long = entries.len() + 1 == MAX_UNFOLDED_ENTRIES && is_straight();
                let is_folded = may_fold && (is_long || (is_large && row.is_branch));
                entries.push(OutlineEntry {
                    node: node.id(),
                    number: (node.player().map(|_| number(ply, chess_plies, is_first)))
                        .unwrap_or_default(),
                    caption: node.caption(),
                    has_comment: node.comment().is_some(),
                    is_folded: is_folded && node.children().next().is_some(),
                });
                // The siblings of a variation's first move were listed with the first child.
                let alternatives = node.parent().filter(|_| !(is_first && row.is_branch));
                let alternatives =
                    Vec::from_iter(alternatives.into_iter().flat_map(Node::children).skip(1));
                let next = node.children().next().filter(|_| !is_folded);
                let next_ply = ply + usize::from(node.player().is_some());
                if let Some(next) = next.filter(|_| alternatives.is_empty()) {
                    (node, ply) = (next, next_ply);
                    continue;
                }
                stack.extend(next.map(|node| Pending {
                    node,
                    level: row.level,
                    is_branch: false,
                    ply: next_ply,
                }));
                stack.extend(alternatives.into_iter().rev().map(|node| Pending {
                    node,
                    level: row.level + 1,
                    is_branch: true,
                    ply,
                }));
                break;
            }
            rows.push(OutlineRow {
                level: row.level,
                is_branch: row.is_branch,
                entries,
            });
        }
        rows
    }

    /// In chess, how many moves of both sides were made before the game's first position.
    fn chess_plies(&self) -> Option<usize> {
        #[cfg(feature = "chess")]
        if self.cursor.tree().kind() == crate::record::GameKind::Chess {
            let start = self.cursor.tree().chess_start();
            let earlier = (start.move_number() as usize).saturating_sub(1);
            return Some(earlier.saturating_mul(2) + start.to_move().index());
        }
        None
    }
}

fn number(ply: usize, chess_plies: Option<usize>, begins_row: bool) -> String {
    match chess_plies.map(|earlier| earlier.saturating_add(ply)) {
        None => format!("{}.", ply + 1),
        Some(ply) if ply % 2 == 0 => format!("{}.", ply / 2 + 1),
        Some(ply) if begins_row => format!("{}…", ply / 2 + 1),
        Some(_) => String::new(),
    }
}

impl Node<'_> {
    /// What a list shows for it: `h8?!`, `j10, swap`, `Set-up`, `Note` or `Start`.
    pub fn caption(self) -> String {
        let name = self.move_name().unwrap_or_else(|| {
            let word = match self.parent() {
                None => "Start",
                Some(_) if self.is_setup() => "Set-up",
                Some(_) => "Note",
            };
            word.into()
        });
        let sign = self.annotation().map(|it| it.to_string());
        let decisions = self.property(crate::record::property::DECISIONS);
        decisions.fold(name + &sign.unwrap_or_default(), |text, it| {
            text + ", " + it
        })
    }
}
