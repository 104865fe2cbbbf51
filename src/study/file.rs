//! A study's file on a disk.

use alloc::{format, string::String, vec::Vec};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::Study;
use crate::files::{self, Games, OpenError, Options};
use crate::game::Notation;
use crate::record::{Cursor, Format, ReadError, WriteError, Writer};

/// Why a study was not opened or saved. Its file is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The disk refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file has no format that we know.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// It has no game that can be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The format cannot hold the games.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The name's ending is of no format that can be written. This one would do.
    #[error("the name's ending is of no format that can be written; try .{}", .0.extension())]
    NoFormat(Format),
    /// The file that was opened would lose what these sentences say.
    #[error("{}; save under another name, so that the file loses nothing", .0.join(". "))]
    WouldLose(Vec<String>),
}

impl Study {
    /// A study of all games in a file of any format (feature `files`).
    ///
    /// # Errors
    ///
    /// If no game can be read. Otherwise faulty games are among the [warnings](Self::warnings).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open_with(path, Options::new(), usize::MAX)
    }

    /// As [`open`](Self::open), with what the caller knows of the file, and up to so many games.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn open_with(
        path: impl AsRef<Path>,
        options: Options,
        most_games: usize,
    ) -> Result<Self, FileError> {
        let path = path.as_ref();
        let games = options.open_any(&path.to_string_lossy(), File::open(path)?)?;
        let mut study = Self::from_games(games, most_games)?;
        study.source.opened = Some(fs::canonicalize(path)?);
        study.source.path = Some(path.into());
        study.source.encoding = options.encoding;
        Ok(study)
    }

    /// A study of up to so many games from any source of bytes, and of at least one.
    ///
    /// # Errors
    ///
    /// If none of them can be read.
    pub fn from_games(mut games: Games<impl Read>, most_games: usize) -> Result<Self, ReadError> {
        let most_games = most_games.max(1);
        let mut study = Self::collect(games.by_ref().take(most_games), Cursor::any)?;
        let garbled = (games.misfit()).map(|it| format!("Names and comments may be garbled: {it}"));
        let cut = (games.next()).map(|_| format!("Only the first {most_games} games were read"));
        study.source.missing.extend(garbled.into_iter().chain(cut));
        Ok(study)
    }
}

impl<G: Notation> Study<G> {
    /// The file that was opened, or in which all edits were last saved.
    pub fn path(&self) -> Option<&Path> {
        self.source.path.as_deref()
    }

    /// [Writes](Self::write) the study in the format of the name's ending, and gives what that file
    /// lacks, as sentences. A library is written in the encoding that was named for opening.
    ///
    /// The file is either as it was or complete. The one that was opened is replaced only if it
    /// loses nothing.
    ///
    /// # Errors
    ///
    /// If that file would lose something, the format cannot hold the games, or the disk refuses.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<Vec<String>, FileError> {
        let path = path.as_ref();
        let format = Format::from_file_name(&path.to_string_lossy()).filter(|it| it.is_writable());
        let format = format.ok_or(FileError::NoFormat(self.best_format()))?;
        let export = match self.source.encoding.filter(|_| format == Format::Lib) {
            Some(encoding) => self.write_with(Writer::new(format).encoding(encoding)?)?,
            None => self.write(format)?,
        };
        let is_opened = fs::canonicalize(path).is_ok_and(|it| Some(it) == self.source.opened);
        if is_opened && !export.omissions.is_empty() {
            return Err(FileError::WouldLose(export.omissions));
        }
        files::save(path, &export.bytes[..])?;
        if export.has_all_edits {
            self.source.path = Some(path.into());
            self.mark_saved();
        }
        Ok(export.omissions)
    }
}
