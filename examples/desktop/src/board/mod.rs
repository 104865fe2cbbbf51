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
mod surface;
mod tiles;

pub use chess::{ChessBoard, ChessScene, paint_captured, square_colour};
pub use look::{Look, Symbol};
pub use move_input::MoveInput;
pub use notes::Note;
pub use pieces::paint_piece;
pub use rows::{RowBoard, RowScene};
pub use tiles::{paint_ghost, paint_tile};

/// How the user may move on a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    None,
    /// The keys are needed for something else.
    Pointer,
    All,
}

impl Input {
    pub fn all_if(may_move: bool) -> Self {
        if may_move { Self::All } else { Self::None }
    }
}
