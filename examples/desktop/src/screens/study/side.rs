//! The panel beside the study's board.

use eframe::egui::{Key, RichText, ScrollArea, Sense, Ui};
use reihe::{Game, Notation};

use super::{
    lines::LiveAnalysis,
    review::{self, LiveReview},
    screen::StudyScreen,
};
use crate::{
    keys, theme,
    widgets::{self, Command},
};

/// In a panel that is lower, the players' cards give way to the computer's findings.
const ROOMY: f32 = 560.0;

impl StudyScreen {
    /// Says whether the user wants to play on.
    pub(super) fn side(&mut self, ui: &mut Ui) -> bool {
        let is_roomy = ui.available_height() >= ROOMY;
        let wants_to_play = widgets::foot(ui, |ui| self.options(ui));
        let other_game = self.game_choice(ui);
        if is_roomy || (self.analysis.is_none() && self.review.is_none()) {
            self.view.show_players(ui, &self.study);
        }
        if let Some(analysis) = &mut self.analysis {
            let name = self.view.player_name(self.study.game().to_move());
            let text = |moves: &[String]| self.view.move_text(moves);
            if let Some(mv) = ui
                .scope(|ui| analysis.show(ui, &self.study, &name, text))
                .inner
            {
                self.try_move(mv);
            }
        }
        ui.separator();
        // The notes stand below the moves, which so stay where they are as notes come and go.
        let height = ui.available_height() * 0.6;
        widgets::foot_named(ui, "notes", |ui| {
            let area = ScrollArea::vertical().min_scrolled_height(height);
            area.max_height(height).show(ui, |ui| self.notes(ui));
        });
        let depth = self.depth();
        if let Some(depth) = self.moves.show(ui, depth, Sense::CLICK) {
            self.by_hand().seek(depth);
        }
        if let Some(index) = other_game {
            self.by_hand().select_game(index);
        }
        wants_to_play
    }

    /// Gives the index of another game that the user turns to.
    fn game_choice(&self, ui: &mut Ui) -> Option<usize> {
        let (index, count) = (self.study.place().game, self.study.trees().len());
        if count == 1 {
            return None;
        }
        ui.weak(format!("Game {} of {count}", index + 1));
        let previous = Command::new("Previous game")
            .key(keys::plain(Key::PageUp))
            .only_if(index > 0);
        let next = Command::new("Next game")
            .key(keys::plain(Key::PageDown))
            .only_if(index + 1 < count);
        match widgets::commands(ui, [previous, next]) {
            [true, _] => Some(index - 1),
            [_, true] => Some(index + 1),
            _ => None,
        }
    }

    fn notes(&mut self, ui: &mut Ui) {
        if self.review.is_some()
            && let Some(better) = review::show_verdict(ui, &self.study, &self.view)
            && self.by_hand().back()
            && let Ok(mv) = self.study.game().parse_move(&better)
        {
            self.try_move(mv);
        }
        self.choices(ui);
        let node = self.study.cursor().node();
        if node.parent().is_none() && !self.view.heading.is_empty() {
            ui.weak(&self.view.heading);
        }
        for comment in node.starting_comment().into_iter().chain(node.comment()) {
            ui.label(comment.trim());
        }
        for warning in &self.view.warnings {
            ui.label(RichText::new(warning).small().color(theme::GOLD));
        }
    }

    /// A button for each stored move that goes on from here, if there are several.
    fn choices(&mut self, ui: &mut Ui) {
        let children = Vec::from_iter(self.study.cursor().node().children());
        if children.len() < 2 {
            return;
        }
        let buttons = ui.horizontal_wrapped(|ui| {
            let clicked = children
                .iter()
                .filter(|&&it| ui.button(self.view.node_name(it)).clicked());
            clicked.fold(None, |_, child| Some(child.id()))
        });
        if let Some(child) = buttons.inner {
            self.by_hand().go_to(child);
        }
    }

    /// Says whether the user wants to play on.
    fn options(&mut self, ui: &mut Ui) -> bool {
        self.autoplay.paces(ui);
        let analyse = Command::new("Analyse").key(keys::plain(Key::A));
        let review = Command::new("Review").key(keys::plain(Key::R));
        let switches = [
            analyse.lit(self.analysis.is_some()),
            review.lit(self.review.is_some()),
        ];
        match widgets::commands(ui, switches) {
            [true, _] => self.analysis = self.analysis.is_none().then(LiveAnalysis::new),
            [_, true] => {
                let is_wanted = self.review.is_none();
                self.review = is_wanted.then(|| LiveReview::new(&mut self.study, ui.ctx()));
                self.is_stale = true;
            }
            _ => {}
        }
        let play_on = Command::new("Play on from here").key(keys::plain(Key::Enter));
        let is_running = self.study.cursor().outcome().is_none();
        widgets::commands(ui, [play_on.only_if(is_running)]) == [true]
    }
}
