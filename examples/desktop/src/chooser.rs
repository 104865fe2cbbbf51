//! Choosing a file in the system's dialogue.

use std::{
    path::{Path, PathBuf},
    pin::Pin,
};

use reihe::record::Format;
use rfd::AsyncFileDialog;

/// What a file is chosen for.
#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    /// With the name to propose.
    Save(String),
}

/// The file that the user will choose, or `None` if they cancel.
pub type Choice = Pin<Box<dyn Future<Output = Option<PathBuf>>>>;

/// Opens a dialogue in a folder, without waiting for it.
pub type Chooser = Box<dyn Fn(&Purpose, &Path) -> Choice>;

pub fn system_dialogue(purpose: &Purpose, folder: &Path) -> Choice {
    let dialogue = AsyncFileDialog::new().set_directory(folder);
    match purpose {
        Purpose::Open => {
            let endings = Vec::from_iter(Format::KNOWN.iter().map(|format| format.extension()));
            let dialogue = dialogue.add_filter("Games", &endings);
            let chosen = dialogue.add_filter("All files", &["*"]).pick_file();
            Box::pin(async { Some(chosen.await?.path().into()) })
        }
        Purpose::Save(name) => {
            let chosen = dialogue.set_file_name(name).save_file();
            Box::pin(async { Some(chosen.await?.path().into()) })
        }
    }
}
