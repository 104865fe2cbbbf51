//! A position with numbered stones, as SVG.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt::{self, Write};

use super::{Cursor, Mark, Record};
use crate::game::{Game, Player};
use crate::gomoku::{Cell, Rules};

/// The distance between two lines, in pixels. The other lengths suit it.
const PITCH: usize = 40;
const MARGIN: usize = 52;
const RADIUS: usize = 19;
const TEXT_LINE: usize = 22;

const WOOD: &str = "#e8c27a";
const INK: &str = "#3a2c14";
const SIGN: &str = "#0b46b5";
const LAST: &str = "#e02424";
/// Each player's stone, and what is written on it. After the last they repeat.
const STONES: [(&str, &str); 6] = [
    ("#1b1b1b", "#fff"),
    ("#fafafa", "#111"),
    ("#2563c9", "#fff"),
    ("#2c8547", "#fff"),
    ("#8b3fb8", "#fff"),
    ("#f2901d", "#111"),
];

/// A board on which each move's stone has its number. It displays as an SVG file.
///
/// Set-up stones have no number, and the last move has a red ring. Passes, and moves on taken
/// cells, are listed below the board. Where stones leave the board, it shows those that are left.
///
/// ```
/// use reihe::record::{Diagram, Format};
///
/// let record = Format::Moves.read_first("h8 i9 j10", None)?;
/// let svg = Diagram::from(&record).with_caption("White to move").to_string();
/// assert!(svg.starts_with("<svg") && svg.contains(">3</text>"));
/// # Ok::<(), reihe::record::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Diagram {
    rules: Rules,
    points: BTreeMap<Cell, Point>,
    last: Option<Cell>,
    /// The moves that have no stone of their own.
    unplaced: Vec<String>,
    caption: String,
}

/// A label hides a mark, and a mark a number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Point {
    stone: Option<Player>,
    number: Option<usize>,
    mark: Option<Mark>,
    label: Option<String>,
}

impl From<&Record> for Diagram {
    /// All its moves, legal or not.
    fn from(record: &Record) -> Self {
        let rules = record.rules();
        let mut diagram = Self {
            rules,
            points: BTreeMap::new(),
            last: None,
            unplaced: Vec::new(),
            caption: String::new(),
        };
        if rules.removes_stones() {
            return diagram.with_last_position(record);
        }
        for (cell, owner) in record.0.start().stones() {
            diagram.point(cell).stone = Some(owner);
        }
        for (number, (player, cell)) in (1..).zip(record.plies()) {
            diagram.last = cell.filter(|cell| !diagram.points.contains_key(cell));
            if let Some(cell) = diagram.last {
                let point = diagram.point(cell);
                (point.stone, point.number) = (Some(player), Some(number));
            } else {
                let name = cell.map_or("pass".into(), |cell| rules.cell_name(cell));
                diagram.unplaced.push(format!("{number}: {name}"));
            }
        }
        diagram
    }
}

impl<G: Game> From<&Cursor<G>> for Diagram {
    /// The line up to its place, with that node's marks and labels.
    fn from(cursor: &Cursor<G>) -> Self {
        let mut diagram = Self::from(&cursor.line());
        for (cell, mark) in cursor.node().marks() {
            diagram.point(cell).mark = Some(mark);
        }
        for (cell, text) in cursor.node().labels() {
            diagram.point(cell).label = Some(shortened(text, 5));
        }
        diagram
    }
}

impl Diagram {
    /// Adds a line of text below the board. What does not fit there is cut off.
    pub fn with_caption(mut self, text: &str) -> Self {
        self.caption = text.into();
        self
    }

    /// The stones that are left. Where columns fall, a cell does not tell its disc's number.
    fn with_last_position(mut self, record: &Record) -> Self {
        let replay = record.replay();
        let (rules, game) = (self.rules, replay.game());
        for cell in rules.all_cells().filter(|&cell| game.stone(cell).is_some()) {
            self.point(cell).stone = game.stone(cell);
        }
        let has_popped = game.history().any(|mv| rules.is_pop(mv));
        for (number, cell) in (1..).zip(game.history()).filter(|_| !has_popped) {
            self.points
                .entry(cell)
                .and_modify(|it| it.number = Some(number));
        }
        self.last = game.history().next_back();
        self
    }

    fn point(&mut self, cell: Cell) -> &mut Point {
        self.points.entry(cell).or_default()
    }

