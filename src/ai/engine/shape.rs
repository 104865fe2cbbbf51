//! What a stone would make along one line, worked out from the rules.

use alloc::{boxed::Box, vec, vec::Vec};

use super::lines::{FREE, Line, WALL, stone};
use super::point::{REACH, Side, boxed_array};
use crate::gomoku::Variant;

/// What a stone on a free point would make along one line, the weakest first.
///
/// Each shape is one more stone away from a higher one. Narrow, split and open shapes differ in
/// the number of points on which that stone could go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No five through this point is possible any more.
    Dead,
    One,
    NarrowOne,
    OpenOne,
    Two,
    NarrowTwo,
    SplitTwo,
    OpenTwo,
    Three,
    SplitThree,
    OpenThree,
    /// Threatens a five, which one stone can prevent.
    Four,
    /// Threatens a five, which no single stone can prevent.
    OpenFour,
    /// An overline or two fours in this one line, where those are forbidden.
    Foul,
    Five,
}

impl Shape {
    pub(super) const COUNT: usize = Self::ALL.len();
    pub(super) const ALL: [Self; 15] = [
        Self::Dead,
        Self::One,
        Self::NarrowOne,
        Self::OpenOne,
        Self::Two,
        Self::NarrowTwo,
        Self::SplitTwo,
        Self::OpenTwo,
        Self::Three,
        Self::SplitThree,
        Self::OpenThree,
        Self::Four,
        Self::OpenFour,
        Self::Foul,
        Self::Five,
    ];

    /// Whether one more stone makes an open four.
    pub(super) fn is_live_three(self) -> bool {
        matches!(self, Self::SplitThree | Self::OpenThree)
    }

    fn is_live_two(self) -> bool {
        matches!(self, Self::NarrowTwo | Self::SplitTwo | Self::OpenTwo)
    }
}

/// A shape for each of the four directions, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cross(pub(super) u16);

impl Cross {
    pub(super) fn of(shapes: [Shape; 4]) -> Self {
        (0..4).fold(Self(0), |cross, direction| {
            cross.with(direction, shapes[direction] as u8)
        })
    }

    /// Whether all four bit fields name a shape.
    pub(super) fn is_valid(self) -> bool {
        (0..4).all(|direction| self.field(direction) < Shape::COUNT)
    }

    pub(crate) fn get(self, direction: usize) -> Shape {
        Shape::ALL[self.field(direction)]
    }

    /// In how many directions the shape is from `least` to `most`.
    #[inline]
    pub(crate) fn count(self, least: Shape, most: Shape) -> u8 {
        let fits = |direction| (least as usize..=most as usize).contains(&self.field(direction));
        (0..4).map(|direction| u8::from(fits(direction))).sum()
    }

    /// The shapes in rising order.
    pub(super) fn sorted(self) -> [Shape; 4] {
        let mut shapes = core::array::from_fn(|direction| self.get(direction));
        for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (shapes[low], shapes[high]) =
                (shapes[low].min(shapes[high]), shapes[low].max(shapes[high]));
        }
        shapes
    }

    fn field(self, direction: usize) -> usize {
        usize::from(self.0 >> (4 * direction) & 15)
    }

    fn with(self, direction: usize, shape: u8) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | u16::from(shape) << (4 * direction))
    }
}

/// The rules as they bind one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WinRule {
    /// Six or more in a row do not win.
    exact: bool,
    /// Five in a row between two opposing stones do not win.
    pub(crate) blockable: bool,
    /// Overlines, double fours and double threes are forbidden.
    pub(crate) fouls: bool,
}

impl WinRule {
    /// The engine's proofs rest on this, so it has no default for a variant that is added.
    pub(super) fn new(variant: Variant, side: Side) -> Self {
        let (exact, blockable, fouls) = match (variant, side) {
            (Variant::Freestyle, _) | (Variant::Renju, Side::White) => (false, false, false),
            (Variant::Standard, _) => (true, false, false),
            (Variant::Renju, Side::Black) => (true, false, true),
            (Variant::Caro, _) => (true, true, false),
            (Variant::CaroOverline, _) => (false, true, false),
            (Variant::Omok | Variant::Pente | Variant::Keryo, _) => {
                unreachable!("such rules are refused")
            }
        };
        Self {
            exact,
            blockable,
            fouls,
        }
    }

