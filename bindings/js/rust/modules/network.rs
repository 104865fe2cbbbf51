//! The module with the network, for Hard and analysis in five in a row. Only a worker loads it.

use reihe::{Gomoku, tournament::Contest};
use reihe_js::jobs::{self, Job};
use reihe_js::{Fields, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start(order: &Fields) -> Result<Job> {
    match (order.text("game").as_deref(), order.text("task").as_deref()) {
        (Some("contest"), _) => jobs::search::<Contest>(order),
        (_, Some("review" | "reviewRecord")) => jobs::review::<Gomoku>(order),
        _ => jobs::search::<Gomoku>(order),
    }
}
