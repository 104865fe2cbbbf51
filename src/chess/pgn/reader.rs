//! Groups tokens into games and plays their moves.

use alloc::{collections::BTreeMap, string::String, string::ToString, vec::Vec};
use core::mem;

use super::error::ReadErrorKind;
use super::lexer::{Lexeme, Lexer, Token};
use super::notes::{self, nag_of};
use super::tags::{self, EVENT, FEN, GameResult, RESULT, SET_UP, VARIANT};
use crate::chess::Position;
use crate::game::Player;
use crate::record::property::{NAGS, STARTING_COMMENT};
use crate::record::{GameKind, MAX_NESTING, NodeId, Ply, Tree};
use crate::text::excerpt;

/// The first fault of a game, and the text from there on.
type Fault<'a> = (&'a str, ReadErrorKind);

/// Takes the next game off a text. A faulty one comes as far as it was read.
pub(crate) fn take_game<'a>(rest: &mut &'a str) -> Option<(Tree, Option<Fault<'a>>)> {
    let text = rest.trim_start_matches('\u{feff}');
    let (mut lexemes, mut draft) = (Lexer::new(text).peekable(), Draft::new());
    while let Some(lexeme) = lexemes.next_if(|next| !draft.ends_before(next)) {
        draft.add(lexeme);
    }
    *rest = &text[lexemes.peek().map_or(text.len(), |next| next.offset)..];
    if draft.depth > 0 {
        draft.fail(draft.variation_offset, ReadErrorKind::UnclosedVariation);
    }
    for (id, comment) in &draft.comments {
        notes::set_comment(&mut draft.tree, *id, comment);
    }
    let fault = draft.fault.map(|(offset, kind)| (&text[offset..], kind));
    (draft.stage != Stage::Empty).then_some((draft.tree, fault))
}

/// How far a game has been read. Comments may stand anywhere and do not move it on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Empty,
    Tags,
    Moves,
    Ended,
}

/// A game that is being read. After a fault it plays no more moves, but still finds its own end.
struct Draft {
    tree: Tree,
    line: Line,
    /// The lines in which the open variations stand, the outermost first.
    outer: Vec<Line>,
    /// Each node's comments. They are joined before their commands are taken out.
    comments: BTreeMap<NodeId, String>,
    stage: Stage,
    /// The number of words in the main line, playable or not.
    words: usize,
    /// The number of open variations, and where the outermost began.
    depth: usize,
    variation_offset: usize,
    fault: Option<(usize, ReadErrorKind)>,
}

/// The end of a line that is being read.
struct Line {
    node: NodeId,
    player: Player,
    /// The positions before and after its last move. They are unknown after a faulty move in a
    /// variation, which is kept as it stands with all that follows.
    before: Option<Position>,
    after: Option<Position>,
    /// In a variation that has no move yet, its comments so far.
    starting_comment: Option<String>,
}

impl Line {
    fn new(node: NodeId, player: Player, position: Option<Position>) -> Self {
        Self {
            node,
            player,
            before: position.clone(),
            after: position,
            starting_comment: None,
        }
    }
}

impl Draft {
    fn new() -> Self {
        Self {
            tree: Tree::of_kind(GameKind::Chess),
            line: Line::new(NodeId::ROOT, Player::FIRST, Some(Position::new())),
            outer: Vec::new(),
            comments: BTreeMap::new(),
            stage: Stage::Empty,
            words: 0,
            depth: 0,
            variation_offset: 0,
            fault: None,
        }
    }

    /// Whether `next` belongs to another game. Files leave out results, tags and moves alike.
    fn ends_before(&self, next: &Lexeme) -> bool {
        let apart = next.after_blank_line;
        match (self.stage, &next.token) {
            (Stage::Ended, Token::Comment(_) | Token::Nag(_) | Token::Result(_)) => apart,
            (Stage::Ended, _) | (Stage::Moves, Token::Tag(..)) => true,
            (Stage::Moves, Token::Fault(ReadErrorKind::MalformedTag)) => apart,
            (Stage::Moves, Token::MoveNumber("1")) => apart && self.depth == 0 && self.words >= 2,
            (Stage::Tags, Token::Tag(name, _)) => {
                (apart || *name == EVENT) && (self.tree.tags.contains_key(*name) || self.is_prose())
            }
            _ => false,
        }
    }

    /// Whether all there is so far is a line in brackets that is no tag.
    fn is_prose(&self) -> bool {
        matches!(self.fault, Some((_, ReadErrorKind::MalformedTag))) && self.tree.tags.is_empty()
    }

    fn fail(&mut self, offset: usize, kind: ReadErrorKind) {
        self.fault.get_or_insert((offset, kind));
    }

    fn reach(&mut self, stage: Stage) {
        self.stage = self.stage.max(stage);
    }

    fn add(&mut self, Lexeme { token, offset, .. }: Lexeme) {
        if let Err(kind) = self.add_token(token, offset) {
            self.fail(offset, kind);
        }
    }

