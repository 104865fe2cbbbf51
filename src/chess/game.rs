//! A game of chess: its history, and the rules that end it.

use alloc::vec::Vec;

use cozy_chess::BitBoard;

use super::{
    BLACK, FenError, Move, MoveError, NumberedMove, Piece, PieceKind, Position, SanError, Square,
    WHITE, legal::LegalMoves, move_list::move_list,
};
use crate::game::{Game, Notation, NotationError, Outcome, Player, Reason};

/// The fifty-move and seventy-five-move rules, in plies.
const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;
/// A position takes four plies to come back, so twelve to stand four times and sixteen for five.
const QUICKEST_FOURFOLD: u32 = 12;
const QUICKEST_FIVEFOLD: u32 = 16;

/// A game of chess. Play, undo and the outcome are those of the [`Game`] trait.
///
/// It ends by checkmate, stalemate, insufficient material, the seventy-five-move rule or fivefold
/// repetition. Fifty moves and threefold repetition only make a
/// [`claimable_draw`](Game::claimable_draw), which is judged on the board as it stands.
///
/// A side lacks mating material if it has only its king, a knight against nothing but queens, or
/// bishops while all bishops stand on one colour and it faces no pawn or knight. A flag fall is a
/// draw if the other side lacks it. Other dead positions, such as locked pawns, are not detected.
///
/// ```
/// use reihe::Game;
/// use reihe::chess::{BLACK, Chess, Move, Piece, PieceKind};
///
/// let mut game = Chess::new();
/// game.play_san("e4")?;
/// game.play_san("d5")?;
///
/// // A click on a piece, then on one of its targets.
/// let pawn = "e4".parse()?;
/// let targets: Vec<_> = game.targets(pawn).collect();
/// assert_eq!(targets, ["d5".parse()?, "e5".parse()?]);
/// game.play(Move::new(pawn, targets[0]))?;
///
/// assert!(game.captured().eq([Piece::new(BLACK, PieceKind::Pawn)]));
/// assert_eq!(game.move_list().last().unwrap().to_string(), "2. exd5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chess {
    position: Position,
    /// Each move with the position before it.
    steps: Vec<(Position, Move)>,
}

impl Chess {
    /// A game from the usual start.
    pub fn new() -> Self {
        Self::default()
    }

    /// A game that starts in `position`.
    pub fn from_position(position: Position) -> Self {
        Self {
            position,
            steps: Vec::new(),
        }
    }

    /// A game that starts in the position of a FEN of four or six fields.
    ///
    /// # Errors
    ///
    /// If the text is no FEN, or its position is impossible.
    pub fn from_fen(fen: &str) -> Result<Self, FenError> {
        fen.parse().map(Self::from_position)
    }

    /// The position now. It displays as FEN.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position in which the game started.
    pub fn start(&self) -> &Position {
        self.steps
            .first()
            .map_or(&self.position, |(start, _)| start)
    }

