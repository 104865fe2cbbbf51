//! Searches for a worker. They go in steps, between which it can hear that it is to stop.
//!
//! An order has a `task`, the `game`'s name, the `save` of a game, match or record, and that task's
//! options.

mod lines;
mod prove;
mod review;
mod slices;

use wasm_bindgen::prelude::*;

use crate::{Fields, Result};
pub use lines::search;
pub use prove::prove;
pub use review::{Annotate, review};

fn saved(order: &Fields) -> String {
    order.text("save").unwrap_or_default()
}

trait Work {
    /// Goes on for a short while, and says whether the work is done.
    fn step(&mut self) -> Result<bool>;

    /// What has been found, in JSON. It is asked only after a step.
    fn result(&self) -> Result<String>;
}

#[wasm_bindgen]
pub struct Job(Box<dyn Work>);

#[wasm_bindgen]
impl Job {
    pub fn step(&mut self) -> Result<bool> {
        self.0.step()
    }

    pub fn result(&self) -> Result<String> {
        self.0.result()
    }
}
