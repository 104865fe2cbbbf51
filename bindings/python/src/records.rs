//! `reihe.Record`, and what `reihe.records` and `reihe.explorer` run on.

use std::{
    fs::File,
    io::{Cursor as Bytes, Read},
    path::{Path, PathBuf},
};

use pyo3::{IntoPyObjectExt, prelude::*};
use reihe::{
    Player,
    files::{self, Games, OpenError, Options},
    record::{
        self, Cursor, Diagram, Explorer, ExplorerBuilder, Format, GameKind, Info, Tree, Writer,
    },
    study::Study,
};

use crate::{
    errors::{RecordError, choose, os_error, parse, raise},
    game::{self, Game, wrap},
    numbers::pairs,
    play::Match,
    results::{self, Object},
    rules::Rules,
    saves::Pickle,
};

/// A game as a file tells it, here made of a game or a match's round, with the players' names and a
/// result such as "B+R".
///
/// One that is read keeps its variations and comments, which a `Study` shows. Its moves need not be
/// legal.
#[pyclass(module = "reihe", frozen, eq)]
#[derive(PartialEq)]
pub struct Record(pub Tree);

/// The tree of a record, a match or a game.
pub fn tree_of(game: &Object) -> PyResult<Tree> {
    match (game.cast::<Record>(), game.cast::<Match>()) {
        (Ok(record), _) => Ok(record.get().0.clone()),
        (_, Ok(table)) => Ok(Tree::from(&table.try_borrow()?.0)),
        _ => Ok(Tree::from(&game.extract::<PyRef<Game>>()?.0)),
    }
}

pub fn info_of(name: &str, player: Option<Player>) -> PyResult<Info> {
    match player {
        Some(player) => choose(
            "information on a player",
            name,
            &[("name", Info::Name(player)), ("rank", Info::Rank(player))],
        ),
        None => {
            let all = [
                ("result", Info::Result),
                ("title", Info::Title),
                ("event", Info::Event),
                ("round", Info::Round),
                ("date", Info::Date),
                ("place", Info::Place),
                ("remark", Info::Remark),
            ];
            choose("information on a game", name, &all)
        }
    }
}

impl Record {
    fn main_line(&self) -> Option<record::Record> {
        self.rules().map(|_| (&self.0).into())
    }
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, *, names = None, result = None))]
    fn new(
        game: Object,
        names: Option<Vec<Option<String>>>,
        result: Option<&str>,
    ) -> PyResult<Self> {
        let (mut tree, names) = (tree_of(&game)?, names.unwrap_or_default());
        let players = tree.rules().players();
        if names.len() > players {
            let message = format!("{} names are too many for {players} players", names.len());
            return Err(RecordError::new_err(message));
        }
        for (player, name) in Player::all(players).zip(names) {
            tree.set_info(Info::Name(player), &name.unwrap_or_default());
        }
        if let Some(result) = result {
            tree.set_info(Info::Result, result);
        }
        Ok(Self(tree))
    }

    /// The rules under which it is replayed, or None for chess.
    #[getter]
    fn rules(&self) -> Option<Rules> {
        matches!(self.0.kind(), GameKind::Rows(_)).then(|| Rules(self.0.rules()))
    }

    /// The moves of the main line, legal or not: the cells of a row game's stones, or else names.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self.main_line() {
            Some(line) => pairs(line.moves()).into_bound_py_any(py),
            None => self.move_names().into_bound_py_any(py),
        }
    }

    /// Their names, with each "pass" in its place.
    #[getter]
    fn move_names(&self) -> Vec<String> {
        Vec::from_iter(self.0.main_line().filter_map(|node| node.move_name()))
    }

    /// Each player's name, or None.
    #[getter]
    fn names(&self) -> Vec<Option<&str>> {
        let players = Player::all(self.0.rules().players());
        players.map(|it| self.0.info(Info::Name(it))).collect()
    }

    /// The result as the file states it, such as "B+R". It may contradict the moves.
    #[getter]
    fn result(&self) -> Option<&str> {
        self.0.info(Info::Result)
    }

    /// The game after its moves. An illegal one is an error, or unless `strict` ends the game there.
    #[pyo3(signature = (*, strict = true))]
    fn replay<'py>(&self, py: Python<'py>, strict: bool) -> PyResult<Object<'py>> {
        match self.main_line().map(|line| line.replay()) {
            Some(replay) => match replay.error() {
                Some(error) if strict => Err(raise::<RecordError>(error)),
                _ => wrap(py, replay.into_game()),
            },
            None => wrap(py, self.0.position(None).map_err(raise::<RecordError>)?),
        }
    }

    /// The game with its opening procedure, if the record tells that and all its decisions.
    fn contest<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0.contest().map(|it| wrap(py, it)).transpose()
    }

    /// A diagram with numbered stones, or the last position of chess.
    fn to_svg(&self) -> PyResult<String> {
        Ok(match self.main_line() {
            Some(line) => Diagram::from(&line).to_string(),
            None => game::svg(&self.0.position(None).map_err(raise::<RecordError>)?),
        })
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.to_svg()
    }

    fn __repr__(&self) -> String {
        let game = self.rules().map_or("chess".into(), |it| it.0.to_string());
        format!("<Record {game}, {} moves>", self.move_names().len())
    }

    /// Pickles name this. Those of chess and of very large boards are in other formats.
    #[staticmethod]
    fn _from_sgf(content: &[u8]) -> PyResult<Option<Self>> {
        let mut games = files::open_any("", content).map_err(raise::<RecordError>)?;
        Ok(games
            .next()
            .transpose()
            .map_err(raise::<RecordError>)?
            .map(Self))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickle<'py, Vec<u8>> {
        let study = Study::new(self.0.clone());
        let file = study
            .write(study.best_format())
            .map_err(raise::<RecordError>)?;
        if !file.has_all_edits {
            return Err(RecordError::new_err(file.omissions.join(". ")));
        }
        Ok((py.get_type::<Self>().getattr("_from_sgf")?, (file.bytes,)))
    }
}

