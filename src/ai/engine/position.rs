//! The engine's own board, which keeps every free point's shapes up to date.

use alloc::vec::Vec;

use super::lines::{self, Line, Lines};
use super::patterns::{Kind, Patterns, Worth};
use super::point::{Point, PointMap, PointSet, REACH, Side};
use super::shape::{Cross, WinRule};
use super::threat::{Tally, Threat};
use super::weights::View;
use crate::game::Game;
use crate::gomoku::{Cell, Gomoku, renju};
use crate::hash::mix;

/// The most points whose shapes one stone changes.
const AFFECTED: usize = 8 * REACH;

/// What each side would make on a point. Under a stone it stays as it was before the stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
struct PointShapes {
    crosses: [Cross; 2],
    kinds: [Kind; 2],
}

/// One side's sums over all free points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Totals {
    pub(super) value: [i32; View::COUNT],
    pub(super) tally: Tally,
}

impl Totals {
    fn add(&mut self, change: Worth) {
        for (view, value) in self.value.iter_mut().enumerate() {
            *value += change.value(view);
        }
        self.tally = self.tally + change.tally;
    }
}

/// What it takes to undo a move. They are reused, so that a move never clears one.
struct Undo {
    stone: Point,
    totals: [Totals; 2],
    fours: [PointSet; 2],
    /// The first `changed` of these points had these shapes.
    points: [Point; AFFECTED],
    point_shapes: [PointShapes; AFFECTED],
    changed: usize,
}

impl Undo {
    fn blank() -> Self {
        Self {
            stone: Point::new(0),
            totals: Default::default(),
            fours: Default::default(),
            points: [Point::new(0); AFFECTED],
            point_shapes: [PointShapes::default(); AFFECTED],
            changed: 0,
        }
    }
}

pub(crate) struct Position<'a> {
    pub(super) patterns: &'a Patterns,
    mover: Side,
    key: u64,
    board: PointSet,
    free: PointSet,
    free_at_start: usize,
    lines: Lines,
    point_shapes: PointMap<PointShapes>,
    totals: [Totals; 2],
    /// The points on which each side would make a four or a five.
    fours: [PointSet; 2],
    /// The last two moves before the first step, the latest first.
    earlier: [Option<Point>; 2],
    steps: Vec<Undo>,
    ply: usize,
}

impl<'a> Position<'a> {
    /// The position of `game`, whose rules `patterns` must have been made for.
    pub(crate) fn new(patterns: &'a Patterns, game: &Gomoku) -> Self {
        let cols = game.rules().cols();
        let point = |index: usize| Point::of(Cell::new(index / cols, index % cols));
        let board: PointSet = (0..game.cells().len()).map(point).collect();
        let mut history = game.history().rev().map(Point::of);
        let mover = Side::of(game.to_move());
        let mut position = Self {
            patterns,
            mover,
            key: if mover == Side::Black {
                FIRST_KEY
            } else {
                FIRST_KEY ^ TURN_KEY
            },
            board,
            free: board,
            free_at_start: game.cells().iter().filter(|&&number| number == 0).count(),
            lines: Lines::new(board.iter()),
            point_shapes: PointMap::default(),
            totals: Default::default(),
            fours: Default::default(),
            earlier: [history.next(), history.next()],
            steps: Vec::new(),
            ply: 0,
        };
        for (index, &number) in game.cells().iter().enumerate() {
            match number {
                0 => {}
                1 => position.toggle_stone(point(index), Side::Black),
                _ => position.toggle_stone(point(index), Side::White),
            }
        }
        let free = position.free;
        free.iter().for_each(|point| position.init_point(point));
        position
    }

    /// Works out a free point's shapes from nothing and adds it to the sums.
    fn init_point(&mut self, point: Point) {
        let crosses = (0..4).fold(Default::default(), |crosses, direction| {
            self.patterns
                .shapes
                .refresh(crosses, direction, self.line(point, direction))
        });
        let kinds = crosses.map(|cross| self.patterns.kind(cross));
        self.point_shapes[point] = PointShapes { crosses, kinds };
        for side in Side::BOTH {
            let worth = self.patterns.worth(kinds[side as usize], side);
            self.totals[side as usize].add(worth);
            self.fours[side as usize].toggle_if(point, worth.is_four());
        }
    }

