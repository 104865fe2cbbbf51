//! The moves of a game, with each variation indented below the move that it replaces.

use eframe::egui::{
    Button, Color32, Frame, Margin, RichText, ScrollArea, Sense, TextWrapMode, Ui, pos2, vec2,
};
use reihe::{
    record::NodeId,
    study::{OutlineEntry, OutlineRow, Study},
};

use crate::theme;

const LINE_HEIGHT: f32 = 22.0;
const INDENT: i8 = 14;
/// Deeper variations are indented no further, so that their moves have room.
const DEEPEST: usize = 8;

#[derive(Default)]
pub struct Outline {
    rows: Vec<OutlineRow>,
    place: Option<NodeId>,
    /// The place to which the list has last scrolled, and its height at that time.
    followed: Option<(Option<NodeId>, f32)>,
}

impl Outline {
    pub fn update(&mut self, study: &Study) {
        (self.rows, self.place) = (study.outline(), Some(study.place().node));
    }

    /// Fills what is left of `ui`, and gives a node that was clicked.
    pub fn show(&mut self, ui: &mut Ui, sense: Sense) -> Option<NodeId> {
        let view = (self.place, ui.available_height());
        let must_scroll = self.followed.replace(view) != Some(view);
        let area = ScrollArea::vertical().id_salt("outline").animated(false);
        let mut clicked = None;
        area.auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                let plain = &mut ui.visuals_mut().widgets.noninteractive;
                (plain.weak_bg_fill, plain.bg_stroke.color) =
                    (Color32::TRANSPARENT, Color32::TRANSPARENT);
                let spacing = ui.spacing_mut();
                (spacing.item_spacing, spacing.button_padding) = (vec2(0.0, 0.0), vec2(4.0, 0.0));
                spacing.interact_size = vec2(0.0, LINE_HEIGHT);
                for row in &self.rows {
                    show_row(ui, row, |ui, entry| {
                        let is_here = self.place == Some(entry.node);
                        let button = Button::selectable(is_here, text(entry));
                        let response = ui.add(button.wrap_mode(TextWrapMode::Extend).sense(sense));
                        if is_here && must_scroll {
                            response.scroll_to_me(None);
                        }
                        clicked = clicked.or(response.clicked().then_some(entry.node));
                    });
                }
            });
        clicked
    }
}

/// With a line for each level, and a twig where a variation begins.
fn show_row(ui: &mut Ui, row: &OutlineRow, mut show: impl FnMut(&mut Ui, &OutlineEntry)) {
    let level = row.level.min(DEEPEST) as i8;
    let frame = Frame::new().inner_margin(Margin {
        left: level * INDENT,
        ..Margin::ZERO
    });
    let entries = |ui: &mut Ui| row.entries.iter().for_each(|entry| show(ui, entry));
    let rect = frame
        .show(ui, |ui| ui.horizontal_wrapped(entries))
        .response
        .rect;
    let (stroke, step) = ((1.0, theme::palette(ui).faint), f32::from(INDENT));
    for at in 0..level {
        let x = rect.left() + (f32::from(at) + 0.4) * step;
        ui.painter().vline(x, rect.y_range(), stroke);
        if row.is_branch && at + 1 == level {
            let start = pos2(x, rect.top() + LINE_HEIGHT / 2.0);
            ui.painter()
                .line_segment([start, start + vec2(step * 0.6, 0.0)], stroke);
        }
    }
}

fn text(entry: &OutlineEntry) -> RichText {
    let more = if entry.is_folded { " …" } else { "" };
    let text = RichText::new(format!("{} {}{more}", entry.number, entry.caption).trim_start());
    if entry.has_comment {
        text.underline()
    } else {
        text
    }
}
