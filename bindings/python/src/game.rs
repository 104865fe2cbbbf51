//! `reihe.Game`, and its kinds `Contest` and `Chess`.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{IntoPyObjectExt, exceptions::PyTypeError, prelude::*, types::PyType};
use reihe::{
    AnyGame, AnyMove, AnyMoveError, Game as _, Notation, chess,
    record::{Diagram, Record, Tree},
    tournament,
};
use resvg::{tiny_skia, usvg};

use crate::{
    errors::{Error, MoveError, RulesError, parse, raise},
    gomoku::{Gomoku, cell_of},
    numbers::{self, Pair, pair, pairs},
    results::Object,
    rules::Rules,
    saves::{self, Pickle},
};

const MOST_PIXELS: u32 = 8192;

/// What `Gomoku`, `Contest` and `Chess` share. Players count from 1.
///
/// Every game takes a move by its name. A `Gomoku` gives its moves as cells, and the others as names.
/// Two games are equal if they have the same rules, start and moves.
#[pyclass(module = "reihe", subclass, eq)]
#[derive(PartialEq)]
pub struct Game(pub AnyGame);

/// An object of the class that fits the game.
pub fn wrap(py: Python<'_>, game: impl Into<AnyGame>) -> PyResult<Object<'_>> {
    let base = |game| PyClassInitializer::from(Game(game));
    Ok(match game.into() {
        game @ AnyGame::Rows(_) => Bound::new(py, base(game).add_subclass(Gomoku))?.into_any(),
        game @ AnyGame::Contest(_) => Bound::new(py, base(game).add_subclass(Contest))?.into_any(),
        game => Bound::new(py, base(game).add_subclass(Chess))?.into_any(),
    })
}

/// A copy of a game, or a new one of this name.
pub fn game_of(game: &Object) -> PyResult<AnyGame> {
    match game.extract::<&str>() {
        Ok(name) => parse::<RulesError, _>(name),
        Err(_) => Ok(game.extract::<PyRef<Game>>()?.0.clone()),
    }
}

/// A move that is given as a name, or on a board of stones as a cell or an action.
pub fn move_of(game: &AnyGame, mv: &Object) -> PyResult<AnyMove> {
    match (mv.extract::<&str>(), game) {
        (Ok(name), _) => game.parse_move(name).map_err(raise::<MoveError>),
        (_, AnyGame::Rows(game)) => Ok(cell_of(game, mv)?.into()),
        (_, AnyGame::Contest(game)) => Ok(game.action_at(cell_of(game.board(), mv)?).into()),
        _ => Err(PyTypeError::new_err(format!(
            "a move of chess is a name, not {mv:?}"
        ))),
    }
}

/// A move as Python gets it, given the position before it.
pub fn move_object<'py>(py: Python<'py>, game: &AnyGame, mv: AnyMove) -> PyResult<Object<'py>> {
    match mv {
        AnyMove::Cell(cell) => pair(cell).into_bound_py_any(py),
        _ => game.move_name(mv).into_bound_py_any(py),
    }
}

/// It names a cell as the caller did.
pub fn refusal(game: &AnyGame, mv: &Object, error: AnyMoveError) -> PyErr {
    MoveError::new_err(match mv.extract::<&str>() {
        Ok(_) => game.describe_refusal(error),
        Err(_) => error.to_string(),
    })
}

pub fn svg(game: &AnyGame) -> String {
    match game {
        AnyGame::Chess(game) => game.to_svg(),
        _ => Diagram::from(&Record::from(&Tree::from(game))).to_string(),
    }
}

impl Game {
    pub fn after(game: impl Into<AnyGame>, moves: Option<Object>) -> PyResult<Self> {
        let mut game = Self(game.into());
        moves.iter().try_for_each(|moves| game.play_moves(moves))?;
        Ok(game)
    }
}

