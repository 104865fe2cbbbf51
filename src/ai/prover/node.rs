//! The moves of a position that is being searched.
//!
//! Quiet moves, and the defences against one, are too many to list at once. They wait in a reserve,
//! which counts as one more move and is opened a batch at a time (progressive widening).

use alloc::vec::Vec;

use super::priors::{Priors, powers};
use super::searcher::{Child, Searcher, Source};
use super::status::{Goal, Numbers, Status};
use super::weights::Weight;
use crate::ai::engine::{
    moves::ScoredMove,
    point::{Point, PointSet},
};
use crate::ai::search::Stopped;

pub(super) struct Node {
    pub(super) goal: Goal,
    /// Where its children begin in the searcher's list.
    pub(super) start: usize,
    /// The moves in the reserve, once it has been opened, and their priors.
    reserve: Option<(Vec<ScoredMove>, Priors)>,
    /// The keys of won positions whose wins may answer other defences too: that after a pass, and
    /// that after the last defence to be beaten.
    pub(super) threat: Option<u64>,
    pub(super) sibling: Option<u64>,
    /// The longest that a beaten defence holds out.
    pub(super) plies: u16,
}

impl Searcher<'_> {
    pub(super) fn node(&self, goal: Goal, plies: u16) -> Node {
        Node {
            goal,
            start: self.children.len(),
            reserve: None,
            threat: None,
            sibling: None,
            plies,
        }
    }

    /// Makes children of the legal `moves`, unless the table knows one that decides the node.
    pub(super) fn list(
        &mut self,
        moves: &PointSet,
        has_reserve: bool,
        node: &mut Node,
    ) -> Option<Status> {
        let mut scored = core::mem::take(&mut self.scratch);
        let priors = self.score(moves, &mut scored);
        let decided = scored.iter().find_map(|&it| {
            match self.probe(self.key_after(Some(it.point())), node.goal.next()) {
                Some(status) => self.add(node, it.point(), status, Source::Table),
                None => {
                    let numbers = priors.forcing(self, it);
                    self.push(Some(it.point()), numbers, Source::Prior);
                    None
                }
            }
        });
        self.scratch = scored;
        if has_reserve {
            self.push(None, priors.reserve(self), Source::Prior);
        }
        decided
    }

    /// Fills `list` with the legal `moves`.
    fn score(&self, moves: &PointSet, list: &mut Vec<ScoredMove>) -> Priors {
        list.clear();
        let priority = self.position.priorities();
        for point in moves.iter() {
            if self.position.allows(point) {
                list.push(ScoredMove::new(point, priority(point)));
            }
        }
        let best = list.iter().max().map_or(0, |best| best.priority());
        Priors::new(self, best)
    }

    fn push(&mut self, point: Option<Point>, numbers: Numbers, source: Source) {
        self.children.push(Child {
            point,
            numbers,
            source,
        });
    }

    /// Takes note of a move with this status, and gives the node's own if that decides it.
    #[inline]
    pub(super) fn add(
        &mut self,
        node: &mut Node,
        point: Point,
        status: Status,
        source: Source,
    ) -> Option<Status> {
        match (status, self.is_attacking()) {
            (Status::Open(numbers), _) => self.push(Some(point), numbers, source),
            (Status::Won { plies, .. }, true) => return Some(Status::won_by(point, plies)),
            (Status::Won { plies, .. }, false) => {
                // The longest win is the least likely to rest on a mistake of the defender.
                if plies + 1 >= node.plies {
                    (node.plies, node.sibling) = (plies + 1, Some(self.key_after(Some(point))));
                }
            }
            (Status::Failed { .. }, true) => {}
            (Status::Failed { .. }, false) => return Some(Status::Failed { reply: Some(point) }),
        }
        None
    }

    /// Makes children of the likeliest few moves in the reserve, unless one decides the node.
    pub(super) fn widen(&mut self, node: &mut Node) -> Result<Option<Status>, Stopped> {
        self.budget.spend()?;
        let (mut moves, priors) = node.reserve.take().unwrap_or_else(|| {
            let points = match self.is_attacking() {
                true => self.position.quiet_attacks(),
                false => *self.position.free(),
            };
            let mut moves = Vec::with_capacity(self.position.free_count());
            let priors = self.score(&points, &mut moves);
            (moves, priors)
        });
        let batch = powers(self.weights[Weight::Batch])[usize::from(!self.is_attacking())] as usize;
        let wanted = self.children.len() + batch.max(1);
        while !moves.is_empty() {
            let scored = ScoredMove::pick_best(&mut moves);
            let prior = match self.is_attacking() {
                true => priors.quiet_attack(self, scored),
                false => priors.quiet_defence(self, scored, node.threat.is_some()),
            };
            if self.children.len() == wanted {
                let numbers = match self.is_attacking() {
                    true => prior,
                    false => priors.reserve(self),
                };
                self.push(None, numbers, Source::Prior);
                break;
            }
            moves.swap_remove(0);
            let (point, goal) = (scored.point(), node.goal.next());
            let key = self.key_after(Some(point));
            let (status, source) = match (self.probe(key, goal), node.threat) {
                (Some(known), _) => (known, Source::Table),
                (None, None) => (Status::Open(prior), Source::Prior),
                (None, Some(threat)) => {
                    let won = self.after(point, |it| it.imitate(threat, None, goal))?;
                    if won.is_none() {
                        // So that the next visit does not try the same again.
                        self.store(key, goal, Status::Open(prior), 1);
                    }
                    (won.unwrap_or(Status::Open(prior)), Source::Prior)
                }
            };
            if let Some(decided) = self.add(node, point, status, source) {
                return Ok(Some(decided));
            }
        }
        node.reserve = Some((moves, priors));
        Ok(None)
    }
}
