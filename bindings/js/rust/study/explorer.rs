//! The opening explorer.

use reihe::record::{Cursor, Explorer, ExplorerBuilder};
use reihe_js::{Fields, Result, to_json};
use wasm_bindgen::prelude::*;

use crate::{StudyHandle, open};

#[wasm_bindgen]
#[derive(Default)]
pub struct BuilderHandle(ExplorerBuilder);

#[wasm_bindgen]
impl BuilderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the games of a file one by one, and gives why each faulty one was left out.
    pub fn add(&mut self, file: &[u8], options: &Fields) -> Result<String> {
        let (name, mut faults) = (options.text("name").unwrap_or_default(), Vec::new());
        let games = open(file, options)?.take(options.integer("limit").unwrap_or(usize::MAX));
        for (number, tree) in (1..).zip(games) {
            match tree {
                Ok(tree) => self.0.add(Cursor::any(tree), &name, number),
                Err(error) => faults.push(error.to_string()),
            }
        }
        Ok(to_json(&faults))
    }

    pub fn build(&mut self) -> ExplorerHandle {
        ExplorerHandle(std::mem::take(&mut self.0).build())
    }
}

#[wasm_bindgen]
pub struct ExplorerHandle(Explorer);

#[wasm_bindgen]
impl ExplorerHandle {
    pub fn of(study: &StudyHandle) -> Self {
        Self(study.study.explorer(""))
    }

    pub fn explore(&self, place: &StudyHandle) -> String {
        to_json(&self.0.explore(place.study.cursor()))
    }
}
