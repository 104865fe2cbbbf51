//! A falling-block playfield and game.
