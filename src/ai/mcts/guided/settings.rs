//! How a guided search spends its simulations and chooses its move.

use super::error::GuidedError;
use crate::ai::mcts::DEFAULT_MEMORY;

/// How a guided search spends its simulations and chooses its move.
///
/// ```
/// use reihe::ai::guided::Settings;
///
/// let mut settings = Settings::for_self_play(32);
/// (settings.gumbel, settings.seed) = (Some(16), 7);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Settings {
    /// The simulations for each move, from 1 to 2²⁴. Each asks the network once at most, and the
    /// first in a new tree asks about the position itself. A proof ends the search sooner.
    pub simulations: u32,
    /// PUCT's constant, for values from -1 to 1. By default 2.
    pub exploration: f32,
    /// The share of Dirichlet noise in the root's priors, from 0 to 1.
    pub noise: f32,
    /// The concentration of that noise. By default 10 over the number of legal moves.
    pub noise_alpha: Option<f32>,
    /// A move is drawn in proportion to its visits to the power of 1 over this. At 0 the most
    /// visited one is played. With [`gumbel`](Self::gumbel) it scales the Gumbel noise.
    pub temperature: f32,
    /// After so many moves of a game the temperature is 0. By default it never falls.
    pub temperature_moves: Option<usize>,
    /// Draws so many of the root's moves with Gumbel noise, and halves them round by round. The
    /// policy is then the prior improved by the values, which is a sound target even after a few
    /// simulations. It takes the place of Dirichlet noise.
    pub gumbel: Option<usize>,
    /// Whether a game keeps the tree below the moves that were played. It does in self-play. A tree
    /// holds the answers of its network, so [`clear`](super::GuidedSearch::clear) it for another.
    pub reuse: bool,
    /// The bytes at which a game's tree stops growing. By default 64 MiB, and at most 4 GiB. A
    /// simulation adds from 4 to 44 for each action.
    pub memory: usize,
    /// The threads that search, the caller's included; 0 counts as 1. They change no result, and
    /// there are none without the feature `std`.
    pub threads: usize,
    /// The same seed and the same answers give the same games. By default it is
    /// [random](crate::random_seed).
    pub seed: u64,
}

impl Settings {
    /// For the best move: no noise, a temperature of 0, and a new tree for each search.
    pub fn for_play(simulations: u32) -> Self {
        Self {
            simulations,
            exploration: 2.0,
            noise: 0.0,
            noise_alpha: None,
            temperature: 0.0,
            temperature_moves: None,
            gumbel: None,
            reuse: false,
            memory: DEFAULT_MEMORY,
            threads: 1,
            seed: crate::seed::random_seed(),
        }
    }

    /// For varied games: a quarter of noise, and a temperature of 1.
    pub fn for_self_play(simulations: u32) -> Self {
        Self {
            noise: 0.25,
            temperature: 1.0,
            reuse: true,
            ..Self::for_play(simulations)
        }
    }

    pub(super) fn check(&self) -> Result<(), GuidedError> {
        let demand = |name, range, is_met: bool| match is_met {
            true => Ok(()),
            false => Err(GuidedError::Setting { name, range }),
        };
        let has_simulations = (1..=1 << 24).contains(&self.simulations);
        demand("simulations", "from 1 to 16777216", has_simulations)?;
        for (name, number) in [
            ("exploration", self.exploration),
            ("temperature", self.temperature),
        ] {
            demand(name, "from 0 to 1000", (0.0..=1e3).contains(&number))?;
        }
        demand("noise", "from 0 to 1", (0.0..=1.0).contains(&self.noise))?;
        let has_alpha = self.noise_alpha.is_none_or(|it| (1e-6..=1e3).contains(&it));
        demand("noise_alpha", "from 0.000001 to 1000", has_alpha)?;
        demand("gumbel", "at least 1", self.gumbel != Some(0))
    }

    /// The temperature after so many moves.
    pub(super) fn temperature_at(&self, ply: usize) -> f32 {
        let is_early = self.temperature_moves.is_none_or(|moves| ply < moves);
        if is_early { self.temperature } else { 0.0 }
    }
}
