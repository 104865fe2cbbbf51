//! Writes a record in PGN's export format.

use alloc::{format, string::ToString};
use core::fmt::{self, Write};

use super::{Record, notes::clock_command, tags::ROSTER};
use crate::chess::WHITE;

/// The longest line that the export format allows, where the text can be broken at all.
const LINE_WIDTH: usize = 79;

impl fmt::Display for Record {
    /// Writes the game and a blank line, so that games written in a row make a valid file.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, unknown) in ROSTER {
            write_tag(f, name, self.tag(name).unwrap_or(unknown))?;
        }
        for (name, value) in self.tags() {
            if !ROSTER.iter().any(|&(written, _)| written == name) {
                write_tag(f, name, value)?;
            }
        }
        f.write_char('\n')?;
        self.write_moves(&mut Paragraph { f, column: 0 })?;
        f.write_str("\n\n")
    }
}

impl Record {
    fn write_moves(&self, out: &mut Paragraph) -> fmt::Result {
        self.write_notes(out, 0)?;
        // Black's move needs its number unless White's stands right before it.
        let mut interrupted = true;
        for (ply, mv) in (1..).zip(self.move_list()) {
            if interrupted || mv.player == WHITE {
                out.word(&mv.to_string())?;
            } else {
                out.word(&mv.san)?;
            }
            interrupted = self.write_notes(out, ply)?;
        }
        out.word(self.stated_result().as_str())
    }

    /// Returns whether there was a comment among the notes.
    fn write_notes(&self, out: &mut Paragraph, ply: usize) -> Result<bool, fmt::Error> {
        for nag in self.nags(ply) {
            out.word(&format!("${nag}"))?;
        }
        let (clock, comment) = (self.clock(ply), self.comment(ply));
        if let Some(clock) = clock {
            out.word(&format!("{{{}}}", clock_command(clock)))?;
        }
        if let Some(comment) = comment {
            out.comment(comment)?;
        }
        Ok(clock.is_some() || comment.is_some())
    }
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(f, "[{name} \"{value}\"]")
}

/// Fills lines with words.
struct Paragraph<'a, 'f> {
    f: &'a mut fmt::Formatter<'f>,
    column: usize,
}

impl Paragraph<'_, '_> {
    fn word(&mut self, word: &str) -> fmt::Result {
        let width = word.chars().count();
        if self.column > 0 && self.column + 1 + width > LINE_WIDTH {
            self.f.write_char('\n')?;
            self.column = 0;
        } else if self.column > 0 {
            self.f.write_char(' ')?;
            self.column += 1;
        }
        self.column += width;
        self.f.write_str(word)
    }

    fn comment(&mut self, text: &str) -> fmt::Result {
        // Nothing escapes a brace between braces, but the other kind of comment can hold one.
        if text.contains('}') {
            self.word(&format!("; {text}"))?;
            self.column = LINE_WIDTH;
            return Ok(());
        }
        // A line that began with `[` or `%` could be taken for a tag or be skipped.
        let braced = format!("{{{text}}}");
        let mut start = 0;
        for (space, _) in braced.match_indices(' ') {
            if !braced[space + 1..].starts_with(['[', '%']) {
                self.word(&braced[start..space])?;
                start = space + 1;
            }
        }
        self.word(&braced[start..])
    }
}
