//! The study's screen: the board, with the banner above and the controls below.

use std::mem;

use eframe::egui::{Color32, Context, Key, Ui, vec2};
use reihe::{Cell, Game, Notation, files::Options, study::Study};

use super::{
    autoplay::Autoplay,
    edit::Editor,
    file::Index,
    forced_win::WinSearch,
    lines::LiveAnalysis,
    markup::Markup,
    review::{self, LiveReview},
    side::Tab,
};
use crate::{
    board::{self, Board, Input, Look, Pick, Scene},
    keys,
    outline::Outline,
    screens::{Action, Screen, Slot, Tick},
    theme,
    widgets::{self, Command},
};

/// The graph's share of the height.
const GRAPH_SHARE: f32 = 0.17;
const BAR_WIDTH: f32 = 14.0;

pub struct StudyScreen {
    pub(super) study: Study,
    /// How its file was read.
    pub(super) options: Options,
    pub(super) board: Board,
    /// The game to which the board and the warnings belong.
    game_index: usize,
    pub(super) warnings: Vec<String>,
    pub(super) outline: Outline,
    numbers: Vec<(Cell, usize)>,
    /// Whether the study has changed since those two were made.
    is_stale: bool,
    pub(super) tab: Tab,
    pub(super) editor: Editor,
    pub(super) index: Index,
    pub(super) autoplay: Autoplay,
    pub(super) analysis: Option<LiveAnalysis>,
    pub(super) review: Option<LiveReview>,
    pub(super) win_search: Option<WinSearch>,
    /// What the banner says until the next step: an answer, or why something was refused.
    message: Option<Result<String, String>>,
}

impl StudyScreen {
    pub fn new(study: Study, options: Options) -> Self {
        Self {
            options,
            board: Board::new(study.game(), Look::of(study.game())),
            game_index: study.place().game,
            warnings: study.warnings(),
            outline: Outline::default(),
            numbers: Vec::new(),
            is_stale: true,
            tab: Tab::Notes,
            editor: Editor::default(),
            index: Index::default(),
            autoplay: Autoplay::new(),
            analysis: None,
            review: None,
            win_search: None,
            message: None,
            study,
        }
    }

    /// The study, mutably and with any text that is being typed; autoplay continues.
    pub(super) fn study_mut(&mut self) -> &mut Study {
        self.editor.commit(&mut self.study);
        (self.is_stale, self.message) = (true, None);
        &mut self.study
    }

    /// The study, for a step or an edit of the user's, which stops autoplay.
    pub(super) fn by_hand(&mut self) -> &mut Study {
        self.autoplay.stop();
        self.study_mut()
    }

    /// Makes an edit of the user's, and shows why if it is refused.
    pub(super) fn try_edit<E: ToString>(&mut self, edit: impl FnOnce(&mut Study) -> Result<(), E>) {
        if let Err(error) = edit(self.by_hand()) {
            self.message = Some(Err(widgets::capitalised(error)));
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.study.cursor().depth()
    }

    /// Brings the board, the outline and the computer's findings up to date.
    fn refresh(&mut self, ctx: &Context) {
        if let Some(fits) = self
            .review
            .as_ref()
            .and_then(|it| it.update(&mut self.study))
        {
            match self.review.take().filter(|_| fits) {
                Some(review) => review.annotate(self.study_mut()),
                None => self.message = Some(Err("The main line changed during the review".into())),
            }
        }
        self.win_search.take_if(|it| it.place != self.study.place());
        if let Some(finding) = self.win_search.as_ref().and_then(WinSearch::finding) {
            (self.message, self.win_search) = (Some(Ok(finding.enter(self.by_hand()))), None);
        }
        let (game, index) = (self.study.game(), self.study.place().game);
        if mem::replace(&mut self.game_index, index) != index {
            let view = mem::replace(&mut self.board, Board::new(game, Look::of(game))).view;
            (self.board.view, self.warnings) = (view, self.study.warnings());
            self.editor.put_tool_down();
        }
        if let Some(analysis) = &mut self.analysis {
            analysis.update(&mut self.study, ctx);
        }
        if mem::take(&mut self.is_stale) {
            self.outline.update(&self.study);
            self.numbers = self.study.move_numbers();
            ctx.request_repaint();
        }
    }

    /// Under the board: the graph or the slider, and the buttons.
    fn controls(&mut self, ui: &mut Ui, graph_height: f32) {
        let (depth, count) = (self.depth(), self.study.line().len());
        if self.study.assessment().is_some() {
            if let Some(ply) = review::show_graph(ui, graph_height, &self.study) {
                self.by_hand().go_to_reviewed(ply);
            }
        } else if let Some(depth) = self.autoplay.slider(ui, depth, count) {
            self.study_mut().seek(depth);
        }
        if let Some(depth) = self.autoplay.buttons(ui, depth, count) {
            self.study_mut().seek(depth);
        }
        // In a text, Ctrl+Z is the text's.
        if !ui.ctx().text_edit_focused() {
            self.obey_keys(ui);
        }
    }

    fn obey_keys(&mut self, ui: &Ui) {
        let is_in_variation = self
            .study
            .branch_point()
            .is_some_and(|it| it < self.depth());
        if is_in_variation && keys::pressed(ui, Key::Delete) {
            self.by_hand().cut();
        }
        for (key, by) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
            if keys::pressed(ui, key) {
                self.by_hand().switch_variation(by);
            }
        }
        for (key, by) in [(Key::PageUp, -1), (Key::PageDown, 1)] {
            if keys::pressed(ui, key) {
                let index = self.game_index.saturating_add_signed(by);
                self.by_hand().select_game(index);
            }
        }
        if keys::take(ui, keys::command(Key::Z)) {
            self.by_hand().undo();
        }
        if keys::take(ui, keys::command(Key::Y)) {
            self.by_hand().redo();
        }
    }

