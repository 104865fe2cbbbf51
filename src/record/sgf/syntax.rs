//! Brackets and properties, read without recursion and without building the tree.

use alloc::{borrow::Cow, string::String};
use core::{iter, mem};

use crate::record::error::Fault;
use crate::record::{MAX_NESTING, ReadErrorKind};
use crate::text::{before, is_blank, take_while};

/// One value of a property, both as written.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
}

pub(in crate::record) fn holds_game(text: &str) -> bool {
    text.match_indices('(')
        .any(|(at, _)| begins_game(&text[at + 1..]))
}

fn begins_game(after_bracket: &str) -> bool {
    let rest = after_bracket.trim_start_matches(is_blank);
    rest.starts_with(';') || begins_property(rest)
}

fn begins_property(mut rest: &str) -> bool {
    take_while(&mut rest, is_blank);
    let name = take_while(&mut rest, |c| c.is_ascii_alphanumeric());
    !name.is_empty() && rest.trim_start_matches(is_blank).starts_with('[')
}

/// The offset of each `(;`, with the bytes up to the next. It needs no decoding, as no encoding
/// has those two bytes within a character.
fn sequences(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let is_mark =
        |&at: &usize| bytes[at] == b'(' && bytes[at + 1..].trim_ascii_start().starts_with(b";");
    let mut marks = (0..bytes.len()).filter(is_mark).peekable();
    iter::from_fn(move || {
        let at = marks.next()?;
        Some((at, &bytes[at..marks.peek().copied().unwrap_or(bytes.len())]))
    })
}

/// Where games seem to begin, even among broken brackets or in an unknown encoding: at
/// a `(;` with properties that only a root has. Each comes with the value of its `CA`.
pub(crate) fn headers(bytes: &[u8]) -> impl Iterator<Item = (usize, Option<&[u8]>)> {
    fn ends_in(piece: &[u8], names: &[&str]) -> bool {
        let mut words = piece
            .trim_ascii_end()
            .rsplit(|it| !it.is_ascii_alphanumeric());
        (words.next()).is_some_and(|word| {
            names
                .iter()
                .any(|it| word.eq_ignore_ascii_case(it.as_bytes()))
        })
    }
    let mut is_in_value = false;
    sequences(bytes).filter_map(move |(at, sequence)| {
        let last_bracket = sequence.iter().rfind(|byte| b"[]".contains(byte));
        if mem::replace(&mut is_in_value, last_bracket == Some(&b'[')) {
            return None;
        }
        // Each piece but the last ends in a name, and each but the first begins with a value.
        let pieces = sequence.split(|&byte| byte == b'[');
        let mut pairs = pieces.clone().zip(pieces.skip(1));
        let label = pairs.clone().find(|(name, _)| ends_in(name, &["CA"]));
        let label = label.and_then(|(_, value)| value.split(|&byte| byte == b']').next());
        let is_root = label.is_some()
            || ends_in(pairs.clone().next()?.0, &["PB", "PW"])
            || pairs.any(|(name, _)| ends_in(name, &["FF", "GM", "SZ"]));
        is_root.then_some((at, label))
    })
}

/// Takes the text of the next game, whose syntax is then known to be sound.
///
/// Servers and mail put text around games. That is skipped, unless it is a node: then a bracket
/// is missing or has closed the game too early. After a fault, the next header begins a game.
pub(super) fn take_game_text<'a>(rest: &mut &'a str) -> Option<Result<&'a str, Fault<'a>>> {
    let (start, mark) = rest.match_indices(['(', ';']).find(|&(at, mark)| {
        let after = &rest[at + 1..];
        begins_property(after) || (mark == "(" && begins_game(after))
    })?;
    let text = &rest[start..];
    let end = match mark {
        ";" => Err((Fault::unexpected(mark, "'(' to begin a game"), None)),
        _ => find_end(text),
    };
    let (mut fault, next) = match end {
        Ok(end) => {
            *rest = &text[end..];
            return Some(Ok(&text[..end]));
        }
        Err(broken) => broken,
    };
    let from = before(text, fault.at).len() + 1;
    let after = &text.as_bytes()[from.min(text.len())..];
    let next = next.or_else(|| Some(from + headers(after).next()?.0));
    fault.ends_file = next.is_none() && sequences(after).next().is_some();
    *rest = &text[next.unwrap_or(text.len())..];
    Some(Err(fault))
}

