//! `reihe uci`

mod go;
mod options;
mod thinking;

use std::io;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use reihe::Game;
use reihe::ai::Computer;
use reihe::chess::{Chess, Position};

use crate::terminal::lines::lines;
use go::Go;
use options::Options;
use thinking::{Thinking, say};

const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];
/// From this halfmove clock on, a draw can be claimed.
const FIFTY_MOVES: u32 = 100;

/// Be a chess engine for programs that speak UCI, such as Cute Chess and Arena
///
/// To try it, type `position startpos moves e2e4` and `go movetime 1000`.
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut engine = Engine {
            game: Some(Chess::new()),
            options: Options::default(),
            computer: None,
            thinking: None,
        };
        for line in lines(io::stdin().lock()) {
            let line = line?;
            let words = Vec::from_iter(line.split_whitespace());
            // The protocol says to skip unknown words.
            let start = words.iter().position(|word| COMMANDS.contains(word));
            match &words[start.unwrap_or(0)..] {
                ["quit", ..] => return engine.stop().map(|()| ExitCode::SUCCESS),
                words => engine
                    .obey(words)
                    .or_else(|error| say(&format!("info string error: {error:#}")))?,
            }
        }
        // A script's last search runs to its end, unless it has none.
        engine.thinking.iter().for_each(Thinking::stop_if_endless);
        engine.wait().map(|()| ExitCode::SUCCESS)
    }
}

struct Engine {
    /// `None` after a faulty `position`, so that no move is given for an earlier one.
    game: Option<Chess>,
    options: Options,
    /// Kept from move to move for its table. While it thinks, its thread has it.
    computer: Option<Computer<Chess>>,
    thinking: Option<Thinking>,
}

impl Engine {
    fn obey(&mut self, words: &[&str]) -> Result<()> {
        match words {
            [] | ["debug" | "register", ..] => {}
            ["uci", ..] => {
                let version = env!("CARGO_PKG_VERSION");
                say(&format!(
                    "id name reihe {version}\nid author the reihe project"
                ))?;
                say(&format!("{}\nuciok", Options::describe()))?;
            }
            ["isready", ..] => say("readyok")?,
            ["stop", ..] => self.stop()?,
            ["ponderhit", ..] => self.thinking.iter().for_each(Thinking::start_clock),
            ["ucinewgame", ..] => {
                self.stop()?;
                self.computer = None;
            }
            ["setoption", rest @ ..] => {
                self.stop()?;
                if self.options.set(rest)? {
                    self.computer = None;
                }
            }
            ["position", rest @ ..] => {
                self.game = None;
                self.game = Some(position(rest)?);
            }
            ["go", rest @ ..] => {
                self.thinking.iter().for_each(Thinking::stop_if_endless);
                self.wait()?;
                if let Err(error) = self.go(rest) {
                    // The window waits for an answer in any case.
                    say(&format!("info string error: {error:#}\nbestmove 0000"))?;
                }
            }
            [unknown, ..] => bail!("there is no command {unknown:?}"),
        }
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        let game = self.game.clone().context("the last position was refused")?;
        let go = Go::parse(words, &game, &self.options)?;
        let computer = (self.computer.take()).unwrap_or_else(|| self.options.computer(&game));
        self.thinking = Some(Thinking::start(computer, game, go));
        Ok(())
    }

    fn stop(&mut self) -> Result<()> {
        self.thinking.iter().for_each(Thinking::stop);
        self.wait()
    }

    fn wait(&mut self) -> Result<()> {
        if let Some(thinking) = self.thinking.take() {
            self.computer = Some(thinking.join()?);
        }
        Ok(())
    }
}

/// Reads `startpos` or `fen FEN`, and any `moves`. Draws are for the manager to judge, so play goes on
/// after one.
fn position(words: &[&str]) -> Result<Chess> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let start = parts.next().unwrap_or_default();
    let start = match start.iter().position(|&word| word == "fen") {
        Some(at) => start[at + 1..start.len().min(at + 7)].join(" ").parse()?,
        None if start.contains(&"startpos") => Position::new(),
        None => bail!("a position is `startpos` or `fen` with a FEN"),
    };
    let mut game = Chess::from_position(start);
    for &word in parts.next().unwrap_or_default() {
        let mv = word.parse()?;
        if game.play(mv).is_err() {
            let mut position = game.position().clone();
            position.play(mv).with_context(|| word.to_owned())?;
            game = Chess::from_position(position);
        }
    }
    if game.outcome().is_none() {
        return Ok(game);
    }
    // Without its repetitions and with a lower clock, only a dead position is still drawn.
    let (fen, clock) = (
        game.position().to_string(),
        game.position().halfmove_clock(),
    );
    let fields = Vec::from_iter(fen.split(' ').take(4)).join(" ");
    Ok(Chess::from_fen(&format!(
        "{fields} {} 1",
        clock.min(FIFTY_MOVES)
    ))?)
}
