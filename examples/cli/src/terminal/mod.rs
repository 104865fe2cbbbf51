//! What all commands need of a terminal.

pub mod exit;
pub mod lines;
pub mod rows;

pub use exit::exit_code;
