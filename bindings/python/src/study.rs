//! `reihe.Study`

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use pyo3::prelude::*;
use reihe::{
    AnyGame, Cell,
    ai::Playable,
    record::{Annotation, Diagram, Format, Mark, Node, Tree},
    study::{self, FileError},
};

use crate::{
    errors::{Error, MoveError, RecordError, RulesError, choose, os_error, parse, raise},
    game::{self, game_of, move_of, refusal, wrap},
    limits::{ANALYSIS_NODES, Keywords, Limits, Resumable},
    numbers::{self, count},
    prover::find_win,
    records::{Record, info_of, open_error, options, read_content, tree_of},
    results::{self, Object},
    rules::Rules,
    saves::{self, Pickle},
};

const MARKS: [(&str, Mark); 4] = [
    ("cross", Mark::Cross),
    ("circle", Mark::Circle),
    ("square", Mark::Square),
    ("triangle", Mark::Triangle),
];
const SIGNS: [(&str, Annotation); 6] = [
    ("!!", Annotation::VeryGood),
    ("!", Annotation::Good),
    ("!?", Annotation::Interesting),
    ("?!", Annotation::Doubtful),
    ("?", Annotation::Bad),
    ("??", Annotation::VeryBad),
];

/// All games of a file with their variations, a place in one of them, edits with undo, and what the
/// computer has found. It begins with a game, a record, a match's round or a game's name.
///
/// It gives moves and cells by their names. A pickle holds all but the undo and the analyses.
#[pyclass(module = "reihe")]
pub struct Study(study::Study);

fn file_error(error: FileError, path: &Path) -> PyErr {
    match error {
        FileError::Io(error) => os_error(error, path),
        FileError::Open(error) => open_error(error, path),
        _ => raise::<RecordError>(error),
    }
}

fn warn(py: Python, omissions: Vec<String>) -> PyResult<()> {
    let warn = py.import("warnings")?.getattr("warn")?;
    omissions
        .into_iter()
        .try_for_each(|it| warn.call1((it,)).map(drop))
}

impl Study {
    fn node(&self) -> Node<'_> {
        self.0.cursor().node()
    }

    fn grid(&self) -> reihe::Rules {
        self.0.cursor().tree().rules()
    }

    fn cell(&self, name: &str) -> PyResult<Cell> {
        self.grid().parse_cell(name).map_err(raise::<MoveError>)
    }
}

#[pymethods]
impl Study {
    #[new]
    fn new(game: Object) -> PyResult<Self> {
        let tree = match game.extract::<&str>() {
            Ok(_) => Tree::from(&game_of(&game)?),
            Err(_) => tree_of(&game)?,
        };
        Ok(Self(study::Study::new(tree)))
    }

    /// All games of a file, which tells its format, rules and encoding unless you do.
    #[staticmethod]
    #[pyo3(signature = (path, *, format = None, rules = None, encoding = None))]
    fn open(
        py: Python,
        path: PathBuf,
        format: Option<&str>,
        rules: Option<Rules>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let options = options(format, rules, encoding)?;
        let study = py.detach(|| study::Study::open_with(&path, options, usize::MAX));
        study.map(Self).map_err(|error| file_error(error, &path))
    }

    /// As `open`, of a file's text or bytes.
    #[staticmethod]
    #[pyo3(signature = (content, *, format = None, rules = None, encoding = None))]
    fn read(
        content: Object,
        format: Option<&str>,
        rules: Option<Rules>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let games = read_content(&content, options(format, rules, encoding)?)?;
        (study::Study::from_games(games, usize::MAX).map(Self)).map_err(raise::<RecordError>)
    }

    /// Writes all games in the format of the name's ending, and warns of what that cannot hold.
    ///
    /// The file is either as it was or complete. The one that was opened is replaced only if it loses
    /// nothing.
    fn save(&mut self, py: Python, path: PathBuf) -> PyResult<()> {
        let omissions = py.detach(|| self.0.save(&path));
        warn(py, omissions.map_err(|error| file_error(error, &path))?)
    }

    /// The content that `save` would write, by default as SGF, or for chess as PGN.
    #[pyo3(signature = (format = None))]
    fn write(&self, py: Python, format: Option<&str>) -> PyResult<Vec<u8>> {
        let format = format.map_or(Ok(self.0.best_format()), parse::<RecordError, Format>)?;
        let file = self.0.write(format).map_err(raise::<RecordError>)?;
        warn(py, file.omissions).map(|()| file.bytes)
    }

