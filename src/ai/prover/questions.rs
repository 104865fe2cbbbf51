//! The questions that take several searches: the shortest win, the stubbornest reply, all defences.

use alloc::vec::Vec;

use super::kind::WinKind;
use super::report::{Defences, ForcedWin};
use super::searcher::Searcher;
use super::status::{Goal, Status};
use crate::ai::engine::{
    point::{Point, PointSet},
    threat::Threat,
};
use crate::ai::search::Stopped;
use crate::gomoku::{Cell, Gomoku};

/// The nodes that each defence gets in the first round. Every round doubles them.
const FIRST_ROUND: u64 = 1024;
/// The nodes that each kind of win gets in its first turn. Every round doubles them.
const FIRST_TURN: u64 = 8192;
/// The nodes after which a search by fours begins anew.
const RESTART_NODES: u64 = 32_768;

impl Searcher<'_> {
    /// The attacker's win in `game`, which is the searcher's position, with one of the `first`
    /// moves if those are given.
    ///
    /// A narrower kind has fewer moves to try, and finds its own wins far sooner. So the kinds that
    /// the goal includes take turns with it, until they have failed.
    pub(super) fn prove(
        &mut self,
        game: &Gomoku,
        first: Option<PointSet>,
        goal: Goal,
    ) -> ForcedWin {
        let (asked, end) = (self.kind, self.budget.nodes() + self.budget.nodes_left());
        let (mut narrowest, mut nodes) = (WinKind::Fours as usize, FIRST_TURN);
        let status = loop {
            let goal = goal.at_most(self.kind.into());
            let status = self.take_turn(
                first,
                goal,
                end.min(self.budget.nodes().saturating_add(nodes)),
            );
            let is_spent = self.budget.nodes() == end || self.budget.is_stopped();
            match status {
                Ok(Status::Failed { .. }) if self.kind != asked => {
                    narrowest = self.kind as usize + 1;
                }
                Err(Stopped) if !is_spent && nodes < u64::MAX => {}
                status => break status,
            }
            if self.kind as usize > narrowest {
                self.switch_to(WinKind::ALL[self.kind as usize - 1]);
            } else {
                self.switch_to(asked);
                nodes = nodes.saturating_mul(2);
            }
        };
        self.budget.begin_stage(end - self.budget.nodes());
        let win = match status {
            Ok(Status::Won {
                stone: Some(stone), ..
            }) => {
                let proof = self.write_proof(game, stone, goal.at_most(self.kind.into()));
                proof.map_or(ForcedWin::Unknown, ForcedWin::Proven)
            }
            Ok(Status::Failed { .. }) => ForcedWin::None,
            _ => ForcedWin::Unknown,
        };
        self.switch_to(asked);
        win
    }

    /// Searches until `end` nodes are spent.
    ///
    /// A long win by fours is hidden by one wrong choice near the root, after which the search has
    /// countless orders of fours to try. So it restarts with other weights, and keeps its failures.
    fn take_turn(
        &mut self,
        first: Option<PointSet>,
        goal: Goal,
        end: u64,
    ) -> Result<Status, Stopped> {
        loop {
            let left = end - self.budget.nodes();
            let may_restart = self.kind == WinKind::Fours && left > RESTART_NODES;
            self.budget
                .begin_stage(if may_restart { RESTART_NODES } else { left });
            let status = match first {
                Some(moves) => self.solve_among(moves, goal),
                None => self.solve(goal),
            };
            if status.is_ok()
                || !may_restart
                || self.budget.nodes_left() > 0
                || self.budget.is_stopped()
            {
                return status;
            }
            self.restarts += 1;
            self.switch_to(WinKind::Fours);
        }
    }

    /// As [`prove`](Self::prove), but goes on to ever shorter wins, and says whether none is left.
    pub(super) fn prove_shortest(
        &mut self,
        game: &Gomoku,
        first: Option<PointSet>,
        goal: Goal,
    ) -> (ForcedWin, bool) {
        let mut win = self.prove(game, first, goal);
        while let Some(proof) = win.proof() {
            let shorter = Goal::new(goal.attacks, proof.plies().saturating_sub(2));
            match self.prove(game, first, shorter) {
                ForcedWin::None => return (win, true),
                ForcedWin::Unknown => break,
                proven => win = proven,
            }
        }
        (win, false)
    }

    /// The defence that the table knows to keep the attacker's `stone` from its goal.
    pub(super) fn refutation(&self, stone: Point, goal: Goal) -> Option<Cell> {
        match self.probe(self.key_after(Some(stone)), goal.next())? {
            Status::Failed { reply } => reply.map(Point::cell),
            _ => None,
        }
    }

    /// Sorts the moves of the defender, who is to move. `passed` is the game after a pass, unless
    /// that would end it.
    pub(super) fn defences(&mut self, passed: Option<&Gomoku>, goal: Goal) -> Defences {
        let position = &self.position;
        let legal = position.free().iter().filter(|&it| position.allows(it));
        let mut open: Vec<Point> = legal.collect();
        let (mut holding, mut losing) = (Vec::new(), Vec::new());
        let mut threat = passed.map_or(ForcedWin::None, |_| ForcedWin::Unknown);
        let mut nodes = FIRST_ROUND;
        while (!open.is_empty() || threat == ForcedWin::Unknown) && !self.budget.is_stopped() {
            if let (ForcedWin::Unknown, Some(passed)) = (&threat, passed) {
                // It will answer most moves, so it is worth as much as all of them.
                let share = nodes.saturating_mul(open.len() as u64 + 1);
                self.budget.begin_stage(share);
                threat = self.after_pass(|searcher| searcher.prove(passed, None, goal));
            }
            open.retain(|&point| {
                self.budget.begin_stage(nodes);
                match self.loses(point, goal) {
                    Ok(true) => losing.push(point.cell()),
                    Ok(false) => holding.push(point.cell()),
                    Err(Stopped) => return true,
                }
                false
            });
            let Some(more) = nodes.checked_mul(2) else {
                break;
            };
            nodes = more;
        }
        holding.sort_unstable();
        losing.sort_unstable();
        Defences {
            threat,
            holding,
            undecided: open.into_iter().map(Point::cell).collect(),
            losing,
            nodes: self.budget.nodes(),
        }
    }

    fn loses(&mut self, defence: Point, goal: Goal) -> Result<bool, Stopped> {
        if self.position.threat(defence, !self.attacker) == Threat::Five {
            return Ok(false);
        }
        let pass = self.key_after(None);
        self.after(defence, |searcher| {
            Ok(searcher.imitate(pass, None, goal)?.is_some() || searcher.solve(goal)?.is_won())
        })
    }
}
