//! Watching stored games, step by step or as a film.

mod reel;

use std::time::Duration;

use eframe::egui::{Color32, Key, RichText, ScrollArea, Sense, Slider, Ui};

use super::{Action, Screen, Tick};
use crate::{
    files::Collection,
    keys,
    move_list::MoveList,
    theme,
    widgets::{self, Command},
};
use reel::Reel;

/// The time for a move.
const PACES: [(&str, Duration); 3] = [
    ("Slow", Duration::from_millis(2000)),
    ("Normal", Duration::from_millis(800)),
    ("Fast", Duration::from_millis(250)),
];

pub struct Watch {
    file: Collection,
    /// Which of the file's games is on show.
    index: usize,
    reel: Box<dyn Reel>,
    moves: MoveList,
    pace: usize,
    /// While it plays by itself: the time until the next move.
    countdown: Option<Duration>,
}

impl Watch {
    pub fn new(file: Collection) -> Self {
        let reel = reel::of(&file.games[0]);
        Self {
            file,
            index: 0,
            moves: reel.move_list(),
            reel,
            pace: 1,
            countdown: None,
        }
    }

    fn turn_to(&mut self, index: usize) {
        self.reel = reel::of(&self.file.games[index]);
        (self.index, self.moves, self.countdown) = (index, self.reel.move_list(), None);
    }

    fn is_at_end(&self) -> bool {
        self.reel.played() == self.moves.len()
    }

    /// Goes to a place by hand, which stops the film.
    fn seek(&mut self, played: usize) {
        self.reel.seek(played);
        self.countdown = None;
    }

    fn run(&mut self, ui: &Ui, elapsed: Duration) {
        let Some(mut left) = self.countdown.map(|left| left.saturating_sub(elapsed)) else {
            return;
        };
        if left.is_zero() {
            self.reel.seek(self.reel.played() + 1);
            left = PACES[self.pace].1;
        }
        self.countdown = (!self.is_at_end()).then_some(left);
        ui.ctx().request_repaint_after(left);
    }

    fn game_choice(&mut self, ui: &mut Ui) {
        let (index, count) = (self.index, self.file.games.len());
        ui.weak(format!("Game {} of {count}", index + 1));
        let previous = Command::new("Previous game")
            .key(keys::plain(Key::PageUp))
            .only_if(index > 0);
        let next = Command::new("Next game")
            .key(keys::plain(Key::PageDown))
            .only_if(index + 1 < count);
        match widgets::commands(ui, [previous, next]) {
            [true, _] => self.turn_to(index - 1),
            [_, true] => self.turn_to(index + 1),
            _ => {}
        }
    }

    fn notes(&self, ui: &mut Ui) {
        let area = ScrollArea::vertical()
            .id_salt("notes")
            .min_scrolled_height(0.0);
        area.max_height(ui.available_height() * 0.6).show(ui, |ui| {
            for warning in self.reel.warnings().iter().chain(&self.file.omissions) {
                ui.label(RichText::new(warning).small().color(theme::GOLD));
            }
        });
    }

    /// The controls below the board.
    fn transport(&mut self, ui: &mut Ui) {
        let (mut played, count) = (self.reel.played(), self.moves.len());
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut played, 0..=count).show_value(false);
        if ui
            .add_enabled(count > 0, slider)
            .accessible_name("Moves played")
            .changed()
        {
            self.seek(played);
        }
        let is_playing = self.countdown.is_some();
        let commands = [
            ("First", Key::Home, played > 0),
            ("Back", Key::ArrowLeft, played > 0),
            (
                if is_playing { "Pause" } else { "Play" },
                Key::Space,
                count > 0,
            ),
            ("Forward", Key::ArrowRight, played < count),
            ("Last", Key::End, played < count),
        ];
        let commands = commands.map(|(label, key, is_enabled)| {
            Command::new(label)
                .key(keys::plain(key))
                .only_if(is_enabled)
        });
        match widgets::commands(ui, commands) {
            [true, ..] => self.seek(0),
            [_, true, ..] => self.seek(played - 1),
            [.., true, _] => self.seek(played + 1),
            [.., true] => self.seek(count),
            [_, _, true, ..] if is_playing => self.countdown = None,
            [_, _, true, ..] => {
                self.reel.seek(if self.is_at_end() { 0 } else { played });
                self.countdown = Some(PACES[self.pace].1 / 2);
            }
            _ => {}
        }
    }

    /// Says whether the user wants to play on.
    fn options(&mut self, ui: &mut Ui) -> bool {
        ui.columns(PACES.len(), |columns| {
            for (pace, ui) in columns.iter_mut().enumerate() {
                let button = ui.vertical_centered_justified(|ui| {
                    widgets::option(ui, PACES[pace].0, self.pace == pace)
                });
                if button.inner.clicked() {
                    self.pace = pace;
                }
            }
        });
        let play_on = Command::new("Play on from here").key(keys::plain(Key::Enter));
        widgets::commands(ui, [play_on.only_if(self.reel.can_play_on())]) == [true]
    }
}

impl Screen for Watch {
    fn title(&self) -> String {
        format!("{}: {}", self.reel.title(), self.file.file_name)
    }

    fn keys(&self) -> Vec<keys::Help> {
        vec![
            ("← →", "A move back, a move forward"),
            ("Home, End", "First, last"),
            ("Space", "Play or pause"),
            ("Page Up, Page Down", "Previous game, next game"),
            ("Enter", "Play on from here"),
            ("F", "Turn a chessboard round"),
        ]
    }

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        if !tick.is_covered {
            self.run(ui, tick.elapsed);
        }
        let wants_to_play = widgets::side(ui, |ui| {
            let wants_to_play = widgets::foot(ui, |ui| self.options(ui));
            if self.file.games.len() > 1 {
                self.game_choice(ui);
            }
            self.reel.show_players(ui);
            self.notes(ui);
            if let Some(played) = self.moves.show(ui, self.reel.played(), Sense::CLICK) {
                self.seek(played);
            }
            wants_to_play
        });
        widgets::middle(ui, |ui| {
            widgets::foot(ui, |ui| self.transport(ui));
            let place = format!("Move {} of {}", self.reel.played(), self.moves.len());
            match self.reel.result().filter(|_| self.is_at_end()) {
                Some(result) => widgets::banner(ui, &result, theme::CARD, |_| ()),
                None => widgets::banner(ui, &place, Color32::TRANSPARENT, |_| ()),
            }
            self.reel.show_board(ui);
        });
        wants_to_play.then(|| self.reel.play_on())
    }
}
