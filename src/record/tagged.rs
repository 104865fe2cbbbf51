//! Games that are written as in PGN: tags, and then moves up to a result.

use alloc::{collections::BTreeMap, format, string::String};

use super::error::{Fault, Taken};
use super::moves::{is_title, words};
use super::tree::property::TAGS;
use super::{Info, NodeId, Tree, result, sgf};
use crate::gomoku::Rules;
use crate::text::{is_blank, take_line, take_while, trim};

/// A real game has about a dozen.
const MAX_TAGS: usize = 100;

/// By their names in lower case, each with its name as written and its value.
pub(super) struct Tags<'a>(BTreeMap<String, (&'a str, &'a str)>);

impl<'a> Tags<'a> {
    pub(super) fn get(&self, name: &str) -> Option<&'a str> {
        Some(self.0.get(name)?.1)
    }

    /// Removes a tag, and gives its value unless that stands for none.
    pub(super) fn take(&mut self, name: &str) -> Option<&'a str> {
        Some(self.0.remove(name)?.1).filter(|value| !["", "?", "-"].contains(value))
    }

    /// Removes the result, and gives it in SGF's words.
    pub(super) fn take_result(&mut self) -> Option<String> {
        self.take("result").and_then(result::after_moves)
    }

    /// Moves the players' tags, whose names vary by site, and the event, round and site to a tree.
    pub(super) fn take_info(&mut self, tree: &mut Tree, players: [(&str, Info); 4]) {
        let common = [
            ("event", Info::Event),
            ("round", Info::Round),
            ("site", Info::Place),
        ];
        for (name, info) in players.into_iter().chain(common) {
            tree.set_info(info, self.take(name).unwrap_or(""));
        }
    }

    /// Keeps the tags that were not taken in the root's `TAGS`.
    pub(super) fn keep_rest(self, tree: &mut Tree) {
        let rest = self
            .0
            .values()
            .map(|(name, value)| format!("{name}:{value}"));
        tree.properties_mut(NodeId::ROOT).set(TAGS, rest);
    }
}

/// The tags of the first game and the text after them, unless SGF comes first.
pub(super) fn first_tags(text: &str) -> Option<(Tags<'_>, &str)> {
    let mut rest = after_titles(text)?;
    Some((take_tags(&mut rest).ok()?, rest))
}

/// Whether the text, after any titles, begins with a tag.
pub(super) fn begins_with_tag(text: &str) -> bool {
    after_titles(text).is_some_and(|mut rest| take_tag(&mut rest).is_some())
}

fn after_titles(text: &str) -> Option<&str> {
    let mut rest = text;
    skip_titles(&mut rest);
    (!sgf::holds_game(&text[..text.len() - rest.len()])).then_some(rest)
}

/// Takes a game, and hands its tags and its moves to `read`.
pub(super) fn take_game<'a>(
    rest: &mut &'a str,
    asked: Option<Rules>,
    read: fn(Tags<'a>, &'a str, Option<Rules>) -> Result<Tree, Fault<'a>>,
) -> Taken<'a> {
    skip_titles(rest);
    if rest.is_empty() {
        return None;
    }
    let tags = take_tags(rest);
    let moves = take_moves(rest);
    Some(tags.and_then(|tags| read(tags, moves, asked)))
}

fn skip_titles(rest: &mut &str) {
    take_while(rest, is_blank);
    let mut ahead = *rest;
    while take_tag(&mut { ahead }).is_none() && take_line(&mut ahead).is_some_and(is_title) {
        take_while(&mut ahead, is_blank);
        *rest = ahead;
    }
}

/// Takes tags up to one that has already come, which begins the next game.
fn take_tags<'a>(rest: &mut &'a str) -> Result<Tags<'a>, Fault<'a>> {
    let (mut tags, mut fault) = (BTreeMap::new(), None);
    while rest.trim_start_matches(is_blank).starts_with('[') {
        let mut ahead = *rest;
        match take_tag(&mut ahead) {
            Some((name, _)) if tags.contains_key(&name.to_ascii_lowercase()) => break,
            Some((name, _)) if tags.len() == MAX_TAGS => {
                fault.get_or_insert_with(|| Fault::unexpected(name, "moves after 100 tags"));
            }
            Some((name, value)) => _ = tags.insert(name.to_ascii_lowercase(), (name, trim(value))),
            None => {
                ahead = *rest;
                let line = take_line(&mut ahead).unwrap_or(rest);
                fault.get_or_insert_with(|| Fault::unexpected(line, "a tag such as [Round \"1\"]"));
            }
        }
        *rest = ahead;
    }
    fault.map_or(Ok(Tags(tags)), Err)
}

fn take_tag<'a>(rest: &mut &'a str) -> Option<(&'a str, &'a str)> {
    let skip = |text: &'a str, mark| text.trim_start_matches(is_blank).strip_prefix(mark);
    *rest = skip(rest, '[')?.trim_start_matches(is_blank);
    let name = trim(take_while(rest, |c| {
        c.is_ascii_alphanumeric() || matches!(c, '_' | ' ')
    }));
    *rest = skip(rest, '"')?;
    let value = take_while(rest, |c| !matches!(c, '"' | '\n' | '\r'));
    *rest = skip(rest.strip_prefix('"')?, ']')?;
    Some((name, value))
}

/// Takes the lines up to a result, or up to the next game's tags.
fn take_moves<'a>(rest: &mut &'a str) -> &'a str {
    let (text, mut ahead) = (*rest, *rest);
    while !ahead.trim_start_matches(is_blank).starts_with('[')
        && let Some(line) = take_line(&mut ahead)
    {
        *rest = ahead;
        if words(line)
            .next_back()
            .and_then(result::after_moves)
            .is_some()
        {
            break;
        }
    }
    &text[..text.len() - rest.len()]
}
