//! Requests from remote clients, which may arrive late.

use alloc::string::String;

use super::{Answer, Match, error::MatchError, offer::Offer};
use crate::game::{Game, Player};

/// What a seat can ask of a [`Match`]. `M` is the game's move.
///
/// It holds none of the host's powers, so a server can [take](Match::command) any that a client
/// sends. In JSON it is `"resign"`, `"claim_draw"`, `"abort"`, `{"offer": "draw"}`, `{"accept":
/// "take_back"}`, `{"decline": "draw"}`, or `{"play": MOVE}`. A move is its
/// [name](crate::Notation), under gravity also a column's number, or as it is saved: `[7, 7]`,
/// `{"place": [7, 7]}` in a contest, `"e2e4"`.
///
/// ```
/// use reihe::{Cell, Gomoku, Player, Rules, play::{Command, Match, Offer, Seat}};
///
/// let mut table = Match::new(Gomoku::with_rules(Rules::renju()), [Seat::human(), Seat::human()])?;
/// let revision = table.play(Cell::new(7, 7))?.revision;
///
/// table.command(Player::FIRST, revision, Command::Offer(Offer::Draw))?;
/// let status = table.command(Player::SECOND, revision, Command::Accept(Offer::Draw))?;
/// assert_eq!(status.outcome.unwrap().to_string(), "draw by agreement");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command<M> {
    /// Make this move.
    Play(M),
    /// [Give up](Match::resign).
    Resign,
    /// [Claim a draw](Match::claim_draw) that the rules allow.
    ClaimDraw,
    /// [Call the round off](Match::abort) before every seat has moved.
    Abort,
    /// Put this to the other seat.
    Offer(Offer),
    /// Agree to what the other seat has offered.
    Accept(Offer),
    /// Turn down what the other seat has offered.
    Decline(Offer),
    /// Make the move of this [name](crate::Notation).
    PlayNamed(String),
}

impl<G: Game> Match<G> {
    /// Carries out a command of this `seat`, which answers the status of this
    /// [`revision`](super::Status::revision).
    ///
    /// # Errors
    ///
    /// If that status is no longer the current one, the round is over, there is no such seat, or
    /// the command is not open to it.
    pub fn command(
        &mut self,
        seat: Player,
        revision: u64,
        command: Command<G::Move>,
    ) -> Answer<'_, G> {
        self.check_seat(seat)?;
        self.at(revision)?.check_running()?;
        self.check_remaining(seat)?;
        let to_move = self.game.to_move();
        match command {
            Command::Play(mv) if seat == to_move => self.apply(mv),
            Command::PlayNamed(name) if seat == to_move => {
                let mv = self.game.commanded_move(&name);
                self.apply(mv.map_err(MatchError::Notation)?)
            }
            Command::Play(_) | Command::PlayNamed(_) => {
                Err(MatchError::OutOfTurn { seat, to_move })
            }
            Command::Resign => self.resign(seat),
            Command::ClaimDraw => self.claim_draw(),
            Command::Abort => self.abort(),
            Command::Offer(offer) => self.offer(seat, offer),
            Command::Accept(offer) => self.accept(seat, offer),
            Command::Decline(offer) => self.decline(seat, offer),
        }
    }

    /// Plays a move that may arrive late: from a client, or from a computer on another thread.
    /// It names its `seat` and the [`revision`](super::Status::revision) of the status that it
    /// answers.
    ///
    /// # Errors
    ///
    /// If that status is no longer the current one, the round is over, the seat is not to move,
    /// or the game refuses the move.
    pub fn submit(&mut self, seat: Player, revision: u64, mv: G::Move) -> Answer<'_, G> {
        self.command(seat, revision, Command::Play(mv))
    }

    /// The match, if it is still at this [`revision`](super::Status::revision). Put it before any
    /// call of the host's that may come late.
    ///
    /// ```
    /// use reihe::{Cell, Gomoku, Player, Rules, play::{Match, Seat}};
    ///
    /// let mut table = Match::new(Gomoku::with_rules(Rules::renju()), [Seat::human(), Seat::human()])?;
    /// let idle_since = table.status().revision;
    /// table.play(Cell::new(7, 7))?;
    ///
    /// // The timer for an absent player fires just after the move has come.
    /// assert!(table.at(idle_since).and_then(|table| table.forfeit(Player::FIRST)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the match has moved on, or has had no such revision.
    pub fn at(&mut self, revision: u64) -> Result<&mut Self, MatchError<G::Error>> {
        self.revisions.check(revision)?;
        match self.revisions.current - revision {
            0 => Ok(self),
            // The only change since was the ending, so no move has answered that status.
            1 if self.ending.is_some() => Err(MatchError::RoundOver),
            _ => Err(MatchError::AlreadyAnswered),
        }
    }
}

#[cfg(feature = "serde")]
mod wire {
    use alloc::string::{String, ToString};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Command, Offer};

    /// Mirrors [`Command`], variant for variant, with the move as a `P`. A human-readable format
    /// has a name under `play` too. A compact one cannot tell it from a move by its shape.
    // Compact formats store a variant by its place, so new ones go at the end.
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Command", rename_all = "snake_case")]
    enum WireCommand<P> {
        Play(P),
        Resign,
        ClaimDraw,
        Abort,
        Offer(Offer),
        Accept(Offer),
        Decline(Offer),
        PlayNamed(String),
    }

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a move, or the name of one")]
    enum MoveOrName<M> {
        Move(M),
        Name(String),
        Number(u64),
    }

    impl<P> WireCommand<P> {
        fn into_command<M>(self, play: fn(P) -> Command<M>) -> Command<M> {
            match self {
                Self::Play(mv) => play(mv),
                Self::Resign => Command::Resign,
                Self::ClaimDraw => Command::ClaimDraw,
                Self::Abort => Command::Abort,
                Self::Offer(offer) => Command::Offer(offer),
                Self::Accept(offer) => Command::Accept(offer),
                Self::Decline(offer) => Command::Decline(offer),
                Self::PlayNamed(name) => Command::PlayNamed(name),
            }
        }
    }

    impl<M: Serialize> Serialize for Command<M> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let command = match self {
                Self::Play(mv) => WireCommand::Play(mv),
                Self::Resign => WireCommand::Resign,
                Self::ClaimDraw => WireCommand::ClaimDraw,
                Self::Abort => WireCommand::Abort,
                Self::Offer(offer) => WireCommand::Offer(*offer),
                Self::Accept(offer) => WireCommand::Accept(*offer),
                Self::Decline(offer) => WireCommand::Decline(*offer),
                Self::PlayNamed(name) if serializer.is_human_readable() => {
                    return WireCommand::Play(name).serialize(serializer);
                }
                Self::PlayNamed(name) => WireCommand::PlayNamed(name.clone()),
            };
            command.serialize(serializer)
        }
    }

    impl<'de, M: Deserialize<'de>> Deserialize<'de> for Command<M> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if !deserializer.is_human_readable() {
                return Ok(WireCommand::deserialize(deserializer)?.into_command(Self::Play));
            }
            Ok(
                WireCommand::deserialize(deserializer)?.into_command(|sent| match sent {
                    MoveOrName::Move(mv) => Self::Play(mv),
                    MoveOrName::Name(name) => Self::PlayNamed(name),
                    MoveOrName::Number(number) => Self::PlayNamed(number.to_string()),
                }),
            )
        }
    }
}
