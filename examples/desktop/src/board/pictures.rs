//! A small picture of each game.

use eframe::egui::{Painter, Rect, Shape, Stroke, vec2};
use reihe::{
    Rules,
    chess::{BLACK, Piece, PieceKind, WHITE},
    tetromino::Tetromino,
};

use super::{paint_piece, paint_tile, square_colour, surface::paint_miniature};
use crate::theme;

/// Paints into a square.
pub type Picture = fn(&Painter, Rect);

pub fn tic_tac_toe(painter: &Painter, room: Rect) {
    paint_miniature(
        painter,
        room,
        Rules::tic_tac_toe(),
        &[(1, 1), (0, 1), (0, 2), (2, 0), (2, 2)],
    );
}

pub fn connect_four(painter: &Painter, room: Rect) {
    if let Ok(rules) = Rules::connect_four().with_size(4, 4) {
        let discs = [
            (3, 0),
            (3, 1),
            (2, 1),
            (3, 2),
            (3, 3),
            (2, 2),
            (1, 2),
            (2, 3),
        ];
        paint_miniature(painter, room, rules, &discs);
    }
}

pub fn gomoku(painter: &Painter, room: Rect) {
    if let Ok(rules) = Rules::freestyle().with_size(5, 5) {
        let stones = [
            (2, 2),
            (1, 2),
            (1, 3),
            (2, 3),
            (3, 1),
            (0, 4),
            (3, 3),
            (2, 1),
        ];
        paint_miniature(painter, room, rules, &stones);
    }
}

/// A pair that is about to be captured.
pub fn pente(painter: &Painter, room: Rect) {
    if let Ok(rules) = Rules::freestyle().with_size(5, 5) {
        let stones = [(2, 0), (2, 1), (3, 2), (2, 2), (1, 3), (0, 1)];
        paint_miniature(painter, room, rules, &stones);
        let side = room.width() * 0.18;
        let target = room.center() + vec2(side, 0.0);
        painter.circle_stroke(target, side * 0.38, (side * 0.12, theme::MARKER));
    }
}

/// Lines that branch.
pub fn study(painter: &Painter, room: Rect) {
    painter.rect_filled(room, 6, theme::BACKGROUND);
    let (at, side) = (|place| cell(room, 4, place).center(), room.width() / 4.0);
    let branches = [((0, 0), (0, 3)), ((0, 0), (3, 3)), ((1, 1), (1, 3))];
    for (from, to) in branches {
        painter.line_segment([at(from), at(to)], (2.0, theme::FAINT));
    }
    for place in [
        (0, 0),
        (0, 1),
        (0, 2),
        (0, 3),
        (1, 1),
        (1, 2),
        (1, 3),
        (2, 2),
        (3, 3),
    ] {
        let colour = if place.1 % 2 == 0 {
            theme::BLUE
        } else {
            theme::TEXT
        };
        painter.circle_filled(at(place), side * 0.28, colour);
    }
}

/// The cell at `(row, col)` of a square that is `count` cells wide.
fn cell(room: Rect, count: usize, (row, col): (usize, usize)) -> Rect {
    let size = room.size() / count as f32;
    Rect::from_min_size(room.min + vec2(col as f32, row as f32) * size, size)
}

pub fn chess(painter: &Painter, room: Rect) {
    for (place, player, kind) in [
        ((0, 0), BLACK, PieceKind::King),
        ((0, 1), BLACK, PieceKind::Rook),
        ((1, 0), WHITE, PieceKind::Knight),
        ((1, 1), WHITE, PieceKind::Queen),
    ] {
        let square = cell(room, 2, place);
        painter.rect_filled(square, 0, square_colour(place.0 == place.1));
        paint_piece(painter, Piece::new(player, kind), square);
    }
}

pub fn blocks(painter: &Painter, room: Rect) {
    painter.rect_filled(room, 6, theme::BACKGROUND);
    for (tetromino, places) in [
        (Tetromino::T, [(0, 2), (0, 3), (0, 4), (1, 3)]),
        (Tetromino::J, [(4, 0), (5, 0), (5, 1), (5, 2)]),
        (Tetromino::O, [(3, 1), (3, 2), (4, 1), (4, 2)]),
        (Tetromino::S, [(5, 3), (5, 4), (4, 4), (4, 5)]),
    ] {
        for place in places {
            paint_tile(painter, tetromino, cell(room.shrink(4.0), 6, place));
        }
    }
}

pub fn watch(painter: &Painter, room: Rect) {
    let (centre, radius) = (room.center(), room.width() * 0.4);
    painter.circle_filled(centre, radius, theme::BLUE);
    let corners = [vec2(-0.3, -0.45), vec2(0.5, 0.0), vec2(-0.3, 0.45)];
    let corners = corners.map(|corner| centre + corner * radius).to_vec();
    painter.add(Shape::convex_polygon(corners, theme::TEXT, Stroke::NONE));
}
