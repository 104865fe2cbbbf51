//! The Connect Four solver, and the hard level that is made of it.
#![cfg(feature = "ai")]

mod book;
mod corpus;
#[cfg(feature = "book")]
mod full_book;
mod hard;
mod known_values;
mod limits;
mod properties;
mod rules;
mod support;