    fn toggle_stone(&mut self, point: Point, side: Side) {
        self.lines.toggle(point, lines::stone(side));
        self.free.toggle_if(point, true);
        self.key ^= stone_key(point, side);
    }

    /// Puts the mover's stone on a free point.
    pub(crate) fn play(&mut self, stone: Point) {
        if self.ply == self.steps.len() {
            self.steps.push(Undo::blank());
        }
        let step = &mut self.steps[self.ply];
        (step.stone, step.changed) = (stone, 0);
        step.totals = self.totals;
        step.fours = self.fours;

        self.toggle_stone(stone, self.mover);
        let mut changes = [Worth::default(); 2];
        for side in Side::BOTH {
            let worth = self.patterns.worth(self.kind(stone, side), side);
            changes[side as usize].exchange(worth, Worth::default());
            self.fours[side as usize].toggle_if(stone, worth.is_four());
        }
        self.refresh_line::<0>(stone, &mut changes);
        self.refresh_line::<1>(stone, &mut changes);
        self.refresh_line::<2>(stone, &mut changes);
        self.refresh_line::<3>(stone, &mut changes);
        self.totals[0].add(changes[0]);
        self.totals[1].add(changes[1]);
        self.pass_turn();
        self.ply += 1;
    }

    /// Updates the free points that a new stone affects in one direction. Most time is spent here.
    #[inline(always)]
    fn refresh_line<const DIRECTION: usize>(&mut self, stone: Point, changes: &mut [Worth; 2]) {
        let (patterns, line) = (self.patterns, self.line(stone, DIRECTION));
        let step = &mut self.steps[self.ply];
        let mut changed = step.changed;
        for steps in line.free_steps(patterns.shapes.reach) {
            let point = stone.step(DIRECTION, steps);
            let shapes = &mut self.point_shapes[point];
            (step.points[changed], step.point_shapes[changed]) = (point, *shapes);
            changed += 1;
            shapes.crosses =
                patterns
                    .shapes
                    .refresh(shapes.crosses, DIRECTION, line.shifted(steps));
            for side in Side::BOTH {
                let kind = &mut shapes.kinds[side as usize];
                let was = patterns.worth(*kind, side);
                *kind = patterns.kind(shapes.crosses[side as usize]);
                let is = patterns.worth(*kind, side);
                changes[side as usize].exchange(was, is);
                if was.is_four() != is.is_four() {
                    self.fours[side as usize].toggle_if(point, true);
                }
            }
        }
        step.changed = changed;
    }

    /// Takes back the last [`play`](Self::play).
    pub(crate) fn undo(&mut self) {
        self.ply -= 1;
        self.pass_turn();
        let step = &self.steps[self.ply];
        for (&point, &shapes) in step.points[..step.changed].iter().zip(&step.point_shapes) {
            self.point_shapes[point] = shapes;
        }
        self.totals = step.totals;
        self.fours = step.fours;
        self.toggle_stone(step.stone, self.mover);
    }

    /// Gives the move to the other side. A second call takes that back.
    pub(crate) fn pass_turn(&mut self) {
        self.mover = !self.mover;
        self.key ^= TURN_KEY;
    }

    pub(crate) fn mover(&self) -> Side {
        self.mover
    }

    pub(crate) fn win_rule(&self, side: Side) -> WinRule {
        self.patterns.win_rules[side as usize]
    }

    /// A hash of the stones and the mover. It is never 0 in practice.
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    /// The bits of the key that change when the mover plays on `point`, or passes.
    pub(crate) fn key_change(&self, point: Option<Point>) -> u64 {
        point.map_or(0, |point| stone_key(point, self.mover)) ^ TURN_KEY
    }

    /// The number of moves played since [`new`](Self::new).
    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    /// The last stone of `side`, if the order of play is known.
    pub(crate) fn last_stone(&self, side: Side) -> Option<Point> {
        let back = usize::from(side == self.mover);
        match back.checked_sub(self.ply()) {
            Some(further) => self.earlier[further],
            None => Some(self.stone_at(self.ply() - 1 - back)),
        }
    }

