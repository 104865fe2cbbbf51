//! What `reihe.GuidedSearch` and `reihe.SelfPlay` run on.

use numpy::{Element, PyArray1, PyReadonlyArrayDyn};
use pyo3::{IntoPyObjectExt, exceptions::PyTypeError, prelude::*, types::PyDict};
use reihe::{
    Learnable, Sample, Symmetry,
    ai::guided::{Choice, GuidedSearch, SelfPlay, Settings},
};

use crate::{
    arrays::{Out, Planes, with_slice},
    errors::{Error, EvaluationError, RulesError, raise},
    gomoku::{self, Board},
    numbers::{count, pair},
    results::{self, Object},
    rules::Rules,
    saves::{self, Pickle},
};

type Numbers<'py> = PyReadonlyArrayDyn<'py, f32>;

fn changed(mut settings: Settings, changes: &Bound<PyDict>) -> PyResult<Settings> {
    for (name, value) in changes {
        let name = name.extract()?;
        if let Err(error) = change(&mut settings, name, &value) {
            error.add_note(value.py(), format!("while processing '{name}'"))?;
            return Err(error);
        }
    }
    Ok(settings)
}

fn change(settings: &mut Settings, name: &str, value: &Object) -> PyResult<()> {
    let size = || count(name, value.extract()?);
    let size_or_none = || (!value.is_none()).then(size).transpose();
    match name {
        "exploration" => settings.exploration = value.extract()?,
        "noise" => settings.noise = value.extract()?,
        "noise_alpha" => settings.noise_alpha = value.extract()?,
        "temperature" => settings.temperature = value.extract()?,
        "temperature_moves" => settings.temperature_moves = size_or_none()?,
        "gumbel" => settings.gumbel = size_or_none()?,
        "reuse" => settings.reuse = value.extract()?,
        "memory" => settings.memory = size()?,
        "threads" => settings.threads = size()?,
        "seed" => settings.seed = value.extract()?,
        _ => return Err(PyTypeError::new_err(format!("there is no setting {name}"))),
    }
    Ok(())
}

fn write_leaves(
    py: Python,
    search: &GuidedSearch,
    planes: Planes,
    mut masks: Out<bool>,
) -> PyResult<()> {
    let masks = masks.as_slice_mut()?;
    with_slice!(planes => py.detach(|| search.write_leaves(planes, masks))).map_err(raise::<Error>)
}

#[pyclass(module = "reihe._reihe")]
pub struct NativeGuidedSearch {
    search: GuidedSearch,
    games: usize,
}

#[pymethods]
impl NativeGuidedSearch {
    #[new]
    fn new(rules: Rules, simulations: i64, settings: &Bound<PyDict>) -> PyResult<Self> {
        let defaults = Settings::for_play(count("simulations", simulations)?);
        let search = GuidedSearch::new(rules.0, changed(defaults, settings)?);
        let search = search.map_err(raise::<Error>)?;
        Ok(Self { search, games: 0 })
    }

    fn start(&mut self, py: Python, games: Vec<Board>) -> PyResult<()> {
        let started = py.detach(|| self.search.start(games.iter().map(|game| &game.0)));
        started.map_err(|error| match error {
            reihe::ai::guided::GuidedError::OtherRules { .. } => raise::<RulesError>(error),
            _ => raise::<Error>(error),
        })?;
        self.games = games.len();
        Ok(())
    }

    fn clear(&mut self) {
        self.search.clear();
    }

    fn waiting(&self) -> usize {
        self.search.leaves().len()
    }

    fn write_leaves(&self, py: Python, planes: Planes, masks: Out<bool>) -> PyResult<()> {
        write_leaves(py, &self.search, planes, masks)
    }

    fn answer(&mut self, py: Python, logits: Numbers, values: Numbers) -> PyResult<()> {
        let (logits, values) = (logits.as_slice()?, values.as_slice()?);
        (py.detach(|| self.search.answer(logits, values))).map_err(raise::<EvaluationError>)
    }

