//! The manager's lines. A thread reads them, so that a search can look at those that wait.

use std::collections::VecDeque;
use std::io::{BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::settings::usable_time;
use crate::gomocup::split_word;
use crate::terminal::lines::lines;

/// The bytes that are read ahead of a search. A window may send list after list before a `yxstop`.
const LOOKAHEAD: usize = 4 << 20;
/// The lines between the reading thread and the queue.
const CHANNEL: usize = 64;
/// A move that is found this soon is given even if `END` waits, as a script sends it all at once.
const END_DELAY: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Inbox(Arc<Mutex<Queue>>);

struct Queue {
    seen: VecDeque<String>,
    seen_bytes: usize,
    /// Those of the seen lines, so that a search need not go through them all each time it asks.
    signals: VecDeque<Signal>,
    unseen: Receiver<String>,
}

/// What a waiting line means for a search.
#[derive(Clone, Copy)]
enum Signal {
    Request,
    Stop,
    End,
    TurnTime(Option<i64>),
}

impl Signal {
    fn of(line: &str) -> Option<Self> {
        Some(match split_word(line) {
            ("begin" | "turn" | "board" | "swap2board" | "yxnbest", _) => Self::Request,
            ("yxstop", _) => Self::Stop,
            ("end", _) => Self::End,
            ("info", setting) if let ("timeout_turn", ms) = split_word(setting) => {
                Self::TurnTime(ms.parse().ok())
            }
            _ => return None,
        })
    }
}

/// Why a search has to stop before its limits say so.
#[derive(PartialEq, Eq)]
pub enum Interruption {
    /// `END`: leave without a move.
    End,
    /// `yxstop`, or a new `timeout_turn` has run out: move now.
    Hurry,
}

impl Inbox {
    pub fn open(input: impl Read + Send + 'static) -> Self {
        let (sender, unseen) = mpsc::sync_channel(CHANNEL);
        thread::spawn(move || {
            let lines = lines(BufReader::new(input)).map_while(Result::ok);
            let mut commands = lines.filter(|line| !line.is_empty());
            commands.try_for_each(|line| sender.send(line.to_lowercase()))
        });
        Self(Arc::new(Mutex::new(Queue {
            seen: VecDeque::new(),
            seen_bytes: 0,
            signals: VecDeque::new(),
            unseen,
        })))
    }

    /// Waits for the next line, and gives it in small letters. `None` at the end of the input.
    pub fn take(&self) -> Option<String> {
        let mut queue = self.queue();
        let Some(line) = queue.seen.pop_front() else {
            return queue.unseen.recv().ok();
        };
        queue.seen_bytes -= size_of::<String>() + line.len();
        if Signal::of(&line).is_some() {
            queue.signals.pop_front();
        }
        Some(line)
    }

    /// What the waiting lines mean for a move that was asked for at `started`. They stay waiting.
    ///
    /// What follows a further request belongs to that one. But Yixin-Board begins a new game without
    /// stopping the search in the old one, so its stop is for both.
    pub fn interruption(&self, started: Instant, is_yixin: bool) -> Option<Interruption> {
        let queue = &mut *self.queue();
        while queue.seen_bytes < LOOKAHEAD
            && let Ok(line) = queue.unseen.try_recv()
        {
            queue.seen_bytes += size_of::<String>() + line.len();
            queue.signals.extend(Signal::of(&line));
            queue.seen.push_back(line);
        }
        let (mut turn_ms, mut is_overtaken) = (None, false);
        for &signal in &queue.signals {
            match signal {
                Signal::Request if !is_yixin => break,
                Signal::Request => is_overtaken = true,
                Signal::Stop => return Some(Interruption::Hurry),
                Signal::End if started.elapsed() >= END_DELAY => return Some(Interruption::End),
                Signal::TurnTime(ms) if !is_overtaken => turn_ms = ms,
                Signal::End | Signal::TurnTime(_) => {}
            }
        }
        (started.elapsed() >= usable_time(turn_ms?)).then_some(Interruption::Hurry)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