    fn add_token(&mut self, token: Token, offset: usize) -> Result<(), ReadErrorKind> {
        match token {
            Token::Fault(kind) => {
                let in_tags = self.stage == Stage::Tags || kind == ReadErrorKind::MalformedTag;
                self.reach(if in_tags { Stage::Tags } else { Stage::Moves });
                return Err(kind);
            }
            Token::OpenVariation => return self.open_variation(offset),
            Token::CloseVariation => return self.close_variation(),
            Token::Tag(..) | Token::MoveNumber(_) | Token::Result(_) if self.depth > 0 => {}
            Token::Tag(name, value) => return self.add_tag(name, &value),
            Token::MoveNumber(number) => return self.add_number(number),
            Token::Word(word) => return self.add_move(word),
            Token::Result(result) => self.add_result(result),
            _ if self.fault.is_some() => {}
            Token::Comment(text) => self.add_comment(text),
            Token::Nag(nag) => self.add_nag(nag),
        }
        Ok(())
    }

    fn open_variation(&mut self, offset: usize) -> Result<(), ReadErrorKind> {
        self.reach(Stage::Moves);
        if self.depth == 0 {
            self.variation_offset = offset;
        }
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(ReadErrorKind::TooDeep);
        }
        if self.fault.is_none() {
            // It takes the place of the last move, or stands beside a variation that has none yet.
            let last = self.tree.at(self.line.node);
            let (parent, player) = match (last.parent(), last.player(), &self.line.starting_comment)
            {
                (Some(parent), Some(player), None) => (parent.id(), player),
                (.., Some(_)) => (last.id(), self.line.player),
                _ => return Err(ReadErrorKind::EarlyVariation),
            };
            let mut variation = Line::new(parent, player, self.line.before.clone());
            variation.starting_comment = Some(String::new());
            self.outer.push(mem::replace(&mut self.line, variation));
        }
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), ReadErrorKind> {
        self.reach(Stage::Moves);
        self.depth = self
            .depth
            .checked_sub(1)
            .ok_or(ReadErrorKind::Unmatched(')'))?;
        if let Some(outer) = self.outer.pop()
            && let Some(words) = mem::replace(&mut self.line, outer).starting_comment
        {
            // A variation of words alone is a comment.
            self.add_comment(&words);
        }
        Ok(())
    }

    fn add_tag(&mut self, name: &str, value: &str) -> Result<(), ReadErrorKind> {
        self.reach(Stage::Tags);
        match name {
            // The tree states its own start, so that these two never disagree with it.
            SET_UP => {}
            FEN if value.trim().is_empty() => {}
            FEN => {
                let start: Position = value.parse().map_err(ReadErrorKind::Fen)?;
                self.tree.set_chess_start(&start);
                self.line = Line::new(NodeId::ROOT, start.to_move(), Some(start));
            }
            VARIANT if !tags::is_standard_chess(value) => {
                // A FEN above this tag was judged by the wrong rules.
                self.fault
                    .take_if(|(_, kind)| matches!(kind, ReadErrorKind::Fen(_)));
                return Err(ReadErrorKind::Variant(excerpt(value)));
            }
            _ => self.tree.set_tag(name, value),
        }
        Ok(())
    }

    /// Numbers are often wrong and so are not checked, but they do give a stray fragment away.
    fn add_number(&mut self, number: &str) -> Result<(), ReadErrorKind> {
        let is_fragment = self.stage == Stage::Empty && number.parse() != Ok(1_u8);
        self.reach(Stage::Moves);
        if is_fragment {
            return Err(ReadErrorKind::MissingStart);
        }
        Ok(())
    }

    fn add_move(&mut self, word: &str) -> Result<(), ReadErrorKind> {
        self.words += usize::from(self.depth == 0);
        if self.fault.is_some() {
            // The stage stays: among tags, this may be the rest of a broken one.
            return Ok(());
        }
        self.reach(Stage::Moves);
        let mut after = self.line.after.clone();
        let name = match after.as_mut().map(|it| (it.parse_san(word), it)) {
            Some((Ok(mv), position)) => Some(position.play_and_name(mv)),
            Some((Err(cause), position)) if self.depth == 0 => {
                return Err(ReadErrorKind::Move {
                    number: position.move_number(),
                    player: position.to_move(),
                    text: excerpt(word),
                    cause,
                });
            }
            _ => None,
        };
        let line = &mut self.line;
        line.before = mem::replace(&mut line.after, after.filter(|_| name.is_some()));
        line.node = (self.tree).push_move(
            line.node,
            line.player,
            Ply::Named(name.as_deref().unwrap_or(word)),
        );
        line.player = line.player.next(2);
        if let Some(words) = line.starting_comment.take().filter(|it| !it.is_empty()) {
            (self.tree.properties_mut(line.node))
                .set_text(STARTING_COMMENT, &notes::on_one_line(&words));
        }
        let sign = &word[word.trim_end_matches(['!', '?']).len()..];
        if let Some(nag) = nag_of(sign).filter(|_| name.is_some()) {
            self.add_nag(nag);
        }
        Ok(())
    }

    fn add_comment(&mut self, text: &str) {
        let comment = match &mut self.line.starting_comment {
            Some(words) => words,
            None => self.comments.entry(self.line.node).or_default(),
        };
        comment.extend([" ", text]);
    }

    fn add_nag(&mut self, nag: u8) {
        (self.tree.properties_mut(self.line.node)).append(NAGS, &nag.to_string());
    }

    /// The result after the moves stands in for a tag that states none.
    fn add_result(&mut self, result: GameResult) {
        self.reach(Stage::Ended);
        if result != GameResult::Unknown && GameResult::of(&self.tree) == GameResult::Unknown {
            self.tree.set_tag(RESULT, result.as_str());
        }
    }
}
