//! Feature factorisation: the change to each weight is trained as a sum of factors that it shares
//! with others. So a rare pattern learns from all that make the same shapes, and each variant from
//! the others.

use std::{collections::BTreeMap, ops::Range};

use rand::{RngExt, rngs::Xoshiro256PlusPlus as Rng};
use reihe::ai::internals::engine::layout::{
    self, CHANNELS, DEEP, MIX, POLICY, RING_ROWS, Role, VALUE, WEIGHT_ONE, WEIGHTS,
};
use reihe::ai::internals::engine::{pattern, shapes};
use reihe::{Player, Variant};

const MAX_WEIGHT: f32 = layout::MAX_WEIGHT as f32 / WEIGHT_ONE as f32;
const MAX_RING_WEIGHT: f32 = layout::MAX_RING_WEIGHT as f32 / WEIGHT_ONE as f32;

/// What the weights that share a factor have in common. A number is a [`Role`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Pattern(usize),
    /// The pattern with the opponent's stones taken for walls, or else with the own.
    OneColour(bool, u16),
    /// The own shape, or else the opponent's.
    Shape(bool, u8),
    Shapes(Option<usize>, [u8; 2]),
    Rings(Option<usize>),
    Head(Option<usize>, Option<bool>),
}

pub struct Factors {
    pub values: Vec<f32>,
    /// The weights to which they are added, each with the greatest size that it may have.
    base: Vec<f32>,
    limits: Vec<f32>,
    places: BTreeMap<Group, usize>,
    /// Some weights, and the start of a factor that is added to them.
    links: Vec<(Range<usize>, usize)>,
}

impl Factors {
    /// Those that leave these weights as they are.
    pub fn new(base: Vec<f32>) -> Self {
        let mut factors = Self {
            values: Vec::new(),
            base,
            limits: vec![MAX_WEIGHT; WEIGHTS],
            places: BTreeMap::new(),
            links: Vec::new(),
        };
        for variant in [
            Variant::Freestyle,
            Variant::Standard,
            Variant::Renju,
            Variant::Caro,
        ] {
            let roles = Role::of(variant).into_iter().flatten().zip(Player::all(2));
            let sides = if variant == Variant::Renju { 2 } else { 1 };
            roles
                .take(sides)
                .for_each(|(role, side)| factors.link_role(role, variant, side));
        }
        factors
    }

    /// Those of a network that has learnt nothing.
    pub fn random(rng: &mut Rng) -> Self {
        let mut factors = Self::new(vec![0.0; WEIGHTS]);
        factors.randomise(rng);
        factors
    }

    fn link_role(&mut self, role: Role, variant: Variant, side: Player) {
        let source = Some(role as usize);
        let shapes = shapes(variant, side);
        for (number, halves) in examples() {
            let [own, other] = shapes(halves);
            let (black, white) = (0x5555, 0xAAAA);
            let group = [
                Group::Pattern(number),
                Group::OneColour(true, pattern(halves | (halves & white) >> 1)),
                Group::OneColour(false, pattern(halves | (halves & black) << 1)),
                Group::Shape(true, own),
                Group::Shape(false, other),
                Group::Shapes(None, [own, other]),
                Group::Shapes(source, [own, other]),
            ];
            let start = role.table().start + number * CHANNELS;
            group
                .into_iter()
                .for_each(|group| self.link(start..start + CHANNELS, group));
        }
        let rings = role.table().end - RING_ROWS * CHANNELS..role.table().end;
        self.limits[rings.clone()].fill(MAX_RING_WEIGHT);
        for source in [None, source] {
            self.link(rings.clone(), Group::Rings(source));
        }
        for is_pressed in [false, true] {
            for (source, when) in [(None, None), (source, None), (None, Some(is_pressed))] {
                self.link(role.head(is_pressed), Group::Head(source, when));
            }
        }
    }

    fn link(&mut self, weights: Range<usize>, group: Group) {
        let place = *self.places.entry(group).or_insert(self.values.len());
        let end = self.values.len().max(place + weights.len());
        self.values.resize(end, 0.0);
        self.links.push((weights, place));
    }

    /// Only the factors that most weights share start at random, so that no rare one keeps its noise.
    fn randomise(&mut self, rng: &mut Rng) {
        let mut fill = |values: &mut [f32], middle: f32, spread: f32| {
            let draw = || middle + spread * rng.random_range(-1.0..=1.0);
            values.fill_with(draw);
        };
        for (&group, &place) in &self.places {
            let values = &mut self.values[place..];
            match group {
                Group::Shape(_, shape) => {
                    fill(
                        &mut values[..CHANNELS],
                        0.015,
                        0.01 + 0.025 * f32::from(shape),
                    );
                }
                Group::Head(None, None) => {
                    for rows in [MIX.rows(), DEEP.rows(), POLICY.rows(), VALUE.rows()] {
                        fill(&mut values[rows], 0.0, 0.25);
                    }
                }
                _ => {}
            }
        }
    }

    /// The weights that the factors add up to.
    pub fn fold(&self, weights: &mut [f32]) {
        weights.copy_from_slice(&self.base);
        for (range, place) in &self.links {
            let pairs = weights[range.clone()]
                .iter_mut()
                .zip(&self.values[*place..]);
            pairs.for_each(|(weight, factor)| *weight += factor);
        }
        for (weight, &limit) in weights.iter_mut().zip(&self.limits) {
            *weight = weight.max(-limit).min(limit);
        }
    }

    /// The gradient by the factors, from that by the `weights`, which it uses up.
    pub fn unfold(&self, weights: &[f32], gradient: &mut [f32]) -> Vec<f32> {
        for ((derivative, &weight), &limit) in gradient.iter_mut().zip(weights).zip(&self.limits) {
            // A weight at its limit is pushed no further.
            let is_stuck = (weight.abs() >= limit) & (*derivative * weight < 0.0);
            *derivative = if is_stuck { 0.0 } else { *derivative };
        }
        let mut unfolded = vec![0.0; self.values.len()];
        for (range, place) in &self.links {
            let pairs = unfolded[*place..].iter_mut().zip(&gradient[range.clone()]);
            pairs.for_each(|(sum, derivative)| *sum += derivative);
        }
        gradient.fill(0.0);
        unfolded
    }
}

/// For each pattern, the eight points of a line that shows it to Black.
fn examples() -> BTreeMap<usize, u16> {
    (0..=u16::MAX).map(|it| (pattern(it).into(), it)).collect()
}
