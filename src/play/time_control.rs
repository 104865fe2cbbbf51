//! How much time a seat gets, and one clock that keeps to it.

use core::time::Duration;

use super::error::SetupError;

/// The main time is spread as if at most so many turns were left.
const TURNS_AHEAD: u32 = 20;

/// How much time a seat gets for a round.
///
/// Increments, delays, periods and limits count by the turn: all that a seat does before another
/// is to move, such as two stones in Connect6 or the first three of Swap2.
///
/// ```
/// use std::time::Duration;
/// use reihe::{Gomoku, Rules, play::{Match, Seat, TimeControl}};
///
/// let seconds = Duration::from_secs;
/// let mut table = Match::new(Gomoku::with_rules(Rules::renju()), [Seat::human(), Seat::human()])?
///     .with_time_controls([
///         TimeControl::byo_yomi(seconds(60), 3, seconds(20)),
///         TimeControl::fischer(seconds(600), seconds(5)).with_turn_limit(seconds(30)),
///     ])?;
///
/// let [first, second] = table.advance(seconds(85)).clocks.unwrap();
/// assert_eq!((first.main, first.periods, first.period), (seconds(0), 2, seconds(15)));
/// assert_eq!((second.main, second.time_left), (seconds(600), seconds(30)));
/// # Ok::<(), reihe::play::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[must_use]
pub struct TimeControl {
    main: Duration,
    bonus: Bonus,
    turn_limit: Option<Duration>,
}

/// What a turn gets besides the main time.
// Compact formats store a variant by its place, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
enum Bonus {
    Fischer(Duration),
    Bronstein(Duration),
    SimpleDelay(Duration),
    ByoYomi(u32, Duration),
}

impl TimeControl {
    /// The `increment` is added after each turn. With none, this is sudden death.
    pub const fn fischer(main: Duration, increment: Duration) -> Self {
        Self::new(main, Bonus::Fischer(increment))
    }

    /// What a turn took is given back after it, up to the `delay`.
    pub const fn bronstein(main: Duration, delay: Duration) -> Self {
        Self::new(main, Bonus::Bronstein(delay))
    }

    /// The main time begins to run only after the `delay` of each turn.
    pub const fn simple_delay(main: Duration, delay: Duration) -> Self {
        Self::new(main, Bonus::SimpleDelay(delay))
    }

    /// So many `periods` follow the main time. One that is used up is lost, and one in which the
    /// turn ends begins anew.
    pub const fn byo_yomi(main: Duration, periods: u32, period: Duration) -> Self {
        Self::new(main, Bonus::ByoYomi(periods, period))
    }

    /// The same time for each turn, of which nothing is carried over.
    #[doc(alias = "per_move")]
    pub const fn per_turn(limit: Duration) -> Self {
        Self::simple_delay(Duration::ZERO, limit)
    }

    /// Also lets the flag fall when one turn takes so long, whatever time is left or added.
    pub const fn with_turn_limit(mut self, limit: Duration) -> Self {
        self.turn_limit = Some(limit);
        self
    }

    /// How long a computer should think in a turn that it begins with this much time.
    ///
    /// That is a twentieth of the main time, or an equal share if it has to last fewer `turns`, and
    /// most of an increment; never over half of the main time. A simple delay or a byo-yomi period is
    /// added in full. Of all that, or of the turn limit, 20 ms and a twentieth stay in reserve, up
    /// to 250 ms.
    ///
    /// ```
    /// use std::time::Duration;
    /// use reihe::play::TimeControl;
    ///
    /// let blitz = TimeControl::fischer(Duration::from_secs(180), Duration::from_secs(2));
    /// assert_eq!(blitz.thinking_time(None).as_millis(), 10_250);
    /// ```
    #[must_use]
    pub fn thinking_time(self, turns: Option<u32>) -> Duration {
        let (increment, free) = match self.bonus {
            Bonus::Fischer(time) | Bonus::Bronstein(time) => (time, Duration::ZERO),
            Bonus::SimpleDelay(time) | Bonus::ByoYomi(1.., time) => (Duration::ZERO, time),
            Bonus::ByoYomi(0, _) => (Duration::ZERO, Duration::ZERO),
        };
        let turns = turns.map_or(TURNS_AHEAD, |turns| turns.clamp(1, TURNS_AHEAD));
        // An increment comes only after the turn, so it must not empty the clock.
        let share = (self.main / turns).saturating_add(increment / 4 * 3);
        let share = share.min(self.main / 2).saturating_add(free);
        let share = self.turn_limit.map_or(share, |limit| share.min(limit));
        let reserve = (Duration::from_millis(20) + share / 20).min(Duration::from_millis(250));
        share.saturating_sub(reserve).max(share / 4)
    }

