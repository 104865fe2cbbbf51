//! The text in which PlayOK gives out its games.
//!
//! ```text
//! [Black "one"]
//! [White "other"]
//! [GameType "61,15"]                              Gomoku, and the board's side
//!
//! 1. h8 a1 2. i8 white 3. -- c1 4. j8 e1 0-1
//! ```
//!
//! The two seats write in turn: a stone, the colour that one chooses in Swap2, or `--` for nothing.
//! The tags and the result name the seats, and call the first one Black whatever it came to hold.

use alloc::vec::Vec;

use super::error::Fault;
use super::moves::{self, List, words};
use super::tagged::{self, Tags};
use super::{Info, ReadErrorKind, Tree, result};
use crate::game::{Outcome, Player};
use crate::gomoku::Rules;
use crate::text::{excerpt, take_line, trim};
use crate::tournament::{Action, Decision, Opening};

const GOMOKU: &str = "61";
const NOTHING: &str = "--";

/// Whether the first game is one of PlayOK's Gomoku, and no chess, which has the same tags.
pub(super) fn matches(text: &str) -> bool {
    let Some((tags, mut rest)) = tagged::first_tags(text) else {
        return false;
    };
    if let Some(kind) = tags.get("gametype") {
        return kind.split(',').next().map(trim) == Some(GOMOKU);
    }
    // The values are slices of the text, so their addresses give their order.
    let at = |name| tags.get(name).map(str::as_ptr);
    let black_first = at("black")
        .zip(at("white"))
        .is_some_and(|(black, white)| black < white);
    let site = tags.get("site").map(str::to_lowercase);
    let is_site = site.is_some_and(|site| site.contains("playok") || site.contains("kurnik"));
    let words: Vec<_> = words(take_line(&mut rest).unwrap_or("")).take(12).collect();
    let chooses = |&[word, next]: &[&str; 2]| {
        choice(word).is_some() && (next == NOTHING || next.ends_with('.') && next.len() == 2)
    };
    (is_site && black_first) || (words.first() == Some(&"1.") && words.array_windows().any(chooses))
}

fn choice(word: &str) -> Option<Player> {
    let is_word = word.len() == "black".len() && word.starts_with(char::is_alphabetic);
    is_word.then(|| result::player(word))?
}

/// What the words among the stones tell.
#[derive(Default)]
struct Seating {
    /// The number of stones at the last choice of a colour.
    chosen_after: Option<usize>,
    /// Whether the second seat holds Black.
    is_swapped: bool,
}

pub(super) fn read<'a>(
    mut tags: Tags<'a>,
    moves: &'a str,
    asked: Option<Rules>,
) -> Result<Tree, Fault<'a>> {
    let tree = empty_tree(tags.take("gametype"), asked)?;
    let (list, seating) = read_moves(tree.rules(), moves)?;
    let mut tree = tree.with_moves(&list.cells);
    let colour_of = |seat: Player| {
        if seating.is_swapped {
            seat.next(2)
        } else {
            seat
        }
    };

    let stated = tags.take_result().or(list.result);
    let stated = stated.and_then(|stated| match result::outcome(&stated)? {
        Outcome::Win(seat, reason) => Some(result::text(Outcome::Win(colour_of(seat), reason))),
        Outcome::Draw(_) => Some(stated),
    });
    tree.set_info(Info::Result, &stated.unwrap_or_default());
    let [first, second] = [Player::FIRST, Player::SECOND].map(colour_of);
    tags.take_info(
        &mut tree,
        [
            ("black", Info::Name(first)),
            ("white", Info::Name(second)),
            ("blackelo", Info::Rank(first)),
            ("whiteelo", Info::Rank(second)),
        ],
    );
    let date = tags.take("date").filter(|date| !date.starts_with('?'));
    tree.set_info(Info::Date, &date.unwrap_or("").replace('.', "-"));
    tags.keep_rest(&mut tree);

    if let Some(stones @ (3 | 5)) = seating.chosen_after {
        tree.infer_decisions(Opening::Swap2, |due| match due {
            Decision::SwapOrMore if stones == 5 => Some(Action::More),
            _ if seating.is_swapped => Some(Action::Swap),
            _ => Some(Action::Stay),
        });
    }
    Ok(tree)
}

/// PlayOK plays Gomoku, in which exactly five win.
fn empty_tree(kind: Option<&str>, asked: Option<Rules>) -> Result<Tree, Fault<'_>> {
    let kind = kind.unwrap_or(GOMOKU);
    let mut fields = kind.split(',').map(trim);
    if fields.next() != Some(GOMOKU) {
        return Err(Fault::new(kind, ReadErrorKind::OtherGame(excerpt(kind))));
    }
    let side = fields.next().map(str::parse).transpose();
    let side = side.map_err(|_| Fault::unexpected(kind, "a kind of game such as 61,15"))?;
    Tree::for_file(asked, None, side.zip(side), Rules::standard())
        .map_err(|cause| Fault::new(kind, ReadErrorKind::Size(cause)))
}

/// The colours follow from the seat that writes the first stone after the last choice. A later
/// `--` shifts the turns, but not the colours.
fn read_moves(rules: Rules, text: &str) -> Result<(List, Seating), Fault<'_>> {
    let (mut list, mut seating) = (List::default(), Seating::default());
    let mut turns = 0;
    for word in words(text) {
        let word = moves::strip_move_number(word).unwrap_or(word);
        let stones = list.cells.len();
        if word == NOTHING {
            turns += 1;
        } else if let Some(colour) = choice(word) {
            // After five stones the first seat chooses. The next stone will tell for sure.
            seating.is_swapped = (colour == Player::FIRST) != (stones == 5);
            seating.chosen_after = Some(stones);
            turns += 1;
        } else {
            list.read(word, rules)?;
            if list.cells.len() > stones && stones == seating.chosen_after.unwrap_or(0) {
                seating.is_swapped = turns % 2 != stones % 2;
            }
            turns += list.cells.len() - stones;
        }
    }
    Ok((list, seating))
}
