//! The dialogue with the manager, a line at a time.

use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use reihe::ai::{Engine, Limits, Score, Search};
use reihe::{Cell, Game, Gomoku, Rules};

use crate::board::{self, Board, Owner};
use crate::settings::Settings;

const ABOUT: &str = concat!(
    "name=\"reihe\", version=\"",
    env!("CARGO_PKG_VERSION"),
    "\""
);

pub enum Reply {
    Nothing,
    Say(String),
    Quit,
}

#[derive(Default)]
pub struct Brain {
    settings: Settings,
    board: Option<Board>,
    /// While stones are being listed: the board so far, or the error that `DONE` will get.
    listing: Option<Result<Board>>,
    /// The engine, and the rules and memory for which it was made.
    engine: Option<(Engine, (Rules, usize))>,
}

impl Brain {
    pub fn hear(&mut self, line: &str) -> Reply {
        let line = line.trim().to_lowercase();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let answer = match (command, rest.trim_start()) {
            ("", _) => return Reply::Nothing,
            ("end", _) => return Reply::Quit,
            ("info", setting) => {
                self.settings.set(setting);
                return Reply::Nothing;
            }
            ("board", _) => return self.begin_listing(self.emptied_board()),
            ("swap2board", _) => return self.begin_listing(Err(anyhow!("Swap2 is not supported"))),
            ("done", _) if let Some(listed) = self.listing.take() => self.answer_on(listed),
            (command, rest) => match self.obey(command, rest) {
                Some(answer) => answer,
                None => return self.list_or_reject(&line),
            },
        };
        self.listing = None;
        Reply::Say(answer.unwrap_or_else(|error| format!("ERROR {error}")))
    }

    /// Carries out a command of one line that is owed an answer, if it is a known one.
    fn obey(&mut self, command: &str, rest: &str) -> Option<Result<String>> {
        Some(match command {
            "about" => Ok(ABOUT.to_owned()),
            "start" => match rest.parse() {
                Ok(side) => self.start((side, side)),
                Err(_) => Err(anyhow!("expected a size such as 15, not {rest:?}")),
            },
            "rectstart" => board::pair(rest).and_then(|size| self.start(size)),
            "restart" => self.emptied_board().map(|board| self.start_on(board)),
            "begin" => self.answer_on(self.board()),
            "turn" => self.answer_on(self.board_with(rest, Owner::Them)),
            "play" => self.play(rest),
            "takeback" => self.take_back(rest),
            _ => return None,
        })
    }

    fn begin_listing(&mut self, board: Result<Board>) -> Reply {
        self.listing = Some(board);
        Reply::Nothing
    }

    fn list_or_reject(&mut self, line: &str) -> Reply {
        let Some(listing) = self.listing.take() else {
            return Reply::Say(format!("UNKNOWN command {line:.40?}"));
        };
        self.begin_listing(listing.and_then(|mut board| board.put_listed(line).map(|()| board)))
    }

    fn board(&self) -> Result<Board> {
        self.board.clone().context("there is no board before START")
    }

    fn emptied_board(&self) -> Result<Board> {
        let mut board = self.board()?;
        board.clear();
        Ok(board)
    }

    fn board_with(&self, point: &str, owner: Owner) -> Result<Board> {
        let mut board = self.board()?;
        board.put(board.cell(point)?, owner)?;
        Ok(board)
    }

    fn start(&mut self, (width, height): (usize, usize)) -> Result<String> {
        let size = Rules::freestyle().with_size(height, width)?;
        // Only the engine knows which sizes it plays.
        Engine::new(size, 0)?;
        Ok(self.start_on(Board::new(size)))
    }

    fn start_on(&mut self, board: Board) -> String {
        (self.board, self.engine) = (Some(board), None);
        self.settings.start_game();
        "OK".to_owned()
    }

    fn play(&mut self, point: &str) -> Result<String> {
        let board = self.board.insert(self.board_with(point, Owner::Us)?);
        board.cell(point).map(board::name)
    }

    fn take_back(&mut self, point: &str) -> Result<String> {
        let mut board = self.board()?;
        board.lift(board.cell(point)?)?;
        self.board = Some(board);
        Ok("OK".to_owned())
    }

    /// Adopts the manager's `board`, and makes our move on it.
    fn answer_on(&mut self, board: Result<Board>) -> Result<String> {
        let started = Instant::now();
        let game = self.board.insert(board?).game(self.settings.variant()?)?;
        let chosen = self.choose(&game, started);
        self.settings.spend(started.elapsed());
        let (cell, message) = chosen?;
        self.play(&board::name(cell))
            .map(|point| format!("MESSAGE {message}\n{point}"))
    }

    fn choose(&mut self, game: &Gomoku, started: Instant) -> Result<(Cell, String)> {
        ensure!(game.outcome().is_none(), "the game is over");
        let needs = (game.rules(), self.settings.memory()?);
        self.engine.take_if(|(_, made_for)| *made_for != needs);
        let (engine, _) = match &mut self.engine {
            Some(made) => made,
            none => none.insert((Engine::new(needs.0, 0)?.memory(needs.1), needs)),
        };

        // At depth 0 nothing is searched, but a move that ignores a threat is known to lose.
        let glance = engine.score_moves(game, &Limits::none().depth(0));
        if let [(only, first), (_, Score::Loss { .. }), ..] = glance[..]
            && !first.is_proven()
        {
            return Ok((only, "forced".to_owned()));
        }
        let time = self
            .settings
            .thinking_time()?
            .saturating_sub(started.elapsed());
        let nodes = self
            .settings
            .limit("max_node")?
            .map_or(u64::MAX, i64::unsigned_abs);
        let depth = self
            .settings
            .limit("max_depth")?
            .and_then(|depth| depth.try_into().ok());
        let limits = Limits::none()
            .time(time)
            .nodes(nodes)
            .depth(depth.unwrap_or(u32::MAX));
        let report = engine.search(game, &limits).context("the game is over")?;
        Ok((
            report.best,
            format!("{} after {} nodes", report.score, report.nodes),
        ))
    }
}