    fn banner(&mut self, ui: &mut Ui) {
        let (is_main, palette) = (self.study.branch_point().is_none(), theme::palette(ui));
        let (text, fill) = match self.message.clone() {
            Some(Err(refusal)) => (refusal, palette.bad_fill),
            _ if self.win_search.is_some() => ("Looking for a forced win…".into(), palette.card),
            Some(Ok(answer)) => (answer, palette.card),
            None if self.study.outcome().is_some() => (self.study.headline(), palette.card),
            None => (self.study.headline(), Color32::TRANSPARENT),
        };
        let back = Command::new("Main line").key(keys::plain(Key::M));
        if widgets::banner(ui, &text, fill, |ui| !is_main && back.show(ui)) {
            self.by_hand().leave_variation();
        }
    }

    fn show_board(&mut self, ui: &mut Ui) {
        let (study, analysis) = (&self.study, self.analysis.as_ref());
        let lines = analysis.map_or(&[][..], |it| it.lines(study));
        let pointed = self
            .board
            .pointed()
            .and_then(|cell| lines.iter().position(|it| it.first() == cell.into()));
        let markup = Markup::new(
            study,
            lines,
            analysis.and_then(LiveAnalysis::focus).or(pointed),
        );
        let input = match study.game().outcome() {
            _ if self.editor.has_tool() => Input::Cells,
            Some(_) => Input::None,
            None => Input::Pointer,
        };
        let scene = Scene {
            notes: &markup.notes,
            arrows: &markup.arrows,
            // A line has numbers of its own.
            numbers: if lines.is_empty() { &self.numbers } else { &[] },
            ..Scene::new(study.game(), input)
        };
        let pick = ui.horizontal_top(|ui| {
            if let Some(analysis) = analysis {
                let (_, bar) = ui.allocate_space(vec2(BAR_WIDTH, ui.available_height()));
                analysis.show_bar(ui, bar, study, self.board.look());
            }
            self.board.show(ui, scene)
        });
        match pick.inner {
            Some(Pick::Move(mv)) => self.try_edit(|study| {
                study
                    .play(mv)
                    .map_err(|it| study.game().describe_refusal(it))
            }),
            Some(Pick::Cell(cell)) => self.apply_tool(cell),
            None => {}
        }
    }
}

impl Screen for StudyScreen {
    fn title(&self) -> String {
        let (title, unsaved) = (
            self.study.game().title(),
            if self.study.is_saved() {
                ""
            } else {
                " (edited)"
            },
        );
        match self.study.path().and_then(|path| path.file_name()) {
            Some(name) => format!("{title}: {}{unsaved}", name.display()),
            None => format!("{title}{unsaved}"),
        }
    }

    fn keys(&self) -> Vec<keys::Help> {
        vec![
            ("← →, Home, End", "Step through the moves"),
            ("Space", "Play or pause"),
            ("↑ ↓, M", "Another variation, the main line"),
            ("Delete", "Remove the variation from here on"),
            ("Ctrl+Z, Ctrl+Y", "Undo an edit, redo it"),
            ("T", "Type a move"),
            ("A; 1, 2, 3", "Analyse; play out line A, B, C"),
            ("R; B", "Review; try the better move"),
            ("W, P", "Look for a forced win, for puzzles"),
            ("Page Up, Page Down", "Previous game, next game"),
            ("Enter", "Play on from here"),
            board::VIEW_KEYS,
        ]
    }

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        let left = self.study.line().len() - self.depth();
        if !tick.is_covered && self.autoplay.run(ui, tick.elapsed, left) {
            self.study_mut().forward();
        }
        self.refresh(ui.ctx());
        let action = widgets::side(ui, |ui| self.side(ui));
        self.refresh(ui.ctx());
        widgets::middle(ui, |ui| {
            let graph_height = (ui.available_height() * GRAPH_SHARE).round();
            widgets::foot(ui, |ui| self.controls(ui, graph_height));
            self.refresh(ui.ctx());
            self.banner(ui);
            self.show_board(ui);
        });
        self.refresh(ui.ctx());
        action
    }

    fn slot(&self) -> Slot {
        Slot::Study
    }

    fn board(&mut self) -> Option<&mut Board> {
        Some(&mut self.board)
    }

    fn pause(&mut self) {
        self.by_hand();
        self.analysis = None;
    }

    fn can_save(&self) -> bool {
        true
    }

    fn study(&mut self) -> Option<&mut Study> {
        Some(self.by_hand())
    }

    fn has_unsaved_work(&mut self) -> bool {
        !self.by_hand().is_saved() || self.review.is_some()
    }
}
