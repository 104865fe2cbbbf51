//! The engine, under the manager's settings and interruptions.

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use reihe::ai::analysis::{Line, Query, stream};
use reihe::ai::{Engine, Limits, Score, Search};
use reihe::{Cell, Game, Gomoku, Rules};

use super::board::{Board, Owner};
use super::inbox::{Inbox, Interruption};
use super::settings::Settings;
use super::yixin;

/// The most for a search that the user cannot be expected to stop, as the window may set no limit.
const UNWATCHED_TIME: Duration = Duration::from_secs(5);
/// When all moves are searched, so many go to the window's log.
const LOGGED_LINES: usize = 8;

/// Sends a line while the answer is still being thought out.
pub type Say<'a> = &'a mut dyn FnMut(&str) -> io::Result<()>;

pub struct Thinker {
    pub settings: Settings,
    inbox: Inbox,
    /// The engine, and the rules, memory and threads for which it was made.
    engine: Option<(Engine, (Rules, usize, usize))>,
}

impl Thinker {
    pub fn new(inbox: Inbox) -> Self {
        Self {
            settings: Settings::default(),
            inbox,
            engine: None,
        }
    }

    /// Frees all that earlier searches have learnt.
    pub fn forget(&mut self) {
        self.engine = None;
    }

    /// The limits of a search for a request that came at `started`.
    pub fn limits(&self, started: Instant) -> Result<Limits> {
        let (inbox, is_yixin) = (self.inbox.clone(), self.settings.is_yixin);
        let limits = self.settings.limits(started.elapsed())?;
        Ok(limits.stop_when(move || inbox.interruption(started, is_yixin).is_some()))
    }

    /// Whether `END` has overtaken that request.
    pub fn has_ended(&self, started: Instant) -> bool {
        self.inbox.interruption(started, self.settings.is_yixin) == Some(Interruption::End)
    }

    /// Plays our move on the `board`, and gives the answer that names it.
    pub fn make_move(&mut self, board: &mut Board, started: Instant, say: Say) -> Result<String> {
        let game = board.game(self.settings.variant()?)?;
        let (cell, message) = match self.forced_move(&game)? {
            Some(cell) => (cell, "forced".to_owned()),
            None if self.settings.is_yixin => return self.show_lines(board, 1, started, say),
            None => {
                let limits = self.limits(started)?;
                let report = self.engine(&game)?.search(&game, &limits);
                let report = report.context("the game is over")?;
                let message = format!("{} after {} nodes", report.score, report.nodes);
                (report.best, message)
            }
        };
        board.put(cell, Owner::Us)?;
        Ok(format!("MESSAGE {message}\n{}", board.name(cell)))
    }

    /// Tells Yixin-Board the best `count` lines as they deepen, and then plays the best move.
    pub fn show_lines(
        &mut self,
        board: &mut Board,
        count: usize,
        started: Instant,
        say: Say,
    ) -> Result<String> {
        let lines = self.analyse(
            board,
            &Query::lines(count),
            count,
            &self.limits(started)?,
            started,
            say,
        )?;
        play(board, lines.first())
    }

    /// Marks every move that loses, and plays the best.
    pub fn show_defences(
        &mut self,
        board: &mut Board,
        started: Instant,
        say: Say,
    ) -> Result<String> {
        let (query, limits) = (Query::lines(usize::MAX), self.limits(started)?);
        let lines = self.analyse(board, &query, LOGGED_LINES, &limits, started, say)?;
        play(board, lines.first())
    }

    /// Plays so many stones in turn, each the one that brings our value nearest to this.
    pub fn balance(
        &mut self,
        board: &mut Board,
        mut value: i32,
        stones: usize,
        started: Instant,
        say: Say,
    ) -> Result<String> {
        let (query, mut points) = (Query::lines(usize::MAX), Vec::new());
        for later in (0..stones).rev() {
            let mut limits = self.limits(started)?;
            if later > 0 {
                limits = limits.time(UNWATCHED_TIME.min(self.settings.thinking_time()? / 2));
            }
            let lines = self.analyse(board, &query, 0, &limits, started, say)?;
            let miss = |line: &&Line<Cell>| yixin::value(line.score).abs_diff(value);
            points.push(play(board, lines.iter().min_by_key(miss))?);
            if later > 0 {
                board.change_sides();
                value = value.saturating_neg();
            }
        }
        Ok(points.join(" "))
    }

    /// The move among these that is worst for the side to move.
    pub fn worst_of(&mut self, board: &Board, moves: Vec<Cell>, started: Instant) -> Result<Cell> {
        let game = board
            .clone()
            .for_the_mover()
            .game(self.settings.variant()?)?;
        let limits = self.limits(started)?.time(UNWATCHED_TIME);
        let query = Query::lines(moves.len()).only(moves);
        let analysis = self.engine(&game)?.analyse(&game, &query, &limits);
        Ok(analysis.lines.last().context("no offer is legal")?.moves[0])
    }

    /// Shows the window its progress, of which so many lines are `logged`.
    fn analyse(
        &mut self,
        board: &Board,
        query: &Query<Cell>,
        logged: usize,
        limits: &Limits,
        started: Instant,
        say: Say,
    ) -> Result<Vec<Line<Cell>>> {
        let (game, mut lines) = (board.game(self.settings.variant()?)?, Vec::new());
        for analysis in stream(self.engine(&game)?, &game, query, limits) {
            say(&yixin::progress(
                board,
                game.rules(),
                &analysis,
                logged,
                started.elapsed(),
            ))?;
            lines = analysis.lines;
        }
        Ok(lines)
    }

    fn forced_move(&mut self, game: &Gomoku) -> Result<Option<Cell>> {
        // At depth 0 nothing is searched, but a move that ignores a threat is known to lose.
        let scores = self
            .engine(game)?
            .score_moves(game, &Limits::none().depth(0));
        Ok(match scores[..] {
            [(only, first), (_, Score::Loss { .. }), ..] if !first.is_proven() => Some(only),
            _ => None,
        })
    }

    fn engine(&mut self, game: &Gomoku) -> Result<&mut Engine> {
        ensure!(game.outcome().is_none(), "the game is over");
        let (memory, threads) = (self.settings.memory()?, self.settings.threads()?);
        let needs = (game.rules(), memory, threads);
        self.engine.take_if(|(_, made_for)| *made_for != needs);
        let (engine, _) = match &mut self.engine {
            Some(made) => made,
            none => {
                let engine = Engine::new(game.rules(), 0)?;
                none.insert((engine.memory(memory).threads(threads), needs))
            }
        };
        Ok(engine)
    }
}

/// Puts our stone on the first move of a line, and names it.
fn play(board: &mut Board, line: Option<&Line<Cell>>) -> Result<String> {
    let cell = line.context("the game is over")?.moves[0];
    board.put(cell, Owner::Us)?;
    Ok(board.name(cell))
}
