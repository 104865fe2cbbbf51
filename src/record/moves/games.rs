//! Which lines of a list make a game: all up to a result, or each on its own.

use alloc::collections::BTreeSet;

use super::Orientation;
use super::line::{self, List, is_title, strip_move_number, take_line, words};
use crate::gomoku::{Cell, MoveError, Rules};
use crate::record::error::{Fault, Taken};
use crate::record::{Info, Replay, ReplayError, Tree, result};

/// Lines that were read as one game.
#[derive(Default)]
struct Draft<'a> {
    list: List,
    fault: Option<Fault<'a>>,
    /// The number of lines that might begin a game.
    starts: usize,
    /// The number of moves before the last of those lines.
    last_start: usize,
}

/// `is_split` remembers that the lines up to the next result are not one game, so that they are
/// not tried again.
pub(in crate::record) fn take_game<'a>(
    rest: &mut &'a str,
    asked: Option<Rules>,
    orient: Orientation,
    is_split: &mut bool,
) -> Taken<'a> {
    if let Err(title) = skip_titles(rest)? {
        return Some(Err(title));
    }
    let (start, blank) = (*rest, Tree::for_list(asked, Rules::freestyle()));
    let mut draft = read(rest, blank.rules(), orient, *is_split);
    if draft.starts > 1 && !is_one_game(&draft, &blank) {
        (*rest, *is_split) = (start, true);
        draft = read(rest, blank.rules(), orient, true);
    }
    *is_split &= draft.list.result.is_none();
    let mut tree = blank.with_moves(&draft.list.cells);
    if let Some(stated) = draft.list.result.filter(|it| it != result::UNKNOWN) {
        tree.set_info(Info::Result, &stated);
    }
    Some(draft.fault.map_or(Ok(tree), Err))
}

/// Reads up to a result, or if `is_split` only up to the next line that might begin a game.
fn read<'a>(rest: &mut &'a str, rules: Rules, orient: Orientation, is_split: bool) -> Draft<'a> {
    let (mut draft, mut ahead) = (Draft::default(), *rest);
    let mut is_numbered = false;
    while draft.list.result.is_none()
        && let Some(line) = take_line(&mut ahead)
    {
        let is_result = result::after_moves(line).is_some();
        let goes_on = is_result || (is_numbered && goes_on_counting(line, rules));
        // So many moves take some cell twice, and reading on would only cost time.
        let is_overfull = draft.starts > 1 && draft.list.cells.len() > 2 * rules.cell_count();
        if !goes_on && (is_overfull || is_split && draft.starts > 0) {
            break;
        }
        if !goes_on && !is_title(line) {
            (draft.starts, draft.last_start) = (draft.starts + 1, draft.list.cells.len());
            is_numbered = strip_move_number(line).is_some();
        }
        *rest = ahead;
        let fault = draft.list.read(line, rules).err();
        draft.fault = draft.fault.or(fault);
    }
    for cell in draft.list.cells.iter_mut().flatten() {
        *cell = orient(rules, *cell);
    }
    draft
}

/// Whether a line begins with a later number than 1 that counts moves or rounds, and not games.
fn goes_on_counting(line: &str, rules: Rules) -> bool {
    let Some(moves) = strip_move_number(line) else {
        return false;
    };
    let number = &line[..line.len() - moves.len() - 1];
    let is_move =
        |word: &&str| strip_move_number(word).is_none() && result::after_moves(word).is_none();
    let round = rules.players() * rules.stones_per_turn().1;
    number.parse() != Ok(1_u8) && words(moves).take_while(is_move).count() <= round
}

/// Whether the moves are legal as a whole, and no line is a finished game by itself.
fn is_one_game(draft: &Draft, blank: &Tree) -> bool {
    let replay = |cells: &[Option<Cell>]| Replay::new(blank.clone().with_moves(cells));
    let cells = &draft.list.cells;
    let is_legal = match replay(cells).error() {
        None => true,
        // A foul is one way to end a game of Renju.
        Some(&ReplayError::Refused { number, cause, .. }) => {
            matches!(cause, MoveError::Foul(..)) && cells[number..].iter().all(Option::is_none)
        }
        // A replay may not get past a pass, but a second game would take some cell again.
        Some(_) => {
            let mut taken = BTreeSet::new();
            cells.iter().flatten().all(|cell| taken.insert(cell))
        }
    };
    // Had an earlier line finished a game, the next move would not have been legal.
    is_legal && replay(&cells[draft.last_start..]).outcome().is_none()
}

/// Goes to the next line of moves, or gives `None` at the end. A title without moves is a fault.
fn skip_titles<'a>(rest: &mut &'a str) -> Option<Result<(), Fault<'a>>> {
    let mut first_title = None;
    loop {
        let start = *rest;
        match take_line(rest) {
            Some(line) if is_title(line) || result::after_moves(line).is_some() => {
                first_title.get_or_insert(line);
            }
            Some(_) => {
                *rest = start;
                return Some(Ok(()));
            }
            None => return first_title.map(|title| Err(line::no_move(title))),
        }
    }
}
