//! Letting the computer move.

use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};
use core::{fmt, mem, time::Duration};
#[cfg(feature = "std")]
use std::time::Instant;

use super::{
    Answer, Match,
    budget::Budget,
    error::{MatchError, SetupError},
};
use crate::{
    ai::{Computer, Limits, Playable, Report, Score, Search},
    game::{Game, Level, Player, Reason},
    hash::mix,
};

/// For each seat that has one, how to make the host's own search from a seed.
#[derive(Clone)]
pub(super) struct Searches<G: Game>(pub(super) Vec<Option<Arc<SearchFactory<G>>>>);

type SearchFactory<G> = dyn Fn(u64) -> Computer<G> + Send + Sync;

impl<G: Game> Searches<G> {
    pub(super) fn none(seats: usize) -> Self {
        Self(vec![None; seats])
    }
}

impl<G: Game> fmt::Debug for Searches<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.0.iter().map(Option::is_some))
            .finish()
    }
}

/// The search of the present position. It is no part of a clone or a save.
pub(super) enum SearchState<G: Game> {
    None,
    Suspended(Computer<G>, Allowance),
    /// The result under this depth limit. The search that found it has been freed.
    Finished(u32, Report<G::Move>),
}

impl<G: Game> Clone for SearchState<G> {
    fn clone(&self) -> Self {
        Self::None
    }
}

impl<G: Game> fmt::Debug for SearchState<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "None",
            Self::Suspended(..) => "Suspended",
            Self::Finished(..) => "Finished",
        })
    }
}

impl<G: Playable> Match<G> {
    /// Lets a search of your own play a computer's seat, whose level is then only a label
    /// (feature `ai`). `make` is given a seed, and makes a fresh search for each move.
    ///
    /// A search that does not end by itself needs a [budget](Match::with_budget). A clone of the
    /// match shares `make`, but a save cannot hold it: call this again after loading.
    ///
    /// ```
    /// use reihe::{Gomoku, Level, Player, Rules, ai::Mcts, play::{Budget, Match, Seat}};
    ///
    /// let seats = [Seat::computer(Level::Medium), Seat::human()];
    /// let mut table = Match::new(Gomoku::with_rules(Rules::connect_four()), seats)?
    ///     .with_search(Player::FIRST, Mcts::new)?
    ///     .with_budget(Player::FIRST, Budget::default().nodes(500))?;
    /// assert_eq!(table.play_computer()?.to_move, Some(Player::SECOND));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If that is not a computer's seat.
    pub fn with_search<S: Search<G> + Send + Sync + 'static>(
        mut self,
        seat: Player,
        make: impl Fn(u64) -> S + Send + Sync + 'static,
    ) -> Result<Self, SetupError> {
        self.computer_options(seat)?.has_own_search = true;
        let make = move |seed| Box::new(make(seed)) as Computer<G>;
        self.searches.0[seat.index()] = Some(Arc::new(make));
        Ok(self)
    }

    /// Lets the computer whose turn it is make one move (feature `ai`).
    ///
    /// It blocks while it thinks, and charges no time. To charge it, or to set limits, call
    /// [`think`](Match::think), [`advance`](Match::advance) and [`submit`](Match::submit) instead.
    ///
    /// ```
    /// use reihe::{Gomoku, Level, Rules, play::{Match, Seat}};
    ///
    /// let game = Gomoku::with_rules(Rules::tic_tac_toe());
    /// let mut table = Match::new(game, [Level::Hard; 2].map(Seat::computer))?;
    /// while table.status().computer_to_move.is_some() {
    ///     table.play_computer()?;
    /// }
    /// assert_eq!(table.status().scores.draws, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the round is over, a human is to move, or the seat's [own search](Match::with_search) is
    /// missing or gives no legal move.
    pub fn play_computer(&mut self) -> Answer<'_, G> {
        self.check_running()?;
        self.status()
            .computer_to_move
            .ok_or(MatchError::HumanToMove)?;
        let report = self.search(&Limits::none())?;
        match self.would_claim_draw(&report) {
            true => self.claim_draw(),
            false => self.apply(report.best),
        }
    }

    /// Whether a computer with this report does better to [claim a draw](Match::claim_draw) in place
    /// of its move, as on PopOut's full board (feature `ai`). `play_computer` asks this itself.
    pub fn would_claim_draw(&self, report: &Report<G::Move>) -> bool {
        let is_ahead = matches!(report.score, Score::Win { .. } | Score::Estimate(1..));
        self.game.claimable_draw() == Some(Reason::FullBoard) && !is_ahead
    }

    /// Finds a move for the player to move without playing it (feature `ai`): at a computer's own
    /// level, and for a human, as a hint, at [`Level::Hard`]. `None` if the round is over, or if the
    /// seat's [own search](Match::with_search) is missing.
    ///
    /// A computer with a clock stops after its [`thinking_time`](Match::thinking_time). Where the
    /// system has no clock, a node counts as ten microseconds, and time that is passed to
    /// [`advance`](Match::advance) between two calls counts too.
    ///
    /// A search that the limits stop is kept, so short calls add up. Its memory, which
    /// [`Limits::memory`] caps, is freed as soon as it has finished or the match has moved on.
    /// Nothing is carried from one move to the next, so a match that was cloned, or saved and
    /// loaded, plays the very moves of one that was kept, unless the clock cuts a search short.
    #[doc(alias = "hint")]
    pub fn think(&mut self, limits: &Limits) -> Option<Report<G::Move>> {
        self.search(limits).ok()
    }

    fn search(&mut self, limits: &Limits) -> Result<Report<G::Move>, MatchError<G::Error>> {
        self.check_running()?;
        let seat = self.game.to_move();
        let options = self
            .computers
            .get(seat.index())
            .copied()
            .unwrap_or_default();
        let limits = tighten(limits, options.budget);
        let time = self.level_of(seat).and_then(|_| self.thinking_time());
        let (mut computer, mut allowance) = match mem::replace(&mut self.search, SearchState::None)
        {
            SearchState::Finished(depth, report) if depth == limits.depth => {
                self.search = SearchState::Finished(depth, report.clone());
                return Ok(Report { nodes: 0, ..report });
            }
            SearchState::Suspended(computer, allowance) => (computer, allowance),
            _ => {
                let allowance = Allowance::new(options.budget, time);
                // The key tells apart the moves of a host that sets up a new match for each.
                let seed = mix(mix(self.seed) ^ self.revisions.current) ^ self.game.key();
                let level = self.level_of(seat).unwrap_or(Level::Hard);
                let computer = match self.searches.0.get(seat.index()) {
                    Some(Some(make)) => make(seed),
                    _ if options.has_own_search => return Err(MatchError::NoSearch(seat)),
                    _ => self.game.computer(level, seed),
                };
                (computer, allowance)
            }
        };
        if time == Some(Duration::ZERO) {
            allowance.nodes = Some(0);
        }
        let report = computer.search(&self.game, &allowance.tighten(limits.clone()));
        let mut report = report.ok_or(MatchError::NoMoveFound(seat))?;
        allowance.nodes = allowance
            .nodes
            .map(|left| left.saturating_sub(report.nodes));
        report.is_finished |= allowance.is_spent();
        self.search = match report.is_finished {
            true => SearchState::Finished(limits.depth, report.clone()),
            false => SearchState::Suspended(computer, allowance),
        };
        Ok(report)
    }
}

