//! What all readers need to know about text.

use alloc::{string::String, string::ToString, vec::Vec};
use core::fmt::Display;

/// White space, or a byte order mark, which joining files can leave anywhere.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Takes the longest start of `rest` whose characters are all `wanted`.
pub(crate) fn take_while<'a>(rest: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    *rest = left;
    taken
}

/// Takes the next line that is not blank, trimmed.
pub(crate) fn take_line<'a>(rest: &mut &'a str) -> Option<&'a str> {
    take_while(rest, is_blank);
    let line = take_while(rest, |c| c != '\n' && c != '\r');
    (!line.is_empty()).then(|| trim(line))
}

/// The text with LF for every line break.
pub(crate) fn with_line_feeds(text: &str) -> String {
    match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into(),
    }
}

pub(crate) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether a character makes one word with a letter next to it. Chinese and Japanese have no spaces.
pub(crate) fn joins_word(c: char) -> bool {
    let is_accent = ('\u{300}'..='\u{36f}').contains(&c);
    is_accent || (c.is_alphabetic() && c < '\u{2e80}')
}

/// As much of a text as a message should quote.
pub(crate) fn excerpt(text: &str) -> String {
    let mut chars = text.chars();
    let mut start: String = chars.by_ref().take(32).collect();
    start.extend(chars.next().map(|_| '…'));
    start
}

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
    is_after_cr: bool,
}

impl Place {
    pub(crate) const START: Self = Self {
        line: 1,
        column: 1,
        is_after_cr: false,
    };

    /// Where a text that begins here ends.
    pub(crate) fn after(mut self, text: &str) -> Self {
        for c in text.chars() {
            match c {
                '\n' if self.is_after_cr => {}
                '\n' | '\r' => (self.line, self.column) = (self.line + 1, 1),
                '\u{feff}' => {}
                _ => self.column += 1,
            }
            self.is_after_cr = c == '\r';
        }
        self
    }
}

/// The start of `text` up to `part`, which is a slice of it.
pub(crate) fn before<'a>(text: &'a str, part: &str) -> &'a str {
    let offset = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
    &text[..text.floor_char_boundary(offset)]
}

/// The value that displays as this name, in any case and with stray spaces. The error is an excerpt.
pub(crate) fn by_name<T: Display>(
    all: impl IntoIterator<Item = T>,
    name: &str,
) -> Result<T, String> {
    let is_named = |it: &T| it.to_string().eq_ignore_ascii_case(trim(name));
    (all.into_iter().find(is_named)).ok_or_else(|| excerpt(trim(name)))
}

/// The values as they display, with commas between them.
pub(crate) fn list<T: Display>(all: &[T]) -> String {
    Vec::from_iter(all.iter().map(T::to_string)).join(", ")
}