#[pymethods]
impl Game {
    /// The game of a name such as "pente", "renju:soosyrv-8" or "chess", after any moves.
    #[staticmethod]
    #[pyo3(signature = (name, moves = None))]
    fn from_name<'py>(py: Python<'py>, name: &str, moves: Option<Object>) -> PyResult<Object<'py>> {
        wrap(
            py,
            Self::after(parse::<RulesError, AnyGame>(name)?, moves)?.0,
        )
    }

    /// Loads what `to_json`, or the crate, has saved.
    #[classmethod]
    fn from_json<'py>(class: &Bound<'py, PyType>, text: &str) -> PyResult<Object<'py>> {
        let py = class.py();
        if class.is_subclass_of::<Gomoku>()? {
            wrap(py, saves::from_json::<reihe::Gomoku>(text)?)
        } else if class.is_subclass_of::<Contest>()? {
            wrap(py, saves::from_json::<tournament::Contest>(text)?)
        } else if class.is_subclass_of::<Chess>()? {
            wrap(py, saves::from_json::<chess::Chess>(text)?)
        } else {
            wrap(py, saves::from_json::<AnyGame>(text)?)
        }
    }

    /// The game in the crate's save format, which every later release opens.
    fn to_json(&self) -> PyResult<String> {
        saves::to_json(&self.0)
    }

    /// Plays a name such as "h8", "^d", "swap" or "Nf3". A board of stones also takes a cell, or an
    /// action: a column under gravity, and else a cell's number in reading order.
    fn play(&mut self, r#move: &Object) -> PyResult<()> {
        let played = self.0.play(move_of(&self.0, r#move)?);
        played.map_err(|error| refusal(&self.0, r#move, error))
    }

    /// Plays all moves or none: a list of them, or a text such as "h8, i9", "4453" or "1. e4 e5".
    fn play_moves(&mut self, moves: &Object) -> PyResult<()> {
        if let Ok(list) = moves.extract::<&str>() {
            return self.0.play_moves(list).map_err(raise::<MoveError>);
        }
        let (py, mut game) = (moves.py(), Self(self.0.clone()));
        for (number, mv) in (1..).zip(moves.try_iter()?) {
            game.play(&mv?).map_err(|error| {
                let message = format!("move {number}: {}", error.value(py));
                PyErr::from_type(error.get_type(py), message)
            })?;
        }
        *self = game;
        Ok(())
    }

    /// Takes back the last move and gives it, or None if there is none.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        (self.0.undo().map(|mv| move_object(py, &self.0, mv))).transpose()
    }

    /// The moves that the player to move may make.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        (self.0.legal_moves().map(|mv| move_object(py, &self.0, mv))).collect()
    }

    /// The name of a move that is yet to be played.
    fn move_name(&self, r#move: &Object) -> PyResult<String> {
        Ok(self.0.move_name(move_of(&self.0, r#move)?))
    }

    /// The move that a name stands for now, in the form that `legal_moves` gives.
    fn parse_move<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        move_object(
            py,
            &self.0,
            self.0.parse_move(name).map_err(raise::<MoveError>)?,
        )
    }

    /// What a player is called now, such as "Black".
    fn side_name(&self, player: i64) -> PyResult<String> {
        Ok(self.0.side_name(numbers::player(player)?))
    }

    /// The name that `from_name` takes.
    #[getter]
    fn name(&self) -> String {
        self.0.name()
    }

    /// The number of players.
    #[getter]
    fn players(&self) -> usize {
        self.0.players()
    }

    /// The player to move.
    #[getter]
    fn to_move(&self) -> u8 {
        self.0.to_move().number()
    }

    /// The moves since the start or the set-up.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let mut game = Self(self.0.clone());
        let undone = std::iter::from_fn(|| game.undo(py).transpose());
        Vec::from_iter(undone).into_iter().rev().collect()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// The player who has won, or None after a draw and while the game runs.
    #[getter]
    fn winner(&self) -> Option<u8> {
        Some(self.0.outcome()?.winner()?.number())
    }

    /// How the game ended, such as "player 1 wins by a row", or None while it runs.
    #[getter]
    fn outcome(&self) -> Option<String> {
        Some(self.0.outcome()?.to_string())
    }

    /// The ground on which a draw may be claimed, such as "threefold repetition", or None.
    #[getter]
    fn claimable_draw(&self) -> Option<String> {
        Some(self.0.claimable_draw()?.to_string())
    }

    /// A hash of the rules, the position and the turn, which is the same on every platform.
    #[getter]
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// A picture of the position, with numbered stones.
    fn to_svg(&self) -> String {
        svg(&self.0)
    }

    /// That picture without its text, as rows of RGB pixels. Its longer side has so many.
    #[pyo3(signature = (size = 400))]
    fn to_rgb<'py>(&self, py: Python<'py>, size: i64) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let refusal = || Error::new_err(format!("size is from 1 to {MOST_PIXELS}, not {size}"));
        if !(1..=MOST_PIXELS.into()).contains(&size) {
            return Err(refusal());
        }
        let picture = usvg::Tree::from_str(&svg(&self.0), &Default::default(), &Default::default());
        let picture = picture.map_err(raise::<Error>)?;
        let own = [picture.size().width(), picture.size().height()];
        let [width, height] =
            own.map(|it| (it / own[0].max(own[1]) * size as f32).round().max(1.0));
        let mut pixels = tiny_skia::Pixmap::new(width as u32, height as u32).ok_or_else(refusal)?;
        let scale = tiny_skia::Transform::from_scale(width / own[0], height / own[1]);
        py.detach(|| resvg::render(&picture, scale, &mut pixels.as_mut()));
        let rgb = pixels.data().chunks(4).flat_map(|rgba| &rgba[..3]).copied();
        PyArray1::from_iter(py, rgb).reshape([height as usize, width as usize, 3])
    }

    /// A game of its own with the same moves.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        wrap(py, self.0.clone())
    }

    fn __copy__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__<'py>(&self, memo: &Object<'py>) -> PyResult<Object<'py>> {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Pickle<'py> {
        saves::pickle(this, &this.try_borrow()?.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let (class, game) = (this.get_type().name()?, this.try_borrow()?);
        let running = || format!("player {} to move", game.to_move());
        let (ply, state) = (
            game.history(this.py())?.len(),
            game.outcome().unwrap_or_else(running),
        );
        Ok(format!("<{class} {}, ply {ply}, {state}>", game.name()))
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }
}

