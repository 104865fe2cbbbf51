//! The dialogues over a screen.

use std::{
    path::PathBuf,
    task::{self, Poll, Waker},
    time::Duration,
};

use eframe::egui::{Context, Key, Ui};

use crate::{
    chooser::{Choice, Purpose},
    keys,
    screens::Screen,
    theme,
    widgets::{self, Command},
};

/// How often the system's dialogue is asked for its answer.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub enum Dialogue {
    /// The system's dialogue is open, and no game goes on meanwhile.
    Choosing(Purpose, Choice),
    /// With a title and the reason.
    Failure(&'static str, String),
    /// What a file that was saved does not hold.
    Omissions(Vec<String>),
    /// Unsaved edits are about to give way to this study, or with `None` to the program's end.
    Unsaved(Option<Box<dyn Screen>>),
    Keys(Vec<keys::Help>),
}

/// How a dialogue was closed.
pub enum Answer {
    Dismissed,
    Chosen(PathBuf),
    Discard,
}

impl Dialogue {
    /// `None` while it stays open.
    pub fn show(&mut self, ctx: &Context) -> Option<Answer> {
        match self {
            Self::Choosing(_, choice) => wait_for(ctx, choice),
            Self::Failure(title, reason) => notice(ctx, title, |ui| {
                ui.colored_label(theme::RED, widgets::capitalised(reason));
            }),
            Self::Omissions(omissions) => notice(ctx, "Saved in part", |ui| {
                omissions
                    .iter()
                    .for_each(|it| _ = ui.label(format!("{it}.")));
            }),
            Self::Unsaved(_) => ask_to_discard(ctx),
            Self::Keys(lines) => notice(ctx, "Keys", |ui| keys::show_help(ui, lines)),
        }
    }
}

fn wait_for(ctx: &Context, choice: &mut Choice) -> Option<Answer> {
    let mut never_woken = task::Context::from_waker(Waker::noop());
    if let Poll::Ready(path) = choice.as_mut().poll(&mut never_woken) {
        return Some(path.map_or(Answer::Dismissed, Answer::Chosen));
    }
    ctx.request_repaint_after(POLL_INTERVAL);
    widgets::dialogue(ctx, "Choose a file", |ui| {
        ui.label("The dialogue has a window of its own.")
    });
    None
}

fn notice(ctx: &Context, title: &str, contents: impl FnOnce(&mut Ui)) -> Option<Answer> {
    let (is_read, is_dismissed) = widgets::dialogue(ctx, title, |ui| {
        ui.set_width(420.0);
        contents(ui);
        widgets::commands(ui, [Command::new("OK")]) == [true]
            || ui.input(|input| input.key_pressed(Key::Enter))
    });
    (is_read || is_dismissed).then_some(Answer::Dismissed)
}

fn ask_to_discard(ctx: &Context) -> Option<Answer> {
    let ([cancel, discard], is_dismissed) =
        widgets::dialogue(ctx, "The study is not saved", |ui| {
            ui.set_width(420.0);
            ui.label("Its edits will be lost if you go on.");
            widgets::commands(ui, ["Cancel", "Discard the edits"].map(Command::new))
        });
    match discard {
        true => Some(Answer::Discard),
        false => (cancel || is_dismissed).then_some(Answer::Dismissed),
    }
}