    /// Loads what `to_json`, or the crate, has saved.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        saves::from_json(text).map(Self)
    }

    /// The games, the place and the reviews in the crate's save format.
    fn to_json(&self) -> PyResult<String> {
        saves::to_json(&self.0)
    }

    /// Whether all games are as they were when the study began or was last saved.
    #[getter]
    fn is_saved(&self) -> bool {
        self.0.is_saved()
    }

    /// Where the study may differ from its file, and the present game from the one that was played.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    /// Copies of all games, with their edits.
    #[getter]
    fn records(&self) -> Vec<Record> {
        self.0.trees().cloned().map(Record).collect()
    }

    /// The index of the present game.
    #[getter]
    fn game_index(&self) -> usize {
        self.0.place().game
    }

    /// Turns to the game with this index, at the place where it was left.
    fn select_game(&mut self, index: i64) -> PyResult<()> {
        let missing =
            |study: &study::Study| format!("the games are 0 to {}", study.trees().len() - 1);
        let is_there = self.0.select_game(count("index", index)?);
        is_there
            .then_some(())
            .ok_or_else(|| Error::new_err(missing(&self.0)))
    }

    /// A copy of the position at the place.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        wrap(py, self.0.game().clone())
    }

    /// How the game has ended at the place, on the board or as the file says, or None.
    #[getter]
    fn outcome(&self) -> Option<String> {
        Some(self.0.outcome()?.to_string())
    }

    /// The moves of the line on show, with None for a node without one. The first `depth` are played.
    #[getter]
    fn line(&self) -> Vec<Option<String>> {
        self.0.line().map(Node::move_name).collect()
    }

    /// How many nodes lead to the place.
    #[getter]
    fn depth(&self) -> usize {
        self.0.cursor().depth()
    }

    /// The moves that may follow the place, the main one first.
    #[getter]
    fn variations(&self) -> Vec<Option<String>> {
        self.node().children().map(Node::move_name).collect()
    }

    /// The way from the root to the place: at each node, which of its `variations` it takes.
    #[getter]
    fn route(&self) -> Vec<usize> {
        self.0.route()
    }

    /// Goes to the end of a `route`, and says whether the game has it.
    fn follow(&mut self, route: Vec<usize>) -> bool {
        self.0.follow(&route)
    }

    /// Goes one node along the line, and says whether there is one.
    fn forward(&mut self) -> bool {
        self.0.forward()
    }

    /// Goes one node back, and says whether there is one. The line stays.
    fn back(&mut self) -> bool {
        self.0.back()
    }

    /// Goes to the place after so many nodes of the line, or to its end.
    fn seek(&mut self, depth: i64) -> PyResult<()> {
        count("depth", depth).map(|depth| self.0.seek(depth))
    }

    /// Goes to the variation so many places below the last move, and says whether there is one.
    fn switch_variation(&mut self, by: isize) -> bool {
        self.0.switch_variation(by)
    }

    /// Shows the main line again, at the branch point or before it.
    fn leave_variation(&mut self) {
        self.0.leave_variation();
    }

    /// Goes on with a move, or in Renju with "pass". A new one is added as the last variation.
    fn play(&mut self, r#move: &Object) -> PyResult<()> {
        if let Ok(name) = r#move.extract() {
            return self.0.play_named(name).map_err(raise::<MoveError>);
        }
        let played = self.0.play(move_of(self.0.game(), r#move)?);
        played.map_err(|error| refusal(self.0.game(), r#move, error))
    }

    /// Goes on with a text of moves such as "h8 i9", as one edit.
    fn play_moves(&mut self, moves: &str) -> PyResult<()> {
        self.0.play_moves(moves).map_err(raise::<MoveError>)
    }

    /// Makes the line on show the main line.
    fn promote(&mut self) {
        self.0.promote();
    }

    /// Removes the last move with all that follows it, and says whether there is one.
    fn cut(&mut self) -> bool {
        self.0.cut()
    }

    /// Takes back the last edit of any game and goes to its place. It says whether there was one.
    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// Makes the last edit that was taken back again, and says whether there was one.
    fn redo(&mut self) -> bool {
        self.0.redo()
    }

    /// The comment at the place, or None. It can be set.
    #[getter]
    fn comment(&self) -> Option<&str> {
        self.node().comment()
    }

    #[setter]
    fn set_comment(&mut self, text: Option<&str>) {
        self.0.edit(|cursor| cursor.set_comment(text.unwrap_or("")));
    }

    /// The sign of the last move, such as "!" or "?!", or None. It can be set.
    #[getter]
    fn annotation(&self) -> Option<String> {
        Some(self.node().annotation()?.to_string())
    }

    #[setter]
    fn set_annotation(&mut self, sign: Option<&str>) -> PyResult<()> {
        let sign = sign.map(|it| choose("sign", it, &SIGNS)).transpose()?;
        self.0.edit(|cursor| cursor.set_annotation(sign));
        Ok(())
    }

    /// The marks at the place, by their cells.
    #[getter]
    fn marks(&self) -> BTreeMap<String, &str> {
        let name = |(cell, mark)| {
            Some((
                self.grid().cell_name(cell),
                MARKS.iter().find(|it| it.1 == mark)?.0,
            ))
        };
        self.node().marks().into_iter().filter_map(name).collect()
    }

    /// Puts a "cross", "circle", "square" or "triangle" on a cell, or with None takes it off.
    fn set_mark(&mut self, cell: &str, mark: Option<&str>) -> PyResult<()> {
        let (cell, mark) = (
            self.cell(cell)?,
            mark.map(|it| choose("mark", it, &MARKS)).transpose()?,
        );
        (self.0.edit(|cursor| cursor.set_mark(cell, mark))).map_err(raise::<MoveError>)
    }

    /// The labels at the place, by their cells.
    #[getter]
    fn labels(&self) -> BTreeMap<String, &str> {
        (self
            .node()
            .labels()
            .map(|(cell, text)| (self.grid().cell_name(cell), text)))
        .collect()
    }

    /// Puts a text on a cell. A blank one is none.
    fn set_label(&mut self, cell: &str, text: &str) -> PyResult<()> {
        let cell = self.cell(cell)?;
        (self.0.edit(|cursor| cursor.set_label(cell, text))).map_err(raise::<MoveError>)
    }

    /// Sets a player's stone up on a cell, or with None takes one off.
    fn set_stone(&mut self, cell: &str, player: Option<i64>) -> PyResult<()> {
        let (cell, player) = (self.cell(cell)?, player.map(numbers::player).transpose()?);
        self.0.set_stone(cell, player).map_err(raise::<Error>)
    }

    /// Gives the move to a player, as part of a set-up.
    fn set_to_move(&mut self, player: i64) -> PyResult<()> {
        (self.0.set_to_move(numbers::player(player)?)).map_err(raise::<Error>)
    }

    /// The game's "result", "title", "event", "round", "date", "place" or "remark", or a player's
    /// "name" or "rank".
    #[pyo3(signature = (what, player = None))]
    fn info(&self, what: &str, player: Option<i64>) -> PyResult<Option<&str>> {
        let info = info_of(what, player.map(numbers::player).transpose()?)?;
        Ok(self.0.cursor().tree().info(info))
    }

    /// Sets what `info` gives. A blank text is none.
    #[pyo3(signature = (what, text, player = None))]
    fn set_info(&mut self, what: &str, text: &str, player: Option<i64>) -> PyResult<()> {
        let info = info_of(what, player.map(numbers::player).transpose()?)?;
        self.0.edit(|cursor| cursor.set_info(info, text));
        Ok(())
    }

    /// Searches the best lines at the place as `Analyser` does, and gives its deepest `analysis`.
    #[pyo3(signature = (lines = 1, *, progress = None, **limits))]
    fn analyse<'py>(
        &mut self,
        py: Python<'py>,
        lines: i64,
        progress: Option<Object>,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let (lines, limits) = (count("lines", lines)?, Limits::new(limits, ANALYSIS_NODES)?);
        let analysis = limits.follow(py, progress, None, |it| {
            Ok(self.0.analyse(lines, it).clone())
        })?;
        analysis.to_python(py, None)
    }

    /// The best lines that have been found at the place, or None.
    #[getter]
    fn analysis<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0
            .analysis()
            .map(|it| it.to_python(py, None))
            .transpose()
    }

    /// Reviews the present game's main line, alike on every machine unless `seconds` limit each move.
    ///
    /// Unless it is cancelled, it writes its verdicts and the better lines into the game as one edit,
    /// in place of an earlier review's.
    #[pyo3(signature = (*, progress = None, **limits))]
    fn review<'py>(
        &mut self,
        py: Python<'py>,
        progress: Option<Object>,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let limits = Limits::new(limits, self.0.game().review_nodes())?;
        let review = limits.review(py, progress, None, self.0.reviewer())?;
        if review.remaining() == 0 {
            self.0.keep_assessment(self.game_index(), review.clone());
            self.0.annotate();
        }
        results::review(py, &review, None)
    }

    /// The review of the present game, or None.
    #[getter]
    fn assessment<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0
            .assessment()
            .map(|it| results::review(py, it, None))
            .transpose()
    }

    /// As `reihe.prove` at the place. A proof is added as variations, in one edit.
    #[pyo3(signature = (kind = "any", *, progress = None, **limits))]
    fn prove<'py>(
        &mut self,
        py: Python<'py>,
        kind: &str,
        progress: Option<Object>,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let refusal =
            || RulesError::new_err(format!("the prover does not take {}", self.0.game().name()));
        let report = find_win(
            py,
            self.0.game().board().ok_or_else(refusal)?,
            kind,
            (progress, None),
            limits,
        )?;
        if let Some(proof) = report.proof() {
            self.0.merge(&Tree::from(proof));
        }
        report.to_python(py, None)
    }

    /// A picture of the place. That of a row game has its marks and labels.
    fn to_svg(&self) -> String {
        match self.0.game() {
            AnyGame::Rows(_) => Diagram::from(self.0.cursor()).to_string(),
            other => game::svg(other),
        }
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn __repr__(&self) -> String {
        let (index, games) = (self.game_index(), self.0.trees().len());
        format!(
            "<Study, game {} of {games}, {}>",
            index + 1,
            self.0.headline()
        )
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Pickle<'py> {
        saves::pickle(this, &this.try_borrow()?.0)
    }
}
