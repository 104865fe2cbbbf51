//! The clocks, which run on time that the caller passes.

use alloc::{vec, vec::Vec};
use core::{iter, mem, time::Duration};

use super::{
    Answer, Match,
    ending::Ending,
    error::{MatchError, SetupError},
    status::Status,
    time_control::{Clock, TimeControl, Timer},
    undo::{self, Step},
};
use crate::game::{Game, Player, Reason};

impl<G: Game> Match<G> {
    /// Gives each seat the `base` time for a round, and the `increment` after each of its turns.
    /// The clocks run only through [`advance`](Match::advance).
    ///
    /// # Errors
    ///
    /// As for [`with_time_controls`](Match::with_time_controls).
    pub fn with_clocks(self, base: Duration, increment: Duration) -> Result<Self, SetupError> {
        let controls = vec![TimeControl::fischer(base, increment); self.seats.len()];
        self.with_time_controls(controls)
    }

    /// Gives each seat a [`TimeControl`] of its own for every round. The clocks run only through
    /// [`advance`](Match::advance).
    ///
    /// # Errors
    ///
    /// If there is not one for each seat, a seat would have no time for its first turn, byo-yomi has
    /// no period, or the game has three or more players and cannot
    /// [go on without one](Game::set_withdrawn).
    pub fn with_time_controls(
        mut self,
        controls: impl IntoIterator<Item = TimeControl>,
    ) -> Result<Self, SetupError> {
        let (controls, seats) = (Vec::from_iter(controls), self.seats.len());
        if seats != 2 && !self.can_lose_a_seat() {
            return Err(SetupError::ClocksNeedTwoSeats(seats));
        }
        if controls.len() != seats {
            let controls = controls.len();
            return Err(SetupError::ControlCount { seats, controls });
        }
        controls.iter().copied().try_for_each(TimeControl::check)?;
        let mut clocks = Clocks::new(controls);
        clocks.laps = vec![None; self.movers.len() + self.undone.len()];
        self.clocks = Some(clocks);
        if self.ending == Some(Ending::Timeout) {
            (self.ending, self.is_result_void) = (None, false);
        }
        Ok(self)
    }

    /// Runs the clock of the player to move. Call it before each move, and as often as you like.
    ///
    /// A clock that reaches zero loses the round, or draws it if the opponent
    /// [cannot win](Game::can_win). Among three or more its seat leaves, and the next clock runs
    /// from the next call. Without clocks, or after the end, nothing happens.
    pub fn advance(&mut self, elapsed: Duration) -> Status<'_, G> {
        let (is_running, mover) = (self.is_running(), self.game.to_move());
        if let Some(clocks) = self.clocks.as_mut().filter(|_| is_running) {
            clocks.run(mover, elapsed);
            if clocks.has_run_out(mover) && !self.withdraw(mover, Reason::Timeout) {
                self.close(Ending::Timeout);
            }
        }
        self.status()
    }

    /// Adds to a seat's main time for this round, as if it had been there when the turn began.
    ///
    /// The revision stays, so a move on its way is still good. An undo does not take the time away.
    ///
    /// # Errors
    ///
    /// If the round is over, there are no clocks, or the seat is not in the round.
    pub fn add_time(&mut self, seat: Player, time: Duration) -> Answer<'_, G> {
        self.check_remaining(seat)?;
        self.check_running()?;
        let ply = self.movers.len();
        let clocks = self.clocks.as_mut().ok_or(MatchError::NoClocks)?;
        clocks.grant(Grant { ply, seat, time });
        Ok(self.status())
    }

    /// The time that each player had left just after move `ply` of this round, or with 0 at its
    /// start. `None` without clocks, or if fewer moves are on the board.
    pub fn time_left_after(&self, ply: usize) -> Option<Vec<Duration>> {
        let clocks = self.clocks.as_ref().filter(|_| ply <= self.movers.len())?;
        let timers = clocks.history().nth(ply)?;
        Some(timers.into_iter().map(Timer::time_left).collect())
    }

    /// How much longer a computer should think about the move that is due: what is left of
    /// [its turn's share](TimeControl::thinking_time), spread over the moves of that turn. `None`
    /// without clocks, or after the end.
    pub fn thinking_time(&self) -> Option<Duration> {
        let clocks = self.clocks.as_ref().filter(|_| self.is_running())?;
        let left = clocks.timers[self.game.to_move().index()].thinking_time();
        let share = left.saturating_add(clocks.running) / moves_left_in_turn(&self.game);
        Some(share.saturating_sub(clocks.running).min(left))
    }

    /// One for each seat, or none.
    pub(super) fn read_clocks(&self) -> Vec<Clock> {
        let timers = self.clocks.iter().flat_map(|clocks| &clocks.timers);
        let seats = Player::all(self.seats.len()).zip(timers);
        let read = |(seat, timer): (_, &Timer)| match self.has_left(seat) {
            true => Clock::default(),
            false => timer.read(),
        };
        seats.map(read).collect()
    }

    fn can_lose_a_seat(&self) -> bool {
        let mut start = self.game.clone();
        undo::rewind(&mut start);
        start.players() > 2 && start.set_withdrawn(Player::FIRST, true)
    }
}

