//! What the numbers in a game stand for.

use alloc::{collections::BTreeMap, format, string::String};

use super::xml::Element;
use crate::gomoku::Rules;
use crate::record::error::Fault;
use crate::record::{MAX_TEXT_LEN, ReadErrorKind, Tree, rule};
use crate::text::excerpt;

const SIDE: usize = 15;
/// A row's memory overhead, roughly.
const ROW_OVERHEAD: usize = 128;

/// Each table, with the attributes that are kept of its rows.
const KEPT: [(&str, &[&str]); 5] = [
    ("rule", &["name", "category"]),
    ("player", &["name", "surname"]),
    ("tournament", &["name", "start", "city"]),
    ("city", &["name"]),
    ("opening", &["name"]),
];

type Row = [String; 3];

#[derive(Clone, Debug)]
pub(super) struct Tables {
    asked: Option<Rules>,
    /// In the order of [`KEPT`], by id.
    rows: [BTreeMap<String, Row>; KEPT.len()],
    /// The bytes that the rows take, roughly.
    len: usize,
}

impl Tables {
    pub(super) fn new(asked: Option<Rules>) -> Self {
        Self {
            asked,
            rows: Default::default(),
            len: 0,
        }
    }

    /// Keeps an element if it is a row. A text of more than 200 characters is cut there, as every
    /// game may repeat it.
    pub(super) fn insert<'a>(&mut self, element: &Element<'a>) -> Result<(), Fault<'a>> {
        let Some(table) = table(element.name) else {
            return Ok(());
        };
        let mut row = Row::default();
        for (text, name) in row.iter_mut().zip(KEPT[table].1) {
            text.extend(element.get(name).chars().take(200));
        }
        let id = element.get("id");
        let len = |row: &Row| ROW_OVERHEAD + id.len() + row.iter().map(String::len).sum::<usize>();
        self.len += len(&row);
        self.len -= self.rows[table]
            .insert(id.into(), row)
            .as_ref()
            .map_or(0, len);
        match self.len > MAX_TEXT_LEN {
            true => Err(Fault::new(element.name, ReadErrorKind::TooLong)),
            false => Ok(()),
        }
    }

    /// Whether an element is a row that is not yet known.
    pub(super) fn is_new_row(&self, element: &Element) -> bool {
        table(element.name).is_some_and(|table| !self.rows[table].contains_key(element.get("id")))
    }

    /// Whether a game refers to a table that has not come yet.
    pub(super) fn is_missing_for(&self, game: &Element) -> bool {
        let references = [
            ("rule", "rule"),
            ("black", "player"),
            ("tournament", "tournament"),
        ];
        references.into_iter().any(|(attribute, name)| {
            !game.get(attribute).is_empty()
                && table(name).is_some_and(|it| self.rows[it].is_empty())
        })
    }

    /// The kept attributes of a row, which are empty if there is no such one.
    pub(super) fn get(&self, name: &str, id: &str) -> [&str; 3] {
        let row = table(name).and_then(|table| self.rows[table].get(id));
        row.map_or([""; 3], |row| row.each_ref().map(String::as_str))
    }

    /// A tree without moves under a rule. Its category counts for more than its name.
    pub(super) fn empty_tree(&self, id: &str) -> Result<Tree, ReadErrorKind> {
        if self.asked.is_none() && !id.is_empty() && !self.rows[0].contains_key(id) {
            return Err(ReadErrorKind::UnknownRule(excerpt(id)));
        }
        let [name, category, _] = self.get("rule", id);
        let named = rule::named_rules(name);
        let rules = match (category, named) {
            ("2", None) => Rules::standard(),
            ("1", _) | (_, None) => Rules::renju(),
            (_, Some(rules)) => rules,
        };
        let words = match named == Some(rules) {
            _ if name.is_empty() && category.is_empty() => None,
            true => Some(name.into()),
            false => Some(format!("{rules} {name}")),
        };
        Tree::for_file(
            self.asked,
            words.as_deref(),
            Some((SIDE, SIDE)),
            Rules::renju(),
        )
        .map_err(ReadErrorKind::Size)
    }
}

fn table(name: &str) -> Option<usize> {
    KEPT.iter().position(|&(kept, _)| kept == name)
}
