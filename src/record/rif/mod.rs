//! RenjuNet's database: XML with tables of rules, players and tournaments, and then the games.
//!
//! ```text
//! <game tournament="3" round="2" rule="1" black="10" white="11" bresult="0.5" alt="j9" swap="R">
//! <move>h8 h9 i9 g7 i8</move>
//! <info>a remark</info>
//! </game>
//! ```
//!
//! Only the tables are kept, so the games may be any number.
//!
//! RenjuNet does not describe `swap` and `alt`. We read the first as a mark for each chance to
//! swap, `R` or `-`, and the second as the fifth moves that were not kept. If they do not tell
//! every decision, the game is its stones and both are kept as text.

mod game;
mod tables;
mod xml;

use alloc::{string::String, vec::Vec};

use super::ReadErrorKind;
use super::error::{Fault, Taken};
use crate::gomoku::Rules;
use tables::Tables;
use xml::{Element, Token, Tokens};

const ROOT: &str = "database";

#[derive(Clone, Debug)]
pub(super) struct Database {
    tables: Tables,
    /// Whether the root's end tag is still to come.
    is_open: bool,
    /// Whether a game has referred to a table that had not come.
    has_unresolved_ids: bool,
}

impl Database {
    pub(super) fn new(asked: Option<Rules>) -> Self {
        Self {
            tables: Tables::new(asked),
            is_open: false,
            has_unresolved_ids: false,
        }
    }

    /// A stream may pass the same text again, so this is idempotent. Broken XML ends the reading.
    pub(super) fn take_game<'a>(&mut self, rest: &mut &'a str, is_eof: bool) -> Taken<'a> {
        let (end, mut tokens) = (&rest[rest.len()..], Tokens::new(rest));
        let fault = match self.next_game(&mut tokens) {
            Ok(Some(game)) => {
                *rest = tokens.rest();
                return Some(game);
            }
            Ok(None) if self.is_open => {
                Some(Fault::new(end, ReadErrorKind::CutShort("</database>")))
            }
            Ok(None) => None,
            Err(fault) => Some(Fault {
                ends_file: !matches!(fault.kind, ReadErrorKind::CutShort(_)),
                ..fault
            }),
        };
        self.is_open &= !is_eof;
        *rest = end;
        fault.map(Err)
    }

    fn next_game<'a>(&mut self, tokens: &mut Tokens<'a>) -> Result<Taken<'a>, Fault<'a>> {
        while let Some(token) = tokens.take()? {
            match token {
                Token::Start(element) if element.name == "game" => {
                    let content = Content::take(tokens, &element)?;
                    self.has_unresolved_ids |= self.tables.is_missing_for(&element);
                    return Ok(Some(game::read(&element, &content, &self.tables)));
                }
                Token::Start(element) if element.name == ROOT => self.is_open = true,
                Token::Start(element)
                    if self.has_unresolved_ids && self.tables.is_new_row(&element) =>
                {
                    return Err(Fault::new(element.name, ReadErrorKind::LateTable));
                }
                Token::Start(element) => self.tables.insert(&element)?,
                Token::End(ROOT) => self.is_open = false,
                _ => {}
            }
        }
        Ok(None)
    }
}

/// What stands inside a game.
#[derive(Default)]
struct Content<'a> {
    /// In as many pieces as the XML has them.
    moves: Vec<&'a str>,
    info: String,
}

impl<'a> Content<'a> {
    fn take(tokens: &mut Tokens<'a>, game: &Element<'a>) -> Result<Self, Fault<'a>> {
        let (mut content, mut child) = (Self::default(), None);
        loop {
            let cut_short = Fault::new(tokens.rest(), ReadErrorKind::CutShort("</game>"));
            match (tokens.take()?.ok_or(cut_short)?, child) {
                (Token::Start(next), _) if next.name == game.name => {
                    return Err(Fault::unexpected(next.name, "</game> before the next game"));
                }
                (Token::Start(element), None) => child = Some(element.name),
                (Token::End("game"), _) => return Ok(content),
                (Token::End(name), Some(open)) if name == open => child = None,
                (Token::Text(text), Some("move")) => content.moves.push(text),
                (Token::Text(text), Some("info")) => content.info += text,
                (Token::Reference(text), Some("info")) => content.info += &xml::resolve(text),
                _ => {}
            }
        }
    }
}
