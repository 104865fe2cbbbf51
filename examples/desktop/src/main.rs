//! Opens the window, and in it the stored game that the command line names, if any.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::{
    env,
    io::{self, Write},
    path::Path,
};

use anyhow::{Result, anyhow, bail};
use eframe::{NativeOptions, egui::ViewportBuilder};
use reihe::files::Options;
use reihe_desktop::App;

const USAGE: &str = "Usage: reihe-desktop [--encoding NAME] [FILE]

Plays tic-tac-toe, Connect Four, Gomoku, Pente, chess and falling blocks in a window.
FILE is a stored game to study: .sgf, .psq, .txt, .rif, .lib, .sav, .pos or .pgn.
NAME is its encoding if that is not UTF-8, such as latin1 or gbk.";

fn main() -> Result<()> {
    let folder = env::current_dir().unwrap_or_else(|_| ".".into());
    let mut app = App::new(folder, reihe::random_seed());
    let mut arguments = env::args_os().skip(1);
    let (mut file, mut options) = (None, Options::new());
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return Ok(writeln!(io::stdout(), "{USAGE}")?),
            "--encoding" => {
                let name = arguments.next().unwrap_or_default();
                options = options.encoding(Some(name.to_string_lossy().parse()?));
            }
            name if !name.starts_with('-') && file.is_none() => file = Some(argument.clone()),
            _ => bail!("unexpected arguments\n\n{USAGE}"),
        }
    }
    if let Some(file) = file {
        app.open(Path::new(&file), options);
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
