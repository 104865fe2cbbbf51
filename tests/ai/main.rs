//! The generic searches and the levels.
#![cfg(feature = "ai")]

#[path = "../common/mod.rs"]
mod common;

mod levels;
mod limits;
mod mcts;
mod minimax;
mod random;
mod truth;
