//! What can be wrong with a stored game.

use alloc::string::String;

use crate::{
    chess::{FenError, SanError, move_list::dots},
    game::Player,
    record::{MAX_NESTING, MAX_TEXT_LEN},
};

/// What is wrong with a stored game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The text is longer than [`MAX_TEXT_LEN`], and none of it was read.
    #[error("the text is longer than the limit of {} MiB", MAX_TEXT_LEN >> 20)]
    TooLong,
    /// Variations are nested deeper than [`MAX_NESTING`].
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// A bracket opens something that is no tag.
    #[error("a tag is written [Name \"value\"], with its value on one line")]
    MalformedTag,
    /// The `FEN` tag holds no possible position.
    #[error("FEN tag: {0}")]
    Fen(FenError),
    /// The `Variant` tag names this game, whose rules are not those of chess.
    #[error("the variant {0:?} is not standard chess")]
    Variant(String),
    /// Moves without any tag begin after move 1, so their start position is unknown.
    #[error("the moves do not begin at move 1, and no FEN tag gives their start")]
    MissingStart,
    /// A brace opens a comment that does not end within its game.
    #[error("this comment is never closed")]
    UnclosedComment,
    /// A parenthesis opens a variation that does not end within its game.
    #[error("this variation is never closed")]
    UnclosedVariation,
    /// A variation stands before the first move, and so is an alternative to none.
    #[error("this variation follows no move")]
    EarlyVariation,
    /// This bracket closes nothing.
    #[error("this {0:?} closes nothing")]
    Unmatched(char),
    /// A `$` is not followed by a number up to 255.
    #[error("an annotation glyph is $ and a number up to 255")]
    MalformedNag,
    /// A move of the main line cannot be played.
    #[error("move {number}{} {}: {cause}", dots(*.player), .text.escape_debug())]
    #[non_exhaustive]
    Move {
        /// The move's number.
        number: u32,
        /// Whose move it is.
        player: Player,
        /// The move as written.
        text: String,
        /// Why it cannot be played.
        cause: SanError,
    },
}
