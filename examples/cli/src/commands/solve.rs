//! `reihe solve`

use std::io::{self, IsTerminal};
use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, bail, ensure};
use reihe::ai::{Limits, Score, Solver};
use reihe::{Gomoku, Rules, record::Format};
use serde_json::json;

use crate::input;
use crate::output::{Progress, json_line};
use crate::terminal::lines::lines;

/// Stands for the moves of the empty board, and for the score of a full column.
const NONE: &str = "-";

/// Give the exact score of Connect Four positions
///
/// It reads lines `MOVES` or `MOVES SCORE`, and prints `MOVES SCORE`.
///
/// MOVES are the columns played, from 1 on the left, or - for the empty board. SCORE is for the
/// player to move: 0 is a draw, 1 a win with that player's last stone, 2 a win with the last but
/// one, and so on; a loss is the opponent's score with a minus. A score that is given is checked.
#[derive(clap::Args)]
pub struct Args {
    /// The positions, one a line, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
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
    /// Print a line of JSON per position
    #[arg(long)]
    json: bool,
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

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if !input::is_stdin(&self.file) {
            let text = input::read_numbers(&self.file)?;
            let count = lines(text.as_bytes()).count() as u64;
            return solve_all(
                &self,
                lines(text.as_bytes()),
                Progress::new(Some(count), "lines")?,
            );
        }
        let progress = match io::stdin().is_terminal() {
            true => Progress::hidden(),
            false => Progress::new(None, "lines")?,
        };
        solve_all(&self, lines(io::stdin().lock()), progress)
    }
}

/// Each line is answered before the next is read, so a person or a program can converse.
fn solve_all(
    args: &Args,
    lines: impl Iterator<Item = io::Result<String>>,
    mut progress: Progress,
) -> Result<ExitCode> {
    let mut solver = (Solver::new().threads(args.threads.get())).book(!args.no_book);
    let mut is_empty = true;
    for (number, line) in (1_u64..).zip(lines) {
        let line = line.context("cannot read standard input")?;
        let line = line.split('#').next().unwrap_or_default();
        let fields = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        let fields: Vec<_> = fields.filter(|field| !field.is_empty()).collect();
        if let Some((moves, rest)) = fields.split_first() {
            is_empty = false;
            let fault = match answer(args, &mut solver, moves, rest) {
                Ok(answer) => {
                    progress.print(answer.line(moves, args.json))?;
                    answer.mismatch()
                }
                Err(error) => Some(error.to_string()),
            };
            if let Some(fault) = fault {
                progress.fail(&format!("line {number}: {fault}"));
            }
        }
        progress.advance();
    }
    ensure!(
        !is_empty,
        "the input holds no position; the empty board is written {NONE}"
    );
    Ok(progress.finish())
}

struct Answer {
    score: i32,
    /// The score of each column that is not full, if they were asked for.
    columns: Option<Vec<Option<i32>>>,
    /// The score that the line gives.
    given: Option<i32>,
}

impl Answer {
    fn line(&self, moves: &str, as_json: bool) -> String {
        let Self { score, columns, .. } = self;
        if as_json {
            return json_line(&json!({ "moves": moves, "score": score, "columns": columns }));
        }
        let scores = columns.clone().unwrap_or_else(|| vec![Some(*score)]);
        let words = scores
            .iter()
            .map(|score| score.map_or(NONE.into(), |it| it.to_string()));
        format!("{moves} {}", words.collect::<Vec<_>>().join(" "))
    }

    fn mismatch(&self) -> Option<String> {
        let given = self.given.filter(|&given| given != self.score)?;
        Some(format!("the score is {}, not {given}", self.score))
    }
}

fn answer(args: &Args, solver: &mut Solver, moves: &str, rest: &[&str]) -> Result<Answer> {
    let given: Option<i32> = match rest {
        [] => None,
        [score] => Some(score.parse().context("the score is no whole number")?),
        _ => bail!("expected MOVES or MOVES SCORE, with no gap between the moves"),
    };
    let game = position(args.size, moves)?;
    let (best, columns) = if args.each {
        let ranking = solver.score_moves(&game, &Limits::none())?;
        let mut columns = vec![None; args.size.cols()];
        for &(cell, score) in &ranking {
            columns[cell.col] = Some(value(&game, score));
        }
        (ranking[0].1, Some(columns))
    } else {
        (solver.solve(&game, &Limits::none())?.score, None)
    };
    Ok(Answer {
        score: value(&game, best),
        columns,
        given,
    })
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

fn value(game: &Gomoku, score: Score) -> i32 {
    Solver::value(game, score).expect("a search without limits ends with a proof")
}
