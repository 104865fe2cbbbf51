//! The score of a match, and what it says about the engines' strength.

use std::fmt;

use serde_json::{Value, json};

/// The first engine's results.
#[derive(Default)]
pub struct Standings {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Standings {
    /// Counts a game in which the first engine got 0, 1 or 2 half points.
    pub fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    fn games(&self) -> f64 {
        (self.wins + self.draws + self.losses).into()
    }

    fn share(&self) -> f64 {
        (f64::from(self.wins) + f64::from(self.draws) / 2.0) / self.games()
    }

    /// Wilson's 95% interval of the share of the points, with the variance that is left by the draws.
    ///
    /// It is never narrower than after a clean sweep, or a few draws would seem to tell all.
    fn interval(&self) -> [f64; 2] {
        let (share, pull) = (self.share(), 1.96 * 1.96 / self.games());
        let drawn = f64::from(self.draws) / self.games();
        let variance = share * (1.0 - share) - drawn / 4.0;
        let spread = (pull * variance + pull * pull * (1.0 - drawn) / 4.0)
            .max(pull * pull / 4.0)
            .sqrt();
        [-spread, spread].map(|by| (share + pull / 2.0 + by) / (1.0 + pull))
    }

    /// The share of the points, and the Elo difference with its interval.
    pub fn strength(&self) -> String {
        let show = |share| format!("{:+.0}", elo(share)).replace("inf", "∞");
        let ([low, high], share) = (self.interval().map(show), self.share());
        let (percent, elo) = (100.0 * share, show(share));
        format!("{percent:.1}%, Elo {elo} (95% interval {low} to {high})")
    }

    /// An infinite Elo difference is `null`.
    pub fn to_json(&self, engines: [&str; 2]) -> Value {
        json!({
            "engines": engines,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "elo": elo(self.share()).round(),
            "elo_interval": self.interval().map(|share| elo(share).round()),
        })
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

fn elo(share: f64) -> f64 {
    match share {
        ..1e-9 => f64::NEG_INFINITY,
        0.999_999_999.. => f64::INFINITY,
        _ => 400.0 * (share / (1.0 - share)).log10(),
    }
}
