//! The score of a match, and what it says about the engines' strength.

use std::fmt;

/// The first engine's results.
#[derive(Default)]
pub struct Standings {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Standings {
    fn games(&self) -> f64 {
        (self.wins + self.draws + self.losses).into()
    }

    fn share(&self) -> f64 {
        (f64::from(self.wins) + f64::from(self.draws) / 2.0) / self.games()
    }

    /// The share of the points and the Elo difference, with Wilson's 95% interval.
    ///
    /// That holds for a clean sweep too. It errs on the wide side if there are draws.
    pub fn strength(&self) -> String {
        let (share, pull) = (self.share(), 1.96 * 1.96 / self.games());
        let spread = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
        let [low, high] = [-spread, spread].map(|by| elo((share + pull / 2.0 + by) / (1.0 + pull)));
        format!(
            "{:.1}%, Elo {} (95% interval {low} to {high})",
            100.0 * share,
            elo(share)
        )
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

fn elo(share: f64) -> String {
    match share {
        ..1e-9 => "-∞".to_owned(),
        0.999_999_999.. => "+∞".to_owned(),
        _ => format!("{:+.0}", 400.0 * (share / (1.0 - share)).log10()),
    }
}