    fn wins(self, [behind, ahead]: Arms) -> bool {
        match behind.run() + 1 + ahead.run() {
            ..5 => false,
            5 => !(self.blockable && behind.is_blocked() && ahead.is_blocked()),
            _ => !self.exact,
        }
    }

    /// How many steps along a line a stone can change a shape.
    fn reach(self) -> usize {
        REACH - usize::from(!self.exact && !self.blockable)
    }
}

/// The points on one side of the centre, as far as one player could use them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Arm {
    /// A bit for each of the player's stones, the nearest lowest.
    own: u8,
    /// The points before the first wall or opposing stone.
    room: u8,
    /// Whether an opposing stone ends the room, under a rule that tells it from a wall.
    opposed: bool,
}

type Arms = [Arm; 2];

impl Arm {
    const CODES: usize = 4 << REACH;

    fn read(contents: [u64; REACH], side: Side, rule: WinRule, reach: usize) -> Self {
        let mut arm = Self::default();
        for &content in &contents[..reach] {
            if content != FREE && content != stone(side) {
                arm.opposed = rule.blockable && content != WALL;
                break;
            }
            arm.own |= u8::from(content != FREE) << arm.room;
            arm.room += 1;
        }
        arm
    }

    fn code(self) -> usize {
        usize::from(self.own | 1 << self.room) << 1 | usize::from(self.opposed)
    }

    fn run(self) -> u8 {
        self.own.trailing_ones() as u8
    }

    fn is_blocked(self) -> bool {
        self.opposed && self.run() == self.room
    }

    fn with_own(mut self, place: u8) -> Self {
        self.own |= 1 << place;
        self
    }

    fn with_opposing(self, place: u8) -> Self {
        Self {
            own: self.own & ((1 << place) - 1),
            room: place,
            opposed: true,
        }
    }
}

/// The arms after `put` has placed a stone on each free point within `reach` in turn.
fn successors(arms: Arms, reach: u8, put: fn(Arm, u8) -> Arm) -> impl Iterator<Item = Arms> {
    (0..2).flat_map(move |half| {
        let arm = arms[half];
        let free = (0..arm.room.min(reach)).filter(move |place| arm.own >> place & 1 == 0);
        free.map(move |place| {
            let mut next = arms;
            next[half] = put(arm, place);
            next
        })
    })
}

/// Names shapes by trying stones on the line, and remembers its answers.
struct Classifier {
    rule: WinRule,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    fn new(rule: WinRule) -> Self {
        let known = vec![None; Arm::CODES * Arm::CODES];
        Self { rule, known }
    }

    fn shape(&mut self, arms: Arms) -> Shape {
        let index = arms[0].code() * Arm::CODES + arms[1].code();
        if let Some(shape) = self.known[index] {
            return shape;
        }
        let shape = self
            .four_or_more(arms)
            .unwrap_or_else(|| self.less_than_four(arms));
        *self.known[index].insert(shape)
    }

    fn five_points(&self, arms: Arms) -> usize {
        let next = successors(arms, 4, Arm::with_own);
        next.filter(|&next| self.rule.wins(next)).count()
    }

    fn four_or_more(&self, arms: Arms) -> Option<Shape> {
        if self.rule.wins(arms) {
            return Some(Shape::Five);
        }
        let run = arms[0].run() + 1 + arms[1].run();
        let fives = self.five_points(arms);
        if self.rule.fouls && (run > 5 || fives == 2 && run != 4) {
            return Some(Shape::Foul);
        }
        let mut blocks = successors(arms, 5, Arm::with_opposing);
        (fives > 0).then(
            || match blocks.all(|blocked| self.five_points(blocked) > 0) {
                true => Shape::OpenFour,
                false => Shape::Four,
            },
        )
    }

