//! The generic searches and the levels.
#![cfg(feature = "ai")]

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod family;
mod guided;
mod hints;
#[cfg(feature = "chess")]
mod history;
mod ladder;
mod levels;
mod limits;
mod mcts;
mod minimax;
mod random;
mod review;
mod slices;
mod truth;
