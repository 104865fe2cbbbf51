//! A dialogue that chooses a file. It is drawn in the window, so it needs nothing of the system.

use std::{
    env, fs, io, mem,
    path::{Path, PathBuf},
};

use anyhow::Result;
use eframe::egui::{Align, Button, Context, Frame, Key, Label, Layout, ScrollArea, TextEdit, Ui};

use super::{is_game_file, name_of};
use crate::{theme, widgets};

pub struct Chooser {
    folder: PathBuf,
    entries: Vec<Entry>,
    /// A name in the folder, or a path.
    typed: String,
    /// When saving: the ending for a name that has none.
    extension: Option<&'static str>,
    /// A file that exists, and is replaced if it is chosen again.
    to_replace: Option<PathBuf>,
    problem: Option<String>,
    wants_focus: bool,
}

/// Folders sort first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    sort_key: String,
    path: PathBuf,
}

impl Chooser {
    pub fn to_open(folder: &Path) -> Self {
        let mut chooser = Self {
            folder: folder.into(),
            entries: Vec::new(),
            typed: String::new(),
            extension: None,
            to_replace: None,
            problem: None,
            wants_focus: true,
        };
        chooser.enter(folder);
        chooser
    }

    pub fn to_save(folder: &Path, extension: &'static str) -> Self {
        Self {
            extension: Some(extension),
            ..Self::to_open(folder)
        }
    }

    /// Passes the chosen file to `act`, and stays open if that fails. Says whether it has closed.
    pub fn show(&mut self, ctx: &Context, act: impl FnOnce(&Path) -> Result<()>) -> bool {
        let (title, verb) = match (self.extension, &self.to_replace) {
            (None, _) => ("Open a game", "Open"),
            (Some(_), None) => ("Save the game", "Save"),
            (Some(_), Some(_)) => ("Save the game", "Replace"),
        };
        let ((chosen, is_cancelled), is_dismissed) = widgets::dialogue(ctx, title, |ui| {
            ui.set_width(500.0_f32.min(ctx.content_rect().width() - 60.0));
            self.folder_line(ui);
            let listed = self.listing(ui);
            let is_entered = self.name_field(ui);
            if let Some(problem) = &self.problem {
                ui.colored_label(theme::RED, problem);
            }
            let [cancel, confirm] =
                widgets::commands(ui, ["Cancel", verb].map(widgets::Command::new));
            (
                listed.or((confirm || is_entered).then(|| self.typed_path())),
                cancel,
            )
        });
        is_cancelled || is_dismissed || chosen.is_some_and(|path| self.choose(path, act))
    }

    fn folder_line(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(Path::to_owned);
            if ui
                .add_enabled(parent.is_some(), Button::new("Up"))
                .clicked()
                && let Some(parent) = parent
            {
                self.enter(&parent);
            }
            ui.add(Label::new(self.folder.display().to_string()).truncate());
        });
    }

    /// Gives a file that was double-clicked.
    fn listing(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let height = (ui.ctx().content_rect().height() - 290.0).clamp(60.0, 320.0);
        let (line, count) = (ui.spacing().interact_size.y, self.entries.len());
        let mut clicked = None;
        Frame::new()
            .fill(theme::BACKGROUND)
            .corner_radius(6)
            .inner_margin(4)
            .show(ui, |ui| {
                ui.set_height(height);
                ui.spacing_mut().item_spacing.y = 0.0;
                let area = ScrollArea::vertical()
                    .id_salt(&self.folder)
                    .auto_shrink(false);
                area.show_rows(ui, line, count, |ui, visible| {
                    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                        for entry in &self.entries[visible] {
                            let name = name_of(&entry.path) + if entry.is_file { "" } else { "/" };
                            let response =
                                ui.add(Button::selectable(name == self.typed, name).truncate());
                            if response.clicked() {
                                clicked = Some((entry.clone(), response.double_clicked()));
                            }
                        }
                    });
                });
            });
        let (entry, is_double) = clicked?;
        if !entry.is_file {
            // The second half of a double click would land in the folder that the first opened.
            if !is_double {
                self.enter(&entry.path);
            }
            return None;
        }
        let was_chosen = mem::replace(&mut self.typed, name_of(&entry.path)) == self.typed;
        (self.to_replace, self.problem, self.wants_focus) = (None, None, true);
        (is_double && was_chosen).then_some(entry.path)
    }

    /// Says whether Enter was pressed in it.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        let hint = match self.extension {
            Some(extension) => format!("game.{extension}"),
            None => "A name or a path: .sgf, .psq, .txt or .pgn".into(),
        };
        let field = TextEdit::singleline(&mut self.typed)
            .hint_text(hint)
            .margin(6);
        let response = ui
            .add(field.desired_width(f32::INFINITY))
            .accessible_name("File name");
        if response.changed() {
            (self.to_replace, self.problem) = (None, None);
        }
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && (mem::take(&mut self.wants_focus) || is_entered) {
            response.request_focus();
        }
        is_entered
    }

    fn typed_path(&self) -> PathBuf {
        // File managers copy a path with quotes around it.
        let typed = match (self.typed.trim().trim_matches('"'), self.extension) {
            ("", Some(_)) => Path::new("game"),
            (typed, _) => Path::new(typed),
        };
        match (typed.strip_prefix("~"), env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(typed),
        }
    }

    /// Says whether `act` has dealt with the file.
    fn choose(&mut self, mut path: PathBuf, act: impl FnOnce(&Path) -> Result<()>) -> bool {
        if path.is_dir() {
            self.enter(&path);
            self.typed.clear();
            return false;
        }
        if let Some(extension) = self.extension {
            if !is_game_file(&name_of(&path)) {
                path.add_extension(extension);
            }
            if path.exists() && self.to_replace.as_ref() != Some(&path) {
                self.problem = Some(format!("{} exists already. Replace it?", name_of(&path)));
                self.to_replace = Some(path);
                return false;
            }
        }
        self.problem = act(&path)
            .err()
            .map(|error| widgets::capitalised(format!("{error:#}")));
        self.problem.is_none()
    }

    fn enter(&mut self, folder: &Path) {
        (self.to_replace, self.problem, self.wants_focus) = (None, None, true);
        match list(folder) {
            Ok(entries) => {
                self.entries = entries;
                self.folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
            }
            Err(error) => self.problem = Some(format!("Cannot list {}: {error}", folder.display())),
        }
    }
}

/// The folders and games in a folder, but for hidden ones.
fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let (sort_key, is_file) = (name_of(&path).to_lowercase(), !path.is_dir());
        if !sort_key.starts_with('.') && (!is_file || is_game_file(&sort_key)) {
            entries.push(Entry {
                is_file,
                sort_key,
                path,
            });
        }
    }
    entries.sort();
    Ok(entries)
}