    fn draw_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, cols) = (self.rules.rows(), self.rules.cols());
        let (right, bottom) = (pixel(cols - 1), pixel(rows - 1));
        write!(f, r#"<path stroke="{INK}" stroke-linecap="square" d=""#)?;
        (0..rows).try_for_each(|row| write!(f, "M{MARGIN} {}H{right}", pixel(row)))?;
        (0..cols).try_for_each(|col| write!(f, "M{} {MARGIN}V{bottom}", pixel(col)))?;
        writeln!(f, r#""/>"#)?;
        if rows.min(cols) >= 13 {
            let centre = (rows % 2 == 1 && cols % 2 == 1).then_some((rows / 2, cols / 2));
            let corners = [(3, 3), (3, cols - 4), (rows - 4, 3), (rows - 4, cols - 4)];
            for (row, col) in corners.into_iter().chain(centre) {
                circle(f, (pixel(col), pixel(row)), 4, INK, "none", 0)?;
            }
        }
        for row in 0..rows {
            text(
                f,
                (MARGIN - 36, pixel(row)),
                14,
                INK,
                &self.rules.row_name(row),
            )?;
        }
        for col in 0..cols {
            text(
                f,
                (pixel(col), bottom + 35),
                14,
                INK,
                &self.rules.col_name(col),
            )?;
        }
        Ok(())
    }

    fn draw_point(&self, f: &mut fmt::Formatter<'_>, cell: Cell, point: &Point) -> fmt::Result {
        let at = (pixel(cell.col), pixel(cell.row));
        let look = point
            .stone
            .map(|owner| STONES[owner.index() % STONES.len()]);
        match look {
            Some((fill, _)) if self.last == Some(cell) => circle(f, at, RADIUS - 1, fill, LAST, 3)?,
            Some((fill, _)) => circle(f, at, RADIUS, fill, "#111", 1)?,
            // Hides the grid behind a mark or a label.
            None => circle(f, at, 14, WOOD, "none", 0)?,
        }
        let ink = look.map_or(SIGN, |(_, ink)| ink);
        let number = point.number.map(|number| number.to_string());
        match (&point.label, point.mark, &number) {
            (Some(words), ..) | (_, None, Some(words)) => {
                text(f, at, (54 / width(words).max(1)).min(18), ink, words)
            }
            (_, Some(mark), _) => draw_mark(f, at, mark, ink),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unplaced = self.unplaced.join(", ");
        let lines = [&unplaced, &self.caption]
            .into_iter()
            .filter(|it| !it.is_empty());
        let width = pixel(self.rules.cols() - 1) + MARGIN;
        let board_height = pixel(self.rules.rows() - 1) + MARGIN;
        let height = board_height + lines.clone().count() * (TEXT_LINE + 4);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
        )?;
        writeln!(
            f,
            r#"<rect width="{width}" height="{height}" fill="{WOOD}"/>"#
        )?;
        self.draw_board(f)?;
        for (&cell, point) in &self.points {
            self.draw_point(f, cell, point)?;
        }
        for (index, line) in lines.enumerate() {
            let at = (width / 2, board_height + 8 + index * TEXT_LINE);
            text(f, at, 15, INK, &shortened(line, width / 9))?;
        }
        writeln!(f, "</svg>")
    }
}

/// The coordinate of a row's or a column's line.
fn pixel(index: usize) -> usize {
    MARGIN + index * PITCH
}

fn circle(
    f: &mut fmt::Formatter<'_>,
    (x, y): (usize, usize),
    radius: usize,
    fill: &str,
    edge: &str,
    edge_width: usize,
) -> fmt::Result {
    writeln!(
        f,
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="{edge_width}"/>"#
    )
}

fn draw_mark(
    f: &mut fmt::Formatter<'_>,
    (x, y): (usize, usize),
    mark: Mark,
    ink: &str,
) -> fmt::Result {
    let outline = match mark {
        Mark::Circle => return circle(f, (x, y), 9, "none", ink, 2),
        Mark::Cross => "m-8-8 16 16m0-16-16 16",
        Mark::Square => "m-8-8h16v16h-16z",
        Mark::Triangle => "m0-11 10 17h-20z",
    };
    writeln!(
        f,
        r#"<path d="M{x} {y}{outline}" fill="none" stroke="{ink}" stroke-width="2"/>"#
    )
}

/// Centred on a point. It is lowered by hand, as not all programs know `dominant-baseline`.
fn text(
    f: &mut fmt::Formatter<'_>,
    (x, y): (usize, usize),
    size: usize,
    ink: &str,
    words: &str,
) -> fmt::Result {
    let y = y + size * 36 / 100;
    write!(
        f,
        r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}">"#
    )?;
    for c in words.chars() {
        match c {
            '&' => f.write_str("&amp;")?,
            '<' => f.write_str("&lt;")?,
            '>' => f.write_str("&gt;")?,
            // XML has no way to hold most of these.
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => f.write_char(' ')?,
            _ => f.write_char(c)?,
        }
    }
    writeln!(f, "</text>")
}

/// Roughly, in Latin letters. Those of East Asia are twice as wide.
fn width(text: &str) -> usize {
    text.chars().map(char_width).sum()
}

fn char_width(c: char) -> usize {
    1 + usize::from(c >= '\u{2e80}')
}

fn shortened(text: &str, room: usize) -> String {
    if width(text) <= room {
        return text.into();
    }
    let mut used = 0;
    let start = text.chars().take_while(|&c| {
        used += char_width(c);
        used < room
    });
    start.chain(['…']).collect()
}
