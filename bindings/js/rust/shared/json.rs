//! Saves and answers, which travel as JSON.

use std::time::Duration;

use reihe::{Outcome, Player, Reason, ai::analysis::Assessment};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Failure, Result};

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("no map is keyed by anything but text")
}

/// Reads a save, which an editor may have given a byte order mark.
pub fn load<T: DeserializeOwned>(save: &str) -> Result<T> {
    let json = save.strip_prefix('\u{feff}').unwrap_or(save);
    serde_json::from_str(json).map_err(Failure::with("invalid_save"))
}

/// A time as JavaScript counts it, with any fraction.
#[derive(Serialize)]
pub struct Millis(f64);

impl From<Duration> for Millis {
    fn from(time: Duration) -> Self {
        Self(time.as_secs() as f64 * 1e3 + f64::from(time.subsec_nanos()) / 1e6)
    }
}

#[derive(Serialize)]
pub struct OutcomeView {
    winner: Option<Player>,
    reason: Reason,
    description: String,
}

impl From<Outcome> for OutcomeView {
    fn from(outcome: Outcome) -> Self {
        Self {
            winner: outcome.winner(),
            reason: outcome.reason(),
            description: outcome.reason().to_string(),
        }
    }
}

/// The crate's JSON, with what an [`Assessment`] derives from it.
#[derive(Serialize)]
pub struct ReviewView<'a> {
    #[serde(flatten)]
    assessment: &'a Assessment,
    conclusion: String,
    graph: Vec<GraphPoint>,
}

#[derive(Serialize)]
struct GraphPoint {
    ply: usize,
    win_probability: f64,
}

impl<'a> From<&'a Assessment> for ReviewView<'a> {
    fn from(assessment: &'a Assessment) -> Self {
        let points = assessment.win_probabilities(Player::FIRST).into_iter();
        let graph = points.map(|(ply, chance)| GraphPoint {
            ply,
            win_probability: (1000.0 * f64::from(chance)).round() / 1000.0,
        });
        Self {
            assessment,
            conclusion: assessment.conclusion(),
            graph: graph.collect(),
        }
    }
}
