//! The module that `reihe` loads: games and matches. It is built without chess, whose tables would
//! add half to it. The modules `play` and `study` have all of this too, the latter with chess.

#[cfg(feature = "chess")]
mod chess;
mod game;
mod position;
mod table;
