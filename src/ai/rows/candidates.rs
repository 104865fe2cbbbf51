//! Which moves of a row game are worth searching.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use super::{
    captures::for_each_capture,
    spans::{Span, for_each_span, has_fresh_threat},
};
use crate::{
    ai::search::Coverage,
    game::Game,
    gomoku::{Cell, Gomoku, Rules, Variant},
    sort,
};

/// With no more legal moves than this, all are searched.
const MAX_COMPLETE: usize = 36;
/// Otherwise only so many.
const WIDTH: usize = 12;
/// Of the moves that lie in no span, no more are looked at.
pub(super) const MAX_RANKED: usize = 4096;
/// After so many moves, spans of one stone are passed over: they would take most of a node's time.
const MAX_LONE_STONES: usize = 1024;

/// Above any sum of ordinary weights.
const STOPS_A_ROW: i64 = 1 << 24;
const MAKES_A_ROW: i64 = 1 << 44;

/// A move that wins, or that must block; else all moves, or the most urgent of many.
pub(in crate::ai) fn candidate_moves(game: &Gomoku, moves: &mut Vec<Cell>) -> Coverage {
    list(game, moves, true)
}

/// The same for a player who has not noticed that a move is forced.
pub(in crate::ai) fn likely_moves(game: &Gomoku, moves: &mut Vec<Cell>) {
    list(game, moves, false);
}

fn list(game: &Gomoku, moves: &mut Vec<Cell>, sees_force: bool) -> Coverage {
    let rules = game.rules();
    let is_wide = game.open_count() > MAX_COMPLETE && !rules.has_gravity();
    let urgencies = urgencies(game, |index| {
        if is_wide && game.cells()[index] == 0 {
            moves.push(rules.cell_at(index));
        }
    });
    // A pop lies beyond the grid.
    let urgency = |cell| urgencies.get(rules.index_of(cell)).copied().unwrap_or(0);
    if !is_wide {
        moves.extend(game.legal_moves());
    } else if rules.is_misere() || moves.len() <= WIDTH {
        let centre = rules.index_of(Cell::new(rules.rows() / 2, rules.cols() / 2));
        let start = if rules.is_misere() { 0 } else { centre };
        let indexes = (start..rules.cell_count()).chain(0..start);
        let quiet = indexes.filter(|&index| urgencies[index] == 0 && game.cells()[index] == 0);
        moves.extend(quiet.take(MAX_RANKED).map(|index| rules.cell_at(index)));
    }
    moves.retain(|&cell| game.foul(cell).is_none());
    if sees_force && keep_forced(game, moves, urgency) {
        sort::by_key(moves, |&cell| Reverse(urgency(cell)));
        return Coverage::Complete;
    }
    let sign = if rules.is_misere() { -1 } else { 1 };
    let rank = |&cell: &Cell| {
        (
            Reverse(sign * urgency(cell)),
            sign * off_centre(game, cell),
            cell,
        )
    };
    if is_wide || moves.len() > MAX_COMPLETE && !rules.has_pops() {
        keep_most_urgent(moves, |cell| sign * urgency(cell));
        sort::by_key(moves, rank);
        moves.truncate(WIDTH);
        Coverage::Partial
    } else {
        sort::by_key(moves, rank);
        Coverage::Complete
    }
}

/// Leaves the `WIDTH` most urgent moves and their equals, so that few remain to be sorted.
fn keep_most_urgent(moves: &mut Vec<Cell>, urgency: impl Fn(Cell) -> i64) {
    let mut greatest = [i64::MIN; WIDTH];
    for &cell in moves.iter() {
        let mut rest = urgency(cell);
        if rest > greatest[WIDTH - 1] {
            for kept in &mut greatest {
                (*kept, rest) = (rest.max(*kept), rest.min(*kept));
            }
        }
    }
    moves.retain(|&cell| urgency(cell) >= greatest[WIDTH - 1]);
}

