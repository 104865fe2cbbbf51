//! A [`Match`]: seats, turns, scores, undo and clocks, without a user interface.
//!
//! A terminal, a window or a server shows the match's [`Status`] and passes moves in. For a
//! rated game there are a seat's [`Command`]s, [`TimeControl`]s, and the host's rulings such as
//! [`Match::forfeit`].

mod budget;
mod clocks;
mod command;
#[cfg(feature = "ai")]
mod computers;
mod departures;
mod ending;
mod error;
mod offer;
mod records;
mod revisions;
#[cfg(feature = "serde")]
mod save;
mod seat;
#[cfg(feature = "serde")]
mod snapshot;
mod status;
mod time_control;
mod undo;
mod words;

use alloc::{vec, vec::Vec};

pub use budget::Budget;
pub use command::Command;
pub use error::{MatchError, SetupError};
pub use offer::Offer;
pub use seat::Seat;
#[cfg(feature = "serde")]
pub use snapshot::View;
pub use status::{Departure, Scores, Status};
pub use time_control::{Clock, TimeControl};
pub use words::Look;

use crate::game::{Game, Level, Outcome, Player};
use budget::ComputerOptions;
use clocks::Clocks;
use ending::Ending;
use offer::PendingOffer;
use revisions::Revisions;
use undo::Step;

/// What a request to a [`Match`] gives: the new status, or the reason why nothing changed.
pub type Answer<'a, G> = Result<Status<'a, G>, MatchError<<G as Game>::Error>>;

/// Rounds of a game between seats, with scores, undo and optional clocks.
///
/// Seat and player are the same thing: the first seat is player 1. To let another begin,
/// [move everybody on](Match::next_round_rotated).
///
/// ```
/// use reihe::{Cell, Gomoku, Player, Rules, play::{Match, Seat}};
///
/// let game = Gomoku::with_rules(Rules::tic_tac_toe());
/// let mut table = Match::new(game, [Seat::human(), Seat::human().with_symbol("●")])?;
///
/// let status = table.play(Cell::new(1, 1))?;
/// assert_eq!(status.to_move, Some(Player::SECOND));
///
/// let status = table.resign(Player::SECOND)?;
/// assert_eq!(status.scores.wins, [1, 0]);
/// assert_eq!(table.next_round().to_move, Some(Player::FIRST));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match<G: Game> {
    game: G,
    seats: Vec<Seat>,
    /// By seat.
    computers: Vec<ComputerOptions>,
    /// Who made each move that the game can take back.
    movers: Vec<Player>,
    /// The moves taken back, the next to redo last.
    undone: Vec<G::Move>,
    allows_take_backs: bool,
    offers: Vec<PendingOffer>,
    /// The seats that have left this round, in that order.
    departures: Vec<Departure>,
    /// By how many places the seats have moved up since the match began.
    rotation: usize,
    /// How the round ended, if not by the game's own rules.
    ending: Option<Ending>,
    /// The results of earlier rounds. This round's is added on demand, so it counts once.
    earlier_scores: Scores,
    /// Whether the scores were reset after this round ended.
    is_result_void: bool,
    clocks: Option<Clocks>,
    revisions: Revisions,
    seed: u64,
    #[cfg(feature = "ai")]
    searches: computers::Searches<G>,
    #[cfg(feature = "ai")]
    search: computers::SearchState<G>,
}

impl<G: Game> Match<G> {
    /// A match that takes up `game` where it stands, with a seat for each player.
    ///
    /// # Errors
    ///
    /// If the number of seats is not the number of players, or a symbol is blank or taken.
    pub fn new(game: G, seats: impl IntoIterator<Item = Seat>) -> Result<Self, SetupError> {
        let (steps, departures) = undo::rewind(&mut game.clone());
        Ok(Self {
            seats: seat::complete(seats.into_iter().collect(), game.players())?,
            computers: vec![ComputerOptions::default(); game.players()],
            movers: steps.iter().map(|step| step.mover).collect(),
            undone: Vec::new(),
            allows_take_backs: true,
            offers: Vec::new(),
            departures,
            rotation: 0,
            ending: None,
            earlier_scores: Scores::new(game.players()),
            is_result_void: false,
            clocks: None,
            revisions: Revisions::default(),
            seed: crate::seed::random_seed(),
            #[cfg(feature = "ai")]
            searches: computers::Searches::none(game.players()),
            #[cfg(feature = "ai")]
            search: computers::SearchState::None,
            game,
        })
    }

