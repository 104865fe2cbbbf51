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
        let on_board = self.board().computer(level, seed);
        Box::new(ContestPlayer::new(on_board, level, seed))
    }

    /// The board's own, with the decisions of an opening made as Hard makes them.
    fn analyser(&self) -> Computer<Self> {
        Box::new(ContestPlayer::new(self.board().analyser(), Level::Hard, 0))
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
    on_board: OnBoard,
    /// The latest task, with a search of its own unless the board's computer will do.
    latest: Option<(Task, Option<Computer<Contest>>)>,
}

impl ContestPlayer {
    fn new(on_board: Computer<Gomoku>, level: Level, seed: u64) -> Self {
        Self {
            level,
            seed,
            on_board: OnBoard(on_board),
            latest: None,
        }
    }

    /// The search for the decision that is due, or `None` if the contest is over.
    fn search_for(
        &mut self,
        contest: &Contest,
        limits: &Limits,
    ) -> Option<&mut dyn Search<Contest>> {
        let due = contest.decision()?;
        let (task, level, seed) = (Task::new(contest, limits), self.level, self.seed);
        self.latest.take_if(|(latest, _)| *latest != task);
        let new = || -> Option<Computer<Contest>> {
            match due {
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
        match self.latest.get_or_insert_with(|| (task, new())) {
            (_, Some(search)) => Some(search.as_mut()),
            (_, None) => Some(&mut self.on_board),
        }
    }
}

impl Search<Contest> for ContestPlayer {
    fn search(&mut self, contest: &Contest, limits: &Limits) -> Option<Report<Action>> {
        self.search_for(contest, limits)?.search(contest, limits)
    }

    fn score_moves(&mut self, contest: &Contest, limits: &Limits) -> Vec<(Action, Score)> {
        let search = self.search_for(contest, limits);
        search.map_or_else(Vec::new, |it| it.score_moves(contest, limits))
    }

    fn analyse(
        &mut self,
        contest: &Contest,
        query: &Query<Action>,
        limits: &Limits,
    ) -> Analysis<Action> {
        let search = self.search_for(contest, limits);
        search.map_or_else(Analysis::empty, |it| it.analyse(contest, query, limits))
    }
}
