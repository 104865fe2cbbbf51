//! Where the cells of a row game lie on the screen, under zoom and scrolling.

use std::ops::Range;

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use reihe::{Cell, Rules};

/// Sides of a cell, in points.
const LARGEST_CELL: f32 = 280.0;
const LARGEST_ZOOMED_CELL: f32 = 80.0;
/// A board whose cells would be smaller than this is at first shown in part.
const SMALLEST_PLAYABLE_CELL: f32 = 10.0;
const COMFORTABLE_CELL: f32 = 26.0;

/// Which part of a board is on show.
#[derive(Clone, Copy)]
pub struct Camera {
    /// The side of a cell, if the user has chosen one.
    side: Option<f32>,
    /// The point of the board in the middle, in cells from its top left corner.
    focus: Vec2,
    pub is_turned: bool,
}

#[derive(Clone, Copy)]
pub struct Grid {
    pub rules: Rules,
    /// The side of a cell.
    pub side: f32,
    /// The part of the screen in which cells are seen.
    pub window: Rect,
    /// The width of the rim around the window, which bears the coordinates.
    pub rim: f32,
    /// The top left corner of the whole board.
    origin: Pos2,
    /// The side at which the whole board is seen.
    fitting_side: f32,
    is_turned: bool,
}

impl Camera {
    pub fn new(rules: Rules) -> Self {
        let down = if rules.has_gravity() { 1.0 } else { 0.5 };
        Self {
            side: None,
            focus: extent(rules) * vec2(0.5, down),
            is_turned: false,
        }
    }

    /// Lays the board out in `room`, and keeps the camera on the board.
    pub fn grid(&mut self, rules: Rules, room: Rect) -> Grid {
        let digits = rules.rows().ilog10() as f32 + 1.0;
        let rim = (room.size().min_elem() * 0.045)
            .clamp(22.0, 40.0)
            .max(digits * 9.0);
        self.grid_with_rim(rules, room, rim)
    }

    pub fn grid_with_rim(&mut self, rules: Rules, room: Rect, rim: f32) -> Grid {
        let inside = (room.size() - Vec2::splat(2.0 * rim)).max(Vec2::splat(1.0));
        let fitting_side = (inside / extent(rules)).min_elem().min(LARGEST_CELL);
        let side = match self.side {
            Some(side) => side.max(fitting_side),
            None if fitting_side < SMALLEST_PLAYABLE_CELL => COMFORTABLE_CELL,
            None => fitting_side,
        };
        let window = Rect::from_center_size(room.center(), inside.min(extent(rules) * side));
        let half = window.size() / side / 2.0;
        self.focus = self.focus.min(extent(rules) - half).max(half);
        let origin = window.center() - self.focus * side;
        Grid {
            rules,
            side,
            window,
            rim,
            origin,
            fitting_side,
            is_turned: self.is_turned,
        }
    }

    /// Zooms so that what is at `anchor` stays there.
    pub fn zoom(&mut self, grid: &Grid, factor: f32, anchor: Pos2) {
        let side = (grid.side * factor)
            .min(LARGEST_ZOOMED_CELL)
            .max(grid.fitting_side);
        self.focus += (anchor - grid.window.center()) * (1.0 / grid.side - 1.0 / side);
        // A board that is seen whole stays so when the window shrinks.
        self.side = Some(if side > grid.fitting_side { side } else { 0.0 });
    }

    pub fn pan(&mut self, grid: &Grid, by: Vec2) {
        self.focus -= by / grid.side;
    }

    /// Scrolls as little as will bring a cell and its neighbours into view.
    pub fn reveal(&mut self, grid: &Grid, cell: Cell) {
        let place = (grid.rect(cell).center() - grid.origin) / grid.side;
        let reach = (grid.window.size() / grid.side / 2.0 - Vec2::splat(1.5)).max(Vec2::ZERO);
        self.focus = self.focus.min(place + reach).max(place - reach);
    }
}

impl Grid {
    pub fn rect(&self, cell: Cell) -> Rect {
        let centre = self.turned(vec2(cell.col as f32 + 0.5, cell.row as f32 + 0.5));
        Rect::from_center_size(self.origin + centre * self.side, Vec2::splat(self.side))
    }

    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        let place = self.place_of(point);
        let cell = Cell::new(place.y as usize, place.x as usize);
        (self.window.contains(point) && self.rules.contains(cell)).then_some(cell)
    }

    /// In cells from the corner of the first one.
    fn place_of(&self, point: Pos2) -> Vec2 {
        self.turned((point - self.origin) / self.side)
    }

    /// Turning is its own inverse.
    fn turned(&self, place: Vec2) -> Vec2 {
        if self.is_turned {
            extent(self.rules) - place
        } else {
            place
        }
    }

    pub fn is_partial(&self) -> bool {
        self.side > self.fitting_side
    }

    pub fn visible_rows(&self) -> Range<usize> {
        self.visible(1, self.rules.rows())
    }

    pub fn visible_cols(&self) -> Range<usize> {
        self.visible(0, self.rules.cols())
    }

    pub fn visible_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.visible_cols();
        self.visible_rows()
            .flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }

    fn visible(&self, axis: usize, count: usize) -> Range<usize> {
        let [one, other] = [self.window.min, self.window.max].map(|it| self.place_of(it)[axis]);
        one.min(other) as usize..count.min(one.max(other).ceil() as usize)
    }
}

fn extent(rules: Rules) -> Vec2 {
    vec2(rules.cols() as f32, rules.rows() as f32)
}
