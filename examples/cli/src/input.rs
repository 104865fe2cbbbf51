//! Files, or standard input for `-`, as games or as text.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use reihe::Rules;
use reihe::encoding::{self, Encoding};
use reihe::files::{Games, Options};
use reihe::record::{Format, ReadError, ReadErrorKind, Tree};
use same_file::Handle;

use crate::output::Progress;

/// A file of games and its encoding, as the command line names them.
#[derive(clap::Args)]
pub struct Source {
    /// The file, or - for standard input
    pub file: PathBuf,
    /// The file's encoding, such as latin1, gbk or shift-jis [default: SGF's CA, else UTF-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}

/// Files of games, as the command line names them and how they are to be read.
#[derive(clap::Args)]
pub struct Sources {
    /// The files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The files' encoding, such as latin1, gbk or shift-jis [default: what a file names, else
    /// UTF-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    /// Rules in place of the file's, such as renju or freestyle:20x20. A board size that the file
    /// states still holds.
    #[arg(long, value_name = "NAME")]
    pub rules: Option<Rules>,
    /// Read as sgf, psq, moves, moves-from-top, columns, playok, pente-org, rif, lib, sav, pos or pgn
    /// [default: as each file shows]
    #[arg(long, value_name = "FORMAT")]
    pub from: Option<Format>,
}

/// A game, and where it stands.
pub struct Found<'a> {
    pub tree: Tree,
    pub file: &'a str,
    /// Within its file, from 1.
    pub number: usize,
    /// Whether some of the file's bytes did not fit its encoding.
    pub is_garbled: bool,
    /// Whether it is a faulty game of chess, as far as it was read.
    pub is_partial: bool,
}

impl Found<'_> {
    pub fn place(&self) -> String {
        format!("{}, game {}", self.file, self.number)
    }
}

impl Sources {
    /// Streams the games, or `only` the one with this number in each file, until `take` breaks
    /// off. A faulty file or game is reported, and the others are still read.
    pub fn each_game(
        &self,
        only: Option<usize>,
        progress: &mut Progress,
        mut take: impl FnMut(Found, &mut Progress) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        for path in &self.files {
            let file = &name(path);
            let mut games = match self.open(path) {
                Ok(games) => games,
                Err(error) => {
                    progress.fail(&format!("cannot read {file}: {error}"));
                    continue;
                }
            };
            let (mut number, mut is_garbled) = (0, false);
            while only != Some(number)
                && let Some(game) = games.next()
            {
                number += 1;
                progress.advance();
                if let Some(error) = games.misfit().filter(|_| !is_garbled) {
                    is_garbled = true;
                    progress.warn(&format!(
                        "{file}, {error}; name the encoding with --encoding"
                    ));
                }
                let is_wanted = only.is_none_or(|only| only == number);
                if let Err(error) = &game
                    && (is_wanted || error.ends_file())
                {
                    progress.fail(&format!("{file}, game {number}, {error}"));
                }
                let is_partial = game.is_err();
                let Some(tree) = game
                    .map_or_else(|error| partial(&error), Some)
                    .filter(|_| is_wanted)
                else {
                    continue;
                };
                let found = Found {
                    tree,
                    file,
                    number,
                    is_garbled,
                    is_partial,
                };
                if take(found, progress)?.is_break() {
                    return Ok(());
                }
            }
            if only.is_some_and(|only| !(1..=number).contains(&only)) {
                progress.fail(&format!("{file} has no such game"));
            }
        }
        Ok(())
    }

    pub fn open(&self, path: &Path) -> Result<Games<Box<dyn Read>>> {
        // What is printed would be read again, without end.
        let output = Handle::stdout()
            .ok()
            .filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()));
        ensure!(
            !output.is_some_and(|output| is_same(path, &output)),
            "it is also the output"
        );
        let options = Options::new()
            .format(self.from)
            .rules(self.rules)
            .encoding(self.encoding);
        let games = options.open_any(&name(path), open(path)?)?;
        let is_chess = games.format() == Format::Pgn;
        ensure!(
            !(is_chess && self.rules.is_some()),
            "it is chess, and --rules is for row games"
        );
        Ok(games)
    }
}

fn partial(error: &ReadError) -> Option<Tree> {
    match error.kind() {
        ReadErrorKind::Pgn { partial, .. } => Some(Tree::clone(partial)),
        _ => None,
    }
}

/// Whether an input is this file, by any name.
pub fn is_same(input: &Path, file: &Handle) -> bool {
    match is_stdin(input) {
        true => Handle::stdin().is_ok_and(|it| it == *file),
        // Opening a pipe to look would wait for its writer, or use it up.
        false => input.is_file() && Handle::from_path(input).is_ok_and(|it| it == *file),
    }
}

/// Reads a file of numbers. A byte that is no text is reported as part of a faulty line.
pub fn read_numbers(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, usize::MAX)?;
    Ok(encoding::decode(&bytes, None).unwrap_or_else(|error| error.into_lossy()))
}

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

pub fn name(path: &Path) -> String {
    match is_stdin(path) {
        true => "standard input".into(),
        false => path.display().to_string(),
    }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(match is_stdin(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path)?),
    })
}

pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || {
        let mut bytes = Vec::new();
        open(path)?
            .take((limit as u64).saturating_add(1))
            .read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() <= limit,
            "it is longer than {} MiB",
            limit >> 20
        );
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", name(path)))
}
