//! What the evaluation counts in a position.
//!
//! Each function visits terms with how often they count for one side.

pub(super) mod layout;
mod pieces;
mod structure;

pub(super) use pieces::activity;
pub(super) use structure::structure;
