//! Standard algebraic notation.

use alloc::string::String;

use cozy_chess::{self as cozy, BitBoard, File, Rank};

use super::{Move, MoveError, PieceKind, Position, Square, legal};
use crate::text::excerpt;

/// Why a text names no legal move in SAN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SanError {
    /// This text is no move in any position.
    #[error("{0:?} is no move in algebraic notation, such as e4, Nf3 or O-O")]
    Syntax(String),
    /// No piece of this kind that fits the text can reach this square.
    #[error("no such {0} can reach {1}")]
    NoSuchMove(PieceKind, Square),
    /// The text fits these two legal moves, and perhaps more.
    #[error("the move is ambiguous: it fits {0} and {1}")]
    Ambiguous(Move, Move),
    /// The text names a move that the rules refuse.
    #[error(transparent)]
    Illegal(#[from] MoveError),
}

impl Position {
    /// A move in standard algebraic notation, such as `Nbd7`, `exd8=Q+` or `O-O`.
    ///
    /// # Errors
    ///
    /// If the move is not legal.
    pub fn san(&self, mv: Move) -> Result<String, MoveError> {
        self.check_move(mv)?;
        Ok(self.clone().play_and_name(mv))
    }

    /// The legal move that a text names in standard algebraic notation.
    ///
    /// It also reads what people write instead: `0-0`, `Ra2!?`, `b8q`, `exd6 e.p.`, `♘f3`, `Ng1-f3`
    /// and `g1f3`. The marks for capture, check and mate are not held against the position.
    ///
    /// # Errors
    ///
    /// If the text is no move, fits no legal move or fits several.
    pub fn parse_san(&self, text: &str) -> Result<Move, SanError> {
        let text = text.trim();
        let bare = without_marks(text);
        if let Some(file) = castling_file(bare) {
            return Ok(self.castling(file)?);
        }
        let pattern = Pattern::parse(bare).ok_or_else(|| SanError::Syntax(excerpt(text)))?;
        self.resolve(pattern)
    }

    /// Plays a move that is known to be legal and returns its SAN.
    pub(super) fn play_and_name(&mut self, mv: Move) -> String {
        let mut san = match legal::castling_rook(&self.board, mv).map(cozy::Square::file) {
            Some(File::H) => "O-O".into(),
            Some(_) => "O-O-O".into(),
            None => self.name_plain_move(mv),
        };
        self.play_legal(mv);
        if self.is_check() {
            san.push(if self.has_legal_move() { '+' } else { '#' });
        }
        san
    }

    fn name_plain_move(&self, mv: Move) -> String {
        let captures = self.captured_by(mv).is_some();
        let kind = self.piece_at(mv.from).map(|piece| piece.kind);
        let kind = kind.filter(|&kind| kind != PieceKind::Pawn);
        let (needs_file, needs_rank) =
            kind.map_or((captures, false), |kind| self.disambiguation(kind, mv));

        let mut san = String::new();
        san.extend(kind.map(PieceKind::letter));
        san.extend(needs_file.then(|| char::from(mv.from.0.file())));
        san.extend(needs_rank.then(|| char::from(mv.from.0.rank())));
        san.extend(captures.then_some('x'));
        san.extend([char::from(mv.to.0.file()), char::from(mv.to.0.rank())]);
        if let Some(promotion) = mv.promotion {
            san.extend(['=', promotion.letter()]);
        }
        san
    }

    /// Whether SAN needs the file, and the rank, to tell `mv` from moves of other such pieces.
    fn disambiguation(&self, kind: PieceKind, mv: Move) -> (bool, bool) {
        let others = (self.side(self.to_move()) & self.kind(kind)) - mv.from.0.bitboard();
        let can_go = |&from: &cozy::Square| self.is_legal(Move::new(Square(from), mv.to));
        let rivals: BitBoard = others.into_iter().filter(can_go).collect();
        let shares_file = !rivals.is_disjoint(mv.from.0.file().bitboard());
        let shares_rank = !rivals.is_disjoint(mv.from.0.rank().bitboard());
        (
            !rivals.is_empty() && (shares_rank || !shares_file),
            shares_file,
        )
    }

    /// The move that castles the king to `file`.
    fn castling(&self, file: File) -> Result<Move, MoveError> {
        let home = cozy::Square::E1.relative_to(self.board.side_to_move());
        let mv = Move::new(Square(home), Square(cozy::Square::new(file, home.rank())));
        legal::castling_rook(&self.board, mv).ok_or(MoveError::NoCastlingRight)?;
        self.check_move(mv).map(|()| mv)
    }

