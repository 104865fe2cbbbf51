//! What an analysis is asked, and what it answers.

use alloc::{format, vec, vec::Vec};
use core::fmt;

use super::score::Score;

/// The estimate that means odds of e to 1, unless a search has a scale of its own.
pub(crate) const LOGIT: f32 = 256.0;

/// Which lines an [analysis](crate::ai::Search::analyse) is to find.
///
/// ```
/// use reihe::{Cell, ai::analysis::Query};
///
/// let best_three = Query::<Cell>::lines(3);
/// let best_off_centre = Query::lines(1).except([Cell::new(7, 7)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Query<M> {
    pub(crate) count: usize,
    only: Option<Vec<M>>,
    except: Vec<M>,
}

impl<M: Copy + Eq> Query<M> {
    /// Asks for the best `count` moves, or for all if there are fewer. 0 counts as 1.
    pub fn lines(count: usize) -> Self {
        Self {
            count: count.max(1),
            only: None,
            except: Vec::new(),
        }
    }

    /// Holds the analysis to these first moves. An illegal one gets no line.
    pub fn only(mut self, moves: impl IntoIterator<Item = M>) -> Self {
        self.only.get_or_insert_default().extend(moves);
        self
    }

    /// Keeps the analysis from these first moves.
    pub fn except(mut self, moves: impl IntoIterator<Item = M>) -> Self {
        self.except.extend(moves);
        self
    }

    /// Asks for a line for every move.
    pub(crate) fn all() -> Self {
        Self::lines(usize::MAX)
    }

    pub(crate) fn allows(&self, mv: M) -> bool {
        !self.except.contains(&mv) && self.only.as_ref().is_none_or(|only| only.contains(&mv))
    }

    pub(crate) fn allows_all(&self) -> bool {
        self.only.is_none() && self.except.is_empty()
    }

    /// Whether it asks no more than an ordinary search does.
    pub(crate) fn is_best_move(&self) -> bool {
        self.count == 1 && self.allows_all()
    }

    /// The same query in another type of move, which may lack some.
    pub(crate) fn translate<N>(&self, to: impl Fn(M) -> Option<N>) -> Query<N> {
        let all = |moves: &Vec<M>| moves.iter().filter_map(|&mv| to(mv)).collect();
        Query {
            count: self.count,
            only: self.only.as_ref().map(all),
            except: all(&self.except),
        }
    }
}

/// The best lines of a position, as far as a search has come.
///
/// Once it is [named](Analysis::named), its JSON is what `reihe analyse --json` prints.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Analysis<M> {
    /// The best first. There are none if the game is over, or if the query allows no legal move.
    pub lines: Vec<Line<M>>,
    /// How many moves ahead every line has been searched, counting all players'.
    pub depth: u32,
    /// The positions visited, or simulations run, in this call.
    pub nodes: u64,
    /// Whether the search came to its end. Otherwise another call goes on from here.
    #[cfg_attr(feature = "serde", serde(rename = "finished"))]
    pub is_finished: bool,
}

impl<M> Analysis<M> {
    /// The analysis of a position without a move.
    pub(crate) const fn empty() -> Self {
        Self {
            lines: Vec::new(),
            depth: 0,
            nodes: 0,
            is_finished: true,
        }
    }

    pub(crate) fn translate<N>(self, to: impl Fn(M) -> N) -> Analysis<N> {
        let line = |line: Line<M>| Line {
            moves: line.moves.into_iter().map(&to).collect(),
            score: line.score,
            win_probability: line.win_probability,
        };
        Analysis {
            lines: self.lines.into_iter().map(line).collect(),
            depth: self.depth,
            nodes: self.nodes,
            is_finished: self.is_finished,
        }
    }
}

/// A move with the play that is expected after it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<M> {
    /// The move and its sequel. It is never empty, and may stop short of the end of the game.
    pub moves: Vec<M>,
    /// What the move is worth to its player, and whether that is proven. Plies include the move.
    pub score: Score,
    /// The score as that player's chance to win, from 0 to 1. A draw counts as an equal share.
    pub win_probability: f32,
}

impl<M: Copy> Line<M> {
    /// A line of one move, with a score on the scale of [`LOGIT`].
    pub(crate) fn of_move(mv: M, score: Score, players: usize) -> Self {
        Self::new(vec![mv], score, players, LOGIT)
    }

    /// An estimate of `logit` means odds that are e times those of a level game.
    pub(crate) fn new(moves: Vec<M>, score: Score, players: usize, logit: f32) -> Self {
        // A lone player plays against the board.
        let rivals = players.max(2) as f32 - 1.0;
        let win_probability = match score {
            Score::Win { .. } => 1.0,
            Score::Loss { .. } => 0.0,
            Score::Draw => 1.0 / (1.0 + rivals),
            Score::Estimate(value) => 1.0 / (1.0 + rivals * libm::expf(-value as f32 / logit)),
        };
        Self {
            moves,
            score,
            win_probability,
        }
    }

    pub(crate) fn first(&self) -> M {
        self.moves[0]
    }
}

impl<M> fmt::Display for Line<M> {
    /// What the line is worth, in brief: `win in 5`, `draw`, `loss in 4`, or else as `63%`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.score {
            Score::Win { plies } => format!("win in {plies}"),
            Score::Loss { plies } => format!("loss in {plies}"),
            Score::Draw => "draw".into(),
            // Only a proof is certain.
            _ => format!("{:.0}%", (100.0 * self.win_probability).clamp(1.0, 99.0)),
        })
    }
}
