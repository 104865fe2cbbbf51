//! Studying stored games: their variations and comments, the best lines, and a review.

mod autoplay;
mod chess;
mod lines;
mod review;
mod rows;
mod screen;
mod side;
mod view;

pub use screen::StudyScreen;
