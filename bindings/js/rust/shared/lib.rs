//! What the WebAssembly modules share: arguments, errors and JSON.
//!
//! The TypeScript in `src` checks the type of each argument before it gets here, and declares the
//! shape of each answer. It also turns the keys of answers into camel case.

mod failure;
mod fields;
mod json;

pub use failure::{Failure, Result};
pub use fields::{Fields, parse, parse_move};
pub use json::{Millis, OutcomeView, ReviewView, load, to_json};
