//! The one board of all row games: its camera, and turning clicks and keys into moves.

use std::mem;

use eframe::egui::{Color32, Key, Painter, Response, Sense, Stroke, StrokeKind, Ui, Vec2};
use reihe::{AnyGame, Cell, Game, Gomoku, Rules};

use super::{
    Input, Look, Pick, Scene, View,
    animation::Animation,
    grid::{Camera, Grid},
    stones::{self, Stones},
    surface,
};
use crate::{keys, widgets};

const ZOOM_STEP: f32 = 1.4;
/// Boards with more cells on show get no accessibility labels.
const MOST_DESCRIBED: usize = 400;

pub struct RowBoard {
    look: Look,
    camera: Camera,
    /// The keyboard's cell. It is shown from a key until the mouse moves.
    cursor: Cell,
    is_cursor_shown: bool,
    animation: Animation,
    /// The hint in the last frame.
    hint: Option<Cell>,
    pub is_partial: bool,
    pub pointed: Option<Cell>,
}

impl RowBoard {
    pub fn new(rules: Rules, look: Look) -> Self {
        let row = if rules.has_gravity() {
            rules.rows() - 1
        } else {
            rules.rows() / 2
        };
        Self {
            look,
            camera: Camera::new(rules),
            cursor: Cell::new(row, rules.cols() / 2),
            is_cursor_shown: false,
            animation: Animation::default(),
            hint: None,
            is_partial: false,
            pointed: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: &Gomoku,
        scene: Scene<'_>,
        view: View,
    ) -> Option<Pick> {
        let (rules, stones) = (game.rules(), Stones::new(game, scene, self.look));
        let (room, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        self.camera.is_turned = view.is_turned;
        let grid = self.camera.grid(rules, room);
        self.steer(ui, &response, &grid);
        self.follow(ui, &grid, game, stones.hint);
        let typed = (scene.input == Input::All).then(|| self.read_keys(ui, &grid, game));
        let grid = self.camera.grid(rules, room);
        self.is_partial = grid.is_partial();

        let may_move = matches!(scene.input, Input::Pointer | Input::All);
        let hovered = response.hover_pos().and_then(|point| grid.cell_at(point));
        let pointed = hovered
            .filter(|_| may_move)
            .and_then(|cell| target(game, cell));
        if mem::replace(&mut self.pointed, pointed) != pointed {
            ui.ctx().request_repaint();
        }
        if response.clicked() || ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
            self.is_cursor_shown = false;
        }
        surface::paint_board(ui.painter(), &grid, self.look);
        if !view.hides_coordinates {
            surface::paint_coordinates(ui.painter(), &grid, self.look);
        }
        let painter = ui.painter_at(if grid.is_partial() { grid.window } else { room });
        stones.paint(&painter, &grid, self.animation.progress(ui.ctx()));
        if may_move {
            self.paint_aim(&painter, &grid, game, &stones);
        }
        for &(cell, ref note) in scene.notes {
            // A pop is written on the disc that it takes.
            let cell = Cell::new(cell.row.min(rules.rows() - 1), cell.col);
            note.paint(&painter, grid.rect(cell), self.look, game.stone(cell));
        }
        if grid.visible_rows().len() * grid.visible_cols().len() <= MOST_DESCRIBED {
            for cell in grid.visible_cells() {
                widgets::describe(ui, grid.rect(cell), response.id.with(cell), || {
                    stones.words(cell)
                });
            }
        }

        // A very short drag counts as a click.
        let is_click = response.clicked() || (response.drag_stopped() && !grid.is_partial());
        if scene.input == Input::Cells {
            return hovered.filter(|_| is_click).map(Pick::Cell);
        }
        let cell = typed.flatten().or(pointed.filter(|_| is_click))?;
        Some(Pick::Move(match scene.game {
            AnyGame::Contest(contest) => contest.action_at(cell).into(),
            _ => cell.into(),
        }))
    }

    /// Zooms by the wheel and by + and -, and scrolls by dragging.
    fn steer(&mut self, ui: &Ui, response: &Response, grid: &Grid) {
        self.camera.pan(grid, response.drag_delta());
        let wheel =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
        if let Some(pointer) = response.hover_pos().filter(|_| wheel != 1.0) {
            self.camera.zoom(grid, wheel, pointer);
        }
        let steps = keys::typed(ui).into_iter().map(|key| match key {
            Key::Plus | Key::Equals => 1,
            Key::Minus => -1,
            _ => 0,
        });
        match steps.sum() {
            0 => {}
            steps => self
                .camera
                .zoom(grid, ZOOM_STEP.powi(steps), grid.window.center()),
        }
    }

    /// Brings a new move or hint into view.
    fn follow(&mut self, ui: &Ui, grid: &Grid, game: &Gomoku, hint: Option<Cell>) {
        let mut history = game.history();
        if self.animation.follow(ui.ctx(), history.len())
            && let Some(last) = history.next_back()
        {
            self.camera.reveal(grid, last);
        }
        if self.hint != hint {
            self.hint = hint;
            if let Some(hint) = hint {
                self.cursor = Cell::new(hint.row.min(grid.rules.rows() - 1), hint.col);
                self.camera.reveal(grid, hint);
            }
        }
    }

    fn read_keys(&mut self, ui: &Ui, grid: &Grid, game: &Gomoku) -> Option<Cell> {
        let rules = game.rules();
        for key in keys::typed(ui) {
            if let Some((down, right)) = keys::arrow(key) {
                let sign = if self.camera.is_turned { -1 } else { 1 };
                let step =
                    |place: usize, by, count: usize| place.saturating_add_signed(by).min(count - 1);
                self.cursor.row = step(self.cursor.row, sign * down, rules.rows());
                self.cursor.col = step(self.cursor.col, sign * right, rules.cols());
                self.is_cursor_shown = true;
                self.camera.reveal(grid, self.aim(game));
            } else if matches!(key, Key::Enter | Key::Space) {
                self.is_cursor_shown = true;
                let hinted_pop = self.hint.filter(|&it| it == rules.pop(self.cursor.col));
                return hinted_pop.or(target(game, self.aim(game)));
            } else if key == Key::P && rules.has_pops() {
                return Some(rules.pop(self.cursor.col));
            } else if let Some(col) = column_key(rules, key) {
                self.cursor.col = col;
                return game.landing_cell(col).ok();
            }
        }
        None
    }

    /// The keyboard's cell, which under gravity is where a stone would land.
    fn aim(&self, game: &Gomoku) -> Cell {
        match game.rules().has_gravity() {
            true => game
                .landing_cell(self.cursor.col)
                .unwrap_or(Cell::new(0, self.cursor.col)),
            false => self.cursor,
        }
    }

    /// The keyboard's cell, and a faint stone where the next one would go.
    fn paint_aim(&self, painter: &Painter, grid: &Grid, game: &Gomoku, stones: &Stones) {
        let mut next = self.pointed;
        if self.is_cursor_shown {
            let (aim, stroke) = (self.aim(game), Stroke::new(2.5, Color32::WHITE));
            painter.rect_stroke(grid.rect(aim), grid.side * 0.12, stroke, StrokeKind::Inside);
            next = target(game, aim);
        }
        if let Some(cell) = next.filter(|&cell| stones.invites(cell)) {
            self.look
                .paint_faint(painter, game.to_move(), grid.rect(cell), 0.4);
        }
    }
}

/// The move that the user means by this cell. A stone means none, unless it can be popped.
fn target(game: &Gomoku, cell: Cell) -> Option<Cell> {
    let rules = game.rules();
    match game.stone(cell) {
        Some(_) if cell.row + 1 == rules.rows() && stones::can_pop(game, cell.col) => {
            Some(rules.pop(cell.col))
        }
        Some(_) => None,
        None if rules.has_gravity() => game.landing_cell(cell.col).ok(),
        None => Some(cell),
    }
}

/// The column of a rack that a digit or a letter names. H is taken by the hint.
fn column_key(rules: Rules, key: Key) -> Option<usize> {
    match key.name().as_bytes() {
        [b'1'..=b'9' | b'A'..=b'G'] if rules.has_gravity() => rules.parse_col(key.name()).ok(),
        _ => None,
    }
}
