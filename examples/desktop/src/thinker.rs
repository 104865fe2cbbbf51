//! Computer players on a thread of their own.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use eframe::egui::Context;
use reihe::{
    Level,
    ai::{Limits, Playable},
};

/// A search keeps a large table, so a game of many seats does not keep one for each.
const KEPT_SEARCHES: usize = 4;

/// Finds moves, one question at a time. Its thread ends when it is dropped.
pub struct Thinker<G: Playable> {
    jobs: Sender<Job<G>>,
}

struct Job<G: Playable> {
    game: G,
    level: Level,
    limits: Limits,
    answer: Sender<G::Move>,
    window: Context,
}

/// A move that is being thought about. Dropping it stops the search and discards its answer.
pub struct Thought<M> {
    answer: Receiver<M>,
    is_dropped: Arc<AtomicBool>,
}

impl<G: Playable + Send> Thinker<G> {
    pub fn new(seed: u64) -> Self {
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || work(queue, seed));
        Self { jobs }
    }

    /// Thinks for at most `time`, and then wakes the window.
    pub fn ask(
        &self,
        game: &G,
        level: Level,
        time: Duration,
        window: &Context,
    ) -> Thought<G::Move> {
        let is_dropped = Arc::new(AtomicBool::new(false));
        let signal = Arc::clone(&is_dropped);
        let limits = Limits::none()
            .time(time)
            .stop_when(move || signal.load(Ordering::Relaxed));
        let (sender, answer) = mpsc::channel();
        let job = Job {
            game: game.clone(),
            level,
            limits,
            answer: sender,
            window: window.clone(),
        };
        self.jobs
            .send(job)
            .expect("the thread runs as long as its thinker lives");
        Thought { answer, is_dropped }
    }
}

fn work<G: Playable>(queue: Receiver<Job<G>>, seed: u64) {
    let mut computers = HashMap::new();
    for (number, job) in (0..).zip(queue) {
        if computers.len() > KEPT_SEARCHES {
            computers.clear();
        }
        let computer = computers
            .entry((job.game.to_move(), job.level))
            .or_insert_with(|| job.game.computer(job.level, seed.wrapping_add(number)));
        if let Some(report) = computer.search(&job.game, &job.limits)
            && job.answer.send(report.best).is_ok()
        {
            job.window.request_repaint();
        }
    }
}

impl<M> Thought<M> {
    /// The move, once, as soon as it is found.
    pub fn answer(&self) -> Option<M> {
        self.answer.try_recv().ok()
    }
}

impl<M> Drop for Thought<M> {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}
