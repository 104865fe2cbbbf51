//! `reihe.Match` and `reihe.TimeControl`

use pyo3::prelude::*;
use reihe::{
    AnyGame, AnyMoveError, Notation,
    ai::Report,
    play::{self, Answer, Seat},
};

use crate::{
    errors::{Error, MatchError, MoveError, parse, raise},
    game::{self, game_of, move_object, move_of, refusal, wrap},
    limits::{Keywords, Limits, NO_LIMIT, Resumable},
    numbers::{count, duration, player},
    results::{self, Object, cells_of},
    saves::{self, Pickle},
};

/// Rounds of a game between seats, with scores, undo and optional clocks. Seat 1 is player 1.
///
/// It takes up a copy of a game, or a game's name. A seat is "human", a level or a `Seat`.
/// `time_controls` is one for all seats, or one for each. The same `seed` repeats the computers' moves.
#[pyclass(module = "reihe")]
pub struct Match(pub play::Match<AnyGame>);

#[derive(FromPyObject)]
enum SeatArgument {
    Level(String),
    Seat {
        level: Option<String>,
        name: Option<String>,
        symbol: Option<String>,
    },
}

impl SeatArgument {
    fn into_seat(self) -> PyResult<Seat> {
        let (level, name, symbol) = match self {
            Self::Level(level) => (Some(level), None, None),
            Self::Seat {
                level,
                name,
                symbol,
            } => (level, name, symbol),
        };
        let seat = match level.as_deref() {
            None | Some("human") => Seat::human(),
            Some(level) => Seat::computer(parse::<Error, _>(level)?),
        };
        let seat = name.into_iter().fold(seat, Seat::with_name);
        Ok(symbol.into_iter().fold(seat, Seat::with_symbol))
    }
}

#[derive(FromPyObject)]
enum TimeControls {
    Shared(TimeControl),
    Each(Vec<TimeControl>),
}

fn match_error(error: play::MatchError<AnyMoveError>) -> PyErr {
    match error {
        play::MatchError::Illegal(_) | play::MatchError::Notation(_) => raise::<MoveError>(error),
        _ => raise::<MatchError>(error),
    }
}

fn done(answer: Answer<AnyGame>) -> PyResult<()> {
    answer.map(drop).map_err(match_error)
}

impl Match {
    fn search(
        &mut self,
        py: Python,
        progress: Option<Object>,
        limits: Option<&Keywords>,
    ) -> PyResult<Report<String>> {
        let (table, limits) = (&mut self.0, Limits::new(limits, NO_LIMIT)?);
        limits.follow(py, progress, cells_of(table.game()), |limits| {
            let report = table.think(limits).map(|it| it.named(table.game()));
            report
                .ok_or_else(|| MatchError::new_err("the round is over, or the seat has no search"))
        })
    }
}

#[pymethods]
impl Match {
    #[new]
    #[pyo3(signature = (game, seats, *, time_controls = None, take_backs = true, seed = None))]
    fn new(
        game: Object,
        seats: Vec<SeatArgument>,
        time_controls: Option<TimeControls>,
        take_backs: bool,
        seed: Option<u64>,
    ) -> PyResult<Self> {
        let seats = seats
            .into_iter()
            .map(SeatArgument::into_seat)
            .collect::<PyResult<Vec<_>>>()?;
        let controls = time_controls.map(|controls| match controls {
            TimeControls::Shared(control) => vec![control; seats.len()],
            TimeControls::Each(controls) => controls,
        });
        let mut table = play::Match::new(game_of(&game)?, seats).map_err(raise::<MatchError>)?;
        if let Some(controls) = controls {
            table = (table.with_time_controls(controls.iter().map(|it| it.0)))
                .map_err(raise::<MatchError>)?;
        }
        table = seed.into_iter().fold(table, play::Match::with_seed);
        Ok(Self(if take_backs {
            table
        } else {
            table.without_take_backs()
        }))
    }

