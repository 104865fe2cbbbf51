//! Splits PGN into tokens. It goes on after every fault, and reads no byte more than a few times.

use alloc::{borrow::Cow, string::String};

use super::{error::ReadErrorKind, notes::nag_of, tags, tags::GameResult};
use crate::{record::is_placement, text};

const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Debug)]
pub(super) enum Token<'a> {
    Tag(&'a str, Cow<'a, str>),
    Comment(&'a str),
    Nag(u8),
    MoveNumber(&'a str),
    /// Anything else that stands where a move could.
    Word(&'a str),
    OpenVariation,
    CloseVariation,
    Result(GameResult),
    Fault(ReadErrorKind),
}

/// A token and where it stands.
#[derive(Clone, Debug)]
pub(super) struct Lexeme<'a> {
    pub(super) token: Token<'a>,
    pub(super) offset: usize,
    pub(super) after_blank_line: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        let mut after_blank_line = false;
        loop {
            after_blank_line |= holds_blank_line(self.take_while(is_space));
            let offset = self.offset();
            if let Some(token) = self.token(self.rest.chars().next()?) {
                return Some(Lexeme {
                    token,
                    offset,
                    after_blank_line,
                });
            }
        }
    }
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn take(&mut self, len: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        text::take_while(&mut self.rest, fits)
    }

    fn take_line(&mut self) -> &'a str {
        self.take_while(|c| !LINE_ENDS.contains(&c))
    }

    fn at_line_start(&self) -> bool {
        let before = &self.text[..self.offset()];
        before.is_empty() || before.ends_with(LINE_ENDS)
    }

    /// Takes what begins with `first`; `None` if it means nothing.
    fn token(&mut self, first: char) -> Option<Token<'a>> {
        let single = match first {
            '[' => return Some(self.tag()),
            '{' => return Some(self.comment()),
            ';' => return Some(Token::Comment(&self.take_line()[1..])),
            '$' => return Some(self.nag()),
            '%' if self.at_line_start() => {
                self.take_line();
                return None;
            }
            '.' | '…' => None,
            '(' => Some(Token::OpenVariation),
            ')' => Some(Token::CloseVariation),
            '*' => Some(Token::Result(GameResult::Unknown)),
            ']' | '}' => Some(Token::Fault(ReadErrorKind::Unmatched(first))),
            _ => return self.word(),
        };
        self.take(first.len_utf8());
        single
    }

    fn word(&mut self) -> Option<Token<'a>> {
        // A number's dot may touch the move, as in `1.e4`.
        let after_digits = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = self.rest.len() - after_digits.len();
        if digits > 0
            && after_digits
                .chars()
                .next()
                .is_none_or(|c| ends_word(c) || ".…".contains(c))
        {
            return Some(Token::MoveNumber(self.take(digits)));
        }
        let (line, word) = (self.rest, self.take_while(|c| !ends_word(c)));
        if is_placement(word) {
            self.rest = line;
            return Some(Token::Tag(tags::FEN, self.take_line().into()));
        }
        if word.starts_with("e.p.") && word.len() <= "e.p.+".len() {
            return None;
        }
        let result = GameResult::parse(word).map(Token::Result);
        Some(
            result
                .or_else(|| nag_of(word).map(Token::Nag))
                .unwrap_or(Token::Word(word)),
        )
    }

    fn nag(&mut self) -> Token<'a> {
        self.take(1);
        let number = self.take_while(|c| c.is_ascii_digit()).parse();
        number.map_or(Token::Fault(ReadErrorKind::MalformedNag), Token::Nag)
    }

    fn tag(&mut self) -> Token<'a> {
        if let Some((name, rest)) = tag_opening(self.rest)
            && let Some((value, rest)) = tag_value(rest)
        {
            self.rest = rest;
            return Token::Tag(tags::canonical_name(name), unescape(value));
        }
        self.take_line();
        Token::Fault(ReadErrorKind::MalformedTag)
    }

    /// A comment whose closing brace is missing must not swallow the games after it. One may quote
    /// tags, though, so it counts as unclosed only if a `{` or the end of the text follows them.
    fn comment(&mut self) -> Token<'a> {
        let body = &self.rest[1..];
        let mut next_game = None;
        for (at, byte) in body.bytes().enumerate() {
            match (byte, next_game) {
                (b'}', _) => {
                    self.rest = &body[at + 1..];
                    return Token::Comment(&body[..at]);
                }
                (b'{', Some(_)) => break,
                (b'[', None) if begins_line(&body[..at]) && tag_opening(&body[at..]).is_some() => {
                    next_game = Some(at);
                }
                _ => {}
            }
        }
        // The space before the next game stays, as a blank line tells where a game begins.
        let skipped = body[..next_game.unwrap_or(body.len())].trim_end();
        self.rest = &body[skipped.len()..];
        Token::Fault(ReadErrorKind::UnclosedComment)
    }
}

/// White space, and what people and programs leave between tokens: commas, DOS's end-of-file mark,
/// and the byte order marks of files that were joined.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{1a}' | '\u{feff}')
}

fn ends_word(c: char) -> bool {
    is_space(c) || matches!(c, '[' | ']' | '{' | '}' | '(' | ')' | ';' | '$' | '*')
}

fn holds_blank_line(space: &str) -> bool {
    space.len() > 1
        && LINE_ENDS
            .iter()
            .any(|&end| space.matches(end).nth(1).is_some())
}

fn begins_line(before: &str) -> bool {
    before
        .trim_end_matches([' ', '\t', '\u{feff}'])
        .ends_with(LINE_ENDS)
}

/// The name in `[Name "`, and the text after the quote.
fn tag_opening(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c| !tags::is_name_char(c))?);
    let rest = rest.trim_start().strip_prefix('"')?;
    (!name.is_empty()).then_some((name, rest))
}

/// The value up to `"]`, and the text after it. Many files leave quotes in a value unescaped.
fn tag_value(text: &str) -> Option<(&str, &str)> {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' | b'\r' => break,
            b'"' if !escaped => {
                if let Some(rest) = text[at + 1..].trim_start().strip_prefix(']') {
                    return Some((&text[..at], rest));
                }
            }
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
    }
    None
}

/// Resolves `\"` and `\\`. Any other backslash is text.
fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\'));
        text.push(escaped.unwrap_or(c));
    }
    text.into()
}
