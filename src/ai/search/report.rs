//! What every search offers and reports.

use alloc::{vec, vec::Vec};

use super::{
    analysis::{Analysis, Line, Query},
    limits::Limits,
    score::Score,
};
use crate::game::Game;

/// A way of choosing moves in the game `G`.
///
/// A search that its limits stop is suspended. The next call on the same position resumes it, so
/// slices of any size visit the same nodes and end with the same move as one long call.
///
/// ```
/// use reihe::{Cell, Gomoku, Rules, ai::{Limits, Minimax, Score, Search}};
///
/// let game = Gomoku::from_cells(Rules::tic_tac_toe(), &[1, 1, 0, 2, 2, 0, 0, 0, 0])?;
/// let hints = Minimax::new(0).score_moves(&game, &Limits::none());
/// assert_eq!(hints[0], (Cell::new(0, 2), Score::Win { plies: 1 }));
/// assert_eq!(hints[1], (Cell::new(1, 2), Score::Draw));
/// # Ok::<(), reihe::SetupError>(())
/// ```
pub trait Search<G: Game> {
    /// Finds a move for the player to move, which is legal however tight the limits are.
    ///
    /// `None` if the game is over, or if the search is made for other rules.
    fn search(&mut self, game: &G, limits: &Limits) -> Option<Report<G::Move>>;

    /// Scores every legal move for the player to move, the best first. Most of the effort goes
    /// into finding that one, as in [`search`](Search::search).
    ///
    /// The limits hold for the whole call. A score's plies include the scored move.
    fn score_moves(&mut self, game: &G, limits: &Limits) -> Vec<(G::Move, Score)>;

    /// Finds the best lines, as [`analysis`](crate::ai::analysis) describes.
    ///
    /// By default it runs both other methods, and only the best move gets a sequel.
    fn analyse(&mut self, game: &G, query: &Query<G::Move>, limits: &Limits) -> Analysis<G::Move> {
        let Some(report) = self.search(game, limits) else {
            return Analysis::empty();
        };
        let scores = match query.is_best_move() {
            true => vec![(report.best, report.score)],
            false => self.score_moves(game, &limits.clone().nodes(report.nodes)),
        };
        let allowed = scores.into_iter().filter(|&(mv, _)| query.allows(mv));
        let lines = allowed.take(query.count).map(|(mv, score)| {
            let mut line = Line::of_move(mv, score, game.players());
            line.moves
                .extend(report.line.iter().skip(1).filter(|_| mv == report.best));
            line
        });
        Analysis {
            lines: lines.collect(),
            depth: 0,
            nodes: report.nodes,
            is_finished: report.is_finished,
        }
    }
}

/// The result of a [`Search`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The move to play.
    pub best: M,
    /// What the position is worth to the player to move, and whether that is proven.
    pub score: Score,
    /// The play that the search expects, starting with `best`. It may stop short of the end.
    pub line: Vec<M>,
    /// The positions visited, or simulations run, in this call.
    pub nodes: u64,
    /// Whether the search came to its end: a proof, the depth limit or a level's own budget.
    /// Otherwise it was stopped, and another call goes on from there.
    pub is_finished: bool,
}

impl<M: Copy> Analysis<M> {
    /// The best line as a report, with the score of its move.
    pub(crate) fn into_report(self) -> Option<Report<M>> {
        let line = self.lines.into_iter().next()?;
        Some(Report {
            best: line.first(),
            score: line.score,
            line: line.moves,
            nodes: self.nodes,
            is_finished: self.is_finished,
        })
    }
}

impl<M: Copy> Report<M> {
    pub(crate) fn translate<N>(self, to: impl Fn(M) -> N) -> Report<N> {
        Report {
            best: to(self.best),
            score: self.score,
            line: self.line.into_iter().map(to).collect(),
            nodes: self.nodes,
            is_finished: self.is_finished,
        }
    }

    /// A report whose line is `best` alone, which counts no nodes and is not finished.
    pub fn new(best: M, score: Score) -> Self {
        Self {
            best,
            score,
            line: vec![best],
            nodes: 0,
            is_finished: false,
        }
    }
}
