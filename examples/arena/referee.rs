//! One game between two engines, under the crate's rules and a clock.

use std::time::{Duration, Instant};

use reihe::{Cell, Game, Gomoku, Outcome, Player, Reason, Variant};

/// What the referee needs of an engine.
pub trait Contestant {
    fn tell(&mut self, lines: &str);
    fn listen(&mut self, deadline: Instant) -> Result<String, Silence>;
}

pub enum Silence {
    TimedOut,
    Gone,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Terms {
    /// Milliseconds for a move
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    pub turn_time: u32,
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
}

pub struct Verdict {
    pub game: Gomoku,
    pub outcome: Outcome,
    /// What the loser did wrong, if the game was not decided on the board.
    pub fault: Option<String>,
}

struct Fault(Reason, String);

/// The protocol's number for a variant.
pub fn rule_number(variant: Variant) -> Option<u8> {
    Some(match variant {
        Variant::Freestyle => 0,
        Variant::Standard => 1,
        Variant::Renju => 4,
        Variant::CaroOverline => 8,
        Variant::Caro => 9,
        _ => return None,
    })
}

/// Plays on from an opening. The first engine is Black.
pub fn play(mut game: Gomoku, engines: [&mut dyn Contestant; 2], terms: Terms) -> Verdict {
    let mut seats = engines.map(|engine| Seat {
        engine,
        terms,
        spent: Duration::ZERO,
        knows_board: false,
    });
    let (outcome, fault) = match play_out(&mut game, &mut seats, terms) {
        Ok(outcome) => (outcome, None),
        Err((loser, Fault(reason, text))) => (Outcome::Win(loser.next(2), reason), Some(text)),
    };
    Verdict {
        game,
        outcome,
        fault,
    }
}

fn play_out(
    game: &mut Gomoku,
    seats: &mut [Seat; 2],
    terms: Terms,
) -> Result<Outcome, (Player, Fault)> {
    for (player, seat) in Player::all(2).zip(&mut *seats) {
        seat.start(game).map_err(|fault| (player, fault))?;
    }
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome);
        }
        if terms
            .draw_at
            .is_some_and(|stones| game.history().len() >= stones)
        {
            return Ok(Outcome::Draw(Reason::Other));
        }
        let player = game.to_move();
        seats[player.index()]
            .take_turn(game)
            .map_err(|fault| (player, fault))?;
    }
}

struct Seat<'a> {
    engine: &'a mut dyn Contestant,
    terms: Terms,
    spent: Duration,
    knows_board: bool,
}

impl Seat<'_> {
    fn start(&mut self, game: &Gomoku) -> Result<(), Fault> {
        let (rules, terms) = (game.rules(), self.terms);
        self.engine.tell(&match (rules.cols(), rules.rows()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        });
        let is_answer =
            |line: &str| matches!(split_word(line).0.as_str(), "OK" | "ERROR" | "UNKNOWN");
        let answer = self.wait_for(millis(terms.start_time), |line| {
            is_answer(line).then(|| line.to_owned())
        })?;
        if split_word(&answer).0 != "OK" {
            return Err(Fault(
                Reason::Other,
                format!("refused to start: {answer:?}"),
            ));
        }
        let settings = [
            ("rule", rule_number(rules.variant()).map(u64::from)),
            ("timeout_turn", Some(terms.turn_time.into())),
            ("timeout_match", Some(terms.game_time.unwrap_or(0).into())),
            ("max_memory", Some(terms.memory)),
            ("game_type", Some(1)),
            ("thread_num", Some(1)),
            ("max_node", terms.nodes),
        ];
        for (key, value) in settings {
            if let Some(value) = value {
                self.engine.tell(&format!("INFO {key} {value}"));
            }
        }
        // INFO gets no answer. This one shows that the settings, which may be slow, are in place.
        self.engine.tell("ABOUT");
        self.wait_for(millis(terms.start_time), |line| {
            (!is_chatter(line)).then_some(())
        })
    }

    fn take_turn(&mut self, game: &mut Gomoku) -> Result<(), Fault> {
        let unlimited = millis(i32::MAX.unsigned_abs());
        let left = (self.terms.game_time)
            .map_or(unlimited, |time| millis(time).saturating_sub(self.spent));
        let request = self.request(game);
        let asked = Instant::now();
        self.engine
            .tell(&format!("INFO time_left {}\n{request}", left.as_millis()));
        let allowed = left.min(millis(self.terms.turn_time)) + millis(self.terms.grace);
        let ((x, y), is_suggestion) = self.wait_for(allowed, read_move)?;
        self.spent += asked.elapsed();
        if is_suggestion {
            self.engine.tell(&format!("PLAY {x},{y}"));
            self.wait_for(allowed.saturating_sub(asked.elapsed()), read_move)?;
        }
        let index = |number: i64| usize::try_from(number).unwrap_or(usize::MAX);
        game.play(Cell::new(index(y), index(x))).map_err(|error| {
            let why = error.describe(game.rules());
            Fault(
                Reason::Other,
                format!("played the illegal move {x},{y}: {why}"),
            )
        })
    }

    /// The whole position the first time, and after that the opponent's move.
    fn request(&mut self, game: &Gomoku) -> String {
        let knew_board = std::mem::replace(&mut self.knows_board, true);
        let stone = |cell: Cell| {
            let owner = if game.stone(cell) == Some(game.to_move()) {
                1
            } else {
                2
            };
            format!("{},{},{owner}\n", cell.col, cell.row)
        };
        match game.history().next_back() {
            None => "BEGIN".to_owned(),
            Some(last) if knew_board => format!("TURN {},{}", last.col, last.row),
            Some(_) => format!(
                "BOARD\n{}DONE",
                game.history().map(stone).collect::<String>()
            ),
        }
    }

    /// Skips lines until `read` accepts one.
    fn wait_for<T>(
        &mut self,
        time: Duration,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let deadline = Instant::now() + time;
        let mut complaint = String::new();
        loop {
            let line = self
                .engine
                .listen(deadline)
                .map_err(|silence| match silence {
                    Silence::TimedOut => {
                        Fault(Reason::Timeout, format!("ran out of time{complaint}"))
                    }
                    Silence::Gone => Fault(Reason::Other, format!("quit or crashed{complaint}")),
                })?;
            if let Some(answer) = read(&line) {
                return Ok(answer);
            }
            if !is_chatter(&line) {
                complaint = format!(" after saying {line:?}");
            }
        }
    }
}

fn millis(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

/// A line's first word in capitals, and the rest.
fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    (word.to_uppercase(), rest)
}

fn is_chatter(line: &str) -> bool {
    matches!(split_word(line).0.as_str(), "" | "MESSAGE" | "DEBUG")
}

/// The point of `x,y` or `SUGGEST x,y`, and whether it is the latter.
fn read_move(line: &str) -> Option<((i64, i64), bool)> {
    let (word, rest) = split_word(line);
    let is_suggestion = word == "SUGGEST";
    let (x, y) = if is_suggestion { rest } else { line }.split_once(',')?;
    Some((
        (x.trim().parse().ok()?, y.trim().parse().ok()?),
        is_suggestion,
    ))
}