/// The length of the game with which a text begins, or its fault and perhaps where the next begins.
///
/// A game that was cut short would swallow the next as a variation or within a value. That one's
/// `FF` or `SZ` gives it away, as it follows a `(;` after this game's own, or after a move.
fn find_end(text: &str) -> Result<usize, (Fault<'_>, Option<usize>)> {
    let unclosed = || Fault::new(text, ReadErrorKind::Unclosed('('));
    let (mut tokens, mut depth) = (Tokens::new(text), 0);
    // The offset after which a header would be another game's.
    let mut since = None;
    loop {
        match tokens.take().map_err(|fault| (fault, None))? {
            Token::Open(at) if depth == MAX_NESTING => {
                return Err((Fault::new(at, ReadErrorKind::TooDeep), None));
            }
            Token::Open(_) => depth += 1,
            Token::Close if depth == 1 => return Ok(text.len() - tokens.rest.len()),
            Token::Close => depth -= 1,
            Token::Node => {}
            Token::Property(Property { name, .. }) => {
                let at = before(text, name).len();
                if matches!(name, "B" | "W") {
                    since = since.or(Some(at));
                } else if matches!(name, "FF" | "SZ")
                    && let Some(from) = since.replace(at)
                    && let Some((next, _)) = sequences(&text.as_bytes()[from..at]).last()
                {
                    return Err((unclosed(), Some(from + next)));
                }
            }
            Token::End => return Err((unclosed(), None)),
        }
    }
}

/// The properties of a sound tree's main line. As that takes the first variation at every branch,
/// it is all that stands before the first closing bracket.
pub(super) fn main_line(tree: &str) -> impl Iterator<Item = Property<'_>> {
    let mut tokens = Tokens::new(tree);
    iter::from_fn(move || {
        loop {
            match tokens.take().ok()? {
                Token::Open(_) | Token::Node => {}
                Token::Property(property) => return Some(property),
                Token::Close | Token::End => return None,
            }
        }
    })
}

pub(super) enum Token<'a> {
    Open(&'a str),
    Close,
    /// A semicolon. Some programs leave it out between moves.
    Node,
    Property(Property<'a>),
    End,
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The name that a further value would belong to.
    name: Option<&'a str>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(rest: &'a str) -> Self {
        Self { rest, name: None }
    }

    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    pub(super) fn take(&mut self) -> Result<Token<'a>, Fault<'a>> {
        take_while(&mut self.rest, is_blank);
        if let Some(name) = self.name.take()
            && self.rest.starts_with('[')
        {
            return self.take_value(name);
        }
        let mut start = self.rest;
        if start.is_empty() {
            Ok(Token::End)
        } else if let Some(rest) = start.strip_prefix(';') {
            self.rest = rest;
            Ok(Token::Node)
        } else if let Some(rest) = start.strip_prefix('(') {
            self.rest = rest;
            Ok(Token::Open(start))
        } else if let Some(rest) = start.strip_prefix(')') {
            self.rest = rest;
            Ok(Token::Close)
        } else if begins_property(start) {
            let name = take_while(&mut self.rest, |c| c.is_ascii_alphanumeric());
            take_while(&mut self.rest, is_blank);
            self.take_value(name)
        } else {
            let word = take_while(&mut start, |c| !is_blank(c));
            Err(Fault::unexpected(word, "a property such as B[hh]"))
        }
    }

    /// The rest begins with `[`.
    fn take_value(&mut self, name: &'a str) -> Result<Token<'a>, Fault<'a>> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let ends = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            ends
        });
        let end = end.ok_or(Fault::new(self.rest, ReadErrorKind::Unclosed('[')))?;
        let value = &self.rest[1..end];
        self.rest = &self.rest[end + 1..];
        self.name = Some(name);
        Ok(Token::Property(Property { name, value }))
    }
}

/// Old files pad names with small letters, as in `AddBlack`.
pub(super) fn in_capitals(name: &str) -> Cow<'_, str> {
    if !name.bytes().any(|byte| byte.is_ascii_lowercase()) {
        return name.into();
    }
    let is_padded = name.len() > 2 && name.contains(|c: char| c.is_ascii_uppercase());
    (name.chars())
        .filter(|c| !(is_padded && c.is_ascii_lowercase()))
        .map(|c| c.to_ascii_uppercase())
        .collect()
}

/// A backslash makes the next character literal, and vanishes together with a line break.
pub(super) fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
        } else if chars.next_if_eq(&'\r').is_some() {
            chars.next_if_eq(&'\n');
        } else {
            text.extend(chars.next().filter(|&c| c != '\n'));
        }
    }
    text.into()
}

/// A value must not look like the start of a game either, for [`headers`].
pub(super) fn escape(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace(']', "\\]");
    match sequences(text.as_bytes()).next() {
        Some(_) => escaped.replace(';', "\\;"),
        None => escaped,
    }
}
