//! Thinking about a decision of the opening for as long as is allowed.

use alloc::vec::Vec;

use super::{
    cache::SearchCache,
    strategy::{Purpose, Ranking, Strategy},
};
use crate::{
    ai::search::{Limits, Report, Score, Search, SharedBudget},
    game::{Game, Level},
    hash::mix,
    rng::Rng,
    tournament::{Action, Contest, Decision},
};

/// The nodes of the first round that searches.
const FIRST_ROUND: u64 = 64;

/// Makes one decision in rounds, each with twice the nodes of the last, so that it has a fair
/// answer whenever it is stopped. The very first round takes no nodes.
pub(super) struct OpeningSearch {
    cache: SearchCache,
    seed: u64,
    /// The nodes of the running round, or `None` after the last.
    round: Option<u64>,
    /// What the level has for this round and later ones.
    budget: u64,
    ranking: Ranking,
}

impl OpeningSearch {
    pub(super) fn new(contest: &Contest, level: Level, seed: u64) -> Self {
        let cache = SearchCache::new(contest.board(), level, seed);
        let nodes = cache.nodes_in_a_second;
        let nodes = match (level, level.number()) {
            // A quarter of a second at level 10, and half as much with each step down.
            (_, Some(number)) => nodes >> (12 - number),
            (Level::Easy, _) => nodes / 500,
            (Level::Medium, _) => nodes / 30,
            _ => nodes,
        };
        let budget = match contest.decision() {
            _ if contest.legal_moves().nth(1).is_none() => 0,
            _ if Purpose::of(contest) == Purpose::Casual => 0,
            // All offers together take as long as one move.
            Some(Decision::Offer { count, .. }) => nodes / count as u64,
            _ => nodes,
        };
        Self {
            cache,
            seed: mix(seed) ^ contest.key(),
            round: Some(0),
            budget,
            ranking: Vec::new(),
        }
    }
}

impl Search<Contest> for OpeningSearch {
    fn search(&mut self, contest: &Contest, limits: &Limits) -> Option<Report<Action>> {
        let (due, mut shared) = (contest.decision()?, SharedBudget::start(limits));
        while let Some(nodes) = self.round {
            let rng = Rng::new(self.seed);
            let Ok(ranking) = self.cache.run(&mut shared, |searches| {
                let mut strategy = Strategy {
                    contest,
                    searches,
                    rng,
                };
                strategy.rank(due, nodes)
            }) else {
                break;
            };
            (self.ranking, self.budget) = (ranking, self.budget - nodes);
            self.round = Some(FIRST_ROUND.max(2 * nodes)).filter(|&next| next <= self.budget);
        }
        let unranked = || Some((contest.nth_legal_move(0)?, 0));
        let (best, value) = self.ranking.first().copied().or_else(unranked)?;
        Some(Report {
            nodes: shared.spent,
            is_finished: self.round.is_none(),
            ..Report::new(best, Score::Estimate(value))
        })
    }

    /// An action that was searched less, or not at all, scores no more than those before it.
    fn score_moves(&mut self, contest: &Contest, limits: &Limits) -> Vec<(Action, Score)> {
        self.search(contest, limits);
        let is_unranked = |action: &Action| self.ranking.iter().all(|(it, _)| it != action);
        let unranked = contest.legal_moves().filter(is_unranked);
        let all = (self.ranking.iter().copied()).chain(unranked.map(|action| (action, 0)));
        let scores = all.scan(i32::MAX, |ceiling, (action, value)| {
            *ceiling = value.min(*ceiling);
            Some((action, Score::Estimate(*ceiling)))
        });
        scores.collect()
    }
}
