//! The search of many positions, which pauses at their leaves.

use alloc::vec::Vec;
use core::fmt;

use super::{choice::Choice, error::GuidedError, searcher::Searcher, settings::Settings};
use crate::{
    game::Game,
    gomoku::{Gomoku, Rules},
    hash::mix,
    learning::{BatchError, Learnable, Widths, have_same_rules},
    threads::Threads,
};

/// A value may overstep its range by a rounding error.
const MAX_VALUE: f32 = 1.0 + 1e-5;

/// A search of many positions at once, each with a tree of its own and one leaf at a time.
///
/// Wins, losses and draws that a tree proves are carried up as in [`Mcts`](crate::ai::Mcts), and
/// are never put to the network. Every player is taken to play for their own value.
///
/// With the feature `serde` it can be saved at any moment, and goes on exactly as it would have.
#[derive(Clone)]
pub struct GuidedSearch<G: Game = Gomoku> {
    /// Any position under the rules of all its games.
    pub(super) template: G,
    pub(super) settings: Settings,
    pub(super) searchers: Vec<Searcher<G>>,
    /// The places of the searchers that wait for an answer, in rising order.
    waiting: Vec<usize>,
    threads: Threads,
}

impl GuidedSearch {
    /// A search that has no positions yet.
    ///
    /// # Errors
    ///
    /// If a setting is out of its range.
    pub fn new(rules: Rules, settings: Settings) -> Result<Self, GuidedError> {
        Self::for_game(Gomoku::with_rules(rules), settings)
    }

    /// The rules of all its games.
    pub fn rules(&self) -> Rules {
        self.template.rules()
    }
}

impl<G: Learnable> GuidedSearch<G> {
    /// A search for games like this one, which has no positions yet.
    ///
    /// # Errors
    ///
    /// If a setting is out of its range.
    pub fn for_game(game: G, settings: Settings) -> Result<Self, GuidedError> {
        settings.check()?;
        BatchError::check_size(Widths::of(&game), 1)?;
        Ok(Self {
            template: game,
            settings,
            searchers: Vec::new(),
            waiting: Vec::new(),
            threads: Threads::new(settings.threads),
        })
    }

    /// Begins to search these positions, and gives up any search that is under way.
    ///
    /// With [`reuse`](Settings::reuse), a game that has moved on from the last one in its place keeps
    /// that part of the tree. A game that is over gets no leaves and no choice.
    ///
    /// # Errors
    ///
    /// If a game has other rules, or they are not as many as a [`Batch`](crate::Batch) can hold.
    pub fn start<'a>(&mut self, games: impl IntoIterator<Item = &'a G>) -> Result<(), GuidedError>
    where
        G: 'a,
    {
        let games = Vec::from_iter(games);
        BatchError::check_size(Widths::of(&self.template), games.len())?;
        if let Some(game) = games
            .iter()
            .position(|game| !have_same_rules(*game, &self.template))
        {
            return Err(GuidedError::OtherRules {
                game,
                found: games[game].rule_set(),
                expected: self.template.rule_set(),
            });
        }
        self.searchers.truncate(games.len());
        for place in self.searchers.len()..games.len() {
            let seed = mix(mix(self.settings.seed).wrapping_add(place as u64));
            (self.searchers).push(Searcher::new(self.template.clone(), &self.settings, seed));
        }
        for (searcher, game) in self.searchers.iter_mut().zip(games) {
            searcher.start(game, &self.settings);
        }
        self.list_waiting();
        Ok(())
    }

    /// Forgets all trees and choices, as is needed with [`reuse`](Settings::reuse) before another
    /// network answers.
    pub fn clear(&mut self) {
        for searcher in &mut self.searchers {
            searcher.choice = None;
            searcher.path.clear();
        }
        self.waiting.clear();
    }

    /// The positions that wait for an [`answer`](Self::answer): one for each game whose search is
    /// not finished.
    pub fn leaves(&self) -> impl ExactSizeIterator<Item = &G> {
        self.waiting.iter().map(|&at| &self.searchers[at].game)
    }

    /// Writes the [planes](Learnable::encode) that the player to move sees at each of the
    /// [`leaves`](Self::leaves), and its legal mask.
    ///
    /// # Errors
    ///
    /// If a buffer's length does not fit the number of leaves.
    pub fn write_leaves<T: From<u8> + Clone + Send>(
        &self,
        planes: &mut [T],
        masks: &mut [bool],
    ) -> Result<(), GuidedError> {
        let (width, leaves) = (Widths::of(&self.template), self.waiting.len());
        BatchError::check_len("planes", planes.len(), leaves, width.planes)?;
        BatchError::check_len("masks", masks.len(), leaves, width.actions)?;
        let rows = planes
            .chunks_mut(width.planes)
            .zip(masks.chunks_mut(width.actions));
        for (leaf, (planes, mask)) in self.leaves().zip(rows) {
            leaf.encode(planes);
            leaf.encode_mask(mask);
        }
        Ok(())
    }

    /// Takes the network's results for the [`leaves`](Self::leaves), and goes on to the next ones.
    ///
    /// A leaf has a logit for each action, whose softmax over the legal ones is the prior. It has a
    /// value from -1 to 1 for each player, the one to move first and the others in turn order; of
    /// two players the first value is enough.
    ///
    /// # Errors
    ///
    /// If a length is wrong, a number is NaN, a logit is plus infinity or a value is out of its range.
    /// The same leaves then still wait.
    pub fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<(), GuidedError> {
        let (leaves, actions) = (self.waiting.len(), self.template.action_count());
        let width = match self.template.players() {
            2 if values.len() != 2 * leaves => 1,
            players => players,
        };
        BatchError::check_len("logits", logits.len(), leaves, actions)?;
        BatchError::check_len("values", values.len(), leaves, width)?;
        GuidedError::check_numbers(
            ("logits", "a logit is a number or minus infinity"),
            logits,
            actions,
            |it| it < f32::INFINITY,
        )?;
        GuidedError::check_numbers(("values", "a value is from -1 to 1"), values, width, |it| {
            it.abs() <= MAX_VALUE
        })?;

        let (settings, waiting) = (&self.settings, &self.waiting);
        let share = self.threads.part_len(self.searchers.len());
        let parts = self.searchers.chunks_mut(share).enumerate();
        self.threads.for_each(parts, |(part, searchers)| {
            let first_row = waiting.partition_point(|&at| at < part * share);
            let searchers = searchers.iter_mut().filter(|it| it.is_waiting());
            for (row, searcher) in (first_row..).zip(searchers) {
                let logits = &logits[row * actions..][..actions];
                searcher.answer(logits, &values[row * width..][..width], settings);
            }
        });
        self.list_waiting();
        Ok(())
    }

    /// What the search of the game in this place has found, or `None` if it is not finished, or the
    /// game is over or missing.
    pub fn choice(&self, game: usize) -> Option<&Choice<G::Move>> {
        self.searchers.get(game)?.choice.as_ref()
    }

    pub(super) fn list_waiting(&mut self) {
        let places = 0..self.searchers.len();
        self.waiting.clear();
        (self.waiting).extend(places.filter(|&at| self.searchers[at].is_waiting()));
    }
}

/// Leaves out the trees.
impl<G: Learnable> fmt::Debug for GuidedSearch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GuidedSearch")
            .field("rules", &self.template.rule_set())
            .field("settings", &self.settings)
            .field("leaves", &self.waiting.len())
            .finish_non_exhaustive()
    }
}
