//! A match in a terminal, and what all commands need of one.

pub mod dialogue;
pub mod exit;
pub mod lines;
pub mod options;
pub mod rows;
#[cfg(test)]
mod tests;

use std::{io, process::ExitCode};

use reihe::play::Match;

pub use {exit::exit_code, options::Options};

/// Plays until the user leaves.
pub fn play(table: Match<impl dialogue::Board>) -> anyhow::Result<ExitCode> {
    // anstream drops the colours when the output is no terminal.
    dialogue::run(table, io::stdin().lock(), anstream::stdout())?;
    Ok(ExitCode::SUCCESS)
}
