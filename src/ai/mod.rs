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
//!
//! All take [`Limits`] and give a [`Report`].

#[cfg(feature = "chess")]
mod chess;
mod engine;
mod growth;
mod limits;
mod mcts;
mod minimax;
mod playable;
mod random;
mod rows;
mod search;
mod solver;

pub use engine::{Engine, UnsupportedRules};
pub use limits::Limits;
pub use mcts::Mcts;
pub use minimax::Minimax;
pub use playable::{Computer, Coverage, Playable};
pub use random::Random;
pub use search::{Report, Score, Search};
pub use solver::{SolveError, Solver};
