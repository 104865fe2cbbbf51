//! A tree as a library.

use alloc::{collections::BTreeMap, format, vec, vec::Vec};

use super::{COMMENT, EXTENDED, HAS_SIBLING, IS_LEAF, IS_START, LABEL, MARKED, NO_MOVE};
use super::{COMMENT_BREAK, HEADER_LEN, MAGIC, START, VERSION};
use crate::gomoku::Cell;
use crate::record::codec::Codec;
use crate::record::tree::player_in_turn;
use crate::record::{Node, NodeId, Tree, WriteError};
use crate::text::trim;

/// A node that is yet to be written.
enum Pending<'a> {
    /// With its parent's label for it.
    Node(Node<'a>, Option<&'a str>),
    /// A label on a point where no move follows.
    Label(Cell, &'a str),
}

/// Also says whether the codec has all characters.
pub(in crate::record) fn write(
    tree: &Tree,
    codec: &dyn Codec,
) -> Result<(Vec<u8>, bool), WriteError> {
    super::check_board(tree.rules())?;
    if (tree.nodes()).any(|node| node.is_setup() && !is_empty_root(node)) {
        return Err(WriteError::Setup);
    }
    let mut bytes = [MAGIC, &VERSION].concat();
    bytes.resize(HEADER_LEN, 0xff);
    let mut output = Output {
        bytes,
        codec,
        is_lossless: true,
    };
    // With the number of moves before it, and whether a sibling follows.
    let mut stack = vec![(Pending::Node(tree.root(), None), 0, false)];
    while let Some((due, plies, has_sibling)) = stack.pop() {
        let flags = flag(HAS_SIBLING, has_sibling);
        let (node, label) = match due {
            Pending::Node(node, label) => (node, label),
            Pending::Label(cell, label) => {
                output.push_node(Some(cell), flags | NO_MOVE | IS_LEAF, None, Some(label));
                continue;
            }
        };
        if (node.player()).is_some_and(|player| player != player_in_turn(tree.rules(), plies)) {
            return Err(WriteError::OutOfTurn(plies + 1));
        }
        let (children, is_move) = (children(node), node.player().is_some());
        let is_marked = (node.marks().iter()).any(|&(cell, _)| Some(cell) == node.cell());
        let flags = flags
            | flag(IS_LEAF, children.is_empty())
            | flag(NO_MOVE, !is_move && node.parent().is_some())
            | flag(MARKED, is_marked)
            | flag(IS_START, node.property(START).next().is_some());
        output.push_node(node.cell(), flags, node.comment(), label);
        let (last_first, plies) = (children.into_iter().rev(), plies + usize::from(is_move));
        stack.extend(
            (0..)
                .zip(last_first)
                .map(|(later, child)| (child, plies, later > 0)),
        );
    }
    Ok((output.bytes, output.is_lossless))
}

fn is_empty_root(node: Node) -> bool {
    node.id() == NodeId::ROOT && node.setup().is_empty()
}

fn flag(flag: u8, is_set: bool) -> u8 {
    if is_set { flag } else { 0 }
}

/// Whether a node neither moves, says anything nor ends its line.
fn is_idle(node: Node) -> bool {
    let is_silent = node.comment().is_none() && node.labels().next().is_none();
    node.player().is_none() && is_silent && node.children().next().is_some()
}

/// The nodes that follow, past any idle ones, and then the labels that are left.
fn children(node: Node<'_>) -> Vec<Pending<'_>> {
    let labels = node.labels().filter(|(_, text)| !trim(text).is_empty());
    let mut labels: BTreeMap<_, _> = labels.collect();
    let mut children = Vec::new();
    let mut levels = vec![node.children()];
    while let Some(level) = levels.last_mut() {
        match level.next() {
            Some(child) if is_idle(child) => levels.push(child.children()),
            Some(child) => {
                let label = child.cell().and_then(|cell| labels.remove(&cell));
                children.push(Pending::Node(child, label));
            }
            None => _ = levels.pop(),
        }
    }
    children.extend(
        labels
            .into_iter()
            .map(|(cell, text)| Pending::Label(cell, text)),
    );
    children
}

struct Output<'a> {
    bytes: Vec<u8>,
    codec: &'a dyn Codec,
    is_lossless: bool,
}

impl Output<'_> {
    fn push_node(
        &mut self,
        cell: Option<Cell>,
        flags: u8,
        comment: Option<&str>,
        label: Option<&str>,
    ) {
        let point = cell.map_or(0, |cell| (16 * cell.row + cell.col + 1) as u8);
        let flags = flags | flag(COMMENT, comment.is_some()) | flag(EXTENDED, label.is_some());
        self.bytes.extend([point, flags]);
        if label.is_some() {
            self.bytes.extend(LABEL.to_be_bytes());
        }
        if let Some(comment) = comment {
            self.push_text(&format!("{COMMENT_BREAK}"), comment);
        }
        if let Some(label) = label {
            self.push_text("", label);
        }
    }

    fn push_text(&mut self, start: &str, text: &str) {
        let held = text.replace(['\0', COMMENT_BREAK], "");
        let (bytes, is_lossless) = self
            .codec
            .encode(&format!("{start}{}", held.replace('\n', "\r\n")));
        self.is_lossless &= is_lossless && held.len() == text.len();
        self.bytes.extend(bytes);
        (self.bytes).resize((self.bytes.len() + 1).next_multiple_of(2), 0);
    }
}
