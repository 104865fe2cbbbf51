//! The blocks of tetrominoes.

use eframe::egui::{Color32, Painter, Rect, StrokeKind, vec2};
use reihe::tetromino::Tetromino;

use crate::theme::{darker, lighter, rgb};

fn colour(tetromino: Tetromino) -> Color32 {
    rgb(match tetromino {
        Tetromino::I => 0x35c9e3,
        Tetromino::O => 0xf5cd3b,
        Tetromino::T => 0xb069e8,
        Tetromino::S => 0x52cf6b,
        Tetromino::Z => 0xee5a5f,
        Tetromino::J => 0x4d7ef2,
        Tetromino::L => 0xf5933b,
    })
}

pub fn paint_tile(painter: &Painter, tetromino: Tetromino, cell: Rect) {
    let (colour, side) = (colour(tetromino), cell.width());
    let tile = cell.shrink(side * 0.03);
    let face = tile.with_max_y(tile.bottom() - side * 0.1);
    painter.rect_filled(tile, side * 0.14, darker(colour, 0.35));
    painter.rect_filled(face, side * 0.14, colour);
    painter.rect_filled(
        face.shrink2(vec2(0.18, 0.16) * side),
        side * 0.08,
        lighter(colour, 0.2),
    );
}

/// The outline of a block where it would land.
pub fn paint_ghost(painter: &Painter, tetromino: Tetromino, cell: Rect) {
    let (colour, side) = (colour(tetromino), cell.width());
    let (fill, edge) = (
        colour.gamma_multiply(0.12),
        (1.5, colour.gamma_multiply(0.7)),
    );
    painter.rect(
        cell.shrink(side * 0.05),
        side * 0.14,
        fill,
        edge,
        StrokeKind::Inside,
    );
}
