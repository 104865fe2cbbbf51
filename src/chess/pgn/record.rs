//! A stored game, with its main line at hand.

use alloc::{boxed::Box, format, string::ToString, vec, vec::Vec};
use core::{fmt, iter, time::Duration};

use super::error::ReadErrorKind;
use super::tags::{self, FEN, GameResult, RESULT, SET_UP, TagError, VARIANT};
use super::writer;
use crate::chess::{Chess, Move, MoveError, NumberedMove, Position, move_list::move_list};
use crate::game::{Game, Outcome};
use crate::record::property::NAGS;
use crate::record::{self, Format, GameKind, Node, NodeId, Ply, ReplayError, Tree};
use crate::text::excerpt;

/// Reads the games of a PGN text, one by one as they are asked for.
///
/// A faulty game gives one error, and reading goes on with the next. A text longer than
/// [`MAX_TEXT_LEN`](super::MAX_TEXT_LEN) gives one error and no game. Time and memory are linear
/// in the length of the text.
pub fn read(text: &str) -> impl iter::FusedIterator<Item = Result<Record, ReadError>> + Clone {
    let games = Format::Pgn.read_trees(text, None);
    games.filter_map(|game| match game {
        Ok(tree) => Some(Ok(Record::of_legal_moves(tree).0)),
        Err(error) => ReadError::new(error).map(Err),
    })
}

/// The first fault of a game, with its place and all that was read before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
pub struct ReadError {
    line: usize,
    column: usize,
    kind: ReadErrorKind,
    partial: Box<Record>,
}

impl ReadError {
    /// `None` for a text without games, which is no error here.
    fn new(error: record::ReadError) -> Option<Self> {
        let (line, column) = (error.line(), error.column());
        let (kind, partial) = match error.kind {
            record::ReadErrorKind::Pgn { cause, partial } => {
                (cause, Record::of_legal_moves(*partial).0)
            }
            record::ReadErrorKind::TooLong => (ReadErrorKind::TooLong, Record::default()),
            _ => return None,
        };
        Some(Self {
            line,
            column,
            kind,
            partial: partial.into(),
        })
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of the fault in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }

    /// The game's tags, and its moves up to the fault.
    pub fn partial(&self) -> &Record {
        &self.partial
    }
}

/// A [`Tree`] of chess whose main line is legal: tags, a start position, moves, notes on them and
/// variations. It displays as PGN.
///
/// No draw rule applies, as old games run past today's automatic draws. Notes are found by `ply`,
/// the number of moves played: 1 is after the first move, and 0 before it.
///
/// ```
/// use std::time::Duration;
/// use reihe::chess::{Chess, pgn::{GameResult, Record}};
///
/// let mut game = Chess::new();
/// game.play_san("e4")?;
///
/// let mut record = Record::from(&game);
/// record.set_tag("Event", "Club night")?;
/// record.set_clock(Duration::from_secs(299));
/// record.set_result(GameResult::WhiteWins);
///
/// let text = record.to_string();
/// assert!(text.starts_with("[Event \"Club night\"]\n"));
/// assert!(text.ends_with("1. e4 {[%clk 0:04:59]} 1-0\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    tree: Box<Tree>,
    /// The root and the main line.
    nodes: Vec<NodeId>,
    start: Position,
    moves: Vec<Move>,
    end: Position,
}

impl Record {
    /// A record without moves. Unless `start` is the usual one, it has `FEN` and `SetUp` tags.
    pub fn new(start: Position) -> Self {
        let mut tree = Tree::of_kind(GameKind::Chess);
        tree.set_chess_start(&start);
        Self::of_legal_moves(tree).0
    }

    /// Also gives why the main line ends early, if it does.
    pub(crate) fn of_legal_moves(tree: Tree) -> (Self, Option<ReplayError>) {
        let (start, mut error) = (tree.chess_start(), None);
        let (mut end, mut nodes, mut moves) = (start.clone(), vec![NodeId::ROOT], Vec::new());
        for node in tree.main_line().skip(1) {
            let name = node.move_name().unwrap_or_default();
            match end.parse_san(&name) {
                Ok(mv) => {
                    end.play_legal(mv);
                    moves.push(mv);
                    nodes.push(node.id());
                }
                Err(cause) => {
                    let (number, cause) = (nodes.len(), cause.to_string());
                    error = Some(ReplayError::Named {
                        number,
                        name,
                        cause,
                    });
                    break;
                }
            }
        }
        (
            Self {
                tree: tree.into(),
                nodes,
                start,
                moves,
                end,
            },
            error,
        )
    }

