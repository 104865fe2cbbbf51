//! Piskvork's format, in which Gomocup publishes its games.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0    width x height; each seat's level, 0 for a human; who began
//! 8,8,1532                     a move: column and row from 1 at the top left, milliseconds
//! FIRST.zip                    the seats' names
//! SECOND.zip
//! -1                           an error code
//! 2,Renju                      the Gomocup judge's verdict, and the league
//! RE[W+R]                      ours alone: the result by colour
//! ```

use alloc::{format, string::String, vec::Vec};
use core::{iter, time::Duration};

use super::error::Fault;
use super::tree::{movers, property::TIME_SPENT};
use super::{Info, Node, ReadErrorKind, Replay, Tree, WriteError, result};
use crate::game::{Outcome, Player, Reason};
use crate::gomoku::{Cell, Rules};
use crate::text::{strip_prefix_in_any_case, take_line, trim};

pub(super) const MAGIC: &str = "Piskvorky";
/// Earlier versions wrote this for a player without a name.
const NO_NAME: &str = "?";
/// A seat's level in the header. At any but the first, Piskvork looks for a program of its name.
const HUMAN: &str = "0";
const ENGINE: &str = "11";
const NO_VERDICT: &str = "-1";

pub(super) fn read(text: &str, asked: Option<Rules>) -> Result<Tree, Fault<'_>> {
    let mut rest = text;
    let header = take_line(&mut rest).unwrap_or(text);
    let size = size(header)
        .ok_or_else(|| Fault::unexpected(header, "a header such as Piskvorky 15x15, 11:11, 0"))?;
    let moves = lines(rest).map_while(|line| Some((line, point(line)?)));
    let trailer = lines(rest).skip_while(|line| point(line).is_some());
    check_end_of_moves(trailer.clone())?;

    let (verdict, league) = trailer.clone().find_map(verdict_and_league).unzip();
    let mut tree = Tree::for_file(asked, league, Some(size), Rules::freestyle())
        .map_err(|cause| Fault::new(header, ReadErrorKind::Size(cause)))?;
    let rules = tree.rules();
    name_players(
        &mut tree,
        header,
        trailer.clone().take_while(|it| is_name(it)),
    );
    let cells = Vec::from_iter(moves.clone().map(|(_, cell)| cell));
    for (player, (line, cell)) in movers(rules, &cells).zip(moves) {
        let cell = cell.filter(|&cell| rules.has_move(cell));
        let cell = cell.ok_or_else(|| Fault::off_board(line, rules))?;
        let id = tree.push_move(tree.newest(), player, Some(cell).into());
        let millis = line.split(',').nth(2).and_then(|it| trim(it).parse().ok());
        if let Some(millis @ 1..) = millis {
            (tree.properties_mut(id)).set_time(TIME_SPENT, Some(Duration::from_millis(millis)));
        }
    }
    let stated = trailer.last().and_then(result_by_colour).map(String::from);
    let stated = stated.or_else(|| judged_result(&tree, verdict?));
    tree.set_info(Info::Result, &stated.unwrap_or_default());
    Ok(tree)
}

/// Who moved first after the opening, whose stones take no time. Without times that is not known.
fn first_after_opening(tree: &Tree) -> Option<Player> {
    let took_time = |node: &Node| node.time_spent().is_some_and(|time| time.as_millis() > 0);
    tree.played().find(took_time)?.player()
}

/// The judge's digit is 0 for a draw, or 1 or 2 for the first or second to move after the opening.
fn judged_result(tree: &Tree, digit: &str) -> Option<String> {
    let (place, is_first) = match digit {
        "0" => return Some(result::DRAW.into()),
        "1" => ("first", true),
        "2" => ("second", false),
        _ => return None,
    };
    // An engine's first move may take no time either, so a row on the board counts for more.
    let on_board = Replay::new(tree.clone())
        .outcome()
        .and_then(Outcome::winner);
    let by_times = first_after_opening(tree).map(|it| if is_first { it } else { it.next(2) });
    Some(match on_board.or(by_times) {
        Some(winner) => result::text(Outcome::Win(winner, Reason::Other)),
        None => format!("won by the {place} to move after the opening"),
    })
}

fn lines(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || take_line(&mut rest))
}

fn size(header: &str) -> Option<(usize, usize)> {
    let size = strip_prefix_in_any_case(header, MAGIC)?.split(',').next()?;
    let (cols, rows) = size.split_once(['x', 'X'])?;
    Some((trim(rows).parse().ok()?, trim(cols).parse().ok()?))
}

