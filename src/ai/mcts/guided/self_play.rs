//! Games that a guided search plays against itself.

use alloc::vec::Vec;
use core::mem;

use super::{error::GuidedError, search::GuidedSearch, settings::Settings};
use crate::{
    ai::search::rewind,
    gomoku::{Gomoku, Rules},
    learning::{BatchError, Learnable, Sample},
};

/// Many games that a guided search plays against itself, without end.
///
/// Each game moves when its own search is finished and starts again when it is over, so there is
/// always one leaf for each game. With the feature `serde` it can be saved at any moment, and goes on
/// exactly as it would have.
///
/// ```
/// use reihe::Rules;
/// use reihe::ai::guided::{SelfPlay, Settings};
///
/// let (rules, games) = (Rules::tic_tac_toe(), 16);
/// let mut play = SelfPlay::new(rules, games, Settings::for_self_play(20))?;
/// let mut planes = vec![0.0_f32; games * rules.planes_len()];
/// let mut masks = vec![false; games * rules.action_count()];
/// while play.finished_games() < 100 {
///     play.search().write_leaves(&mut planes, &mut masks)?;
///     play.answer(&vec![0.0; masks.len()], &vec![0.0; games])?;
/// }
/// assert!(play.take_samples().len() >= 500);
/// # Ok::<(), reihe::ai::guided::GuidedError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SelfPlay<G: Learnable = Gomoku> {
    /// Its searchers hold the running games.
    pub(super) search: GuidedSearch<G>,
    pub(super) log: Log<G>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Log<G> {
    pub(super) starts: Vec<G>,
    /// The games that have begun.
    begun: u64,
    /// One for each searcher.
    pub(super) running: Vec<Episode>,
    /// With their final positions.
    finished: Vec<(G, Episode)>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Episode {
    number: u64,
    /// The target for each move so far.
    policies: Vec<Vec<f32>>,
}

impl Episode {
    fn new(number: u64) -> Self {
        let policies = Vec::new();
        Self { number, policies }
    }
}

impl SelfPlay {
    /// So many games at a time.
    ///
    /// # Errors
    ///
    /// If a setting is out of its range, or the games are not as many as a
    /// [`Batch`](crate::Batch) can hold.
    pub fn new(rules: Rules, games: usize, settings: Settings) -> Result<Self, GuidedError> {
        Self::with_starts([Gomoku::with_rules(rules)], games, settings)
    }
}

impl<G: Learnable> SelfPlay<G> {
    /// So many games at a time, which go round these start positions in the order in which they begin.
    ///
    /// # Errors
    ///
    /// If a setting is out of its range, or a [`Batch`](crate::Batch::with_starts) would refuse the
    /// positions or the number of games.
    pub fn with_starts(
        starts: impl IntoIterator<Item = G>,
        games: usize,
        settings: Settings,
    ) -> Result<Self, GuidedError> {
        let starts = Vec::from_iter(starts);
        BatchError::check_starts(&starts, games)?;
        let mut search = GuidedSearch::for_game(starts[0].clone(), settings)?;
        search.start(starts.iter().cycle().take(games))?;
        let log = Log {
            starts,
            begun: games as u64,
            running: (0..games as u64).map(Episode::new).collect(),
            finished: Vec::new(),
        };
        Ok(Self { search, log })
    }

    /// The search, which has the leaves.
    pub fn search(&self) -> &GuidedSearch<G> {
        &self.search
    }

    /// As [`GuidedSearch::answer`], and then plays the moves that are found.
    ///
    /// # Errors
    ///
    /// As for [`GuidedSearch::answer`].
    pub fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<(), GuidedError> {
        self.search.answer(logits, values)?;
        let Self { search, log } = self;
        for (searcher, episode) in search.searchers.iter_mut().zip(&mut log.running) {
            // A new game begins with a leaf, so this ends.
            while let Some(choice) = searcher.choice.take() {
                episode.policies.push(choice.policy);
                searcher.play_on(choice.best, &search.settings);
                if !searcher.is_waiting() && searcher.game.outcome().is_some() {
                    let ended = mem::replace(episode, Episode::new(log.begun));
                    log.finished.push((searcher.game.clone(), ended));
                    let start = &log.starts[(log.begun % log.starts.len() as u64) as usize];
                    searcher.start(start, &search.settings);
                    log.begun = log.begun.wrapping_add(1);
                }
            }
        }
        search.list_waiting();
        Ok(())
    }

    /// How many games have ended since the samples were last taken.
    pub fn finished_games(&self) -> usize {
        self.log.finished.len()
    }

    /// A sample for each move of those games, game by game and in the order of play.
    pub fn take_samples(&mut self) -> Vec<Sample<G>> {
        let mut samples = Vec::new();
        for (mut position, episode) in self.log.finished.drain(..) {
            let (first, outcome) = (samples.len(), position.outcome());
            let plies = (0..rewind(&mut position.clone()).len()).rev();
            let moves = plies.zip(episode.policies.into_iter().rev());
            samples.extend(moves.map_while(|(ply, policy)| {
                Some(Sample {
                    played: position.undo()?,
                    position: position.clone(),
                    policy,
                    outcome: outcome?,
                    game: episode.number,
                    ply,
                    player: position.to_move(),
                })
            }));
            samples[first..].reverse();
        }
        samples
    }
}