/// Gives a class the game inside its base, which `wrap` and its `__new__` keep to one kind.
macro_rules! inner {
    ($game:expr, $kind:ident) => {
        match $game {
            reihe::AnyGame::$kind(game) => game,
            _ => unreachable!("the class fits the game"),
        }
    };
}
pub(crate) use inner;

/// A row game that begins with an opening procedure, such as "swap2" or "soosyrv-8". In Renju its
/// players may "pass". They are the seats, of which the first opens.
#[pyclass(module = "reihe", extends = Game)]
pub struct Contest;

fn contest<'a>(this: &'a PyRef<Contest>) -> &'a tournament::Contest {
    inner!(&this.as_super().0, Contest)
}

#[pymethods]
impl Contest {
    #[new]
    #[pyo3(signature = (rules, opening = "free", moves = None))]
    fn new(
        rules: Rules,
        opening: &str,
        moves: Option<Object>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let contest = tournament::Contest::new(rules.0, parse::<RulesError, _>(opening)?);
        let game = Game::after(contest.map_err(raise::<RulesError>)?, moves)?;
        Ok(PyClassInitializer::from(game).add_subclass(Self))
    }

    /// A copy of the stones, on which player 1 is Black.
    #[getter]
    fn board(this: PyRef<'_, Self>) -> PyResult<Object<'_>> {
        wrap(this.py(), contest(&this).board().clone())
    }

    /// The opening procedure.
    #[getter]
    fn opening(this: PyRef<Self>) -> String {
        contest(&this).opening().to_string()
    }

    /// The seat that holds Black.
    #[getter]
    fn black(this: PyRef<Self>) -> u8 {
        contest(&this).black().number()
    }

    /// What the seat to move is to do, such as "swap or stay", or None once the game is over.
    #[getter]
    fn decision(this: PyRef<Self>) -> Option<String> {
        Some(contest(&this).decision()?.to_string())
    }

    /// The number of fifth moves, from when it is declared until one is selected.
    #[getter]
    fn declared(this: PyRef<Self>) -> Option<usize> {
        contest(&this).declared()
    }

    /// The fifth moves on offer.
    #[getter]
    fn offers(this: PyRef<Self>) -> Vec<Pair> {
        pairs(contest(&this).offers().iter().copied())
    }
}

/// A game of chess, from the usual start or a FEN. White is player 1.
///
/// It takes moves in SAN or as UCI writes them, and gives them in SAN.
#[pyclass(module = "reihe", extends = Game)]
pub struct Chess;

fn chess<'a>(this: &'a PyRef<Chess>) -> &'a chess::Chess {
    inner!(&this.as_super().0, Chess)
}

#[pymethods]
impl Chess {
    #[new]
    #[pyo3(signature = (fen = None, moves = None))]
    fn new(fen: Option<&str>, moves: Option<Object>) -> PyResult<PyClassInitializer<Self>> {
        let start = fen.map(chess::Chess::from_fen).transpose();
        let game = Game::after(start.map_err(raise::<Error>)?.unwrap_or_default(), moves)?;
        Ok(PyClassInitializer::from(game).add_subclass(Self))
    }

    /// A move that is yet to be played, as UCI writes it.
    fn uci(this: PyRef<Self>, r#move: &str) -> PyResult<String> {
        Ok(chess(&this)
            .parse_move(r#move)
            .map_err(raise::<MoveError>)?
            .to_string())
    }

    /// The position.
    #[getter]
    fn fen(this: PyRef<Self>) -> String {
        chess(&this).position().to_string()
    }

    /// Whether the player to move is in check.
    #[getter]
    fn is_check(this: PyRef<Self>) -> bool {
        chess(&this).position().is_check()
    }
}
