//! The board of a row game's study, with what the file and the computer write on its cells.

use eframe::egui::Ui;
use reihe::{
    AnyMove, Cell, Game, Gomoku,
    record::{Mark, Node},
};

use super::lines::Advice;
use crate::{
    board::{Input, Note, RowBoard, RowScene, Symbol},
    theme,
};

/// So many moves of the best line are drawn unasked.
const SHORT_LINE: usize = 6;

/// Shows the `game` at a `node`, and gives a cell that the user plays on.
pub fn show(
    ui: &mut Ui,
    board: &mut RowBoard,
    game: &Gomoku,
    node: Node,
    advice: &Advice,
) -> Option<Cell> {
    let mut notes = notes_of_file(game, node);
    notes.extend(notes_of_lines(advice, board.pointed()));
    if let Some(fault) = &advice.fault {
        let (played, better) = (node.cell(), fault.better.and_then(AnyMove::cell));
        notes.extend(played.map(|it| (it, Note::Verdict(fault.colour, fault.verdict.to_string()))));
        notes.extend(better.map(|it| (it, Note::Verdict(theme::DEEP_GREEN, "better".into()))));
    }
    let scene = RowScene {
        game,
        hint: None,
        input: game.outcome().map_or(Input::Pointer, |_| Input::None),
        notes: &notes,
        offers: &[],
        zone: &[],
    };
    board.show(ui, scene)
}

/// The marks, the labels and the moves to choose from.
fn notes_of_file(game: &Gomoku, node: Node) -> Vec<(Cell, Note)> {
    let marks = (node.marks().into_iter()).map(|(cell, mark)| (cell, Note::Mark(symbol(mark))));
    let labels = (node.labels()).map(|(cell, text)| (cell, Note::Label(text.into())));
    let mut notes = Vec::from_iter(marks.chain(labels));
    if node.children().nth(1).is_some() {
        for (player, cell) in node.children().filter_map(Node::ply) {
            notes.extend(cell.map(|cell| (cell, Note::Variation(player))));
        }
    }
    // Such a stone stands as if it had been set up, so the board does not know it for the last.
    if let Some(cell) = node
        .cell()
        .filter(|&it| Some(it) != game.history().next_back())
    {
        notes.push((
            cell,
            Note::Verdict(theme::MARKER, "against the rules".into()),
        ));
    }
    notes
}

fn symbol(mark: Mark) -> Symbol {
    match mark {
        Mark::Circle => Symbol::O,
        Mark::Square => Symbol::Square,
        Mark::Triangle => Symbol::Triangle,
        _ => Symbol::X,
    }
}

/// The candidates with the start of the best line, or all of the one line that is pointed at.
fn notes_of_lines(advice: &Advice, pointed: Option<Cell>) -> Vec<(Cell, Note)> {
    let pointed = (advice.lines.iter()).position(|line| line.first().cell() == pointed);
    let (lines, length) = match advice
        .focus
        .or(pointed)
        .and_then(|it| advice.lines.get(it..=it))
    {
        Some(line) => (line, usize::MAX),
        None => (advice.lines, SHORT_LINE),
    };
    let steps = lines.first().into_iter().flat_map(|line| &line.steps);
    let sequel = (1..).zip(steps).take(length).skip(1);
    let sequel = sequel.map(|(number, &(player, mv))| (mv, Note::LineMove(player, number)));
    let sequel = sequel.filter(|(mv, _)| lines.iter().all(|line| line.first() != *mv));
    let candidates =
        (lines.iter()).map(|it| (it.first(), Note::Candidate(it.colour, it.short_value())));
    let notes = sequel.chain(candidates);
    notes
        .filter_map(|(mv, note)| Some((mv.cell()?, note)))
        .collect()
}
