//! Chess pieces, drawn on a square of 100 by 100.
//!
//! Only convex shapes can be filled, so a piece is several that overlap. All are outlined first
//! and then filled, which leaves the outline of the whole.

use eframe::egui::{Painter, Rect, Shape, Stroke, vec2};
use reihe::chess::{Piece, PieceKind, WHITE};

use crate::theme::rgb;
use Part::{Ball, Dot, Line, Plate};

type Point = (u8, u8);

enum Part {
    Plate(&'static [Point]),
    Ball(Point, u8),
    /// Drawn over the plates and balls, as is a dot.
    Line(Point, Point),
    Dot(Point),
}

#[rustfmt::skip]
const FOOT: &[Part] = &[
    Plate(&[(28, 77), (72, 77), (77, 82), (77, 88), (23, 88), (23, 82)]),
    Line((33, 77), (67, 77)),
];

#[rustfmt::skip]
const fn parts(kind: PieceKind) -> &'static [Part] {
    match kind {
        PieceKind::Pawn => &[
            Ball((50, 32), 12),
            Plate(&[(40, 45), (60, 45), (63, 51), (37, 51)]),
            Plate(&[(46, 40), (54, 40), (64, 79), (36, 79)]),
        ],
        PieceKind::Knight => &[
            Plate(&[(48, 21), (60, 23), (69, 32), (74, 47), (72, 79), (48, 79)]),
            Plate(&[(50, 48), (60, 48), (60, 79), (31, 79), (35, 66)]),
            Plate(&[(41, 22), (54, 23), (56, 42), (29, 58), (22, 56), (18, 49), (30, 31)]),
            Plate(&[(40, 27), (41, 12), (54, 25)]),
            Line((47, 49), (54, 41)),
            Dot((38, 34)),
        ],
        PieceKind::Bishop => &[
            Ball((50, 15), 4),
            Plate(&[(50, 18), (59, 27), (64, 36), (65, 45), (59, 58), (41, 58), (35, 45), (36, 36), (41, 27)]),
            Plate(&[(37, 57), (63, 57), (63, 63), (37, 63)]),
            Plate(&[(43, 60), (57, 60), (64, 79), (36, 79)]),
            Line((58, 29), (49, 43)),
            Line((41, 56), (59, 56)),
        ],
        PieceKind::Rook => &[
            Plate(&[(28, 18), (37, 18), (37, 30), (28, 30)]),
            Plate(&[(45, 18), (55, 18), (55, 30), (45, 30)]),
            Plate(&[(63, 18), (72, 18), (72, 30), (63, 30)]),
            Plate(&[(28, 27), (72, 27), (72, 34), (64, 41), (36, 41), (28, 34)]),
            Plate(&[(37, 36), (63, 36), (67, 79), (33, 79)]),
            Line((37, 41), (63, 41)),
        ],
        PieceKind::Queen => &[
            Ball((17, 30), 4), Ball((33, 20), 4), Ball((50, 16), 4), Ball((67, 20), 4), Ball((83, 30), 4),
            Plate(&[(17, 30), (18, 30), (44, 62), (29, 66)]),
            Plate(&[(32, 20), (34, 20), (49, 62), (34, 62)]),
            Plate(&[(49, 16), (51, 16), (58, 62), (42, 62)]),
            Plate(&[(66, 20), (68, 20), (66, 62), (51, 62)]),
            Plate(&[(82, 30), (83, 30), (71, 66), (56, 62)]),
            Plate(&[(27, 56), (73, 56), (67, 79), (33, 79)]),
            Line((32, 67), (68, 67)),
        ],
        PieceKind::King => &[
            Plate(&[(48, 9), (52, 9), (52, 34), (48, 34)]),
            Plate(&[(41, 16), (59, 16), (59, 20), (41, 20)]),
            Ball((50, 38), 8), Ball((34, 49), 14), Ball((66, 49), 14),
            Plate(&[(40, 42), (60, 42), (77, 57), (67, 79), (33, 79), (23, 57)]),
            Line((43, 39), (50, 52)), Line((57, 39), (50, 52)), Line((50, 51), (50, 67)),
            Line((31, 67), (69, 67)),
        ],
    }
}

pub fn paint_piece(painter: &Painter, piece: Piece, square: Rect) {
    let [fill, edge, detail] = match piece.player {
        WHITE => [0xfbf8f0, 0x25221f, 0x25221f].map(rgb),
        _ => [0x34323a, 0x0e0d10, 0xb9b6c0].map(rgb),
    };
    let unit = square.width() / 100.0;
    let at = |&(x, y): &Point| square.min + vec2(x.into(), y.into()) * unit;
    let outline = (2.4 * unit).max(0.8);
    let parts = || parts(piece.kind).iter().chain(FOOT);
    for part in parts() {
        match part {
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
    for part in parts() {
        painter.add(match part {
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
