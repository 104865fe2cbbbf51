//! The window: its top bar, the screen on show, and the dialogues over it.

use std::{
    collections::BTreeMap,
    fmt,
    path::{self, Path, PathBuf},
    time::Duration,
};

use anyhow::{Context as _, Result, ensure};
use eframe::egui::{
    Align, Context, Event, Frame, Key, Label, Layout, Panel, RichText, Ui, ViewportCommand, vec2,
};
use reihe::{files::Options, record::Format, study::Study};

use crate::{
    chooser::{self, Choice, Chooser, Purpose},
    dialogue::{Answer, Dialogue},
    keys,
    screens::{Action, Menu, Screen, Slot, StudyScreen, Tick},
    theme,
    widgets::Command,
};

/// Reading stops after so many games, so that a database does not hold up the window.
const MOST_GAMES: usize = 20_000;

/// The whole program, apart from the window that it is shown in.
pub struct App {
    screens: BTreeMap<Slot, Box<dyn Screen>>,
    /// `None` is the menu.
    shown: Option<Slot>,
    dialogue: Option<Dialogue>,
    pending: Option<Change>,
    chooser: Chooser,
    /// Where the last file was.
    folder: PathBuf,
    /// Confirms a save, until the next click or key.
    saved: Option<String>,
    seed: u64,
    last_frame: Option<f64>,
    had_focus: bool,
    is_closing: bool,
}

/// A step that waits until all that it would drop is saved or discarded.
struct Change {
    /// `None` ends the program.
    next: Option<Box<dyn Screen>>,
    /// The user is being asked about the last.
    unsaved: Vec<Slot>,
}

impl App {
    /// A program at its menu, which looks for files in `folder` and draws all chance from `seed`.
    pub fn new(folder: PathBuf, seed: u64) -> Self {
        Self {
            screens: BTreeMap::new(),
            shown: None,
            dialogue: None,
            pending: None,
            chooser: Box::new(chooser::system_dialogue),
            folder,
            saved: None,
            seed,
            last_frame: None,
            had_focus: false,
            is_closing: false,
        }
    }

    /// Has files chosen by this function, which gets the last folder, in place of the system.
    pub fn set_chooser(&mut self, chooser: impl Fn(&Purpose, &Path) -> Choice + 'static) {
        self.chooser = Box::new(chooser);
    }

    /// Shows the games of a file, or else what is wrong with it. The options hold for it alone.
    pub fn open(&mut self, path: &Path, options: Options) {
        match Study::open_with(path, options, MOST_GAMES) {
            Ok(study) => {
                self.folder = folder_of(path);
                self.change_to(Some(Box::new(StudyScreen::new(study, options))));
            }
            Err(error) => {
                let reason = format!("cannot open {}: {error}", name_of(path));
                self.dialogue = Some(Dialogue::Failure("The file was not opened", reason));
                self.pending = None;
            }
        }
    }

    /// Shows one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let now = ctx.input(|input| input.time);
        let Some(before) = self.last_frame.replace(now) else {
            // Fonts and styles take effect with the next frame.
            theme::install(&ctx);
            return ctx.request_repaint();
        };
        theme::scale_to_window(&ctx);
        let tick = Tick {
            elapsed: Duration::try_from_secs_f64(now - before).unwrap_or_default(),
            is_covered: self.dialogue.is_some(),
            seed: self.seed,
        };
        if ctx.input(|input| input.events.iter().any(is_press)) {
            self.saved = None;
        }
        let action = self.show_screen(ui, tick);
        self.show_dialogue(&ctx);
        if let Some(action) = action {
            self.act(action);
            ctx.request_repaint();
        }
        if let Some(file) = ctx.input(|input| input.raw.dropped_files.first().cloned()) {
            self.open(file.path(), Options::new());
            ctx.request_repaint();
        }
        if !self.is_closing && ctx.input(|input| input.viewport().close_requested()) {
            self.change_to(None);
            if !self.is_closing {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.request_repaint();
            }
        }
        if self.is_closing {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        self.had_focus = ctx.memory(|memory| memory.focused().is_some()) || ctx.any_popup_open();
    }

