//! The pieces' shapes, and a position as SVG.

use alloc::string::String;
use core::fmt::{self, Write};

use super::{Chess, Piece, PieceKind, Square, WHITE};
use Part::{Ball, Dot, Line, Plate};

/// From the top left of a square of 100 by 100.
type Point = (u8, u8);

/// A convex part of a piece's [figure](PieceKind::figure).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A polygon with these corners.
    Plate(&'static [Point]),
    /// A disc with this centre and radius.
    Ball(Point, u8),
    /// A thin line, which is drawn over the plates and balls.
    Line(Point, Point),
    /// A small dot, likewise.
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

impl PieceKind {
    /// Its shape on a square of 100 by 100. Outline all plates and balls first and then fill them,
    /// which leaves the outline of the whole.
    pub fn figure(self) -> impl Iterator<Item = Part> + Clone {
        parts(self).iter().chain(FOOT).copied()
    }
}

impl Chess {
    /// The position as an SVG file, seen from White's side, with the last move marked.
    ///
    /// ```
    /// assert_eq!(reihe::chess::Chess::new().to_svg().matches("<g ").count(), 32);
    /// ```
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        // A string takes all that is written.
        _ = self.draw(&mut svg);
        svg
    }

    fn draw(&self, svg: &mut String) -> fmt::Result {
        svg.push_str(r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400" "#);
        svg.push_str(r#"viewBox="0 0 800 800" font-family="sans-serif" font-size="20">"#);
        let last = self.history().next_back();
        for square in Square::all() {
            let (x, y) = (100 * square.file(), 700 - 100 * square.rank());
            let has_moved = last.is_some_and(|mv| mv.from == square || mv.to == square);
            let fill = match (square.is_light(), has_moved) {
                (true, false) => "#ecdab9",
                (false, false) => "#b58a62",
                (true, true) => "#dfdc85",
                (false, true) => "#b3a84e",
            };
            writeln!(svg, r#"<path d="M{x} {y}h100v100h-100z" fill="{fill}"/>"#)?;
            if let Some(piece) = self.position().piece_at(square) {
                writeln!(svg, r#"<g transform="translate({x} {y})">"#)?;
                draw_piece(svg, piece)?;
                svg.push_str("</g>\n");
            }
        }
        for (at, file) in ('a'..='h').enumerate() {
            writeln!(svg, r#"<text x="{}" y="795">{file}</text>"#, 100 * at + 85)?;
            writeln!(
                svg,
                r#"<text x="3" y="{}">{}</text>"#,
                100 * at + 20,
                8 - at
            )?;
        }
        writeln!(svg, "</svg>")
    }
}

fn draw_piece(svg: &mut String, piece: Piece) -> fmt::Result {
    let (fill, edge, detail) = match piece.player {
        WHITE => ("#fbf8f0", "#25221f", "#25221f"),
        _ => ("#34323a", "#0e0d10", "#b9b6c0"),
    };
    for (is_outline, colour) in [(true, edge), (false, fill)] {
        let width = if is_outline { 5 } else { 0 };
        for part in piece.kind.figure() {
            match part {
                Plate(corners) => {
                    svg.push_str(r#"<polygon stroke-linejoin="round" points=""#);
                    (corners.iter()).try_for_each(|(x, y)| write!(svg, "{x},{y} "))?;
                    svg.push('"');
                }
                Ball((x, y), radius) => write!(svg, r#"<circle cx="{x}" cy="{y}" r="{radius}""#)?,
                Line(..) | Dot(_) => continue,
            }
            writeln!(
                svg,
                r#" fill="{colour}" stroke="{edge}" stroke-width="{width}"/>"#
            )?;
        }
    }
    piece.kind.figure().try_for_each(|part| match part {
        Line((x, y), (to_x, to_y)) => {
            writeln!(
                svg,
                r#"<path d="M{x} {y} {to_x} {to_y}" stroke="{detail}" stroke-width="2"/>"#
            )
        }
        Dot((x, y)) => writeln!(
            svg,
            r#"<circle cx="{x}" cy="{y}" r="2.5" fill="{detail}"/>"#
        ),
        Plate(_) | Ball(..) => Ok(()),
    })
}
