//! Tunes the settings of the search for the network, by simultaneous perturbation (SPSA).
//!
//! In a trial, each setting is raised for one engine and lowered for the other, at random. They play
//! an opening with both colours, and all settings move a little towards the winner's.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use reihe::ai::internals::engine::{NETWORK, Selectivity};
use reihe::ai::{Engine, Limits, Search};
use reihe::{Game, Rules};

use crate::openings::level_opening;

/// The logarithm of the factor by which a trial raises or lowers a setting.
const SPREAD: f32 = 0.3;
/// The share of that by which a won game moves it.
const RATE: f32 = 0.012;
/// A game counts as drawn at so many stones.
const MAX_STONES: usize = 100;

/// For each setting, the logarithm of the factor by which it differs from the crate's.
pub struct Tuning(Vec<f32>);

impl Tuning {
    /// Where the trials with these results have led.
    pub fn after(results: &[i8]) -> Self {
        let mut tuning = Self(vec![0.0; NETWORK.clone().settings().count()]);
        for (trial, &result) in (0..).zip(results) {
            tuning = tuning.perturbed(trial, RATE * f32::from(result));
        }
        tuning
    }

    /// The games that the first engine of a trial wins, less those that it loses.
    pub fn try_out(&self, trial: u64, nodes: u64) -> i8 {
        let rules = [Rules::freestyle(), Rules::renju()][trial as usize % 2];
        let fresh = Engine::new(rules, trial).expect("the engine plays these rules");
        let (fresh, limits) = (fresh.memory(4 << 20), Limits::none().nodes(nodes));
        let mut rng = Rng::seed_from_u64(!trial);
        let opening = level_opening(rules, &mut fresh.clone(), nodes, &mut rng);
        // An engine keeps its settings for good, and they are only a hundred bytes.
        let settings =
            [1.0, -1.0].map(|it| &*Box::leak(self.perturbed(trial, it).settings().into()));
        let play = |first_seat: usize| {
            let mut engines = settings.map(|it| fresh.clone().selectivity(it));
            engines.rotate_left(first_seat);
            let mut game = opening.clone();
            while game.history().len() < MAX_STONES
                && let Some(report) = engines[game.to_move().index()].search(&game, &limits)
            {
                game.play(report.best)
                    .expect("the engine's moves are legal");
            }
            let winner = game.outcome().and_then(|it| it.winner());
            winner.map_or(0, |it| if it.index() == first_seat { 1 } else { -1 })
        };
        play(0) + play(1)
    }

    pub fn settings(&self) -> Selectivity {
        let mut selectivity = NETWORK;
        for ((_, setting), &change) in selectivity.settings().zip(&self.0) {
            *setting = (libm::roundf(*setting as f32 * libm::expf(change)) as i32).max(1);
        }
        selectivity
    }

    /// Moved by a `share` of the way to the first engine of a trial.
    fn perturbed(&self, trial: u64, share: f32) -> Self {
        let mut rng = Rng::seed_from_u64(trial);
        let mut step = || share * if rng.random() { SPREAD } else { -SPREAD };
        Self(self.0.iter().map(|it| it + step()).collect())
    }
}
