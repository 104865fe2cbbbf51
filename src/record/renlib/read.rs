//! A library as a tree.

use alloc::{string::String, vec, vec::Vec};

use super::{CENTRE, COMMENT_BREAK, HEADER_LEN, MAGIC, SIDE, START, VERSION};
use super::{
    COMMENT, EXTENDED, HAS_SIBLING, IS_LEAF, IS_START, LABEL, MARKED, NO_MOVE, OLD_COMMENT,
};
use crate::gomoku::{Cell, Rules};
use crate::record::codec::Codec;
use crate::record::error::ByteFault;
use crate::record::tree::player_in_turn;
use crate::record::tree::property::{self, Properties};
use crate::record::{Mark, NodeId, ReadErrorKind, Tree};
use crate::text::{excerpt, trim};

/// A node as the file has it.
struct RawNode {
    cell: Option<Cell>,
    flags: u8,
    comment: String,
    label: String,
}

/// Also gives the offset of the first text that does not fit the codec.
///
/// RenLib reads to the end of the file whatever the flags announce, and writes such files itself.
pub(in crate::record) fn read(
    bytes: &[u8],
    asked: Option<Rules>,
    codec: &dyn Codec,
) -> Result<(Tree, Option<usize>), ByteFault> {
    let mut tree = super::empty_tree(asked)?;
    let (rules, first) = (tree.rules(), header_len(bytes)?);
    let mut input = Input {
        bytes,
        at: first,
        codec,
        undecoded: None,
    };
    // For each node that the flags have announced, its parent and the number of moves so far.
    let mut pending = vec![(NodeId::ROOT, 0)];
    while !input.has_only(LINE_ENDS)
        && let Some((parent, plies)) = pending.pop()
    {
        let is_first = input.at == first;
        let raw = input.take_node()?;
        let node = if is_first && raw.cell.is_none() {
            Some((NodeId::ROOT, 0))
        } else if raw.has(NO_MOVE) {
            (!raw.is_only_label()).then(|| (tree.push(parent), plies))
        } else {
            let player = player_in_turn(rules, plies);
            Some((tree.push_move(parent, player, raw.cell.into()), plies + 1))
        };
        if let Some(cell) = raw.cell.filter(|_| !raw.label.is_empty()) {
            tree.properties_mut(parent).add_label(cell, &raw.label);
        }
        if let Some((id, _)) = node.filter(|_| raw.has_notes()) {
            raw.annotate(tree.properties_mut(id));
        }
        pending.extend(raw.has(HAS_SIBLING).then_some((parent, plies)));
        pending.extend(node.filter(|_| !raw.has(IS_LEAF)));
    }
    // Anything but padding is nodes that would be lost.
    match input.has_only(b"\0\r\n\x1a") {
        true => Ok((tree, input.undecoded)),
        false => Err(unexpected(bytes, input.at, "the end after the last node")),
    }
}

/// What editors and DOS add to a file.
const LINE_ENDS: &[u8] = b"\r\n\x1a";

fn header_len(bytes: &[u8]) -> Result<usize, ByteFault> {
    match bytes.strip_prefix(MAGIC) {
        None if bytes.first() == Some(&CENTRE) => Ok(0),
        None => Err(unexpected(bytes, 0, "RenLib's header")),
        Some(&[major, minor, ..]) if [major, minor] > VERSION => {
            Err((MAGIC.len(), ReadErrorKind::NewerLibrary { major, minor }))
        }
        Some(_) if bytes.len() < HEADER_LEN => Err((
            bytes.len(),
            ReadErrorKind::CutShort("the rest of the header"),
        )),
        Some(_) => Ok(HEADER_LEN),
    }
}

fn unexpected(bytes: &[u8], at: usize, expected: &'static str) -> ByteFault {
    let start: Vec<_> = bytes[at..].iter().copied().take(8).collect();
    let found = excerpt(&String::from_utf8_lossy(&start));
    (at, ReadErrorKind::Unexpected { expected, found })
}

impl RawNode {
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn is_only_label(&self) -> bool {
        self.has(IS_LEAF) && self.cell.is_some() && !self.has_notes()
    }

    fn has_notes(&self) -> bool {
        let is_named = self.cell.is_none() && !self.label.is_empty();
        is_named || self.has(MARKED | IS_START) || !self.comment.is_empty()
    }

