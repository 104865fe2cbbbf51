//! A search on its own thread, so that commands are read meanwhile.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use reihe::ai::analysis::{Analysis, stream};
use reihe::ai::{Computer, Score};
use reihe::chess::{Chess, Move};

use super::go::Go;
use crate::terminal::exit::printable;

/// A pawn on the engine's scale, between its worth in the middlegame and in the endgame.
const PAWN: i32 = 125;

pub struct Thinking {
    signals: Arc<Signals>,
    is_infinite: bool,
    thread: JoinHandle<Result<Computer<Chess>>>,
}

#[derive(Default)]
struct Signals {
    is_stopped: AtomicBool,
    clock_start: OnceLock<Instant>,
}

impl Signals {
    fn has_passed(&self, time: Option<Duration>) -> bool {
        let both = self.clock_start.get().zip(time);
        both.is_some_and(|(start, time)| start.elapsed() >= time)
    }
}

impl Thinking {
    pub fn start(mut computer: Computer<Chess>, game: Chess, go: Go) -> Self {
        let (signals, is_infinite) = (Arc::<Signals>::default(), go.is_infinite);
        if !go.is_pondering {
            signals.clock_start.get_or_init(Instant::now);
        }
        let shared = signals.clone();
        let thread =
            thread::spawn(move || think(&mut computer, &game, go, shared).map(|()| computer));
        Self {
            signals,
            is_infinite,
            thread,
        }
    }

    pub fn start_clock(&self) {
        self.signals.clock_start.get_or_init(Instant::now);
        self.thread.thread().unpark();
    }

    pub fn stop(&self) {
        self.signals.is_stopped.store(true, SeqCst);
        self.thread.thread().unpark();
    }

    /// Stops a search that only a further command could end.
    pub fn stop_if_endless(&self) {
        if self.is_infinite || self.signals.clock_start.get().is_none() {
            self.stop();
        }
    }

    pub fn join(self) -> Result<Computer<Chess>> {
        (self.thread.join()).map_err(|_| anyhow!("the search has failed"))?
    }
}

fn think(
    computer: &mut Computer<Chess>,
    game: &Chess,
    go: Go,
    signals: Arc<Signals>,
) -> Result<()> {
    let (started, polled) = (Instant::now(), signals.clone());
    let time = go.time;
    let limits =
        (go.limits).stop_when(move || polled.is_stopped.load(SeqCst) || polled.has_passed(time));
    let mut best = Vec::new();
    for analysis in stream(&mut **computer, game, &go.query, &limits) {
        let Some(line) = analysis.lines.first() else {
            break;
        };
        say(&info(&analysis, started.elapsed()))?;
        best.clone_from(&line.moves);
        let has_mate = matches!(line.score, Score::Win { plies } if Some(plies) <= go.mate);
        if has_mate || go.is_forced && signals.clock_start.get().is_some() {
            break;
        }
    }
    if best.is_empty() {
        best.extend(go.any_move);
        let score = if game.position().is_checkmate() {
            "mate 0"
        } else {
            "cp 0"
        };
        let line = go.any_move.map(|mv| format!(" pv {mv}"));
        say(&format!(
            "info depth 0 score {score}{}",
            line.unwrap_or_default()
        ))?;
    }
    while !signals.is_stopped.load(SeqCst)
        && (go.is_infinite || signals.clock_start.get().is_none())
    {
        thread::park();
    }
    say(&match best[..] {
        [] => "bestmove 0000".into(),
        [mv] => format!("bestmove {mv}"),
        [mv, reply, ..] => format!("bestmove {mv} ponder {reply}"),
    })
}

fn info(analysis: &Analysis<Move>, time: Duration) -> String {
    let (depth, nodes, ms) = (analysis.depth, analysis.nodes, time.as_millis());
    let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
    let lines = (1..).zip(&analysis.lines).map(|(number, line)| {
        let score = match line.score {
            Score::Win { plies } => format!("mate {}", plies.div_ceil(2)),
            Score::Loss { plies } => format!("mate -{}", plies / 2),
            Score::Draw => "cp 0".into(),
            Score::Estimate(value) => format!("cp {}", value * 100 / PAWN),
        };
        let moves = Vec::from_iter(line.moves.iter().map(Move::to_string)).join(" ");
        format!("info depth {depth} multipv {number} score {score} nodes {nodes} nps {speed} time {ms} pv {moves}")
    });
    Vec::from_iter(lines).join("\n")
}

pub fn say(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable(text))?)
}
