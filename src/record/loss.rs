//! What a conversion leaves out, found by comparing a tree with what it reads back as.

use alloc::{collections::BTreeMap, collections::BTreeSet, vec::Vec};
use core::fmt;

use super::tree::property::{self, COMMENT, DECISIONS, LABELS, Meaning, OPENING, TAGS, TIME_SPENT};
use super::{Annotation, Info, Mark, Node, Record, Replay, RulesSource, Tree, result};
use crate::hash::{hash, mix};
use crate::text::trim;
use crate::tournament::Opening;

/// A part of a game that was left out, in whole or in part. It displays as "the comments".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The file would be read under other rules.
    Rules,
    /// A player's name.
    Names,
    /// A result that the board does not show.
    Result,
    /// Passes at the end of the game.
    FinalPasses,
    /// All lines but the main one.
    Variations,
    /// Comments on nodes.
    Comments,
    /// Verdicts on moves.
    Annotations,
    /// Signs on the board.
    Marks,
    /// Texts on the board.
    Labels,
    /// The time left after moves.
    Clocks,
    /// The time that moves took.
    Times,
    /// The opening procedure and its decisions.
    Opening,
    /// Ranks, event, date and the like.
    Information,
    /// Properties that we do not know.
    Properties,
    /// Characters that the format or the encoding does not have.
    Characters,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rules => "the rules",
            Self::Names => "the names",
            Self::Result => "the result",
            Self::FinalPasses => "the passes at the end",
            Self::Variations => "the variations",
            Self::Comments => "comments",
            Self::Annotations => "verdicts on moves",
            Self::Marks => "marks",
            Self::Labels => "labels",
            Self::Clocks => "the time left after moves",
            Self::Times => "the time that moves took",
            Self::Opening => "the opening procedure",
            Self::Information => "information such as event and date",
            Self::Properties => "further properties",
            Self::Characters => "some characters",
        })
    }
}

impl Tree {
    /// What [`Record::from`] leaves out.
    pub fn beyond_record(&self) -> Vec<Loss> {
        Vec::from_iter(self.losses_in(&Record::from(self).0))
    }

    /// What this tree has, and a copy that was read under its rules lacks or has otherwise.
    pub(super) fn losses_in(&self, copy: &Self) -> BTreeSet<Loss> {
        let (digests, copied) = (self.digests(), copy.digests());
        let changed = digests
            .into_iter()
            .filter(|(loss, it)| copied.get(loss) != Some(it));
        let mut losses: BTreeSet<_> = changed.map(|(loss, _)| loss).collect();

        let stated = self.info(Info::Result);
        let on_board = || Replay::new(copy.clone()).outcome().map(result::text);
        let keeps_result = stated == copy.info(Info::Result) || stated == on_board().as_deref();
        let procedure = self.opening().filter(|&opening| opening != Opening::Free);
        let unknown_rules =
            (self.stated_rules()).filter(|_| self.rules_source == RulesSource::Default);
        let checks = [
            (Loss::Result, stated.is_some() && !keeps_result),
            (
                Loss::FinalPasses,
                self.played().count() > copy.played().count(),
            ),
            (Loss::Variations, self.side_moves() > copy.side_moves()),
            (
                Loss::Opening,
                procedure.is_some() && procedure != copy.opening(),
            ),
            (
                Loss::Information,
                unknown_rules.is_some() && unknown_rules != copy.stated_rules(),
            ),
            (Loss::Information, !self.known_tags().eq(copy.known_tags())),
        ];
        losses.extend(
            checks
                .into_iter()
                .filter_map(|(loss, is_lost)| is_lost.then_some(loss)),
        );
        losses
    }

    /// The number of moves and set-ups off the main line.
    fn side_moves(&self) -> usize {
        let is_play = |node: &Node| node.player().is_some() || node.is_setup();
        self.nodes().filter(is_play).count() - self.main_line().filter(is_play).count()
    }

    /// For each kind of property that the tree has, a hash of its values in any order.
    fn digests(&self) -> BTreeMap<Loss, u64> {
        let mut digests = BTreeMap::new();
        for property in self.nodes().flat_map(|node| node.properties().iter()) {
            let Some(loss) = kind_of(&property.name) else {
                continue;
            };
            let name = hash(1, &property.name);
            for text in property.values.iter().map(|value| trim(&value.text)) {
                let value = match (loss, property::time(text)) {
                    (Loss::Names | Loss::Comments | Loss::Information, _) if text.is_empty() => {
                        continue;
                    }
                    (Loss::Clocks | Loss::Times, Some(time)) => mix(name ^ time.as_nanos() as u64),
                    _ => hash(name, text),
                };
                let digest: &mut u64 = digests.entry(loss).or_default();
                *digest = digest.wrapping_add(value);
            }
        }
        digests
    }
}

/// `None` for what is judged for the game as a whole, or says nothing about it.
fn kind_of(name: &str) -> Option<Loss> {
    Some(match (name, Meaning::of(name)) {
        (_, Some(Meaning::Name(_))) => Loss::Names,
        (_, Some(Meaning::Clock(_))) => Loss::Clocks,
        // A move that could not be read.
        (_, Some(Meaning::Move(_))) => Loss::Properties,
        ("GC" | "BR" | "WR" | "GN" | "EV" | "RO" | "DT" | "PC" | "ON" | TAGS, _) => {
            Loss::Information
        }
        ("GM" | "RE" | OPENING, _) | (_, Some(_)) => return None,
        (COMMENT | property::STARTING_COMMENT, _) => Loss::Comments,
        (LABELS, _) => Loss::Labels,
        (TIME_SPENT, _) => Loss::Times,
        (DECISIONS, _) => Loss::Opening,
        _ if name == property::NAGS || Annotation::is_property(name) => Loss::Annotations,
        _ if Mark::is_property(name) => Loss::Marks,
        _ => Loss::Properties,
    })
}
