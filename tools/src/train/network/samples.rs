//! Positions to learn from. They are kept as moves, since their patterns would take gigabytes.

use std::ops::Range;

use reihe::Cell;
use reihe::ai::internals::engine::layout::{self, CHANNELS, Role};
use reihe::ai::internals::engine::{Encoder, Quiet};

use crate::train::self_play::{Label, SelfPlayGame};

pub struct Sample<'a> {
    moves: &'a [Cell],
    /// The mover's first.
    roles: [Role; 2],
    /// Against a three, the moves that answer it. Otherwise any point may be the best: the root
    /// tries distant ones too, so the network has to know what they are worth.
    answers: Option<Box<[Cell]>>,
    pub best: Option<Cell>,
    /// Of a win for the mover.
    pub probability: f32,
}

/// What the network sees of a free point. In each pair the mover comes first.
pub struct Input {
    pub cell: Cell,
    /// The places of its patterns among the rows of all tables, if it has a stone in sight.
    pub rows: Option<[[u16; 4]; 2]>,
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
    pub fn new(game: &'a SelfPlayGame, position: &Quiet, label: Label) -> Self {
        let mut roles = Role::of(game.rules.variant()).expect("the network knows these rules");
        roles.rotate_left(label.ply % 2);
        let answers: Option<Box<[Cell]>> =
            position.faces_three().then(|| position.candidates().into());
        Self {
            moves: &game.moves[..label.ply],
            roles,
            best: (label.best).filter(|best| answers.as_ref().is_none_or(|it| it.contains(best))),
            answers,
            probability: label.probability,
        }
    }

    pub fn head(&self) -> Range<usize> {
        self.roles[0].head(self.answers.is_some())
    }

    /// Overwrites the `inputs`, whose memory serves sample after sample.
    pub fn encode(&self, encoder: &Encoder, inputs: &mut Inputs) {
        let first_rows = self
            .roles
            .map(|role| (role.table().start / CHANNELS) as u16);
        inputs.points.clear();
        inputs.choices = 0;
        encoder.points(self.moves, |point| {
            let is_choice = (self.answers.as_ref()).is_none_or(|it| it.contains(&point.cell));
            if !is_choice && point.patterns.is_none() {
                return;
            }
            let rows = |patterns: [[u16; 4]; 2]| {
                [0, 1].map(|side| patterns[side].map(|it| first_rows[side] + it))
            };
            inputs.points.push(Input {
                cell: point.cell,
                rows: point.patterns.map(rows),
                nearness: [0, 1]
                    .map(|side| layout::nearness(side == 0, point.distances[side]) as u16),
            });
            if is_choice {
                let last = inputs.points.len() - 1;
                inputs.points.swap(inputs.choices, last);
                inputs.choices += 1;
            }
        });
    }
}
