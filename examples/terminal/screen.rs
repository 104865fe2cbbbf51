//! What the players see.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use reihe::{Cell, Gomoku, Player, Rules, play::Status};

type Shown<'a> = Status<'a, Gomoku>;

/// The board, and after the end the result and the score.
pub fn show(out: &mut impl Write, status: &Shown) -> io::Result<()> {
    board(out, status)?;
    let Some(outcome) = status.outcome else {
        return Ok(());
    };
    match outcome.winner() {
        Some(winner) => writeln!(out, "{} wins", symbol(status, winner))?,
        None => writeln!(out, "Draw")?,
    }
    write!(out, "Score:")?;
    for (seat, wins) in status.seats.iter().zip(&status.scores.wins) {
        write!(out, " {} {wins},", seat.symbol())?;
    }
    writeln!(out, " drawn {}", status.scores.draws)
}

fn board(out: &mut impl Write, status: &Shown) -> io::Result<()> {
    let rules = status.game.rules();
    let widths = status
        .seats
        .iter()
        .map(|seat| seat.symbol().chars().count());
    let width = widths.max().unwrap_or(1);
    let winning: Vec<_> = status.winning_cells().collect();
    writeln!(out)?;
    for row in 0..rules.rows() {
        write!(out, "{:>2} ", rules.row_name(row))?;
        for cell in (0..rules.cols()).map(|col| Cell::new(row, col)) {
            let (text, style) = match status.game.stone(cell) {
                Some(owner) => (symbol(status, owner), colour(owner)),
                None => (".", Style::new().dimmed()),
            };
            if winning.contains(&cell) {
                let style = style.invert();
                write!(out, "{style}[{text:^width$}]{style:#}")?;
            } else {
                write!(out, " {style}{text:^width$}{style:#} ")?;
            }
        }
        writeln!(out)?;
    }
    write!(out, "   ")?;
    (0..rules.cols()).try_for_each(|col| write!(out, " {:^width$} ", rules.col_name(col)))?;
    writeln!(out, "\n")
}

pub fn prompt(out: &mut impl Write, status: &Shown) -> io::Result<()> {
    match status.to_move {
        Some(player) => write!(out, "{} to move (or help): ", symbol(status, player))?,
        None => write!(out, "Play again? (yes or no): ")?,
    }
    out.flush()
}

pub fn last_move(status: &Shown) -> String {
    let game = status.game;
    let announce = |cell| {
        let mover = symbol(status, game.stone(cell)?);
        Some(format!("{mover} plays {}", game.rules().cell_name(cell)))
    };
    game.history()
        .next_back()
        .and_then(announce)
        .unwrap_or_default()
}

pub fn help(rules: Rules) -> String {
    let moves = if rules.has_gravity() {
        "d or 4  drop a disc into that column"
    } else {
        "b2      play on that cell"
    };
    format!(
        "{moves}\n\
         hint    ask the computer for a move\n\
         undo    take back your last move\n\
         reset   start a new round\n\
         quit    leave"
    )
}

fn symbol<'a>(status: &Shown<'a>, player: Player) -> &'a str {
    status.seats[player.index()].symbol()
}

fn colour(player: Player) -> Style {
    let colours = [AnsiColor::Red, AnsiColor::Yellow];
    colours[player.index() % colours.len()].on_default().bold()
}
