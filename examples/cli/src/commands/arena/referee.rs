//! One game between two engines, under the crate's rules and a clock.

use std::time::Instant;

use reihe::{Game, Gomoku, MoveError, Outcome, Player, Reason, Rules, Variant};

use super::reply::{Point, Swap2Reply};
use super::seat::{self, Seat};
use crate::gomocup::RULES;

const DEFAULT_TURN_MS: u32 = 1000;
/// The protocol has no word for a move without a time limit, so such a move gets a day.
const UNTIMED_TURN_MS: u32 = 86_400_000;

/// What the referee needs of an engine.
pub trait Engine {
    fn send(&mut self, lines: &str);
    fn receive(&mut self, deadline: Instant) -> Result<String, Silence>;
}

pub enum Silence {
    TimedOut,
    Gone,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Terms {
    /// Milliseconds for a move [default: 1000, or no limit with --nodes]
    #[arg(long, value_name = "MS")]
    pub turn_time: Option<u32>,
    /// Milliseconds for all of an engine's moves in a game [default: no limit]
    #[arg(long, value_name = "MS")]
    pub game_time: Option<u32>,
    /// Milliseconds by which an engine may overstep its time
    #[arg(long, value_name = "MS", default_value_t = 100)]
    pub grace: u32,
    /// Milliseconds for an engine to answer START
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    pub start_time: u32,
    /// The memory limit that engines are told of; it is not enforced
    #[arg(long, value_name = "BYTES", default_value_t = 350 << 20)]
    pub memory: u64,
    /// Nodes for a move, for engines that take such a limit
    #[arg(long)]
    pub nodes: Option<u64>,
    /// Call a game drawn once it has so many stones, as Gomocup does at 200 in Renju
    #[arg(long, value_name = "STONES")]
    pub draw_at: Option<usize>,
    /// Open by Swap2, in which the engines lay the first stones and choose their colours
    #[arg(long)]
    pub swap2: bool,
}

impl Terms {
    /// Whether nothing but chance in the engines can make a game differ when it is played again.
    pub fn is_repeatable(self) -> bool {
        self.turn_ms() == UNTIMED_TURN_MS && self.game_time.is_none() && !self.swap2
    }

    pub fn turn_ms(self) -> u32 {
        self.turn_time.unwrap_or(match self.nodes {
            Some(1..) => UNTIMED_TURN_MS,
            _ => DEFAULT_TURN_MS,
        })
    }
}

pub struct Verdict {
    pub game: Gomoku,
    /// Whether the second engine came to hold Black.
    pub is_swapped: bool,
    /// Its players are the colours.
    pub outcome: Outcome,
    /// What the loser did wrong, if the game was not decided on the board.
    pub fault: Option<Fault>,
}

pub enum Fault {
    /// The words are the engine's last, if they were not understood.
    Silent(Silence, Option<String>),
    RefusedToStart(String),
    RefusedToMove(String),
    /// The point as the engine gave it, and why it cannot be played.
    Illegal(Point, MoveError),
    /// The stones on the board, and words that Swap2 does not allow then.
    BrokeSwap2(usize, String),
}

impl Fault {
    /// What the engine did, as the rest of a sentence.
    pub fn describe(&self, rules: Rules) -> String {
        match self {
            Self::Silent(silence, words) => {
                let what = match silence {
                    Silence::TimedOut => "ran out of time",
                    Silence::Gone => "quit or crashed",
                };
                let words = words.as_ref().map(|line| format!(" after saying {line:?}"));
                format!("{what}{}", words.unwrap_or_default())
            }
            Self::RefusedToStart(line) => format!("refused to start: {line:?}"),
            Self::RefusedToMove(line) => format!("refused to move: {line:?}"),
            Self::Illegal((x, y), error) => {
                format!("played the illegal move {x},{y}: {}", error.describe(rules))
            }
            Self::BrokeSwap2(stones, line) => {
                let due = match stones {
                    0 => "three points",
                    3 => "SWAP, one point or two",
                    _ => "SWAP or one point",
                };
                format!("answered SWAP2BOARD with {line:?}, not {due}")
            }
        }
    }

    fn reason(&self) -> Reason {
        match self {
            Self::Silent(Silence::TimedOut, _) => Reason::Timeout,
            _ => Reason::Other,
        }
    }
}

/// The protocol's number for a variant.
pub fn rule_number(variant: Variant) -> Option<u64> {
    let (number, _) = RULES.iter().find(|&&(_, known)| known == variant)?;
    Some(number.unsigned_abs())
}

/// Plays on from an opening. The first engine is Black, unless Swap2 decides otherwise.
pub fn play(
    game: Gomoku,
    engines: [&mut dyn Engine; 2],
    threads: [usize; 2],
    terms: Terms,
) -> Verdict {
    let mut running = RunningGame {
        game,
        seats: engines.map(|engine| Seat::new(engine, terms)),
        is_swapped: false,
    };
    let (outcome, fault) = match running.play_out(threads, terms) {
        Ok(outcome) => (outcome, None),
        Err((loser, fault)) => (Outcome::Win(loser.next(2), fault.reason()), Some(fault)),
    };
    Verdict {
        game: running.game,
        is_swapped: running.is_swapped,
        outcome,
        fault,
    }
}

/// A fault, and the colour of the engine that made it.
type FaultOf = (Player, Fault);

struct RunningGame<'a> {
    game: Gomoku,
    /// By the colours that they hold.
    seats: [Seat<'a>; 2],
    is_swapped: bool,
}

impl RunningGame<'_> {
    fn play_out(&mut self, threads: [usize; 2], terms: Terms) -> Result<Outcome, FaultOf> {
        for (player, seat) in Player::all(2).zip(&mut self.seats) {
            seat.start(&self.game, threads[player.index()])
                .map_err(|fault| (player, fault))?;
        }
        if terms.swap2 {
            self.open_with_swap2()?;
        }
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            if (terms.draw_at).is_some_and(|stones| self.game.history().len() >= stones) {
                return Ok(Outcome::Draw(Reason::Other));
            }
            let player = self.game.to_move();
            self.seats[player.index()]
                .take_turn(&mut self.game)
                .map_err(|fault| (player, fault))?;
        }
    }

    /// Asks the engines by turns until one has chosen a colour.
    fn open_with_swap2(&mut self) -> Result<(), FaultOf> {
        let mut asked = Player::FIRST;
        loop {
            match self
                .take_swap2_reply(asked)
                .map_err(|fault| (asked, fault))?
            {
                None => asked = asked.next(2),
                Some(colour) if colour == asked => return Ok(()),
                Some(_) => {
                    self.seats.reverse();
                    self.is_swapped = true;
                    return Ok(());
                }
            }
        }
    }

    /// Places the stones of an engine's answer, and gives the colour that it takes, if any.
    fn take_swap2_reply(&mut self, asked: Player) -> Result<Option<Player>, Fault> {
        let stones = self.game.history().len();
        let (reply, words) = self.seats[asked.index()].ask_swap2(&self.game)?;
        let (points, colour) = match (stones, reply) {
            (3 | 5, Swap2Reply::Swap) => return Ok(Some(Player::FIRST)),
            (_, Swap2Reply::Points(points)) => match (stones, points.len()) {
                (0, 3) | (3, 2) => (points, None),
                (3 | 5, 1) => (points, Some(Player::SECOND)),
                _ => return Err(Fault::BrokeSwap2(stones, words)),
            },
            _ => return Err(Fault::BrokeSwap2(stones, words)),
        };
        for point in points {
            seat::place(&mut self.game, point)?;
        }
        Ok(colour)
    }
}
