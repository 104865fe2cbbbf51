//! Each screen's main flows, played as a user would and without a display.

mod blocks;
mod chess;
mod editing;
mod files;
mod formats;
mod menu;
mod openings;
mod rows;
mod study;
mod unsaved;
mod variations;
mod window;
