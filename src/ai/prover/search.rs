//! Depth-first proof-number search (df-pn).
//!
//! A node stays with its most promising move until that move's numbers pass a threshold. Only the
//! table remembers the rest of the tree, so memory is bounded.

use super::kind::Attacks;
use super::moves::Pressure;
use super::node::Node;
use super::priors::powers;
use super::searcher::{Child, Searcher, Source};
use super::status::{DISPROOF, Goal, Numbers, PROOF, Status};
use super::weights::{Weight, Weights};
use crate::ai::engine::{
    point::{Point, PointSet},
    threat::Threat,
};
use crate::ai::search::Stopped;

/// Keeps sums of numbers finite.
const MAX_NUMBER: f32 = 1e30;

/// The proof and disproof numbers at which a node returns to its parent.
#[derive(Clone, Copy)]
struct Threshold {
    numbers: Numbers,
    /// Whether it has to search a move first. This ensures progress whatever the table has lost.
    must_deepen: bool,
}

impl Threshold {
    const NONE: Self = Self {
        numbers: [f32::INFINITY; 2],
        must_deepen: true,
    };

    fn is_passed_by(self, numbers: Numbers) -> bool {
        !self.must_deepen && (numbers[0] >= self.numbers[0] || numbers[1] >= self.numbers[1])
    }
}

/// What the children of a node add up to. The mover needs one move for its own aim, so its number
/// is the least of theirs. The opponent has to beat them all, so its number is their sum.
struct Aggregate {
    /// The child with the least number of the mover's, and the next greater number.
    best: usize,
    runner_up: f32,
    numbers: Numbers,
}

impl Aggregate {
    fn of(children: &[Child], own: usize, weights: &Weights) -> Self {
        let (mut best, mut least, mut runner_up) = (0, f32::INFINITY, f32::INFINITY);
        let (mut sum, mut most) = (0.0, 0.0_f32);
        for (index, child) in children.iter().enumerate() {
            let (number, other) = (child.numbers[own], child.numbers[1 - own]);
            runner_up = runner_up.min(number.max(least));
            if number < least {
                (best, least) = (index, number);
            }
            (sum, most) = (sum + other, most.max(other));
        }
        let mut numbers = [least; 2];
        let share = powers(weights[Weight::Share])[1 - own].min(1.0);
        numbers[1 - own] = (most + share * (sum - most)).min(MAX_NUMBER);
        Self {
            best,
            runner_up,
            numbers,
        }
    }
}

