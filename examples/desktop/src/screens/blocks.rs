//! Playing falling blocks.

use std::time::Duration;

use eframe::egui::{
    Align, Align2, Color32, Event, FontId, Frame, Key, Layout, Painter, Rect, RichText, StrokeKind,
    Ui, Vec2, pos2, vec2,
};
use reihe::tetromino::{FallingBlocks, Input, Rotation, Turn};

use super::{Action, Screen, Slot, Tick};
use crate::{
    board, keys, theme,
    widgets::{self, Command},
};

/// A held key repeats at the game's own pace, as the system's is too slow to steer with.
const FIRST_REPEAT: Duration = Duration::from_millis(170);
const REPEAT: Duration = Duration::from_millis(40);
/// The most that a frame counts for, so that a stalled window does not lose the game.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const HELP: [keys::Help; 5] = [
    ("← →", "Move"),
    ("↑ or X", "Turn right"),
    ("Z", "Turn left"),
    ("↓", "Soft drop"),
    ("Space", "Hard drop"),
];

pub struct Blocks {
    game: FallingBlocks,
    seed: u64,
    best: u64,
    is_paused: bool,
    /// The keys that are down and repeat, each with the time until it does.
    held: Vec<(Key, Duration)>,
}

impl Blocks {
    pub fn new(seed: u64) -> Self {
        Self {
            game: FallingBlocks::new(seed),
            seed,
            best: 0,
            is_paused: false,
            held: Vec::new(),
        }
    }

    fn run(&mut self, ui: &Ui, elapsed: Duration) {
        self.game.advance(elapsed);
        self.held
            .retain(|&(key, _)| ui.input(|input| input.key_down(key)));
        for (key, wait) in &mut self.held {
            let mut rest = elapsed;
            while let (Some(later), Some(input)) = (rest.checked_sub(*wait), input_of(*key)) {
                _ = self.game.play(input);
                (rest, *wait) = (later, REPEAT);
            }
            *wait = wait.saturating_sub(rest);
        }
        for key in keys::typed_without_repeats(ui) {
            self.strike(key);
        }
        self.best = self.best.max(self.game.score());
        if let Some(step) = self.game.time_to_next_step() {
            let repeats = self.held.iter().map(|&(_, wait)| wait);
            ui.ctx()
                .request_repaint_after(repeats.fold(step.min(LONGEST_FRAME / 2), Duration::min));
        }
    }

