//! Shows how the games of a record end, or converts them to another format.
//!
//!     cargo run --example replay -- game.psq --to sgf

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::Parser;
use reihe::record::{Format, Record, RulesSource};
use reihe::{Cell, Gomoku, Outcome, Player, Rules};

/// Replays the games of an SGF or psq file, a move list or a Connect Four column string.
#[derive(Parser)]
struct Args {
    /// The record.
    file: PathBuf,
    /// Rules in place of the file's, such as renju or freestyle:20x20. A board size that the file
    /// states still holds.
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// Read it as sgf, psq, moves, moves-from-top or columns [default: as the file shows]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// Print it in one of those formats.
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Print a line per game: its number of moves, a tab, and the winner by replay (1, 2, draw or
    /// none).
    #[arg(long, conflicts_with = "to")]
    summary: bool,
    /// Take only this game of the file, counted from 1.
    #[arg(long, value_name = "NUMBER")]
    game: Option<usize>,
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
    let path = args.file.to_string_lossy();
    let bytes = fs::read(&args.file).with_context(|| format!("cannot read {path}"))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let format = args.from.unwrap_or_else(|| Format::detect(&path, &text));
    let mut games = (1..)
        .zip(format.read(&text, args.rules))
        .filter(|(number, _)| args.game.is_none_or(|wanted| wanted == *number))
        .peekable();
    games
        .peek()
        .with_context(|| format!("{path} has no such game"))?;

    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut status = ExitCode::SUCCESS;
    let mut to_convert = Vec::new();
    for (number, game) in games {
        match game {
            Ok(record) if args.to.is_some() => to_convert.push(record),
            Ok(record) if args.summary => sum_up(&mut out, &record)?,
            Ok(record) => show(&mut out, number, &record)?,
            Err(error) => {
                writeln!(io::stderr(), "error: {path}, game {number}, {error}")?;
                status = ExitCode::FAILURE;
            }
        }
    }
    if let Some(format) = args.to.filter(|_| !to_convert.is_empty()) {
        convert(&mut out, format, &to_convert)?;
    }
    out.flush()?;
    Ok(status)
}

fn convert(out: &mut impl Write, format: Format, records: &[Record]) -> Result<()> {
    let text = format
        .write_lossy(records)
        .with_context(|| match records.len() {
            1 => format!("cannot write the game as {format}"),
            games => format!("cannot write {games} games as {format} (--game picks one)"),
        })?;
    if let Err(loss) = format.write(records) {
        writeln!(io::stderr(), "note: {loss}")?;
    }
    Ok(out.write_all(text.as_bytes())?)
}

fn sum_up(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let winner = match record.replay().outcome() {
        Some(Outcome::Win(winner, _)) => winner.to_string(),
        Some(Outcome::Draw(_)) => "draw".into(),
        None => "none".into(),
    };
    writeln!(out, "{}\t{winner}", record.moves().count())
}

fn show(out: &mut impl Write, number: usize, record: &Record) -> io::Result<()> {
    let (rules, source) = (record.rules(), record.rules_source());
    writeln!(out, "Game {number}: {rules}, {source}")?;
    // The file's own words are quoted, so that they cannot steer the terminal.
    if let Some(stated) = record
        .stated_rules()
        .filter(|_| source != RulesSource::File)
    {
        writeln!(out, "Stated rules: {stated:?}")?;
    }
    for player in Player::all(rules.players()) {
        if let Some(name) = record.name(player) {
            writeln!(out, "Player {player}: {name:?}")?;
        }
    }
    let replay = record.replay();
    draw(out, replay.game())?;
    writeln!(out, "Moves: {}", replay.moves().len())?;
    if let Some(error) = replay.error() {
        writeln!(out, "Stopped at {error}")?;
    }
    match replay.outcome() {
        Some(outcome) => writeln!(out, "Result: {outcome}")?,
        None => writeln!(out, "Result: none on the board")?,
    }
    if let Some(stated) = record.stated_result() {
        writeln!(out, "Stated result: {stated:?}")?;
    }
    writeln!(out)
}

/// The grid with its rows and columns named, and the last move in brackets.
fn draw(out: &mut impl Write, game: &Gomoku) -> io::Result<()> {
    let (rules, last) = (game.rules(), game.history().next_back());
    for (row, values) in game.cells().chunks(rules.cols()).enumerate() {
        write!(out, "{:>4} ", rules.row_name(row))?;
        for (col, &value) in values.iter().enumerate() {
            let mark = match value {
                0 => "_".into(),
                _ if last == Some(Cell::new(row, col)) => format!("({value})"),
                _ => value.to_string(),
            };
            write!(out, "{mark:^3}")?;
        }
        writeln!(out)?;
    }
    let names = (0..rules.cols()).map(|col| format!("{:^3}", rules.col_name(col)));
    writeln!(out, "     {}", names.collect::<String>())
}
