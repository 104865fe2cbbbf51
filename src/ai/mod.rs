//! Computer players.

pub mod engine;
mod limits;
mod search;
pub mod solver;

pub use limits::Limits;
pub use search::{Report, Score, Search};
