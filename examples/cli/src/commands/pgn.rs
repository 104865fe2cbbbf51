//! `reihe pgn`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::Result;
use reihe::chess::WHITE;
use reihe::chess::pgn::{Record, Replay};
use reihe::record::{Format, Node};
use serde_json::{Value, json};

use crate::chessboard;
use crate::input::{self, Source, Sources};
use crate::output::{Progress, json_line};
use crate::terminal::{exit::printable, lines::lines};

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
        let is_listing = self.summary || self.json;
        let mut progress = match is_listing {
            true => Progress::unless_watched(None, "games")?,
            false => Progress::hidden(),
        };
        let is_piped = input::is_stdin(&self.source.file);
        let sources = Sources {
            files: vec![self.source.file],
            encoding: self.source.encoding,
            rules: None,
            from: Some(Format::Pgn),
        };
        let mut out = anstream::stdout();
        sources.each_game(None, &mut progress, |game, _| {
            let (number, record) = (game.number, Record::try_from(game.tree)?);
            if game.is_partial && (is_listing || record.moves().is_empty()) {
                // It has been reported.
            } else if self.json {
                writeln!(out, "{}", json_line(&to_json(number, &record)))?;
            } else if self.summary {
                let result = record.tag("Result").unwrap_or("*");
                writeln!(out, "{}\t{}\t{result}", record.moves().len(), record.end())?;
            } else if is_piped {
                // The games use up the input, so no keys can come.
                writeln!(out, "{}", heading(number, &record))?;
                show(&mut out, &record.replay(), "End")?;
                writeln!(out)?;
            } else if !watch(&mut out, lines(io::stdin().lock()), number, &record)? {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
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
    let next = record.tree().main_line().nth(ply).into_iter();
    let others = next.flat_map(|node| node.children().skip(1).filter_map(Node::move_name));
    if let others @ [_, ..] = &Vec::from_iter(others)[..] {
        writeln!(out, "Variations: {}", printable(&others.join(", ")))?;
    }
    if ply == record.moves().len() {
        writeln!(out, "Result: {}", record.stated_result())?;
    }
    Ok(())
}
