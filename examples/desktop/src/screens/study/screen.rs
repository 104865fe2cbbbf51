//! The study's screen: the board, with the banner above and the controls below.

use std::mem;

use eframe::egui::{Color32, Context, Key, Ui};
use reihe::{AnyMove, Notation, record::Node, study::Study};

use super::{
    autoplay::Autoplay,
    lines::{Advice, LiveAnalysis},
    review::{self, LiveReview},
    view::GameView,
};
use crate::{
    keys,
    move_list::MoveList,
    screens::{Action, Screen, Tick},
    table::verdict,
    theme,
    widgets::{self, Command},
};

/// The graph's share of the height.
const GRAPH_SHARE: f32 = 0.15;

pub struct StudyScreen {
    pub(super) study: Study,
    pub(super) view: GameView,
    pub(super) moves: MoveList,
    /// Whether the study has changed since the move list was made and the analysis begun.
    pub(super) is_stale: bool,
    pub(super) autoplay: Autoplay,
    pub(super) analysis: Option<LiveAnalysis>,
    /// The review on show, which may still be under way.
    pub(super) review: Option<LiveReview>,
    /// Why the move that was last tried here was refused.
    refusal: Option<String>,
}

impl StudyScreen {
    pub fn new(study: Study) -> Self {
        Self {
            view: GameView::new(&study),
            study,
            moves: MoveList::default(),
            is_stale: true,
            autoplay: Autoplay::new(),
            analysis: None,
            review: None,
            refusal: None,
        }
    }

    /// The study, mutably; autoplay continues.
    fn study_mut(&mut self) -> &mut Study {
        (self.is_stale, self.refusal) = (true, None);
        &mut self.study
    }

    /// The study, for a step or an edit of the user's, which stops autoplay.
    pub(super) fn by_hand(&mut self) -> &mut Study {
        self.autoplay.stop();
        self.study_mut()
    }

