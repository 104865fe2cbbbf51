//! Which moves are worth trying, and in what order.

use super::point::{Point, PointSet, Side};
use super::position::Position;
use super::shape::{Cross, Shape};
use super::threat::{Facing, Threat};
use super::weights::{self, DISTANCES, View};

impl Position<'_> {
    pub(crate) fn facing(&self) -> Facing {
        if self.can_make(!self.mover(), Threat::Five) {
            Facing::Four
        } else if self.faces_three() && !self.can_make(self.mover(), Threat::Five) {
            Facing::Three
        } else {
            Facing::Nothing
        }
    }

    /// The free points worth trying unless the mover can make five. Some may be fouls.
    pub(crate) fn candidates(&self) -> PointSet {
        match self.facing() {
            Facing::Nothing => self.stones().surroundings() & *self.free(),
            Facing::Three => self.defences(Threat::WinningFour) | *self.fours(self.mover()),
            Facing::Four => self.defences(Threat::Five),
        }
    }

    /// The points on which one stone leaves the opponent no point with `threat`.
    pub(crate) fn defences(&self, threat: Threat) -> PointSet {
        let attacker = !self.mover();
        let points = self.fours(attacker).iter();
        points
            .filter(|&point| self.threat(point, attacker) == threat)
            .map(|point| self.blocks(point, threat))
            .reduce(|all, these| all & these)
            .unwrap_or_default()
    }

    /// The points on which a stone takes `threat` away from the opponent's `point`.
    pub(crate) fn blocks(&self, point: Point, threat: Threat) -> PointSet {
        let attacker = !self.mover();
        let mut blocks = PointSet::from_iter([point]);
        if threat == Threat::Five && !self.win_rule(attacker).blockable {
            return blocks;
        }
        let changes = self.changes(point, attacker, Shape::Four, !attacker);
        changes.for_each(|(stone, left)| blocks.toggle_if(stone, left < threat));
        blocks
    }

    /// Each free point on the lines in which `side` has at least `shape` on `point`, with the
    /// threat that `side` would have on `point` after a stone of `owner` there.
    #[inline]
    pub(crate) fn changes(
        &self,
        point: Point,
        side: Side,
        shape: Shape,
        owner: Side,
    ) -> impl Iterator<Item = (Point, Threat)> {
        let patterns = self.patterns;
        let crosses: [Cross; 2] = Side::BOTH.map(|side| self.cross(point, side));
        let directions = (0..4).filter(move |&d| crosses[side as usize].get(d) >= shape);
        directions.flat_map(move |direction| {
            let line = self.line(point, direction);
            line.free_steps(patterns.shapes.reach).map(move |steps| {
                let after = (patterns.shapes).refresh(crosses, direction, line.with(steps, owner));
                let traits = patterns.traits(patterns.kind(after[side as usize]), side);
                (point.step(direction, steps), traits.threat)
            })
        })
    }

    /// The points on which a stone of `side` on `four` would threaten five.
    pub(crate) fn fives_after(&self, four: Point, side: Side) -> impl Iterator<Item = Point> {
        let cross = self.cross(four, side);
        let directions = (0..4).filter(move |&direction| cross.get(direction) >= Shape::Four);
        directions.flat_map(move |direction| {
            let line = self.line(four, direction);
            let makes_five = move |&steps: &isize| {
                let seen = line.with(0, side).shifted(steps);
                let crosses = self.patterns.shapes.refresh(Default::default(), 0, seen);
                crosses[side as usize].get(0) == Shape::Five
            };
            (line.free_steps(4).filter(makes_five)).map(move |steps| four.step(direction, steps))
        })
    }

    /// The tuned guess at how likely each move is to be the best, as a logarithm.
    pub(crate) fn priorities(&self) -> impl Fn(Point) -> i32 {
        let (us, patterns) = (self.mover(), self.patterns);
        let weights = patterns.weights[us as usize];
        let part = |(side, view): (Side, View)| {
            let last_stone = self.last_stone(side);
            let by_distance = &weights[weights::distance_priority(0, view)..][..DISTANCES];
            move |point: Point| {
                let traits = patterns.traits(self.kind(point, side), side);
                let class = last_stone.map(|stone| self.distance(point, stone));
                let nearness = class.map_or(0, |class| by_distance[usize::from(class)]);
                i32::from(traits.priority[view.index()]) + i32::from(nearness)
            }
        };
        let [own, other] = self.views();
        let (own, other) = (part(own), part(other));
        move |point| own(point) + other(point)
    }
}

/// A move and its priority in one number, so that the best of a list is its maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScoredMove(i32);

impl ScoredMove {
    const POINT_BITS: u32 = 10;

    /// Swaps the best move to the front of a list that is not empty, and returns it.
    pub(crate) fn pick_best(list: &mut [Self]) -> Self {
        let best = list
            .iter()
            .fold(i32::MIN, |best, scored| best.max(scored.0));
        let place = list.iter().position(|scored| scored.0 == best);
        list.swap(0, place.unwrap_or(0));
        Self(best)
    }

    pub(crate) fn new(point: Point, priority: i32) -> Self {
        Self(priority << Self::POINT_BITS | point.index() as i32)
    }

    pub(crate) fn point(self) -> Point {
        Point::new(self.0 as usize)
    }

    pub(crate) fn priority(self) -> i32 {
        self.0 >> Self::POINT_BITS
    }
}
