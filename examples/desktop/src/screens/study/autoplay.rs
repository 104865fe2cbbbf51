//! Stepping through a line by hand, or by autoplay.

use std::time::Duration;

use eframe::egui::{Key, Slider, Ui};

use crate::{
    keys,
    widgets::{self, Command},
};

/// The time for a move.
const PACES: [(&str, Duration); 3] = [
    ("Slow", Duration::from_millis(2000)),
    ("Normal", Duration::from_millis(800)),
    ("Fast", Duration::from_millis(250)),
];

pub struct Autoplay {
    pace: Duration,
    /// While it plays by itself: the time until the next move.
    countdown: Option<Duration>,
}

impl Autoplay {
    pub fn new() -> Self {
        Self {
            pace: PACES[1].1,
            countdown: None,
        }
    }

    pub fn stop(&mut self) {
        self.countdown = None;
    }

    /// Says whether the next move is due, of which so many are `left`.
    pub fn run(&mut self, ui: &Ui, elapsed: Duration, left: usize) -> bool {
        let Some(countdown) = self.countdown.map(|time| time.saturating_sub(elapsed)) else {
            return false;
        };
        let is_due = countdown.is_zero();
        let countdown = if is_due { self.pace } else { countdown };
        self.countdown = (left > usize::from(is_due)).then_some(countdown);
        ui.ctx().request_repaint_after(countdown);
        is_due
    }

    /// Gives a place among `count` moves to which the user slides.
    pub fn slider(&mut self, ui: &mut Ui, mut played: usize, count: usize) -> Option<usize> {
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut played, 0..=count).show_value(false);
        let slider = ui.add_enabled(count > 0, slider);
        slider
            .accessible_name("Moves played")
            .changed()
            .then(|| self.stop())?;
        Some(played)
    }

    /// Gives a place among `count` moves to which a button leads.
    pub fn buttons(&mut self, ui: &mut Ui, played: usize, count: usize) -> Option<usize> {
        let is_playing = self.countdown.is_some();
        // A slow frame may hold several presses, of which a button would count one.
        let arrows = keys::typed(ui).into_iter().filter_map(keys::arrow);
        let steps: isize = arrows.map(|(_, right)| right).sum();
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
        let (place, countdown) = match widgets::commands(ui, commands) {
            _ if steps != 0 => (Some(played.saturating_add_signed(steps).min(count)), None),
            [true, ..] => (Some(0), None),
            [_, true, ..] => (Some(played - 1), None),
            [.., true, _] => (Some(played + 1), None),
            [.., true] => (Some(count), None),
            [_, _, true, ..] if is_playing => (None, None),
            [_, _, true, ..] => ((played == count).then_some(0), Some(self.pace / 2)),
            _ => (None, self.countdown),
        };
        self.countdown = countdown;
        place
    }

    /// The choice of a pace, while it plays.
    pub fn paces(&mut self, ui: &mut Ui) {
        if self.countdown.is_some() {
            widgets::options(ui, &mut self.pace, PACES);
        }
    }
}
