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

use super::error::Fault;
use super::moves::{List, words};
use super::tagged::{self, Tags};
use super::{Info, ReadErrorKind, Tree, result};
use crate::game::Player;
use crate::gomoku::{Cell, Rules};
use crate::text::excerpt;

/// The column that would be I.
const SKIPPED_COL: usize = 8;

pub(super) fn matches(text: &str) -> bool {
    let is_pente = |tags: &Tags| tags.get("game").is_some_and(|it| rules_of(it).is_some());
    tagged::first_tags(text)
        .is_some_and(|(tags, _)| tags.get("player 1 name").is_some() || is_pente(&tags))
}

/// D-Pente and G-Pente differ only in their openings. Boat-Pente and Poof-Pente are other games.
fn rules_of(game: &str) -> Option<Rules> {
    match game.to_lowercase().trim_start_matches("speed ") {
        "pente" | "d-pente" | "g-pente" => Some(Rules::pente()),
        "keryo-pente" => Some(Rules::keryo()),
        _ => None,
    }
}

pub(super) fn read<'a>(
    mut tags: Tags<'a>,
    moves: &'a str,
    asked: Option<Rules>,
) -> Result<Tree, Fault<'a>> {
    let other_game = |game| Fault::new(game, ReadErrorKind::OtherGame(excerpt(game)));
    let game = tags.get("game").filter(|_| asked.is_none());
    let named = game.map(|game| rules_of(game).ok_or_else(|| other_game(game)));
    let tree = Tree::with_chosen_rules(asked, named.transpose()?, Rules::pente());
    let list = read_moves(tree.rules(), moves)?;
    let mut tree = tree.with_moves(&list.cells);

    let stated = tags.take_result().or(list.result);
    let stated = stated.filter(|it| it != result::UNKNOWN);
    tree.set_info(Info::Result, &stated.unwrap_or_default());
    tree.set_info(
        Info::Date,
        &tags.take("date").map(iso_date).unwrap_or_default(),
    );
    tags.take_info(
        &mut tree,
        [
            ("player 1 name", Info::Name(Player::FIRST)),
            ("player 2 name", Info::Name(Player::SECOND)),
            ("player 1 rating", Info::Rank(Player::FIRST)),
            ("player 2 rating", Info::Rank(Player::SECOND)),
        ],
    );
    tags.keep_rest(&mut tree);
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
        list.read(word, wider)?;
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
