//! The one board of all row games.

use std::mem;

use eframe::egui::{
    Color32, Key, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use reihe::{Cell, Game, Gomoku, Player, Rules};

use super::{
    Input, Look,
    animation::Animation,
    grid::{Camera, Grid},
    notes::Note,
    surface,
};
use crate::{
    keys,
    theme::{self, MARKER},
    widgets,
};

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
    is_partial: bool,
    /// The hovered free cell in the last frame.
    pointed: Option<Cell>,
}

/// What a board shows.
#[derive(Clone, Copy)]
pub struct RowScene<'a> {
    pub game: &'a Gomoku,
    pub hint: Option<Cell>,
    pub input: Input,
    /// What is written on the cells, the lowest first.
    pub notes: &'a [(Cell, Note)],
    /// The fifth moves on offer.
    pub offers: &'a [Cell],
    /// The cells to which the opening confines the next stone, if it does, in reading order.
    pub zone: &'a [Cell],
}

/// The highlighted cells.
struct Marks<'a> {
    last: Option<Cell>,
    hint: Option<Cell>,
    /// In reading order.
    winning: Vec<Cell>,
    forbidden: Vec<Cell>,
    offers: &'a [Cell],
    zone: &'a [Cell],
    notes: &'a [(Cell, Note)],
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

    pub fn look(&self) -> Look {
        self.look
    }

    /// Whether only a part of the board was seen in the last frame.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    pub fn pointed(&self) -> Option<Cell> {
        self.pointed
    }

    /// Fills what is left of `ui`, and gives the free cell on which the user wants a stone.
    pub fn show(&mut self, ui: &mut Ui, scene: RowScene<'_>) -> Option<Cell> {
        let (game, rules) = (scene.game, scene.game.rules());
        let (room, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let grid = self.camera.grid(rules, room);
        self.steer(ui, &response, &grid);
        self.follow(ui, &grid, scene);
        let typed = (scene.input == Input::All)
            .then(|| self.read_keys(ui, &grid, game))
            .flatten();
        let grid = self.camera.grid(rules, room);
        self.is_partial = grid.is_partial();

        let pointed = response.hover_pos().and_then(|point| grid.cell_at(point));
        let pointed = pointed
            .filter(|_| scene.input != Input::None)
            .and_then(|cell| target(game, cell));
        if mem::replace(&mut self.pointed, pointed) != pointed {
            ui.ctx().request_repaint();
        }
        if response.clicked() || ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
            self.is_cursor_shown = false;
        }
        let marks = Marks {
            last: game.history().next_back(),
            hint: scene.hint,
            winning: game.winning_cells().collect(),
            forbidden: game.forbidden().collect(),
            offers: scene.offers,
            zone: scene.zone,
            notes: scene.notes,
        };
        surface::paint_board(ui.painter(), &grid, self.look);
        surface::paint_coordinates(ui.painter(), &grid, self.look);
        let painter = ui.painter_at(if grid.is_partial() { grid.window } else { room });
        self.paint_opening(&painter, &grid, &marks);
        self.paint_stones(&painter, &grid, game, &marks);
        if scene.input != Input::None {
            let is_allowed = |&cell: &Cell| marks.zone.is_empty() || marks.is_in_zone(cell);
            self.paint_aim(&painter, &grid, game, pointed.filter(is_allowed));
        }
        for (cell, note) in scene.notes {
            note.paint(&painter, grid.rect(*cell), self.look, game.stone(*cell));
        }
        self.describe(ui, &response, &grid, game, &marks);

        // A very short drag counts as a click.
        let is_click = response.clicked() || (response.drag_stopped() && !grid.is_partial());
        typed.or(pointed.filter(|_| is_click))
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
    fn follow(&mut self, ui: &Ui, grid: &Grid, scene: RowScene<'_>) {
        let mut history = scene.game.history();
        if self.animation.follow(ui.ctx(), history.len())
            && let Some(last) = history.next_back()
        {
            self.camera.reveal(grid, last);
        }
        if self.hint != scene.hint {
            self.hint = scene.hint;
            if let Some(hint) = scene.hint {
                self.cursor = hint;
                self.camera.reveal(grid, hint);
            }
        }
    }

    fn read_keys(&mut self, ui: &Ui, grid: &Grid, game: &Gomoku) -> Option<Cell> {
        let rules = game.rules();
        for key in keys::typed(ui) {
            if let Some((down, right)) = keys::arrow(key) {
                let step =
                    |place: usize, by, count: usize| place.saturating_add_signed(by).min(count - 1);
                self.cursor.row = step(self.cursor.row, down, rules.rows());
                self.cursor.col = step(self.cursor.col, right, rules.cols());
                self.is_cursor_shown = true;
                self.camera.reveal(grid, self.aim(game));
            } else if matches!(key, Key::Enter | Key::Space) {
                self.is_cursor_shown = true;
                return target(game, self.aim(game));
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

    /// Tints the zone, and shows each offer as a small black stone in a ring.
    fn paint_opening(&self, painter: &Painter, grid: &Grid, marks: &Marks) {
        for cell in grid.visible_cells().filter(|&cell| marks.is_in_zone(cell)) {
            painter.rect_filled(grid.rect(cell), 0, theme::DEEP_GREEN.gamma_multiply(0.3));
        }
        for rect in marks.offers.iter().map(|&cell| grid.rect(cell)) {
            self.look
                .paint(painter, Player::FIRST, rect.shrink(grid.side * 0.24));
            painter.circle_stroke(rect.center(), grid.side * 0.45, (2.5, theme::BLUE));
        }
    }

    fn paint_stones(&self, painter: &Painter, grid: &Grid, game: &Gomoku, marks: &Marks) {
        let height = marks
            .last
            .map_or(0.0, |last| self.height_of_fall(painter, grid, last));
        for cell in grid.visible_cells() {
            let Some(player) = game.stone(cell) else {
                continue;
            };
            let (rect, is_last) = (grid.rect(cell), marks.last == Some(cell));
            if is_last && height > 0.0 {
                self.look
                    .paint(painter, player, rect.translate(vec2(0.0, -height)));
            } else if height == 0.0 && marks.is_winning(cell) {
                paint_glow(painter, rect, self.look);
                self.look.paint(painter, player, rect);
            } else {
                self.look.paint(painter, player, rect);
                if is_last && marks.notes_on(cell).next().is_none() {
                    paint_last_move(painter, rect, self.look, self.look.ink(player));
                }
            }
        }
        for &cell in &marks.forbidden {
            super::Symbol::X.paint(painter, grid.rect(cell).shrink(grid.side * 0.08), MARKER);
        }
        if let Some(rect) = marks.hint.map(|hint| grid.rect(hint)) {
            let (fill, edge) = (
                theme::DEEP_GREEN,
                ((grid.side * 0.03).max(2.0), theme::GREEN),
            );
            let rect =
                Rect::from_center_size(rect.center(), Vec2::splat((grid.side * 0.94).max(8.0)));
            painter.rect(rect, grid.side * 0.08, fill, edge, StrokeKind::Inside);
            self.look
                .paint(painter, game.to_move(), rect.shrink(rect.width() * 0.24));
        }
    }

    /// How far above its cell the last disc still is.
    fn height_of_fall(&self, painter: &Painter, grid: &Grid, last: Cell) -> f32 {
        let progress = self
            .animation
            .progress(painter.ctx())
            .filter(|_| grid.rules.has_gravity());
        let height = (grid.rect(last).top() - grid.window.top()).max(0.0);
        progress.map_or(0.0, |progress| height * (1.0 - progress.powi(2)))
    }

    /// The keyboard's cell, and a faint stone where the next one would go.
    fn paint_aim(&self, painter: &Painter, grid: &Grid, game: &Gomoku, pointed: Option<Cell>) {
        let mut next = pointed;
        if self.is_cursor_shown {
            let (aim, stroke) = (self.aim(game), Stroke::new(2.5, Color32::WHITE));
            painter.rect_stroke(grid.rect(aim), grid.side * 0.12, stroke, StrokeKind::Inside);
            next = target(game, aim);
        }
        if let Some(cell) =
            next.filter(|&cell| game.foul(cell).is_none() && self.hint != Some(cell))
        {
            let mut faint = painter.clone();
            faint.set_opacity(0.25);
            self.look.paint(&faint, game.to_move(), grid.rect(cell));
        }
    }

    fn describe(&self, ui: &Ui, board: &Response, grid: &Grid, game: &Gomoku, marks: &Marks) {
        if grid.visible_rows().len() * grid.visible_cols().len() > MOST_DESCRIBED {
            return;
        }
        for cell in grid.visible_cells() {
            widgets::describe(ui, grid.rect(cell), board.id.with(cell), || {
                let stone = game
                    .stone(cell)
                    .map_or("free".into(), |player| self.look.name(player));
                let notes = marks.notes_on(cell).map(|note| format!(", {note}"));
                let notes = String::from_iter(notes);
                format!(
                    "{}: {stone}{}{notes}",
                    grid.rules.cell_name(cell),
                    marks.words(cell)
                )
            });
        }
    }
}

impl Marks<'_> {
    fn is_in_zone(&self, cell: Cell) -> bool {
        self.zone.binary_search(&cell).is_ok()
    }

    fn notes_on(&self, cell: Cell) -> impl Iterator<Item = &Note> {
        let notes = self.notes.iter();
        notes.filter_map(move |(place, note)| (*place == cell).then_some(note))
    }

    fn is_winning(&self, cell: Cell) -> bool {
        self.winning.binary_search(&cell).is_ok()
    }

    fn words(&self, cell: Cell) -> &'static str {
        match cell {
            _ if self.is_winning(cell) => ", winning",
            _ if self.last == Some(cell) => ", last move",
            _ if self.hint == Some(cell) => ", hint",
            _ if self.forbidden.contains(&cell) => ", forbidden",
            _ if self.offers.contains(&cell) => ", on offer",
            _ if self.is_in_zone(cell) => ", in the zone",
            _ => "",
        }
    }
}

/// Where a stone goes if the user picks this cell: nowhere if it is taken.
fn target(game: &Gomoku, cell: Cell) -> Option<Cell> {
    match game.stone(cell) {
        Some(_) => None,
        None if game.rules().has_gravity() => game.landing_cell(cell.col).ok(),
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

fn paint_glow(painter: &Painter, cell: Rect, look: Look) {
    let side = cell.width();
    if let Look::Symbols(_) = look {
        let (fill, edge) = (
            theme::CARD.lerp_to_gamma(theme::GOLD, 0.2),
            (side * 0.025, theme::GOLD),
        );
        painter.rect(
            cell.shrink(side * 0.03),
            side * 0.08,
            fill,
            edge,
            StrokeKind::Inside,
        );
        return;
    }
    let (colour, radius) = match look {
        Look::Discs { .. } => (Color32::WHITE, side * 0.49),
        _ => (MARKER, side * 0.56),
    };
    for (reach, opacity) in [(1.2, 0.12), (1.1, 0.25), (1.0, 1.0)] {
        painter.circle_filled(
            cell.center(),
            radius.max(3.0) * reach,
            colour.gamma_multiply(opacity),
        );
    }
}

fn paint_last_move(painter: &Painter, cell: Rect, look: Look, ink: Color32) {
    let (centre, side) = (cell.center(), cell.width());
    match look {
        Look::Symbols(_) => painter.rect_stroke(
            cell.shrink(side * 0.03),
            side * 0.08,
            (2.0, theme::RAISED),
            StrokeKind::Inside,
        ),
        // A dot would hide the number.
        Look::Discs { players: 3.. } | Look::Stones { players: 3.. } => {
            painter.circle_stroke(centre, side * 0.36, ((side * 0.06).max(1.5), ink))
        }
        Look::Discs { .. } => painter.circle_filled(centre, side * 0.06, Color32::WHITE),
        Look::Stones { .. } => painter.circle_filled(centre, (side * 0.14).max(1.5), MARKER),
    };
}
