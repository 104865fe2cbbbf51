//! All that it takes to draw a position.

use reihe::play::Look;
use reihe::tournament::{Action, Contest, Opening};
use reihe::{AnyGame, Cell, Edges, Foul, Game, Gomoku, Notation, Player, Rules};
use serde::Serialize;

#[derive(Serialize)]
pub struct View<'a> {
    kind: &'static str,
    title: String,
    summary: String,
    look: Look,
    colours: Vec<String>,
    #[serde(flatten)]
    board: Option<BoardView<'a>>,
    #[cfg(feature = "chess")]
    #[serde(flatten)]
    chess: Option<super::chess::ChessView<'a>>,
}

pub fn kind(game: &AnyGame) -> &'static str {
    match game {
        AnyGame::Rows(_) => "gomoku",
        AnyGame::Contest(_) => "contest",
        _ => "chess",
    }
}

/// Unless the game `is_running`, nothing in it asks for a move.
pub fn view(game: &AnyGame, is_running: bool) -> View<'_> {
    let look = game.look();
    View {
        kind: kind(game),
        title: game.title(),
        summary: game.summary(),
        look,
        colours: Vec::from_iter(Player::all(game.players()).map(|it| look.colour_name(it))),
        board: match game {
            AnyGame::Contest(contest) => Some(BoardView::of_contest(contest, is_running)),
            _ => game.board().map(|board| BoardView::new(board, is_running)),
        },
        #[cfg(feature = "chess")]
        chess: match game {
            AnyGame::Chess(game) => Some(super::chess::ChessView::new(game, is_running)),
            _ => None,
        },
    }
}

fn names(game: &Gomoku, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| game.move_name(cell)).collect()
}

#[derive(Serialize)]
struct BoardView<'a> {
    rules: RulesView,
    cells: Vec<&'a [i32]>,
    row_names: Vec<String>,
    column_names: Vec<String>,
    moves: Vec<String>,
    last_stone: Option<String>,
    last_turn: Vec<String>,
    next_stone: Option<Player>,
    stones_left: usize,
    forbidden: Vec<FoulView>,
    winning_cells: Vec<String>,
    captured: Vec<usize>,
    removed: Vec<RemovedView>,
    vanishing: Vec<String>,
    pops: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    procedure: Option<ProcedureView>,
}

impl<'a> BoardView<'a> {
    fn new(game: &'a Gomoku, is_running: bool) -> Self {
        let (rules, players) = (game.rules(), || Player::all(game.players()));
        let fouls = game.forbidden().filter(|_| is_running).filter_map(|cell| {
            let foul = match game.foul(cell)? {
                Foul::Overline => "overline",
                Foul::DoubleFour => "double_four",
                Foul::DoubleThree => "double_three",
            };
            let cell = rules.cell_name(cell);
            Some(FoulView { cell, foul })
        });
        let removed = game.removed().map(|(cell, player)| RemovedView {
            cell: rules.cell_name(cell),
            player,
        });
        let last = game.history().next_back().filter(|&it| rules.contains(it));
        let owner = last.and_then(|cell| game.stone(cell));
        let turn = game.history().rev().take(rules.stones_per_turn().1);
        let turn = turn.take_while(|&cell| owner.is_some() && game.stone(cell) == owner);
        let moves = game
            .legal_moves()
            .take_while(|_| is_running && rules.has_pops());
        let vanishing = players().filter_map(|player| game.vanishing(player));
        Self {
            rules: rules.into(),
            cells: game.cells().chunks(rules.cols()).collect(),
            row_names: (0..rules.rows()).map(|row| rules.row_name(row)).collect(),
            column_names: (0..rules.cols()).map(|col| rules.col_name(col)).collect(),
            moves: names(game, game.history()),
            last_stone: names(game, last).pop(),
            last_turn: names(game, turn),
            next_stone: is_running.then(|| game.to_move()),
            stones_left: if is_running { game.stones_left() } else { 0 },
            forbidden: fouls.collect(),
            winning_cells: names(game, game.winning_cells()),
            captured: players().map(|player| game.captured(player)).collect(),
            removed: removed.collect(),
            vanishing: names(game, vanishing.filter(|_| is_running)),
            pops: names(game, moves.filter(|&mv| rules.is_pop(mv))),
            procedure: None,
        }
    }

    fn of_contest(contest: &'a Contest, is_running: bool) -> Self {
        // A pass ends the history of the board.
        let last = contest.history().rev().find_map(Action::stone);
        Self {
            moves: Vec::from_iter(contest.history().map(|it| contest.move_name(it))),
            last_stone: names(contest.board(), last).pop(),
            procedure: Some(ProcedureView::new(contest, is_running)),
            ..Self::new(contest.board(), is_running)
        }
    }
}

#[derive(Serialize)]
struct RulesView {
    name: Rules,
    rows: usize,
    cols: usize,
    row_length: usize,
    players: usize,
    stones_per_turn: (usize, usize),
    has_gravity: bool,
    is_misere: bool,
    has_pops: bool,
    edges: &'static str,
    keep: Option<usize>,
    captures_to_win: Option<usize>,
}

impl From<Rules> for RulesView {
    fn from(rules: Rules) -> Self {
        Self {
            name: rules,
            rows: rules.rows(),
            cols: rules.cols(),
            row_length: rules.row_length(),
            players: rules.players(),
            stones_per_turn: rules.stones_per_turn(),
            has_gravity: rules.has_gravity(),
            is_misere: rules.is_misere(),
            has_pops: rules.has_pops(),
            edges: match rules.edges() {
                Edges::Cylinder => "cylinder",
                Edges::Wrap => "wrap",
                _ => "open",
            },
            keep: rules.keep(),
            captures_to_win: rules.captures_to_win(),
        }
    }
}

#[derive(Serialize)]
struct FoulView {
    cell: String,
    foul: &'static str,
}

#[derive(Serialize)]
struct RemovedView {
    cell: String,
    player: Player,
}

#[derive(Serialize)]
struct ProcedureView {
    opening: Opening,
    black: Player,
    prompt: Option<String>,
    choices: Vec<String>,
    open_cells: Vec<String>,
    offers: Vec<String>,
    declared: Option<usize>,
    pattern: Option<&'static str>,
}

impl ProcedureView {
    fn new(contest: &Contest, is_running: bool) -> Self {
        let words = contest
            .legal_moves()
            .filter(|it| is_running && it.cell().is_none());
        let decision = contest.decision().filter(|_| is_running);
        Self {
            opening: contest.opening(),
            black: contest.black(),
            prompt: decision.map(|decision| decision.to_string()),
            choices: words.map(|action| contest.move_name(action)).collect(),
            open_cells: names(contest.board(), contest.open_cells().filter(|_| is_running)),
            offers: names(contest.board(), contest.offers().iter().copied()),
            declared: contest.declared(),
            pattern: contest.pattern().map(|pattern| pattern.name()),
        }
    }
}
