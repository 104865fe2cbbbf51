//! `reihe pgn`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use reihe::chess::WHITE;
use reihe::chess::pgn::{self, Record, Replay};
use serde_json::{Value, json};

use crate::chessboard;
use crate::input::{self, Source, Text};
use crate::output::{Progress, json_line};
use crate::terminal::lines::lines;

const KEYS: &str =
    "Enter: forward, b: back, s: start, e: end, a number: that ply, g: next game, q: quit";

/// Step through the chess games of a PGN file, or sum them up
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Print a line per game: plies, final FEN and result tag, separated by tabs.
    #[arg(long)]
    summary: bool,
    /// Print a line of JSON per game.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let Text { name, text } = self.source.read(pgn::MAX_TEXT_LEN)?;
        let mut games = pgn::read(&text).peekable();
        ensure!(games.peek().is_some(), "{name} holds no game");

        let is_listing = self.summary || self.json;
        let mut progress = match is_listing {
            true => Progress::unless_watched(None, "games")?,
            false => Progress::hidden(),
        };
        let (mut out, mut keys) = (anstream::stdout(), lines(io::stdin().lock()));
        for (number, game) in (1..).zip(games) {
            progress.advance();
            if let Err(error) = &game {
                progress.fail(&format!("{name}, game {number}, {error}"));
            }
            let record = match game {
                Ok(record) => record,
                Err(error) if is_listing || error.partial().moves().is_empty() => continue,
                Err(error) => error.partial().clone(),
            };
            if self.json {
                writeln!(out, "{}", json_line(&to_json(number, &record)))?;
            } else if self.summary {
                let result = record.tag("Result").unwrap_or("*");
                writeln!(out, "{}\t{}\t{result}", record.moves().len(), record.end())?;
            } else if input::is_stdin(&self.source.file) {
                // The games have used up the input, so no keys can come.
                writeln!(out, "{}", heading(number, &record))?;
                show(&mut out, &record.replay(), "End")?;
                writeln!(out)?;
            } else if !watch(&mut out, &mut keys, number, &record)? {
                break;
            }
        }
        Ok(progress.finish())
    }
}

fn to_json(number: usize, record: &Record) -> Value {
    json!({
        "game": number,
        "tags": record.tags().collect::<BTreeMap<_, _>>(),
        "moves": record.move_list().map(|mv| mv.san).collect::<Vec<_>>(),
        "fen": record.end().to_string(),
        "result": record.stated_result().to_string(),
    })
}

fn heading(number: usize, record: &Record) -> String {
    let [white, black, event] =
        ["White", "Black", "Event"].map(|name| record.tag(name).unwrap_or("?"));
    format!("Game {number}: {white} - {black}, {event}")
}

/// Lets the user step through one game, and returns whether to go on to the next.
fn watch(
    out: &mut impl Write,
    keys: impl Iterator<Item = io::Result<String>>,
    number: usize,
    record: &Record,
) -> io::Result<bool> {
    writeln!(out, "{}\n{KEYS}", heading(number, record))?;
    let mut titles = vec!["Start".to_string()];
    titles.extend(record.move_list().map(|mv| mv.to_string()));

    let mut replay = record.replay();
    replay.seek(0);
    show(out, &replay, &titles[0])?;
    for line in keys {
        let ply = match line?.to_lowercase().as_str() {
            "" | "n" => Some(replay.ply() + 1),
            "b" => Some(replay.ply().saturating_sub(1)),
            "s" => Some(0),
            "e" => Some(usize::MAX),
            "g" => return Ok(true),
            "q" => break,
            other => other.parse().ok(),
        };
        if let Some(ply) = ply {
            replay.seek(ply);
            show(out, &replay, &titles[replay.ply()])?;
        } else {
            writeln!(out, "{KEYS}")?;
        }
    }
    Ok(false)
}

fn show(out: &mut impl Write, replay: &Replay, title: &str) -> io::Result<()> {
    let (record, ply) = (replay.record(), replay.ply());
    writeln!(out, "\n{title} (ply {ply} of {})", record.moves().len())?;
    chessboard::draw(out, replay.position(), WHITE, replay.captured())?;
    if let Some(seconds) = record.clock(ply).map(|clock| clock.as_secs()) {
        writeln!(out, "Clock: {}:{:02}", seconds / 60, seconds % 60)?;
    }
    if let Some(comment) = record.comment(ply) {
        writeln!(out, "{comment}")?;
    }
    if ply == record.moves().len() {
        writeln!(out, "Result: {}", record.stated_result())?;
    }
    Ok(())
}
