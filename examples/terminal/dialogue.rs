//! The loop: show the status, let the computer move or read a line, and pass it to the match.

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result, anyhow, bail};
use reihe::{
    Cell, Gomoku,
    ai::Limits,
    play::{Match, MatchError},
};

use super::screen;

/// What the loop does after a line.
enum Next {
    /// Something has changed, so show it.
    Show(String),
    /// Say this and ask again.
    Ask(String),
    Quit,
}

pub fn run(mut table: Match<Gomoku>, input: impl BufRead, mut out: impl Write) -> io::Result<()> {
    let mut lines = input.split(b'\n');
    screen::show(&mut out, &table.status())?;
    loop {
        let next = if table.status().computer_to_move.is_some() {
            let status = table.play_computer().map_err(io::Error::other)?;
            Next::Show(screen::last_move(&status))
        } else {
            screen::prompt(&mut out, &table.status())?;
            let Some(line) = lines.next().transpose()? else {
                return writeln!(out);
            };
            let (line, ..) = encoding_rs::UTF_8.decode(&line);
            obey(&mut table, &line).unwrap_or_else(|error| Next::Ask(format!("Sorry, {error}.")))
        };
        match next {
            Next::Show(news) => {
                writeln!(out, "\n{news}")?;
                screen::show(&mut out, &table.status())?;
            }
            Next::Ask(reply) => writeln!(out, "{reply}")?,
            Next::Quit => return Ok(()),
        }
    }
}

fn obey(table: &mut Match<Gomoku>, line: &str) -> Result<Next> {
    let (rules, is_over) = (table.game().rules(), table.status().outcome.is_some());
    Ok(match line.trim().to_lowercase().as_str() {
        "" => Next::Ask(String::new()),
        "quit" | "q" | "exit" => Next::Quit,
        "no" | "n" if is_over => Next::Quit,
        "yes" | "y" if is_over => next_round(table),
        "reset" => next_round(table),
        "help" | "?" => Next::Ask(screen::help(rules)),
        "hint" => {
            let report = table.think(&Limits::none()).context("the game is over")?;
            let cell = rules.cell_name(report.best);
            Next::Ask(format!("Hint: {cell}, for {}", report.score))
        }
        "undo" => {
            // Back to the last human's move, so that a computer's reply goes with it.
            let human = table
                .last_human_mover()
                .context("there is nothing to undo")?;
            table.undo_turn(human)?;
            Next::Show("Taken back".into())
        }
        _ if is_over => bail!("the game is over; answer yes, no or undo"),
        text => match table.play(parse_move(table.game(), text)?) {
            Ok(status) => Next::Show(screen::last_move(&status)),
            Err(MatchError::Illegal(error)) => bail!(error.describe(rules)),
            Err(error) => bail!(error),
        },
    })
}

fn next_round(table: &mut Match<Gomoku>) -> Next {
    table.next_round();
    Next::Show("A new round".into())
}

/// A cell such as `b2`, or under gravity also a column's letter or number.
pub fn parse_move(game: &Gomoku, text: &str) -> Result<Cell> {
    let rules = game.rules();
    let is_cell = text.contains(char::is_alphabetic) && text.contains(char::is_numeric);
    if is_cell || !rules.has_gravity() {
        return Ok(rules.parse_cell(text)?);
    }
    let landing = game.landing_cell(rules.parse_col(text)?);
    landing.map_err(|error| anyhow!(error.describe(rules)))
}
