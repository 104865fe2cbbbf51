//! Steps through the chess games of a PGN file, or sums them up.
//!
//!     cargo run --features chess --example pgn -- games.pgn

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use reihe::chess::{
    Position, Square,
    pgn::{self, Record, Replay},
};

const KEYS: &str =
    "Enter: forward, b: back, s: start, e: end, a number: that ply, g: next game, q: quit";

/// Steps through the chess games of a PGN file.
#[derive(Parser)]
struct Args {
    /// A PGN file with one game or more.
    file: PathBuf,
    /// Print a line per game: plies, final FEN and result tag, separated by tabs.
    #[arg(long)]
    summary: bool,
}

fn main() -> ExitCode {
    let closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    run(&Args::parse()).unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(closed_pipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(args: &Args) -> Result<ExitCode> {
    let path = args.file.display();
    let bytes = fs::read(&args.file).with_context(|| format!("cannot read {path}"))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let mut games = pgn::read(&text).peekable();
    ensure!(games.peek().is_some(), "{path} holds no game");

    let mut out = io::stdout().lock();
    let mut status = ExitCode::SUCCESS;
    for (number, game) in (1..).zip(games) {
        if let Err(error) = &game {
            writeln!(io::stderr(), "error: {path}, game {number}, {error}")?;
            status = ExitCode::FAILURE;
        }
        let record = match game {
            Ok(record) => record,
            Err(error) if args.summary || error.partial().moves().is_empty() => continue,
            Err(error) => error.partial().clone(),
        };
        if args.summary {
            let result = record.tag("Result").unwrap_or("*");
            writeln!(out, "{}\t{}\t{result}", record.moves().len(), record.end())?;
        } else if !watch(&mut out, number, &record)? {
            break;
        }
    }
    Ok(status)
}

/// Lets the user step through one game, and returns whether to go on to the next.
fn watch(out: &mut impl Write, number: usize, record: &Record) -> io::Result<bool> {
    let [white, black, event] =
        ["White", "Black", "Event"].map(|name| record.tag(name).unwrap_or("?"));
    writeln!(out, "Game {number}: {white} - {black}, {event}\n{KEYS}")?;
    let mut titles = vec!["Start".to_string()];
    titles.extend(record.move_list().map(|mv| mv.to_string()));

    let mut replay = record.replay();
    replay.seek(0);
    show(out, &replay, &titles[0])?;
    for line in io::stdin().lines() {
        let ply = match line?.trim().to_lowercase().as_str() {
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
    draw(out, replay.position())?;
    let captured: String = replay.captured().map(|piece| piece.to_string()).collect();
    if !captured.is_empty() {
        writeln!(out, "Captured: {captured}")?;
    }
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

fn draw(out: &mut impl Write, position: &Position) -> io::Result<()> {
    for rank in (0..8).rev() {
        write!(out, "{} ", rank + 1)?;
        for square in Square::all().filter(|square| square.rank() == rank) {
            match position.piece_at(square) {
                Some(piece) => write!(out, " {piece}")?,
                None => write!(out, " .")?,
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "   a b c d e f g h")
}