    fn resolve(&self, pattern: Pattern) -> Result<Move, SanError> {
        let Pattern {
            kind,
            file,
            rank,
            to,
            promotion,
        } = pattern;
        let move_from = |from| Move {
            from: Square(from),
            to,
            promotion,
        };
        // Two squares alone name whatever piece stands on the first, as in UCI.
        if let (None, Some(file), Some(rank)) = (kind, file, rank) {
            let mv = move_from(cozy::Square::new(file, rank));
            self.check_move(mv)?;
            return Ok(mv);
        }
        let kind = kind.unwrap_or(PieceKind::Pawn);
        // A pawn leaves its file only if the text names that file.
        let file = file.or((kind == PieceKind::Pawn).then_some(to.0.file()));
        let pieces = self.side(self.to_move())
            & self.kind(kind)
            & file.map_or(BitBoard::FULL, File::bitboard)
            & rank.map_or(BitBoard::FULL, Rank::bitboard);
        // `Kg1` is a step to g1, never castling.
        let is_plain = |&mv: &Move| legal::castling_rook(&self.board, mv).is_none();
        let candidates = || pieces.into_iter().map(move_from).filter(is_plain);

        let mut legal = candidates().filter(|&mv| self.is_legal(mv));
        match (legal.next(), legal.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), Some(second)) => Err(SanError::Ambiguous(first, second)),
            (None, _) => {
                let mut refusals = candidates().map(|mv| self.refusal(mv));
                let telling = refusals.find(|why| !matches!(why, MoveError::CannotReach(..)));
                Err(telling.map_or(SanError::NoSuchMove(kind, to), SanError::Illegal))
            }
        }
    }
}

/// What a text says of a move other than castling.
struct Pattern {
    kind: Option<PieceKind>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<PieceKind>,
}

impl Pattern {
    /// Reads `[piece][file][rank][x]square[=piece]`, backwards, as only the square is always there.
    fn parse(mut text: &str) -> Option<Self> {
        let read_file = |letter| File::try_from(letter).ok();
        let read_rank = |digit| Rank::try_from(digit).ok();

        let promotion = take_last(&mut text, read_piece);
        if promotion.is_some() {
            text = text.strip_suffix(['=', '/']).unwrap_or(text);
        }
        let to_rank = take_last(&mut text, read_rank)?;
        let to_file = take_last(&mut text, read_file)?;
        let origin = text.strip_suffix(['x', 'X', '×', ':', '-', '–']);
        text = origin.filter(|origin| !origin.is_empty()).unwrap_or(text);
        let rank = take_last(&mut text, read_rank);
        let file = take_last(&mut text, read_file);
        let kind = take_last(&mut text, read_piece);
        let to = Square(cozy::Square::new(to_file, to_rank));
        // No pawn's move is written so: `bb5` is a bishop's in the wrong case.
        let repeats_file = kind.is_none() && rank.is_none() && file == Some(to_file);
        (text.is_empty() && !repeats_file).then_some(Self {
            kind,
            file,
            rank,
            to,
            promotion,
        })
    }
}

/// Removes the last character of `text` if `read` makes something of it.
fn take_last<T>(text: &mut &str, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let mut chars = text.chars();
    let value = read(chars.next_back()?)?;
    *text = chars.as_str();
    Some(value)
}

fn read_piece(letter: char) -> Option<PieceKind> {
    PieceKind::from_letter(letter).or_else(|| PieceKind::from_symbol(letter))
}

/// The move without what may follow it: check, mate, a judgement and "e.p.".
fn without_marks(text: &str) -> &str {
    const MARKS: [char; 5] = ['+', '#', '!', '?', ' '];
    let text = text.trim_end_matches(MARKS);
    text.strip_suffix("e.p.")
        .map_or(text, |text| text.trim_end_matches(MARKS))
}

/// The file that the king goes to, if the text is a way of writing castling.
fn castling_file(text: &str) -> Option<File> {
    let mut letters = text.split(['-', '–']);
    let count = letters.try_fold(0_usize, |count, letter| {
        matches!(letter, "O" | "0" | "o").then_some(count + 1)
    });
    match count? {
        2 => Some(File::G),
        3 => Some(File::C),
        _ => None,
    }
}
