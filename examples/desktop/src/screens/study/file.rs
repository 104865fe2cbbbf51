//! The study's file as a whole: its games, how it is read, and the explorer over it.

use eframe::egui::{Button, Label, Rect, ScrollArea, StrokeKind, Ui, vec2};
use reihe::{
    Game, Player,
    files::Options,
    record::{Explorer, Info, Tally},
};

use super::{edit::Field, screen::StudyScreen};
use crate::{
    board::Look,
    screens::{Action, rules_form::FIVE_IN_A_ROW},
    theme, widgets,
};

const ENCODINGS: [(&str, &str); 7] = [
    ("Unicode", "utf-8"),
    ("Western", "windows-1252"),
    ("Cyrillic", "windows-1251"),
    ("Simplified Chinese", "gbk"),
    ("Traditional Chinese", "big5"),
    ("Japanese", "shift_jis"),
    ("Korean", "euc-kr"),
];
const GAME_INFO: [(&str, Info); 5] = [
    ("Title", Info::Title),
    ("Event", Info::Event),
    ("Round", Info::Round),
    ("Place", Info::Place),
    ("Date", Info::Date),
];
const ROW_HEIGHT: f32 = 24.0;
/// Of the list of games, so many rows are seen at a time.
const ROWS_SEEN: f32 = 5.0;

/// What takes a pass over all games. It is made when its tab is opened.
#[derive(Default)]
pub struct Index {
    titles: Option<Vec<String>>,
    explorer: Option<Explorer>,
}

impl StudyScreen {
    pub(super) fn file_tab(&mut self, ui: &mut Ui) -> Option<Action> {
        let path = self.study.path().map(ToOwned::to_owned);
        let reopen = path.and_then(|path| {
            Some(Action::Reopen(
                path,
                ui.horizontal(|ui| self.readings(ui)).inner?,
            ))
        });
        if self.study.trees().len() > 1 {
            ui.scope(|ui| self.games(ui));
        }
        let look = self.board.look();
        let names =
            Player::all(self.study.game().players()).map(|it| (look.name(it), Info::Name(it)));
        for (name, info) in names.chain(GAME_INFO.map(|(name, info)| (name.into(), info))) {
            ui.horizontal(|ui| {
                ui.add_sized([52.0, ROW_HEIGHT], Label::new(&name).truncate());
                self.text_field(ui, Field::Info(info), &name);
            });
        }
        reopen
    }

    /// Gives another way in which the user wants this file read.
    fn readings(&self, ui: &mut Ui) -> Option<Options> {
        let mut chosen = None;
        ui.weak("Read it again");
        ui.menu_button("Encoding", |ui| {
            for (_, name) in ENCODINGS.into_iter().filter(|it| ui.button(it.0).clicked()) {
                chosen = Some(self.options.encoding(name.parse().ok()));
            }
        });
        if self.board.look() != Look::Pieces {
            ui.menu_button("Rules", |ui| {
                for (_, name) in FIVE_IN_A_ROW
                    .into_iter()
                    .filter(|it| ui.button(it.0).clicked())
                {
                    chosen = Some(self.options.rules(name.parse().ok()));
                }
            });
        }
        chosen
    }

    fn games(&mut self, ui: &mut Ui) {
        let titles = self
            .index
            .titles
            .get_or_insert_with(|| self.study.titles().collect());
        let (present, mut chosen) = (self.study.place().game, None);
        (
            ui.spacing_mut().item_spacing.y,
            ui.spacing_mut().interact_size.y,
        ) = (0.0, ROW_HEIGHT);
        let height = ROW_HEIGHT * ROWS_SEEN.min(titles.len() as f32);
        let area = ScrollArea::vertical()
            .id_salt("games")
            .max_height(height)
            .min_scrolled_height(height);
        area.auto_shrink([false, true])
            .show_rows(ui, ROW_HEIGHT, titles.len(), |ui, visible| {
                for index in visible {
                    let button = Button::selectable(
                        index == present,
                        format!("{}. {}", index + 1, titles[index]),
                    );
                    chosen = chosen.or(ui.add(button.truncate()).clicked().then_some(index));
                }
            });
        if let Some(index) = chosen {
            self.by_hand().select_game(index);
        }
    }

    /// Each move that the file's games have here, with its results and the first of those games.
    pub(super) fn explorer(&mut self, ui: &mut Ui) {
        let titles = self
            .index
            .titles
            .get_or_insert_with(|| self.study.titles().collect());
        let explorer = self
            .index
            .explorer
            .get_or_insert_with(|| self.study.explorer(""));
        let (found, mut played, mut opened) = (explorer.explore(self.study.cursor()), None, None);
        ui.weak(format!(
            "Games that reach this position: {}",
            found.tally.games
        ));
        ui.spacing_mut().button_padding.x = 4.0;
        for mv in found.moves {
            ui.horizontal(|ui| {
                if ui
                    .add_sized([54.0, ROW_HEIGHT], Button::new(&mv.name))
                    .clicked()
                {
                    played = Some(mv.name.clone());
                }
                ui.add_sized([40.0, ROW_HEIGHT], Label::new(mv.tally.games.to_string()));
                show_results(ui, &mv.name, &mv.tally, self.board.look());
                if let Some(example) = mv.examples.first() {
                    let button = ui.add(Button::new(format!("#{}", example.game)).truncate());
                    let button =
                        button.on_hover_text(format!("Go to {}", titles[example.game - 1]));
                    opened = opened.or(button.clicked().then_some(example.game - 1));
                }
            });
        }
        if let Some(name) = played {
            self.try_edit(|study| study.play_named(&name));
        }
        if let Some(index) = opened {
            let depth = self.depth();
            self.by_hand().select_game(index);
            self.study.leave_variation();
            self.study.seek(depth);
        }
    }
}

/// A bar with each player's wins in their colour, and the draws after the first player's.
fn show_results(ui: &mut Ui, name: &str, tally: &Tally, look: Look) {
    let ((id, bar), palette) = (ui.allocate_space(vec2(88.0, 14.0)), theme::palette(ui));
    let wins = Player::all(tally.wins.len()).zip(&tally.wins);
    let mut shares =
        Vec::from_iter(wins.map(|(player, &wins)| (look.name(player), wins, look.colour(player))));
    shares.insert(
        1.min(shares.len()),
        ("drawn".into(), tally.draws, theme::rgb(0x8893a8)),
    );
    let mut left = bar.left();
    for &(_, count, colour) in &shares {
        let right = left + bar.width() * count as f32 / tally.games as f32;
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(left..=right, bar.y_range()),
            0,
            colour,
        );
        left = right;
    }
    ui.painter()
        .rect_stroke(bar, 0, (1.0, palette.faint), StrokeKind::Outside);
    let words = Vec::from_iter(
        shares
            .iter()
            .map(|(name, count, _)| format!("{name} {count}")),
    )
    .join(", ");
    widgets::describe(ui, bar, id, || format!("After {name}: {words}")).on_hover_text(&words);
}