    fn less_than_four(&mut self, arms: Arms) -> Shape {
        let mut ways = [0; Shape::COUNT];
        for next in successors(arms, 4, Arm::with_own) {
            ways[self.shape(next) as usize] += 1;
        }
        let ways_to = |wanted: fn(Shape) -> bool| -> usize {
            let shapes = Shape::ALL.into_iter().filter(|&shape| wanted(shape));
            shapes.map(|shape| ways[shape as usize]).sum()
        };
        let can_make = |shape: Shape| ways[shape as usize] > 0;
        let to_live_three = ways_to(Shape::is_live_three);
        let to_live_two = ways_to(Shape::is_live_two);
        match (ways[Shape::OpenFour as usize], to_live_three, to_live_two) {
            (2.., _, _) => Shape::OpenThree,
            (1, _, _) => Shape::SplitThree,
            _ if can_make(Shape::Four) => Shape::Three,
            (_, 4.., _) => Shape::OpenTwo,
            (_, 3, _) => Shape::SplitTwo,
            (_, 1.., _) => Shape::NarrowTwo,
            _ if can_make(Shape::Three) => Shape::Two,
            (_, _, 5..) => Shape::OpenOne,
            (_, _, 1..) => Shape::NarrowOne,
            _ if can_make(Shape::Two) => Shape::One,
            _ => Shape::Dead,
        }
    }
}

/// Both sides' shapes for every line, in two steps so that the tables stay in the cache.
#[derive(Clone)]
pub(super) struct ShapeTable {
    /// How many steps along a line a stone can change a shape.
    pub(super) reach: usize,
    /// Half lines that give both sides the same arms share a class. There are at most 172.
    behind: [u8; HALF_LINES],
    ahead: [u8; HALF_LINES],
    /// By the two classes: Black's shape in the low four bits, and White's in the high.
    shapes: Box<[[u8; 256]; 256]>,
}

const HALF_LINES: usize = 1 << (2 * REACH);

impl ShapeTable {
    pub(super) fn new(win_rules: [WinRule; 2]) -> Self {
        let reach = win_rules[0].reach().max(win_rules[1].reach());
        let mut classes: Vec<[Arm; 2]> = Vec::new();
        let mut class_of = |contents| {
            let arms =
                Side::BOTH.map(|side| Arm::read(contents, side, win_rules[side as usize], reach));
            let known = classes.iter().position(|&class| class == arms);
            known.unwrap_or_else(|| {
                classes.push(arms);
                classes.len() - 1
            }) as u8
        };
        let content = |half: usize, place: usize| (half >> (2 * place) & 3) as u64;
        use core::array::from_fn;
        let ahead = from_fn(|half| class_of(from_fn(|place| content(half, place))));
        let behind = from_fn(|half| class_of(from_fn(|place| content(half, REACH - 1 - place))));

        let mut shapes = boxed_array([0; 256]);
        for (side, rule) in win_rules.into_iter().enumerate() {
            let mut classifier = Classifier::new(rule);
            for (row, behind) in shapes.iter_mut().zip(&classes) {
                for (both, ahead) in row.iter_mut().zip(&classes) {
                    *both |= (classifier.shape([behind[side], ahead[side]]) as u8) << (4 * side);
                }
            }
        }
        Self {
            reach,
            behind,
            ahead,
            shapes,
        }
    }

    /// Black's and White's crosses, with the shapes that `line` gives in its `direction`.
    #[inline]
    pub(super) fn refresh(&self, crosses: [Cross; 2], direction: usize, line: Line) -> [Cross; 2] {
        let (behind, ahead) = (self.behind[line.behind()], self.ahead[line.ahead()]);
        let both = self.shapes[usize::from(behind)][usize::from(ahead)];
        [
            crosses[0].with(direction, both & 15),
            crosses[1].with(direction, both >> 4),
        ]
    }
}