    /// The game with its variations.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The value of the tag with this name, such as `White`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        Some(self.tree.tags.get(tags::canonical_name(name))?)
    }

    /// The name and value of every tag, sorted by name.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.tree.tags.iter()).map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Sets a tag. Line breaks and other control characters become spaces, as PGN cannot hold them.
    ///
    /// # Errors
    ///
    /// If PGN does not allow the name, if it is `FEN` or `SetUp`, or if the tag names a `Variant`
    /// other than standard chess.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        let name = tags::canonical_name(name);
        if name.is_empty() || !name.chars().all(tags::is_name_char) {
            return Err(TagError::InvalidName(excerpt(name)));
        }
        if matches!(name, FEN | SET_UP) || (name == VARIANT && !tags::is_standard_chess(value)) {
            return Err(TagError::Reserved(name.into()));
        }
        self.tree.set_tag(name, value);
        Ok(())
    }

    /// The result that the `Result` tag states, whatever the moves show.
    pub fn stated_result(&self) -> GameResult {
        GameResult::of(&self.tree)
    }

    /// As [`Tree::stated_outcome`].
    pub fn stated_outcome(&self) -> Option<Outcome> {
        self.tree.stated_outcome()
    }

    /// Sets the `Result` tag, from a [`GameResult`] or an [`Outcome`].
    pub fn set_result(&mut self, result: impl Into<GameResult>) {
        self.tree.set_tag(RESULT, result.into().as_str());
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The moves of the main line.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves with their numbers and SAN.
    pub fn move_list(&self) -> impl Iterator<Item = NumberedMove> {
        move_list(self.start.clone(), self.moves.iter().copied())
    }

    /// Adds a move at the end.
    ///
    /// # Errors
    ///
    /// If the move is not legal there. The record is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.end.check_move(mv)?;
        let (player, name) = (self.end.to_move(), self.end.play_and_name(mv));
        let last = self.last();
        (self.nodes).push(self.tree.push_move(last, player, Ply::Named(&name)));
        self.moves.push(mv);
        Ok(())
    }

    /// The comments at `ply`, joined on one line and without the times.
    pub fn comment(&self, ply: usize) -> Option<&str> {
        self.node(ply)?.comment()
    }

    /// The time that the mover had left at `ply`, from a `[%clk …]` in a comment.
    pub fn clock(&self, ply: usize) -> Option<Duration> {
        self.node(ply)?.clock()
    }

    /// The numeric annotation glyphs at `ply`. The signs `! ? !! ?? !? ?!` are 1 to 6.
    pub fn nags(&self, ply: usize) -> Vec<u8> {
        self.node(ply).into_iter().flat_map(Node::nags).collect()
    }

    /// Adds a comment after the last move. A `[%clk …]` in it sets the clock.
    pub fn add_comment(&mut self, text: &str) {
        let joined = format!("{} {text}", self.comment(self.moves.len()).unwrap_or(""));
        let last = self.last();
        self.tree.set_comment(last, &joined);
    }

    /// Sets the time that the mover had left after the last move, if there is one.
    pub fn set_clock(&mut self, left: Duration) {
        let last = self.last();
        self.tree.set_clock(last, Some(left));
    }

    /// Adds a numeric annotation glyph to the last move.
    pub fn add_nag(&mut self, nag: u8) {
        let last = self.last();
        (self.tree.properties_mut(last)).append(NAGS, &nag.to_string());
    }

    /// The game after these moves, to play on.
    ///
    /// # Errors
    ///
    /// [`MoveError::GameOver`] if the moves run past an automatic draw. A
    /// [`Replay`](super::Replay) shows such a game whole.
    pub fn to_game(&self) -> Result<Chess, MoveError> {
        let mut game = Chess::from_position(self.start.clone());
        self.moves.iter().try_for_each(|&mv| game.play(mv))?;
        Ok(game)
    }

    fn node(&self, ply: usize) -> Option<Node<'_>> {
        self.tree.node(*self.nodes.get(ply)?)
    }

    fn last(&self) -> NodeId {
        self.nodes[self.moves.len()]
    }
}

impl Default for Record {
    fn default() -> Self {
        Self::new(Position::new())
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree
    }
}

impl Eq for Record {}

impl fmt::Display for Record {
    /// Writes the game and a blank line, so that games written in a row make a valid file.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&writer::write(&self.tree))
    }
}

impl TryFrom<Tree> for Record {
    type Error = ReplayError;

    /// Refuses another game than chess, and a main line with an illegal move.
    fn try_from(tree: Tree) -> Result<Self, ReplayError> {
        if tree.kind() != GameKind::Chess {
            return Err(ReplayError::OtherGame);
        }
        let (record, error) = Self::of_legal_moves(tree);
        error.map_or(Ok(record), Err)
    }
}

impl From<&Record> for Tree {
    fn from(record: &Record) -> Self {
        record.tree().clone()
    }
}

impl From<&Chess> for Tree {
    /// The game's start and moves, and its result if it has ended.
    fn from(game: &Chess) -> Self {
        let mut tree = Self::of_kind(GameKind::Chess);
        tree.set_chess_start(game.start());
        let moves: Vec<_> = game.move_list().collect();
        tree.fill(
            moves.iter().map(|mv| (mv.player, Ply::Named(&mv.san))),
            game.outcome(),
        );
        tree
    }
}

impl From<&Chess> for Record {
    /// As for a [`Tree`].
    fn from(game: &Chess) -> Self {
        Self::of_legal_moves(game.into()).0
    }
}
