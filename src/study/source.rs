//! What a study has of its file besides the games, and writing all of it back.

use alloc::{format, string::String, string::ToString, vec::Vec};

use super::Study;
use crate::game::Notation;
use crate::record::{Format, GameKind, ReadError, WriteError, Writer, fits_sgf};

#[derive(Default)]
pub(super) struct Source {
    /// The games that could not be read, each with the number of readable ones before it.
    pub(super) unread: Vec<(usize, ReadError)>,
    /// What else of the file the study lacks, as sentences.
    pub(super) missing: Vec<String>,
    /// The file that was opened, in its canonical form.
    #[cfg(feature = "files")]
    pub(super) opened: Option<std::path::PathBuf>,
    #[cfg(feature = "files")]
    pub(super) path: Option<std::path::PathBuf>,
    #[cfg(feature = "files")]
    pub(super) encoding: Option<crate::encoding::Encoding>,
}

/// A study as a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The file.
    pub bytes: Vec<u8>,
    /// What it lacks of the study or of the file that was read, as sentences. Unless there is
    /// nothing, it must not take that file's place.
    pub omissions: Vec<String>,
    /// Whether it holds all of the study's games as they are.
    pub has_all_edits: bool,
}

impl Source {
    /// What is missing of the file, as sentences. `is_left_out` picks from `unread` by index.
    pub(super) fn omissions(&self, is_left_out: impl Fn(usize) -> bool) -> Vec<String> {
        let faults = self.unread.iter().enumerate();
        let mut faults =
            faults.filter_map(|(index, (_, error))| is_left_out(index).then_some(error));
        let first = faults.next();
        let fatal = faults.clone().next_back().filter(|last| last.ends_file());
        let faulty = first.map(|first| match faults.count() {
            0 => format!("A faulty game is left out: {first}"),
            more => format!(
                "{} faulty games are left out, the first for {first}",
                more + 1
            ),
        });
        let truncated = fatal.map(|last| format!("The last of them ends the file: {last}"));
        faulty
            .into_iter()
            .chain(truncated)
            .chain(self.missing.clone())
            .collect()
    }
}

impl<G: Notation> Study<G> {
    /// Why each faulty game of the file was left out.
    pub fn faults(&self) -> impl Iterator<Item = &ReadError> {
        self.source.unread.iter().map(|(_, error)| error)
    }

    /// The format that holds the most of these games: PGN for chess, and else SGF. Boards too large
    /// for that get psq.
    pub fn best_format(&self) -> Format {
        match self.cursor.tree().kind() {
            GameKind::Chess => Format::Pgn,
            GameKind::Rows(rules) if !fits_sgf(rules) => Format::Psq,
            _ => Format::Sgf,
        }
    }

    /// The whole study as a file. Games that could not be read stay as they stood, if the format is
    /// the file's own. A format that holds only one game gets the present one.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the play of some game.
    pub fn write(&self, format: Format) -> Result<Export, WriteError> {
        self.write_with(Writer::new(format))
    }

    pub(super) fn write_with(&self, mut writer: Writer) -> Result<Export, WriteError> {
        let format = writer.format;
        let (mut bytes, mut is_copied) = (Vec::new(), Vec::new());
        let (mut trees, mut written) = (self.trees(), 0);
        if format.holds_many() {
            for (readable_before, error) in &self.source.unread {
                for tree in trees.by_ref().take(readable_before - written) {
                    bytes.extend(writer.write(tree)?);
                }
                written = *readable_before;
                let copied = writer.copy(error).map(|text| bytes.extend(text));
                is_copied.push(copied.is_ok() && !error.ends_file());
            }
            for tree in trees {
                bytes.extend(writer.write(tree)?);
            }
        } else {
            bytes = writer.write(self.cursor.tree())?;
        }

        let mut omissions = Vec::new();
        let losses = Vec::from_iter(writer.losses().iter().map(ToString::to_string));
        if !losses.is_empty() {
            omissions.push(format!("This format has no room for {}", losses.join(", ")));
        }
        if !format.holds_many() && self.games.len() > 1 {
            let (number, count) = (self.index + 1, self.games.len());
            omissions.push(format!(
                "This format holds only game {number} of the {count}"
            ));
        }
        let has_all_edits = omissions.is_empty();
        omissions.extend(
            self.source
                .omissions(|index| is_copied.get(index) != Some(&true)),
        );
        Ok(Export {
            bytes,
            omissions,
            has_all_edits,
        })
    }
}
