//! The referee's talk with one engine, and its clock.

use std::time::{Duration, Instant};

use reihe::{Cell, Game, Gomoku};

use super::referee::{Engine, Fault, Terms, rule_number};
use super::reply::{Point, Reply, Swap2Reply};

pub struct Seat<'a> {
    engine: &'a mut dyn Engine,
    terms: Terms,
    spent: Duration,
    knows_board: bool,
}

impl<'a> Seat<'a> {
    pub fn new(engine: &'a mut dyn Engine, terms: Terms) -> Self {
        Self {
            engine,
            terms,
            spent: Duration::ZERO,
            knows_board: false,
        }
    }

    pub fn start(&mut self, game: &Gomoku, threads: usize) -> Result<(), Fault> {
        let (rules, terms) = (game.rules(), self.terms);
        self.engine.send(&match (rules.cols(), rules.rows()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        });
        self.wait_for(after(terms.start_time), |reply, line| match reply {
            Reply::Ok => Some(Ok(())),
            Reply::Refusal => Some(Err(Fault::RefusedToStart(line.into()))),
            _ => None,
        })??;
        let settings = [
            ("rule", rule_number(rules.variant())),
            ("timeout_turn", Some(terms.turn_ms().into())),
            ("timeout_match", Some(terms.game_time.unwrap_or(0).into())),
            ("max_memory", Some(terms.memory)),
            ("game_type", Some(1)),
            ("thread_num", Some(threads as u64)),
            ("max_node", terms.nodes),
        ];
        for (key, value) in settings {
            if let Some(value) = value {
                self.engine.send(&format!("INFO {key} {value}"));
            }
        }
        // INFO gets no answer. This one shows that the settings, which may be slow, are in place.
        self.engine.send("ABOUT");
        let is_refusal =
            |reply, _: &str| (reply != Reply::Message).then_some(reply == Reply::Refusal);
        let mut refused = self.wait_for(after(terms.start_time), is_refusal)?;
        // Some engines do refuse settings, and that must not pass for the answer to a move.
        let deadline = after(terms.grace);
        while refused {
            refused = self.wait_for(deadline, is_refusal).unwrap_or(false);
        }
        Ok(())
    }

    pub fn take_turn(&mut self, game: &mut Gomoku) -> Result<(), Fault> {
        let request = self.request(game);
        let point = self.on_the_clock(&request, |seat, deadline| {
            let (point, is_suggestion) = seat.wait_for_move(deadline)?;
            if !is_suggestion {
                return Ok(point);
            }
            // The engine's answer to PLAY is its move, even if it is another point.
            seat.engine.send(&format!("PLAY {},{}", point.0, point.1));
            Ok(seat.wait_for_move(deadline)?.0)
        })?;
        place(game, point)
    }

    /// The answer to `SWAP2BOARD`, and its words.
    pub fn ask_swap2(&mut self, game: &Gomoku) -> Result<(Swap2Reply, String), Fault> {
        let stone = |cell: Cell| format!("{},{}\n", cell.col, cell.row);
        let stones: String = game.history().map(stone).collect();
        self.on_the_clock(&format!("SWAP2BOARD\n{stones}DONE"), |seat, deadline| {
            seat.wait_for(deadline, |reply, line| match reply {
                Reply::Refusal => Some(Err(Fault::RefusedToMove(line.into()))),
                _ => Some(Ok((Swap2Reply::of(line)?, line.into()))),
            })?
        })
    }

    /// Sends a request, and charges the time that `answer` takes, up to the deadline it is given.
    fn on_the_clock<T>(
        &mut self,
        request: &str,
        answer: impl FnOnce(&mut Self, Instant) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let unlimited = millis(i32::MAX.unsigned_abs());
        let left = (self.terms.game_time)
            .map_or(unlimited, |time| millis(time).saturating_sub(self.spent));
        let asked = Instant::now();
        self.engine
            .send(&format!("INFO time_left {}\n{request}", left.as_millis()));
        let allowed = left.min(millis(self.terms.turn_ms())) + millis(self.terms.grace);
        let answer = answer(self, Instant::now() + allowed);
        self.spent += asked.elapsed();
        answer
    }

    /// A point, and whether it is only suggested.
    fn wait_for_move(&mut self, deadline: Instant) -> Result<(Point, bool), Fault> {
        self.wait_for(deadline, |reply, line| match reply {
            Reply::Move(point) => Some(Ok((point, false))),
            Reply::Suggestion(point) => Some(Ok((point, true))),
            Reply::Refusal => Some(Err(Fault::RefusedToMove(line.into()))),
            _ => None,
        })?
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
        deadline: Instant,
        read: impl Fn(Reply, &str) -> Option<T>,
    ) -> Result<T, Fault> {
        let mut last_line = None;
        loop {
            let line = self.engine.receive(deadline);
            let line = line.map_err(|silence| Fault::Silent(silence, last_line.take()))?;
            let reply = Reply::of(&line);
            if let Some(answer) = read(reply, &line) {
                return Ok(answer);
            }
            if reply != Reply::Message {
                last_line = Some(line);
            }
        }
    }
}

/// Puts the next stone on a point that an engine has named.
pub fn place(game: &mut Gomoku, point: Point) -> Result<(), Fault> {
    let index = |number: i64| usize::try_from(number).unwrap_or(usize::MAX);
    let cell = Cell::new(index(point.1), index(point.0));
    game.play(cell)
        .map_err(|error| Fault::Illegal(point, error))
}

fn after(ms: u32) -> Instant {
    Instant::now() + millis(ms)
}

fn millis(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}
