//! Loading and saving games.

mod chooser;
mod load;

use std::{
    fs::{self, File},
    io::Write,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use reihe::{
    chess::pgn,
    encoding::Encoding,
    files::write_library,
    record::{Format, Loss, Tree},
};

pub use chooser::Chooser;
pub use load::{Collection, Games, load};

const PGN: &str = "pgn";

/// A game as a file holds it.
#[derive(Clone)]
pub enum Stored {
    Rows(Tree),
    Chess(pgn::Record),
}

impl Stored {
    /// The ending of a file that can hold this game.
    pub fn extension(&self) -> &'static str {
        match self {
            Self::Rows(tree) if tree.to_sgf().is_ok() => Format::Sgf.extension(),
            Self::Rows(_) => Format::Psq.extension(),
            Self::Chess(_) => PGN,
        }
    }

    /// The bytes of a file of this name, and what they leave out.
    fn write(&self, file_name: &str, encoding: Option<Encoding>) -> Result<(Vec<u8>, Vec<Loss>)> {
        let tree = match self {
            Self::Rows(tree) => tree,
            Self::Chess(record) => {
                ensure!(is_pgn(file_name), "the name must end in .pgn");
                return Ok((record.to_string().into(), Vec::new()));
            }
        };
        let format =
            Format::from_file_name(file_name).filter(|it| it.is_writable() && *it != Format::Pgn);
        let format = format.context("the name must end in .sgf, .psq, .txt, .lib, .sav or .pos")?;
        let written = match (format, encoding) {
            (Format::Lib, Some(encoding)) => write_library(tree, encoding)?,
            _ => format.write_trees([tree])?,
        };
        // A list would open as another game.
        ensure!(
            format != Format::Moves || !written.losses.contains(&Loss::Rules),
            "a list of moves cannot state the rules; save it as .sgf"
        );
        Ok((written.bytes, written.losses))
    }
}

/// Gives what the file's format has no room for. The encoding is that of a `.lib` file.
pub fn save(path: &Path, game: &Stored, encoding: Option<Encoding>) -> Result<Vec<Loss>> {
    let name = name_of(path);
    let written = game.write(&name, encoding);
    let saved = written.and_then(|(bytes, losses)| write_whole(path, &bytes).map(|()| losses));
    saved.with_context(|| format!("cannot save {name}"))
}

/// Writes beside the file and then renames, so that it is either as it was or complete.
fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    // Saving through a link replaces the file, not the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = folder_of(&path);
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        ensure!(!old.permissions().readonly(), "it is read-only");
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

fn is_pgn(file_name: &str) -> bool {
    let extension = Path::new(file_name).extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case(PGN))
}

fn is_game_file(file_name: &str) -> bool {
    is_pgn(file_name) || Format::from_file_name(file_name).is_some()
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into()
}

pub fn folder_of(path: &Path) -> PathBuf {
    let mut folder = path::absolute(path).unwrap_or_else(|_| path.into());
    folder.pop();
    folder
}
