//! Playing tic-tac-toe, Connect Four or Gomoku.

use eframe::egui::{RichText, ScrollArea, Sense, Ui};
use reihe::{
    Gomoku, Player, Rules,
    play::{Match, MatchError},
    record::Record,
};

use super::{
    Action, Screen, Tick,
    row_setup::{PRESETS, RowSetup},
};
use crate::{
    board::{Look, RowBoard, RowScene},
    files::Stored,
    keys,
    move_list::MoveList,
    table::{self, Table},
    widgets::{self, Card},
};

pub struct RowGame {
    table: Table<Gomoku>,
    board: RowBoard,
    /// The choices that led here, for a new game.
    setup: RowSetup,
    /// The player to whose card the list has last scrolled.
    followed: Option<Player>,
    moves: MoveList,
    /// The revision of the match to which `moves` belongs.
    revision: Option<u64>,
}

impl RowGame {
    pub fn new(play: Match<Gomoku>, look: Look, setup: RowSetup, seed: u64) -> Self {
        Self {
            board: RowBoard::new(play.game().rules(), look),
            table: Table::new(play, seed),
            setup,
            followed: None,
            moves: MoveList::default(),
            revision: None,
        }
    }

    fn scores(&mut self, ui: &mut Ui) {
        let (status, look) = (self.table.status(), self.board.look());
        for (player, seat) in Player::all(status.seats.len()).zip(status.seats) {
            let card = Card {
                name: seat.name(),
                detail: &widgets::occupant(seat),
                figure: RichText::new(status.scores.wins[player.index()].to_string()),
                is_to_move: status.to_move == Some(player),
            };
            let rect = card.show(ui, |painter, rect| look.paint_icon(painter, player, rect));
            if status.to_move == Some(player) && self.followed.replace(player) != Some(player) {
                ui.scroll_to_rect(rect, None);
            }
        }
    }

    fn show_moves(&mut self, ui: &mut Ui) {
        let (game, revision) = (self.table.game(), self.table.status().revision);
        if self.revision.replace(revision) != Some(revision) {
            self.moves = MoveList::of_cells(game.rules(), game.history());
        }
        self.moves.show(ui, self.moves.len(), Sense::hover());
    }

    fn notes(&self, ui: &mut Ui) {
        ui.weak(goal(self.table.game().rules()));
        if self.board.is_partial() {
            ui.weak("Drag to scroll; the wheel zooms");
        }
    }

    fn play(&mut self, ui: &mut Ui) {
        let (game, hint) = (self.table.game(), self.table.hint());
        let (rules, is_open) = (game.rules(), self.table.human_to_move().is_some());
        if let Some(cell) = self.board.show(
            ui,
            RowScene {
                game,
                hint,
                is_open,
            },
        ) {
            if let Err(MatchError::Illegal(error)) = self.table.request(|play| play.play(cell)) {
                self.table.refuse(error.describe(rules));
            }
            ui.ctx().request_repaint();
        }
    }
}

impl Screen for RowGame {
    fn title(&self) -> String {
        title(self.table.game().rules())
    }

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        self.table.update(ui.ctx(), tick);
        let wants_new_game = widgets::side(ui, |ui| {
            let wants_new_game = widgets::foot(ui, |ui| {
                self.notes(ui);
                self.table.controls(ui)
            });
            ScrollArea::vertical()
                .id_salt("scores")
                .max_height(ui.available_height() * 0.6)
                .show(ui, |ui| self.scores(ui));
            ui.label(format!("Draws: {}", self.table.status().scores.draws));
            ui.separator();
            self.show_moves(ui);
            wants_new_game
        });
        let action = widgets::middle(ui, |ui| {
            let stones = self.table.game().stones_left();
            let action = self
                .table
                .banner(ui, (stones > 1).then(|| format!("{stones} stones")));
            self.play(ui);
            action
        });
        action.or_else(|| wants_new_game.then(|| Action::show(self.setup.clone())))
    }

    fn keys(&self) -> Vec<keys::Help> {
        let mut keys = vec![("Arrows", "Choose a cell"), ("Enter, Space", "Play it")];
        if self.table.game().rules().has_gravity() {
            keys.push(("A to G, 1 to 9", "Drop a disc in that column"));
        }
        keys.push(("+, -", "Zoom a large board"));
        keys.extend(table::KEYS);
        keys
    }

    fn is_game(&self) -> bool {
        true
    }

    fn can_save(&self) -> bool {
        true
    }

    fn to_stored(&self) -> Option<Stored> {
        Some(Stored::Rows(Record::from(self.table.game())))
    }
}

pub fn title(rules: Rules) -> String {
    let is_resized = |preset: Rules| preset.with_size(rules.rows(), rules.cols()) == Ok(rules);
    let name = match PRESETS.iter().find(|(_, preset, _)| is_resized(*preset)) {
        _ if rules == Rules::tic_tac_toe() => return "Tic-tac-toe".into(),
        _ if rules == Rules::connect_four() => return "Connect Four".into(),
        Some((name, ..)) => name,
        None => "Gomoku",
    };
    format!("{name} {}×{}", rules.rows(), rules.cols())
}

fn goal(rules: Rules) -> String {
    let effect = if rules.is_misere() { "loses" } else { "wins" };
    format!("{} in a row {effect}", rules.row_length())
}
