//! Moves after the opening, and when a pass is better than any.

use alloc::{boxed::Box, vec::Vec};
use core::cmp::Reverse;

use crate::{
    ai::{
        levels::computer::{Budgeted, Computer},
        minimax::Minimax,
        search::{Analysis, Coverage, Limits, Line, Query, Report, Score, Search, SharedBudget},
    },
    game::Level,
    gomoku::{Cell, Gomoku},
    tournament::{Action, Contest, Decision},
};

/// With more free cells than this there is a stone that does no harm, so a pass gains nothing.
const CROWDED: usize = 10;
/// The nodes for the stones on a crowded board, and as many for the pass.
const CROWDED_NODES: u64 = 250_000;
/// The depth of the levels that do not search a crowded board to its end.
const CROWDED_DEPTH: u32 = 3;

/// The board's own computer player. It passes only to answer a pass, and so to draw a game in
/// which it is behind.
pub(super) struct OnBoard(pub(super) Computer<Gomoku>);

impl Search<Contest> for OnBoard {
    fn search(&mut self, contest: &Contest, limits: &Limits) -> Option<Report<Action>> {
        let mut stone = (self.0.search(contest.board(), limits)?).translate(Action::Place);
        stone.score = with_passes(contest, stone.score);
        if answers_pass(contest) && stone.score < Score::Estimate(0) {
            (stone.best, stone.line) = (Action::Pass, [Action::Pass].into());
            stone.score = Score::Estimate(0);
        }
        Some(stone)
    }

    fn score_moves(&mut self, contest: &Contest, limits: &Limits) -> Vec<(Action, Score)> {
        let place = |(cell, score): (Cell, _)| (Action::Place(cell), with_passes(contest, score));
        let stones = self.0.score_moves(contest.board(), limits);
        let mut scores: Vec<_> = stones.into_iter().map(place).collect();
        if contest.decision() == Some(Decision::MoveOrPass) {
            // Otherwise a pass is as bad as the most useless stone.
            let worst = scores.last().filter(|_| !answers_pass(contest));
            let score = worst.map_or(Score::Estimate(0), |&(_, score)| score);
            scores.push((Action::Pass, score));
        }
        scores.sort_by_key(|&(_, score)| Reverse(score));
        scores
    }

    /// A pass gets a line only where it answers one, or where no stone is left to give one.
    fn analyse(
        &mut self,
        contest: &Contest,
        query: &Query<Action>,
        limits: &Limits,
    ) -> Analysis<Action> {
        let stones = query.translate(|action| match action {
            Action::Place(cell) => Some(cell),
            _ => None,
        });
        let mut analysis =
            (self.0.analyse(contest.board(), &stones, limits)).translate(Action::Place);
        let lines = &mut analysis.lines;
        (lines.iter_mut()).for_each(|line| line.score = with_passes(contest, line.score));
        let may_pass = contest.decision() == Some(Decision::MoveOrPass);
        if may_pass && query.allows(Action::Pass) && (answers_pass(contest) || lines.is_empty()) {
            let score = match answers_pass(contest) {
                true => Score::Draw,
                false => Score::Estimate(0),
            };
            lines.push(Line::of_move(Action::Pass, score, 2));
            lines.sort_by_key(|line| Reverse(line.score));
            lines.truncate(query.count);
        }
        analysis
    }
}

fn answers_pass(contest: &Contest) -> bool {
    contest.history().next_back() == Some(Action::Pass)
}

/// A draw on the board is no proof where a player may pass.
fn with_passes(contest: &Contest, score: Score) -> Score {
    match score {
        Score::Draw if contest.decision() != Some(Decision::Move) => Score::Estimate(0),
        other => other,
    }
}

/// Searches the contest itself, with every pass: first the stones, and then the pass, which it
/// takes only if that is proven to be better.
pub(super) struct Endgame {
    stones: Budgeted<Contest>,
    pass: Budgeted<Contest>,
    /// Scores all actions side by side.
    both: Budgeted<Contest>,
    depth: u32,
}

impl Endgame {
    /// `None` unless having to place a stone may matter.
    pub(super) fn new(contest: &Contest, level: Level, seed: u64) -> Option<Self> {
        let depth = match level {
            Level::Easy | Level::One | Level::Two => return None,
            Level::Hard | Level::Ten => u32::MAX,
            _ => CROWDED_DEPTH,
        };
        let budgeted = |search: Minimax<Contest>| Budgeted::new(Box::new(search), CROWDED_NODES);
        let search = |filter| budgeted(Minimax::new(seed).root_filter(filter));
        let mut free = contest.board().cells().iter().filter(|&&value| value == 0);
        let may_pass = contest.decision() == Some(Decision::MoveOrPass);
        (may_pass && free.nth(CROWDED).is_none()).then(|| Self {
            stones: search(keep_passes::<false>),
            pass: search(keep_passes::<true>),
            both: budgeted(Minimax::new(seed)),
            depth,
        })
    }
}

fn keep_passes<const KEEP: bool>(_: &Contest, actions: &mut Vec<Action>) -> Coverage {
    actions.retain(|&action| (action == Action::Pass) == KEEP);
    Coverage::Complete
}

impl Search<Contest> for Endgame {
    fn search(&mut self, contest: &Contest, limits: &Limits) -> Option<Report<Action>> {
        let limits = limits.clone().depth(self.depth);
        let (mut shared, mut unlimited) = (SharedBudget::start(&limits), u64::MAX);
        let mut best = shared.search(&mut self.stones, contest, &mut unlimited)?;
        if !matches!(best.score, Score::Win { .. }) {
            let pass = match best.is_finished {
                true => shared.search(&mut self.pass, contest, &mut unlimited)?,
                false => Report::new(Action::Pass, Score::Estimate(0)),
            };
            best.is_finished = pass.is_finished;
            match (pass.score, best.score) {
                (Score::Win { .. }, _) | (Score::Draw, Score::Loss { .. }) => best = pass,
                (Score::Estimate(_), Score::Loss { .. }) if pass.is_finished => best = pass,
                // The stones alone prove nothing less than a win.
                (Score::Estimate(_), Score::Loss { .. } | Score::Draw) => {
                    best.score = Score::Estimate(0);
                }
                (Score::Loss { .. }, Score::Loss { .. }) => best.score = best.score.max(pass.score),
                _ => {}
            }
        }
        best.nodes = shared.spent;
        Some(best)
    }

    fn score_moves(&mut self, contest: &Contest, limits: &Limits) -> Vec<(Action, Score)> {
        self.both
            .score_moves(contest, &limits.clone().depth(self.depth))
    }

    fn analyse(
        &mut self,
        contest: &Contest,
        query: &Query<Action>,
        limits: &Limits,
    ) -> Analysis<Action> {
        self.both
            .analyse(contest, query, &limits.clone().depth(self.depth))
    }
}
