//! `Gomoku` and its `Rules`.

#[path = "../common/mod.rs"]
mod common;

mod batch;
mod counts;
mod family;
mod family_oracle;
mod keys;
mod learning;
mod memory;
mod names;
mod oracle;
mod renju;
mod renju_oracle;
#[cfg(feature = "serde")]
mod saves;
mod setup;
mod specification;
mod variants;
