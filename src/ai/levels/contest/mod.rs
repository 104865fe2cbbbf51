//! The levels of a contest: the board's own, with the opening's decisions and the pass added.

mod cache;
mod opening;
mod passing;
mod strategy;

use alloc::{boxed::Box, vec::Vec};

use super::{computer::Computer, playable::Playable};
use crate::{
    ai::search::{Analysis, Coverage, Limits, Query, Report, Score, Search, Task},
    game::{Game, Level, Player},
    gomoku::Gomoku,
    tournament::{Action, Contest, Decision, Zone},
};
use opening::OpeningSearch;
use passing::{Endgame, OnBoard};
use strategy::Purpose;

impl Playable for Contest {
    /// The board's evaluation, for the colour that the seat holds.
    fn evaluate(&self, seat: Player) -> i32 {
        self.board().evaluate(self.colour_of(seat))
    }

    /// Every level makes the opening's decisions with the [`Engine`](crate::ai::Engine), on a
    /// budget of its own, and then plays as it does on a [`Gomoku`].
    fn computer(&self, level: Level, seed: u64) -> Computer<Self> {
        Box::new(ContestPlayer::new(level, seed))
    }

    /// The board's own, with the decisions of an opening made as Hard makes them.
    fn analyser(&self) -> Computer<Self> {
        Box::new(ContestPlayer {
            on_board: Some(self.board().analyser()),
            ..ContestPlayer::new(Level::Hard, 0)
        })
    }

    fn review_nodes(&self) -> u64 {
        self.board().review_nodes()
    }

    /// The board's candidates where it is only a matter of a stone, and otherwise all actions.
    fn candidate_moves(&self, actions: &mut Vec<Action>) -> Coverage {
        if self.decision() != Some(Decision::Move) {
            actions.extend(self.legal_moves());
            return Coverage::Complete;
        }
        let mut cells = Vec::new();
        let coverage = self.board().candidate_moves(&mut cells);
        actions.extend(cells.into_iter().map(Action::Place));
        coverage
    }
}

struct ContestPlayer {
    level: Level,
    seed: u64,
    on_board: Option<Computer<Gomoku>>,
    /// The latest task, with a search for it unless the board's computer will do.
    special: Option<(Task, Option<Computer<Contest>>)>,
}

impl ContestPlayer {
    fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            seed,
            on_board: None,
            special: None,
        }
    }

    fn special(&mut self, contest: &Contest, limits: &Limits) -> Option<&mut Computer<Contest>> {
        let (task, level, seed) = (Task::new(contest, limits), self.level, self.seed);
        self.special.take_if(|(latest, _)| *latest != task);
        let new = || -> Option<Computer<Contest>> {
            match contest.decision()? {
                Decision::Place {
                    zone: Zone::Anywhere,
                    ..
                } if Purpose::of(contest) == Purpose::Advantage => None,
                Decision::Move | Decision::MoveOrPass => {
                    Some(Box::new(Endgame::new(contest, level, seed)?))
                }
                _ => Some(Box::new(OpeningSearch::new(contest, level, seed))),
            }
        };
        self.special.get_or_insert_with(|| (task, new())).1.as_mut()
    }

    fn on_board(&mut self, contest: &Contest) -> OnBoard<'_> {
        let new = || contest.board().computer(self.level, self.seed);
        OnBoard(self.on_board.get_or_insert_with(new))
    }
}

impl Search<Contest> for ContestPlayer {
    fn search(&mut self, contest: &Contest, limits: &Limits) -> Option<Report<Action>> {
        contest.decision()?;
        match self.special(contest, limits) {
            Some(search) => search.search(contest, limits),
            None => self.on_board(contest).search(contest, limits),
        }
    }

    fn score_moves(&mut self, contest: &Contest, limits: &Limits) -> Vec<(Action, Score)> {
        if contest.decision().is_none() {
            return Vec::new();
        }
        match self.special(contest, limits) {
            Some(search) => search.score_moves(contest, limits),
            None => self.on_board(contest).score_moves(contest, limits),
        }
    }

    fn analyse(
        &mut self,
        contest: &Contest,
        query: &Query<Action>,
        limits: &Limits,
    ) -> Analysis<Action> {
        if contest.decision().is_none() {
            return Analysis::empty();
        }
        match self.special(contest, limits) {
            Some(search) => search.analyse(contest, query, limits),
            None => self.on_board(contest).analyse(contest, query, limits),
        }
    }
}
