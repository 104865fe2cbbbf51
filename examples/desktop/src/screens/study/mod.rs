//! Studying stored games: their variations and comments, edits, the best lines, and a review.

mod autoplay;
mod edit;
mod file;
mod forced_win;
mod lines;
mod markup;
mod review;
mod screen;
mod side;

pub use screen::StudyScreen;