impl Searcher<'_> {
    /// Searches the position until it is won or has failed.
    pub(super) fn solve(&mut self, goal: Goal) -> Result<Status, Stopped> {
        self.visit(goal, Threshold::NONE)
    }

    /// As [`solve`](Self::solve) with the attacker to move, but it spends no node if shapes tell.
    pub(super) fn settle_or_solve(&mut self, goal: Goal) -> Result<Status, Stopped> {
        let settled = self.position.settled(goal);
        settled.map_or_else(|| self.solve(goal), Ok)
    }

    /// As [`solve`](Self::solve), for an attacker who must begin with one of `moves`.
    pub(super) fn solve_among(&mut self, moves: PointSet, goal: Goal) -> Result<Status, Stopped> {
        let is_five = |&point: &Point| self.position.threat(point, self.attacker) == Threat::Five;
        match moves.iter().find(is_five) {
            _ if goal.plies == 0 => Ok(Status::FAILED),
            Some(five) => Ok(Status::won_by(five, 0)),
            None => self.expand(&moves, false, self.node(goal, 0), Threshold::NONE),
        }
    }

    /// Searches the position unless the table has solved it.
    fn visit(&mut self, goal: Goal, threshold: Threshold) -> Result<Status, Stopped> {
        match self.probe(self.key(), goal) {
            Some(Status::Open(numbers)) if !threshold.is_passed_by(numbers) => {}
            Some(status) => return Ok(status),
            None => {}
        }
        self.search(goal, threshold)
    }

    fn search(&mut self, goal: Goal, threshold: Threshold) -> Result<Status, Stopped> {
        let nodes_before = self.budget.nodes();
        self.budget.spend()?;
        let status = match self.is_attacking() {
            true => self.attack(goal, threshold)?,
            false => self.defend(goal, threshold)?,
        };
        self.store(self.key(), goal, status, self.budget.nodes() - nodes_before);
        Ok(status)
    }

    fn attack(&mut self, goal: Goal, threshold: Threshold) -> Result<Status, Stopped> {
        if let Some(status) = self.position.settled(goal) {
            return Ok(status);
        }
        if let Some(block) = self.position.only_block() {
            return self.block(block, self.node(goal, 0), threshold);
        }
        if goal.attacks == Attacks::Any && self.position.is_stuck() {
            return self.pass(goal, threshold);
        }
        let (forcing, has_quiet) = self.position.attacks(goal);
        self.expand(&forcing, has_quiet, self.node(goal, 0), threshold)
    }

    fn defend(&mut self, goal: Goal, threshold: Threshold) -> Result<Status, Stopped> {
        match self.position.pressure(goal) {
            Pressure::Relieved { reply } => Ok(Status::Failed { reply }),
            Pressure::Forcing { plies } => match self.position.only_block() {
                Some(block) => self.block(block, self.node(goal, plies), threshold),
                None => {
                    let replies = self.position.candidates();
                    self.expand(&replies, false, self.node(goal, plies), threshold)
                }
            },
            Pressure::Quiet => self.defend_quietly(goal, threshold),
        }
    }

    /// Plays a forced move, whose numbers are the node's own.
    fn block(
        &mut self,
        block: Point,
        mut node: Node,
        threshold: Threshold,
    ) -> Result<Status, Stopped> {
        if self.position.allows(block) {
            let status = self.after(block, |it| it.visit(node.goal.next(), threshold))?;
            if matches!(status, Status::Open(_)) {
                return Ok(status);
            }
            if let Some(decided) = self.add(&mut node, block, status, Source::Search) {
                return Ok(decided);
            }
        }
        Ok(self.exhausted(&node))
    }

    /// Passes Black over, who has only fouls. A proof cannot say that the attacker is passed over,
    /// so such a win stays unknown; but its absence is certain.
    fn pass(&mut self, goal: Goal, threshold: Threshold) -> Result<Status, Stopped> {
        Ok(
            match self.after_pass(|it| it.visit(goal.next(), threshold))? {
                Status::Won { plies, .. } => Status::Won {
                    plies: plies + 1,
                    stone: None,
                },
                Status::Failed { .. } => Status::FAILED,
                open => open,
            },
        )
    }

    /// First finds out what the attacker threatens, as that will answer most defences.
    fn defend_quietly(&mut self, goal: Goal, threshold: Threshold) -> Result<Status, Stopped> {
        let is_by_fours = goal.attacks != Attacks::Any;
        let scale = powers(self.weights[Weight::ThreatToWhole]);
        let scaled = Threshold {
            numbers: [PROOF, DISPROOF].map(|it| threshold.numbers[it] / scale[it]),
            ..threshold
        };
        let mut node = self.node(goal, 0);
        match self.after_pass(|searcher| searcher.visit(goal.threat(), scaled))? {
            Status::Open(numbers) => {
                return Ok(Status::Open(
                    [PROOF, DISPROOF].map(|it| numbers[it] * scale[it]),
                ));
            }
            Status::Failed { .. } if is_by_fours => return Ok(Status::FAILED),
            Status::Won {
                plies,
                stone: Some(stone),
            } if plies < goal.plies => {
                if is_by_fours || plies <= 3 {
                    let (replies, plies) = self.replies_to_fours(stone, plies)?;
                    return self.expand(&replies, false, self.node(goal, plies), threshold);
                }
                node.threat = Some(self.key_after(None));
            }
            Status::Won { .. } | Status::Failed { .. } => {}
        }
        if self.position.is_stuck() {
            return self.pass(goal, threshold);
        }
        let decided = self.widen(&mut node).transpose();
        let result = decided.unwrap_or_else(|| self.deepen(&mut node, threshold));
        self.children.truncate(node.start);
        result
    }

    /// The defences against the threat to win by fours from `stone` on within `plies`, and the
    /// plies in which all other moves lose.
    pub(super) fn replies_to_fours(
        &mut self,
        stone: Point,
        plies: u16,
    ) -> Result<(PointSet, u16), Stopped> {
        let answer = |searcher: &mut Self, goal: Goal, _| {
            let goal = goal.next().next();
            let stone = searcher.settle_or_solve(goal)?.winning_stone();
            // Only a collision of keys could leave it without a win.
            Ok((stone.ok_or(Stopped)?, goal))
        };
        let (mut zone, goal) = (PointSet::default(), Goal::new(Attacks::Fours, plies.into()));
        let plies = self.after_pass(|it| it.add_zone(&mut zone, (stone, goal), &answer))?;
        Ok((zone & *self.position.free(), plies + 1))
    }

    /// Lists `moves` and searches them.
    fn expand(
        &mut self,
        moves: &PointSet,
        has_reserve: bool,
        mut node: Node,
        threshold: Threshold,
    ) -> Result<Status, Stopped> {
        let decided = self.list(moves, has_reserve, &mut node);
        let result = decided.map_or_else(|| self.deepen(&mut node, threshold), Ok);
        self.children.truncate(node.start);
        result
    }

    /// The status of a node all of whose moves have gone against the mover.
    fn exhausted(&self, node: &Node) -> Status {
        let (plies, stone) = (node.plies, None);
        match self.is_attacking() {
            true => Status::FAILED,
            false => Status::Won { plies, stone },
        }
    }

    /// Searches the most promising child again and again, until the threshold is passed.
    fn deepen(&mut self, node: &mut Node, mut threshold: Threshold) -> Result<Status, Stopped> {
        let own = if self.is_attacking() { PROOF } else { DISPROOF };
        while self.children.len() > node.start {
            let aggregate = Aggregate::of(&self.children[node.start..], own, &self.weights);
            if threshold.is_passed_by(aggregate.numbers) {
                return Ok(Status::Open(aggregate.numbers));
            }
            let child = self.children.swap_remove(node.start + aggregate.best);
            let decided = match child.point {
                None => self.widen(node)?,
                Some(point) => {
                    let mut numbers = threshold.numbers;
                    let overshoot = 1.0 + powers(self.weights[Weight::Overshoot])[own];
                    numbers[own] = numbers[own].min(aggregate.runner_up * overshoot);
                    numbers[1 - own] += child.numbers[1 - own] - aggregate.numbers[1 - own];
                    threshold.must_deepen = false;
                    let status = self.search_child(node, point, child.source, numbers)?;
                    if own == PROOF {
                        self.history.record(point, status.is_won());
                    }
                    self.add(node, point, status, Source::Search)
                }
            };
            if let Some(decided) = decided {
                return Ok(decided);
            }
        }
        Ok(self.exhausted(node))
    }

    fn search_child(
        &mut self,
        node: &Node,
        point: Point,
        source: Source,
        numbers: Numbers,
    ) -> Result<Status, Stopped> {
        let (goal, parent) = (node.goal.next(), self.key());
        let threshold = Threshold {
            numbers,
            must_deepen: source == Source::Search,
        };
        self.after(point, |searcher| {
            if let (Some(sibling), Source::Prior | Source::Table) = (node.sibling, source)
                && let Some(won) = searcher.imitate(sibling, Some(parent), goal)?
            {
                return Ok(won);
            }
            searcher.search(goal, threshold)
        })
    }
}
