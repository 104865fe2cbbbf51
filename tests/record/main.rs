//! Reading, replaying and writing the records of row games.

mod any_game;
#[path = "../common/mod.rs"]
mod common;
mod conversions;
mod corpus;
#[cfg(feature = "encoding")]
mod encoding;
mod explorer;
mod family;
#[cfg(feature = "files")]
mod files;
mod limits;
mod lists;
mod mutations;
mod passes;
mod playok;
mod properties;
mod psq;
mod released;
mod renlib;
mod replay;
#[cfg(feature = "files")]
mod rif;
mod search;
mod sgf;
mod tree;
mod tree_properties;
mod write;

use reihe::Notation;
use reihe::Rules;
use reihe::record::{Format, Record, Tree};

/// The formats of row games that are written as text, on any board.
const TEXTS: &[Format] = &[
    Format::Sgf,
    Format::Psq,
    Format::Moves,
    Format::MovesFromTop,
    Format::Columns,
];

fn rules(name: &str) -> Rules {
    name.parse().unwrap()
}

/// The first game of a text in any format.
fn read(text: &str) -> Record {
    Format::detect("", text).read_first(text, None).unwrap()
}

fn tree(text: &str) -> Tree {
    let mut trees = Format::detect("", text).read_trees(text, None);
    trees.next().unwrap().unwrap()
}

fn read_under(name: &str, text: &str) -> Record {
    let format = Format::detect("", text);
    format.read_first(text, Some(rules(name))).unwrap()
}

fn error(format: Format, text: &str) -> String {
    format.read_first(text, None).unwrap_err().to_string()
}

fn moves(record: &Record) -> String {
    let names = record.moves().map(|cell| record.rules().cell_name(cell));
    names.collect::<Vec<_>>().join(" ")
}

/// The actions of the game's contest, or nothing if it has none.
fn actions(tree: &Tree) -> String {
    let Some(contest) = tree.contest() else {
        return String::new();
    };
    let names = contest.history().map(|action| contest.move_name(action));
    names.collect::<Vec<_>>().join(",")
}

/// The text as other systems and people save it.
fn variants(text: &str) -> [String; 7] {
    [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        format!("\n\n{}\n", text.replace('\n', " \n\n\t")),
        text.replace(',', " , "),
        text.to_ascii_uppercase(),
        text.to_ascii_lowercase(),
    ]
}
