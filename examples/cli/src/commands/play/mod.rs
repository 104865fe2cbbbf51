//! `reihe play`

mod chess;
mod contest;

use std::process::ExitCode;

use anyhow::Result;

use crate::games::{AnyGame, Kind, Start};
use crate::terminal::{self, Options};

/// Play a row game or chess, against the computer or each other
#[derive(clap::Args)]
pub struct Args {
    /// tic-tac-toe, connect-four, freestyle, standard, renju, caro, connect6 or chess
    ///
    /// A row game takes options, as in freestyle:9x9:n=4:p=3.
    #[arg(default_value = "freestyle", value_parser = Kind::parse)]
    rules: Kind,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    start: Start,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        match self.start.game(self.rules)? {
            AnyGame::Rows(game) => terminal::play(self.options.seat(game)?),
            AnyGame::Contest(game) => terminal::play(self.options.seat(game)?),
            AnyGame::Chess(game) => terminal::play(self.options.seat(game)?),
        }
    }
}