    const fn new(main: Duration, bonus: Bonus) -> Self {
        Self {
            main,
            bonus,
            turn_limit: None,
        }
    }

    /// The main time and the increment, if there is no more to it.
    #[cfg(feature = "chess")]
    pub(super) fn as_fischer(self) -> Option<(Duration, Duration)> {
        match (self.bonus, self.turn_limit) {
            (Bonus::Fischer(increment), None) => Some((self.main, increment)),
            _ => None,
        }
    }

    pub(super) fn check(self) -> Result<(), SetupError> {
        match self.bonus {
            Bonus::ByoYomi(0, _) | Bonus::ByoYomi(_, Duration::ZERO) => Err(SetupError::NoPeriod),
            _ if Timer::new(self).time_left().is_zero() => Err(SetupError::NoTime),
            _ => Ok(()),
        }
    }
}

/// What a seat's clock shows. In a turn the `delay` runs first, then the `main` time, then the
/// `period`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// How long the seat can think, in this turn or its next, before its flag falls.
    pub time_left: Duration,
    /// The rest of a simple delay, or of the time [per turn](TimeControl::per_turn).
    pub delay: Duration,
    /// The rest of the main time.
    pub main: Duration,
    /// The rest of the present byo-yomi period.
    pub period: Duration,
    /// The byo-yomi periods left, the present one included.
    pub periods: u32,
}

impl Clock {
    /// The one figure that a record has room for: the main time, or what runs in its place.
    pub(super) fn displayed(self) -> Duration {
        match self.main {
            Duration::ZERO => self.delay.max(self.period),
            main => main,
        }
    }
}

/// The state behind a [`Clock`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Timer {
    /// What was left of the seat's time control when this turn began.
    left: TimeControl,
    /// What this turn has taken.
    spent: Duration,
}

impl Timer {
    pub(super) fn new(left: TimeControl) -> Self {
        let spent = Duration::ZERO;
        Self { left, spent }
    }

    pub(super) fn time_left(self) -> Duration {
        let beyond_main = match self.left.bonus {
            Bonus::Fischer(_) | Bonus::Bronstein(_) => Duration::ZERO,
            Bonus::SimpleDelay(delay) => delay,
            Bonus::ByoYomi(periods, period) => period.saturating_mul(periods),
        };
        let all = self.left.main.saturating_add(beyond_main);
        let allowed = self.left.turn_limit.map_or(all, |limit| all.min(limit));
        allowed.saturating_sub(self.spent)
    }

    /// What is left of this turn's share.
    pub(super) fn thinking_time(self) -> Duration {
        self.left.thinking_time(None).saturating_sub(self.spent)
    }

    pub(super) fn read(self) -> Clock {
        let mut clock = Clock {
            time_left: self.time_left(),
            delay: Duration::ZERO,
            main: self.left.main.saturating_sub(self.spent),
            period: Duration::ZERO,
            periods: 0,
        };
        match self.left.bonus {
            Bonus::Fischer(_) | Bonus::Bronstein(_) => {}
            Bonus::SimpleDelay(delay) => {
                clock.delay = delay.saturating_sub(self.spent);
                clock.main = (self.left.main).saturating_sub(self.spent.saturating_sub(delay));
            }
            Bonus::ByoYomi(periods, period) => {
                let overtime = self.spent.saturating_sub(self.left.main);
                // At most all of them, as the clock stops at zero.
                let lost = (overtime.as_nanos() / period.as_nanos()) as u32;
                clock.periods = periods - lost;
                if clock.periods > 0 {
                    clock.period = period - (overtime - period * lost);
                }
            }
        }
        clock
    }

    /// Runs for so long, or until the flag falls, and returns how long that was.
    pub(super) fn run(&mut self, elapsed: Duration) -> Duration {
        let elapsed = elapsed.min(self.time_left());
        self.spent += elapsed;
        elapsed
    }

    pub(super) fn end_turn(&mut self) {
        let clock = self.read();
        self.left.main = clock.main;
        match &mut self.left.bonus {
            &mut Bonus::Fischer(increment) => self.add(increment),
            &mut Bonus::Bronstein(delay) => self.add(delay.min(self.spent)),
            Bonus::SimpleDelay(_) => {}
            Bonus::ByoYomi(periods, _) => *periods = clock.periods,
        }
        self.spent = Duration::ZERO;
    }

    pub(super) fn add(&mut self, time: Duration) {
        self.left.main = self.left.main.saturating_add(time);
    }
}
