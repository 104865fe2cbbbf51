//! The five-in-a-row engine.
#![cfg(feature = "ai")]

mod limits;
#[cfg(feature = "network")]
mod network;
mod proofs;
mod rules;
mod support;
mod tactics;
#[cfg(feature = "std")]
mod threads;
