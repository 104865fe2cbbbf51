//! The tuned numbers, and what each of them stands for.
//!
//! Both the evaluation and the move order are plain sums of weights, in units of [`LOGIT`]. The
//! functions here give the weights' places, for the engine to add up and for the tuner to fit.

use super::point::{Point, SPAN, Side};
use super::shape::Shape;
use super::threat::{Tally, Threat};
use crate::gomoku::Variant;

/// The weight that multiplies the odds of a win, or of a move being the best, by e.
pub(crate) const LOGIT: i32 = 1024;

/// All weights for one side to move.
pub(super) type Weights = [i16; COUNT];

/// Fitted to freestyle games, and used for every variant without fouls.
static FREESTYLE: Weights = decode(include_bytes!("weights/freestyle.bin"));
static RENJU_BLACK: Weights = decode(include_bytes!("weights/renju_black.bin"));
static RENJU_WHITE: Weights = decode(include_bytes!("weights/renju_white.bin"));

/// A file that `tools` wrote: the weights in their order, two little-endian bytes each.
const fn decode(bytes: &[u8; 2 * COUNT]) -> Weights {
    let (mut weights, mut place) = ([0; COUNT], 0);
    while place < COUNT {
        weights[place] = i16::from_le_bytes([bytes[2 * place], bytes[2 * place + 1]]);
        place += 1;
    }
    weights
}

pub(super) fn for_mover(variant: Variant, mover: Side) -> &'static Weights {
    match (variant, mover) {
        (Variant::Renju, Side::Black) => &RENJU_BLACK,
        (Variant::Renju, Side::White) => &RENJU_WHITE,
        _ => &FREESTYLE,
    }
}

/// Whose shapes are weighed, and in what situation.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    /// Whether they are the shapes of the side to move.
    pub(super) own: bool,
    /// Whether the side to move has to answer a threat.
    pub(super) pressed: bool,
}

impl View {
    pub(super) const COUNT: usize = 4;

    pub(super) fn all() -> [Self; Self::COUNT] {
        core::array::from_fn(|index| Self {
            own: index % 2 == 1,
            pressed: index >= 2,
        })
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.own) + 2 * usize::from(self.pressed)
    }
}

/// The pairs of shapes, in either order.
const PAIRS: usize = Shape::COUNT * (Shape::COUNT + 1) / 2;
/// The threats that are counted in the evaluation. With a five on offer there is none.
const COUNTED: [Threat; 5] = [
    Threat::Three,
    Threat::DoubleThree,
    Threat::Four,
    Threat::FourThree,
    Threat::WinningFour,
];
/// Counts of a threat are told apart below this.
const COUNTS: usize = 6;
/// The classes of [`distance`].
pub(super) const DISTANCES: usize = 10;
/// The last of them.
pub(super) const FAR: u8 = DISTANCES as u8 - 1;

/// The sections of a list of weights hold a block of this length for each view.
const SECTIONS: [usize; 4] = [
    // The value of a point, by pairs of its shapes.
    PAIRS,
    // The value of the number of points with each threat.
    COUNTED.len() * COUNTS,
    // The priority of a move, by pairs of its shapes.
    PAIRS,
    // The priority of a move, by its distance from a side's last stone.
    DISTANCES,
];
pub(super) const COUNT: usize = start(SECTIONS.len());

const fn start(section: usize) -> usize {
    match section {
        0 => 0,
        _ => start(section - 1) + View::COUNT * SECTIONS[section - 1],
    }
}

fn block<const SECTION: usize>(view: View) -> usize {
    view.index() * SECTIONS[SECTION] + const { start(SECTION) }
}

/// The six pairs among four shapes in rising order.
fn pairs(shapes: [Shape; 4]) -> [usize; 6] {
    let [a, b, c, d] = shapes.map(|shape| shape as usize);
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(low, high)| high * (high + 1) / 2 + low)
}

/// What a free point with these sorted shapes adds to the evaluation.
///
/// Points that no stone supports add nothing, or the size of the board would sway the sum.
pub(super) fn point_value(shapes: [Shape; 4], view: View) -> impl Iterator<Item = usize> {
    let places = pairs(shapes).map(|pair| block::<0>(view) + pair);
    places.into_iter().filter(move |_| shapes[3] >= Shape::Two)
}

/// What one side's numbers of threats add to the evaluation.
pub(super) fn tally_value(tally: Tally, view: View) -> [usize; COUNTED.len()] {
    core::array::from_fn(|i| {
        block::<1>(view) + i * COUNTS + tally.count(COUNTED[i]).min(COUNTS - 1)
    })
}

/// What these sorted shapes add to the priority of a move.
pub(super) fn point_priority(shapes: [Shape; 4], view: View) -> [usize; 6] {
    pairs(shapes).map(|pair| block::<2>(view) + pair)
}

/// What its class of [`distance`] from a side's last stone adds to the priority of a move.
pub(super) fn distance_priority(class: u8, view: View) -> usize {
    block::<3>(view) + usize::from(class)
}

/// How a point lies to point 0: one to four steps along a line, or off the lines by distance.
pub(super) fn distance(point: Point) -> u8 {
    let fold = |steps: usize| steps.min(SPAN - steps) as u8;
    // A step to the left of point 0 wraps into the row above.
    let col = point.index() % SPAN;
    let row = (point.index() + SPAN / 2) / SPAN % SPAN;
    let (near, far) = (fold(row).min(fold(col)), fold(row).max(fold(col)));
    match far {
        1..=4 if near == 0 || near == far => far - 1,
        2..=6 => far + 2,
        _ => FAR,
    }
}

pub(super) fn sum(weights: &Weights, places: impl IntoIterator<Item = usize>) -> i32 {
    places
        .into_iter()
        .map(|place| i32::from(weights[place]))
        .sum()
}
