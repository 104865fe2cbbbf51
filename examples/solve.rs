//! Gives the exact score of Connect Four positions, or checks the scores that a file gives.
//!
//!     echo 4453 | cargo run --release --example solve -- --each

use std::{
    fs,
    io::{self, BufRead, IsTerminal, Write},
    num::NonZeroUsize,
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use encoding_rs::UTF_8;
use indicatif::{ProgressBar, ProgressStyle};
use reihe::ai::{Limits, Score, Solver};
use reihe::{Gomoku, Rules, record::Format};

/// Stands for the moves of the empty board, and for the score of a full column.
const NONE: &str = "-";

/// Reads lines `MOVES` or `MOVES SCORE` of Connect Four, and prints `MOVES SCORE`.
///
/// MOVES are the columns played, from 1 on the left, or - for the empty board. SCORE is for the
/// player to move: 0 is a draw, 1 a win with that player's last stone, 2 a win with the last but
/// one, and so on; a loss is the opponent's score with a minus. A score that is given is checked.
#[derive(Parser)]
struct Args {
    /// The positions, one a line [default: standard input]
    file: Option<PathBuf>,
    /// The number of threads that search each position
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// Search even the positions that the opening book has
    #[arg(long)]
    no_book: bool,
    /// The board, of up to 9 columns
    #[arg(long, value_name = "ROWSxCOLS", default_value = "6x7", value_parser = parse_size)]
    size: Rules,
    /// Print the score of a move in each column instead, or - where it is full
    #[arg(long)]
    each: bool,
}

fn parse_size(text: &str) -> Result<Rules> {
    let (rows, cols) = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| rows.trim().parse().ok().zip(cols.trim().parse().ok()))
        .context("expected rows and columns, such as 6x7")?;
    ensure!(cols <= 9, "a move is one digit, so 9 columns are the most");
    let rules = Rules::connect_four().with_size(rows, cols)?;
    // A board that is too large is refused here, and not on every line.
    Solver::new().solve(&Gomoku::with_rules(rules), &Limits::none().nodes(0))?;
    Ok(rules)
}

fn main() -> ExitCode {
    run(&Args::parse()).unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
            eprintln!("error: {error:#}");
        }
        ExitCode::FAILURE
    })
}

fn run(args: &Args) -> Result<ExitCode> {
    let decode = |bytes: Vec<u8>| UTF_8.decode(&bytes).0.into_owned();
    let Some(path) = &args.file else {
        // Each line is answered before the next is read, so a person or a program can converse.
        let progress = match io::stdin().is_terminal() {
            true => ProgressBar::hidden(),
            false => progress_bar(ProgressBar::no_length(), "{spinner} {pos} lines, {elapsed}")?,
        };
        let lines = io::stdin().lock().split(b'\n');
        return solve_all(args, lines.map(|line| line.map(decode)), &progress);
    };
    let text = decode(fs::read(path).with_context(|| format!("cannot read {}", path.display()))?);
    let progress = ProgressBar::new(text.lines().count() as u64);
    let progress = progress_bar(progress, "{wide_bar} {pos}/{len} lines, {elapsed}")?;
    solve_all(args, text.lines().map(|line| Ok(line.into())), &progress)
}

/// It draws only if standard error is a terminal.
fn progress_bar(bar: ProgressBar, template: &str) -> Result<ProgressBar> {
    bar.set_style(ProgressStyle::with_template(template)?);
    bar.enable_steady_tick(Duration::from_millis(200));
    Ok(bar)
}

fn solve_all(
    args: &Args,
    lines: impl Iterator<Item = io::Result<String>>,
    progress: &ProgressBar,
) -> Result<ExitCode> {
    let threads = args.threads.get();
    let mut solver = Solver::new().threads(threads).book(!args.no_book);
    let (mut status, mut is_empty) = (ExitCode::SUCCESS, true);
    for (number, line) in (1_u64..).zip(progress.wrap_iter(lines)) {
        let line = line.context("cannot read standard input")?;
        let fields = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        let fields: Vec<_> = fields.filter(|field| !field.is_empty()).collect();
        let Some((moves, rest)) = fields.split_first() else {
            continue;
        };
        is_empty = false;
        let fault = match answer(args, &mut solver, moves, rest) {
            Ok(Answer { scores, mismatch }) => {
                progress.suspend(|| writeln!(io::stdout(), "{moves} {scores}"))?;
                mismatch
            }
            Err(error) => Some(error.to_string()),
        };
        if let Some(fault) = fault {
            progress.suspend(|| writeln!(io::stderr(), "error: line {number}: {fault}"))?;
            status = ExitCode::FAILURE;
        }
    }
    ensure!(
        !is_empty,
        "the input holds no position; the empty board is written {NONE}"
    );
    Ok(status)
}

struct Answer {
    scores: String,
    /// How the score differs from the one that the line gives.
    mismatch: Option<String>,
}

fn answer(args: &Args, solver: &mut Solver, moves: &str, rest: &[&str]) -> Result<Answer> {
    let given: Option<i32> = match rest {
        [] => None,
        [score] => Some(score.parse().context("the score is no whole number")?),
        _ => bail!("expected MOVES or MOVES SCORE, with no gap between the moves"),
    };
    let game = position(args.size, moves)?;
    let (best, scores) = if args.each {
        let ranking = solver.score_moves(&game, &Limits::none())?;
        let mut columns = vec![NONE.to_string(); args.size.cols()];
        for &(cell, score) in &ranking {
            columns[cell.col] = number(&game, score).to_string();
        }
        (number(&game, ranking[0].1), columns.join(" "))
    } else {
        let best = number(&game, solver.solve(&game, &Limits::none())?.score);
        (best, best.to_string())
    };
    let mismatch = given
        .filter(|&given| given != best)
        .map(|given| format!("the score is {best}, not {given}"));
    Ok(Answer { scores, mismatch })
}

fn position(rules: Rules, moves: &str) -> Result<Gomoku> {
    if moves == NONE {
        return Ok(Gomoku::with_rules(rules));
    }
    let record = Format::Columns.read_first(moves, Some(rules));
    let replay = record.map_err(|error| error.kind().clone())?.replay();
    match replay.error() {
        Some(error) => bail!("{error}"),
        None => Ok(replay.into_game()),
    }
}

/// The stones that the winner has to spare, plus 1.
fn number(game: &Gomoku, score: Score) -> i32 {
    let free = game.cells().len() - game.history().len();
    let spare = |plies: u32| (free as i32 - plies as i32) / 2 + 1;
    match score {
        Score::Win { plies } => spare(plies),
        Score::Draw => 0,
        Score::Loss { plies } => -spare(plies),
        Score::Estimate(_) => unreachable!("a search without limits ends with a proof"),
    }
}