    /// Sets the seed of the computer players, so that the match can be repeated. Otherwise it is a
    /// [random one](crate::random_seed). Rounds differ with any seed.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        #[cfg(feature = "ai")]
        self.stop_thinking();
        self
    }

    /// The position.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// All that there is to show.
    pub fn status(&self) -> Status<'_, G> {
        let to_move = self.is_running().then(|| self.game.to_move());
        let all_clocks = self.read_clocks();
        let clocks = <[Clock; 2]>::try_from(&all_clocks[..]).ok();
        Status {
            game: &self.game,
            seats: &self.seats,
            to_move,
            computer_to_move: to_move.and_then(|seat| self.level_of(seat)),
            outcome: self.outcome(),
            is_aborted: self.ending == Some(Ending::Abort),
            scores: self.scores(),
            time_left: clocks.map(|clocks| clocks.map(|clock| clock.time_left)),
            clocks,
            all_clocks,
            departures: &self.departures,
            offers: self.standing_offers(),
            revision: self.revisions.current,
            can_undo: self.allows_take_backs && self.has_anything_to_undo(),
            can_redo: !self.undone.is_empty() && to_move.is_some(),
            can_abort: self.check_abort().is_ok(),
        }
    }

    /// Plays the move of the human whose turn it is.
    ///
    /// # Errors
    ///
    /// If the round is over, a computer is to move, or the game refuses the move.
    pub fn play(&mut self, mv: G::Move) -> Answer<'_, G> {
        if self.status().computer_to_move.is_some() {
            return Err(MatchError::ComputerToMove);
        }
        self.apply(mv)
    }

    /// Takes back all moves and restarts the clocks. A round that has not ended scores nothing.
    pub fn next_round(&mut self) -> Status<'_, G> {
        self.earlier_scores = self.scores();
        undo::rewind(&mut self.game);
        self.movers.clear();
        self.departures.clear();
        self.undone.clear();
        self.ending = None;
        // A set-up position that is already decided is not won anew in each round.
        self.is_result_void = self.game.outcome().is_some();
        if let Some(clocks) = &mut self.clocks {
            *clocks = Clocks::new(clocks.controls.clone());
        }
        self.revise(Revisions::advance_by_round);
        self.status()
    }

    /// As [`next_round`](Match::next_round), but everybody moves up a seat and the first goes last.
    /// Names, symbols, scores, time controls and computers go with them.
    ///
    /// ```
    /// use reihe::{Gomoku, Player, Rules, play::{Match, Seat}};
    ///
    /// let seats = ["A", "B"].map(|name| Seat::human().with_name(name));
    /// let mut table = Match::new(Gomoku::with_rules(Rules::renju()), seats)?;
    /// table.resign(Player::SECOND)?;
    /// let status = table.next_round_rotated();
    /// assert_eq!((status.seats[1].name(), status.scores.wins[1]), ("A", 1));
    /// assert_eq!(table.seat_now(Player::FIRST), Some(Player::SECOND));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("swap_sides", "rematch"))]
    pub fn next_round_rotated(&mut self) -> Status<'_, G> {
        if let Some(clocks) = &mut self.clocks {
            clocks.controls.rotate_left(1);
        }
        self.next_round();
        self.rotation = (self.rotation + 1) % self.seats.len();
        self.seats.rotate_left(1);
        self.computers.rotate_left(1);
        self.earlier_scores.wins.rotate_left(1);
        #[cfg(feature = "ai")]
        self.searches.0.rotate_left(1);
        self.status()
    }

    /// The seat of whoever had this one when the match was set up, or `None` if there is no such
    /// seat. It changes only by [`next_round_rotated`](Match::next_round_rotated).
    pub fn seat_now(&self, first_seat: Player) -> Option<Player> {
        let seats = self.seats.len();
        self.seats.get(first_seat.index())?;
        Player::all(seats).nth((first_seat.index() + seats - self.rotation) % seats)
    }

    /// Sets all scores to 0, and leaves the round as it is.
    pub fn reset_scores(&mut self) -> Status<'_, G> {
        self.earlier_scores = Scores::new(self.seats.len());
        self.is_result_void = self.outcome().is_some();
        self.status()
    }

    fn apply(&mut self, mv: G::Move) -> Answer<'_, G> {
        self.check_running()?;
        let mover = self.game.to_move();
        self.game.play(mv).map_err(MatchError::Illegal)?;
        if let Some(clocks) = &mut self.clocks {
            let ends_turn = self.game.to_move() != mover || self.game.passed_over().is_some();
            clocks.log_move(self.movers.len(), Step { mover, ends_turn });
        }
        self.undone.clear();
        self.note_move(mover);
        Ok(self.status())
    }

    /// The bookkeeping that a new move and a redone one share.
    fn note_move(&mut self, mover: Player) {
        self.movers.push(mover);
        let kept = self.offers_after_move(mover);
        self.revise(Revisions::advance);
        self.offers = kept;
    }

    fn level_of(&self, seat: Player) -> Option<Level> {
        self.seats.get(seat.index())?.level()
    }

    fn is_running(&self) -> bool {
        self.ending.is_none() && self.game.outcome().is_none()
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.ending {
            Some(ending) => self.outcome_of(ending),
            None => self.game.outcome(),
        }
    }

    fn scores(&self) -> Scores {
        let mut scores = self.earlier_scores.clone();
        if let Some(outcome) = self.outcome().filter(|_| !self.is_result_void) {
            scores.add(outcome);
        }
        scores
    }

    fn check_running(&self) -> Result<(), MatchError<G::Error>> {
        self.is_running().then_some(()).ok_or(MatchError::RoundOver)
    }

    fn check_seat(&self, seat: Player) -> Result<(), MatchError<G::Error>> {
        match self.seats.get(seat.index()) {
            Some(_) => Ok(()),
            None => Err(MatchError::NoSuchPlayer(seat)),
        }
    }

    /// Begins the next revision. Offers and a search were for the last one, so they go.
    fn revise(&mut self, advance: fn(&mut Revisions)) {
        advance(&mut self.revisions);
        self.offers.clear();
        #[cfg(feature = "ai")]
        self.stop_thinking();
    }
}
