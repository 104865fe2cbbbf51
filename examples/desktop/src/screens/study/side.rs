//! The panel beside the study's board.

use eframe::egui::{Align, Frame, Key, Label, Layout, Panel, RichText, ScrollArea, Sense, Ui};
use reihe::{
    Game, Player,
    record::{Info, Node, Tree},
};

use super::{
    edit::Field,
    forced_win::WinSearch,
    lines::LiveAnalysis,
    review::{self, LiveReview},
    screen::StudyScreen,
};
use crate::{
    keys,
    screens::{Action, game::show_captures, puzzles::Puzzles, setup::Setup},
    theme,
    widgets::{self, Command},
};

/// In a panel that is lower, the players give way to the computer's lines.
const ROOMY: f32 = 560.0;
/// The tabs' share of the height that the buttons leave.
const TAB_SHARE: f32 = 0.5;
/// It has room for all of the tab "Edit".
const TALLEST_TAB: f32 = 210.0;

/// What the lower part of the panel shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Notes,
    Edit,
    Explore,
    File,
}

impl StudyScreen {
    pub(super) fn side(&mut self, ui: &mut Ui) -> Option<Action> {
        let is_roomy = ui.available_height() >= ROOMY;
        let from_buttons = widgets::foot(ui, |ui| self.buttons(ui));
        // Its height is fixed, so that no button moves as notes come and go.
        let tabs = Panel::bottom("tabs")
            .exact_size((ui.available_height() * TAB_SHARE).round().min(TALLEST_TAB));
        let tabs = tabs
            .resizable(false)
            .show_separator_line(false)
            .frame(Frame::new());
        let from_tab = tabs.show(ui, |ui| self.tabs(ui)).inner;
        if is_roomy || self.analysis.is_none() {
            ui.scope(|ui| self.players(ui, is_roomy && self.analysis.is_none()));
        }
        if let Some(analysis) = &mut self.analysis
            && let Some(line) = ui.scope(|ui| analysis.show(ui, &self.study)).inner
        {
            let next = self.depth() + 1;
            self.try_edit(|study| study.play_moves(&line).map(|()| study.seek(next)));
        }
        ui.label(RichText::new(self.place_in_words()).small().weak());
        if let Some(node) = self.outline.show(ui, Sense::click()) {
            self.by_hand().go_to(node);
        }
        from_buttons.or(from_tab)
    }

    fn place_in_words(&self) -> String {
        let moves_among = |nodes| {
            self.study
                .line()
                .take(nodes)
                .filter_map(Node::player)
                .count()
        };
        let line = if self.study.branch_point().is_some() {
            "Variation, move"
        } else {
            "Move"
        };
        let place = format!(
            "{line} {} of {}",
            moves_among(self.depth()),
            moves_among(usize::MAX)
        );
        match self.study.trees().len() {
            1 => place,
            count => format!("Game {} of {count} · {place}", self.study.place().game + 1),
        }
    }

