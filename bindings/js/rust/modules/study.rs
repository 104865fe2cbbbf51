//! The module for the prover and for reviews of row games. Only a worker loads it.

use reihe::Gomoku;
use reihe_js::jobs::{self, Job};
use reihe_js::{Fields, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start(order: &Fields) -> Result<Job> {
    match order.text("task").as_deref() {
        Some("prove") => jobs::prove(order),
        _ => jobs::review::<Gomoku>(order),
    }
}
