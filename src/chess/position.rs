//! One moment of a game.

use core::{
    fmt,
    hash::{Hash, Hasher},
};

use cozy_chess::{self as cozy, BitBoard, Board, Color, Rank};

use super::{
    BLACK, Move, MoveError, Piece, PieceKind, Square, WHITE,
    legal::{self, LegalMoves},
    piece::player_of,
};
use crate::game::Player;

/// All that a FEN holds: the pieces, the player to move, their rights and two counters.
///
/// It has no history and no draw rules, so play goes on until checkmate or stalemate. It prints and
/// parses as FEN, and two positions are equal if their FENs are.
///
/// ```
/// use reihe::chess::Position;
///
/// let mut position: Position = "4k3/8/8/8/8/8/8/R3K3 w Q -".parse()?;
/// assert_eq!(position.legal_moves().len(), 16);
/// position.play(position.parse_san("O-O-O")?)?;
/// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/2KR4 b - - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(super) board: Board,
    // The board's own counters stop too early, at 100 and 65,535.
    pub(super) halfmove_clock: u32,
    pub(super) move_number: u32,
}

impl Position {
    /// The position in which a game starts.
    pub fn new() -> Self {
        Self {
            board: Board::startpos(),
            halfmove_clock: 0,
            move_number: 1,
        }
    }

    /// The player to move, [`WHITE`] or [`BLACK`].
    #[inline]
    pub fn to_move(&self) -> Player {
        player_of(self.board.side_to_move())
    }

