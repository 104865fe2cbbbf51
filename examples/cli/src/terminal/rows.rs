//! A row game's board as lines of text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use reihe::{Cell, Edges, Game, Gomoku, Notation, Player};

/// Draws the stones with a symbol for each player, and the other cells as `free` says.
pub fn draw_board(
    game: &Gomoku,
    symbols: &[&str],
    free: impl Fn(Cell) -> &'static str,
    out: &mut impl Write,
) -> io::Result<()> {
    let rules = game.rules();
    let widths = symbols.iter().map(|symbol| symbol.chars().count());
    let width = widths.fold(rules.col_name(rules.cols() - 1).len(), usize::max);
    let margin = rules.row_name(0).len().max(2);
    let winning: Vec<_> = game.winning_cells().collect();
    let last = game.history().next_back();
    for row in 0..rules.rows() {
        write!(out, "{:>margin$} ", rules.row_name(row))?;
        for cell in (0..rules.cols()).map(|col| Cell::new(row, col)) {
            let (text, style) = match game.stone(cell) {
                Some(owner) => (symbols[owner.index()], colour(owner)),
                None => (free(cell), Style::new().dimmed()),
            };
            if winning.contains(&cell) {
                let style = style.invert();
                write!(out, "{style}[{text:^width$}]{style:#}")?;
            } else {
                let style = if last == Some(cell) {
                    style.underline()
                } else {
                    style
                };
                write!(out, " {style}{text:^width$}{style:#} ")?;
            }
        }
        writeln!(out)?;
    }
    write!(out, "{:margin$} ", "")?;
    (0..rules.cols()).try_for_each(|col| write!(out, " {:^width$} ", rules.col_name(col)))?;
    writeln!(out)
}

/// What the stones do not show: joined edges, captures, and which stones have gone or will go.
pub fn describe_board(game: &Gomoku, symbols: &[&str], out: &mut impl Write) -> io::Result<()> {
    let (rules, symbol) = (game.rules(), |player: Player| symbols[player.index()]);
    match rules.edges() {
        Edges::Cylinder => writeln!(out, "Rows go on across the left and right edges.")?,
        Edges::Wrap => writeln!(out, "Rows go on across all edges.")?,
        _ => {}
    }
    let removed = Vec::from_iter(game.removed().map(|(cell, _)| game.move_name(cell)));
    if !removed.is_empty() && !rules.has_pops() {
        writeln!(out, "Taken off: {}", removed.join(" "))?;
    }
    if let Some(enough) = rules.captures_to_win() {
        let counts =
            Player::all(rules.players()).map(|it| format!("{} {}", symbol(it), game.captured(it)));
        writeln!(
            out,
            "Captured, of {enough}: {}",
            Vec::from_iter(counts).join(", ")
        )?;
    }
    if let Some(cell) = game
        .vanishing(game.to_move())
        .filter(|_| game.outcome().is_none())
    {
        writeln!(out, "With the next move {} vanishes.", game.move_name(cell))?;
    }
    if let Some(player) = game.passed_over().filter(|_| game.outcome().is_none()) {
        writeln!(out, "{} has only fouls left.", symbol(player))?;
    }
    if game.claimable_draw().is_some() {
        writeln!(out, "The board is full, so a draw can be claimed.")?;
    }
    Ok(())
}

fn colour(player: Player) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let colours = [Red, Yellow, Cyan, Green, Magenta, Blue];
    colours[player.index() % colours.len()].on_default().bold()
}
