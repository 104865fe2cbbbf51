//! Playing tic-tac-toe, Connect Four or Gomoku.

use eframe::egui::{RichText, ScrollArea, Sense, Ui};
use reihe::{
    Cell, Gomoku, Notation, Player, Rules,
    ai::Playable,
    play::{Match, MatchError},
    record::Tree,
};

use super::{
    Action, Screen, Tick,
    row_setup::{PRESETS, RowSetup},
};
use crate::{
    board::{Input, Look, RowBoard, RowScene},
    keys,
    move_list::MoveList,
    table::{self, Table},
    widgets::{self, Card},
};

/// A game on the board of the row games. The defaults are those of one without an opening.
pub trait Rows: Playable + Notation + Send {
    fn board(&self) -> &Gomoku;
    /// What a click on a free cell means.
    fn move_at(&self, cell: Cell) -> Self::Move;
    fn cell_of(mv: Self::Move) -> Option<Cell>;
    fn move_list(&self) -> MoveList;
    fn tree(&self) -> Tree;
    /// What the banner adds to whose turn it is.
    fn remark(&self) -> Option<String>;

    /// The player on the board whose stones a seat has.
    fn colour_of(&self, seat: Player) -> Player {
        seat
    }

    fn offers(&self) -> &[Cell] {
        &[]
    }

    /// The cells to which the next stone is confined, if it is.
    fn zone(&self) -> Vec<Cell> {
        Vec::new()
    }

    /// Shows what the board cannot, with buttons for the moves that name no cell.
    fn show_choices(_table: &Table<Self>, _ui: &mut Ui) -> Option<Self::Move> {
        None
    }
}

impl Rows for Gomoku {
    fn board(&self) -> &Gomoku {
        self
    }

    fn move_at(&self, cell: Cell) -> Cell {
        cell
    }

    fn cell_of(cell: Cell) -> Option<Cell> {
        Some(cell)
    }

    fn move_list(&self) -> MoveList {
        MoveList::of_cells(self.rules(), self.history())
    }

    fn tree(&self) -> Tree {
        self.into()
    }

    fn remark(&self) -> Option<String> {
        let stones = self.stones_left();
        (stones > 1).then(|| format!("{stones} stones"))
    }
}

pub struct RowGame<G: Rows> {
    table: Table<G>,
    board: RowBoard,
    /// The choices that led here, for a new game.
    setup: RowSetup,
    /// The player to whose card the list has last scrolled.
    followed: Option<Player>,
    moves: MoveList,
    /// The revision of the match to which `moves` belongs.
    revision: Option<u64>,
}

impl<G: Rows> RowGame<G> {
    pub fn new(play: Match<G>, look: Look, setup: RowSetup, seed: u64) -> Self {
        Self {
            board: RowBoard::new(play.game().board().rules(), look),
            table: Table::new(play, seed),
            setup,
            followed: None,
            moves: MoveList::default(),
            revision: None,
        }
    }

    fn rules(&self) -> Rules {
        self.table.game().board().rules()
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
            let colour = status.game.colour_of(player);
            let rect = card.show(ui, |painter, rect| look.paint_icon(painter, colour, rect));
            if status.to_move == Some(player) && self.followed.replace(player) != Some(player) {
                ui.scroll_to_rect(rect, None);
            }
        }
    }

    fn show_moves(&mut self, ui: &mut Ui) {
        let (game, revision) = (self.table.game(), self.table.status().revision);
        if self.revision.replace(revision) != Some(revision) {
            self.moves = game.move_list();
        }
        self.moves.show(ui, self.moves.len(), Sense::hover());
    }

    fn notes(&self, ui: &mut Ui) {
        ui.weak(goal(self.rules()));
        if self.board.is_partial() {
            ui.weak("Drag to scroll; the wheel zooms");
        }
    }

    fn play(&mut self, ui: &mut Ui) {
        let chosen = G::show_choices(&self.table, ui);
        let game = self.table.game();
        let scene = RowScene {
            game: game.board(),
            hint: self.table.hint().and_then(G::cell_of),
            input: Input::all_if(self.table.human_to_move().is_some()),
            notes: &[],
            offers: game.offers(),
            zone: &game.zone(),
        };
        let pointed = self.board.show(ui, scene).map(|cell| game.move_at(cell));
        if let Some(mv) = chosen.or(pointed) {
            if let Err(MatchError::Illegal(error)) = self.table.request(|play| play.play(mv)) {
                self.table.refuse(self.table.game().describe_refusal(error));
            }
            ui.ctx().request_repaint();
        }
    }
}

impl<G: Rows> Screen for RowGame<G> {
    fn title(&self) -> String {
        title(self.rules())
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
            let action = self.table.banner(ui, self.table.game().remark());
            self.play(ui);
            action
        });
        action.or_else(|| wants_new_game.then(|| Action::show(self.setup.clone())))
    }

    fn keys(&self) -> Vec<keys::Help> {
        let mut keys = vec![("Arrows", "Choose a cell"), ("Enter, Space", "Play it")];
        if self.rules().has_gravity() {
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

    fn to_tree(&self) -> Option<Tree> {
        Some(self.table.game().tree())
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