    fn annotate(&self, properties: &mut Properties) {
        if !self.comment.is_empty() {
            let comment = self
                .comment
                .trim_matches(COMMENT_BREAK)
                .replace(COMMENT_BREAK, "\n");
            properties.set_text(property::COMMENT, &comment);
        }
        match self.cell {
            Some(cell) if self.has(MARKED) => properties.set_marks(&[(cell, Mark::Cross)]),
            Some(_) => {}
            // Without a point, they become SGF's hotspot and name of a node.
            None => {
                properties.set("HO", self.has(MARKED).then_some("1"));
                properties.set_text("N", &self.label);
            }
        }
        if self.has(IS_START) {
            properties.set(START, [""]);
        }
    }
}

struct Input<'a> {
    bytes: &'a [u8],
    at: usize,
    codec: &'a dyn Codec,
    undecoded: Option<usize>,
}

impl Input<'_> {
    fn take_node(&mut self) -> Result<RawNode, ByteFault> {
        let start = self.at;
        let [point, flags] = self.take_pair("a further node")?;
        let cell = match (usize::from(point / 16), usize::from(point % 16)) {
            (0, 0) => None,
            (row @ ..SIDE, col @ 1..) => Some(Cell::new(row, col - 1)),
            _ => return Err(super::off_board(start, point)),
        };
        let (comment, label) = (String::new(), String::new());
        let mut raw = RawNode {
            cell,
            flags,
            comment,
            label,
        };
        let more_flags = match raw.has(EXTENDED) {
            true => u16::from_be_bytes(self.take_pair("a node's further flags")?),
            false => 0,
        };
        if raw.has(COMMENT) {
            raw.comment = self.take_text("the end of a comment")?;
        } else if raw.has(OLD_COMMENT) {
            raw.comment = self.take_old_comment()?;
        }
        if more_flags & LABEL != 0 {
            raw.label = self.take_text("the end of a label")?;
            if trim(&raw.label).is_empty() {
                raw.label.clear();
            }
        }
        Ok(raw)
    }

    fn take_pair(&mut self, expected: &'static str) -> Result<[u8; 2], ByteFault> {
        let pair = self.bytes[self.at..].first_chunk();
        let pair = pair.ok_or_else(|| self.cut_short(expected))?;
        self.at += 2;
        Ok(*pair)
    }

    fn take_text(&mut self, expected: &'static str) -> Result<String, ByteFault> {
        let start = self.at;
        let end = self.skip_to(|byte| byte == 0, expected)?;
        let (text, fits) = self.codec.decode(&self.bytes[start..end]);
        self.undecoded = self.undecoded.or((!fits).then_some(start));
        Ok(text)
    }

    fn take_old_comment(&mut self) -> Result<String, ByteFault> {
        let start = self.at;
        let last = self.skip_to(|byte| byte == 0 || byte > 0x7f, "the end of a comment")?;
        let codes = self.bytes[start..=last].iter().map(|byte| byte & 0x7f);
        Ok(codes.filter(|&code| code != 0).map(from_swedish).collect())
    }

    /// Goes past the pair that has a text's last byte, and gives that byte's offset.
    fn skip_to(&mut self, is_last: fn(u8) -> bool, what: &'static str) -> Result<usize, ByteFault> {
        let (start, rest) = (self.at, &self.bytes[self.at..]);
        let len = rest.iter().position(|&byte| is_last(byte));
        let len = len.ok_or_else(|| self.cut_short(what))?;
        self.at += (len + 1).next_multiple_of(2).min(rest.len());
        Ok(start + len)
    }

    fn cut_short(&self, expected: &'static str) -> ByteFault {
        (self.bytes.len(), ReadErrorKind::CutShort(expected))
    }

    fn has_only(&self, padding: &[u8]) -> bool {
        (self.bytes[self.at..].iter()).all(|byte| padding.contains(byte))
    }
}

/// Old comments are in the Swedish form of ISO 646.
fn from_swedish(code: u8) -> char {
    let mut letters = "[\\]{|}".bytes().zip("ÄÖÅäöå".chars());
    let found = letters.find(|&(ascii, _)| ascii == code);
    found.map_or(code.into(), |(_, letter)| letter)
}