    /// Of many players, two at a time: the one to move is always among them.
    fn players(&self, ui: &mut Ui, with_captures: bool) {
        let (game, tree, look) = (
            self.study.game(),
            self.study.cursor().tree(),
            self.board.look(),
        );
        (
            ui.spacing_mut().interact_size.y,
            ui.spacing_mut().item_spacing.y,
        ) = (20.0, 3.0);
        for player in Player::all(game.players())
            .skip(game.to_move().index().saturating_sub(1))
            .take(2)
        {
            let (colour, rank) = (look.name(player), tree.info(Info::Rank(player)));
            let name = join(
                [tree.info(Info::Name(player)).or(Some(&colour)), rank],
                ", ",
            );
            ui.horizontal(|ui| {
                widgets::icon(ui, 20.0, |painter, rect| {
                    look.paint_icon(painter, player, rect);
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(left) = self.study.clock(player) {
                        ui.monospace(widgets::clock_text(left));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(name).truncate())
                    });
                });
            });
            if with_captures || game.board().is_some() {
                show_captures(ui, game, look, player);
            }
        }
    }

    fn tabs(&mut self, ui: &mut Ui) -> Option<Action> {
        let all = [
            ("Notes", Tab::Notes),
            ("Edit", Tab::Edit),
            ("Explore", Tab::Explore),
            ("File", Tab::File),
        ];
        ui.add_space(4.0);
        let pressed = widgets::commands(
            ui,
            all.map(|(label, tab)| Command::new(label).lit(self.tab == tab)),
        );
        if let Some(((_, tab), _)) = all.into_iter().zip(pressed).find(|it| it.1) {
            self.study_mut();
            self.editor.put_tool_down();
            (self.tab, self.index) = (tab, Default::default());
        }
        let wants_to_type = keys::pressed(ui, Key::T);
        if wants_to_type {
            self.tab = Tab::Edit;
        }
        let area = ScrollArea::vertical()
            .id_salt(self.tab as u8)
            .auto_shrink(false);
        let contents = |ui: &mut Ui| {
            (
                ui.spacing_mut().interact_size.y,
                ui.spacing_mut().button_padding.y,
            ) = (26.0, 2.0);
            match self.tab {
                Tab::Notes => self.notes(ui),
                Tab::Edit => self.edit_tab(ui, wants_to_type),
                Tab::Explore => self.explorer(ui),
                Tab::File => return self.file_tab(ui),
            }
            None
        };
        area.min_scrolled_height(0.0).show(ui, contents).inner
    }

    fn notes(&mut self, ui: &mut Ui) {
        self.autoplay.paces(ui);
        if let Some(better) = review::show_better(ui, &self.study)
            && self.by_hand().back()
        {
            self.try_edit(|study| study.play_named(&better));
        }
        self.choices(ui);
        for warning in &self.warnings {
            ui.label(
                RichText::new(warning)
                    .small()
                    .color(theme::palette(ui).warning),
            );
        }
        let node = self.study.cursor().node();
        let heading = node
            .parent()
            .is_none()
            .then(|| heading(self.study.cursor().tree()));
        for text in heading
            .as_deref()
            .into_iter()
            .chain(node.starting_comment())
            .filter(|it| !it.is_empty())
        {
            ui.weak(text);
        }
        self.text_field(ui, Field::Comment, "Comment");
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
                .filter(|it| ui.button(it.caption()).clicked());
            clicked.fold(None, |_, child| Some(child.id()))
        });
        if let Some(child) = buttons.inner {
            self.by_hand().go_to(child);
        }
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Action> {
        let key = |label, key| Command::new(label).key(keys::plain(key));
        let upper = [
            key("Analyse", Key::A).lit(self.analysis.is_some()),
            key("Review", Key::R).lit(self.review.is_some()),
            key("Puzzles", Key::P).only_if(self.study.game().board().is_some()),
        ];
        let lower = [
            key("Forced win?", Key::W).lit(self.win_search.is_some()),
            key("Play on from here", Key::Enter),
        ];
        let lower = lower.map(|it| it.only_if(self.study.cursor().outcome().is_none()));
        match (widgets::commands(ui, upper), widgets::commands(ui, lower)) {
            ([true, ..], _) => self.analysis = self.analysis.is_none().then(LiveAnalysis::new),
            ([_, true, _], _) => {
                self.review = self
                    .review
                    .is_none()
                    .then(|| LiveReview::new(self.study_mut(), ui.ctx()));
            }
            ([.., true], _) => return Some(Action::show(Puzzles::new(&self.study, ui.ctx()))),
            (_, [true, _]) => {
                self.win_search = self
                    .win_search
                    .is_none()
                    .then(|| WinSearch::new(&self.study, ui.ctx()));
            }
            (_, [_, true]) => return Some(Action::show(Setup::resuming(&self.study))),
            _ => {}
        }
        None
    }
}

fn heading(tree: &Tree) -> String {
    let round = tree.info(Info::Round).map(|round| format!("Round {round}"));
    let parts = [
        tree.info(Info::Title),
        tree.info(Info::Event),
        round.as_deref(),
        tree.info(Info::Place),
        tree.info(Info::Date),
        tree.opening().map(|it| it.title()),
        tree.info(Info::Remark),
    ];
    join(parts, " · ")
}

fn join<const N: usize>(parts: [Option<&str>; N], between: &str) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(between)
}
