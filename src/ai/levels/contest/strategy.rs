//! How each decision of an opening is made, with a given number of nodes.
//!
//! It follows from the steps that are left, and from nothing that was planned earlier.
//!
//! A stone before the opponent's swap makes the value as level as it can. A swap takes the better
//! colour, and if n offers are to come, Black is worth its n-th best fifth move. So the n that is
//! declared is the one whose n-th best is nearest to level.

use alloc::{vec, vec::Vec};
use core::{cmp::Reverse, iter, ops::Range};

use super::cache::{CachedSearches, after, sign};
use crate::{
    ai::search::Stopped,
    game::{Game, Player},
    gomoku::{Cell, Gomoku},
    rng::Rng,
    tournament::{Action, Contest, Decision, Step, images},
};

/// Candidates are at most so far from a stone. Long Pro needs 4.
const REACH: usize = 4;
/// A stone that a later one will balance is at most so far from another.
const CASUAL_REACH: usize = 2;
/// The candidates for a first stone are so many cells drawn at random.
const FIRST_STONES: usize = 128;
/// Of candidates in the order of their promise, so many are searched beyond those that are needed.
const RUNNERS_UP: usize = 20;
/// One in so many candidates goes on to a deeper search.
const HALVING_RATE: usize = 3;
/// Offers to come cost Black something, so a position is level if it seems so good for Black
/// without them. Drawing from a range varies the openings.
const COST_OF_OFFERS: Range<usize> = 50..200;
/// A lead below this is not worth choosing a colour for.
const NEGLIGIBLE_LEAD: i32 = 10;
/// No more fifth moves are declared, as a human opponent has to look at each.
const MOST_DECLARED: usize = 12;

/// Actions with their values for the seat to move, the best first.
pub(super) type Ranking = Vec<(Action, i32)>;

pub(super) struct Strategy<'a, 'b, 'c> {
    pub(super) contest: &'a Contest,
    pub(super) searches: &'a mut CachedSearches<'b, 'c>,
    pub(super) rng: Rng,
}

/// Why a stone of the opening is placed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The same seat places the next stone too, and will balance the position with that.
    Casual,
    /// The opponent may take either colour next.
    Balance,
    /// The colours are settled.
    Advantage,
}

impl Purpose {
    pub(super) fn of(contest: &Contest) -> Self {
        match contest.steps() {
            [Step::Place(this, _), Step::Place(next, _), ..] if this == next => Self::Casual,
            [_, later @ ..] if later.iter().any(Step::is_swap) => Self::Balance,
            _ => Self::Advantage,
        }
    }
}

