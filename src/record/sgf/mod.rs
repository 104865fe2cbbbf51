//! Smart Game Format.

mod read;
mod syntax;
mod write;

#[cfg(feature = "encoding")]
pub(crate) use syntax::headers;
pub(super) use syntax::holds_game;
pub(super) use {read::take_game, write::write};
