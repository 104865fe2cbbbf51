//! A search's limits, and running it so that other threads go on, and can stop it and watch it.

use std::{
    sync::{Arc, Mutex, OnceLock},
    thread,
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};
use reihe::{
    AnyGame,
    ai::{
        self, Report,
        analysis::{Analysis, Assessment, ForcedWin, ProofReport},
    },
    study::Reviewer,
};
use serde::Serialize;

use crate::{
    numbers::{count, duration},
    results::{self, Cells, Object},
};

pub const NO_LIMIT: u64 = u64::MAX;
pub const ANALYSIS_NODES: u64 = 1_000_000;
/// Asking Python for signals takes the GIL, which may mean a wait.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub type Keywords<'py> = Bound<'py, PyDict>;

/// The keywords that every search takes.
#[derive(Default)]
pub struct Limits {
    nodes: Option<u64>,
    depth: Option<u32>,
    time: Option<Duration>,
    cancel: Option<Arc<Py<PyAny>>>,
}

/// Why a search was stopped before its limits.
enum Stop {
    Raised(PyErr),
    Cancelled,
    /// It is time to report progress.
    Paused,
}

/// The result of a search that another call goes on with.
pub trait Resumable: Serialize + Send {
    /// The function of `reihe.results` that reads it.
    const READER: &str;

    fn nodes(&mut self) -> &mut u64;

    fn is_finished(&self) -> bool;

    fn to_python<'py>(&self, py: Python<'py>, cells: Cells) -> PyResult<Object<'py>>
    where
        Self: Sized,
    {
        results::read(py, Self::READER, self, cells)
    }
}

macro_rules! resumable {
    ($result:ty, $reader:literal, $it:ident => $is_finished:expr) => {
        impl Resumable for $result {
            const READER: &str = $reader;

            fn nodes(&mut self) -> &mut u64 {
                &mut self.nodes
            }

            fn is_finished(&self) -> bool {
                let $it = self;
                $is_finished
            }
        }
    };
}

resumable!(Report<String>, "_report", it => it.is_finished);
resumable!(Analysis<String>, "_analysis", it => it.is_finished);
resumable!(ProofReport, "_forced_win", it => it.is_shortest || it.win == ForcedWin::None);

impl Limits {
    /// Without nodes or seconds it has the default nodes. A depth alone would never end MCTS.
    pub fn new(keywords: Option<&Keywords>, default_nodes: u64) -> PyResult<Self> {
        let mut limits = Self::default();
        for (name, value) in keywords.into_iter().flatten() {
            match name.extract()? {
                "nodes" | "depth" | "seconds" | "cancel" if value.is_none() => {}
                "nodes" => limits.nodes = Some(count("nodes", value.extract()?)?),
                "depth" => limits.depth = Some(count("depth", value.extract()?)?),
                "seconds" => limits.time = Some(duration(value.extract()?)?),
                "cancel" => limits.cancel = Some(Arc::new(value.getattr("is_set")?.unbind())),
                name => return Err(PyTypeError::new_err(format!("there is no limit {name}"))),
            }
        }
        limits.nodes = (limits.nodes).or(limits.time.is_none().then_some(default_nodes));
        Ok(limits)
    }

    /// Runs a search in one piece.
    pub fn run<T: Send>(
        &self,
        py: Python,
        search: impl FnOnce(&ai::Limits) -> T + Send,
    ) -> PyResult<T> {
        Ok(self.slice(py, Duration::MAX, |limits, _| search(limits))?.0)
    }

    /// Runs a search, and if there is a `progress`, pauses it to show that what has been found.
    pub fn follow<T: Resumable>(
        mut self,
        py: Python,
        progress: Option<Object>,
        cells: Cells,
        mut search: impl FnMut(&ai::Limits) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let Some(progress) = progress else {
            return self.run(py, search)?;
        };
        let (start, time, mut nodes) = (Instant::now(), self.time, 0);
        loop {
            // The slices grow, as the prover repeats some work after each.
            let length = start.elapsed() / 16;
            let (found, is_paused) = self.slice(py, length, |limits, _| search(limits))?;
            let mut found = found?;
            self.nodes = self.nodes.map(|it| it.saturating_sub(*found.nodes()));
            self.time = time.map(|it| it.saturating_sub(start.elapsed()));
            nodes += *found.nodes();
            *found.nodes() = nodes;
            progress.call1((found.to_python(py, cells)?,))?;
            if !is_paused || found.is_finished() {
                return Ok(found);
            }
        }
    }

    /// Reviews with these limits for each move. A verdict that was cut short is left out.
    pub fn review(
        &self,
        py: Python,
        progress: Option<Object>,
        cells: Cells,
        reviewer: Reviewer<AnyGame>,
    ) -> PyResult<Assessment> {
        let progress = progress.map(Bound::unbind);
        let review = |limits: &ai::Limits, stop: &OnceLock<Stop>| {
            let mut reviewer = reviewer.with_limits(limits.clone());
            let (mut found, mut goes_on) = (reviewer.assessment(), true);
            while goes_on {
                goes_on = reviewer.step();
                if stop.get().is_some() {
                    break;
                }
                if !goes_on || reviewer.remaining() < found.remaining() {
                    found = reviewer.assessment();
                    if let Some(progress) = &progress {
                        Python::attach(|py| {
                            progress.call1(py, (results::review(py, &found, cells)?,))
                        })?;
                    }
                }
            }
            Ok(found)
        };
        self.slice(py, Duration::MAX, review)?.0
    }

    /// Searches without the GIL, and says whether that was paused as the `length` had passed. If a
    /// signal's handler raises, the search stops and so does this.
    fn slice<T: Send>(
        &self,
        py: Python,
        length: Duration,
        search: impl FnOnce(&ai::Limits, &OnceLock<Stop>) -> T + Send,
    ) -> PyResult<(T, bool)> {
        let (stop, cancel) = (Arc::new(OnceLock::new()), self.cancel.clone());
        let is_cancelled = move |py: Python| {
            py.check_signals()?;
            cancel
                .as_ref()
                .map_or(Ok(false), |it| it.call0(py)?.is_truthy(py))
        };
        if is_cancelled(py)? {
            stop.get_or_init(|| Stop::Cancelled);
        }
        let (noted, caller, start) = (Arc::clone(&stop), thread::current().id(), Instant::now());
        let next_poll = Mutex::new(POLL_INTERVAL);
        let mut limits = ai::Limits::none().stop_when(move || {
            // A search's own threads would be shown no signals.
            if noted.get().is_none()
                && thread::current().id() == caller
                && let Ok(mut next_poll) = next_poll.lock()
                && start.elapsed() >= *next_poll
            {
                let cause = match Python::attach(&is_cancelled) {
                    Err(error) => Some(Stop::Raised(error)),
                    Ok(true) => Some(Stop::Cancelled),
                    Ok(false) => (start.elapsed() >= length).then_some(Stop::Paused),
                };
                _ = cause.map(|cause| noted.set(cause));
                *next_poll = start.elapsed() + POLL_INTERVAL;
            }
            noted.get().is_some()
        });
        limits = limits.nodes(self.nodes.unwrap_or(NO_LIMIT));
        limits = self.depth.into_iter().fold(limits, ai::Limits::depth);
        limits = self.time.into_iter().fold(limits, ai::Limits::time);
        let found = py.detach(|| search(&limits, &stop));
        match stop.get() {
            Some(Stop::Raised(error)) => Err(error.clone_ref(py)),
            stop => Ok((found, matches!(stop, Some(Stop::Paused)))),
        }
    }
}
