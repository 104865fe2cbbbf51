//! Boards and what stands on them, painted at any size.

mod animation;
mod chess;
mod grid;
mod look;
mod move_input;
mod notes;
pub mod pictures;
mod pieces;
mod rows;
mod stones;
mod surface;
mod tiles;

use eframe::egui::{Color32, Key, Ui};
use reihe::{AnyGame, AnyMove, Cell, Game};

use crate::keys;
use chess::ChessBoard;
use rows::RowBoard;

pub use chess::{cell_of, paint_captured, square_colour};
pub use look::{Look, Symbol};
pub use notes::Note;
pub use pieces::paint_piece;
pub use tiles::{paint_ghost, paint_tile};

pub const VIEW_KEYS: keys::Help = ("F, N", "Turn the board, number the stones");

/// The board of any game.
pub struct Board {
    kind: Kind,
    look: Look,
    pub view: View,
}

enum Kind {
    Rows(RowBoard),
    Chess(ChessBoard),
}

/// How the user wants a board shown.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub is_turned: bool,
    has_numbers: bool,
    hides_coordinates: bool,
}

/// What a board shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub game: &'a AnyGame,
    pub input: Input,
    pub hint: Option<AnyMove>,
    /// What is written on the cells, the lowest first. On a chessboard a8 is the first cell.
    pub notes: &'a [(Cell, Note)],
    /// The number of the move that placed each stone.
    pub numbers: &'a [(Cell, usize)],
    /// Moves of chess to point out, the most important first.
    pub arrows: &'a [(AnyMove, Color32)],
}

/// What the user may do on a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    None,
    /// To move, while the keys are needed for something else.
    Pointer,
    All,
    /// To point at any cell, in place of moving.
    Cells,
}

/// What the user has done on a board.
pub enum Pick {
    /// It need not be legal.
    Move(AnyMove),
    Cell(Cell),
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a AnyGame, input: Input) -> Self {
        Self {
            game,
            input,
            hint: None,
            notes: &[],
            numbers: &[],
            arrows: &[],
        }
    }

    fn notes_on(self, cell: Cell) -> impl Iterator<Item = &'a Note> {
        (self.notes.iter()).filter_map(move |(place, note)| (*place == cell).then_some(note))
    }

    /// The same as an accessibility label.
    fn words_on(self, cell: Cell) -> String {
        self.notes_on(cell)
            .map(|note| format!(", {note}"))
            .collect()
    }
}

impl Board {
    pub fn new(game: &AnyGame, look: Look) -> Self {
        let kind = match game.board() {
            Some(board) => Kind::Rows(RowBoard::new(board.rules(), look)),
            None => Kind::Chess(ChessBoard::new(game.key())),
        };
        Self {
            kind,
            look,
            view: View::default(),
        }
    }

    pub fn look(&self) -> Look {
        self.look
    }

    /// Whether only a part of the board was seen in the last frame.
    pub fn is_partial(&self) -> bool {
        matches!(&self.kind, Kind::Rows(board) if board.is_partial)
    }

    /// The cell of the move under the pointer, in the last frame.
    pub fn pointed(&self) -> Option<Cell> {
        match &self.kind {
            Kind::Rows(board) => board.pointed,
            Kind::Chess(_) => None,
        }
    }

    /// Discs would fall upwards.
    fn can_turn(&self) -> bool {
        !matches!(self.look, Look::Discs { .. })
    }

    pub fn view_menu(&mut self, ui: &mut Ui) {
        ui.menu_button("View", |ui| {
            if self.can_turn() {
                ui.checkbox(&mut self.view.is_turned, "Turned round");
            }
            if self.look != Look::Pieces {
                ui.checkbox(&mut self.view.has_numbers, "Move numbers");
            }
            let mut has_coordinates = !self.view.hides_coordinates;
            ui.checkbox(&mut has_coordinates, "Coordinates");
            self.view.hides_coordinates = !has_coordinates;
        });
    }

    /// Fills what is left of `ui`.
    pub fn show(&mut self, ui: &mut Ui, mut scene: Scene<'_>) -> Option<Pick> {
        self.view.is_turned = self.can_turn() && self.view.is_turned != keys::pressed(ui, Key::F);
        self.view.has_numbers ^= keys::pressed(ui, Key::N);
        if !self.view.has_numbers {
            scene.numbers = &[];
        }
        let pick = match (&mut self.kind, scene.game) {
            (Kind::Chess(board), AnyGame::Chess(game)) => board.show(ui, game, scene, self.view),
            (Kind::Rows(board), game) => board.show(ui, game.board()?, scene, self.view),
            (Kind::Chess(_), _) => None,
        };
        pick.inspect(|_| ui.ctx().request_repaint())
    }
}
