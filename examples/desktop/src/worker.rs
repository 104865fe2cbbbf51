//! A background thread for searches.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use eframe::egui::Context;
use reihe::ai::Limits;

/// Does one job at a time, and keeps an `S` between them. Its thread ends when it is dropped.
pub struct Worker<S> {
    jobs: Sender<Task<S>>,
}

type Task<S> = Box<dyn FnOnce(&mut S) + Send>;

/// A job that is under way. Dropping it stops the search and discards its answers.
pub struct Job<T> {
    answers: Receiver<T>,
    is_dropped: Arc<AtomicBool>,
}

/// The worker thread's end of a [`Job`].
pub struct Reporter<T> {
    answers: Sender<T>,
    is_dropped: Arc<AtomicBool>,
    window: Context,
}

impl<S: Default + 'static> Worker<S> {
    pub fn new() -> Self {
        let (jobs, queue) = mpsc::channel::<Task<S>>();
        thread::spawn(move || {
            let mut kept = S::default();
            queue.into_iter().for_each(|job| job(&mut kept));
        });
        Self { jobs }
    }

    pub fn spawn<T: Send + 'static>(
        &self,
        window: &Context,
        job: impl FnOnce(&mut S, &Reporter<T>) + Send + 'static,
    ) -> Job<T> {
        let ((sender, answers), is_dropped) = (mpsc::channel(), Arc::default());
        let reporter = Reporter {
            answers: sender,
            is_dropped: Arc::clone(&is_dropped),
            window: window.clone(),
        };
        let job = move |kept: &mut S| {
            if reporter.is_wanted() {
                job(kept, &reporter);
            }
        };
        self.jobs
            .send(Box::new(job))
            .expect("the thread runs as long as its worker lives");
        Job {
            answers,
            is_dropped,
        }
    }
}

/// Does one job on a thread of its own.
pub fn spawn<T: Send + 'static>(
    window: &Context,
    job: impl FnOnce(&Reporter<T>) + Send + 'static,
) -> Job<T> {
    Worker::new().spawn(window, |(), reporter| job(reporter))
}

impl<T> Reporter<T> {
    pub fn is_wanted(&self) -> bool {
        !self.is_dropped.load(Ordering::Relaxed)
    }

    /// Limits that stop a search when its job is dropped.
    pub fn limits(&self) -> Limits {
        let is_dropped = Arc::clone(&self.is_dropped);
        Limits::none().stop_when(move || is_dropped.load(Ordering::Relaxed))
    }

    /// Hands over an answer, and wakes the window.
    pub fn send(&self, answer: T) {
        if self.answers.send(answer).is_ok() {
            self.window.request_repaint();
        }
    }
}

impl<T> Job<T> {
    /// All answers that have come since the last call.
    pub fn answers(&self) -> impl Iterator<Item = T> {
        self.answers.try_iter()
    }

    /// The latest answer, if one has come since the last call.
    pub fn answer(&self) -> Option<T> {
        self.answers().last()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}
