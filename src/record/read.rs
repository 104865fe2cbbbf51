//! From text or bytes to trees, a game at a time.
//!
//! A stream's text comes in parts, of which the parsers know nothing. A game that reaches the end
//! of the buffer may be incomplete, so it is parsed again after the next part. The buffer doubles
//! each time, which keeps the total time linear.

use alloc::borrow::Cow;
use core::iter::FusedIterator;

use super::codec::{Codec, Utf8};
use super::error::{Fault, Taken};
use super::{Format, MAX_TEXT_LEN, ReadError, ReadErrorKind, Record, Tree};
use super::{columns, moves, pente, playok, pos, psq, renlib, sav, sgf, tagged};
use crate::gomoku::Rules;
use crate::text::{self, Place, before, is_blank, take_while};

/// The bytes that must be buffered after a game of PGN, as a comment there may still belong to it.
const PGN_LOOKAHEAD: usize = 32 << 10;

/// Reads the games of any text, in the format that it shows or else its name, which may be empty.
///
/// That may be chess: PGN, its bare moves, or a FEN. The rules are as for [`Format::read`].
///
/// ```
/// use reihe::record::{self, Format};
///
/// assert_eq!(record::read("", "h8 i9 j10", None).format(), Format::Moves);
/// assert_eq!(record::read("", "1. e4 e5 2. Nf3", None).format(), Format::Pgn);
/// ```
pub fn read<'a>(file_name: &str, text: &'a str, rules: Option<Rules>) -> Trees<'a> {
    Format::detect_under(file_name, text, rules.is_some()).read_trees(text, rules)
}

impl Format {
    /// Reads the games of a file one by one. There is always at least one item.
    ///
    /// The file may be text or bytes, and whatever is text in it must be UTF-8. The rules are the
    /// given ones, else those that the file names, else the usual ones of the format. A board size
    /// that the file states holds in every case.
    #[inline]
    pub fn read_trees(self, file: &(impl AsRef<[u8]> + ?Sized), rules: Option<Rules>) -> Trees<'_> {
        let bytes = file.as_ref();
        if self.is_binary() {
            let (game, undecoded) = self.read_binary(bytes, rules, &Utf8);
            return Trees::single(self, undecoded.map_or(game, Err));
        }
        let (place, kind) = match str::from_utf8(bytes) {
            _ if bytes.len() > MAX_TEXT_LEN => (Place::START, ReadErrorKind::TooLong),
            Ok(text) => return Trees::new(self, rules, text, true),
            Err(_) => {
                let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                (
                    Place::START.after(valid),
                    ReadErrorKind::Encoding(Utf8.name()),
                )
            }
        };
        Trees::single(self, Err(ReadError::new(self, place, kind)))
    }

    /// The main lines of the row games that [`read_trees`](Format::read_trees) gives.
    pub fn read(
        self,
        text: &str,
        rules: Option<Rules>,
    ) -> impl FusedIterator<Item = Result<Record, ReadError>> + Clone {
        self.read_trees(text, rules).map(move |game| match game? {
            tree if tree.is_row_game() => Ok(Record::from(&tree)),
            _ => Err(ReadError::new(self, Place::START, ReadErrorKind::NoRowGame)),
        })
    }

    /// [Reads](Format::read) the first game of a text and looks no further.
    ///
    /// # Errors
    ///
    /// If the text is past a limit or holds no game, or the game breaks the format's syntax or
    /// does not fit its board. An illegal move is no error here, but in the [`Replay`](super::Replay).
    pub fn read_first(self, text: &str, rules: Option<Rules>) -> Result<Record, ReadError> {
        let none = || Err(ReadError::new(self, Place::START, ReadErrorKind::NoGame));
        self.read(text, rules).next().unwrap_or_else(none)
    }

    /// The game of a binary file, and the first place at which its texts do not fit the codec.
    pub(crate) fn read_binary(
        self,
        bytes: &[u8],
        rules: Option<Rules>,
        codec: &dyn Codec,
    ) -> (Result<Tree, ReadError>, Option<ReadError>) {
        let read = match self {
            _ if bytes.len() > MAX_TEXT_LEN => Err((0, ReadErrorKind::TooLong)),
            _ if bytes.is_empty() => Err((0, ReadErrorKind::NoGame)),
            Self::Pos => pos::read(bytes, rules).map(|tree| (tree, None)),
            _ => renlib::read(bytes, rules, codec),
        };
        let undecoded = |at| ReadError::at_byte(self, at, ReadErrorKind::Encoding(codec.name()));
        match read {
            Ok((tree, offset)) => (Ok(tree), offset.map(undecoded)),
            Err((offset, kind)) => (Err(ReadError::at_byte(self, offset, kind)), None),
        }
    }

    /// Being inlined, it lets a program that names its format leave the other parsers out.
    #[inline]
    fn parser(self) -> Parser {
        match self {
            Self::Sgf => |it, rest| sgf::take_game(rest, it.rules),
            Self::PlayOk => |it, rest| tagged::take_game(rest, it.rules, playok::read),
            Self::PenteOrg => |it, rest| tagged::take_game(rest, it.rules, pente::read),
            Self::Psq => |it, rest| Some(psq::read(take_all(rest)?, it.rules)),
            Self::Sav => |it, rest| Some(sav::read(take_all(rest)?, it.rules)),
            Self::Columns => |it, rest| Some(columns::read(moves::take_line(rest)?, it.rules)),
            Self::Moves => {
                |it, rest| moves::take_game(rest, it.rules, moves::from_bottom, &mut it.is_split)
            }
            Self::MovesFromTop => {
                |it, rest| moves::take_game(rest, it.rules, moves::from_top, &mut it.is_split)
            }
            #[cfg(feature = "files")]
            Self::Rif => |it, rest| it.database.take_game(rest, it.is_eof),
            #[cfg(not(feature = "files"))]
            Self::Rif => |_, rest| needs("files", rest),
            #[cfg(feature = "chess")]
            Self::Pgn => |_, rest| take_chess(rest),
            #[cfg(not(feature = "chess"))]
            Self::Pgn => |_, rest| needs("chess", rest),
            Self::Lib | Self::Pos => |_, _| None,
        }
    }
}

