//! Wald's sequential probability ratio test between two differences in strength.
//!
//! It counts pairs of games, since the two games of an opening are not independent, and takes
//! their mean score for normally distributed.

use std::{fmt, str::FromStr};

use serde_json::{Value, json};

/// ln(0.95 / 0.05): either hypothesis is wrongly rejected once in twenty tests.
const BOUND: f64 = 2.944;
/// Each score counts as seen so often before the first pair, or a few alike would show no variance.
const PRIOR: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Sprt {
    /// The two hypotheses, the lower first.
    elo: [f64; 2],
    /// How many pairs gave the first engine 0 to 4 half points.
    pairs: [u32; 5],
    /// The first game of an unfinished pair.
    pending: Option<Option<usize>>,
}

impl Sprt {
    /// Counts a game in which the first engine got 0, 1 or 2 half points. `None` is a repeated game,
    /// whose whole pair is left out.
    pub fn add(&mut self, half_points: Option<usize>) {
        match self.pending.take() {
            Some(Some(first)) if let Some(second) = half_points => self.pairs[first + second] += 1,
            Some(_) => {}
            None => self.pending = Some(half_points),
        }
    }

    /// The logarithm of how much likelier the results are under the higher hypothesis.
    fn log_likelihood_ratio(self) -> f64 {
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let counts = self.pairs.map(|count| f64::from(count) + PRIOR);
            let scores = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(counts);
            scores
                .map(|(score, count)| value(score) * count)
                .sum::<f64>()
                / counts.iter().sum::<f64>()
        };
        let [low, high] = (self.elo).map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let [off_low, off_high] = [low, high].map(|it| mean_of(&|score| (score - it).powi(2)));
        f64::from(self.pairs.iter().sum::<u32>()) / 2.0 * (off_low / off_high).ln()
    }

    /// The difference that the test has accepted, if any.
    pub fn accepted(self) -> Option<f64> {
        let ratio = self.log_likelihood_ratio();
        (ratio.abs() >= BOUND).then_some(self.elo[usize::from(ratio > 0.0)])
    }

    pub fn to_json(self) -> Value {
        json!({
            "elo": self.elo,
            "llr": (self.log_likelihood_ratio() * 100.0).round() / 100.0,
            "accepted": self.accepted(),
        })
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|it: &f64| it.abs() <= 1000.0)
        };
        let elo = text
            .split_once(',')
            .and_then(|(low, high)| number(low).zip(number(high)));
        match elo {
            Some((low, high)) if low < high => Ok(Self {
                elo: [low, high],
                pairs: [0; 5],
                pending: None,
            }),
            _ => Err("give two differences from -1000 to 1000, the lower first, such as 0,20"),
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([low, high], ratio) = (self.elo, self.log_likelihood_ratio());
        write!(f, "SPRT of Elo {low:+} against {high:+}: ")?;
        match self.accepted() {
            Some(elo) => write!(f, "{elo:+} is accepted")?,
            None => write!(f, "more games are needed")?,
        }
        write!(f, " (log-likelihood ratio {ratio:.2}, bounds ±{BOUND:.2})")
    }
}

#[cfg(test)]
mod tests {
    use reihe::{Gomoku, ai::Random};

    use super::*;

    /// How many of 400 tests of 0 against +70 Elo accept the higher, if the first engine wins so
    /// many games of ten.
    fn passes(wins_in_ten: usize) -> usize {
        let ten_cells = Gomoku::new(1, 10, 5, 2).unwrap();
        let passes = |seed: &u64| {
            let (mut sprt, mut random) = ("0,70.4".parse::<Sprt>().unwrap(), Random::new(*seed));
            while sprt.accepted().is_none() {
                let is_won = random.choose(&ten_cells).unwrap().col < wins_in_ten;
                sprt.add(Some(2 * usize::from(is_won)));
            }
            assert!(sprt.pending.is_none());
            sprt.accepted() == Some(70.4)
        };
        (0..400).filter(passes).count()
    }

    #[test]
    fn either_error_is_made_in_about_one_test_of_twenty() {
        assert!((6..=32).contains(&passes(5)), "{}", passes(5));
        assert!((368..=394).contains(&passes(6)), "{}", passes(6));
        assert_eq!([passes(0), passes(10)], [0, 400]);
    }

    #[test]
    fn hypotheses_that_cannot_be_told_apart_are_refused() {
        for text in ["", "5", "5,5", "20,0", "0,x", "0,NaN", "0,inf", "0,5,9"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
        assert_eq!("-5, 2.5".parse::<Sprt>().unwrap().elo, [-5.0, 2.5]);
    }
}
