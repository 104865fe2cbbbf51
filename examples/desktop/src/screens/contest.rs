//! What an opening procedure and Renju's pass add to the screen of a row game.

use eframe::egui::{Label, ScrollArea, Ui};
use reihe::{
    Cell, Game, Gomoku, Player,
    record::Tree,
    tournament::{Action, Contest, Decision, Opening, Zone},
};

use super::row_game::Rows;
use crate::{move_list::MoveList, table::Table, widgets};

/// The line of buttons is always there, so that the board stays where it is.
const LINE_HEIGHT: f32 = 30.0;

pub const OPENINGS: [(&str, Opening); 10] = [
    ("Free", Opening::Free),
    ("Pro", Opening::Pro),
    ("Long Pro", Opening::LongPro),
    ("Swap1", Opening::Swap1),
    ("Swap", Opening::Swap),
    ("Swap2", Opening::Swap2),
    ("RIF", Opening::Rif),
    ("Yamaguchi", Opening::Yamaguchi),
    ("Soosyrv-8", Opening::Soosyrv8),
    ("Taraguchi-10", Opening::Taraguchi10),
];

impl Rows for Contest {
    fn board(&self) -> &Gomoku {
        self.board()
    }

    fn move_at(&self, cell: Cell) -> Action {
        self.action_at(cell)
    }

    fn cell_of(action: Action) -> Option<Cell> {
        action.cell()
    }

    fn move_list(&self) -> MoveList {
        let name = |cell| self.board().rules().cell_name(cell).to_uppercase();
        MoveList::of_names((self.moves()).map(|(_, cell)| cell.map_or("Pass".into(), name)))
    }

    fn tree(&self) -> Tree {
        self.into()
    }

    fn remark(&self) -> Option<String> {
        match self.decision()? {
            Decision::Move | Decision::MoveOrPass => self.board().remark(),
            due => Some(due.to_string()),
        }
    }

    fn colour_of(&self, seat: Player) -> Player {
        self.colour_of(seat)
    }

    fn offers(&self) -> &[Cell] {
        self.offers()
    }

    fn zone(&self) -> Vec<Cell> {
        match self.decision() {
            Some(Decision::Place { zone, .. }) if zone != Zone::Anywhere => {
                self.open_cells().collect()
            }
            Some(Decision::Select) => self.open_cells().collect(),
            _ => Vec::new(),
        }
    }

    /// The button that a hint points to is lit.
    fn show_choices(table: &Table<Self>, ui: &mut Ui) -> Option<Action> {
        let (contest, mut chosen) = (table.game(), None);
        let mut line = |ui: &mut Ui| {
            ui.set_height(LINE_HEIGHT);
            let is_plain = contest.decision() == Some(Decision::Move);
            if table.human_to_move().is_some() && !is_plain {
                for action in contest.legal_moves().filter(|it| it.cell().is_none()) {
                    let label = label(contest, action);
                    if widgets::option(ui, &label, table.hint() == Some(action)).clicked() {
                        chosen = Some(action);
                    }
                }
            }
            ui.add(Label::new(news(contest)).extend());
        };
        ScrollArea::horizontal()
            .id_salt("choices")
            .show(ui, |ui| ui.horizontal(&mut line));
        chosen
    }
}

fn label(contest: &Contest, action: Action) -> String {
    let has_black = contest.black() == contest.to_move();
    let colour = |is_black| if is_black { "Black" } else { "White" };
    match (action, contest.decision()) {
        (Action::Swap, _) => format!("Swap to {}", colour(!has_black)),
        (Action::Stay, _) => format!("Stay {}", colour(has_black)),
        (Action::More, _) => "Place two more".into(),
        (Action::Declare(count), Some(Decision::Declare { .. })) => count.to_string(),
        _ => widgets::capitalised(contest.action_name(action)),
    }
}

/// The opening's name, the number declared, and an action that has left no trace on the board.
fn news(contest: &Contest) -> String {
    let last = match contest.history().next_back() {
        Some(Action::Swap) => Some("Colours swapped"),
        Some(Action::Stay) => Some("Colours kept"),
        Some(Action::Pass) => Some("The last move was a pass"),
        _ => None,
    };
    let parts = [
        (contest.pattern()).map(|pattern| format!("{pattern} ({})", pattern.code())),
        (contest.declared()).map(|count| format!("Fifth moves: {count}")),
        last.map(String::from),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}
