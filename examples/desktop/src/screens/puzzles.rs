//! Solving the puzzles that arise in a study's games.

use eframe::egui::{Color32, Context, Key, Ui};
use reihe::{
    AnyGame, AnyMove, Cell, Game, Gomoku,
    ai::analysis::Puzzle,
    study::{PuzzleRun, Study},
};

use super::{Action, Screen, Slot, Tick};
use crate::{
    board::{self, Board, Input, Look, Pick, Scene},
    keys, theme,
    widgets::{self, Command},
    worker::{self, Job},
};

/// The search ends with the game that brings it to so many.
const MOST_PUZZLES: usize = 100;

pub struct Puzzles {
    /// It sends each puzzle with where it arose, and at last `None`.
    search: Option<Job<Option<(String, Puzzle)>>>,
    found: Vec<(String, Puzzle)>,
    index: usize,
    solving: Option<Solving>,
}

/// One puzzle, as far as it has come.
struct Solving {
    game: AnyGame,
    board: Board,
    job: Option<Job<Reply>>,
    hint: Option<Cell>,
    /// What was said of the last move, and whether that was right.
    verdict: Option<(String, bool)>,
}

enum Reply {
    Hint(Option<Cell>),
    /// The position after a move and its defence, and the words for it.
    Judged(Box<Gomoku>, String),
}

impl Puzzles {
    /// Searches the present game first.
    pub fn new(study: &Study, window: &Context) -> Self {
        let mut games = Vec::from_iter(study.titles().zip(study.trees().cloned()));
        games.rotate_left(study.place().game);
        let search = worker::spawn(window, move |reporter| {
            let mut count = 0;
            for (title, tree) in games {
                if count >= MOST_PUZZLES || !reporter.is_wanted() {
                    break;
                }
                for (plies, puzzle) in Puzzle::of_game(&tree) {
                    reporter.send(Some((format!("{title}, after move {plies}"), puzzle)));
                    count += 1;
                }
            }
            reporter.send(None);
        });
        Self {
            search: Some(search),
            found: Vec::new(),
            index: 0,
            solving: None,
        }
    }

    fn update(&mut self) {
        for answer in Vec::from_iter(self.search.iter().flat_map(Job::answers)) {
            match answer {
                Some(puzzle) => self.found.push(puzzle),
                None => self.search = None,
            }
        }
        if let (None, Some((_, puzzle))) = (&self.solving, self.found.get(self.index)) {
            let game = AnyGame::from(puzzle.game().clone());
            let board = Board::new(&game, Look::of(&game));
            self.solving = Some(Solving {
                game,
                board,
                job: None,
                hint: None,
                verdict: None,
            });
        }
        self.solving.iter_mut().for_each(Solving::update);
    }

    fn side(&mut self, ui: &mut Ui) -> bool {
        let (index, count) = (self.index, self.found.len());
        let is_left = widgets::foot(ui, |ui| {
            let is_open = self.solving.as_ref().is_some_and(Solving::is_open);
            let hint = Command::new("Hint")
                .key(keys::plain(Key::H))
                .only_if(is_open);
            let again = Command::new("Start again")
                .key(keys::command(Key::R))
                .only_if(count > 0);
            let [hint, again] = widgets::commands(ui, [hint, again]);
            let previous = Command::new("Previous")
                .key(keys::plain(Key::PageUp))
                .only_if(index > 0);
            let next = Command::new("Next")
                .key(keys::plain(Key::PageDown))
                .only_if(index + 1 < count);
            let [previous, next] = widgets::commands(ui, [previous, next]);
            if let Some(solving) = self.solving.as_mut().filter(|_| hint) {
                solving.ask(ui.ctx(), &self.found[index].1, None);
            }
            self.index = index + usize::from(next) - usize::from(previous);
            self.solving.take_if(|_| again || previous || next);
            widgets::commands(
                ui,
                [Command::new("Back to the study").key(keys::command(Key::T))],
            ) == [true]
        });
        if let Some((origin, puzzle)) = self.found.get(self.index) {
            let more = if self.search.is_some() { " so far" } else { "" };
            ui.heading(puzzle.task());
            ui.label(format!("Puzzle {} of {count}{more}", self.index + 1));
            ui.weak(origin);
            ui.weak(format!("Difficulty {} of 10", puzzle.rating()));
        }
        is_left
    }

    fn middle(&mut self, ui: &mut Ui) {
        let Some(solving) = &mut self.solving else {
            let text = match self.search {
                Some(_) => "Looking for puzzles…",
                None => "These games have no puzzle of five in a row.",
            };
            ui.centered_and_justified(|ui| ui.heading(text));
            return;
        };
        let (puzzle, palette) = (&self.found[self.index].1, theme::palette(ui));
        let (text, fill) = match &solving.verdict {
            _ if solving.job.is_some() => ("Thinking…", Color32::TRANSPARENT),
            Some((words, true)) => (words.as_str(), palette.good_fill),
            Some((words, false)) => (words.as_str(), palette.bad_fill),
            None => ("Find the win", Color32::TRANSPARENT),
        };
        widgets::banner(ui, text, fill, |_| ());
        let input = if solving.is_open() {
            Input::All
        } else {
            Input::None
        };
        let scene = Scene {
            hint: solving.hint.map(AnyMove::from),
            ..Scene::new(&solving.game, input)
        };
        if let Some(Pick::Move(mv)) = solving.board.show(ui, scene) {
            solving.ask(ui.ctx(), puzzle, mv.cell());
        }
    }
}

impl Solving {
    fn is_open(&self) -> bool {
        self.job.is_none() && self.game.outcome().is_none()
    }

    /// Has a move judged, or without one a hint found.
    fn ask(&mut self, window: &Context, puzzle: &Puzzle, mv: Option<Cell>) {
        let run = self
            .game
            .board()
            .and_then(|it| PuzzleRun::new(it.clone(), puzzle.kind()).ok());
        self.job = run.map(|mut run| {
            worker::spawn(window, move |reporter| {
                reporter.send(match mv.map(|cell| run.play(cell)) {
                    None => Reply::Hint(run.hint()),
                    Some(attempt) => {
                        let words =
                            attempt.map_or_else(widgets::capitalised, |it| run.describe(it));
                        Reply::Judged(Box::new(run.game().clone()), words)
                    }
                });
            })
        });
    }

    fn update(&mut self) {
        match self.job.as_ref().and_then(Job::answer) {
            None => return,
            Some(Reply::Hint(hint)) => self.hint = hint,
            Some(Reply::Judged(game, words)) => {
                let game = AnyGame::from(*game);
                (self.verdict, self.hint) = (Some((words, game != self.game)), None);
                self.game = game;
            }
        }
        self.job = None;
    }
}

impl Screen for Puzzles {
    fn title(&self) -> String {
        "Puzzles".into()
    }

    fn show(&mut self, ui: &mut Ui, _: Tick) -> Option<Action> {
        self.update();
        let is_left = widgets::side(ui, |ui| self.side(ui));
        self.update();
        widgets::middle(ui, |ui| self.middle(ui));
        is_left.then_some(Action::Resume(Slot::Study))
    }

    fn keys(&self) -> Vec<keys::Help> {
        vec![
            ("Arrows", "Choose a cell"),
            ("Enter, Space", "Play it"),
            ("H", "Hint"),
            ("Ctrl+R", "Start again"),
            ("Page Up, Page Down", "Previous puzzle, next puzzle"),
            board::VIEW_KEYS,
        ]
    }

    fn board(&mut self) -> Option<&mut Board> {
        self.solving.as_mut().map(|it| &mut it.board)
    }
}
