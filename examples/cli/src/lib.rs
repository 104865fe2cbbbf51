//! The programs `reihe` and `pbrain-reihe`. They only translate between a terminal and the crate.

mod chessboard;
mod commands;
mod effort;
mod games;
mod gomocup;
mod input;
mod output;
mod parallel;
mod target;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use commands::{Command, brain};
use terminal::exit_code;

/// Runs the subcommand that the command line names.
pub fn run() -> ExitCode {
    exit_code(|| Command::parse().run())
}

/// Runs the Gomocup brain. It ignores the command line, whatever a manager puts there.
pub fn run_brain() -> ExitCode {
    exit_code(|| brain::Args.run())
}