/// For each cell, what the spans and captures on it are worth to the player to move, as gain or denial.
/// It calls `on_first_span` once for each cell that has any.
fn urgencies(game: &Gomoku, mut on_first_span: impl FnMut(usize)) -> Vec<i64> {
    let (rules, mover) = (game.rules(), game.to_move());
    let (stones_left, turn) = (game.stones_left(), rules.stones_per_turn().1);
    let urgency_of = |span: Span| match span.owner == mover {
        true if span.missing <= stones_left => MAKES_A_ROW + span.weight() * STOPS_A_ROW,
        true => 3 * span.weight(),
        false if span.missing <= turn => STOPS_A_ROW,
        false => 2 * span.weight(),
    };
    let mut urgencies = vec![0; rules.cell_count()];
    let is_crowded = game.history().len() > MAX_LONE_STONES;
    let mut add = |index: usize, urgency| {
        let sum = &mut urgencies[index];
        if *sum == 0 {
            on_first_span(index);
        }
        *sum += urgency;
    };
    for_each_span(game, |span| {
        if !(is_crowded && span.missing + 1 == rules.row_length() && span.missing > turn) {
            let urgency = urgency_of(span);
            span.for_each_index(rules, |index| add(index, urgency));
        }
    });
    for_each_capture(
        game,
        |capture| {
            let urgency = match (capture.captor == mover, capture.wins(game)) {
                (true, true) => MAKES_A_ROW,
                (false, true) => STOPS_A_ROW,
                (true, false) => 2 * capture.gain(game),
                (false, false) => capture.gain(game),
            };
            add(rules.index_of(capture.cell), urgency);
        },
        drop,
    );
    urgencies
}

/// Whether the opponent has just threatened to win, under rules in which that leaves few replies.
pub(super) fn is_threatened(game: &Gomoku) -> bool {
    has_few_defences(game.rules()) && has_fresh_threat(game)
}

/// Whether only a stone in a span, or a capture, keeps the opponent from filling it. Elsewhere a
/// third player, a stone beyond the row's end or one that leaves can do so as well.
fn has_few_defences(rules: Rules) -> bool {
    let has_single_stones = rules.stones_per_turn() == (1, 1);
    let any_span_wins = rules.variant() == Variant::Freestyle && !rules.has_gravity();
    rules.players() == 2
        && !(rules.is_misere() || rules.allows_repetition())
        && !matches!(rules.variant(), Variant::Caro | Variant::CaroOverline)
        && (has_single_stones || any_span_wins)
}

/// Leaves only a move that wins, or else those that can stop the opponent's win. False if there is
/// neither, and the moves are as they were.
fn keep_forced(game: &Gomoku, moves: &mut Vec<Cell>, urgency: impl Fn(Cell) -> i64) -> bool {
    let (rules, mover) = (game.rules(), game.to_move());
    if rules.is_misere() || rules.keep().is_some() {
        return false;
    }
    let urgent = || {
        moves
            .iter()
            .copied()
            .filter(|&cell| urgency(cell) >= STOPS_A_ROW)
    };
    let winning = |player| urgent().find(|&cell| game.would_win(cell, player));
    let mut forced = Vec::from_iter(winning(mover));
    if forced.is_empty() && has_few_defences(rules) && urgent().next().is_some() {
        if rules.stones_per_turn() != (1, 1) {
            forced = forced_in_a_long_turn(game);
        } else if let Some(block) = winning(mover.next(2)) {
            forced.push(block);
            for_each_capture(
                game,
                |capture| {
                    if capture.captor == mover && !forced.contains(&capture.cell) {
                        forced.push(capture.cell);
                    }
                },
                drop,
            );
        }
    }
    let is_forced = !forced.is_empty();
    if is_forced {
        moves.clear();
        moves.extend(forced);
    }
    is_forced
}

/// A cell of a span that the mover can fill in this turn, or else those of one that the opponent
/// can. The order of a turn's stones does not matter, so the block may come first.
fn forced_in_a_long_turn(game: &Gomoku) -> Vec<Cell> {
    let (rules, mover, mut most_urgent) = (game.rules(), game.to_move(), None);
    let rank = |span: Span| (span.owner != mover, span.missing);
    for_each_span(game, |span| {
        let stones = if span.owner == mover {
            game.stones_left()
        } else {
            rules.stones_per_turn().1
        };
        if span.missing <= stones && most_urgent.is_none_or(|it| rank(span) < rank(it)) {
            most_urgent = Some(span);
        }
    });
    let Some(span) = most_urgent else {
        return Vec::new();
    };
    let free = span.cells(rules).filter(|&cell| game.stone(cell).is_none());
    free.take(if span.owner == mover { 1 } else { usize::MAX })
        .collect()
}

fn off_centre(game: &Gomoku, cell: Cell) -> i64 {
    let rules = game.rules();
    let down = (2 * cell.row + 1).abs_diff(rules.rows());
    let across = (2 * cell.col + 1).abs_diff(rules.cols());
    (down * down + across * across) as i64
}
