//! Computer players (feature `ai`).
//!
//! For an opponent, ask a [`Playable`] game for the [computer](Playable::computer) of a level, or
//! give it a seat in a [`Match`](crate::play::Match). For more control there are:
//!
//! | Search | Plays | Needs |
//! |---|---|---|
//! | [`Random`] | any [`Game`](crate::Game) | nothing |
//! | [`Mcts`] | any game | nothing |
//! | [`Minimax`] | any game | an evaluation, unless it can search to the end |
//! | [`Solver`] | four in a row under gravity, exactly | nothing |
//! | [`Engine`] | five in a row | nothing |
//! | `ChessEngine` | chess | the feature `chess` |
//!
//! All implement [`Search`]: they take [`Limits`] and give a [`Report`]. For the best lines, forced
//! wins and the review of a game, see [`analysis`]. For a search that asks your network, see
//! [`guided`].

pub mod analysis;
#[cfg(feature = "chess")]
mod chess;
mod engine;
mod levels;
mod mcts;
mod minimax;
mod prover;
mod random;
mod rows;
mod search;
mod solver;

#[cfg(feature = "chess")]
pub use chess::ChessEngine;
pub use engine::{Engine, UnsupportedRules};
pub use levels::{Computer, Playable};
pub use mcts::{Mcts, guided};
pub use minimax::Minimax;
pub use random::Random;
pub use search::{Coverage, Limits, Report, Score, Search};
pub use solver::{SolveError, Solver};

/// What the makers of the weights and the books, in `tools`, must see as the crate does.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use super::{
        chess::inputs as chess, engine::inputs as engine, prover::weights as prover,
        solver::book::full as book,
    };
}