    /// The number of the next move. It starts at 1 and grows after each of Black's.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The number of plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The piece on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let player = player_of(self.board.color_on(square.0)?);
        let kind = PieceKind::from_cozy(self.board.piece_on(square.0)?);
        Some(Piece { player, kind })
    }

    /// The pieces of one side and their squares, from a1 to h8.
    pub fn pieces(&self, player: Player) -> impl Iterator<Item = (Square, Piece)> {
        let squares = self.side(player).into_iter().map(Square);
        squares.filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// How many such pieces are on the board.
    #[inline]
    pub fn count(&self, piece: Piece) -> usize {
        (self.side(piece.player) & self.kind(piece.kind)).len() as usize
    }

    /// The square to which a pawn may capture en passant, only if that capture is legal.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        let colour = self.board.side_to_move();
        let to = cozy::Square::new(self.board.en_passant()?, Rank::Sixth.relative_to(colour));
        let capturers = cozy::get_pawn_attacks(to, !colour) & self.kind(PieceKind::Pawn);
        let mut captures = capturers
            .iter()
            .map(|from| Move::new(Square(from), Square(to)));
        captures.any(|mv| self.is_legal(mv)).then_some(Square(to))
    }

    /// Every legal move, without allocating. A promotion is four moves.
    #[inline]
    pub fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + use<> {
        LegalMoves::new(&self.board, BitBoard::FULL)
    }

    /// The legal moves of the piece on `from`.
    pub fn legal_moves_from(&self, from: Square) -> impl ExactSizeIterator<Item = Move> + use<> {
        LegalMoves::new(&self.board, from.0.bitboard())
    }

    /// Whether [`play`](Self::play) accepts `mv`.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        legal::is_legal(&self.board, mv)
    }

    /// Whether a move between these squares is legal once it names a piece to promote to.
    pub fn needs_promotion(&self, from: Square, to: Square) -> bool {
        self.is_legal(Move::new(from, to).with_promotion(PieceKind::Queen))
    }

    /// The piece that `mv` would capture, en passant too; `None` also for an illegal move.
    pub fn captured_by(&self, mv: Move) -> Option<Piece> {
        if !self.is_legal(mv) {
            return None;
        }
        let pawn_captures =
            self.kind(PieceKind::Pawn).has(mv.from.0) && mv.from.file() != mv.to.file();
        let passed_pawn = Piece::new(self.to_move().next(2), PieceKind::Pawn);
        self.piece_at(mv.to)
            .or(pawn_captures.then_some(passed_pawn))
    }

    /// Plays a move for the player to move.
    ///
    /// # Errors
    ///
    /// If the move is not legal. The position is then unchanged.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.check_move(mv)?;
        self.play_legal(mv);
        Ok(())
    }

    /// Whether the king of the player to move is attacked.
    #[inline]
    pub fn is_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    /// The square of the king that is in check.
    pub fn checked_king(&self) -> Option<Square> {
        let king = self.board.king(self.board.side_to_move());
        self.is_check().then_some(Square(king))
    }

    /// Whether the player to move is in check and has no legal move.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    /// Whether the player to move is not in check and has no legal move.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_move()
    }

    /// Whether `player` has the pieces to mate, given the opponent's worst play.
    ///
    /// This judges by material alone, so it does not see that a wall of pawns may keep both kings
    /// safe for ever.
    #[inline]
    pub(crate) fn has_mating_material(&self, player: Player) -> bool {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen};

        let kings = self.kind(King);
        let (knights, bishops) = (self.kind(Knight), self.kind(Bishop));
        let own = self.side(player) - kings;
        if own.is_empty() {
            false
        } else if own.is_subset(bishops) {
            // The king must be hemmed in on the other colour by a piece that cannot answer the check.
            let both_colours = !bishops.is_subset(BitBoard::LIGHT_SQUARES)
                && !bishops.is_subset(BitBoard::DARK_SQUARES);
            both_colours || !(knights | self.kind(Pawn)).is_empty()
        } else if own.is_subset(knights) && own.len() == 1 {
            // A queen that hems her king in can always take the knight.
            self.board.occupied() != kings | own | self.kind(Queen)
        } else {
            true
        }
    }

    /// A hash of what makes positions the same for a repetition: the pieces, the player to move,
    /// the castling rights and a legal capture en passant. The counters are no part of it.
    #[inline]
    pub fn key(&self) -> u64 {
        match self.en_passant() {
            Some(_) => self.board.hash(),
            None => self.board.hash_without_ep(),
        }
    }

    /// Whether the positions are the same but for their counters. Unlike the key, this is exact.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.board, &other.board);
        let same_side = |colour| {
            ours.colors(colour) == theirs.colors(colour)
                && ours.castle_rights(colour) == theirs.castle_rights(colour)
        };
        Color::ALL.into_iter().all(same_side)
            && PieceKind::ALL.map(|kind| self.kind(kind))
                == PieceKind::ALL.map(|kind| other.kind(kind))
            && self.to_move() == other.to_move()
            && self.en_passant() == other.en_passant()
    }

    pub(super) fn has_legal_move(&self) -> bool {
        self.board.generate_moves(|_| true)
    }

    #[inline]
    pub(super) fn check_move(&self, mv: Move) -> Result<(), MoveError> {
        if self.is_legal(mv) {
            Ok(())
        } else {
            Err(self.refusal(mv))
        }
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub(super) fn play_legal(&mut self, mv: Move) {
        let round_ends = self.to_move() == BLACK;
        self.board.play_unchecked(legal::to_cozy(&self.board, mv));
        self.move_number = self.move_number.saturating_add(round_ends.into());
        self.halfmove_clock = match self.board.halfmove_clock() {
            0 => 0,
            _ => self.halfmove_clock.saturating_add(1),
        };
    }

    #[cfg(feature = "ai")]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The board with the true halfmove clock, as far as it can count.
    #[cfg(feature = "ai")]
    pub(crate) fn board_with_clock(&self) -> Board {
        let mut board = self.board.clone();
        board.set_halfmove_clock(self.halfmove_clock.min(100) as u8);
        board
    }

    #[cfg(feature = "ai")]
    pub(crate) fn to_cozy(&self, mv: Move) -> cozy::Move {
        legal::to_cozy(&self.board, mv)
    }

    /// The squares of a player's pieces; none for a player whom chess does not have.
    #[inline]
    pub(super) fn side(&self, player: Player) -> BitBoard {
        match player {
            WHITE => self.board.colors(Color::White),
            BLACK => self.board.colors(Color::Black),
            _ => BitBoard::EMPTY,
        }
    }

    /// The squares of both sides' pieces of one kind.
    #[inline]
    pub(super) fn kind(&self, kind: PieceKind) -> BitBoard {
        self.board.pieces(kind.to_cozy())
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.halfmove_clock == other.halfmove_clock
            && self.move_number == other.move_number
            && self.repeats(other)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
