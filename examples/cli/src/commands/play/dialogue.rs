//! The loop: show the status, let the computer move or read a line, and pass it to the match.

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result, bail};
use reihe::ai::Limits;
use reihe::play::{Match, MatchError, Status};
use reihe::{AnyGame, Game, Notation, Reason};

use super::board::{self, symbol};
use crate::terminal::{exit::printable, lines::lines};

const COMMANDS: &str = "\
hint    ask the computer for a move
undo    take back your last move
reset   start a new round
quit    leave";

/// What the loop does after a line.
enum Next {
    /// Something has changed, so show it.
    Show(String),
    /// Say this and ask again.
    Ask(String),
    Quit,
}

pub fn run(mut table: Match<AnyGame>, input: impl BufRead, mut out: impl Write) -> Result<()> {
    let mut lines = lines(input);
    show(&mut out, &table.status())?;
    loop {
        let next = if table.status().computer_to_move.is_some() {
            let status = table
                .play_computer()
                .ok()
                .context("the computer has no move")?;
            Next::Show(match (status.outcome, status.game.outcome()) {
                (Some(_), None) => "A draw is claimed".into(),
                _ => last_move(&status),
            })
        } else {
            prompt(&mut out, &table.status())?;
            let Some(line) = lines.next().transpose()? else {
                return Ok(writeln!(out)?);
            };
            obey(&mut table, &line).unwrap_or_else(|error| Next::Ask(format!("Sorry, {error}.")))
        };
        match next {
            Next::Show(news) => {
                writeln!(out, "\n{news}")?;
                show(&mut out, &table.status())?;
            }
            Next::Ask(reply) => writeln!(out, "{}", printable(&reply))?,
            Next::Quit => return Ok(()),
        }
    }
}

fn obey(table: &mut Match<AnyGame>, line: &str) -> Result<Next> {
    let is_over = table.status().outcome.is_some();
    Ok(match line.to_lowercase().as_str() {
        "" => Next::Ask(String::new()),
        "quit" | "q" | "exit" => Next::Quit,
        "no" | "n" if is_over => Next::Quit,
        "yes" | "y" if is_over => next_round(table),
        "reset" => next_round(table),
        "help" | "?" => Next::Ask(format!("{}\n{COMMANDS}", board::help(table.game()))),
        "hint" => {
            let report = table.think(&Limits::none()).context("the game is over")?;
            let name = table.game().move_name(report.best);
            Next::Ask(format!("Hint: {name}, for {}", report.score))
        }
        "undo" => {
            // Back to the last human's move, so that a computer's reply goes with it.
            let human = table.last_human_mover();
            let undone = human.and_then(|human| table.undo_turn(human).ok());
            undone.context("there is nothing to undo")?;
            Next::Show("Taken back".into())
        }
        _ if is_over => bail!("the game is over; answer yes, no or undo"),
        "draw" => {
            table.claim_draw().ok().context("no draw can be claimed")?;
            Next::Show("A draw is claimed".into())
        }
        _ => match table.play(table.game().parse_move(line)?) {
            Ok(status) => Next::Show(last_move(&status)),
            Err(MatchError::Illegal(refusal)) => bail!(table.game().describe_refusal(refusal)),
            Err(error) => bail!("{error}"),
        },
    })
}

fn next_round(table: &mut Match<AnyGame>) -> Next {
    table.next_round();
    Next::Show("A new round".into())
}

/// The board, and after the end the result and the score.
fn show(out: &mut impl Write, status: &Status<AnyGame>) -> io::Result<()> {
    writeln!(out)?;
    board::draw(status, out)?;
    writeln!(out)?;
    let Some(outcome) = status.outcome else {
        return Ok(());
    };
    match outcome.winner() {
        Some(winner) => write!(out, "{} wins", symbol(status, winner))?,
        None => write!(out, "Draw")?,
    }
    if !matches!(outcome.reason(), Reason::Row | Reason::FullBoard) {
        write!(out, " by {}", outcome.reason())?;
    }
    write!(out, "\nScore:")?;
    for (seat, wins) in status.seats.iter().zip(&status.scores.wins) {
        write!(out, " {} {wins},", seat.symbol())?;
    }
    writeln!(out, " drawn {}", status.scores.draws)
}

fn prompt(out: &mut impl Write, status: &Status<AnyGame>) -> io::Result<()> {
    match status.to_move {
        Some(player) => {
            let (name, task) = (symbol(status, player), board::task(status.game));
            write!(out, "{name} to {task} (or help): ")?;
        }
        None => write!(out, "Play again? (yes or no): ")?,
    }
    out.flush()
}

fn last_move(status: &Status<AnyGame>) -> String {
    let mut before = status.game.clone();
    let Some(mv) = before.undo() else {
        return String::new();
    };
    let mover = symbol(status, before.to_move());
    format!("{mover} {}", board::tell(&before, mv))
}
