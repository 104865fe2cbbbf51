//! Boards and what stands on them, painted at any size.

mod chess;
mod grid;
mod look;
mod motion;
pub mod pictures;
mod pieces;
mod rows;
mod surface;
mod tiles;

pub use chess::{ChessBoard, ChessScene, paint_captured, square_colour};
pub use look::{Look, Symbol};
pub use pieces::paint_piece;
pub use rows::{RowBoard, RowScene};
pub use tiles::{paint_ghost, paint_tile};
