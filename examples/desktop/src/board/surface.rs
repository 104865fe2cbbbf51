//! The empty board of a row game: a slate, a rack or wood.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use reihe::{Cell, Edges, Gomoku, Player, Rules};

use super::{
    Look,
    grid::{Camera, Grid},
};
use crate::theme::{self, darker, lighter, rgb};

const WOOD_INK: Color32 = rgb(0x5a3f17);

/// Below this side of a cell, lines and holes would run together.
const FINEST_DETAIL: f32 = 5.0;

pub fn paint_board(painter: &Painter, grid: &Grid, look: Look) {
    let fill = look.ground();
    let (board, corner) = (grid.window.expand(grid.rim), grid.rim * 0.5);
    painter.rect_filled(
        board.translate(vec2(0.0, grid.rim * 0.15)),
        corner,
        darker(fill, 0.4),
    );
    painter.rect(
        board,
        corner,
        fill,
        (1.0, lighter(fill, 0.12)),
        StrokeKind::Inside,
    );
    paint_joins(painter, grid, board);
    let painter = &painter.with_clip_rect(grid.window);
    match look {
        Look::Symbols(_) => {
            for cell in grid.visible_cells() {
                painter.rect_filled(
                    grid.rect(cell).shrink(grid.side * 0.03),
                    grid.side * 0.08,
                    theme::CARD,
                );
            }
        }
        Look::Discs { .. } => paint_holes(painter, grid, fill),
        Look::Stones { .. } | Look::Pieces => paint_lines(painter, grid),
    }
}

/// Which edges are joined: the left and the right one, and the top and the bottom one.
fn joins(rules: Rules) -> [bool; 2] {
    [rules.edges() != Edges::Open, rules.edges() == Edges::Wrap]
}

/// Two edges that are joined get dashed bands of one colour.
fn paint_joins(painter: &Painter, grid: &Grid, board: Rect) {
    let sides = [
        (vec2(0.0, 1.0), board.width(), rgb(0x00b8a9)),
        (vec2(1.0, 0.0), board.height(), rgb(0xd6409f)),
    ];
    for ((along, apart, colour), _) in sides.into_iter().zip(joins(grid.rules)).filter(|it| it.1) {
        let (half, out) = (
            along * grid.window.size() / 2.0,
            along.yx() * (apart / 2.0 - 2.5),
        );
        for middle in [board.center() - out, board.center() + out] {
            let band = [middle - half, middle + half];
            painter.extend(Shape::dashed_line(
                &band,
                Stroke::new(5.0, colour),
                12.0,
                5.0,
            ));
        }
    }
}

fn paint_holes(painter: &Painter, grid: &Grid, rack: Color32) {
    if grid.side < 2.0 * FINEST_DETAIL {
        painter.rect_filled(grid.window, 0, theme::BACKGROUND);
        return;
    }
    let radius = grid.side * 0.42;
    for centre in grid.visible_cells().map(|cell| grid.rect(cell).center()) {
        painter.circle_filled(
            centre + vec2(0.0, radius * 0.07),
            radius,
            lighter(rack, 0.22),
        );
        painter.circle_filled(centre, radius, theme::BACKGROUND);
    }
}

fn paint_lines(painter: &Painter, grid: &Grid) {
    let (rows, cols) = (grid.rules.rows(), grid.rules.cols());
    let point = |row, col| grid.rect(Cell::new(row, col)).center();
    // Lines run on over a joined edge. A single row or column has crossings only if they overshoot.
    let overshoot = |count, is_joined| match is_joined {
        true => grid.side * 0.5,
        false if count == 1 => grid.side * 0.3,
        false => 0.0,
    };
    let [sideways, upright] = joins(grid.rules);
    let span = Rect::from_two_pos(point(0, 0), point(rows - 1, cols - 1));
    let span = span.expand2(vec2(overshoot(cols, sideways), overshoot(rows, upright)));
    let ink = WOOD_INK.gamma_multiply((grid.side / 24.0).clamp(0.3, 1.0));
    let stroke = Stroke::new((grid.side / 50.0).round().clamp(1.0, 2.0), ink);
    let step = if grid.side < FINEST_DETAIL {
        (16.0 / grid.side) as usize
    } else {
        1
    };
    for row in grid.visible_rows().filter(|row| row % step == 0) {
        painter.hline(span.x_range(), point(row, 0).y, stroke);
    }
    for col in grid.visible_cols().filter(|col| col % step == 0) {
        painter.vline(point(0, col).x, span.y_range(), stroke);
    }
    if rows.min(cols) >= 11 && rows % 2 == 1 && cols % 2 == 1 {
        let corners = [(3, 3), (3, cols - 4), (rows - 4, 3), (rows - 4, cols - 4)];
        for (row, col) in corners.into_iter().chain([(rows / 2, cols / 2)]) {
            painter.circle_filled(point(row, col), grid.side * 0.1, WOOD_INK);
        }
    }
}

/// Letters below and numbers on the left, as many as there is room for.
pub fn paint_coordinates(painter: &Painter, grid: &Grid, look: Look) {
    let ink = match look {
        Look::Symbols(_) => theme::FAINT,
        Look::Discs { .. } => theme::TEXT,
        Look::Stones { .. } | Look::Pieces => darker(WOOD_INK, 0.4),
    };
    let size = (grid.side * 0.45)
        .min(grid.rim * 0.55)
        .clamp(11.0, 18.0)
        .round();
    let write = |at, text: String| {
        painter.text(
            at,
            Align2::CENTER_CENTER,
            text,
            FontId::monospace(size),
            ink,
        );
    };
    let (rules, window) = (grid.rules, grid.window);
    let letters = rules.col_name(rules.cols() - 1).len() as f32;
    let col_step = (size * (0.6 * letters + 0.4) / grid.side).ceil() as usize;
    for col in grid.visible_cols().filter(|col| col % col_step == 0) {
        let x = grid.rect(Cell::new(0, col)).center().x;
        if window.x_range().contains(x) {
            write(
                pos2(x, window.bottom() + grid.rim * 0.45),
                rules.col_name(col),
            );
        }
    }
    let row_step = (size * 1.1 / grid.side).ceil() as usize;
    for row in grid.visible_rows() {
        let y = grid.rect(Cell::new(row, 0)).center().y;
        if (rules.rows() - 1 - row) % row_step == 0 && window.y_range().contains(y) {
            write(
                pos2(window.left() - grid.rim * 0.48, y),
                rules.row_name(row),
            );
        }
    }
}

/// A small picture of a board, with the players' stones by turns on `cells`.
pub fn paint_miniature(painter: &Painter, room: Rect, rules: Rules, cells: &[(usize, usize)]) {
    let mut camera = Camera::new(rules);
    let (grid, look) = (
        camera.grid_with_rim(rules, room, room.width() * 0.05),
        Look::of(&Gomoku::with_rules(rules).into()),
    );
    paint_board(painter, &grid, look);
    for (&cell, player) in cells
        .iter()
        .zip([Player::FIRST, Player::SECOND].into_iter().cycle())
    {
        look.paint(painter, player, grid.rect(cell.into()));
    }
}
