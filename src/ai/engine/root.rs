//! The moves of the position itself, searched ever more deeply.
//!
//! All progress is kept in a [`Root`], so that a search that was stopped can go on where it was.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::moves::Stance;
use super::point::{Point, PointSet};
use super::position::Position;
use super::search::Searcher;
use super::selectivity::{EXHAUSTIVE, PLY, Standing};
use super::threat::Threat;
use super::value::{self, Bound, Value, Window};
use super::weights::LOGIT;
use crate::ai::{Score, limits::Stopped};
use crate::rng::Rng;

/// How far from its last value the best move is expected to land.
const ASPIRATION: i32 = 40;
/// Moves are skipped only as they would be with so much more depth left.
const ROOT_EXTRA: i32 = 32;

/// So many moves are never given up as hopeless.
const ALWAYS_TRIED: usize = 12;

/// What a search is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    BestMove,
    AllScores,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct RootMove {
    pub(super) point: Point,
    /// Under [`Goal::BestMove`], only the first move's value and proofs are kept.
    pub(super) value: Value,
    /// Whether the value comes from following every line to its end.
    is_final: bool,
    /// How far its priority is below the highest.
    shortfall: i32,
}

impl RootMove {
    pub(super) fn score(&self) -> Score {
        value::score(self.value, self.is_final)
    }
}

#[derive(Clone)]
pub(super) struct Root {
    /// The position's key, the goal and the horizon.
    task: (u64, Goal, usize),
    /// Every legal move. Under [`Goal::BestMove`] the best is first.
    pub(super) moves: Vec<RootMove>,
    /// The number of the running iteration, from 1.
    iteration: usize,
    /// The next move to be searched in it.
    next: usize,
    is_done: bool,
}

impl Root {
    /// Ranks the moves without a search. Equal ones fall in an order that `rng` picks.
    pub(super) fn new(searcher: &mut Searcher, goal: Goal, rng: &mut Rng) -> Self {
        let position = &searcher.position;
        let mut points: Vec<_> = position
            .free()
            .iter()
            .filter(|&point| position.allows(point))
            .collect();
        rng.shuffle(&mut points);
        let known = searcher.memory.table.get(position.key());
        let hint = known.and_then(|entry| entry.best);
        let mut moves = first_impressions(position, &points);
        for chosen in moves.iter_mut().filter(|it| Some(it.point) == hint) {
            chosen.shortfall = -1;
            let win = known
                .map(|entry| entry.value)
                .filter(|&value| value::is_win(value));
            chosen.value = chosen.value.max(win.unwrap_or(value::WORST));
        }
        moves.sort_by_key(|it| (Reverse(proof_or_zero(it.value)), it.shortfall));
        let task = (position.key(), goal, searcher.horizon);
        Self {
            task,
            moves,
            iteration: 1,
            next: 0,
            is_done: false,
        }
    }

    pub(super) fn is_for(&self, searcher: &Searcher, goal: Goal) -> bool {
        self.task == (searcher.position.key(), goal, searcher.horizon)
    }

    /// The score of the position under [`Goal::BestMove`].
    pub(super) fn score(&self, best: &RootMove) -> Score {
        match best.score() {
            // Until every move is final, another may still win.
            Score::Draw if !self.is_done => Score::Estimate(0),
            score => score,
        }
    }

    /// Searches until the result is proven, the horizon is reached or the budget is spent.
    pub(super) fn deepen(&mut self, searcher: &mut Searcher) -> Result<(), Stopped> {
        let (_, goal, horizon) = self.task;
        let free = searcher.position.free_count();
        while !self.is_done && self.iteration <= horizon {
            let is_last = self.iteration >= free.min(horizon);
            let depth = if is_last && free <= horizon {
                EXHAUSTIVE
            } else {
                self.iteration as i32 * PLY
            };
            while self.next < self.moves.len() {
                match goal {
                    Goal::BestMove if self.next == 0 => self.review_best(searcher, depth)?,
                    Goal::BestMove => self.challenge_best(searcher, depth)?,
                    Goal::AllScores => self.rescore(searcher, depth)?,
                }
                self.next += 1;
            }
            let is_proven = |it: &RootMove| value::is_proof(it.value);
            self.is_done = is_last
                || match goal {
                    Goal::BestMove => self.moves.first().is_none_or(is_proven),
                    Goal::AllScores => self.moves.iter().all(is_proven),
                };
            (self.iteration, self.next) = (self.iteration + 1, 0);
        }
        Ok(())
    }

    fn rescore(&mut self, searcher: &mut Searcher, depth: i32) -> Result<(), Stopped> {
        let scored = &mut self.moves[self.next];
        if !value::is_proof(scored.value) {
            scored.value = exact_value(searcher, scored, depth)?;
            scored.is_final = depth == EXHAUSTIVE;
        }
        Ok(())
    }