/// Takes the next game off the front of a text.
type Parser = for<'a> fn(&mut State, &mut &'a str) -> Taken<'a>;

/// What parsers are told, and what they keep between games.
#[derive(Clone, Debug)]
struct State {
    rules: Option<Rules>,
    /// Whether the end of the input is in the buffer.
    is_eof: bool,
    /// Whether a move list's lines up to the next result are known to be a game each.
    is_split: bool,
    #[cfg(feature = "files")]
    database: super::rif::Database,
}

fn take_all<'a>(rest: &mut &'a str) -> Option<&'a str> {
    take_while(rest, is_blank);
    Some(take_while(rest, |_| true)).filter(|text| !text.is_empty())
}

#[cfg(not(all(feature = "files", feature = "chess")))]
fn needs<'a>(feature: &'static str, rest: &mut &'a str) -> Taken<'a> {
    let kind = ReadErrorKind::NeedsFeature(feature);
    Some(Err(Fault::new(take_all(rest)?, kind)))
}

#[cfg(feature = "chess")]
fn take_chess<'a>(rest: &mut &'a str) -> Taken<'a> {
    let (tree, fault) = crate::chess::pgn::take_game(rest)?;
    let Some((at, cause)) = fault else {
        return Some(Ok(tree));
    };
    let partial = tree.into();
    Some(Err(Fault::new(at, ReadErrorKind::Pgn { cause, partial })))
}

/// The games of a text, from [`read`] or [`Format::read_trees`].
///
/// A bad game is an error in its place, and the next game follows, unless the fault
/// [hides where that begins](ReadError::ends_file).
#[derive(Clone, Debug)]
#[must_use = "nothing is read until the games are asked for"]
pub struct Trees<'a> {
    format: Format,
    parser: Parser,
    state: State,
    text: Cow<'a, str>,
    /// The parser sees the text between these two.
    start: usize,
    end: usize,
    /// An offset up to `start` with its line and column, from which errors are located.
    checkpoint: (usize, Place),
    /// What to give if the text has no game.
    fallback: Option<Result<Tree, ReadError>>,
}

pub(crate) enum Next {
    Game(Result<Tree, ReadError>),
    /// The buffer holds no complete game.
    NeedMore,
    End,
}

impl<'a> Trees<'a> {
    #[inline]
    pub(crate) fn new(format: Format, rules: Option<Rules>, text: &'a str, is_eof: bool) -> Self {
        Self {
            format,
            parser: format.parser(),
            state: State {
                rules,
                is_eof,
                is_split: false,
                #[cfg(feature = "files")]
                database: super::rif::Database::new(rules),
            },
            text: text.into(),
            start: 0,
            end: text.len(),
            checkpoint: (0, Place::START),
            fallback: Some(Err(ReadError::new(
                format,
                Place::START,
                ReadErrorKind::NoGame,
            ))),
        }
    }

