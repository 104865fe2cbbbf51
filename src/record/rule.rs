//! Which rules a game is replayed under.

use alloc::string::{String, ToString};
use core::fmt;

use super::{GameKind, Tree};
use crate::gomoku::{Rules, RulesError};
use crate::text::{self, joins_word};
use crate::tournament::Opening;

/// Who chose a game's rules. It displays as words that follow their name: "renju, as asked".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RulesSource {
    /// The caller gave them, or the record was made from a game.
    Caller,
    /// The file names them.
    File,
    /// Nobody did, or the file's [words](Tree::stated_rules) were not understood.
    Default,
}

impl fmt::Display for RulesSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Caller => "as asked",
            Self::File => "as the file says",
            Self::Default => "by default",
        })
    }
}

/// SGF's `RU` for a game of one's own.
pub(super) const CUSTOM: &str = "custom";

impl Tree {
    /// Who chose the [`rules`](Tree::rules).
    pub fn rules_source(&self) -> RulesSource {
        self.rules_source
    }

    /// The file's own words for its rules, understood or not: SGF's `RU` or a psq's league.
    pub fn stated_rules(&self) -> Option<&str> {
        self.stated_rules.as_deref()
    }

    /// A tree without moves for a format that states no rules.
    pub(super) fn for_list(asked: Option<Rules>, usual: Rules) -> Self {
        Self::with_chosen_rules(asked, None, usual)
    }

    /// A tree without moves under the caller's rules, else the file's, else the usual ones.
    pub(super) fn with_chosen_rules(
        asked: Option<Rules>,
        named: Option<Rules>,
        usual: Rules,
    ) -> Self {
        let (rules, source) = match (asked, named) {
            (Some(rules), _) => (rules, RulesSource::Caller),
            (None, Some(rules)) => (rules, RulesSource::File),
            (None, None) => (usual, RulesSource::Default),
        };
        let mut tree = Self::new(rules);
        tree.rules_source = source;
        tree
    }

    /// A tree without moves for a file that may state its rules, and its rows and columns.
    pub(super) fn for_file(
        asked: Option<Rules>,
        stated: Option<&str>,
        size: Option<(usize, usize)>,
        usual: Rules,
    ) -> Result<Self, RulesError> {
        let mut tree = Self::with_chosen_rules(asked, stated.and_then(named_rules), usual);
        if let Some((rows, cols)) = size {
            tree.kind = GameKind::Rows(tree.rules().with_size(rows, cols)?);
        }
        let words = stated.map(text::trim).filter(|words| !words.is_empty());
        tree.stated_rules = words.map(text::with_line_feeds);
        // Other rules will take the place of the file's words, which may also name the opening.
        if stated.is_some_and(|words| !are_read_as(words, tree.rules())) {
            tree.set_opening(tree.opening());
        }
        Ok(tree)
    }

    /// The value of SGF's `RU`: the file's words if they would be read as the rules in force.
    pub(super) fn rules_text(&self) -> String {
        match (self.kind, self.stated_rules()) {
            (GameKind::Rows(rules), Some(words)) if are_read_as(words, rules) => words.into(),
            (GameKind::Rows(rules), _) => rules.to_string(),
            _ => CUSTOM.into(),
        }
    }

    /// Whether nobody has named the rules, and SGF without `RU` would be read under them.
    pub(super) fn may_omit_rules(&self) -> bool {
        self.rules_source == RulesSource::Default
            && self.stated_rules.is_none()
            && are_read_as("", self.rules())
    }
}

/// Words that give the rules away, the most telling first: "Free Renju" is Renju, and "Freestyle
/// Swap2" is freestyle. An opening rule stands for the rules with which it is played.
const KEYWORDS: [(&str, &[&str]); 4] = [
    ("renju", RENJU_AND_ITS_OPENING_RULES),
    ("caro", &["caro"]),
    (
        "freestyle",
        &["freestyle", "free", "fastgame", "swap1", "无禁", "無禁"],
    ),
    (
        "standard",
        &[
            "standard",
            "exact",
            "exactly",
            "swap",
            "pro",
            "longpro",
            "gomokupro",
        ],
    ),
];

const RENJU_AND_ITS_OPENING_RULES: &[&str] = &[
    "renju",
    "连珠",
    "連珠",
    "有禁",
    "рэндзю",
    "рендзю",
    "rif",
    "jonsson",
    "sakata",
    "soosyrv",
    "soosorv",
    "soosõrv",
    "taraguchi",
    "tarannikov",
    "yamaguchi",
];

/// Understands our own names, the Gomocup protocol's numbers, and leagues such as `Renju2`.
pub(super) fn named_rules(stated: &str) -> Option<Rules> {
    let name: String = text::trim(stated).to_lowercase();
    let name = match name.as_str() {
        "0" => "freestyle",
        "1" => "standard",
        "4" | "5" => "renju",
        "8" => "caro-overline",
        "9" => "caro",
        name => name,
    };
    name.parse().ok().or_else(|| {
        let is_meant = |keywords: &[&str]| keywords.iter().any(|word| holds_word(name, word));
        let (preset, _) = KEYWORDS.iter().find(|(_, keywords)| is_meant(keywords))?;
        preset.parse().ok()
    })
}

/// Whether a file with these words and the size of these rules would be read under them.
fn are_read_as(stated: &str, rules: Rules) -> bool {
    let named = named_rules(stated).unwrap_or(Rules::freestyle());
    named.with_size(rules.rows(), rules.cols()) == Ok(rules)
}

/// Without spaces and hyphens. Plain Soosyrv and Taraguchi are other procedures than ours.
const OPENINGS: [(Opening, &[&str]); 7] = [
    (Opening::Taraguchi10, &["taraguchi10"]),
    (Opening::Soosyrv8, &["soosyrv8", "soosorv8", "soosõrv8"]),
    (Opening::Yamaguchi, &["yamaguchi"]),
    (Opening::Swap2, &["swap2"]),
    (Opening::Swap1, &["swap1"]),
    (Opening::LongPro, &["longpro"]),
    (Opening::Pro, &["gomokupro"]),
];

/// The opening procedure in words for the rules, such as `Gomoku - Swap 2`.
pub(super) fn named_opening(stated: &str) -> Option<Opening> {
    let words = stated.to_lowercase();
    let joined: String = words.chars().filter(|c| c.is_alphanumeric()).collect();
    if joined.contains("super") {
        return None;
    }
    let is_named = |names: &[&str]| names.iter().any(|name| joined.contains(name));
    let known = OPENINGS.iter().find(|(_, names)| is_named(names));
    // Renju once had a Swap of its own.
    let is_gomoku = !holds_word(&words, "renju");
    known.map(|&(opening, _)| opening).or_else(|| {
        let short = [
            ("rif", Opening::Rif, true),
            ("pro", Opening::Pro, true),
            ("swap", Opening::Swap, is_gomoku),
        ];
        let mut short = short.into_iter();
        short.find_map(|(word, opening, applies)| {
            (applies && holds_word(&words, word)).then_some(opening)
        })
    })
}

/// A digit may follow the word, as leagues are numbered.
fn holds_word(text: &str, word: &str) -> bool {
    // `contains` is much the quicker, and mostly says no.
    text.contains(word)
        && text.match_indices(word).any(|(at, _)| {
            !text[..at].ends_with(joins_word) && !text[at + word.len()..].starts_with(joins_word)
        })
}
