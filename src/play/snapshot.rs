//! A status as a server sends it.

use alloc::{string::String, string::ToString, vec::Vec};
use core::time::Duration;

use serde::{Serialize, Serializer};

use super::{
    offer::Offer,
    seat::Seat,
    status::{Departure, Scores, Status},
    time_control::Clock,
};
use crate::any::{AnyGame, with_inner};
use crate::game::{Game, Player, Reason};
use crate::gomoku::{Cell, Gomoku, Rules};
use crate::tournament::{Action, Contest, Decision, Opening};

/// A game whose [`Status`] can be sent to clients (feature `serde`).
///
/// ```
/// use reihe::{Cell, Gomoku, Rules, play::{Match, Seat}};
///
/// let game = Gomoku::with_rules(Rules::tic_tac_toe());
/// let mut table = Match::new(game, [Seat::human(), Seat::human()])?;
/// let snapshot = serde_json::to_value(table.play(Cell::new(1, 2))?)?;
/// assert_eq!(snapshot["game"]["cells"][1][2], 1);
/// assert_eq!(snapshot["to_move"], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait View: Game {
    /// What a client needs to draw the position without knowing the rules.
    ///
    /// A round may end off the board, as by a resignation. Unless it `is_running`, show nothing
    /// that asks for a move.
    fn view(&self, is_running: bool) -> impl Serialize;
}

#[derive(Serialize)]
struct Snapshot<'a, V> {
    revision: u64,
    game: V,
    seats: &'a [Seat],
    to_move: Option<Player>,
    clocks: Option<Vec<ClockView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    departures: Option<&'a [Departure]>,
    offers: Vec<OfferView>,
    outcome: Option<OutcomeView>,
    is_aborted: bool,
    scores: &'a Scores,
    can_undo: bool,
    can_abort: bool,
    can_claim_draw: bool,
}

#[derive(Serialize)]
struct ClockView {
    time_left_ms: u64,
    delay_ms: u64,
    main_ms: u64,
    period_ms: u64,
    periods: u32,
}

#[derive(Serialize)]
struct OfferView {
    seat: Player,
    offer: Offer,
}

#[derive(Serialize)]
struct OutcomeView {
    winner: Option<Player>,
    reason: Reason,
}

/// The snapshot for clients.
impl<G: View> Serialize for Status<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let offers = (self.offers.iter()).map(|&(seat, offer)| OfferView { seat, offer });
        let clocks = Vec::from_iter(self.all_clocks.iter().copied().map(ClockView::new));
        let snapshot = Snapshot {
            revision: self.revision,
            game: self.game.view(self.to_move.is_some()),
            seats: self.seats,
            to_move: self.to_move,
            clocks: (!clocks.is_empty()).then_some(clocks),
            departures: (self.seats.len() > 2).then_some(self.departures),
            offers: offers.collect(),
            outcome: self.outcome.map(|outcome| OutcomeView {
                winner: outcome.winner(),
                reason: outcome.reason(),
            }),
            is_aborted: self.is_aborted,
            scores: &self.scores,
            can_undo: self.can_undo,
            can_abort: self.can_abort,
            can_claim_draw: self.to_move.is_some() && self.game.claimable_draw().is_some(),
        };
        snapshot.serialize(serializer)
    }
}

impl ClockView {
    fn new(clock: Clock) -> Self {
        // Rounded up, so that 0 means that nothing is left.
        let millis = |time: Duration| {
            let millis = time.as_nanos().div_ceil(1_000_000);
            millis.try_into().unwrap_or(u64::MAX)
        };
        Self {
            time_left_ms: millis(clock.time_left),
            delay_ms: millis(clock.delay),
            main_ms: millis(clock.main),
            period_ms: millis(clock.period),
            periods: clock.periods,
        }
    }
}

impl View for Gomoku {
    fn view(&self, is_running: bool) -> impl Serialize {
        #[derive(Serialize)]
        struct Board<'a> {
            rules: Rules,
            cells: Vec<&'a [i32]>,
            moves: Vec<Cell>,
            stones_left: usize,
            forbidden: Vec<Cell>,
            winning_cells: Vec<Cell>,
        }
        Board {
            rules: self.rules(),
            cells: rows(self),
            moves: self.history().collect(),
            stones_left: if is_running { self.stones_left() } else { 0 },
            forbidden: self.forbidden().filter(|_| is_running).collect(),
            winning_cells: self.winning_cells().collect(),
        }
    }
}

impl View for Contest {
    fn view(&self, is_running: bool) -> impl Serialize {
        #[derive(Serialize)]
        struct Board<'a> {
            rules: Rules,
            opening: Opening,
            cells: Vec<&'a [i32]>,
            moves: Vec<Action>,
            black: Player,
            decision: Option<Decision>,
            prompt: Option<String>,
            open_cells: Vec<Cell>,
            declared: Option<usize>,
            offers: &'a [Cell],
            forbidden: Vec<Cell>,
            winning_cells: Vec<Cell>,
        }
        let (board, decision) = (self.board(), self.decision().filter(|_| is_running));
        Board {
            rules: board.rules(),
            opening: self.opening(),
            cells: rows(board),
            moves: self.history().collect(),
            black: self.black(),
            decision,
            prompt: decision.map(|decision| decision.to_string()),
            open_cells: self.open_cells().filter(|_| is_running).collect(),
            declared: self.declared(),
            offers: self.offers(),
            forbidden: board.forbidden().filter(|_| is_running).collect(),
            winning_cells: board.winning_cells().collect(),
        }
    }
}

impl View for AnyGame {
    /// That of the game inside.
    fn view(&self, is_running: bool) -> impl Serialize {
        struct Inner<'a>(&'a AnyGame, bool);

        impl Serialize for Inner<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                with_inner!(self.0, game => game.view(self.1).serialize(serializer))
            }
        }
        Inner(self, is_running)
    }
}

fn rows(board: &Gomoku) -> Vec<&[i32]> {
    board.cells().chunks(board.rules().cols()).collect()
}

#[cfg(feature = "chess")]
impl View for crate::chess::Chess {
    fn view(&self, is_running: bool) -> impl Serialize {
        use crate::chess::{Move, Position};

        #[derive(Serialize)]
        struct Board<'a> {
            fen: &'a Position,
            moves: Vec<Move>,
            legal_moves: Vec<Move>,
            is_check: bool,
        }
        Board {
            fen: self.position(),
            moves: self.history().collect(),
            legal_moves: self.legal_moves().filter(|_| is_running).collect(),
            is_check: self.position().is_check(),
        }
    }
}
