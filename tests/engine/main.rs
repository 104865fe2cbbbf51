//! The five-in-a-row engine.
#![cfg(feature = "ai")]

mod limits;
#[cfg(feature = "std")]
mod process;
mod proofs;
mod rules;
mod support;
mod tactics;
