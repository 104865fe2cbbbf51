//! The command line, and the match that it describes.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use reihe::Level;
use reihe::play::{Match, Seat};

use super::dialogue::Board;

#[derive(Parser)]
pub struct Options {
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
}

impl Options {
    /// Plays the opening moves, and seats the players.
    pub fn seat<G: Board>(self, mut game: G) -> Result<Match<G>> {
        play_moves(&mut game, &self.moves)?;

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
            symbols.extend(G::SIDES.iter().map(ToString::to_string));
        }
        for (seat, symbol) in seats.iter_mut().zip(symbols) {
            *seat = seat.clone().with_symbol(symbol);
        }

        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        Ok(Match::new(game, seats)?.with_seed(seed))
    }
}

/// Plays what `--moves` says.
pub fn play_moves<G: Board>(game: &mut G, moves: &str) -> Result<()> {
    for text in move_texts::<G>(moves) {
        let mv = game.parse_move(&text);
        mv.and_then(|mv| game.play(mv).map_err(|error| anyhow!(game.explain(error))))
            .with_context(|| format!("--moves: {text}"))?;
    }
    Ok(())
}

/// Splits a list at its spaces and commas, and leaves out move numbers such as `1.`.
pub fn move_texts<G: Board>(list: &str) -> Vec<String> {
    let words = list.split(|c: char| c == ',' || c.is_whitespace());
    let unnumbered = words.map(|word| match word.rsplit_once('.') {
        Some((number, rest)) if number.trim_end_matches('.').parse::<u32>().is_ok() => rest,
        _ => word,
    });
    let (mut words, mut texts) = (unnumbered.filter(|word| !word.is_empty()), Vec::new());
    while let Some(word) = words.next() {
        texts.push(match G::VERBS.contains(&word.to_lowercase().as_str()) {
            true => format!("{word} {}", words.next().unwrap_or_default()),
            false => word.into(),
        });
    }
    texts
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
