//! Verdicts on moves, and signs on the board.

use alloc::{format, string::String, string::ToString, vec::Vec};
use core::fmt;

use super::property::{LABELS, NAGS, Properties};
use super::{Node, point};
use crate::gomoku::Cell;
use crate::record::setup;
use crate::text::trim;

/// A verdict on a move. It displays as in chess: `!`, `?!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Annotation {
    /// `!!`, SGF's `TE[2]`.
    VeryGood,
    /// `!`, SGF's `TE[1]`.
    Good,
    /// `!?`, SGF's `IT`.
    Interesting,
    /// `?!`, SGF's `DO`.
    Doubtful,
    /// `?`, SGF's `BM[1]`.
    Bad,
    /// `??`, SGF's `BM[2]`.
    VeryBad,
}

/// Each with its SGF property and value, its sign and its NAG, in the order of the enum.
const ANNOTATIONS: [(Annotation, &str, &str, &str, u8); 6] = [
    (Annotation::VeryGood, "TE", "2", "!!", 3),
    (Annotation::Good, "TE", "1", "!", 1),
    (Annotation::Interesting, "IT", "", "!?", 5),
    (Annotation::Doubtful, "DO", "", "?!", 6),
    (Annotation::Bad, "BM", "1", "?", 2),
    (Annotation::VeryBad, "BM", "2", "??", 4),
];

impl Annotation {
    pub(in crate::record) fn is_property(name: &str) -> bool {
        ANNOTATIONS.iter().any(|&(_, known, ..)| known == name)
    }
}

impl fmt::Display for Annotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(ANNOTATIONS[*self as usize].3)
    }
}

/// A sign on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// SGF's `MA`, and a marked move of RenLib.
    Cross,
    /// SGF's `CR`.
    Circle,
    /// SGF's `SQ`.
    Square,
    /// SGF's `TR`.
    Triangle,
}

const MARKS: [(Mark, &str); 4] = [
    (Mark::Cross, "MA"),
    (Mark::Circle, "CR"),
    (Mark::Square, "SQ"),
    (Mark::Triangle, "TR"),
];

impl Mark {
    pub(in crate::record) fn is_property(name: &str) -> bool {
        MARKS.iter().any(|&(_, known)| known == name)
    }
}

impl<'a> Node<'a> {
    /// The verdict on its move.
    pub fn annotation(self) -> Option<Annotation> {
        let is_given = |name, value| {
            let mut texts = self.property(name).map(trim);
            texts.any(|text| text == value || (text.is_empty() && value == "1"))
        };
        let mut known = ANNOTATIONS.into_iter();
        known.find_map(|(annotation, name, value, _, nag)| {
            (is_given(name, value) || self.nags().any(|it| it == nag)).then_some(annotation)
        })
    }

    /// In chess, its numeric annotation glyphs. The first six are the [`Annotation`]s.
    pub fn nags(self) -> impl Iterator<Item = u8> {
        self.property(NAGS).filter_map(|text| text.parse().ok())
    }

    /// The signs to show on its position, in reading order and one to a cell.
    pub fn marks(self) -> Vec<(Cell, Mark)> {
        let rules = self.tree.rules();
        let blocks = MARKS.into_iter().flat_map(|(mark, name)| {
            let block = move |text| Some((point::parse_block(None, text, rules).ok()?, Some(mark)));
            self.property(name).filter_map(block)
        });
        let mut blocks = blocks.peekable();
        if blocks.peek().is_none() {
            return Vec::new();
        }
        let cells = rules.all_cells().zip(setup::paint(rules, blocks));
        cells
            .filter_map(|(cell, mark)| Some((cell, mark?)))
            .collect()
    }

    /// The texts to show on its position.
    pub fn labels(self) -> impl Iterator<Item = (Cell, &'a str)> {
        self.property(LABELS).filter_map(move |value| {
            let (name, text) = value.split_once(':')?;
            Some((point::parse(trim(name), self.tree.rules()).ok()?, text))
        })
    }
}

impl Properties {
    /// As a glyph of PGN, or else as SGF's property.
    pub(super) fn set_annotation(&mut self, annotation: Option<Annotation>, is_glyph: bool) {
        let is_other = |text: &&str| !matches!(text.parse(), Ok(1..=6_u8));
        let mut nags: Vec<_> = self.get(NAGS).filter(is_other).map(String::from).collect();
        for (_, name, ..) in ANNOTATIONS {
            self.set(name, None::<&str>);
        }
        match annotation.map(|it| ANNOTATIONS[it as usize]) {
            Some((.., nag)) if is_glyph => nags.insert(0, nag.to_string()),
            Some((_, name, value, ..)) => self.set(name, [value]),
            None => {}
        }
        self.set(NAGS, nags);
    }

    pub(in crate::record) fn add_label(&mut self, cell: Cell, text: &str) {
        self.append(LABELS, &label(cell, text));
    }

    pub(in crate::record) fn set_marks(&mut self, marks: &[(Cell, Mark)]) {
        for (kind, name) in MARKS {
            let cells = marks.iter().filter(|&&(_, mark)| mark == kind);
            self.set(name, cells.map(|&(cell, _)| point::name(cell)));
        }
    }
}

/// The value of `LB` for one label.
pub(super) fn label(cell: Cell, text: &str) -> String {
    format!("{}:{text}", point::name(cell))
}