    /// Loads what `to_json`, or the crate, has saved.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        saves::from_json(text).map(Self)
    }

    /// The match in the crate's save format, which every later release opens.
    fn to_json(&self) -> PyResult<String> {
        saves::to_json(&self.0)
    }

    /// A copy of the position.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        wrap(py, self.0.game().clone())
    }

    /// All that there is to show, as a server sends it. It can be written as JSON.
    #[getter]
    fn status<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        results::plain(py, &self.0.status())
    }

    /// The seat to move, or None if the round is over.
    #[getter]
    fn to_move(&self) -> Option<u8> {
        Some(self.0.status().to_move?.number())
    }

    /// The level of the seat to move, if that is a computer.
    #[getter]
    fn computer_to_move(&self) -> Option<String> {
        Some(self.0.status().computer_to_move?.to_string())
    }

    /// Whether the round has ended, on the board or off it.
    #[getter]
    fn is_over(&self) -> bool {
        self.to_move().is_none()
    }

    /// The seat that has won the round, or None.
    #[getter]
    fn winner(&self) -> Option<u8> {
        Some(self.0.status().outcome?.winner()?.number())
    }

    /// How the round ended, such as "player 1 wins by resignation", or None.
    #[getter]
    fn outcome(&self) -> Option<String> {
        Some(self.0.status().outcome?.to_string())
    }

    /// Plays the move of the human whose turn it is.
    fn play(&mut self, r#move: &Object) -> PyResult<()> {
        match self.0.play(move_of(self.0.game(), r#move)?).map(drop) {
            Err(play::MatchError::Illegal(error)) => Err(refusal(self.0.game(), r#move, error)),
            other => other.map_err(match_error),
        }
    }

    /// Finds a move without playing it: at a computer's own level, and for a human as a hint.
    ///
    /// It takes the limits of a `Search`. A computer with a clock keeps to its share of that.
    #[pyo3(signature = (*, progress = None, **limits))]
    fn think<'py>(
        &mut self,
        py: Python<'py>,
        progress: Option<Object>,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        (self.search(py, progress, limits)?).to_python(py, cells_of(self.0.game()))
    }

    /// Lets the computer whose turn it is `think`, and plays and gives its move, or None if it claims
    /// a draw instead. It charges no time.
    #[pyo3(signature = (*, progress = None, **limits))]
    fn play_computer<'py>(
        &mut self,
        py: Python<'py>,
        progress: Option<Object>,
        limits: Option<&Keywords>,
    ) -> PyResult<Option<Object<'py>>> {
        let status = self.0.status();
        let (seat, revision) = match (status.to_move, status.computer_to_move) {
            (Some(seat), Some(_)) => (seat, status.revision),
            (Some(_), None) => return Err(match_error(play::MatchError::HumanToMove)),
            (None, _) => return Err(match_error(play::MatchError::RoundOver)),
        };
        let report = self.search(py, progress, limits)?;
        let mv = self
            .0
            .game()
            .parse_move(&report.best)
            .map_err(raise::<MoveError>)?;
        if self.0.would_claim_draw(&Report::new(mv, report.score)) {
            return done(self.0.claim_draw()).map(|()| None);
        }
        let played = move_object(py, self.0.game(), mv)?;
        done(self.0.submit(seat, revision, mv)).map(|()| Some(played))
    }

    /// Carries out what a client sends for a seat, in answer to the status of this revision: such as
    /// {"play": "h8"}, "resign", {"offer": "draw"} or {"accept": "take_back"}.
    fn command(&mut self, seat: i64, revision: i64, command: Object) -> PyResult<()> {
        let json = command
            .py()
            .import("json")?
            .call_method1("dumps", (&command,))?;
        let command = saves::from_json(json.extract()?)?;
        done(
            self.0
                .command(player(seat)?, count("revision", revision)?, command),
        )
    }

    /// Takes back the last move, or the resignation or ruling that followed it.
    fn undo(&mut self) -> PyResult<()> {
        done(self.0.undo())
    }

    /// Takes back all up to the start of a seat's last turn: a computer's reply and one's own move.
    fn undo_turn(&mut self, seat: i64) -> PyResult<()> {
        done(self.0.undo_turn(player(seat)?))
    }

    /// Takes back the last thing that a person did, with the computers' replies to it.
    fn step_back(&mut self) -> PyResult<()> {
        done(self.0.step_back())
    }

    /// Plays the last move that was taken back again.
    fn redo(&mut self) -> PyResult<()> {
        done(self.0.redo())
    }

    /// Gives the round up. Among three or more it goes on without this seat.
    fn resign(&mut self, seat: i64) -> PyResult<()> {
        done(self.0.resign(player(seat)?))
    }

    /// Takes a seat out of the round, as for being absent or breaking a rule.
    fn forfeit(&mut self, seat: i64) -> PyResult<()> {
        done(self.0.forfeit(player(seat)?))
    }

    /// Ends the round in a draw to which all seats agree.
    fn agree_draw(&mut self) -> PyResult<()> {
        done(self.0.agree_draw())
    }

    /// Ends the round in a draw that the rules allow to be claimed.
    fn claim_draw(&mut self) -> PyResult<()> {
        done(self.0.claim_draw())
    }

    /// Decides the round for a seat, or with None as a draw.
    fn adjudicate(&mut self, winner: Option<i64>) -> PyResult<()> {
        done(self.0.adjudicate(winner.map(player).transpose()?))
    }

    /// Calls the round off before every seat has moved. It scores nothing.
    fn abort(&mut self) -> PyResult<()> {
        done(self.0.abort())
    }

    /// Runs the clock of the seat to move. Clocks run only through this.
    fn advance(&mut self, seconds: f64) -> PyResult<()> {
        duration(seconds).map(|time| _ = self.0.advance(time))
    }

    /// Adds to a seat's main time for this round.
    fn add_time(&mut self, seat: i64, seconds: f64) -> PyResult<()> {
        done(self.0.add_time(player(seat)?, duration(seconds)?))
    }

    /// Takes back all moves and restarts the clocks. A round that has not ended scores nothing.
    fn next_round(&mut self) {
        self.0.next_round();
    }

    /// As `next_round`, but everybody moves up a seat with their score, and the first goes last.
    fn next_round_rotated(&mut self) {
        self.0.next_round_rotated();
    }

    /// Sets all scores to 0, and leaves the round as it is.
    fn reset_scores(&mut self) {
        self.0.reset_scores();
    }

    fn _repr_svg_(&self) -> String {
        game::svg(self.0.game())
    }

    fn __repr__(&self) -> String {
        format!("<Match {}, {}>", self.0.game().name(), self.0.headline())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Pickle<'py> {
        saves::pickle(this, &this.try_borrow()?.0)
    }
}

