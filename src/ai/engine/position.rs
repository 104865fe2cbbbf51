//! The engine's own board, which keeps every free point's shapes up to date.

use alloc::vec::Vec;

use super::lines::{self, Line, Lines};
use super::patterns::{Kind, Patterns, Traits};
use super::point::{Point, PointMap, PointSet, Side};
use super::shape::{Cross, Law};
use super::threat::{Tally, Threat};
use super::weights::View;
use crate::gomoku::renju;
use crate::{Cell, Game, Gomoku};

/// What each side would make on a point. Under a stone it stays as it was before the stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Spot {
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
    fn exchange(&mut self, old: &Traits, new: &Traits) {
        self.value = core::array::from_fn(|i| self.value[i] + new.value[i] - old.value[i]);
        self.tally += new.tally;
        self.tally -= old.tally;
    }
}

/// What it takes to undo a move.
struct Step {
    point: Point,
    totals: [Totals; 2],
    fours: [PointSet; 2],
    /// The length of the journal before the move.
    journal: usize,
}

pub(super) struct Position<'a> {
    pub(super) patterns: &'a Patterns,
    mover: Side,
    key: u64,
    board: PointSet,
    free: PointSet,
    free_at_start: usize,
    lines: Lines,
    spots: PointMap<Spot>,
    totals: [Totals; 2],
    /// The points on which each side would make a four or a five.
    fours: [PointSet; 2],
    /// The last two moves before the first step, the latest first.
    earlier: [Option<Point>; 2],
    steps: Vec<Step>,
    journal: Vec<(Point, Spot)>,
}