    /// The stone that was played at an earlier ply.
    pub(super) fn stone_at(&self, ply: usize) -> Point {
        self.steps[ply].stone
    }

    /// The class of the [distance](super::weights::distance) of a point from a stone.
    pub(super) fn distance(&self, point: Point, stone: Point) -> u8 {
        self.patterns.distances[point.seen_from(stone)]
    }

    pub(crate) fn free(&self) -> &PointSet {
        &self.free
    }

    pub(crate) fn stones(&self) -> PointSet {
        self.board - self.free
    }

    /// Whose stone stands on a point.
    #[cfg(feature = "network")]
    #[inline]
    pub(super) fn owner(&self, stone: Point) -> Side {
        match self.line(stone, 0).centre() == lines::stone(Side::Black) {
            true => Side::Black,
            false => Side::White,
        }
    }

    pub(crate) fn line(&self, point: Point, direction: usize) -> Line {
        self.lines.through(point, direction)
    }

    pub(crate) fn cross(&self, point: Point, side: Side) -> Cross {
        self.point_shapes[point].crosses[side as usize]
    }

    pub(super) fn kind(&self, point: Point, side: Side) -> Kind {
        self.point_shapes[point].kinds[side as usize]
    }

    pub(crate) fn threat(&self, point: Point, side: Side) -> Threat {
        self.patterns.traits(self.kind(point, side), side).threat
    }

    pub(super) fn totals(&self, side: Side) -> &Totals {
        &self.totals[side as usize]
    }

    /// The number of points on which `side` has this threat, which must not be [`Threat::None`].
    pub(crate) fn count(&self, side: Side, threat: Threat) -> usize {
        self.totals(side).tally.count(threat)
    }

    /// Whether `side` has a point with this threat or a greater one.
    pub(crate) fn can_make(&self, side: Side, threat: Threat) -> bool {
        self.totals(side).tally.reaches(threat)
    }

    /// The points on which `side` would make a four or a five, fouls included.
    pub(crate) fn fours(&self, side: Side) -> &PointSet {
        &self.fours[side as usize]
    }

    /// Whether the mover may play on this free point.
    pub(crate) fn allows(&self, point: Point) -> bool {
        !self.may_foul(point, self.mover) || renju::foul(&self.lines, point.cell()).is_none()
    }

    /// The points on which one more black stone would make Black's `foul` legal.
    pub(crate) fn lifts_of_foul(&self, foul: Point) -> PointSet {
        self.changing_verdict(foul, Side::Black)
    }

    /// The points on which one more white stone would make the mover's legal `stone` a foul.
    pub(crate) fn makers_of_foul(&self, stone: Point) -> PointSet {
        match self.may_foul(stone, self.mover) {
            true => self.changing_verdict(stone, Side::White),
            false => PointSet::default(),
        }
    }

    /// The points on which a stone of `side` would change whether `point` is a foul.
    fn changing_verdict(&self, point: Point, side: Side) -> PointSet {
        let mut lines = self.lines.clone();
        let (is_foul, grounds) = lines.foul_with_grounds(point);
        let changes = |&other: &Point| {
            lines.toggle(other, lines::stone(side));
            let differs = renju::foul(&lines, point.cell()).is_some() != is_foul;
            lines.toggle(other, lines::stone(side));
            differs
        };
        let suspects = grounds & self.free;
        suspects
            .iter()
            .filter(|&it| it != point)
            .filter(changes)
            .collect()
    }

    /// Whether the shapes of `side` on this free point look like a foul. No other point is one.
    pub(crate) fn may_foul(&self, point: Point, side: Side) -> bool {
        self.patterns.traits(self.kind(point, side), side).may_foul
    }

    pub(crate) fn free_count(&self) -> usize {
        self.free_at_start - self.ply()
    }
}

const FIRST_KEY: u64 = 0x243F_6A88_85A3_08D3;
const TURN_KEY: u64 = 0x1319_8A2E_0370_7344;

/// The Zobrist key of a stone.
fn stone_key(point: Point, side: Side) -> u64 {
    mix(2 * point.index() as u64 + lines::stone(side))
}

#[cfg(test)]
mod tests;