    /// Searches the first move. If that loses, the next one that may hold takes its place.
    fn review_best(&mut self, searcher: &mut Searcher, depth: i32) -> Result<(), Stopped> {
        while !value::is_proof(self.moves[0].value) {
            self.rescore(searcher, depth)?;
            if !value::is_loss(self.moves[0].value) {
                break;
            }
            self.moves
                .sort_by_key(|it| Reverse(proof_or_zero(it.value)));
        }
        Ok(())
    }

    /// Moves the next move to the front if it is better than the first.
    fn challenge_best(&mut self, searcher: &mut Searcher, depth: i32) -> Result<(), Stopped> {
        let (best, challenger) = (self.moves[0].value, self.moves[self.next]);
        let standing = standing(&searcher.position, depth, self.next, challenger.shortfall);
        let lenient = Standing {
            depth: depth + ROOT_EXTRA,
            ..standing
        };
        let is_hopeless = lenient.is_hopeless() && self.next >= ALWAYS_TRIED;
        // Estimates of first stones differ by noise, which must not draw the stone off the centre.
        let is_off_centre = is_empty(&searcher.position) && challenger.shortfall > 0;
        let is_skipped = depth != EXHAUSTIVE && (is_hopeless || is_off_centre);
        if is_skipped || value::is_proof(challenger.value) {
            return Ok(());
        }
        let window = Window::FULL.above(best);

        let value = searcher.weigh(challenger.point, standing, window)?;
        if value > best || value::is_proof(value) {
            self.moves[self.next] = RootMove {
                value,
                is_final: depth == EXHAUSTIVE,
                shortfall: 0,
                ..challenger
            };
        }
        if value > best {
            self.moves[0].shortfall = 0;
            self.moves[..=self.next].rotate_right(1);
        }
        Ok(())
    }
}

fn is_empty(position: &Position) -> bool {
    position.stones() == PointSet::default()
}

fn proof_or_zero(value: Value) -> Value {
    if value::is_proof(value) { value } else { 0 }
}

fn standing(position: &Position, depth: i32, tried: usize, shortfall: i32) -> Standing {
    // Even a forced move uses up depth here, so that every iteration differs from the last.
    let stance = match position.stance() {
        Stance::FacingFour => Stance::FacingThree,
        stance => stance,
    };
    Standing {
        depth,
        stance,
        is_principal: true,
        tried: tried as i32,
        shortfall,
    }
}

/// Searches a move in a window around its last value, and widens that until the value fits.
fn exact_value(searcher: &mut Searcher, scored: &RootMove, depth: i32) -> Result<Value, Stopped> {
    let standing = standing(&searcher.position, depth, 0, 0);

    let (mut guess, mut margin) = (scored.value, ASPIRATION);
    loop {
        let window = Window::around(guess, margin);
        guess = searcher.weigh(scored.point, standing, window)?;
        if value::is_proof(guess) || window.bound_of(guess) == Bound::Exact {
            return Ok(guess);
        }
        margin *= 2;
    }
}

/// What can be said of each move without playing it.
fn first_impressions(position: &Position, points: &[Point]) -> Vec<RootMove> {
    let (candidates, stance) = (position.candidates(), position.stance());
    let (priority, evident) = (position.priorities(), position.evident_win());
    let empty_corner = position.free().iter().last().filter(|_| is_empty(position));
    let priority =
        |point| empty_corner.map_or_else(|| priority(point), |corner| centrality(point, corner));
    let top = points
        .iter()
        .map(|&point| priority(point))
        .max()
        .unwrap_or(0);
    let impression = |&point: &Point| {
        let ignores = stance
            .value_of_ignoring()
            .filter(|_| !candidates.contains(point));
        let value = match position.threat(point, position.mover()) {
            Threat::Five => value::win_in(1),
            Threat::WinningFour if evident == Some(value::win_in(3)) => value::win_in(3),
            Threat::DoubleThree | Threat::FourThree if evident == Some(value::win_in(5)) => {
                value::win_in(5)
            }
            _ => ignores.unwrap_or_else(|| position.estimate()),
        };
        RootMove {
            point,
            value,
            is_final: false,
            shortfall: top - priority(point),
        }
    };
    points.iter().map(impression).collect()
}

/// The priority of a move on an empty board whose last point is `corner`.
fn centrality(point: Point, corner: Point) -> i32 {
    let (cell, corner) = (point.cell(), corner.cell());
    let half_steps = (2 * cell.row).abs_diff(corner.row) + (2 * cell.col).abs_diff(corner.col);
    -2 * LOGIT * half_steps as i32
}
