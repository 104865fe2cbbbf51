//! The falling-block playfield and game.
#![cfg(feature = "tetromino")]

mod game;
mod playfield;
mod random_play;
mod rotation;
mod score;
mod support;
mod timing;
