//! The module with the full opening book, for Hard and analysis in Connect Four. Only a worker
//! loads it.

use reihe::Gomoku;
use reihe_js::jobs::{self, Job};
use reihe_js::{Fields, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start(order: &Fields) -> Result<Job> {
    match order.text("task").as_deref() {
        Some("review" | "reviewRecord") => jobs::review::<Gomoku>(order),
        _ => jobs::search::<Gomoku>(order),
    }
}