/// How much time a seat gets for a round, in seconds. A turn may have several moves.
#[pyclass(module = "reihe", frozen, eq, hash, from_py_object)]
#[derive(Clone, PartialEq, Hash)]
pub struct TimeControl(play::TimeControl);

#[pymethods]
impl TimeControl {
    /// The increment is added after each turn.
    #[staticmethod]
    #[pyo3(signature = (main, increment = 0.0))]
    fn fischer(main: f64, increment: f64) -> PyResult<Self> {
        Ok(Self(play::TimeControl::fischer(
            duration(main)?,
            duration(increment)?,
        )))
    }

    /// What a turn took is given back after it, up to the delay.
    #[staticmethod]
    fn bronstein(main: f64, delay: f64) -> PyResult<Self> {
        Ok(Self(play::TimeControl::bronstein(
            duration(main)?,
            duration(delay)?,
        )))
    }

    /// The main time begins to run only after the delay of each turn.
    #[staticmethod]
    fn simple_delay(main: f64, delay: f64) -> PyResult<Self> {
        Ok(Self(play::TimeControl::simple_delay(
            duration(main)?,
            duration(delay)?,
        )))
    }

    /// So many periods follow the main time. One in which the turn ends begins anew.
    #[staticmethod]
    fn byo_yomi(main: f64, periods: i64, period: f64) -> PyResult<Self> {
        let periods = count("periods", periods)?;
        Ok(Self(play::TimeControl::byo_yomi(
            duration(main)?,
            periods,
            duration(period)?,
        )))
    }

    /// The same time for each turn, of which nothing is carried over.
    #[staticmethod]
    fn per_turn(limit: f64) -> PyResult<Self> {
        Ok(Self(play::TimeControl::per_turn(duration(limit)?)))
    }

    /// The same, but the flag also falls when one turn takes so long.
    fn with_turn_limit(&self, limit: f64) -> PyResult<Self> {
        Ok(Self(self.0.with_turn_limit(duration(limit)?)))
    }

    /// Loads what the crate has saved.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        saves::from_json(text).map(Self)
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Pickle<'py> {
        saves::pickle(this, &this.get().0)
    }
}