pub type Reader = Games<Box<dyn Read + Send + Sync>>;

pub fn options(
    format: Option<&str>,
    rules: Option<Rules>,
    encoding: Option<&str>,
) -> PyResult<Options> {
    Ok((Options::new().rules(rules.map(|it| it.0)))
        .format(format.map(parse::<RecordError, Format>).transpose()?)
        .encoding(
            encoding
                .map(parse::<RecordError, reihe::encoding::Encoding>)
                .transpose()?,
        ))
}

/// The games in a file's text or bytes.
pub fn read_content(content: &Object, mut options: Options) -> PyResult<Reader> {
    let bytes = match content.extract::<&str>() {
        Ok(text) => {
            options = options.encoding(parse::<RecordError, reihe::encoding::Encoding>("utf-8")?);
            text.as_bytes()
        }
        Err(_) => content.extract()?,
    };
    let file: Box<dyn Read + Send + Sync> = Box::new(Bytes::new(bytes.to_vec()));
    options.open_any("", file).map_err(raise::<RecordError>)
}

pub fn open_error(error: OpenError, path: &Path) -> PyErr {
    match error {
        OpenError::Io(error) => os_error(error, path),
        _ => raise::<RecordError>(error),
    }
}

/// The games of a file, or of its content. After a bad game it goes on with the next.
#[pyclass(module = "reihe._reihe")]
pub struct NativeReader(Reader);

#[pymethods]
impl NativeReader {
    #[new]
    fn new(
        path: PathBuf,
        content: Option<Object>,
        format: Option<&str>,
        rules: Option<Rules>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let options = options(format, rules, encoding)?;
        if let Some(content) = content {
            return read_content(&content, options).map(Self);
        }
        let file = File::open(&path).map_err(|error| os_error(error, &path))?;
        let games = options.open_any(&path.to_string_lossy(), Box::new(file) as _);
        games.map(Self).map_err(|error| open_error(error, &path))
    }

    fn next(&mut self, py: Python) -> PyResult<Option<Record>> {
        let tree = py.detach(|| self.0.next()).transpose();
        Ok(tree.map_err(raise::<RecordError>)?.map(Record))
    }

    fn decoding_error(&self) -> Option<String> {
        Some(self.0.misfit()?.to_string())
    }
}

/// The content in a format, or else in that of the file's name, and what it has no room for.
#[pyfunction]
pub fn native_write(
    py: Python,
    games: Vec<Object>,
    format: Option<&str>,
    file_name: &str,
    encoding: Option<&str>,
) -> PyResult<(Vec<u8>, Vec<String>)> {
    let format = format.map(parse::<RecordError, _>).transpose()?;
    let unknown = || format!("the ending of {file_name:?} shows no format, so name one");
    let format = format.or_else(|| Format::from_file_name(file_name));
    let mut writer = Writer::new(format.ok_or_else(|| RecordError::new_err(unknown()))?);
    if let Some(encoding) = encoding {
        writer =
            (writer.encoding(parse::<RecordError, _>(encoding)?)).map_err(raise::<RecordError>)?;
    }
    let trees = games.iter().map(tree_of).collect::<PyResult<Vec<_>>>()?;
    let written = py
        .detach(|| writer.write_all(&trees))
        .map_err(raise::<RecordError>)?;
    let losses = written.losses.iter().map(ToString::to_string);
    Ok((written.bytes, losses.collect()))
}

#[pyfunction]
pub fn native_save(py: Python, path: PathBuf, content: &[u8]) -> PyResult<()> {
    py.detach(|| files::save(&path, content))
        .map_err(|error| os_error(error, &path))
}

#[pyclass(module = "reihe._reihe", frozen)]
pub struct NativeExplorer(Explorer);

#[pymethods]
impl NativeExplorer {
    /// Each item is a game with its file's name and its number there.
    #[new]
    fn new(games: Object) -> PyResult<Self> {
        let mut builder = ExplorerBuilder::new();
        for item in games.try_iter()? {
            let (game, file, number): (Object, String, usize) = item?.extract()?;
            builder.add(Cursor::any(tree_of(&game)?), &file, number);
        }
        Ok(Self(games.py().detach(|| builder.build())))
    }

    fn explore<'py>(&self, game: &Object<'py>) -> PyResult<Object<'py>> {
        let mut place = Cursor::any(tree_of(game)?);
        place.fast_forward();
        results::plain(game.py(), &self.0.explore(&place))
    }
}