    pub(super) fn try_move(&mut self, mv: AnyMove) {
        if let Err(error) = self.by_hand().play(mv) {
            let reason = self.study.game().describe_refusal(error);
            self.refusal = Some(widgets::capitalised(reason));
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.study.cursor().depth()
    }

    /// Brings the board, the move list and the computer's findings up to date.
    fn refresh(&mut self, ctx: &Context) {
        let is_stale = mem::take(&mut self.is_stale);
        if self.view.game_index() != self.study.place().game {
            self.view = GameView::new(&self.study);
            self.review = None;
        }
        if is_stale {
            self.view.put_piece_down();
        }
        if let Some(analysis) = &mut self.analysis {
            analysis.update(&mut self.study, ctx);
        }
        let has_verdicts = (self.review.as_ref()).is_some_and(|it| it.update(&mut self.study));
        if is_stale || has_verdicts {
            self.list_moves();
            ctx.request_repaint();
        }
    }

    fn list_moves(&mut self) {
        self.moves.replace_with(self.view.move_list(&self.study));
        for (number, node) in (1..).zip(self.study.line()) {
            let reviewed = self
                .review
                .as_ref()
                .and(self.study.reviewed_move(node.id()));
            if let Some(sign) = reviewed
                .and_then(|it| it.verdict.sign())
                .or(node.annotation())
            {
                self.moves.annotate(number, sign);
            }
            if node
                .parent()
                .is_some_and(|it| it.children().nth(1).is_some())
            {
                self.moves.mark_siblings(number);
            }
        }
    }

    /// Under the board: the graph or the slider, and the buttons.
    fn controls(&mut self, ui: &mut Ui, graph_height: f32) {
        let (depth, count) = (self.depth(), self.moves.len());
        if self.review.is_some() {
            if let Some(ply) = review::show_graph(ui, graph_height, &self.study, &self.view) {
                self.by_hand().go_to_reviewed(ply);
            }
        } else if let Some(depth) = self.autoplay.slider(ui, depth, count) {
            self.study_mut().seek(depth);
        }
        if let Some(depth) = self.autoplay.buttons(ui, depth, count) {
            self.study_mut().seek(depth);
        }
        self.obey_keys(ui);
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
        if keys::take(ui, keys::command(Key::Z)) {
            self.by_hand().undo();
        }
        if keys::take(ui, keys::command(Key::Y)) {
            self.by_hand().redo();
        }
    }

    fn banner(&mut self, ui: &mut Ui) {
        let is_main = self.study.branch_point().is_none();
        let moves_among = |nodes| {
            self.study
                .line()
                .take(nodes)
                .filter_map(Node::player)
                .count()
        };
        let place = format!(
            "{} of {}",
            moves_among(self.depth()),
            moves_among(usize::MAX)
        );
        let result = self.study.outcome().map(|outcome| {
            let words = verdict(outcome, |player| self.view.player_name(player));
            match self.study.cursor().outcome() {
                Some(_) => words,
                None => words + ", says the file",
            }
        });
        let (text, fill) = match (self.refusal.clone(), result) {
            (Some(refusal), _) => (refusal, theme::darker(theme::RED, 0.6)),
            (_, Some(result)) => (result, theme::CARD),
            _ if is_main => (format!("Move {place}"), Color32::TRANSPARENT),
            _ => (format!("Variation, move {place}"), Color32::TRANSPARENT),
        };
        let back = Command::new("Main line").key(keys::plain(Key::M));
        if widgets::banner(ui, &text, fill, |ui| !is_main && back.show(ui)) {
            self.by_hand().leave_variation();
        }
    }

    fn board(&mut self, ui: &mut Ui) {
        let advice = Advice {
            lines: self
                .analysis
                .as_ref()
                .map_or(&[], |it| it.lines(&self.study)),
            focus: self.analysis.as_ref().and_then(LiveAnalysis::focus),
            fault: self
                .review
                .as_ref()
                .and_then(|_| review::last_fault(&self.study)),
        };
        if let Some(mv) = self.view.show_board(ui, &self.study, &advice) {
            self.try_move(mv);
        }
    }
}

impl Screen for StudyScreen {
    fn title(&self) -> String {
        let unsaved = if self.study.is_saved() {
            ""
        } else {
            " (edited)"
        };
        match self.study.path().and_then(|path| path.file_name()) {
            Some(name) => format!("{}: {}{unsaved}", self.view.title(), name.display()),
            None => format!("{}{unsaved}", self.view.title()),
        }
    }

    fn keys(&self) -> Vec<keys::Help> {
        vec![
            ("← →", "A move back, a move forward"),
            ("↑ ↓", "Another variation of the last move"),
            ("M", "Back to the main line"),
            ("Delete", "Remove the variation from its last move on"),
            ("Ctrl+Z, Ctrl+Y", "Undo an edit, redo it"),
            ("Home, End", "First, last"),
            ("Space", "Play or pause"),
            ("A", "Analyse, or stop"),
            ("1, 2, 3", "Try the first move of that line"),
            ("R", "Review the game, or stop"),
            ("B", "Try the review's better move"),
            ("Page Up, Page Down", "Previous game, next game"),
            ("Enter", "Play on from here"),
            ("F", "Turn a chessboard round"),
        ]
    }

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        let left = self.study.line().len() - self.depth();
        if !tick.is_covered && self.autoplay.run(ui, tick.elapsed, left) {
            self.study_mut().forward();
        }
        self.refresh(ui.ctx());
        let wants_to_play = widgets::side(ui, |ui| self.side(ui));
        self.refresh(ui.ctx());
        widgets::middle(ui, |ui| {
            let graph_height = (ui.available_height() * GRAPH_SHARE).round();
            widgets::foot(ui, |ui| self.controls(ui, graph_height));
            self.refresh(ui.ctx());
            self.banner(ui);
            self.board(ui);
        });
        self.refresh(ui.ctx());
        wants_to_play.then(|| GameView::play_on(&self.study))?
    }

    fn pause(&mut self) {
        self.autoplay.stop();
        self.analysis = None;
    }

    fn can_save(&self) -> bool {
        true
    }

    fn study(&mut self) -> Option<&mut Study> {
        Some(&mut self.study)
    }
}