/// The names are those of the seats, of which the header says which began.
fn name_players<'a>(tree: &mut Tree, header: &str, names: impl Iterator<Item = &'a str>) {
    let players = tree.rules().players();
    let mut fields = header.split(',').skip(1).map(trim);
    let mut levels = fields.next().unwrap_or(HUMAN).split(':').map(trim);
    let second_began = fields.next() == Some("1") && players == 2;
    for (seat, name) in Player::all(players).zip(names) {
        let is_human = levels.next().is_none_or(|level| level == HUMAN);
        if name != NO_NAME && !(is_human && name.eq_ignore_ascii_case(&human_name(seat))) {
            let player = if second_began { seat.next(2) } else { seat };
            tree.set_info(Info::Name(player), name);
        }
    }
}

/// What Piskvork calls the human in a seat.
fn human_name(seat: Player) -> String {
    format!("homo-{seat}")
}

/// Whether a name is that of a program, as Piskvork and the Gomocup judge write them.
fn is_engine(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with("pbrain-") || name.ends_with(".exe") || name.ends_with(".zip")
}

fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// For a line of two or three integers, the cell that it names if any board has one.
fn point(line: &str) -> Option<Option<Cell>> {
    let mut fields = line.split(',').map(trim);
    let (x, y, time) = (fields.next()?, fields.next()?, fields.next());
    let is_move = is_integer(x) && is_integer(y) && time.is_none_or(is_integer);
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let cell = index(y).zip(index(x)).map(|(row, col)| Cell::new(row, col));
    (is_move && fields.next().is_none()).then_some(cell)
}

/// A damaged move must not pass for a name and hide the rest of the game.
fn check_end_of_moves<'a>(mut trailer: impl Iterator<Item = &'a str>) -> Result<(), Fault<'a>> {
    let Some(line) = trailer.next() else {
        return Ok(());
    };
    let moves_go_on = trailer.next().and_then(point).is_some() && !is_integer(line);
    if moves_go_on || (begins_with_number(line) && verdict_and_league(line).is_none()) {
        return Err(Fault::unexpected(line, "a move such as 8,8,0"));
    }
    Ok(())
}

fn begins_with_number(line: &str) -> bool {
    line.split_once(',')
        .is_some_and(|(first, _)| is_integer(trim(first)))
}

fn verdict_and_league(line: &str) -> Option<(&str, &str)> {
    let (verdict, league) = line.split_once(',')?;
    let (verdict, league) = (trim(verdict), trim(league));
    let is_league = league.contains(char::is_alphabetic) && !league.contains(',');
    (is_integer(verdict) && is_league).then_some((verdict, league))
}

fn result_by_colour(line: &str) -> Option<&str> {
    strip_prefix_in_any_case(line, "RE[")?.strip_suffix(']')
}

fn is_name(line: &str) -> bool {
    !is_integer(line) && !begins_with_number(line)
}

pub(super) fn write(tree: &Tree) -> Result<String, WriteError> {
    let (rules, name) = (tree.rules(), |player| tree.info(Info::Name(player)));
    let [first, second] = [Player::FIRST, Player::SECOND].map(|seat| match name(seat) {
        Some(name) if is_engine(name) => ENGINE,
        _ => HUMAN,
    });
    let (width, height) = (rules.cols(), rules.rows());
    let mut text = format!("{MAGIC} {width}x{height}, {first}:{second}, 0\n");
    for (cell, node) in tree.plain_stones()?.into_iter().zip(tree.played()) {
        let millis = node.time_spent().unwrap_or_default().as_millis();
        text += &format!("{},{},{millis}\n", cell.col + 1, cell.row + 1);
    }
    for player in Player::all(rules.players()) {
        let name = name(player).map_or_else(|| human_name(player), on_one_line);
        let quote = if is_name(&name) { "" } else { "\"" };
        text += &format!("{quote}{name}{quote}\n");
    }
    let first = first_after_opening(tree).unwrap_or(Player::FIRST);
    let verdict = match tree.stated_outcome() {
        Some(Outcome::Draw(_)) => "0",
        Some(Outcome::Win(winner, _)) if winner == first => "1",
        Some(Outcome::Win(..)) if rules.players() == 2 => "2",
        _ => NO_VERDICT,
    };
    text += &format!("-1\n{verdict},{rules}\n");
    if let Some(result) = tree.info(Info::Result) {
        text += &format!("RE[{}]\n", on_one_line(result));
    }
    Ok(text)
}

fn on_one_line(text: &str) -> String {
    text.replace('\n', " ")
}
