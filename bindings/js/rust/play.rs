//! The module that `reihe/play` loads, and a worker for all levels but Hard: `games`, and of
//! `engine` the move of a level. It is built without chess, and for size.

mod engine;
mod games;
