//! What a node says beside its move, under SGF's names.

use alloc::{boxed::Box, collections::BTreeMap, format, string::String, vec, vec::Vec};
use core::{mem, time::Duration};

use super::point;
use crate::game::Player;
use crate::record::result::{colour, player};
use crate::record::setup::Setup;
use crate::text::{trim, with_line_feeds};

pub(crate) const COMMENT: &str = "C";
pub(crate) const LABELS: &str = "LB";
pub(crate) const TO_MOVE: &str = "PL";
// SGF has no names for the following, so these are our own.
pub(crate) const TIME_SPENT: &str = "SPENT";
pub(crate) const OPENING: &str = "OPENING";
pub(crate) const DECISIONS: &str = "DECISIONS";
/// PGN's annotation glyphs, as numbers.
pub(crate) const NAGS: &str = "NAG";
/// PGN's comment before the first move of a variation.
pub(crate) const STARTING_COMMENT: &str = "BEFORE";
/// What else PlayOK or RenjuNet says about a game, each as `name:value`.
pub(crate) const TAGS: &str = "TAGS";

/// The properties that name a player or change the position.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Clock(Player),
    Name(Player),
    Setup(Option<Player>),
    ToMove,
    Move(Player),
}

impl Meaning {
    /// Of a name in capitals.
    pub(crate) fn of(name: &str) -> Option<Self> {
        match name.split_at_checked(1)? {
            ("B", "") => Some(Self::Move(Player::FIRST)),
            ("W", "") => Some(Self::Move(Player::SECOND)),
            ("P", "L") => Some(Self::ToMove),
            ("P", colour) => player(colour).map(Self::Name),
            ("A", "E") => Some(Self::Setup(None)),
            ("A", colour) => player(colour).map(|owner| Self::Setup(Some(owner))),
            _ => match name.strip_suffix('L') {
                Some(colour) => player(colour).map(Self::Clock),
                None => player(name).map(Self::Move),
            },
        }
    }

    /// The name under which we write it.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Clock(player) => colour(player) + "L",
            Self::Name(player) => format!("P{}", colour(player)),
            Self::Setup(owner) => format!("A{}", owner.map_or("E".into(), colour)),
            Self::ToMove => TO_MOVE.into(),
            Self::Move(player) => colour(player),
        }
    }

    pub(crate) fn sets_up(self) -> bool {
        matches!(self, Self::Setup(_) | Self::ToMove)
    }
}

/// Whether a property describes the file or the board. The writer makes those anew.
pub(crate) fn is_header(name: &str) -> bool {
    matches!(name, "FF" | "CA" | "SZ" | "RU")
}

pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Whether a name is that of a move, a set-up or the header, which only the tree itself writes.
pub(crate) fn is_reserved(name: &str) -> bool {
    let is_play = |meaning: Meaning| {
        meaning.sets_up() || matches!(meaning, Meaning::Move(_)) || meaning.name() != name
    };
    is_header(name) || name == "GM" || Meaning::of(name).is_some_and(is_play)
}

/// In the order in which they came. Once [merged](Properties::merge), no name stands twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(Vec<Property>);

/// In any order.
impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        fn by_name(properties: &Properties) -> BTreeMap<&str, &Property> {
            properties.iter().map(|it| (&*it.name, it)).collect()
        }
        self.0 == other.0 || by_name(self) == by_name(other)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Property {
    pub(crate) name: Box<str>,
    /// At least one.
    pub(crate) values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    /// With LF for every line break.
    pub(crate) text: Box<str>,
    /// The value with its escapes, kept if it escapes a colon. A bare colon makes a composed value.
    pub(crate) written: Option<Box<str>>,
}

impl Value {
    pub(crate) fn new(text: &str) -> Self {
        Self {
            text: with_line_feeds(text).into(),
            written: None,
        }
    }
}

impl Properties {
    pub(crate) const NONE: &Self = &Self(Vec::new());

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Property> {
        self.0.iter()
    }

