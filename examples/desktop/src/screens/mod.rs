//! The screens, and what they may ask of the window.

mod blocks;
mod chess_game;
mod chess_setup;
mod contest;
mod menu;
mod row_game;
mod row_setup;
mod study;

use std::time::Duration;

use eframe::egui::Ui;
use reihe::{record::Tree, study::Study};

use crate::keys;

pub use menu::Menu;
pub use study::StudyScreen;

/// What fills the window below the top bar.
pub trait Screen {
    fn title(&self) -> String;

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action>;

    /// What the button "Keys" lists. A screen with none has no such button.
    fn keys(&self) -> Vec<keys::Help> {
        Vec::new()
    }

    /// A game is kept when it is left, so that it can be resumed.
    fn is_game(&self) -> bool {
        false
    }

    /// Called when the screen is left.
    fn pause(&mut self) {}

    /// Whether [`to_tree`](Screen::to_tree) or [`study`](Screen::study) gives something.
    fn can_save(&self) -> bool {
        false
    }

    /// The game in play.
    fn to_tree(&self) -> Option<Tree> {
        None
    }

    /// A study is kept when it is left, as a game is.
    fn study(&mut self) -> Option<&mut Study> {
        None
    }
}

/// What the window tells a screen with each frame.
#[derive(Clone, Copy)]
pub struct Tick {
    /// The time since the last frame.
    pub elapsed: Duration,
    /// Whether a dialogue of the window is open, during which no game goes on.
    pub is_covered: bool,
    /// For a game that starts now.
    pub seed: u64,
}

pub enum Action {
    Menu,
    Show(Box<dyn Screen>),
    ResumeGame,
    ResumeStudy,
    Open,
    Save,
    /// Study the game that is on show.
    Study,
    ShowKeys,
}

impl Action {
    fn show(screen: impl Screen + 'static) -> Self {
        Self::Show(Box::new(screen))
    }
}
