//! What the file and the computer write on a study's board.

use eframe::egui::Color32;
use reihe::{
    AnyMove, Cell,
    record::{Mark, Node},
    study::Study,
};

use super::{lines::Suggestion, review};
use crate::{
    board::{self, Note, Symbol},
    theme,
};

/// So many moves of the best line are drawn unasked.
const SHORT_LINE: usize = 6;
/// More arrows of one line would only cross each other.
const MOST_ARROWS: usize = 4;

pub const MARKS: [(Mark, Symbol); 4] = [
    (Mark::Cross, Symbol::X),
    (Mark::Circle, Symbol::O),
    (Mark::Square, Symbol::Square),
    (Mark::Triangle, Symbol::Triangle),
];

#[derive(Default)]
pub struct Markup {
    pub notes: Vec<(Cell, Note)>,
    pub arrows: Vec<(AnyMove, Color32)>,
}

impl Markup {
    /// If one of the `lines` is in `focus`, it is shown alone and at length.
    pub fn new(study: &Study, lines: &[Suggestion], focus: Option<usize>) -> Self {
        let mut markup = Self::default();
        markup.add_file(study);
        match focus.and_then(|it| lines.get(it..=it)) {
            Some(line) => markup.add_lines(line, usize::MAX, MOST_ARROWS),
            None => markup.add_lines(lines, SHORT_LINE, 1),
        }
        if let Some(fault) = review::last_fault(study) {
            let played = study.cursor().node().cell();
            markup.add(
                played,
                Note::Verdict(fault.colour, fault.verdict.to_string()),
            );
            markup.add(
                fault.better.and_then(AnyMove::cell),
                Note::Verdict(theme::DEEP_GREEN, "better".into()),
            );
            markup
                .arrows
                .extend(fault.better.map(|mv| (mv, theme::GOLD)));
        }
        markup
    }

    fn add(&mut self, cell: Option<Cell>, note: Note) {
        self.notes.extend(cell.map(|cell| (cell, note)));
    }

    /// The marks, the labels and the moves to choose from.
    fn add_file(&mut self, study: &Study) {
        let node = study.cursor().node();
        for (cell, mark) in node.marks() {
            let symbol = MARKS
                .iter()
                .find(|it| it.0 == mark)
                .map_or(Symbol::X, |it| it.1);
            self.notes.push((cell, Note::Mark(symbol)));
        }
        (self.notes).extend(
            node.labels()
                .map(|(cell, text)| (cell, Note::Label(text.into()))),
        );
        if node.children().nth(1).is_some() {
            for (player, cell) in node.children().filter_map(Node::ply) {
                self.add(cell, Note::Variation(player));
            }
        }
        // Such a stone stands as if it had been set up, so the board does not know it for the last.
        let last = study.game().board().and_then(|it| it.history().next_back());
        let foul = node.cell().filter(|&it| Some(it) != last);
        self.add(
            foul,
            Note::Verdict(theme::MARKER, "against the rules".into()),
        );
    }

    /// The first move of each line, and so many of the first line's as stones or as arrows.
    fn add_lines(&mut self, lines: &[Suggestion], stones: usize, arrows: usize) {
        let steps = lines.first().into_iter().flat_map(|line| &line.steps);
        for (number, &(player, mv)) in (1..).zip(steps).take(stones).skip(1) {
            let is_free = lines.iter().all(|line| line.first() != mv);
            self.add(
                mv.cell().filter(|_| is_free),
                Note::LineMove(player, number),
            );
        }
        for line in lines {
            let target = match line.first() {
                AnyMove::Chess(mv) => Some(board::cell_of(mv.to)),
                other => other.cell(),
            };
            self.add(
                target,
                Note::Candidate(line.colour, line.letter, line.short_value()),
            );
            let fading = |later| line.colour.gamma_multiply(1.0 - 0.2 * f32::from(later));
            let steps = line.steps.iter().take(arrows).zip(0_u8..);
            self.arrows
                .extend(steps.map(|(&(_, mv), later)| (mv, fading(later))));
        }
    }
}