    pub(crate) fn get<'a>(
        &'a self,
        name: &str,
    ) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
        let found = self.0.iter().find(|property| *property.name == *name);
        let values = found.into_iter().flat_map(|property| &property.values);
        values.map(|value| &*value.text)
    }

    /// No values remove the property.
    pub(crate) fn set(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        let values = values.into_iter().map(|text| Value::new(text.as_ref()));
        let mut property = Property {
            name: name.into(),
            values: values.collect(),
        };
        property.join_comments();
        let place = self.0.iter().position(|old| old.name == property.name);
        match (place, property.values.is_empty()) {
            (Some(place), true) => _ = self.0.remove(place),
            (Some(place), false) => self.0[place] = property,
            (None, true) => {}
            (None, false) => self.add(property),
        }
    }

    /// A blank text removes the property.
    pub(crate) fn set_text(&mut self, name: &str, text: &str) {
        self.set(name, (!trim(text).is_empty()).then_some(text));
    }

    pub(crate) fn set_time(&mut self, name: &str, time: Option<Duration>) {
        let seconds = time.map(|time| format!("{}{}", time.as_secs(), fraction(time)));
        self.set(name, seconds);
    }

    /// Adds a property without looking for its name among the others.
    pub(crate) fn push(&mut self, name: &str, value: Value) {
        let (name, values) = (name.into(), vec![value]);
        self.add(Property { name, values });
    }

    /// Adds a value to a property, which need not be there yet.
    pub(crate) fn append(&mut self, name: &str, text: &str) {
        match self.0.iter_mut().find(|property| *property.name == *name) {
            Some(property) => property.values.push(Value::new(text)),
            None => self.push(name, Value::new(text)),
        }
    }

    /// Adds a value to the last property.
    pub(crate) fn push_value(&mut self, value: Value) {
        if let Some(last) = self.0.last_mut() {
            last.values.push(value);
        }
    }

    pub(crate) fn add(&mut self, property: Property) {
        // Of millions of nodes, most have one property at most.
        if self.0.is_empty() {
            self.0.reserve_exact(1);
        }
        self.0.push(property);
    }

    /// The blocks must be single cells, sorted by owner.
    pub(super) fn set_setup(&mut self, setup: &Setup) {
        for blocks in setup.blocks.chunk_by(|a, b| a.owner == b.owner) {
            let names = blocks.iter().map(|block| point::name(block.corners().0));
            self.set(&Meaning::Setup(blocks[0].owner).name(), names);
        }
        self.set(TO_MOVE, setup.to_move.map(colour));
    }

    /// Joins the values of each name that stands more than once, which SGF forbids.
    pub(crate) fn merge(&mut self) {
        // Comparing a few names with each other is quicker than a map.
        let is_first =
            |(at, it): (usize, &Property)| self.0[..at].iter().all(|other| other.name != it.name);
        if self.0.len() > 16 || !self.0.iter().enumerate().all(is_first) {
            let mut places = BTreeMap::new();
            for property in mem::take(&mut self.0) {
                let place = *places.entry(property.name.clone()).or_insert(self.0.len());
                match self.0.get_mut(place) {
                    Some(first) => first.values.extend(property.values),
                    None => self.0.push(property),
                }
            }
        }
        self.0.iter_mut().for_each(Property::join_comments);
    }
}

impl Property {
    fn join_comments(&mut self) {
        if *self.name == *COMMENT && self.values.len() > 1 {
            let texts: Vec<_> = self.values.iter().map(|value| &*value.text).collect();
            self.values = vec![Value::new(&texts.join("\n"))];
        }
    }
}

/// The part of a time beyond whole seconds, such as `.25`, or nothing.
pub(crate) fn fraction(time: Duration) -> String {
    let digits = format!(".{:09}", time.subsec_nanos());
    digits.trim_end_matches(['0', '.']).into()
}

/// Reads seconds with any fraction. A faulty time is none, and no reason to refuse a game.
pub(crate) fn time(seconds: &str) -> Option<Duration> {
    let (whole, fraction) = trim(seconds).split_once('.').unwrap_or((trim(seconds), ""));
    let nanos = format!("{fraction:0<9.9}").parse().ok()?;
    Some(Duration::new(whole.parse().ok()?, nanos))
}
