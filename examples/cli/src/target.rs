//! The files that a command writes. None is touched before its content is complete.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use reihe::files::{self, Options};
use reihe::record::{Format, ReadErrorKind};
use same_file::Handle;

use crate::input;

/// The files that are being written. While there are any, a closed standard output ends nothing.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> std::sync::MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a file has been begun and not finished.
pub fn is_any_unfinished() -> bool {
    !unfinished().is_empty()
}

/// Notes that a file is being written, and refuses one that the command already reads or writes.
fn begin(path: &Path, inputs: &[&Path]) -> Result<PathBuf> {
    let absolute = match (path.canonicalize(), path::absolute(path)?) {
        (Ok(real), _) => real,
        (_, new) => {
            let folder = new.parent().unwrap_or(&new).canonicalize();
            folder
                .context("there is no such folder")?
                .join(new.file_name().unwrap_or_default())
        }
    };
    ensure!(!absolute.is_dir(), "it is a folder");
    if absolute.is_file() {
        let file = Handle::from_path(path)?;
        ensure!(
            !file.as_file().metadata()?.permissions().readonly(),
            "it is read-only"
        );
        ensure!(
            !inputs.iter().any(|input| input::is_same(input, &file)),
            "it is also read"
        );
        ensure!(
            Handle::stdout().ok() != Some(file),
            "it is also standard output"
        );
    }
    ensure!(!unfinished().contains(&absolute), "it is named twice");
    unfinished().push(absolute.clone());
    Ok(absolute)
}

/// A file that is replaced as a whole. Until [`finish`](Target::finish), what is written goes into
/// a file without a name, so an error or Ctrl-C leaves nothing behind.
pub struct Target {
    path: PathBuf,
    spool: BufWriter<File>,
}

impl Target {
    /// Call it before the work, so that a wrong path costs none. `inputs` must not be replaced.
    pub fn new(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let open = || {
            let path = begin(path, inputs)?;
            let is_device = path.exists() && !path.is_file();
            let spool = match path.parent().filter(|_| !is_device) {
                Some(folder) => tempfile::tempfile_in(folder)?,
                None => tempfile::tempfile()?,
            };
            let spool = BufWriter::new(spool);
            anyhow::Ok(Self { path, spool })
        };
        open().with_context(|| cannot_write(path))
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        (self.spool.write_all(bytes.as_ref())).with_context(|| cannot_write(&self.path))
    }

    /// Puts what was written in the file's place.
    pub fn finish(mut self) -> Result<()> {
        let saved =
            (self.spool.rewind()).and_then(|()| files::save(&self.path, self.spool.get_ref()));
        saved.with_context(|| cannot_write(&self.path))?;
        self.discard();
        Ok(())
    }

    /// Leaves the file as it was, as there is nothing to put in it.
    pub fn discard(self) {
        unfinished().retain(|path| *path != self.path);
    }
}

/// An SGF file to which games are added as they end, so that an interruption loses none.
pub struct GameLog {
    path: PathBuf,
    file: File,
}

impl GameLog {
    /// Refuses a file that has anything but whole games of SGF, which would hide those added.
    pub fn open(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let open = || {
            let path = begin(path, inputs)?;
            if path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
                check_whole(&path)?;
            }
            let file = File::options().create(true).append(true).open(&path)?;
            anyhow::Ok(Self { path, file })
        };
        open().with_context(|| format!("cannot add to {}", path.display()))
    }

    /// Adds a game, or on a full disk none of it.
    pub fn add(&mut self, sgf: &str) -> Result<()> {
        let len = self.file.metadata()?.len();
        let written = self.file.write_all(sgf.as_bytes());
        if written.is_err() {
            _ = self.file.set_len(len);
        }
        written.with_context(|| cannot_write(&self.path))
    }
}

fn check_whole(path: &Path) -> Result<()> {
    let games = Options::new().open_any("", File::open(path)?)?;
    ensure!(games.format() == Format::Sgf, "it is no SGF file");
    match games.last() {
        Some(Err(error))
            if error.ends_file() || matches!(error.kind(), ReadErrorKind::Unclosed(_)) =>
        {
            bail!("its last game is torn: {error}")
        }
        _ => Ok(()),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Standard output for a command that may also write files: it goes on if the reader has left.
pub struct Stdout;

impl Stdout {
    fn unless_closed<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && is_any_unfinished() => {
                Ok(instead)
            }
            result => result,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::unless_closed(io::stdout().flush(), ())
    }
}
