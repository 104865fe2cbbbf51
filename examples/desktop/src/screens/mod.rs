//! The screens, and what they may ask of the window.

mod blocks;
mod contest;
mod game;
mod menu;
mod puzzles;
mod rules_form;
mod setup;
mod study;

use std::{path::PathBuf, time::Duration};

use eframe::egui::Ui;
use reihe::{files::Options, study::Study};

use crate::{board::Board, keys};

pub use menu::Menu;
pub use study::StudyScreen;

/// The window has one screen of each kind. The game and the study are kept while another is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Game,
    Study,
    /// It holds no work, and is dropped when it is left.
    Passing,
}

/// What fills the window below the top bar.
pub trait Screen {
    fn title(&self) -> String;

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action>;

    /// What the button "Keys" lists. A screen with none has no such button.
    fn keys(&self) -> Vec<keys::Help> {
        Vec::new()
    }

    fn slot(&self) -> Slot {
        Slot::Passing
    }

    /// The board that the menu "View" is for.
    fn board(&mut self) -> Option<&mut Board> {
        None
    }

    /// Called when the screen is left.
    fn pause(&mut self) {}

    /// Whether [`to_study`](Screen::to_study) or [`study`](Screen::study) gives something.
    fn can_save(&self) -> bool {
        false
    }

    /// A copy of the rounds that have been played.
    fn to_study(&self) -> Option<Study> {
        None
    }

    fn study(&mut self) -> Option<&mut Study> {
        None
    }

    fn has_unsaved_work(&mut self) -> bool {
        false
    }

    /// Called when all of [`to_study`](Screen::to_study) is in a file.
    fn mark_saved(&mut self) {}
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
    Resume(Slot),
    Open,
    /// Read a file again in another way.
    Reopen(PathBuf, Options),
    Save,
    /// Study the game that is on show.
    Study,
    ShowKeys,
}

impl Action {
    pub fn show(screen: impl Screen + 'static) -> Self {
        Self::Show(Box::new(screen))
    }
}