    /// The start position, then the position after every move.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = &Position> {
        let earlier = self.steps.iter().map(|(before, _)| before);
        earlier.chain([self.position()])
    }

    /// The moves played, the oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.steps.iter().map(|&(_, mv)| mv)
    }

    /// The moves played, with their numbers and SAN.
    pub fn move_list(&self) -> impl Iterator<Item = NumberedMove> {
        move_list(self.start().clone(), self.history())
    }

    /// Both sides' pieces that were captured since the start position, in that order.
    pub fn captured(&self) -> impl Iterator<Item = Piece> {
        (self.steps.iter()).filter_map(|(before, mv)| before.captured_by(*mv))
    }

    /// The legal moves of the piece on `from`; none once the game is over.
    pub fn legal_moves_from(&self, from: Square) -> impl ExactSizeIterator<Item = Move> + use<> {
        self.moves_among(from.0.bitboard())
    }

    /// The squares that the piece on `from` may move to, once each; none once the game is over.
    ///
    /// [`Position::needs_promotion`] says whether a move there must name a piece.
    pub fn targets(&self, from: Square) -> impl Iterator<Item = Square> + use<> {
        self.moves_among(from.0.bitboard()).targets()
    }

    /// Plays a move written as [`Position::parse_san`] reads it, and returns it.
    ///
    /// # Errors
    ///
    /// If the text does not name exactly one legal move. The game is then unchanged.
    pub fn play_san(&mut self, san: &str) -> Result<Move, SanError> {
        if self.outcome().is_some() {
            return Err(MoveError::GameOver.into());
        }
        let mv = self.position().parse_san(san)?;
        self.play_legal(mv);
        Ok(mv)
    }

    /// How often the position has stood in this game, this time included.
    pub fn repetitions(&self) -> usize {
        let now = self.position();
        let same_mover = self.reversible_positions().step_by(2);
        same_mover.filter(|earlier| earlier.repeats(now)).count()
    }

    /// The positions that can come back, the latest first: those since a capture or a pawn move.
    fn reversible_positions(&self) -> impl Iterator<Item = &Position> {
        let plies = self.position().halfmove_clock() as usize;
        self.positions().rev().take(plies.saturating_add(1))
    }

    /// Takes back every move.
    pub fn reset(&mut self) {
        while self.undo().is_some() {}
    }

    /// Plays a move that is legal in the position, even after an automatic draw.
    #[inline]
    pub(super) fn play_legal(&mut self, mv: Move) {
        self.steps.push((self.position.clone(), mv));
        self.position.play_legal(mv);
    }

    /// The rule that draws the game even if legal moves remain.
    #[inline]
    fn automatic_draw(&self) -> Option<Reason> {
        // Fast path, as this runs for every move.
        let position = self.position();
        let has_pawns = !position.kind(PieceKind::Pawn).is_empty();
        if has_pawns && position.halfmove_clock() < QUICKEST_FIVEFOLD {
            return None;
        }
        self.apply_draw_rules()
    }

    fn apply_draw_rules(&self) -> Option<Reason> {
        let position = self.position();
        if !position.has_mating_material(WHITE) && !position.has_mating_material(BLACK) {
            Some(Reason::InsufficientMaterial)
        } else if position.halfmove_clock() >= SEVENTY_FIVE_MOVES {
            Some(Reason::SeventyFiveMoves)
        } else if self.repetitions() >= 5 {
            Some(Reason::FivefoldRepetition)
        } else {
            None
        }
    }

    #[inline]
    fn moves_among(&self, from: BitBoard) -> LegalMoves {
        let from = self.automatic_draw().map_or(from, |_| BitBoard::EMPTY);
        LegalMoves::new(&self.position().board, from)
    }

    #[cold]
    fn refusal(&self, mv: Move) -> MoveError {
        match self.outcome() {
            Some(_) => MoveError::GameOver,
            None => self.position().refusal(mv),
        }
    }
}

impl Game for Chess {
    type Move = Move;
    type Error = MoveError;

    #[inline]
    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn to_move(&self) -> Player {
        self.position().to_move()
    }

    #[inline]
    fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.moves_among(BitBoard::FULL)
    }

    #[inline]
    fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if self.automatic_draw().is_some() || !self.position().is_legal(mv) {
            return Err(self.refusal(mv));
        }
        self.play_legal(mv);
        Ok(())
    }

    #[inline]
    fn undo(&mut self) -> Option<Move> {
        let (before, mv) = self.steps.pop()?;
        self.position = before;
        Some(mv)
    }

    fn outcome(&self) -> Option<Outcome> {
        let draw = self.automatic_draw();
        if self.position().has_legal_move() || draw == Some(Reason::InsufficientMaterial) {
            draw.map(Outcome::Draw)
        } else if self.position().is_check() {
            Some(Outcome::Win(self.to_move().next(2), Reason::Checkmate))
        } else {
            Some(Outcome::Draw(Reason::Stalemate))
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        self.position().key()
    }

    /// The plies until the seventy-five-move rule, or 0 once a position has stood four times.
    fn history_horizon(&self) -> Option<u32> {
        let clock = self.position().halfmove_clock();
        let is_near_fivefold = clock >= QUICKEST_FOURFOLD && {
            let mut keys: Vec<_> = self.reversible_positions().map(Position::key).collect();
            keys.sort_unstable();
            keys.windows(4).any(|four| four[0] == four[3])
        };
        Some(match is_near_fivefold {
            true => 0,
            false => SEVENTY_FIVE_MOVES.saturating_sub(clock),
        })
    }

    fn legal_move_count(&self) -> usize {
        self.moves_among(BitBoard::FULL).len()
    }

    /// Threefold repetition or the fifty-move rule, once it has come about on the board.
    fn claimable_draw(&self) -> Option<Reason> {
        let ground = if self.repetitions() >= 3 {
            Some(Reason::ThreefoldRepetition)
        } else {
            (self.position().halfmove_clock() >= FIFTY_MOVES).then_some(Reason::FiftyMoves)
        };
        ground.filter(|_| self.outcome().is_none())
    }

    /// Whether `player` has the material to mate.
    fn can_win(&self, player: Player) -> bool {
        self.position().has_mating_material(player)
    }

    fn commanded_move(&self, name: &str) -> Result<Move, NotationError> {
        self.parse_move(name)
    }
}
