//! Positions to learn from. They are kept as moves, since their patterns would take gigabytes.

use std::ops::Range;

use reihe::Cell;
use reihe::ai::internals::engine::layout::{self, CHANNELS, RING_ROWS, Role};
use reihe::ai::internals::engine::{Encoder, Quiet};

use crate::train::{
    labels::{Label, Variation},
    self_play::SelfPlayGame,
};

pub struct Sample<'a> {
    encoder: &'a Encoder,
    variation: Variation<'a>,
    /// The mover's first.
    pub roles: [Role; 2],
    /// Against a three, the moves that answer it. Otherwise any point may be the best: the root
    /// tries distant ones too, so the network has to know what they are worth.
    answers: Option<Box<[Cell]>>,
    /// The probability of each move being the best, if there is a verdict on the moves.
    pub policy: Box<[(Cell, f32)]>,
    /// Of a win for the mover.
    pub probability: f32,
}

/// What the network sees of a free point. In each pair the mover comes first.
pub struct Input {
    pub cell: Cell,
    /// The places of its patterns among the rows of all tables, if it has a stone in sight.
    pub rows: Option<[[u16; 4]; 2]>,
    /// For each ring, the mover's stones on it and the opponent's.
    pub rings: [f32; RING_ROWS],
    /// The places in a head for its distances from the last stones.
    pub nearness: [u16; 2],
}

/// The points of a sample: those among which the best move is to be found, and then the others that
/// have features.
#[derive(Default)]
pub struct Inputs {
    pub points: Vec<Input>,
    /// How many of them are moves to choose from.
    pub choices: usize,
}

impl<'a> Sample<'a> {
    pub fn new(
        game: &'a SelfPlayGame,
        encoder: &'a Encoder,
        position: &Quiet,
        label: Label<'a>,
    ) -> Self {
        let mut roles = Role::of(game.rules.variant()).expect("the network knows these rules");
        roles.rotate_left(label.variation.mover());
        let answers: Option<Box<[Cell]>> =
            position.faces_three().then(|| position.candidates().into());
        let mut odds = label.policy.into_vec();
        odds.retain(|(cell, _)| answers.as_ref().is_none_or(|it| it.contains(cell)));
        let total: f32 = odds.iter().map(|it| it.1).sum();
        Self {
            encoder,
            variation: label.variation,
            roles,
            answers,
            policy: odds.iter().map(|&(cell, it)| (cell, it / total)).collect(),
            probability: label.probability,
        }
    }

    pub fn head(&self) -> Range<usize> {
        self.roles[0].head(self.answers.is_some())
    }

    /// Overwrites the `inputs`, whose memory serves sample after sample.
    pub fn encode(&self, inputs: &mut Inputs) {
        let [own, other] = (self.roles).map(|role| (role.table().start / CHANNELS) as u16);
        inputs.points.clear();
        inputs.choices = 0;
        self.encoder.points(&self.variation.moves(), |point| {
            let is_answer = (self.answers.as_ref()).is_none_or(|it| it.contains(&point.cell));
            let is_choice = is_answer && !self.policy.is_empty();
            if !is_choice && point.patterns.is_none() {
                return;
            }
            let rows = |[a, b]: [[u16; 4]; 2]| [a.map(|it| own + it), b.map(|it| other + it)];
            let nearness = |side: usize| layout::nearness(side == 0, point.distances[side]) as u16;
            inputs.points.push(Input {
                cell: point.cell,
                rows: point.patterns.map(rows),
                rings: std::array::from_fn(|row| point.rings.as_flattened()[row].into()),
                nearness: [nearness(0), nearness(1)],
            });
            if is_choice {
                let last = inputs.points.len() - 1;
                inputs.points.swap(inputs.choices, last);
                inputs.choices += 1;
            }
        });
    }
}
