//! What a search keeps of the latest position: a root for each query.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{
    analysis::{Analysis, LOGIT, Line, Query},
    report::Report,
    root::{IterativeDeepening, Root},
    score::Score,
    task::Task,
};
use crate::sort;

/// When every move is to be scored, the search for the best gets so many nodes for each of theirs.
const BEST_MOVE_SHARE: u64 = 7;
/// The two take turns of so many nodes.
const TURN_NODES: u64 = 256;

/// The roots of the latest task: for the best move, for all moves, and for the latest other query.
#[derive(Clone)]
pub(crate) struct Roots<M, F> {
    task: Option<Task>,
    roots: Vec<Root<M, F>>,
}

impl<M: Copy + Eq, F: Clone> Roots<M, F> {
    pub(crate) const fn new() -> Self {
        Self {
            task: None,
            roots: Vec::new(),
        }
    }

    /// Drops the roots unless they are for this task, and says whether the task is new.
    pub(crate) fn set_task(&mut self, task: Task) -> bool {
        let is_new = self.task.replace(task) != Some(task);
        if is_new {
            self.roots.clear();
        }
        is_new
    }

    /// The move that leads so far, if this query has been searched.
    pub(crate) fn best(&self, query: &Query<M>) -> Option<M> {
        Some(self.roots[self.find(query)?].moves[0].mv)
    }

    /// Where the search for the best move was stopped, the outermost frame last.
    #[cfg(feature = "internals")]
    pub(crate) fn frames(&self) -> &[F] {
        (self.find(&Query::lines(1))).map_or(&[], |place| &self.roots[place].frames)
    }

    fn find(&self, query: &Query<M>) -> Option<usize> {
        self.roots.iter().position(|it| it.query == *query)
    }

    /// The place of the query's root. `None` if it allows no legal move.
    fn find_or_add<'a>(
        &mut self,
        searcher: &mut impl IterativeDeepening<'a, Move = M, Frame = F>,
        query: &Query<M>,
    ) -> Option<usize> {
        self.find(query)
            .or_else(|| Some(self.add(Root::new(query, searcher)?)))
    }

    fn add(&mut self, root: Root<M, F>) -> usize {
        let is_other = |query: &Query<M>| !query.is_best_move() && *query != Query::all();
        let replaces = |it: &Root<M, F>| {
            it.query == root.query || is_other(&it.query) && is_other(&root.query)
        };
        let place = self.roots.iter().position(replaces);
        match place {
            Some(place) => self.roots[place] = root,
            None => self.roots.push(root),
        }
        place.unwrap_or(self.roots.len() - 1)
    }

    /// Finds the best lines, as far as the budget allows.
    pub(crate) fn analyse<'a>(
        &mut self,
        searcher: &mut impl IterativeDeepening<'a, Move = M, Frame = F>,
        query: &Query<M>,
        players: usize,
    ) -> Analysis<M> {
        let Some(place) = self.find_or_add(searcher, query) else {
            return Analysis::empty();
        };
        while self.roots[place].iterate(searcher) {
            if query.count > 1 && query.allows_all() {
                self.share_best_line(place);
            }
        }
        let root = &self.roots[place];
        let lines = root.scored_lines().into_iter().map(|(first, score)| {
            Line::new(searcher.principal_variation(first), score, players, LOGIT)
        });
        Analysis {
            lines: lines.collect(),
            depth: root.completed_depth(),
            nodes: searcher.control().budget.nodes(),
            is_finished: root.is_finished,
        }
    }

    /// Lets the search for the best move go on from this root, unless it is further already.
    fn share_best_line(&mut self, place: usize) {
        let (query, root) = (Query::lines(1), &self.roots[place]);
        if (self.find(&query)).is_none_or(|best| self.roots[best].depth <= root.depth) {
            let mut best = root.clone();
            best.query = query;
            self.add(best);
        }
    }

    /// The analysis of one line, with the score of the position in place of that of its move.
    pub(crate) fn report<'a>(
        &mut self,
        searcher: &mut impl IterativeDeepening<'a, Move = M, Frame = F>,
    ) -> Option<Report<M>> {
        let query = Query::lines(1);
        let report = self.analyse(searcher, &query, 2).into_report()?;
        let score = self.roots[self.find(&query)?].score();
        Some(Report { score, ..report })
    }

    /// The analyses of one line and of all, in turns. Spread over all moves, the nodes would not
    /// reach as deep, so most go to the best.
    pub(crate) fn score_moves<'a>(
        &mut self,
        searcher: &mut impl IterativeDeepening<'a, Move = M, Frame = F>,
    ) -> Vec<(M, Score)> {
        let places = [Query::lines(1), Query::all()].map(|it| self.find_or_add(searcher, &it));
        let [Some(best), Some(all)] = places else {
            return Vec::new();
        };
        while !searcher.control().budget.is_stopped() {
            let is_behind = self.roots[all].nodes * BEST_MOVE_SHARE < self.roots[best].nodes;
            let order = if is_behind { [all, best] } else { [best, all] };
            let Some(place) = order.into_iter().find(|&it| !self.roots[it].is_finished) else {
                break;
            };
            searcher.control().budget.begin_stage(TURN_NODES);
            while self.roots[place].iterate(searcher) {}
        }
        let (best, all) = (&self.roots[best], &self.roots[all]);
        let lines = all.scored_lines().into_iter();
        let mut scores = Vec::from_iter(lines.map(|(it, score)| (it.mv, score)));
        let has_several = |it: &&Root<M, F>| (2..usize::MAX).contains(&it.query.count);
        if let Some(other) = self.roots.iter().find(has_several)
            && other.query.allows_all()
            && other.completed_depth() >= all.depth
        {
            overrule(&mut scores, other);
        }
        rank(scores, best.moves[0].mv, best.score())
    }
}

/// Puts the scores of a deeper root's lines in place of estimates, and no other estimate above them.
fn overrule<M: Copy + Eq, F>(scores: &mut [(M, Score)], deeper: &Root<M, F>) {
    let lines = deeper.scored_lines();
    let (_, last) = lines[lines.len() - 1];
    for (mv, score) in scores.iter_mut().filter(|(_, score)| !score.is_proven()) {
        let line = lines.iter().find(|(it, _)| it.mv == *mv);
        *score = line.map_or(score.capped_at(last), |&(_, own)| own);
    }
}

/// Sorts scored moves, the best first, in agreement with a deeper search that chose `best` and
/// gave the position this `score`. Only a proof can overrule that search.
pub(crate) fn rank<M: Copy + Eq>(
    mut scores: Vec<(M, Score)>,
    best: M,
    score: Score,
) -> Vec<(M, Score)> {
    for (mv, own) in scores.iter_mut().filter(|(_, own)| !own.is_proven()) {
        // Where the position is lost, so is every move.
        let takes_score = *mv == best || matches!(score, Score::Loss { .. });
        *own = if takes_score {
            score
        } else {
            own.capped_at(score)
        };
    }
    if let Some(at) = scores.iter().position(|&(mv, _)| mv == best) {
        scores[..=at].rotate_right(1);
    }
    sort::by_key(&mut scores, |&(_, score)| Reverse(score));
    scores
}
