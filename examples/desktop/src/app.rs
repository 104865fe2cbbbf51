//! The window: its top bar, the screen on show, and the dialogues over it.

use std::{
    fmt, mem,
    path::{self, Path, PathBuf},
    time::Duration,
};

use anyhow::{Context as _, Result, ensure};
use eframe::egui::{
    Align, Context, Event, Frame, Key, Label, Layout, Panel, RichText, Ui, ViewportCommand, vec2,
};
use reihe::{encoding::Encoding, files::Options, record::Format, study::Study};

use crate::{
    chooser::{self, Choice, Chooser, Purpose},
    dialogue::{Answer, Dialogue},
    keys,
    screens::{Action, Menu, Screen, StudyScreen, Tick},
    theme,
    widgets::Command,
};

/// Reading stops after so many games, so that a database does not hold up the window.
const MOST_GAMES: usize = 1000;

/// The whole program, apart from the window that it is shown in.
pub struct App {
    /// `None` is the menu.
    screen: Option<Box<dyn Screen>>,
    /// The last game and the last study, while another screen is on show.
    left_game: Option<Box<dyn Screen>>,
    left_study: Option<Box<dyn Screen>>,
    dialogue: Option<Dialogue>,
    chooser: Chooser,
    /// Where the last file was.
    folder: PathBuf,
    /// The encoding in which files are opened, in place of their own.
    encoding: Option<Encoding>,
    /// Confirms a save, until the next click or key.
    saved: Option<String>,
    seed: u64,
    last_frame: Option<f64>,
    had_focus: bool,
}

impl App {
    /// A program at its menu, which looks for files in `folder` and draws all chance from `seed`.
    pub fn new(folder: PathBuf, seed: u64) -> Self {
        Self {
            screen: None,
            left_game: None,
            left_study: None,
            dialogue: None,
            chooser: Box::new(chooser::system_dialogue),
            folder,
            encoding: None,
            saved: None,
            seed,
            last_frame: None,
            had_focus: false,
        }
    }

    /// Has files chosen by this function, which gets the last folder, in place of the system.
    pub fn set_chooser(&mut self, chooser: impl Fn(&Purpose, &Path) -> Choice + 'static) {
        self.chooser = Box::new(chooser);
    }

