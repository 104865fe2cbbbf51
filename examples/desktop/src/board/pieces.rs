//! Chess pieces, from the crate's figures.

use eframe::egui::{Painter, Rect, Shape, Stroke, vec2};
use reihe::chess::{
    Part::{Ball, Dot, Line, Plate},
    Piece, WHITE,
};

use crate::theme::rgb;

pub fn paint_piece(painter: &Painter, piece: Piece, square: Rect) {
    let [fill, edge, detail] = match piece.player {
        WHITE => [0xfbf8f0, 0x25221f, 0x25221f].map(rgb),
        _ => [0x34323a, 0x0e0d10, 0xb9b6c0].map(rgb),
    };
    let unit = square.width() / 100.0;
    let at = |&(x, y): &(u8, u8)| square.min + vec2(x.into(), y.into()) * unit;
    let outline = (2.4 * unit).max(0.8);
    for part in piece.kind.figure() {
        match &part {
            // Lines with round ends, as the corners of a closed line would grow into spikes.
            Plate(corners) => {
                for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    painter.line(vec![at(from), at(to)], Stroke::new(2.0 * outline, edge));
                    painter.circle_filled(at(from), outline, edge);
                }
            }
            Ball(centre, radius) => {
                painter.circle_filled(at(centre), f32::from(*radius) * unit + outline, edge);
            }
            Line(..) | Dot(_) => {}
        }
    }
    for part in piece.kind.figure() {
        painter.add(match &part {
            Plate(corners) => {
                Shape::convex_polygon(corners.iter().map(at).collect(), fill, Stroke::NONE)
            }
            Ball(centre, radius) => {
                Shape::circle_filled(at(centre), f32::from(*radius) * unit, fill)
            }
            Line(from, to) => Shape::line(vec![at(from), at(to)], Stroke::new(2.0 * unit, detail)),
            Dot(centre) => Shape::circle_filled(at(centre), 2.5 * unit, detail),
        });
    }
}
