//! `reihe play`

mod board;
mod dialogue;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::{io, process::ExitCode};

use anyhow::{Context, Result, ensure};
use reihe::play::{Match, Seat};
use reihe::{AnyGame, Game, Level, Notation, Player};

use crate::games::Start;

/// Play a row game or chess, against the computer or each other
#[derive(clap::Parser)]
pub struct Args {
    /// tic-tac-toe, connect-four, freestyle, standard, renju, caro, connect6 or chess
    ///
    /// A row game takes options, as in freestyle:9x9:n=4:p=3.
    #[arg(default_value = "freestyle")]
    rules: AnyGame,
    /// Who plays each seat: human, easy, medium, hard, or level-1 to level-10 [default: human,hard]
    #[arg(long, value_delimiter = ',', value_parser = parse_seat)]
    players: Vec<Seat>,
    /// The symbol of each seat [default: X,O]
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true)]
    symbols: Vec<String>,
    /// Moves to start from, such as "b1 a1"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Makes the computer's choices repeatable [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    start: Start,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        // anstream drops the colours when the output is no terminal.
        dialogue::run(self.into_match()?, io::stdin().lock(), anstream::stdout())?;
        Ok(ExitCode::SUCCESS)
    }

    /// Plays the moves to start from, and seats the players.
    fn into_match(self) -> Result<Match<AnyGame>> {
        let mut game = self.start.game(self.rules)?;
        game.play_moves(&self.moves).context("--moves")?;

        let (mut seats, mut symbols) = (self.players, self.symbols);
        if seats.is_empty() {
            seats.push(Seat::human());
            seats.resize(game.players(), Seat::computer(Level::Hard));
        }
        ensure!(
            symbols.is_empty() || symbols.len() == game.players(),
            "--symbols takes one symbol for each seat, such as X,O"
        );
        if symbols.is_empty() {
            symbols.extend(Player::all(2).filter_map(|seat| match game {
                AnyGame::Rows(_) => None,
                // A swap changes the colour that a seat holds.
                AnyGame::Contest(_) => Some(format!("Player {seat}")),
                _ => Some(game.side_name(seat)),
            }));
        }
        for (seat, symbol) in seats.iter_mut().zip(symbols) {
            *seat = seat.clone().with_symbol(symbol);
        }

        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        Ok(Match::new(game, seats)?.with_seed(seed))
    }
}

fn parse_seat(text: &str) -> Result<Seat, &'static str> {
    if text.trim().eq_ignore_ascii_case("human") {
        return Ok(Seat::human());
    }
    let level = text.parse().or(Err(
        "choose human, easy, medium or hard, or level-1 to level-10",
    ))?;
    Ok(Seat::computer(level))
}
