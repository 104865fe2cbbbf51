//! A row game in a terminal: the command line, and the match that it describes.

mod dialogue;
mod screen;

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, BufRead, Write},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{CommandFactory, FromArgMatches, Parser};
use reihe::{
    Game, Gomoku, Rules,
    play::{Match, Seat},
};

#[derive(Parser)]
pub struct Options {
    /// Who plays each seat: human, easy, medium or hard
    #[arg(long, value_delimiter = ',', default_value = "human,hard", value_parser = parse_seat)]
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
}

pub fn main(title: &'static str, rules: Rules) -> ExitCode {
    let arguments = Options::command().about(title).get_matches();
    let options = Options::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit());
    // anstream drops the colours when the output is no terminal.
    let Err(error) = run(rules, options, io::stdin().lock(), anstream::stdout()) else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

pub fn run(rules: Rules, options: Options, input: impl BufRead, output: impl Write) -> Result<()> {
    let mut game = Gomoku::with_rules(rules);
    for text in options.moves.replace(',', " ").split_whitespace() {
        let cell = dialogue::parse_move(&game, text);
        cell.and_then(|cell| {
            game.play(cell)
                .map_err(|error| anyhow!(error.describe(rules)))
        })
        .with_context(|| format!("--moves: {text}"))?;
    }

    let mut seats = options.players;
    let symbols = options.symbols;
    ensure!(
        symbols.is_empty() || symbols.len() == rules.players(),
        "--symbols takes one symbol for each seat, such as X,O"
    );
    for (seat, symbol) in seats.iter_mut().zip(symbols) {
        *seat = seat.clone().with_symbol(symbol);
    }

    let seed = options
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(0));
    let table = Match::new(game, seats)?.with_seed(seed);
    Ok(dialogue::run(table, input, output)?)
}

fn parse_seat(text: &str) -> Result<Seat, &'static str> {
    if text.trim().eq_ignore_ascii_case("human") {
        return Ok(Seat::human());
    }
    let level = text.parse().or(Err("choose human, easy, medium or hard"))?;
    Ok(Seat::computer(level))
}
