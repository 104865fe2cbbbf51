//! Reading a file part by part, as its games are asked for.

use alloc::{string::ToString, vec::Vec};
use core::{fmt, iter::FusedIterator};
use std::io::{self, Read};

use super::options::{OpenError, Options};
use crate::encoding::{Decoded, Decoder};
use crate::record::{self, Format, MAX_TEXT_LEN, Next, ReadError, ReadErrorKind, Tree, Trees};

/// The least number of bytes to read at a time. The format is detected from the first part.
const PART_LEN: usize = 256 << 10;

/// The games of a file, from [`open`](super::open). There is always at least one item.
///
/// It holds one game and a part of the file at a time, so only a single game is limited to
/// [`MAX_TEXT_LEN`]. A bad game is an error in its place, and the next game follows, unless the
/// error [ends the file](ReadError::ends_file).
#[must_use = "nothing is read until the games are asked for"]
pub struct Games<R> {
    file: R,
    decoder: Decoder,
    trees: Trees<'static>,
    decoding_error: Option<ReadError>,
}

impl<R> Games<R> {
    /// The format in which the file is read.
    pub fn format(&self) -> Format {
        self.trees.format()
    }

    /// The first place so far at which bytes did not fit the encoding. U+FFFD stands for them.
    ///
    /// The moves usually replay. Whatever is not ASCII may be garbled, so do not save that.
    pub fn misfit(&self) -> Option<&ReadError> {
        self.decoding_error.as_ref()
    }
}

impl Options {
    /// As [`open`](super::open).
    ///
    /// # Errors
    ///
    /// As for [`open`](super::open).
    pub fn open<R: Read>(self, file_name: &str, file: R) -> Result<Games<R>, OpenError> {
        match self.open_any(file_name, file)? {
            games if games.format() == Format::Pgn => Err(OpenError::Pgn),
            games => Ok(games),
        }
    }

    /// As [`open_any`](super::open_any).
    ///
    /// # Errors
    ///
    /// As for [`open_any`](super::open_any).
    pub fn open_any<R: Read>(self, file_name: &str, mut file: R) -> Result<Games<R>, OpenError> {
        let mut start = read_part(&mut file, PART_LEN)?;
        let mut decoder = Decoder::new(&start, self.encoding);
        let is_last = start.len() < PART_LEN;
        let decoded = decoder.decode(&start, is_last);
        let format = match self
            .format
            .or_else(|| Format::detect_binary(file_name, &start))
        {
            Some(format) => format,
            None => detect(file_name, &decoded.text, self)?,
        };
        let mut games = Games {
            file,
            decoder,
            trees: Trees::new(format, self.rules, "", false),
            decoding_error: None,
        };
        if format.is_binary() {
            start.extend(read_part(&mut games.file, MAX_TEXT_LEN + 1 - start.len())?);
            let codec = self.encoding.unwrap_or_default();
            let (game, error) = format.read_binary(&start, self.rules, &codec);
            (games.trees, games.decoding_error) = (Trees::single(format, game), error);
        } else {
            games.push(decoded, is_last);
        }
        Ok(games)
    }
}

impl<R: Read> Games<R> {
    /// Doubles the read buffer, up to just past the limit.
    fn fill_buffer(&mut self) -> io::Result<()> {
        let unread = self.trees.unread_len();
        let len = (unread.min(MAX_TEXT_LEN.saturating_sub(unread))).max(PART_LEN);
        let part = read_part(&mut self.file, len)?;
        let decoded = self.decoder.decode(&part, part.len() < len);
        self.push(decoded, part.len() < len);
        Ok(())
    }

    fn push(&mut self, Decoded { text, error }: Decoded, is_last: bool) {
        let first = error.filter(|_| self.decoding_error.is_none());
        let fault = first.map(|(offset, name)| (offset, ReadErrorKind::Encoding(name)));
        if let Some(error) = self.trees.push(&text, is_last, fault) {
            self.decoding_error = Some(error);
        }
    }
}

/// Lists have no signature and are what detection falls back on, so this weeds out false ones.
fn detect(name: &str, text: &str, options: Options) -> Result<Format, OpenError> {
    let format = Format::detect_text(name, text, options.rules.is_some());
    if !matches!(format, Format::Moves | Format::Columns) {
        return Ok(format);
    }
    let is_binary = text.contains(|c: char| c < '\t' || ('\x0e'..'\x1a').contains(&c));
    match Format::from_file_name(name).filter(|named| named.is_binary()) {
        // Its reader says what is wrong with it. Engine tools also give lists the name .pos.
        Some(named) if is_binary || text.contains(char::REPLACEMENT_CHARACTER) => Ok(named),
        _ if is_binary => Err(OpenError::Unknown),
        _ if format == Format::Columns && record::is_list_of_pairs(text) => Err(OpenError::Pairs),
        _ => Ok(format),
    }
}

/// Fewer bytes than `len` mean the end of the file.
fn read_part(file: &mut impl Read, len: usize) -> io::Result<Vec<u8>> {
    let mut part = Vec::new();
    file.take(len as u64).read_to_end(&mut part)?;
    Ok(part)
}

impl<R: Read> Iterator for Games<R> {
    type Item = Result<Tree, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.trees.step() {
                Next::Game(game) => return Some(game),
                Next::End => return None,
                Next::NeedMore => {}
            }
            if let Err(cause) = self.fill_buffer() {
                return Some(Err(self
                    .trees
                    .abort_at_end(ReadErrorKind::Io(cause.to_string()))));
            }
        }
    }
}

impl<R: Read> FusedIterator for Games<R> {}

/// Leaves out the text.
impl<R> fmt::Debug for Games<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games")
            .field("format", &self.format())
            .field("decoding_error", &self.decoding_error)
            .finish_non_exhaustive()
    }
}
