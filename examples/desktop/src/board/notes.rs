//! What a study writes on a board: a file's marks and labels, and the computer's lines.

use std::fmt;

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use reihe::Player;

use super::look::{Look, Symbol};
use crate::theme;

/// So much of a label has room on a cell.
const LONGEST_LABEL: usize = 4;

pub enum Note {
    Mark(Symbol),
    Label(String),
    /// One of several stored moves, with its player.
    Variation(Player),
    /// The first move of a line of the computer's, with the line's letter and its value.
    Candidate(Color32, char, String),
    /// A later move of a line, with its player and its number.
    LineMove(Player, usize),
    /// A ring round the last move, or where it should have gone, with the words for it.
    Verdict(Color32, String),
}

impl Note {
    /// Paints it on a cell that may hold a `stone`.
    pub fn paint(&self, painter: &Painter, cell: Rect, look: Look, stone: Option<Player>) {
        // A symbol or a piece would be lost under what is written on it.
        if look == Look::Pieces || (stone.is_some() && matches!(look, Look::Symbols(_))) {
            return self.paint_beside(painter, cell);
        }
        let (centre, side) = (cell.center(), cell.width());
        let width = (side * 0.1).clamp(2.0, 6.0);
        let ink = match (look, stone) {
            (Look::Discs { .. } | Look::Stones { .. }, Some(player)) => look.ink(player),
            (Look::Stones { .. }, None) => theme::BACKGROUND,
            _ => theme::TEXT,
        };
        // The board's lines would run through what is written on a crossing.
        let clear = || {
            if let (Look::Stones { .. }, None) = (look, stone) {
                painter.circle_filled(centre, side * 0.42, look.ground());
            }
        };
        match self {
            Self::Mark(symbol) => {
                clear();
                symbol.paint(painter, cell.shrink(side * 0.08), ink);
            }
            Self::Label(text) => {
                clear();
                write(painter, cell, text, ink);
            }
            Self::Variation(player) => {
                painter.circle_stroke(centre, side * 0.42, (width * 0.7, look.colour(*player)));
            }
            Self::LineMove(player, number) => {
                clear();
                let colour = look.colour(*player);
                painter.circle(
                    centre,
                    side * 0.38,
                    colour.gamma_multiply(0.65),
                    (1.0, colour),
                );
                write(
                    painter,
                    cell.shrink(side * 0.04),
                    &number.to_string(),
                    look.ink(*player),
                );
            }
            Self::Candidate(colour, letter, value) => {
                painter.circle(centre, side * 0.47, *colour, (1.0, theme::BACKGROUND));
                let half = |down: f32| cell.shrink(side * 0.12).translate(vec2(0.0, side * down));
                write(painter, half(-0.19), &letter.to_string(), theme::BACKGROUND);
                write(painter, half(0.19), value, theme::BACKGROUND);
            }
            Self::Verdict(colour, _) => {
                painter.circle_stroke(centre, side * 0.5 - width, (width, *colour));
            }
        }
    }

    /// As a badge in the cell's corner.
    fn paint_beside(&self, painter: &Painter, cell: Rect) {
        let side = (cell.width() * 0.4).min(36.0);
        let badge = Rect::from_min_size(cell.right_top() - vec2(side, 0.0), vec2(side, side));
        let disc = |colour| _ = painter.circle_filled(badge.center(), side * 0.48, colour);
        match self {
            Self::Mark(symbol) => {
                disc(theme::BLUE);
                symbol.paint(painter, badge, Color32::WHITE);
            }
            Self::Label(text) => {
                disc(theme::BLUE);
                write(painter, badge, text, Color32::WHITE);
            }
            Self::Candidate(colour, letter, _) => {
                disc(*colour);
                write(painter, badge, &letter.to_string(), theme::BACKGROUND);
            }
            Self::Verdict(colour, _) => {
                painter.rect_stroke(cell.shrink(2.0), 6, (3.0, *colour), StrokeKind::Inside);
            }
            Self::Variation(_) | Self::LineMove(..) => {}
        }
    }
}

/// The accessibility label.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mark(symbol) => write!(f, "marked {}", symbol.name()),
            Self::Label(text) => write!(f, "labelled {text}"),
            Self::Variation(_) => f.write_str("variation"),
            Self::Candidate(_, letter, value) => write!(f, "candidate {letter} {value}"),
            Self::LineMove(_, number) => write!(f, "move {number} of the line"),
            Self::Verdict(_, words) => f.write_str(words),
        }
    }
}

/// As large as the cell allows.
pub fn write(painter: &Painter, cell: Rect, text: &str, ink: Color32) {
    let text = String::from_iter(text.chars().take(LONGEST_LABEL));
    let size = cell.width() * 0.6_f32.min(1.25 / text.chars().count() as f32);
    let font = FontId::proportional(size.round().clamp(6.0, 40.0));
    painter.text(cell.center(), Align2::CENTER_CENTER, text, font, ink);
}

pub fn paint_arrow(painter: &Painter, from: Pos2, to: Pos2, width: f32, colour: Color32) {
    let along = (to - from).normalized() * width;
    let (neck, wing) = (to - along * 2.4, along.rot90() * 1.4);
    painter.line_segment([from + along * 1.5, neck], (width, colour));
    let head = vec![to, neck - wing, neck + wing];
    painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
}
