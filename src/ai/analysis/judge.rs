//! Comparing a move that was played with the best one, a slice at a time.

use alloc::vec::Vec;

use crate::{
    ai::search::{Analysis, Limits, Line, Query, Score, Search},
    game::Game,
};

/// A move's limits are cut into so many equal slices, whoever asks. So the verdict does not depend
/// on how often the caller looks in between.
const SLICES: u32 = 8;

pub(super) struct Judgement<M> {
    pub(super) played: Line<M>,
    /// The played move again, unless another is better.
    pub(super) best: Line<M>,
    /// Whether the best line's score is proven to be the position's.
    pub(super) is_solved: bool,
}

/// The judging of one move, as far as it has come.
#[derive(Clone)]
pub(super) struct Judge<G: Game> {
    /// The position before the move.
    game: G,
    stage: Stage<G>,
    slices_left: u32,
}

/// What is being searched. A stage that another may follow gets half of the slices.
#[derive(Clone)]
pub(super) enum Stage<G: Game> {
    /// The best move, which may be this played one.
    BestMove(G::Move),
    /// The played move and the best side by side, as estimates of different depths do not compare.
    SideBySide {
        played: G::Move,
        best: Line<G::Move>,
        is_solved: bool,
    },
    /// The opponent's best move in this position, which a pass has left them.
    AfterPass(G),
    /// The best of the other moves, as the worth of the played one is known.
    Others(Line<G::Move>),
}

impl<G: Game> Judge<G> {
    pub(super) fn new(game: G, stage: Stage<G>) -> Self {
        Self {
            game,
            stage,
            slices_left: SLICES,
        }
    }

    pub(super) fn game(&self) -> &G {
        &self.game
    }

    /// Searches for one slice of the move's `limits`.
    pub(super) fn step(
        &mut self,
        search: &mut (impl Search<G> + ?Sized),
        limits: &Limits,
    ) -> Option<Judgement<G::Move>> {
        let one = Query::lines(1);
        let (game, query, reserved_slices) = match &self.stage {
            Stage::BestMove(_) => (&self.game, one, SLICES / 2),
            Stage::AfterPass(after) => (after, one, SLICES / 2),
            Stage::SideBySide { played, best, .. } => {
                (&self.game, Query::lines(2).only([*played, best.first()]), 0)
            }
            Stage::Others(played) => (&self.game, one.except(played.moves.first().copied()), 0),
        };
        let analysis = search.analyse(game, &query, &limits.divided_by(SLICES));
        self.slices_left -= 1;
        if !analysis.is_finished && self.slices_left > reserved_slices {
            return None;
        }
        self.end_stage(analysis, search, limits)
    }

    fn end_stage(
        &mut self,
        analysis: Analysis<G::Move>,
        search: &mut (impl Search<G> + ?Sized),
        limits: &Limits,
    ) -> Option<Judgement<G::Move>> {
        let mut lines = analysis.lines;
        self.stage = match &self.stage {
            &Stage::BestMove(played) => {
                let position = search.search(&self.game, &limits.clone().nodes(0));
                let is_solved = position.is_some_and(|it| it.score.is_proven());
                let Some(best) = lines.pop_if(|it| it.first() != played) else {
                    return Some(self.compare(played, lines, is_solved));
                };
                Stage::SideBySide {
                    played,
                    best,
                    is_solved,
                }
            }
            Stage::SideBySide {
                played,
                best,
                is_solved,
            } => {
                // A proof is not to be lost for lack of nodes to repeat it.
                if best.score.is_proven() {
                    lines.insert(0, best.clone());
                }
                return Some(self.compare(*played, lines, *is_solved));
            }
            Stage::AfterPass(_) => Stage::Others(lines.first().map_or_else(
                || without_move(Score::Draw),
                |reply| Line {
                    win_probability: 1.0 - reply.win_probability,
                    ..without_move(before_reply(reply.score))
                },
            )),
            Stage::Others(played) => {
                let other = lines.into_iter().next();
                let is_solved = analysis.is_finished && other.iter().all(|it| it.score.is_proven());
                return Some(Judgement::new(played.clone(), other, is_solved));
            }
        };
        None
    }

    fn compare(
        &self,
        mv: G::Move,
        lines: Vec<Line<G::Move>>,
        is_solved: bool,
    ) -> Judgement<G::Move> {
        let unknown = || Line::of_move(mv, Score::Estimate(0), self.game.players());
        let played = lines.iter().find(|it| it.first() == mv).cloned();
        let other = lines.into_iter().find(|it| it.first() != mv);
        Judgement::new(played.unwrap_or_else(unknown), other, is_solved)
    }
}

impl<M: Copy> Judgement<M> {
    fn new(played: Line<M>, other: Option<Line<M>>, is_solved: bool) -> Self {
        let better = other.filter(|it| it.score > played.score);
        let best = better.unwrap_or_else(|| played.clone());
        Self {
            is_solved: is_solved || matches!(best.score, Score::Win { .. }),
            played: played.rounded(),
            best: best.rounded(),
        }
    }
}

/// The line of a pass or a foul, in a game of two.
pub(super) fn without_move<M: Copy>(score: Score) -> Line<M> {
    Line::new(Vec::new(), score, 2, 1.0)
}

/// The score of a move after which the opponent has this one.
pub(super) fn before_reply(score: Score) -> Score {
    match score {
        Score::Win { plies } => Score::Loss { plies: plies + 1 },
        Score::Loss { plies } => Score::Win { plies: plies + 1 },
        Score::Draw => Score::Draw,
        Score::Estimate(value) => Score::Estimate(value.saturating_neg()),
    }
}
