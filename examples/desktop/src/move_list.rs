//! The moves of a game in two columns.

use eframe::egui::{Button, Color32, Rect, ScrollArea, Sense, Ui, vec2};
use reihe::{
    Cell, Rules,
    chess::{Position, WHITE},
};

const LINE_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct MoveList {
    moves: Vec<Entry>,
    /// The places left empty before the first move: 1 if Black begins in chess.
    indent: usize,
    /// The place to which the list has last scrolled, and its height at that time.
    followed: Option<(usize, f32)>,
}

struct Entry {
    name: String,
    /// Such as `?!`.
    sign: String,
    has_siblings: bool,
}

impl From<String> for Entry {
    fn from(name: String) -> Self {
        Self {
            name,
            sign: String::new(),
            has_siblings: false,
        }
    }
}

impl MoveList {
    pub fn of_chess(start: &Position, names: impl Iterator<Item = String>) -> Self {
        let indent = usize::from(start.to_move() != WHITE);
        let text = |(place, name): (usize, String)| {
            let number = start.move_number() as usize + place / 2;
            match place {
                _ if place % 2 == 0 => format!("{number}. {name}"),
                _ if place == indent => format!("{number}... {name}"),
                _ => name,
            }
        };
        let moves = (indent..).zip(names).map(text).map(Entry::from).collect();
        Self {
            moves,
            indent,
            followed: None,
        }
    }

    pub fn of_cells(rules: Rules, cells: impl Iterator<Item = Cell>) -> Self {
        Self::of_names(cells.map(|cell| rules.cell_name(cell).to_uppercase()))
    }

    pub fn of_names(names: impl Iterator<Item = String>) -> Self {
        Self::of_texts(
            (1..)
                .zip(names)
                .map(|(number, name)| format!("{number}. {name}")),
        )
    }

    /// Entries that have their numbers, if any.
    pub fn of_texts(texts: impl Iterator<Item = String>) -> Self {
        Self {
            moves: texts.map(Entry::from).collect(),
            ..Self::default()
        }
    }

    /// Puts a sign, such as `?!`, on the move of this number from 1.
    pub fn annotate(&mut self, number: usize, sign: impl ToString) {
        if let Some(entry) = self.moves.get_mut(number.wrapping_sub(1)) {
            entry.sign = sign.to_string();
        }
    }

    /// Shows that other moves are stored in the place of this one.
    pub fn mark_siblings(&mut self, number: usize) {
        if let Some(entry) = self.moves.get_mut(number.wrapping_sub(1)) {
            entry.has_siblings = true;
        }
    }

    /// Takes other moves, and stays scrolled as it is.
    pub fn replace_with(&mut self, other: Self) {
        (self.moves, self.indent) = (other.moves, other.indent);
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Marks the last of the `played` moves. Gives the number, from 1, of a move that was clicked.
    pub fn show(&mut self, ui: &mut Ui, played: usize, sense: Sense) -> Option<usize> {
        ui.visuals_mut().widgets.noninteractive.weak_bg_fill = Color32::TRANSPARENT;
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.y, spacing.button_padding.y) = (0.0, 0.0);
        spacing.interact_size.y = LINE_HEIGHT;
        let lines = (self.indent + self.len()).div_ceil(2);
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        let view = (played, ui.available_height());
        let must_scroll = self.followed.replace(view) != Some(view);
        let mut clicked = None;
        area.animated(false)
            .show_rows(ui, LINE_HEIGHT, lines, |ui, visible| {
                if must_scroll {
                    let line = (self.indent + played).saturating_sub(1) / 2;
                    let down = (line as f32 - visible.start as f32) * LINE_HEIGHT;
                    let corner = ui.max_rect().min + vec2(0.0, down);
                    ui.scroll_to_rect(Rect::from_min_size(corner, vec2(1.0, LINE_HEIGHT)), None);
                }
                for line in visible {
                    ui.columns(2, |columns| {
                        for (place, ui) in (2 * line..).zip(columns) {
                            clicked = clicked.or(self.entry(ui, place, played, sense));
                        }
                    });
                }
            });
        clicked
    }

    fn entry(&self, ui: &mut Ui, place: usize, played: usize, sense: Sense) -> Option<usize> {
        let index = place.checked_sub(self.indent)?;
        let Entry {
            name,
            sign,
            has_siblings,
        } = self.moves.get(index)?;
        let text = format!("{name}{sign}{}", if *has_siblings { " ↕" } else { "" });
        let button = Button::selectable(index + 1 == played, text);
        ui.add(button.truncate().sense(sense))
            .clicked()
            .then_some(index + 1)
    }
}