    /// Gives just this item. `Lib` has no text parser, so none is linked into the program.
    pub(crate) fn single(format: Format, game: Result<Tree, ReadError>) -> Self {
        Self {
            format,
            fallback: Some(game),
            ..Self::new(Format::Lib, None, "", true)
        }
    }

    /// The format in which the text is read.
    pub fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn step(&mut self) -> Next {
        let text = &self.text[self.start..self.end];
        let (mut rest, was_split) = (text, self.state.is_split);
        let game = (self.parser)(&mut self.state, &mut rest);
        if !self.state.is_eof && (game.is_none() || self.may_continue(rest)) {
            self.state.is_split = was_split;
            if self.unread_len() <= MAX_TEXT_LEN {
                return Next::NeedMore;
            }
            // A fatal syntax error also consumes the buffer. Report it rather than the length.
            let is_final = |fault: &Fault| {
                !matches!(fault.kind, ReadErrorKind::Unclosed(_))
                    && before(text, fault.at).len() < text.len() / 2
            };
            let fault = game.and_then(Result::err).filter(is_final);
            let Fault { at, kind, .. } = fault.unwrap_or(Fault::new(text, ReadErrorKind::TooLong));
            let error = self.error_at(self.start + before(text, at).len(), kind);
            return Next::Game(Err(self.abort(error)));
        }
        let taken = &text[..text.len() - rest.len()];
        let game = match game {
            Some(Ok(tree)) => Some(Ok(tree)),
            Some(Err(fault)) => {
                self.checkpoint = (self.start, self.place_at(self.start));
                let can_copy = matches!(self.format, Format::Sgf | Format::Pgn);
                Some(Err(ReadError {
                    ends_file: fault.ends_file,
                    text: can_copy.then(|| text::trim(taken).into()),
                    ..self.error_at(self.start + before(text, fault.at).len(), fault.kind)
                }))
            }
            None => None,
        };
        self.start += taken.len();
        game.or(self.fallback.take()).map_or(Next::End, Next::Game)
    }

    /// The bytes in the buffer that no game has consumed.
    pub(crate) fn unread_len(&self) -> usize {
        self.text.len() - self.start
    }

    /// Appends a part to the buffer, and turns a fault at an offset in that part into an error.
    #[cfg(feature = "files")]
    pub(crate) fn push(
        &mut self,
        part: &str,
        is_last: bool,
        fault: Option<(usize, ReadErrorKind)>,
    ) -> Option<ReadError> {
        self.checkpoint = (0, self.place_at(self.start));
        self.text.to_mut().drain(..core::mem::take(&mut self.start));
        let part_start = self.text.len();
        self.text.to_mut().push_str(part);
        self.state.is_eof = is_last;
        self.end = match is_last || !self.is_line_based() {
            true => self.text.len(),
            false => self.text.rfind(['\n', '\r']).unwrap_or(0),
        };
        fault.map(|(offset, kind)| self.error_at(part_start + offset, kind))
    }

    /// Ends the reading with an error at the end of the buffer.
    #[cfg(feature = "files")]
    pub(crate) fn abort_at_end(&mut self, kind: ReadErrorKind) -> ReadError {
        self.abort(self.error_at(self.text.len(), kind))
    }

    fn abort(&mut self, error: ReadError) -> ReadError {
        *self = Self::single(self.format, Err(error.clone()));
        self.fallback = None;
        ReadError {
            ends_file: true,
            ..error
        }
    }

    fn error_at(&self, offset: usize, kind: ReadErrorKind) -> ReadError {
        ReadError::new(self.format, self.place_at(offset), kind)
    }

    fn place_at(&self, offset: usize) -> Place {
        let (start, place) = self.checkpoint;
        place.after(&self.text[start..offset])
    }

    fn is_line_based(&self) -> bool {
        !matches!(self.format, Format::Sgf | Format::Rif)
    }

    /// Whether the game before `rest` may go on in the next part.
    fn may_continue(&self, mut rest: &str) -> bool {
        take_while(&mut rest, is_blank);
        match self.format {
            Format::Pgn => rest.len() < PGN_LOOKAHEAD,
            // Comments may hide that a list goes on. A tag is none, and its line may be long.
            _ if self.is_line_based() && !rest.starts_with('[') => {
                moves::take_line(&mut rest).is_none()
            }
            _ => rest.is_empty(),
        }
    }
}

impl Iterator for Trees<'_> {
    type Item = Result<Tree, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.step() {
            Next::Game(game) => Some(game),
            Next::NeedMore | Next::End => None,
        }
    }
}

impl FusedIterator for Trees<'_> {}
