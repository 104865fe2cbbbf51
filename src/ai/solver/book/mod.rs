//! The opening books of the 6×7 board. The command `book` in `tools` makes both.

#[cfg(feature = "book")]
#[doc(hidden)]
pub mod full;
mod repertoire;

use super::{
    board::{Bits, Board},
    position::Position,
    root::Root,
    value::Bounds,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Book {
    None,
    /// The repertoire, and with the feature `book` the full book.
    Included,
}

impl Book {
    /// A root that knows what the book says of its position and of those after each move.
    pub(super) fn root<B: Board>(self, board: &B, position: Position<B::Bits>) -> Root<B::Bits> {
        let key = |position: &Position<B::Bits>| position.key(board).into() as u64;
        let mut root = Root::new(board, position);
        if self == Self::None {
            return root;
        }
        if let Some((cells, value)) = repertoire::look_up(key(&position)) {
            root.accept(Bits::truncate(cells.into()), value);
        }
        // A move that ends the game is exact already, and leads to no position of a book.
        for mv in root.moves.iter_mut().filter(|mv| !mv.bounds.is_exact()) {
            if let Some(value) = value(key(&mv.next)) {
                mv.bounds = Bounds::exactly(-value);
            }
        }
        root
    }
}

fn value(key: u64) -> Option<i32> {
    #[cfg(feature = "book")]
    if let Some(value) = full::value(key) {
        return Some(value);
    }
    repertoire::look_up(key).map(|(_, value)| value)
}
