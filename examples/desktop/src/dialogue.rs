//! The dialogues over a screen.

use std::{
    path::PathBuf,
    task::{self, Poll, Waker},
    time::Duration,
};

use eframe::egui::{Context, Key, ScrollArea, Ui};

use crate::{
    chooser::{Choice, Purpose},
    keys,
    screens::Slot,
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
    /// The game or the study is about to be dropped, and is not saved.
    Unsaved(Slot),
    Keys(Vec<keys::Help>),
}

/// How a dialogue was closed.
pub enum Answer {
    Dismissed,
    Chosen(PathBuf),
    Save,
    Discard,
}

impl Dialogue {
    /// `None` while it stays open.
    pub fn show(&mut self, ctx: &Context) -> Option<Answer> {
        match self {
            Self::Choosing(_, choice) => wait_for(ctx, choice),
            Self::Failure(title, reason) => notice(ctx, title, |ui| {
                ui.colored_label(theme::palette(ui).bad, widgets::capitalised(reason));
            }),
            Self::Omissions(omissions) => notice(ctx, "Saved in part", |ui| {
                omissions
                    .iter()
                    .for_each(|it| _ = ui.label(format!("{it}.")));
            }),
            Self::Unsaved(slot) => ask_to_save(ctx, *slot),
            Self::Keys(lines) => notice(ctx, "Keys", |ui| {
                let area = ScrollArea::vertical().max_height(ctx.content_rect().height() - 140.0);
                area.show(ui, |ui| keys::show_help(ui, lines));
            }),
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

fn ask_to_save(ctx: &Context, slot: Slot) -> Option<Answer> {
    let (title, loss) = match slot {
        Slot::Game => (
            "The game is not saved",
            "Its moves will be lost if you discard it.",
        ),
        _ => (
            "The study is not saved",
            "Its edits will be lost if you discard them.",
        ),
    };
    let answers = widgets::dialogue(ctx, title, |ui| {
        ui.set_width(420.0);
        ui.label(loss);
        let [cancel, save, discard] = ["Cancel", "Save it…", "Discard"].map(Command::new);
        widgets::commands(ui, [cancel, save, discard.destructive()])
    });
    match answers {
        ([_, true, _], _) => Some(Answer::Save),
        ([.., true], _) => Some(Answer::Discard),
        ([cancel, ..], is_dismissed) => (cancel || is_dismissed).then_some(Answer::Dismissed),
    }
}