    fn strike(&mut self, key: Key) {
        let Some(input) = input_of(key) else {
            return;
        };
        // A piece without room just stays where it is.
        _ = self.game.play(input);
        match input {
            Input::Left | Input::Right => {
                self.held
                    .retain(|&(held, _)| input_of(held) == Some(Input::SoftDrop));
                self.held.push((key, FIRST_REPEAT));
            }
            Input::SoftDrop => {
                self.held.retain(|&(held, _)| held != key);
                self.held.push((key, 2 * REPEAT));
            }
            _ => {}
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        keys::show_help(ui, &HELP);
        let pause = Command::new(if self.is_paused { "Go on" } else { "Pause" });
        let pause = pause
            .key(keys::plain(Key::P))
            .only_if(self.game.outcome().is_none());
        let [pause, reset] = widgets::commands(
            ui,
            [pause, Command::new("Reset").key(keys::command(Key::R))],
        );
        self.is_paused ^= pause;
        if reset || (self.game.outcome().is_some() && keys::pressed(ui, Key::Enter)) {
            *self = Self {
                best: self.best,
                ..Self::new(self.seed.wrapping_add(1))
            };
        }
    }

    fn figures(&self, ui: &mut Ui) {
        let game = &self.game;
        let figures = [
            ("Score", game.score()),
            ("Level", game.level().into()),
            ("Lines", game.lines().into()),
            ("Best", self.best),
        ];
        for (name, figure) in figures {
            let card = Frame::new()
                .fill(theme::palette(ui).card)
                .corner_radius(8)
                .inner_margin(vec2(12.0, 7.0));
            card.show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.weak(name);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        let label = ui.label(RichText::new(figure.to_string()).size(24.0));
                        widgets::describe(ui, label.rect, label.id.with(name), || {
                            format!("{name}: {figure}")
                        });
                    });
                });
            });
        }
    }

    /// The field, and to its right the next pieces.
    fn show_field(&self, ui: &Ui) {
        const PREVIEW_COLS: f32 = 4.5;
        let (field, room) = (self.game.field(), ui.max_rect().shrink(6.0));
        let cells = vec2(field.cols() as f32, field.rows() as f32);
        let all = cells + vec2(PREVIEW_COLS, 0.0);
        let side = (room.size() / all).min_elem().floor().max(1.0);
        let well = Rect::from_min_size((room.center() - all * side / 2.0).round(), cells * side);
        let painter = ui.painter();
        painter.rect(
            well.expand(2.0),
            6,
            theme::rgb(0x0e1118),
            (3.0, theme::RAISED),
            StrokeKind::Outside,
        );
        for col in 1..field.cols() {
            painter.vline(
                well.left() + col as f32 * side,
                well.y_range(),
                (1.0, theme::BACKGROUND),
            );
        }
        for row in 1..field.rows() {
            painter.hline(
                well.x_range(),
                well.top() + row as f32 * side,
                (1.0, theme::BACKGROUND),
            );
        }
        self.paint_blocks(&painter.with_clip_rect(well), well, side);
        let beside = Rect::from_min_size(
            well.right_top() + vec2(0.7 * side, 0.0),
            vec2(3.8, 13.2) * side,
        );
        self.show_preview(ui, beside, side);
        widgets::describe(ui, well, ui.unique_id().with("field"), || {
            format!("Field:\n{}", self.game)
        });
        match self.game.outcome() {
            Some(_) => cover(ui, well, "Game over", "Press Enter to play again"),
            None if self.is_paused => cover(ui, well, "Paused", "Press P to go on"),
            None => {}
        }
    }

    fn paint_blocks(&self, painter: &Painter, well: Rect, side: f32) {
        let cell = |(row, col): (i32, i32)| {
            Rect::from_min_size(
                well.min + vec2(col as f32, row as f32) * side,
                Vec2::splat(side),
            )
        };
        for (place, tetromino) in self.game.field().blocks() {
            board::paint_tile(painter, tetromino, cell(place));
        }
        if let Some((ghost, piece)) = self.game.ghost().zip(self.game.piece()) {
            for place in ghost.cells() {
                board::paint_ghost(painter, ghost.tetromino, cell(place));
            }
            for place in piece.cells() {
                board::paint_tile(painter, piece.tetromino, cell(place));
            }
        }
    }

    fn show_preview(&self, ui: &Ui, room: Rect, side: f32) {
        let (painter, preview, small) = (ui.painter(), self.game.preview(), (side * 0.72).round());
        painter.rect_filled(room, 8, theme::PANEL);
        let font = FontId::proportional((side * 0.55).round().max(13.0));
        let line = |down: f32| room.center_top() + vec2(0.0, down * side);
        painter.text(line(0.7), Align2::CENTER_CENTER, "Next", font, theme::FAINT);
        for (index, tetromino) in preview.into_iter().enumerate() {
            let tile = |(row, col)| {
                Rect::from_min_size(pos2(col as f32, row as f32) * small, Vec2::splat(small))
            };
            let tiles = tetromino.cells(Rotation::Spawn).map(tile);
            let bounds = tiles.into_iter().fold(Rect::NOTHING, Rect::union);
            let shift = line(2.4 + 2.35 * index as f32) - bounds.center();
            for tile in tiles {
                board::paint_tile(painter, tetromino, tile.translate(shift));
            }
        }
        widgets::describe(ui, room, ui.unique_id().with("next"), || {
            format!("Next: {preview:?}")
        });
    }
}

impl Screen for Blocks {
    fn title(&self) -> String {
        "Falling blocks".into()
    }

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        if tick.is_covered || ui.input(|input| input.events.contains(&Event::WindowFocused(false)))
        {
            self.pause();
        }
        if !self.is_paused {
            self.run(ui, tick.elapsed.min(LONGEST_FRAME));
        }
        widgets::side(ui, |ui| {
            widgets::foot(ui, |ui| self.controls(ui));
            self.figures(ui);
        });
        widgets::middle(ui, |ui| self.show_field(ui));
        None
    }

    fn slot(&self) -> Slot {
        Slot::Game
    }

    fn pause(&mut self) {
        self.is_paused = self.game.outcome().is_none();
    }
}

fn input_of(key: Key) -> Option<Input> {
    match key {
        Key::ArrowLeft => Some(Input::Left),
        Key::ArrowRight => Some(Input::Right),
        Key::ArrowUp | Key::X => Some(Input::Turn(Turn::Clockwise)),
        // Where English keyboards have Z, German ones have Y.
        Key::Z | Key::Y => Some(Input::Turn(Turn::Anticlockwise)),
        Key::ArrowDown => Some(Input::SoftDrop),
        Key::Space => Some(Input::HardDrop),
        _ => None,
    }
}

/// Dims the field, and says why.
fn cover(ui: &Ui, well: Rect, heading: &str, advice: &str) {
    let painter = ui.painter();
    painter.rect_filled(well, 0, Color32::from_black_alpha(190));
    for (text, size, down, colour) in [
        (heading, 32.0, -18.0, theme::TEXT),
        (advice, 15.0, 18.0, theme::FAINT),
    ] {
        let at = well.center() + vec2(0.0, down);
        let rect = painter.text(
            at,
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            colour,
        );
        widgets::describe(ui, rect, ui.unique_id().with(text), || text.into());
    }
}
