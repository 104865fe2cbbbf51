//! The module that a worker loads: every search. A search goes in steps, between which the worker
//! can hear that it is to stop.
//!
//! An order has a `task`, the `save` of a game or a match or the text of a `record`, and that
//! task's options.

#[cfg(feature = "analysis")]
mod analyse;
#[cfg(feature = "analysis")]
mod prove;
#[cfg(feature = "analysis")]
mod review;
mod slices;
mod think;

use reihe::AnyGame;
use reihe_js::{Fields, Result, load};
use wasm_bindgen::prelude::*;

trait Work {
    /// Goes on for a short while, and says whether the work is done.
    fn step(&mut self) -> Result<bool>;

    /// What has been found, in JSON. It is asked only after a step.
    fn result(&self) -> Result<String>;
}

/// The JSON of work that took one step.
#[cfg(feature = "analysis")]
impl Work for String {
    fn step(&mut self) -> Result<bool> {
        Ok(true)
    }

    fn result(&self) -> Result<String> {
        Ok(self.clone())
    }
}

#[wasm_bindgen]
pub struct Job(Box<dyn Work>);

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new(order: &Fields) -> Result<Self> {
        Ok(Self(match &*order.text("task").unwrap_or_default() {
            "thinkInMatch" => Box::new(think::think_in_match(order)?),
            #[cfg(feature = "analysis")]
            "analyse" => Box::new(analyse::analyse(order)?),
            #[cfg(feature = "analysis")]
            "review" => Box::new(review::review(order)?),
            #[cfg(feature = "analysis")]
            "prove" => Box::new(prove::prove(order)?),
            #[cfg(feature = "analysis")]
            "puzzles" => Box::new(prove::puzzles(order)?),
            #[cfg(feature = "analysis")]
            "solve" => Box::new(prove::solve(order)?),
            _ => Box::new(think::think(order)?),
        }))
    }

    pub fn step(&mut self) -> Result<bool> {
        self.0.step()
    }

    pub fn result(&self) -> Result<String> {
        self.0.result()
    }
}

fn game(order: &Fields) -> Result<AnyGame> {
    load(&order.text("save").unwrap_or_default())
}
