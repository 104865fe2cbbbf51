//! Writes a tree in PGN's export format.

use alloc::{format, string::String, vec, vec::Vec};

use super::notes;
use super::tags::{GameResult, ROSTER};
use crate::chess::{WHITE, move_list::dots};
use crate::record::{Node, Tree};

/// The longest line that the export format allows, where the text can be broken at all.
const LINE_WIDTH: usize = 79;

/// The game and a blank line, so that games written in a row make a valid file.
pub(crate) fn write(tree: &Tree) -> String {
    let roster = ROSTER.map(|(name, unknown)| (name, tree.tags.get(name).map_or(unknown, |it| it)));
    let others = tree.tags.iter().map(|(name, value)| (&**name, &**value));
    let others = others.filter(|(name, _)| !ROSTER.iter().any(|(known, _)| known == name));
    let mut out = Paragraph::default();
    for (name, value) in roster.into_iter().chain(others) {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"");
        out.text += &format!("[{name} \"{value}\"]\n");
    }
    out.text.push('\n');
    write_moves(&mut out, tree);
    out.word(GameResult::of(tree).as_str());
    out.text + "\n\n"
}

/// What is yet to be written. A move comes with its number.
enum Pending<'a> {
    /// What follows a node: its first child, the alternatives to that, and the rest of the line.
    Continuation(Node<'a>, u32),
    Variation(Node<'a>, u32),
    Close,
}

fn write_moves(out: &mut Paragraph, tree: &Tree) {
    let next_number =
        |node: Node, number: u32| number.saturating_add((node.player() != Some(WHITE)).into());
    out.notes(tree.root());
    out.needs_number = true;
    let mut pending = vec![Pending::Continuation(
        tree.root(),
        tree.chess_start().move_number(),
    )];
    while let Some(next) = pending.pop() {
        match next {
            Pending::Continuation(parent, number) => {
                let children: Vec<_> = parent.children().collect();
                if let Some((&first, others)) = children.split_first() {
                    out.ply(first, number);
                    pending.push(Pending::Continuation(first, next_number(first, number)));
                    pending.extend(
                        others
                            .iter()
                            .rev()
                            .map(|&it| Pending::Variation(it, number)),
                    );
                }
            }
            Pending::Variation(node, number) => {
                (out.is_opening, out.needs_number) = (true, true);
                out.ply(node, number);
                pending.extend([
                    Pending::Close,
                    Pending::Continuation(node, next_number(node, number)),
                ]);
            }
            Pending::Close => out.close(),
        }
    }
}

/// Fills lines with words.
#[derive(Default)]
struct Paragraph {
    text: String,
    column: usize,
    /// Whether the next word begins a variation.
    is_opening: bool,
    /// Black's move needs its number unless White's stands right before it.
    needs_number: bool,
}

impl Paragraph {
    fn ply(&mut self, node: Node, number: u32) {
        if let Some(words) = node.starting_comment() {
            self.comment(words);
        }
        let (player, name) = (
            node.player().unwrap_or(WHITE),
            node.move_name().unwrap_or_default(),
        );
        match self.needs_number || player == WHITE {
            true => self.word(&format!("{number}{} {name}", dots(player))),
            false => self.word(&name),
        }
        self.needs_number = false;
        self.notes(node);
    }

    fn notes(&mut self, node: Node) {
        node.nags().for_each(|nag| self.word(&format!("${nag}")));
        for command in notes::commands(node) {
            self.word(&format!("{{{command}}}"));
            self.needs_number = true;
        }
        if let Some(comment) = node.comment() {
            self.comment(comment);
        }
    }

    fn word(&mut self, word: &str) {
        let width = word.chars().count() + usize::from(self.is_opening);
        if self.column > 0 && self.column + 1 + width > LINE_WIDTH {
            self.text.push('\n');
            self.column = 0;
        } else if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.text
            .extend(core::mem::take(&mut self.is_opening).then_some('('));
        self.text += word;
        self.column += width;
    }

    fn close(&mut self) {
        if self.column >= LINE_WIDTH {
            self.word(")");
        } else {
            self.text.push(')');
            self.column += 1;
        }
        self.needs_number = true;
    }

    fn comment(&mut self, text: &str) {
        self.needs_number = true;
        // Nothing escapes a brace between braces, but the other kind of comment can hold one.
        if text.contains('}') {
            self.word(&format!("; {text}"));
            self.column = LINE_WIDTH;
            return;
        }
        // A line that began with `[` or `%` could be taken for a tag or be skipped.
        let braced = format!("{{{text}}}");
        let mut start = 0;
        for (space, _) in braced.match_indices(' ') {
            if !braced[space + 1..].starts_with(['[', '%']) {
                self.word(&braced[start..space]);
                start = space + 1;
            }
        }
        self.word(&braced[start..]);
    }
}
