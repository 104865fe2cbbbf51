//! Opens the window, and in it the stored game that the command line names, if any.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::{
    env,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::Path,
};

use anyhow::{Result, anyhow, bail};
use eframe::{NativeOptions, egui::ViewportBuilder};
use reihe_desktop::App;

const USAGE: &str = "Usage: reihe-desktop [FILE]

Plays tic-tac-toe, Connect Four, Gomoku, chess and falling blocks in a window.
FILE is a stored game to watch: .sgf, .psq, .txt or .pgn.";

fn main() -> Result<()> {
    let folder = env::current_dir().unwrap_or_else(|_| ".".into());
    let mut app = App::new(folder, RandomState::new().hash_one(()));
    match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => {}
        [flag] if flag == "-h" || flag == "--help" => {
            return Ok(writeln!(io::stdout(), "{USAGE}")?);
        }
        [file] if !file.to_string_lossy().starts_with('-') => app.open(Path::new(file)),
        _ => bail!("unexpected arguments\n\n{USAGE}"),
    }
    let options = NativeOptions {
        viewport: ViewportBuilder::default()
            .with_inner_size([1000.0, 720.0])
            .with_min_inner_size([640.0, 480.0]),
        ..NativeOptions::default()
    };
    eframe::run_ui_native("Reihe", options, move |ui, _| app.show(ui))
        .map_err(|error| anyhow!("cannot open a window: {error}"))
}
