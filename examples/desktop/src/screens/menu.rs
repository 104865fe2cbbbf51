//! The first screen: choose a game or a study, or quit.

use eframe::egui::{
    Align2, FocusDirection, FontId, Key, Rect, RichText, TextWrapMode, Theme, Ui, UiBuilder, Vec2,
    ViewportCommand, pos2, vec2,
};

use super::{Action, Slot, Tick, blocks::Blocks, rules_form::Family, setup::Setup};
use crate::{
    board::pictures::{self, Picture},
    keys, theme,
    widgets::{self, Command},
};

pub struct Menu {
    /// The title of the game that was left.
    pub game: Option<String>,
    pub has_study: bool,
}

struct Tile {
    name: &'static str,
    key: Key,
    picture: Picture,
    action: fn(Tick) -> Action,
}

const TILES: [Tile; 8] = [
    Tile {
        name: "Tic-tac-toe",
        key: Key::Num1,
        picture: pictures::tic_tac_toe,
        action: |_| Action::show(Setup::new(Family::TicTacToe)),
    },
    Tile {
        name: "Connect Four",
        key: Key::Num2,
        picture: pictures::connect_four,
        action: |_| Action::show(Setup::new(Family::ConnectFour)),
    },
    Tile {
        name: "Gomoku",
        key: Key::Num3,
        picture: pictures::gomoku,
        action: |_| Action::show(Setup::new(Family::Gomoku)),
    },
    Tile {
        name: "Chess",
        key: Key::Num4,
        picture: pictures::chess,
        action: |_| Action::show(Setup::new(Family::Chess)),
    },
    Tile {
        name: "Falling blocks",
        key: Key::Num5,
        picture: pictures::blocks,
        action: |tick| Action::show(Blocks::new(tick.seed)),
    },
    Tile {
        name: "Watch a stored game",
        key: Key::Num6,
        picture: pictures::watch,
        action: |_| Action::Open,
    },
    Tile {
        name: "Pente",
        key: Key::Num7,
        picture: pictures::pente,
        action: |_| Action::show(Setup::new(Family::Pente)),
    },
    Tile {
        name: "New study",
        key: Key::Num8,
        picture: pictures::study,
        action: |_| Action::show(Setup::new(Family::Study)),
    },
];
const GAP: f32 = 12.0;
/// The height of the heading and the buttons together.
const TRIM: f32 = 120.0;

impl Menu {
    pub fn show(&self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        widgets::middle(ui, |ui| {
            let room = ui.max_rect();
            let fitting =
                vec2(room.width() - 3.0 * GAP, room.height() - TRIM - GAP) / vec2(4.0, 2.0);
            let height = fitting.min_elem().clamp(60.0, 320.0);
            let tile = vec2(fitting.x.min(height * 1.15), height).floor();
            let size = tile * vec2(4.0, 2.0) + vec2(3.0 * GAP, GAP + TRIM);
            let ui = &mut ui
                .new_child(UiBuilder::new().max_rect(Rect::from_center_size(room.center(), size)));
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            ui.vertical_centered(|ui| ui.label(RichText::new("Reihe").size(46.0)));
            let mut action = None;
            for row in TILES.chunks(4) {
                ui.horizontal(|ui| {
                    for chosen in row.iter().filter(|entry| entry.show(ui, tile)) {
                        action = Some((chosen.action)(tick));
                    }
                });
            }
            action.or(self.buttons(ui))
        })
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Action> {
        let label = (self.game.as_ref()).map_or("Resume".into(), |title| format!("Resume {title}"));
        let (scheme, other) = match ui.ctx().theme() {
            Theme::Dark => ("Light colours", Theme::Light),
            Theme::Light => ("Dark colours", Theme::Dark),
        };
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        let [game, study, recolour, quit] = widgets::commands(
            ui,
            [
                Command::new(&label)
                    .key(keys::plain(Key::Enter))
                    .only_if(self.game.is_some()),
                Command::new("Back to the study")
                    .key(keys::command(Key::T))
                    .only_if(self.has_study),
                Command::new(scheme),
                Command::new("Quit").key(keys::command(Key::Q)),
            ],
        );
        if recolour {
            ui.ctx().set_theme(other);
        }
        if quit {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        let open = keys::take(ui, keys::command(Key::O)).then_some(Action::Open);
        let study = study.then_some(Action::Resume(Slot::Study));
        game.then_some(Action::Resume(Slot::Game))
            .or(study)
            .or(open)
    }
}

impl Tile {
    /// Says whether it was chosen.
    fn show(&self, ui: &mut Ui, size: Vec2) -> bool {
        let palette = theme::palette(ui);
        ui.visuals_mut().widgets.inactive.weak_bg_fill = palette.card;
        ui.visuals_mut().widgets.inactive.bg_stroke.color = palette.card;
        let response = widgets::picture_button(ui, self.name, size, false);
        let (rect, painter) = (response.rect, ui.painter());
        let picture = rect.center() - vec2(0.0, size.y * 0.08);
        (self.picture)(
            painter,
            Rect::from_center_size(picture, Vec2::splat(size.y * 0.64)),
        );
        let caption = pos2(rect.center().x, rect.bottom() - size.y * 0.13);
        let font = FontId::proportional((size.y * 0.085).max(14.0).round());
        painter.text(
            caption,
            Align2::CENTER_CENTER,
            self.name,
            font,
            palette.text,
        );
        let corner = rect.min + vec2(9.0, 7.0);
        painter.text(
            corner,
            Align2::LEFT_TOP,
            self.key.name(),
            FontId::monospace(12.0),
            palette.faint,
        );
        if self.key == Key::Num1
            && keys::typed(ui)
                .into_iter()
                .any(|key| keys::arrow(key).is_some())
        {
            // From here the arrows move the focus, starting with the next press.
            response.request_focus();
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        response.clicked() || keys::pressed(ui, self.key)
    }
}
