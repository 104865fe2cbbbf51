//! What is known about the game as a whole.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::property::{Meaning, OPENING};
use super::{GameKind, Node, NodeId, Tree};
use crate::game::{Outcome, Player, Reason};
use crate::record::result::{self, colour};
use crate::record::rule;
use crate::text::trim;
use crate::tournament::Opening;

const TERMINATION: &str = "Termination";

/// A piece of a game's information. Each is text, as its file has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Info {
    /// Who played a colour: SGF's `PB` and `PW`. In chess the first player is White.
    Name(Player),
    /// That player's rank or rating: `BR` and `WR`.
    Rank(Player),
    /// The result in SGF's words, such as `B+R`, or in chess in PGN's: `RE`.
    Result,
    /// The game's title: `GN`.
    Title,
    /// The tournament or match: `EV`.
    Event,
    /// The round within it: `RO`.
    Round,
    /// When it was played, best as `2024-04-25`: `DT`.
    Date,
    /// The town or the server: `PC`.
    Place,
    /// A remark on the whole game: `GC`.
    Remark,
}

impl Info {
    fn property(self) -> String {
        match self {
            Self::Name(player) => Meaning::Name(player).name(),
            Self::Rank(player) => colour(player) + "R",
            Self::Result => "RE".into(),
            Self::Title => "GN".into(),
            Self::Event => "EV".into(),
            Self::Round => "RO".into(),
            Self::Date => "DT".into(),
            Self::Place => "PC".into(),
            Self::Remark => "GC".into(),
        }
    }

    fn tag(self) -> String {
        let side = |player| ["White", "Black"][usize::from(player != Player::FIRST)];
        match self {
            Self::Name(player) => side(player).into(),
            Self::Rank(player) => String::from(side(player)) + "Elo",
            Self::Result => "Result".into(),
            Self::Title => "ChapterName".into(),
            Self::Event => "Event".into(),
            Self::Round => "Round".into(),
            Self::Date => "Date".into(),
            Self::Place => "Site".into(),
            Self::Remark => "Remark".into(),
        }
    }
}

impl Tree {
    /// A piece of information, from wherever on the main line it stands.
    pub fn info(&self, info: Info) -> Option<&str> {
        match self.kind {
            GameKind::Chess => self.known_tag(&info.tag()),
            _ => self.last_on_main_line(&info.property()),
        }
    }

    /// Sets a piece of information. Spaces around it are dropped, and a blank text is none.
    pub fn set_info(&mut self, info: Info, text: &str) {
        match (self.kind, trim(text)) {
            (GameKind::Chess, "") => _ = self.tags.remove(&info.tag()),
            (GameKind::Chess, text) => self.set_tag(&info.tag(), text),
            (_, text) => self.set_in_root(&info.property(), text),
        }
    }

    /// The result that the file states, if it is a draw or names the winner. It may contradict
    /// the moves.
    ///
    /// Its reason is a resignation, a timeout, a forfeit, an agreement, an adjudication or
    /// [`Reason::Other`].
    pub fn stated_outcome(&self) -> Option<Outcome> {
        let text = self.info(Info::Result)?;
        let (outcome, reason) = match self.kind {
            GameKind::Chess => {
                let termination = self.known_tag(TERMINATION);
                (
                    result::score(text)?,
                    termination.and_then(result::reason_in_termination),
                )
            }
            _ => {
                let remark = self.info(Info::Remark);
                (
                    result::outcome(text)?,
                    remark.and_then(result::reason_in_remark),
                )
            }
        };
        Some(match (outcome, reason) {
            (Outcome::Win(winner, Reason::Other), Some(reason)) => Outcome::Win(winner, reason),
            (Outcome::Draw(_), Some(reason)) => Outcome::Draw(reason),
            _ => outcome,
        })
    }

    /// States the result, with its reason as far as [`stated_outcome`](Tree::stated_outcome)
    /// reads it back. A remark that is there already stays in place of an agreement's.
    pub fn set_result(&mut self, outcome: Option<Outcome>) {
        if self.kind == GameKind::Chess {
            self.set_info(Info::Result, outcome.map_or("", result::score_text));
            self.tags.remove(TERMINATION);
            if let Some(words) = outcome.and_then(|it| result::termination(it.reason())) {
                self.set_tag(TERMINATION, words);
            }
            return;
        }
        self.set_info(Info::Result, &outcome.map(result::text).unwrap_or_default());
        if (self.info(Info::Remark)).is_none_or(|text| result::reason_in_remark(text).is_some()) {
            self.set_info(
                Info::Remark,
                &outcome.and_then(result::remark).unwrap_or_default(),
            );
        }
    }

    /// The opening procedure, if the file names it beside the rules or in their place.
    pub fn opening(&self) -> Option<Opening> {
        match self.last_on_main_line(OPENING) {
            Some(name) => name.parse().ok(),
            None => rule::named_opening(self.stated_rules.as_deref()?),
        }
    }

    /// Names the opening procedure. With `None` the file's words for the rules alone tell it.
    pub fn set_opening(&mut self, opening: Option<Opening>) {
        let name = opening.map(|opening| opening.to_string());
        self.set_in_root(OPENING, &name.unwrap_or_default());
    }

    /// PGN cannot hold line breaks and other control characters in a tag.
    pub(crate) fn set_tag(&mut self, name: &str, value: &str) {
        (self.tags).insert(name.into(), value.replace(char::is_control, " "));
    }

    /// The tags, without those by which PGN says that it does not know: `?`, `????.??.??`, `*`.
    pub(in crate::record) fn known_tags(&self) -> impl Iterator<Item = (&String, &String)> {
        self.tags.iter().filter(|(_, value)| is_known(value))
    }

    fn known_tag(&self, name: &str) -> Option<&str> {
        self.tags
            .get(name)
            .map(|it| trim(it))
            .filter(|it| is_known(it))
    }

    fn last_on_main_line(&self, name: &str) -> Option<&str> {
        let values = self.main_line().flat_map(|node| node.property(name));
        values.last().map(trim).filter(|text| !text.is_empty())
    }

    fn set_in_root(&mut self, name: &str, text: &str) {
        let has_it = |node: &Node| node.property(name).next().is_some();
        let others = self.main_line().skip(1).filter(has_it).map(Node::id);
        for id in others.collect::<Vec<_>>() {
            self.properties_mut(id).set_text(name, "");
        }
        self.properties_mut(NodeId::ROOT).set_text(name, text);
    }
}

fn is_known(tag: &str) -> bool {
    tag.contains(|c| !"?.* ".contains(c))
}