impl<'a> Position<'a> {
    /// The position of `game`, whose rules `patterns` must have been made for.
    pub(super) fn new(patterns: &'a Patterns, game: &Gomoku) -> Self {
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
            spots: PointMap::default(),
            totals: Default::default(),
            fours: Default::default(),
            earlier: [history.next(), history.next()],
            steps: Vec::new(),
            journal: Vec::new(),
        };
        for (index, &number) in game.cells().iter().enumerate() {
            match number {
                0 => {}
                1 => position.toggle_stone(point(index), Side::Black),
                _ => position.toggle_stone(point(index), Side::White),
            }
        }
        position
            .free
            .iter()
            .for_each(|point| position.survey(point));
        position
    }

    /// Works out a free point's spot from nothing and adds it to the sums.
    fn survey(&mut self, point: Point) {
        let crosses = (0..4).fold(Default::default(), |crosses, direction| {
            self.patterns
                .shapes
                .refresh(crosses, direction, self.line(point, direction))
        });
        let kinds = crosses.map(|cross| self.patterns.kind(cross));
        self.spots[point] = Spot { crosses, kinds };
        for side in Side::BOTH {
            let traits = self.traits(point, side);
            self.totals[side as usize].exchange(&Traits::default(), traits);
            self.fours[side as usize].toggle_if(point, traits.threat >= Threat::Four);
        }
    }

    fn toggle_stone(&mut self, point: Point, side: Side) {
        self.lines.toggle(point, lines::stone(side));
        self.free.toggle_if(point, true);
        self.key ^= stone_key(point, side);
    }

    /// Puts the mover's stone on a free point.
    pub(super) fn play(&mut self, point: Point) {
        self.steps.push(Step {
            point,
            totals: self.totals,
            fours: self.fours,
            journal: self.journal.len(),
        });
        self.toggle_stone(point, self.mover);
        self.key ^= TURN_KEY;
        self.mover = !self.mover;

        let mut totals = self.totals;
        for side in Side::BOTH {
            let traits = self.traits(point, side);
            totals[side as usize].exchange(traits, &Traits::default());
            self.fours[side as usize].toggle_if(point, traits.threat >= Threat::Four);
        }
        self.refresh_line::<0>(point, &mut totals);
        self.refresh_line::<1>(point, &mut totals);
        self.refresh_line::<2>(point, &mut totals);
        self.refresh_line::<3>(point, &mut totals);
        self.totals = totals;
    }

    /// Updates the free points that a new stone affects in one direction.
    #[inline(always)]
    fn refresh_line<const DIRECTION: usize>(&mut self, stone: Point, totals: &mut [Totals; 2]) {
        let patterns = self.patterns;
        let line = self.line(stone, DIRECTION);
        for steps in line.free_steps(patterns.shapes.reach) {
            let point = stone.step(DIRECTION, steps);
            let old = self.spots[point];
            let crosses = patterns
                .shapes
                .refresh(old.crosses, DIRECTION, line.shifted(steps));
            let kinds = [patterns.kind(crosses[0]), patterns.kind(crosses[1])];
            self.journal.push((point, old));
            self.spots[point] = Spot { crosses, kinds };
            for side in Side::BOTH {
                let was = patterns.traits(old.kinds[side as usize], side);
                let is = patterns.traits(kinds[side as usize], side);
                totals[side as usize].exchange(was, is);
                let changed = (was.threat >= Threat::Four) != (is.threat >= Threat::Four);
                self.fours[side as usize].toggle_if(point, changed);
            }
        }
    }

    /// Takes back the last [`play`](Self::play).
    pub(super) fn undo(&mut self) {
        let Some(step) = self.steps.last() else {
            return;
        };
        for (point, spot) in self.journal.drain(step.journal..) {
            self.spots[point] = spot;
        }
        (self.totals, self.fours) = (step.totals, step.fours);
        self.mover = !self.mover;
        self.key ^= TURN_KEY;
        self.toggle_stone(step.point, self.mover);
        self.steps.pop();
    }

    pub(super) fn mover(&self) -> Side {
        self.mover
    }

    pub(super) fn law(&self, side: Side) -> Law {
        self.patterns.laws[side as usize]
    }

    /// A hash of the stones and the mover. It is never 0 in practice.
    pub(super) fn key(&self) -> u64 {
        self.key
    }

    /// The number of moves played since [`new`](Self::new).
    pub(super) fn ply(&self) -> usize {
        self.steps.len()
    }

    /// The last stone of `side`, if the order of play is known.
    pub(super) fn last_stone(&self, side: Side) -> Option<Point> {
        let back = usize::from(side == self.mover);
        match back.checked_sub(self.ply()) {
            Some(further) => self.earlier[further],
            None => Some(self.steps[self.ply() - 1 - back].point),
        }
    }

    pub(super) fn free(&self) -> PointSet {
        self.free
    }

    pub(super) fn stones(&self) -> PointSet {
        self.board - self.free
    }

    pub(super) fn line(&self, point: Point, direction: usize) -> Line {
        self.lines.through(point, direction)
    }

    pub(super) fn cross(&self, point: Point, side: Side) -> Cross {
        self.spots[point].crosses[side as usize]
    }

    pub(super) fn kind(&self, point: Point, side: Side) -> Kind {
        self.spots[point].kinds[side as usize]
    }

    fn traits(&self, point: Point, side: Side) -> &'a Traits {
        self.patterns.traits(self.kind(point, side), side)
    }

    pub(super) fn threat(&self, point: Point, side: Side) -> Threat {
        self.traits(point, side).threat
    }

    pub(super) fn totals(&self, side: Side) -> &Totals {
        &self.totals[side as usize]
    }

    /// Whether `side` has a point with this threat or a greater one.
    pub(super) fn can_make(&self, side: Side, threat: Threat) -> bool {
        self.totals(side).tally.reaches(threat)
    }

    /// The points on which `side` would make a four or a five, fouls included.
    pub(super) fn fours(&self, side: Side) -> &PointSet {
        &self.fours[side as usize]
    }

    /// Whether the mover may play on this free point.
    pub(super) fn allows(&self, point: Point) -> bool {
        !self.traits(point, self.mover).suspect || renju::foul(&self.lines, point.cell()).is_none()
    }

    pub(super) fn free_count(&self) -> usize {
        self.free_at_start - self.ply()
    }
}

const FIRST_KEY: u64 = 0x243F_6A88_85A3_08D3;
const TURN_KEY: u64 = 0x1319_8A2E_0370_7344;

/// A well-mixed number for a stone, by the finaliser of `SplitMix64`.
fn stone_key(point: Point, side: Side) -> u64 {
    let mut key =
        (2 * point.index() as u64 + lines::stone(side)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    key = (key ^ key >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    key ^ key >> 31
}