impl Strategy<'_, '_, '_> {
    /// At least one legal action, unless none is near a stone.
    pub(super) fn rank(&mut self, due: Decision, nodes: u64) -> Result<Ranking, Stopped> {
        let (contest, board) = (self.contest, self.contest.board());
        let own = sign(contest.colour_of(contest.to_move()));
        let mut ranking = match due {
            Decision::Swap | Decision::SwapOrMore => {
                let lead = own * self.outlook(nodes)?;
                let mut ranking = vec![(Action::Stay, lead), (Action::Swap, -lead)];
                if due == Decision::SwapOrMore && self.rng.below(2) == 0 {
                    ranking.push((Action::More, NEGLIGIBLE_LEAD));
                }
                ranking
            }
            Decision::SwapOrDeclare { count } => {
                // Whoever places a single fifth stone leaves the last choice to the other.
                let offered = nth(&self.fifth_moves(board, count, nodes)?, count);
                vec![
                    (Action::Swap, NEGLIGIBLE_LEAD),
                    (Action::Declare(count), offered),
                    (Action::Stay, -NEGLIGIBLE_LEAD),
                ]
            }
            Decision::Declare { most } => {
                let most = most.min(MOST_DECLARED);
                let values = self.fifth_moves(board, most, nodes)?;
                let declare = |count| (Action::Declare(count), -nth(&values, count).abs());
                (1..=most).map(declare).collect()
            }
            Decision::Pass => vec![(Action::Pass, 0)],
            _ => return self.rank_cells(due, own, nodes),
        };
        ranking.sort_by_key(|&(_, value)| Reverse(value));
        Ok(ranking)
    }

    fn rank_cells(&mut self, due: Decision, own: i32, nodes: u64) -> Result<Ranking, Stopped> {
        let (contest, board) = (self.contest, self.contest.board());
        let ranked = match (due, Purpose::of(contest)) {
            (Decision::Select, _) => {
                let offers = contest.offers().to_vec();
                self.shortlist(board, offers, 1, nodes, |value| own * value)?
            }
            (_, Purpose::Casual) => {
                let cells = self.open_cells(CASUAL_REACH).into_iter();
                cells.map(|cell| (cell, 0)).collect()
            }
            (_, Purpose::Balance) => {
                let (mut cells, mut target) = (self.open_cells(REACH), 0);
                if contest.steps().iter().any(Step::leads_to_offers) {
                    cells = self.searches.by_priority(board, &cells)?;
                    target = COST_OF_OFFERS.start + self.rng.below(COST_OF_OFFERS.len());
                }
                let cells = distinct(board, cells, breadth(nodes));
                self.shortlist(board, cells, 1, nodes, |it| -(it - target as i32).abs())?
            }
            (_, Purpose::Advantage) => {
                let cells = self.open_cells(REACH);
                self.best_cells(board, &cells, 1, nodes)?
            }
        };
        let action = |(cell, value)| (contest.action_at(cell), value);
        Ok(ranked.into_iter().map(action).collect())
    }

    /// What the game is worth to Black, who gets only the worst of any offers to come.
    fn outlook(&mut self, nodes: u64) -> Result<i32, Stopped> {
        let (contest, board) = (self.contest, self.contest.board());
        let count = contest.steps().iter().find_map(|step| match step {
            Step::Offer(count) => count.or(contest.declared()),
            _ => None,
        });
        match count {
            Some(count) => Ok(nth(&self.fifth_moves(board, count, nodes)?, count)),
            None => Ok(self.searches.evaluate(board, None, nodes)?.for_black),
        }
    }

    /// The values of Black's best `count` fifth moves, after White's best fourth if that is due.
    fn fifth_moves(
        &mut self,
        board: &Gomoku,
        count: usize,
        mut nodes: u64,
    ) -> Result<Vec<i32>, Stopped> {
        let mut fourth = None;
        if board.to_move() == Player::SECOND {
            let evaluation = self.searches.evaluate(board, None, nodes / 4)?;
            (fourth, nodes) = (evaluation.moves.first().copied(), nodes - nodes / 4);
        }
        let board = after(board, fourth);
        let best = self.best_cells(&board, &near_stones(&board, REACH), count, nodes)?;
        Ok(best.into_iter().map(|(_, value)| value).collect())
    }

    /// The best of these cells for the colour to move, with at least `keep` searched to the end.
    fn best_cells(
        &mut self,
        board: &Gomoku,
        cells: &[Cell],
        keep: usize,
        nodes: u64,
    ) -> Result<Vec<(Cell, i32)>, Stopped> {
        let cells = self.searches.by_priority(board, cells)?;
        let cells = distinct(board, cells, keep + breadth(nodes).min(RUNNERS_UP));
        self.shortlist(board, cells, keep, nodes, |it| sign(board.to_move()) * it)
    }

    /// Successive halving: searches all cells a little, and ever fewer of them more, down to a few
    /// more than `keep`. `merit` turns a value for Black into what is to be as great as possible.
    fn shortlist(
        &mut self,
        board: &Gomoku,
        cells: Vec<Cell>,
        keep: usize,
        nodes: u64,
        merit: impl Fn(i32) -> i32,
    ) -> Result<Vec<(Cell, i32)>, Stopped> {
        let last = keep + 2;
        let narrow = |&width: &usize| (width > last).then(|| (width / HALVING_RATE).max(last));
        let widths = iter::successors(Some(cells.len()), narrow);
        let share = nodes / widths.clone().count() as u64;
        let mut ranked: Vec<_> = cells.into_iter().map(|cell| (cell, 0)).collect();
        for width in widths {
            for (cell, value) in &mut ranked[..width] {
                let nodes = share / width as u64;
                *value = merit(self.searches.evaluate(board, Some(*cell), nodes)?.for_black);
            }
            ranked[..width].sort_by_key(|&(_, value)| Reverse(value));
        }
        Ok(ranked)
    }

    /// The open cells near the stones, in a random order.
    fn open_cells(&mut self, reach: usize) -> Vec<Cell> {
        let (contest, board) = (self.contest, self.contest.board());
        let mut cells = near_stones(board, reach);
        if cells.is_empty() {
            // A casual first stone stays off the edge, where it would hardly count.
            let (rows, cols) = (board.rules().rows(), board.rules().cols());
            let margin = if reach == CASUAL_REACH { 2 } else { 0 };
            let mut draw = |side: usize| margin + self.rng.below(side - 2 * margin);
            cells.extend((0..FIRST_STONES).map(|_| Cell::new(draw(rows), draw(cols))));
        }
        cells.retain(|&cell| contest.allows(cell));
        cells.sort_unstable();
        cells.dedup();
        self.rng.shuffle(&mut cells);
        cells
    }
}

/// How many candidates so many nodes can tell apart.
fn breadth(nodes: u64) -> usize {
    4 + nodes.isqrt() as usize / 2
}

/// The value at a rank from 1, or else the last.
fn nth(values: &[i32], rank: usize) -> i32 {
    values.iter().take(rank).next_back().copied().unwrap_or(0)
}

/// The free cells within so many rows and columns of a stone, once for each.
fn near_stones(board: &Gomoku, reach: usize) -> Vec<Cell> {
    let span = move |at: usize| at.saturating_sub(reach)..=at + reach;
    let square =
        |at: Cell| span(at.row).flat_map(move |row| span(at.col).map(move |col| (row, col).into()));
    let mut cells: Vec<Cell> = board.history().flat_map(square).collect();
    cells.retain(|&cell| board.rules().contains(cell) && board.stone(cell).is_none());
    cells
}

/// The first `count` cells that are no mirror images of earlier ones.
fn distinct(board: &Gomoku, cells: Vec<Cell>, count: usize) -> Vec<Cell> {
    let mut kept = Vec::new();
    for cell in cells {
        if kept.len() < count && !images(board, cell).any(|image| kept.contains(&image)) {
            kept.push(cell);
        }
    }
    kept
}
