//! What `reihe.Batch` runs on.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use reihe::{Batch, Buffers, ai::Random};

use crate::{
    arrays::{Out, Planes, with_slice},
    errors::{Error, MoveError, raise},
    gomoku::Gomoku,
    numbers::count,
    rules::Rules,
};

#[pyclass(module = "reihe._reihe")]
pub struct NativeBatch {
    batch: Batch,
    random: Random,
}

#[pymethods]
impl NativeBatch {
    #[new]
    fn new(py: Python, rules: Rules, games: i64, threads: i64, seed: Option<u64>) -> PyResult<Self> {
        let (games, threads) = (count("games", games)?, count("threads", threads)?);
        let batch = py.detach(|| Batch::new(rules.0, games));
        Ok(Self {
            batch: batch.map_err(raise::<Error>)?.threads(threads),
            random: Random::new(seed.unwrap_or_else(reihe::random_seed)),
        })
    }

    /// Plays the actions, or without any starts all games again.
    fn step(
        &mut self,
        py: Python,
        actions: Option<PyReadonlyArray1<i64>>,
        planes: Planes,
        mut masks: Out<bool>,
        mut rewards: Out<f32>,
        mut ends: Out<bool>,
    ) -> PyResult<()> {
        let actions = actions.as_ref().map(|it| it.as_slice()).transpose()?;
        let stepped = with_slice!(planes => {
            let mut out = Buffers {
                planes,
                masks: masks.as_slice_mut()?,
                rewards: rewards.as_slice_mut()?,
                ends: ends.as_slice_mut()?,
            };
            py.detach(|| match actions {
                Some(actions) => self.batch.step(actions, &mut out),
                None => self.batch.reset(&mut out),
            })
        });
        stepped.map_err(raise::<MoveError>)
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let (games, rules) = (self.batch.games(), self.batch.rules());
        let mut action = |game| rules.action_of(self.random.choose(game)?);
        let actions = games.iter().map(|game| action(game).unwrap_or(0) as i64);
        PyArray1::from_vec(py, py.detach(|| actions.collect()))
    }

    fn to_move<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_iter(py, self.batch.games().iter().map(reihe::Gomoku::naechster))
    }

    fn game(&self, index: usize) -> Option<Gomoku> {
        self.batch.games().get(index).cloned().map(Gomoku)
    }
}
