//! How a row game looks, and how its moves are typed.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Result, anyhow};
use reihe::play::{Seat, Status};
use reihe::{Cell, Gomoku, MoveError, Player};

use super::dialogue::Board;

impl Board for Gomoku {
    fn draw(status: &Status<Self>, out: &mut impl Write) -> io::Result<()> {
        let symbols: Vec<_> = status.seats.iter().map(Seat::symbol).collect();
        draw_board(status.game, &symbols, |_| ".", out)
    }

    /// A cell such as `b2`, or under gravity also a column's letter or number.
    fn parse_move(&self, text: &str) -> Result<Cell> {
        let (rules, text) = (self.rules(), text.to_lowercase());
        let is_cell = text.contains(char::is_alphabetic) && text.contains(char::is_numeric);
        if is_cell || !rules.has_gravity() {
            return Ok(rules.parse_cell(&text)?);
        }
        let landing = self.landing_cell(rules.parse_col(&text)?);
        landing.map_err(|refusal| anyhow!(self.explain(refusal)))
    }

    fn move_name(&self, cell: Cell) -> String {
        self.rules().cell_name(cell)
    }

    fn explain(&self, refusal: MoveError) -> String {
        refusal.describe(self.rules())
    }

    fn help(&self) -> &'static str {
        if self.rules().has_gravity() {
            "d or 4  drop a disc into that column"
        } else {
            "b2      play on that cell"
        }
    }
}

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

fn colour(player: Player) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let colours = [Red, Yellow, Cyan, Green, Magenta, Blue];
    colours[player.index() % colours.len()].on_default().bold()
}