/// What the search for one move may still spend, over all calls.
pub(super) struct Allowance {
    nodes: Option<u64>,
    #[cfg(feature = "std")]
    deadline: Option<Instant>,
}

impl Allowance {
    fn new(budget: Budget, time: Option<Duration>) -> Self {
        #[cfg(feature = "std")]
        if !crate::threads::IS_BARE_WASM {
            let deadline = time.and_then(|time| Instant::now().checked_add(time));
            let nodes = budget.nodes;
            return Self { nodes, deadline };
        }
        // Without a clock, time counts in nodes, at a rate that a slow target can keep up.
        let in_time = time.and_then(|time| (time.as_micros() / 10).try_into().ok());
        Self {
            nodes: budget.nodes.into_iter().chain(in_time).min(),
            #[cfg(feature = "std")]
            deadline: None,
        }
    }

    fn tighten(&self, limits: Limits) -> Limits {
        let limits = limits.nodes(self.nodes.unwrap_or(u64::MAX));
        #[cfg(feature = "std")]
        if let Some(deadline) = self.deadline {
            return limits.time(deadline.saturating_duration_since(Instant::now()));
        }
        limits
    }

    fn is_spent(&self) -> bool {
        #[cfg(feature = "std")]
        if self.deadline.is_some_and(|end| Instant::now() >= end) {
            return true;
        }
        self.nodes == Some(0)
    }
}

/// Leaves out the budget's nodes, which several calls may share.
fn tighten(limits: &Limits, budget: Budget) -> Limits {
    let memory = budget.memory.and_then(|bytes| bytes.try_into().ok());
    (limits.clone())
        .depth(budget.depth.unwrap_or(u32::MAX))
        .memory(memory.unwrap_or(usize::MAX))
}

impl<G: Game> Match<G> {
    /// Frees the memory of a [search](Match::think) that is not to be resumed, such as a hint that
    /// ran out of time (feature `ai`).
    pub fn stop_thinking(&mut self) {
        self.search = SearchState::None;
    }
}