    /// Opens all files in this encoding from now on.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        self.encoding = Some(encoding);
    }

    /// Shows the games of a file, or else what is wrong with it.
    pub fn open(&mut self, path: &Path) {
        let options = Options::new().encoding(self.encoding);
        match Study::open_with(path, options, MOST_GAMES) {
            Ok(study) => {
                self.folder = folder_of(path);
                self.begin_study(StudyScreen::new(study));
            }
            Err(error) => {
                let reason = format!("cannot open {}: {error}", name_of(path));
                self.dialogue = Some(Dialogue::Failure("The file was not opened", reason));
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
            self.open(file.path());
            ctx.request_repaint();
        }
        if ctx.input(|input| input.viewport().close_requested()) && self.has_unsaved_study() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialogue = Some(Dialogue::Unsaved(None));
        }
        self.had_focus = ctx.memory(|memory| memory.focused().is_some());
    }

    fn show_screen(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        let from_bar = self.top_bar(ui);
        let from_screen = match &mut self.screen {
            Some(screen) => screen.show(ui, tick),
            None => Menu {
                game: self.left_game.as_ref().map(|game| game.title()),
                has_study: self.left_study.is_some(),
            }
            .show(ui, tick),
        };
        from_bar.or(from_screen)
    }

    fn top_bar(&self, ui: &mut Ui) -> Option<Action> {
        let screen = self.screen.as_ref()?;
        let mut menu = Command::new("Menu");
        // The first Escape only takes the focus from a widget.
        if !self.had_focus {
            menu = menu.key(keys::plain(Key::Escape));
        }
        let open = Command::new("Open…").key(keys::command(Key::O));
        let save = Command::new("Save…").key(keys::command(Key::S));
        let study = Command::new("Study").key(keys::command(Key::T));
        let help = Command::new("Keys").key(keys::plain(Key::F1));
        let mut action = None;
        let frame = Frame::new()
            .fill(theme::PANEL)
            .inner_margin(vec2(10.0, 6.0));
        Panel::top("bar").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                let menu = menu.show(ui).then_some(Action::Menu);
                let open = open.show(ui).then_some(Action::Open);
                let save = (screen.can_save() && save.show(ui)).then_some(Action::Save);
                let can_study = screen.can_save() && screen.is_game();
                let study = (can_study && study.show(ui)).then_some(Action::Study);
                let help = (!screen.keys().is_empty() && help.show(ui)).then_some(Action::ShowKeys);
                action = menu.or(open).or(save).or(study).or(help);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let text = match &self.saved {
                        Some(saved) => RichText::new(saved).color(theme::GREEN),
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
            Action::Menu => self.go_to(None),
            Action::Show(screen) => self.go_to(Some(screen)),
            Action::ResumeGame => self.screen = self.left_game.take(),
            Action::ResumeStudy => self.screen = self.left_study.take(),
            Action::Open => self.choose(Purpose::Open),
            Action::Save => {
                let name = self.with_study(|study| {
                    let own = study
                        .path()
                        .filter(|it| format_of(it).is_some_and(Format::is_writable));
                    own.map_or(format!("game.{}", study.best_format().extension()), name_of)
                });
                self.choose(Purpose::Save(name.unwrap_or_default()));
            }
            Action::Study => {
                if let Some(tree) = self.screen.as_ref().and_then(|screen| screen.to_tree()) {
                    self.begin_study(StudyScreen::new(Study::new(tree)));
                }
            }
            Action::ShowKeys => {
                self.dialogue = (self.screen.as_ref()).map(|screen| Dialogue::Keys(screen.keys()));
            }
        }
    }

    fn go_to(&mut self, screen: Option<Box<dyn Screen>>) {
        self.seed = self.seed.wrapping_add(1 << 32);
        if let Some(mut left) = mem::replace(&mut self.screen, screen) {
            left.pause();
            if left.is_game() {
                self.left_game = Some(left);
            } else if left.study().is_some() {
                self.left_study = Some(left);
            }
        }
        if self.screen.as_ref().is_some_and(|screen| screen.is_game()) {
            self.left_game = None;
        }
    }

    fn has_unsaved_study(&mut self) -> bool {
        let screens = self.screen.iter_mut().chain(&mut self.left_study);
        screens
            .filter_map(|it| it.study())
            .any(|study| !study.is_saved())
    }

    fn begin_study(&mut self, study: StudyScreen) {
        match self.has_unsaved_study() {
            true => self.dialogue = Some(Dialogue::Unsaved(Some(Box::new(study)))),
            false => self.replace_study(Some(Box::new(study))),
        }
    }

    fn replace_study(&mut self, study: Option<Box<dyn Screen>>) {
        self.go_to(study);
        (self.left_study, self.dialogue) = (None, None);
    }

    /// Acts on the study on show, or on one of the game in play.
    fn with_study<R>(&mut self, act: impl FnOnce(&mut Study) -> R) -> Option<R> {
        let screen = self.screen.as_mut()?;
        match screen.to_tree() {
            Some(tree) => Some(act(&mut Study::new(tree))),
            None => screen.study().map(act),
        }
    }

    fn choose(&mut self, purpose: Purpose) {
        let choice = (self.chooser)(&purpose, &self.folder);
        self.dialogue = Some(Dialogue::Choosing(purpose, choice));
    }

    fn show_dialogue(&mut self, ctx: &Context) {
        let Some(answer) = self.dialogue.as_mut().and_then(|it| it.show(ctx)) else {
            return;
        };
        match (self.dialogue.take(), answer) {
            (Some(Dialogue::Choosing(Purpose::Open, _)), Answer::Chosen(path)) => self.open(&path),
            (Some(Dialogue::Choosing(..)), Answer::Chosen(path)) => {
                if let Err(error) = self.save(path) {
                    let reason = format!("{error:#}");
                    self.dialogue = Some(Dialogue::Failure("The file was not saved", reason));
                }
            }
            (Some(Dialogue::Unsaved(next)), Answer::Discard) => {
                if next.is_none() {
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
                self.replace_study(next);
            }
            _ => {}
        }
        ctx.request_repaint();
    }

    fn save(&mut self, mut path: PathBuf) -> Result<()> {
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
        self.dialogue = omissions
            .filter(|it| !it.is_empty())
            .map(Dialogue::Omissions);
        self.saved = Some(format!("Saved as {name}"));
        self.folder = folder_of(&path);
        Ok(())
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let screen = self.screen.as_ref().map(|screen| screen.title());
        f.debug_struct("App")
            .field("screen", &screen)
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
