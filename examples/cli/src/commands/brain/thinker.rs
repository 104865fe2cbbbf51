//! The engine, under the manager's settings and interruptions.

use std::{io, time::Instant};

use anyhow::{Context, Result, ensure};
use reihe::ai::analysis::{Query, stream};
use reihe::ai::{Engine, Limits, Score, Search};
use reihe::{Cell, Game, Gomoku, Rules};

use super::board::{Board, Owner};
use super::inbox::{Inbox, Interruption};
use super::settings::Settings;
use super::yixin;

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
        let inbox = self.inbox.clone();
        let limits = self.settings.limits(started.elapsed())?;
        Ok(limits.stop_when(move || inbox.interruption(started).is_some()))
    }

    /// Whether `END` has overtaken that request.
    pub fn is_dismissed(&self, started: Instant) -> bool {
        self.inbox.interruption(started) == Some(Interruption::End)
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
        let game = board.game(self.settings.variant()?)?;
        let (query, limits, mut best) = (Query::lines(count), self.limits(started)?, None);
        for analysis in stream(self.engine(&game)?, &game, &query, &limits) {
            say(&yixin::progress(
                board,
                game.rules(),
                &analysis,
                started.elapsed(),
            ))?;
            best = analysis.lines.first().map(|line| line.moves[0]);
        }
        let best = best.context("the game is over")?;
        board.put(best, Owner::Us)?;
        Ok(board.name(best))
    }

    fn forced_move(&mut self, game: &Gomoku) -> Result<Option<Cell>> {
        // At depth 0 nothing is searched, but a move that ignores a threat is known to lose.
        let glance = self
            .engine(game)?
            .score_moves(game, &Limits::none().depth(0));
        Ok(match glance[..] {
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
