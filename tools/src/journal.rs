//! A file of finished work, by which a long run goes on where it was cut short.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};

pub struct Journal(File);

impl Journal {
    /// Opens or makes the file, and gives what `parse` makes of each line that it holds.
    pub fn open<T>(path: &Path, parse: impl Fn(&str) -> Option<T>) -> Result<(Self, Vec<T>)> {
        let cannot = || format!("cannot use {}", path.display());
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).with_context(cannot)?;
        }
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path);
        let (mut file, mut text) = (file.with_context(cannot)?, String::new());
        file.read_to_string(&mut text).with_context(cannot)?;
        let whole_lines = text.rfind('\n').map_or(0, |at| at + 1);
        let parsed = (1..)
            .zip(text[..whole_lines].lines())
            .map(|(number, line)| {
                parse(line).with_context(|| format!("{}: line {number} is damaged", path.display()))
            });
        let items = parsed.collect::<Result<_>>()?;
        anyhow::ensure!(
            whole_lines > 0 || text.is_empty(),
            "{} is no journal, as it has no whole line",
            path.display()
        );
        // What follows the last line break was being written when a run was cut short.
        file.set_len(whole_lines as u64).with_context(cannot)?;
        Ok((Self(file), items))
    }

    pub fn append(&mut self, line: &str) -> Result<()> {
        let written = self.0.write_all(format!("{line}\n").as_bytes());
        written.context("cannot add to the journal")
    }
}

/// Writes a data file of the crate, and says so.
pub fn write_data(path: &Path, bytes: &[u8]) -> Result<()> {
    reihe::files::save(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("wrote {} bytes to {}", bytes.len(), path.display());
    Ok(())
}

/// Refuses a folder that is missing before the work begins, and not after it.
pub fn check_folder(folder: &Path) -> Result<()> {
    anyhow::ensure!(
        folder.is_dir(),
        "there is no folder {}; run this in the root of a checkout, or name one with --out",
        folder.display()
    );
    Ok(())
}
