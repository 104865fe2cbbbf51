//! Which moves are worth trying, and in what order.

use alloc::vec::Vec;

use super::history::History;
use super::point::{Point, PointSet, Side};
use super::position::Position;
use super::shape::{Cross, Shape};
use super::threat::Threat;
use super::value::{self, Value};
use super::weights::{self, DISTANCES, View};

/// What the opponent's threats leave the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    /// Any move may do.
    Free,
    /// The opponent is about to make an open four or two fours.
    FacingThree,
    /// The opponent is about to make five.
    FacingFour,
}

impl Stance {
    /// The value of all moves but fives and [candidates](Position::candidates), if it is known.
    pub(super) fn value_of_ignoring(self) -> Option<Value> {
        match self {
            Self::Free => None,
            Self::FacingThree => Some(value::loss_in(4)),
            Self::FacingFour => Some(value::loss_in(2)),
        }
    }
}

impl Position<'_> {
    pub(super) fn stance(&self) -> Stance {
        if self.can_make(!self.mover(), Threat::Five) {
            Stance::FacingFour
        } else if self.is_pressed()
            && !self.can_make(self.mover(), Threat::Five)
            && !self.may_get_stuck(self.mover(), 1)
        {
            Stance::FacingThree
        } else {
            Stance::Free
        }
    }

    /// The free points worth trying unless the mover can make five. Some may be fouls.
    pub(super) fn candidates(&self) -> PointSet {
        match self.stance() {
            Stance::Free => self.stones().surroundings() & *self.free(),
            Stance::FacingThree => self.defences(Threat::WinningFour) | *self.fours(self.mover()),
            Stance::FacingFour => self.defences(Threat::Five),
        }
    }

    /// The points on which one stone leaves the opponent no point with `threat`.
    pub(super) fn defences(&self, threat: Threat) -> PointSet {
        let attacker = !self.mover();
        let points = self.fours(attacker).iter();
        points
            .filter(|&point| self.threat(point, attacker) == threat)
            .map(|point| self.spoilers(point, threat))
            .reduce(|all, these| all & these)
            .unwrap_or_default()
    }

    /// The points on which a stone takes `threat` away from the opponent's `point`.
    fn spoilers(&self, point: Point, threat: Threat) -> PointSet {
        let (patterns, attacker) = (self.patterns, !self.mover());
        let mut spoilers = PointSet::from_iter([point]);
        if threat == Threat::Five && !self.law(attacker).blockable {
            return spoilers;
        }
        let crosses: [Cross; 2] = Side::BOTH.map(|side| self.cross(point, side));
        for direction in (0..4).filter(|&d| crosses[attacker as usize].get(d) >= Shape::Four) {
            let line = self.line(point, direction);
            for steps in line.free_steps(patterns.shapes.reach) {
                let after =
                    patterns
                        .shapes
                        .refresh(crosses, direction, line.with(steps, !attacker));
                let left = patterns.traits(patterns.kind(after[attacker as usize]), attacker);
                spoilers.toggle_if(point.step(direction, steps), left.threat < threat);
            }
        }
        spoilers
    }

    /// The tuned guess at how likely each move is to be the best, as a logarithm.
    pub(super) fn priorities(&self) -> impl Fn(Point) -> i32 {
        let (us, patterns) = (self.mover(), self.patterns);
        let weights = patterns.weights[us as usize];
        let part = |(side, view): (Side, View)| {
            let last_stone = self.last_stone(side);
            let by_distance = &weights[weights::distance_priority(0, view)..][..DISTANCES];
            move |point: Point| {
                let traits = patterns.traits(self.kind(point, side), side);
                let class = last_stone.map(|stone| patterns.distances[point.seen_from(stone)]);
                let nearness = class.map_or(0, |class| by_distance[usize::from(class)]);
                i32::from(traits.priority[view.index()]) + i32::from(nearness)
            }
        };
        let [own, other] = self.views();
        let (own, other) = (part(own), part(other));
        move |point| own(point) + other(point)
    }

    /// Appends `moves` to `list` with their priorities.
    pub(super) fn rank(&self, moves: &PointSet, history: &History, list: &mut Vec<Ranked>) {
        let (priority, us) = (self.priorities(), self.mover());
        moves.iter().for_each(|point| {
            list.push(Ranked::new(
                point,
                priority(point) + history.bonus(us, point),
            ));
        });
    }
}

/// A move and its priority in one number, so that the best of a list is its maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i32);

impl Ranked {
    const POINT_BITS: u32 = 10;

    /// Swaps the best move to the front of a list that is not empty, and returns it.
    pub(super) fn select_best(list: &mut [Self]) -> Self {
        let best = list
            .iter()
            .fold(i32::MIN, |best, ranked| best.max(ranked.0));
        let place = list.iter().position(|ranked| ranked.0 == best);
        list.swap(0, place.unwrap_or(0));
        Self(best)
    }

    fn new(point: Point, priority: i32) -> Self {
        Self(priority << Self::POINT_BITS | point.index() as i32)
    }

    pub(super) fn point(self) -> Point {
        Point::new(self.0 as usize)
    }

    pub(super) fn priority(self) -> i32 {
        self.0 >> Self::POINT_BITS
    }
}