    fn screen(&mut self) -> Option<&mut Box<dyn Screen>> {
        self.screens.get_mut(&self.shown?)
    }

    fn show_screen(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        let from_bar = self.top_bar(ui);
        let menu = Menu {
            game: self.screens.get(&Slot::Game).map(|game| game.title()),
            has_study: self.screens.contains_key(&Slot::Study),
        };
        let from_screen = match self.screen() {
            Some(screen) => screen.show(ui, tick),
            None => menu.show(ui, tick),
        };
        from_bar.or(from_screen)
    }

    fn top_bar(&mut self, ui: &mut Ui) -> Option<Action> {
        let screen = self.screens.get_mut(&self.shown?)?;
        let mut menu = Command::new("Menu");
        // The first Escape only takes the focus from a widget, or closes a popup.
        if !self.had_focus {
            menu = menu.key(keys::plain(Key::Escape));
        }
        let open = Command::new("Open…").key(keys::command(Key::O));
        let save = Command::new("Save…").key(keys::command(Key::S));
        let study = Command::new("Study").key(keys::command(Key::T));
        let help = Command::new("Keys").key(keys::plain(Key::F1));
        let (mut action, palette) = (None, theme::palette(ui));
        let frame = Frame::new()
            .fill(palette.panel)
            .inner_margin(vec2(10.0, 6.0));
        Panel::top("bar").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                let menu = menu.show(ui).then_some(Action::Menu);
                let open = open.show(ui).then_some(Action::Open);
                let save = (screen.can_save() && save.show(ui)).then_some(Action::Save);
                let can_study = screen.can_save() && screen.slot() == Slot::Game;
                let study = (can_study && study.show(ui)).then_some(Action::Study);
                if let Some(board) = screen.board() {
                    board.view_menu(ui);
                }
                let help = (!screen.keys().is_empty() && help.show(ui)).then_some(Action::ShowKeys);
                action = menu.or(open).or(save).or(study).or(help);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let text = match &self.saved {
                        Some(saved) => RichText::new(saved).color(palette.good),
                        None => RichText::new(screen.title()).heading(),
                    };
                    ui.add(Label::new(text).truncate());
                });
            });
        });
        action
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Menu => self.turn_to(None),
            Action::Resume(slot) => self.turn_to(Some(slot)),
            Action::Show(screen) => self.change_to(Some(screen)),
            Action::Open => self.choose(Purpose::Open),
            Action::Reopen(path, options) => self.open(&path, options),
            Action::Save => self.choose_name(),
            Action::Study => {
                if let Some(study) = self.screen().and_then(|screen| screen.to_study()) {
                    self.act(Action::show(StudyScreen::new(study, Options::new())));
                }
            }
            Action::ShowKeys => {
                self.dialogue = self.screen().map(|screen| Dialogue::Keys(screen.keys()));
            }
        }
    }

    fn turn_to(&mut self, slot: Option<Slot>) {
        self.seed = self.seed.wrapping_add(1 << 32);
        if let Some(left) = self.screen() {
            left.pause();
        }
        self.screens.remove(&Slot::Passing);
        self.shown = slot;
    }

    /// Shows a screen in place of the last of its kind, or with `None` ends the program. Nothing
    /// else drops a game or a study.
    fn change_to(&mut self, next: Option<Box<dyn Screen>>) {
        let dropped = (self.screens.iter_mut())
            .filter(|(slot, _)| next.as_ref().is_none_or(|it| it.slot() == **slot));
        let unsaved =
            dropped.filter_map(|(&slot, screen)| screen.has_unsaved_work().then_some(slot));
        let unsaved = unsaved.collect();
        self.go_on(Change { next, unsaved });
    }

    fn go_on(&mut self, change: Change) {
        self.dialogue = change.unsaved.last().copied().map(Dialogue::Unsaved);
        self.pending = None;
        match change.next {
            _ if self.dialogue.is_some() => self.pending = Some(change),
            Some(next) => {
                self.turn_to(Some(next.slot()));
                self.screens.insert(next.slot(), next);
            }
            None => self.is_closing = true,
        }
    }

    /// The screen that the user is being asked about, or else the one on show.
    fn screen_to_save(&mut self) -> Option<&mut Box<dyn Screen>> {
        let asked = self
            .pending
            .as_ref()
            .and_then(|it| it.unsaved.last().copied());
        self.screens.get_mut(&asked.or(self.shown)?)
    }

    /// Acts on that screen's study, or on one of its game.
    fn with_study<R>(&mut self, act: impl FnOnce(&mut Study) -> R) -> Option<R> {
        let screen = self.screen_to_save()?;
        match screen.to_study() {
            Some(mut study) => Some(act(&mut study)),
            None => screen.study().map(act),
        }
    }

    fn choose_name(&mut self) {
        let name = self.with_study(|study| {
            let own = study
                .path()
                .filter(|it| format_of(it).is_some_and(Format::is_writable));
            own.map_or(format!("game.{}", study.best_format().extension()), name_of)
        });
        self.choose(Purpose::Save(name.unwrap_or_default()));
    }

    fn choose(&mut self, purpose: Purpose) {
        let choice = (self.chooser)(&purpose, &self.folder);
        self.dialogue = Some(Dialogue::Choosing(purpose, choice));
    }

    fn show_dialogue(&mut self, ctx: &Context) {
        let Some(answer) = self.dialogue.as_mut().and_then(|it| it.show(ctx)) else {
            return;
        };
        ctx.request_repaint();
        let goes_on = match (self.dialogue.take(), answer) {
            (Some(Dialogue::Choosing(Purpose::Open, _)), Answer::Chosen(path)) => {
                return self.open(&path, Options::new());
            }
            (_, Answer::Save) => return self.choose_name(),
            (_, Answer::Chosen(path)) => {
                self.dialogue = self.save(path).unwrap_or_else(|error| {
                    Some(Dialogue::Failure(
                        "The file was not saved",
                        format!("{error:#}"),
                    ))
                });
                self.dialogue.is_none()
            }
            (_, Answer::Discard) => true,
            (_, Answer::Dismissed) => false,
        };
        if let Some(mut change) = self.pending.take().filter(|_| goes_on) {
            change.unsaved.pop();
            self.go_on(change);
        }
    }

    /// Gives what there is to say if the file lacks something.
    fn save(&mut self, mut path: PathBuf) -> Result<Option<Dialogue>> {
        if format_of(&path).is_none() {
            let format = self.with_study(|study| study.best_format());
            path.add_extension(format.unwrap_or(Format::Sgf).extension());
            // The system's dialogue has asked only about the name as it was typed.
            let name = name_of(&path);
            ensure!(
                !path.exists(),
                "{name} exists already; type its whole name to replace it"
            );
        }
        let (name, saved) = (name_of(&path), self.with_study(|study| study.save(&path)));
        let omissions = saved
            .transpose()
            .with_context(|| format!("cannot save {name}"))?;
        let omissions = omissions.filter(|it| !it.is_empty());
        if let Some(screen) = self.screen_to_save().filter(|_| omissions.is_none()) {
            screen.mark_saved();
        }
        self.saved = Some(format!("Saved as {name}"));
        self.folder = folder_of(&path);
        Ok(omissions.map(Dialogue::Omissions))
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App")
            .field("shown", &self.shown)
            .finish_non_exhaustive()
    }
}

fn is_press(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. }
    )
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into()
}

fn format_of(path: &Path) -> Option<Format> {
    Format::from_file_name(&name_of(path))
}

fn folder_of(path: &Path) -> PathBuf {
    let mut folder = path::absolute(path).unwrap_or_else(|_| path.into());
    folder.pop();
    folder
}
