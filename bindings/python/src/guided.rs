//! What `reihe.GuidedSearch` and `reihe.SelfPlay` run on.

use numpy::PyReadonlyArrayDyn;
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};
use reihe::{
    Game, Sample, Symmetry,
    ai::guided::{GuidedSearch, SelfPlay, Settings},
};

use crate::{
    arrays::{Out, Planes, with_slice},
    errors::{Error, EvaluationError, RulesError, raise},
    gomoku::Gomoku,
    numbers::count,
    results::{self, Object},
    rules::Rules,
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

    fn start(&mut self, py: Python, games: Vec<Gomoku>) -> PyResult<()> {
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
        let convert = |choice| results::choice(py, choice, self.search.rules());
        let choices = (0..self.games).map(|game| self.search.choice(game).map(convert));
        choices.map(Option::transpose).collect()
    }
}

#[pyclass(module = "reihe._reihe")]
pub struct NativeSelfPlay {
    play: SelfPlay,
    /// Taken from `play`, and not yet written.
    samples: Vec<Sample>,
}

#[pymethods]
impl NativeSelfPlay {
    #[new]
    fn new(rules: Rules, games: i64, simulations: i64, settings: &Bound<PyDict>) -> PyResult<Self> {
        let defaults = Settings::for_self_play(count("simulations", simulations)?);
        let (py, games) = (settings.py(), count("games", games)?);
        let settings = changed(defaults, settings)?;
        let play = py.detach(|| SelfPlay::new(rules.0, games, settings));
        Ok(Self {
            play: play.map_err(raise::<Error>)?,
            samples: Vec::new(),
        })
    }

    fn waiting(&self) -> usize {
        self.play.search().leaves().len()
    }

    fn write_leaves(&self, py: Python, planes: Planes, masks: Out<bool>) -> PyResult<()> {
        write_leaves(py, self.play.search(), planes, masks)
    }

    fn answer(&mut self, py: Python, logits: Numbers, values: Numbers) -> PyResult<()> {
        let (logits, values) = (logits.as_slice()?, values.as_slice()?);
        (py.detach(|| self.play.answer(logits, values))).map_err(raise::<EvaluationError>)
    }

    fn finished_games(&self) -> usize {
        self.play.finished_games()
    }

    /// Takes the samples of the finished games, and gives the number that `write_samples` writes.
    fn gather_samples(&mut self) -> usize {
        self.samples.append(&mut self.play.take_samples());
        self.samples.len()
    }

    /// Writes each sample in so many symmetries. If Ctrl-C stops it, the samples are kept.
    #[expect(clippy::too_many_arguments, reason = "one for each array")]
    fn write_samples(
        &mut self,
        py: Python,
        symmetries: usize,
        planes: Planes,
        mut masks: Out<bool>,
        mut policies: Out<f32>,
        mut values: Out<f32>,
        mut actions: Out<i64>,
    ) -> PyResult<()> {
        const SAMPLES_PER_LOOK: usize = 4096;
        let rules = self.play.search().rules();
        let symmetries = &rules.symmetries()[..symmetries.min(rules.symmetries().len())];
        with_slice!(planes => {
            let mut rows = Rows {
                planes,
                masks: masks.as_slice_mut()?,
                policies: policies.as_slice_mut()?,
                values: values.as_slice_mut()?,
                actions: actions.as_slice_mut()?,
            };
            for samples in self.samples.chunks(SAMPLES_PER_LOOK) {
                let push = |sample| symmetries.iter().try_for_each(|&it| rows.push(sample, it));
                let written = py.detach(|| samples.iter().try_for_each(push));
                written.ok_or_else(|| Error::new_err("the arrays are too short"))?;
                py.check_signals()?;
            }
        });
        self.samples = Vec::new();
        Ok(())
    }
}

/// What is still to be written of the arrays of samples.
struct Rows<'a, T> {
    planes: &'a mut [T],
    masks: &'a mut [bool],
    policies: &'a mut [f32],
    values: &'a mut [f32],
    actions: &'a mut [i64],
}

impl<T: From<u8> + Clone> Rows<'_, T> {
    fn push(&mut self, sample: &Sample, symmetry: Symmetry) -> Option<()> {
        let image = sample.image(symmetry).ok()?;
        let (game, rules) = (&image.position, image.position.rules());
        let planes = self.planes.split_off_mut(..rules.planes_len())?;
        game.write_planes(game.to_move(), planes).ok()?;
        let mask = self.masks.split_off_mut(..rules.action_count())?;
        game.write_legal_mask(mask).ok()?;
        (self.policies.split_off_mut(..rules.action_count())?).copy_from_slice(&image.policy);
        for value in image.values() {
            *self.values.split_off_first_mut()? = value;
        }
        *self.actions.split_off_first_mut()? = rules.action_of(image.played)? as i64;
        Some(())
    }
}
