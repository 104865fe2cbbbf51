//! What the two evaluations see of a position, for fitting their weights.

use alloc::vec::Vec;

use super::{
    Engine,
    evaluator::Evaluator,
    history::History,
    lines::{self, Line, Lines},
    network::pattern::{RINGS, in_sight, patterns, ring},
    patterns::Patterns,
    point::{Point, PointMap, PointSet, Side},
    position::Position,
    searcher::{Frame, Searcher},
    selectivity,
    shape::{ShapeTable, WinRule},
    threat::Facing,
    weights::{self, FAR},
};
pub use super::{
    evaluator::Evaluation,
    network::layout,
    selectivity::{NETWORK, Selectivity},
};
use crate::{
    ai::search::{Budget, Control, Limits, Table, TableRef},
    game::Player,
    gomoku::{Cell, Gomoku, Rules, Variant},
};

/// The classical weight, or the priority, that means odds of e to 1.
pub const LOGIT: i32 = weights::LOGIT;

impl Engine {
    /// The moves that the last search was looking at when it was stopped. There are none if it was
    /// in the middle of a series of fours.
    #[doc(hidden)]
    pub fn current_line(&self) -> Vec<Cell> {
        let mut line = Vec::new();
        for frame in self.pool.frames().iter().rev() {
            match frame {
                Frame::Move { point, .. } => line.push(point.cell()),
                Frame::Attack { .. } => return Vec::new(),
                _ => {}
            }
        }
        line
    }
}

/// Turns the games of one set of rules into inputs.
#[expect(missing_debug_implementations)]
pub struct Encoder {
    rules: Rules,
    /// They decide which wins by fours a search overlooks, and so has to estimate.
    selectivity: &'static Selectivity,
    patterns: Patterns,
    board: PointSet,
    empty: Lines,
}

/// What the network sees of a free point. In each pair the mover comes first.
#[derive(Clone, Copy, Debug)]
pub struct PointInput {
    pub cell: Cell,
    /// Its pattern in each direction, if it has a stone in sight.
    pub patterns: Option<[[u16; 4]; 2]>,
    /// For each ring, the mover's stones on it and the opponent's.
    pub rings: [[u8; 2]; RINGS.len()],
    /// The classes of its distances from the last stones.
    pub distances: [u8; 2],
}

impl Encoder {
    /// For the network, or else for the classical evaluation. The engine must play the rules.
    pub fn new(rules: Rules, uses_network: bool) -> Self {
        let patterns = Patterns::new(rules.variant());
        let board = *Position::new(&patterns, &Gomoku::with_rules(rules)).free();
        let empty = Lines::new(board.iter());
        Self {
            rules,
            selectivity: selectivity::for_network(uses_network),
            patterns,
            board,
            empty,
        }
    }

    /// Walks a tree of moves, each given with its ply and after the one that it follows. Visits the
    /// positions in which a search would ask for an estimate, if the move before has a label.
    pub fn for_each_quiet<L>(
        &self,
        tree: impl IntoIterator<Item = (usize, Cell, Option<L>)>,
        mut visit: impl FnMut(Quiet, L),
    ) {
        let limits = Limits::none();
        let mut searcher = Searcher {
            position: Position::new(&self.patterns, &Gomoku::with_rules(self.rules)),
            evaluator: Evaluator::Classical,
            selectivity: self.selectivity,
            table: TableRef::Exclusive(&mut Table::new(1)),
            history: &mut History::default(),
            control: Control::new(Budget::start(&limits, 1 << 20)),
            max_ply: usize::MAX,
            moves: Vec::new(),
        };
        for (ply, cell, label) in tree {
            while searcher.position.ply() > ply {
                searcher.position.undo();
            }
            searcher.position.play(Point::of(cell));
            if let Some(label) = label
                && searcher.position.static_win().is_none()
                && searcher.position.facing() != Facing::Four
                && searcher.vcf() == Ok(None)
            {
                visit(Quiet(&searcher.position, self.rules.variant()), label);
            }
        }
    }

    /// Whether a search would ask for an estimate after these moves.
    pub fn is_quiet(&self, moves: impl ExactSizeIterator<Item = Cell>) -> bool {
        let (len, mut is_quiet) = (moves.len(), false);
        let step = |(ply, cell)| (ply, cell, (ply + 1 == len).then_some(()));
        self.for_each_quiet(moves.enumerate().map(step), |_, ()| is_quiet = true);
        is_quiet
    }

