//! What an opening procedure and Renju's pass add to the screen of a row game.

use eframe::egui::{Label, ScrollArea, Ui};
use reihe::{
    Game, Notation,
    tournament::{Action, Contest, Decision},
};

use crate::{
    table::Table,
    widgets::{self, Command},
};

/// The line of buttons is always there, so that the board stays where it is.
const LINE_HEIGHT: f32 = 30.0;

/// Shows what the board cannot, with a button for each move that names no cell. A hint lights one.
pub fn show_choices(ui: &mut Ui, contest: &Contest, table: &Table) -> Option<Action> {
    let mut chosen = None;
    let mut line = |ui: &mut Ui| {
        ui.set_height(LINE_HEIGHT);
        if table.is_humans_turn() && contest.decision() != Some(Decision::Move) {
            for action in contest.legal_moves().filter(|it| it.cell().is_none()) {
                // The next decision's button comes to stand where this one was.
                let (label, is_hint) =
                    (label(contest, action), table.hint() == Some(action.into()));
                if Command::new(&label).lit(is_hint).destructive().show(ui) {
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

fn label(contest: &Contest, action: Action) -> String {
    let has_black = contest.black() == contest.to_move();
    let colour = |is_black| if is_black { "Black" } else { "White" };
    match (action, contest.decision()) {
        (Action::Swap, _) => format!("Swap to {}", colour(!has_black)),
        (Action::Stay, _) => format!("Stay {}", colour(has_black)),
        (Action::More, _) => "Place two more".into(),
        (Action::Declare(count), Some(Decision::Declare { .. })) => count.to_string(),
        _ => widgets::capitalised(contest.move_name(action)),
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
