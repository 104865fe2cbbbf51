//! What `reihe.Batch` runs on.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use reihe::{Batch, Buffers, ai::Random};

use crate::{
    arrays::{Out, Planes, with_slice},
    errors::{Error, MoveError, raise},
    game::wrap,
    gomoku::{self, Board},
    numbers::count,
    results::Object,
    rules::Rules,
    saves::{self, Pickle},
};

#[pyclass(module = "reihe._reihe")]
pub struct NativeBatch(Batch);

#[pymethods]
impl NativeBatch {
    #[new]
    fn new(
        py: Python,
        rules: Rules,
        games: i64,
        starts: Option<Vec<Board>>,
        threads: i64,
    ) -> PyResult<Self> {
        let (games, threads) = (count("games", games)?, count("threads", threads)?);
        let starts = gomoku::starts(rules, starts)?;
        let batch = py.detach(|| Batch::with_starts(starts, games));
        Ok(Self(batch.map_err(raise::<Error>)?.threads(threads)))
    }

    /// Plays the actions, or without any starts all games again.
    #[expect(clippy::too_many_arguments, reason = "one for each array")]
    fn step(
        &mut self,
        py: Python,
        actions: Option<PyReadonlyArray1<i64>>,
        finals: Option<Object>,
        planes: Planes,
        mut masks: Out<bool>,
        mut rewards: Out<f32>,
        mut ends: Out<bool>,
    ) -> PyResult<()> {
        let actions = actions.as_ref().map(|it| it.as_slice()).transpose()?;
        let stepped = with_slice!(planes => {
            let mut finals = finals.map(|it| it.extract::<Out<_>>()).transpose()?;
            let finals = finals.as_mut().map(|it| it.as_slice_mut()).transpose()?;
            let mut out = Buffers {
                planes,
                masks: masks.as_slice_mut()?,
                rewards: rewards.as_slice_mut()?,
                ends: ends.as_slice_mut()?,
            };
            py.detach(|| match (actions, finals) {
                (Some(actions), None) => self.0.step(actions, &mut out),
                (Some(actions), Some(finals)) => self.0.step_with_final_planes(actions, &mut out, finals),
                (None, _) => self.0.reset(&mut out),
            })
        });
        stepped.map_err(raise::<MoveError>)
    }

    fn random_actions<'py>(&self, py: Python<'py>, seed: u64) -> Bound<'py, PyArray1<i64>> {
        let (games, rules, mut random) = (self.0.games(), self.0.rules(), Random::new(seed));
        let mut action = |game| rules.action_of(random.choose(game)?);
        let actions = games.iter().map(|game| action(game).unwrap_or(0) as i64);
        PyArray1::from_vec(py, py.detach(|| actions.collect()))
    }

    fn to_move<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_iter(py, self.0.games().iter().map(reihe::Gomoku::naechster))
    }

    fn game<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Option<Object<'py>>> {
        self.0
            .games()
            .get(index)
            .map(|game| wrap(py, game.clone()))
            .transpose()
    }

    #[staticmethod]
    fn load(save: &[u8]) -> PyResult<Self> {
        saves::from_compact(save).map(Self)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Pickle<'py, Vec<u8>> {
        saves::compact_pickle(this, &this.try_borrow()?.0)
    }
}