/// An estimate, as the length of a turn may depend on its moves: to stay is to move again, and to
/// swap is not. It counts the longest run after one of the first few moves.
fn moves_left_in_turn(game: &impl Game) -> u32 {
    const TRIED: usize = 8;
    const LONGEST: u32 = 32;
    let run_after = |first| {
        let (mut later, mut next, mut count) = (game.clone(), Some(first), 0);
        while count < LONGEST && next.is_some_and(|mv| later.play(mv).is_ok()) {
            count += 1;
            next = (later.nth_legal_move(0)).filter(|_| later.to_move() == game.to_move());
        }
        count
    };
    game.legal_moves()
        .take(TRIED)
        .map(run_after)
        .fold(1, u32::max)
}

/// The clocks, and all that has happened to them in this round. Undo and loading replay that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Clocks {
    pub(super) controls: Vec<TimeControl>,
    /// One for each move, those to redo included. `None` for a move made before there were clocks.
    pub(super) laps: Vec<Option<Lap>>,
    /// In the order of their plies.
    pub(super) grants: Vec<Grant>,
    /// The time spent so far on the move that is due.
    pub(super) running: Duration,
    pub(super) timers: Vec<Timer>,
}

/// The time that one move took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lap {
    step: Step,
    pub(super) took: Duration,
}

/// Time that the host added after `ply` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Grant {
    pub(super) ply: usize,
    pub(super) seat: Player,
    pub(super) time: Duration,
}

impl Clocks {
    pub(super) fn new(controls: Vec<TimeControl>) -> Self {
        Self {
            timers: controls.iter().copied().map(Timer::new).collect(),
            controls,
            laps: Vec::new(),
            grants: Vec::new(),
            running: Duration::ZERO,
        }
    }

    pub(super) fn has_run_out(&self, seat: Player) -> bool {
        self.timers[seat.index()].time_left().is_zero()
    }

    pub(super) fn run(&mut self, seat: Player, elapsed: Duration) {
        self.running += self.timers[seat.index()].run(elapsed);
    }

    pub(super) fn grant(&mut self, grant: Grant) {
        grant.apply(&mut self.timers);
        self.grants.push(grant);
    }

    /// Logs a move that follows `earlier` ones, in place of those that could be redone.
    pub(super) fn log_move(&mut self, earlier: usize, step: Step) {
        if step.ends_turn {
            self.timers[step.mover.index()].end_turn();
        }
        let took = mem::take(&mut self.running);
        self.laps.truncate(earlier);
        self.laps.push(Some(Lap { step, took }));
    }

    /// Sets the clocks as they were just after `ply` moves, but keeps all time that was added.
    pub(super) fn set_to(&mut self, ply: usize) {
        for grant in &mut self.grants {
            grant.ply = grant.ply.min(ply);
        }
        let timers = self.history().nth(ply);
        let mut timers = timers.unwrap_or_else(|| self.timers.clone());
        let since = self.grants.iter().filter(|grant| grant.ply == ply);
        since.for_each(|grant| grant.apply(&mut timers));
        (self.timers, self.running) = (timers, Duration::ZERO);
    }

    /// The timers at the start, and just after each move.
    pub(super) fn history(&self) -> impl Iterator<Item = Vec<Timer>> {
        let start = Vec::from_iter(self.controls.iter().copied().map(Timer::new));
        let (mut timers, mut grants) = (start.clone(), self.grants.iter().peekable());
        let later = self.laps.iter().enumerate().map(move |(earlier, &lap)| {
            while let Some(grant) = grants.next_if(|grant| grant.ply == earlier) {
                grant.apply(&mut timers);
            }
            if let Some(Lap { step, took }) = lap {
                let timer = &mut timers[step.mover.index()];
                timer.run(took);
                if step.ends_turn {
                    timer.end_turn();
                }
            }
            timers.clone()
        });
        iter::once(start).chain(later)
    }
}

impl Grant {
    fn apply(&self, timers: &mut [Timer]) {
        timers[self.seat.index()].add(self.time);
    }
}
