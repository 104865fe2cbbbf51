//! The levels: which search plays which game, and for how long.

mod any;
#[cfg(feature = "chess")]
mod chess;
mod computer;
mod contest;
mod ladder;
mod playable;
mod rows;

pub use computer::Computer;
pub use playable::Playable;
