//! The text in which pente.org gives out its games.
//!
//! ```text
//! [Game "Pente"]
//! [Date "12/31/2020"]
//! [Player 1 Name "one"]
//! [Player 2 Name "other"]
//!
//! 1. K10 L10 2. K7 J9 0-1        the columns skip I, and captures are not marked
//! ```

use alloc::{format, string::String, vec::Vec};

use super::error::{Fault, Taken};
use super::moves::{self, List, words};
use super::tagged::{self, Tags};
use super::{Info, ReadErrorKind, RulesSource, Tree, result};
use crate::game::Player;
use crate::gomoku::{Cell, Rules};
use crate::text::excerpt;

/// The column that would be I.
const SKIPPED_COL: usize = 8;

pub(super) fn shows(text: &str) -> bool {
    let is_pente = |tags: &Tags| tags.get("game").is_some_and(|it| rules_of(it.1).is_some());
    tagged::first_tags(text)
        .is_some_and(|(tags, _)| tags.contains_key("player 1 name") || is_pente(&tags))
}

pub(super) fn take_game<'a>(rest: &mut &'a str, asked: Option<Rules>) -> Taken<'a> {
    tagged::take_game(rest, |tags, moves| read(tags, moves, asked))
}

/// D-Pente and G-Pente differ only in their openings. Boat-Pente and Poof-Pente are other games.
fn rules_of(game: &str) -> Option<Rules> {
    match game.to_lowercase().trim_start_matches("speed ") {
        "pente" | "d-pente" | "g-pente" => Some(Rules::pente()),
        "keryo-pente" => Some(Rules::keryo()),
        _ => None,
    }
}

fn read<'a>(mut tags: Tags<'a>, text: &'a str, asked: Option<Rules>) -> Result<Tree, Fault<'a>> {
    let game = tags.get("game").map(|it| it.1);
    let named =
        game.map(|it| rules_of(it).ok_or(Fault::new(it, ReadErrorKind::OtherGame(excerpt(it)))));
    let named = named.filter(|_| asked.is_none()).transpose()?;
    let mut tree = Tree::for_list(asked.or(named), Rules::pente());
    if named.is_some() {
        tree.rules_source = RulesSource::File;
    }
    let list = read_moves(tree.rules(), text)?;
    let mut tree = tree.with_moves(&list.cells);

    let mut take = |name| tagged::take_value(&mut tags, name);
    let stated = take("result").and_then(result::after_moves).or(list.result);
    tree.set_info(
        Info::Result,
        &stated
            .filter(|it| it != result::UNKNOWN)
            .unwrap_or_default(),
    );
    tree.set_info(Info::Date, &take("date").map(iso_date).unwrap_or_default());
    for (name, info) in [
        ("player 1 name", Info::Name(Player::FIRST)),
        ("player 2 name", Info::Name(Player::SECOND)),
        ("player 1 rating", Info::Rank(Player::FIRST)),
        ("player 2 rating", Info::Rank(Player::SECOND)),
        ("event", Info::Event),
        ("round", Info::Round),
        ("site", Info::Place),
    ] {
        tree.set_info(info, take(name).unwrap_or(""));
    }
    tagged::keep_others(&mut tree, &tags);
    Ok(tree)
}

/// The names are those of a board with one more column, which is then taken out.
fn read_moves(rules: Rules, text: &str) -> Result<List, Fault<'_>> {
    let wider = Rules::freestyle()
        .with_size(rules.rows(), rules.cols() + 1)
        .unwrap_or(rules);
    let mut list = List::default();
    for word in words(text).filter(|&word| word != "?") {
        let known = list.cells.len();
        list.read(word, wider, moves::from_bottom)?;
        for Cell { col, .. } in list.cells[known..].iter_mut().flatten() {
            if *col == SKIPPED_COL {
                return Err(Fault::unexpected(
                    word,
                    "a move such as K10; no column is I",
                ));
            }
            *col -= usize::from(*col > SKIPPED_COL);
            if *col >= rules.cols() {
                return Err(Fault::off_board(word, rules));
            }
        }
    }
    Ok(list)
}

/// From month, day and year. Any other date stays as it is.
fn iso_date(date: &str) -> String {
    match Vec::from_iter(date.split('/'))[..] {
        [month, day, year] if year.len() == 4 => format!("{year}-{month:0>2}-{day:0>2}"),
        _ => date.into(),
    }
}