    fn choices<'py>(&self, py: Python<'py>) -> PyResult<Vec<Option<Object<'py>>>> {
        let convert = |it: &Choice| {
            let (best, action) = (pair(it.best), self.search.rules().action_of(it.best));
            let policy = PyArray1::from_slice(py, &it.policy);
            let visits = PyArray1::from_slice(py, &it.visits);
            results::make(
                py,
                "Choice",
                (best, action, policy, visits, it.value, it.is_proven),
            )
        };
        let choices = (0..self.games).map(|game| self.search.choice(game).map(convert));
        choices.map(Option::transpose).collect()
    }

    #[staticmethod]
    fn load(save: &[u8]) -> PyResult<Self> {
        saves::from_compact(save).map(|(search, games)| Self { search, games })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Pickle<'py, Vec<u8>> {
        let Self { search, games } = &*this.try_borrow()?;
        saves::compact_pickle(this, &(search, games))
    }
}

#[pyclass(module = "reihe._reihe")]
pub struct NativeSelfPlay(SelfPlay);

#[pymethods]
impl NativeSelfPlay {
    #[new]
    fn new(
        rules: Rules,
        games: i64,
        simulations: i64,
        starts: Option<Vec<Board>>,
        settings: &Bound<PyDict>,
    ) -> PyResult<Self> {
        let defaults = Settings::for_self_play(count("simulations", simulations)?);
        let (py, games) = (settings.py(), count("games", games)?);
        let (starts, settings) = (gomoku::starts(rules, starts)?, changed(defaults, settings)?);
        let play = py.detach(|| SelfPlay::with_starts(starts, games, settings));
        play.map(Self).map_err(raise::<Error>)
    }

    fn waiting(&self) -> usize {
        self.0.search().leaves().len()
    }

    fn write_leaves(&self, py: Python, planes: Planes, masks: Out<bool>) -> PyResult<()> {
        write_leaves(py, self.0.search(), planes, masks)
    }

    fn answer(&mut self, py: Python, logits: Numbers, values: Numbers) -> PyResult<()> {
        let (logits, values) = (logits.as_slice()?, values.as_slice()?);
        (py.detach(|| self.0.answer(logits, values))).map_err(raise::<EvaluationError>)
    }

    fn finished_games(&self) -> usize {
        self.0.finished_games()
    }

    /// The flat arrays of `reihe.Samples`, with each sample in so many symmetries.
    fn take_samples<'py>(
        &mut self,
        py: Python<'py>,
        symmetries: usize,
        as_bytes: bool,
    ) -> PyResult<Object<'py>> {
        let all = self.0.search().rules().symmetries();
        let (samples, symmetries) = (
            py.detach(|| self.0.take_samples()),
            &all[..symmetries.min(all.len())],
        );
        match as_bytes {
            true => columns::<u8>(py, &samples, symmetries),
            false => columns::<f32>(py, &samples, symmetries),
        }
    }

    #[staticmethod]
    fn load(save: &[u8]) -> PyResult<Self> {
        saves::from_compact(save).map(Self)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Pickle<'py, Vec<u8>> {
        saves::compact_pickle(this, &this.try_borrow()?.0)
    }
}

fn columns<'py, T: Element + From<u8> + Clone>(
    py: Python<'py>,
    samples: &[Sample],
    symmetries: &[Symmetry],
) -> PyResult<Object<'py>> {
    let (mut planes, mut masks, mut policies, mut values) = (vec![], vec![], vec![], vec![]);
    let mut numbers = Vec::new();
    let mut push = |image: Sample| {
        let (game, planes_start, mask_start) = (&image.position, planes.len(), masks.len());
        planes.resize(planes_start + game.rules().planes_len(), T::from(0));
        game.encode(&mut planes[planes_start..]);
        masks.resize(mask_start + game.action_count(), false);
        game.encode_mask(&mut masks[mask_start..]);
        policies.extend_from_slice(&image.policy);
        values.extend(image.values());
        let (action, player) = (game.action_of(image.played), image.player.number());
        numbers.extend([
            action as i64,
            image.game as i64,
            image.ply as i64,
            player.into(),
        ]);
    };
    let mut images = samples
        .iter()
        .flat_map(|sample| symmetries.iter().map(|&it| sample.image(it)));
    (py.detach(|| images.try_for_each(|image| image.map(&mut push)))).map_err(raise::<Error>)?;
    let floats = |it| PyArray1::<f32>::from_vec(py, it);
    let (planes, masks) = (
        PyArray1::from_vec(py, planes),
        PyArray1::from_vec(py, masks),
    );
    (
        planes,
        masks,
        floats(policies),
        floats(values),
        PyArray1::from_vec(py, numbers),
    )
        .into_bound_py_any(py)
}