    /// The network's input for each free point after these moves.
    pub fn points(&self, moves: &[Cell], mut take: impl FnMut(PointInput)) {
        let (mut lines, mut stones) = (self.empty.clone(), PointSet::default());
        let mut rings = PointMap::<[[u8; 2]; RINGS.len()]>::default();
        let latest_first = || moves.iter().rev().map(|&cell| Point::of(cell));
        // The mover plays Black here, which puts its pattern first.
        for (stone, side) in latest_first().zip([Side::White, Side::Black].into_iter().cycle()) {
            lines.toggle(stone, lines::stone(side));
            stones.insert(stone);
            for (number, offset) in RINGS.into_iter().enumerate() {
                for point in ring(stone, offset) {
                    rings[point][number][side as usize] += 1;
                }
            }
        }
        let (in_sight, last) = (in_sight(&stones), [1, 0].map(|it| latest_first().nth(it)));
        for point in (self.board - stones).iter() {
            let distance = |stone: Point| self.patterns.distances[point.seen_from(stone)];
            take(PointInput {
                cell: point.cell(),
                patterns: in_sight.contains(point).then(|| {
                    let along = |direction| patterns(lines.through(point, direction));
                    let (a, b, c, d) = (along(0), along(1), along(2), along(3));
                    [[a[0], b[0], c[0], d[0]], [a[1], b[1], c[1], d[1]]]
                }),
                rings: rings[point],
                distances: [last[0].map_or(FAR, distance), last[1].map_or(FAR, distance)],
            });
        }
    }
}

/// A position that threats alone do not decide.
#[expect(missing_debug_implementations)]
pub struct Quiet<'a>(&'a Position<'a>, Variant);

impl Quiet<'_> {
    pub fn faces_three(&self) -> bool {
        self.0.faces_three()
    }

    /// The moves that a search below the root tries.
    pub fn candidates(&self) -> Vec<Cell> {
        self.0.candidates().iter().map(Point::cell).collect()
    }

    /// The places of the classical weights that add up to the position's value.
    pub fn value_terms(&self) -> Vec<usize> {
        let mut places = Vec::new();
        for (side, view) in self.0.views() {
            for point in self.0.free().iter() {
                places.extend(weights::point_value(
                    self.0.cross(point, side).sorted(),
                    view,
                ));
            }
            places.extend(weights::tally_value(self.0.totals(side).tally, view));
        }
        places
    }

    /// The places of those that add up to a move's priority.
    pub fn priority_terms(&self, cell: Cell) -> Vec<usize> {
        let (point, mut places) = (Point::of(cell), Vec::new());
        for (side, view) in self.0.views() {
            places.extend(weights::point_priority(
                self.0.cross(point, side).sorted(),
                view,
            ));
            let distance = (self.0.last_stone(side)).map(|stone| self.0.distance(point, stone));
            places.extend(distance.map(|class| weights::distance_priority(class, view)));
        }
        places
    }

    /// What the included network makes of it: its evaluation, and each cell's priority.
    pub fn network_outputs(&self) -> (Evaluation, impl Fn(Cell) -> i32 + use<>) {
        let (mut network, mut priorities) =
            (Evaluator::new(true, self.1, self.0), PointMap::default());
        network.priorities(self.0, self.0.free(), |point, it| priorities[point] = it);
        (network.evaluate(self.0), move |cell| {
            priorities[Point::of(cell)]
        })
    }
}

/// Black's pattern for the eight points around a free one. Each takes two bits: 0 if it is free,
/// 1 for Black, 2 for White and 3 for a wall.
pub fn pattern(points: u16) -> u16 {
    patterns(Line::around(points))[0]
}

/// For such points, the numbers of the shapes that a stone would make for `player`, whose stones
/// are given as Black's, and for the opponent.
pub fn shapes(variant: Variant, player: Player) -> impl Fn(u16) -> [u8; 2] {
    let side = Side::of(player);
    let table = ShapeTable::new([side, !side].map(|it| WinRule::new(variant, it)));
    move |points| {
        (table.refresh(Default::default(), 0, Line::around(points))).map(|it| it.get(0) as u8)
    }
}
