//! What a node does to a position: the one place where a tree meets the rules.

use alloc::{string::String, string::ToString, vec::Vec};
use core::fmt;

use super::{GameKind, Node, Tree};
use crate::any::{AnyGame, AnyMove};
use crate::game::{Game, Notation, Player};
use crate::gomoku::{Cell, Gomoku, MoveError, Rules, SetupError, Variant};
use crate::record::setup::Setup;
use crate::text::excerpt;

/// How the game changed, which says how to go back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Nothing,
    Move,
    /// The game was set up anew, which only a replay from the root can undo.
    Restart,
}

/// A step, and why the rules refuse it if they do.
type Entered = (Step, Option<ReplayError>);

/// How a tree's nodes are played in a game of type `G`.
#[derive(Clone)]
pub(super) struct Adapter<G: Game> {
    /// The position before a tree's root, given that of another tree.
    pub(super) start: fn(&Tree, &G) -> G,
    /// The cell under which a tree holds a move. Other moves go by their names.
    pub(super) cell: fn(G::Move) -> Option<Cell>,
    /// Plays a node, whose move has this number.
    pub(super) enter: fn(&mut G, Node, usize) -> Entered,
}

impl<G: Game> fmt::Debug for Adapter<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adapter").finish_non_exhaustive()
    }
}

pub(super) const ROWS: Adapter<Gomoku> = Adapter {
    start: |tree, _| Gomoku::with_rules(tree.rules()),
    cell: Some,
    enter: enter_rows,
};

pub(super) const ANY: Adapter<AnyGame> = Adapter {
    start: |tree, _| any_start(tree),
    cell: |mv| match mv {
        AnyMove::Cell(cell) => Some(cell),
        _ => None,
    },
    enter: |game, node, number| match game {
        AnyGame::Rows(game) => enter_rows(game, node, number),
        #[cfg(feature = "chess")]
        AnyGame::Chess(game) => enter_chess(game, node, number),
        _ => enter_named(game, node, number),
    },
};

impl<G: Notation> Adapter<G> {
    pub(super) const NAMED: Self = Self {
        start: |_, start| start.clone(),
        cell: |_| None,
        enter: enter_named,
    };
}

pub(super) fn any_start(tree: &Tree) -> AnyGame {
    #[cfg(feature = "chess")]
    if tree.kind == GameKind::Chess {
        return crate::chess::Chess::from_position(tree.chess_start()).into();
    }
    Gomoku::with_rules(tree.rules()).into()
}

fn enter_named<G: Notation>(game: &mut G, node: Node, number: usize) -> Entered {
    let Some(name) = node.move_name() else {
        return (Step::Nothing, None);
    };
    match game.play_named(&name) {
        Ok(_) => (Step::Move, None),
        Err(cause) => {
            let (name, cause) = (excerpt(&name), cause.to_string());
            let error = ReplayError::Named {
                number,
                name,
                cause,
            };
            (Step::Nothing, Some(error))
        }
    }
}

/// Old games run on past today's automatic draws.
#[cfg(feature = "chess")]
fn enter_chess(game: &mut crate::chess::Chess, node: Node, number: usize) -> Entered {
    let entered = enter_named(game, node, number);
    let mut position = game.position().clone();
    if let (Some(_), Some(name)) = (&entered.1, node.move_name())
        && (position.parse_san(&name)).is_ok_and(|mv| position.play(mv).is_ok())
    {
        *game = crate::chess::Chess::from_position(position);
        return (Step::Restart, None);
    }
    entered
}

fn enter_rows(game: &mut Gomoku, node: Node, number: usize) -> Entered {
    let GameKind::Rows(rules) = node.tree.kind else {
        return (Step::Nothing, Some(ReplayError::OtherGame));
    };
    let Some((player, cell)) = node.ply() else {
        return set_up(game, node);
    };
    let is_drawn = node.parent().is_some_and(is_drawn_by_passes);
    let Some(cell) = cell else {
        let error = (is_drawn || !may_pass(game, player)).then_some(ReplayError::Pass { number });
        return (force(game, player, None), error);
    };
    let cause = if is_drawn || game.outcome().is_some() {
        MoveError::GameOver
    } else if player != game.to_move() {
        if let Some(later) = without_skipped(game, player, cell) {
            *game = later;
            return (Step::Restart, None);
        }
        let error = ReplayError::OutOfTurn { number, player };
        return (force(game, player, Some(cell)), Some(error));
    } else {
        match (game.play(cell), game.landing_cell(cell.col)) {
            (Ok(()), _) => return (Step::Move, None),
            (Err(MoveError::Occupied(_)), Err(full @ MoveError::ColumnFull(_))) => full,
            (Err(cause), _) => cause,
        }
    };
    let error = ReplayError::Refused {
        number,
        cell,
        cause,
        rules,
    };
    (force(game, player, Some(cell)), Some(error))
}

/// The game after a move out of turn, if the players that it skips can have left the game.
fn without_skipped(game: &Gomoku, player: Player, cell: Cell) -> Option<Gomoku> {
    let mut game = game.clone();
    while game.to_move() != player {
        game.set_withdrawn(game.to_move(), true).then_some(())?;
    }
    game.play(cell).is_ok().then_some(game)
}

/// Whether the last two moves up to a node of Renju are passes.
pub(super) fn is_drawn_by_passes(node: Node) -> bool {
    let moves = node.ancestry().filter(|node| node.player().is_some());
    let passes = moves.take(2).take_while(|node| node.is_pass());
    node.tree.rules().variant() == Variant::Renju && passes.count() == 2
}

/// A file may also write out the pass of a player with only fouls left, which the game makes itself.
fn may_pass(game: &Gomoku, player: Player) -> bool {
    let rules = game.rules();
    let is_passed_over =
        || Gomoku::from_puzzle(rules, game.cells(), player).is_ok_and(|it| it.to_move() != player);
    let is_free_to = rules.variant() == Variant::Renju && player == game.to_move();
    game.outcome().is_none() && (is_free_to || is_passed_over())
}

/// Makes a move that a [`Gomoku`] does not know or allow, by setting up the position after it.
fn force(game: &mut Gomoku, player: Player, cell: Option<Cell>) -> Step {
    let rules = game.rules();
    let mut cells: Vec<_> = game.cells().into();
    match cell {
        // A set-up would lose the captures and the ages.
        _ if rules.removes_stones() => return Step::Nothing,
        Some(cell) if game.stone(cell).is_some() => return Step::Nothing,
        Some(cell) => cells[rules.index_of(cell)] = player.number().into(),
        None => {}
    }
    let position = Gomoku::from_puzzle(rules, &cells, player.next(rules.players()));
    position.map_or(Step::Nothing, |position| {
        *game = position;
        Step::Restart
    })
}

fn set_up(game: &mut Gomoku, node: Node) -> Entered {
    let later = node.line().skip(1).take_while(|node| !node.is_setup());
    let first_mover = || later.clone().find_map(Node::player);
    // A file may let White begin without saying so in `PL`.
    let begins_otherwise = || first_mover().is_some_and(|player| player != Player::FIRST);
    if !(node.is_setup() || node.parent().is_none() && begins_otherwise()) {
        return (Step::Nothing, None);
    }
    let (mut setup, added) = (Setup::from(&*game), node.setup());
    setup.blocks.extend(added.blocks);
    setup.to_move = added.to_move;
    match setup.position(game.rules(), first_mover()) {
        Ok(position) => {
            *game = position;
            (Step::Restart, None)
        }
        Err(cause) => (Step::Nothing, Some(ReplayError::Setup(cause))),
    }
}

/// Why a line cannot be played on. Moves are numbered from 1, each stone or pass on its own.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The set-up stones are no position under the rules.
    #[error("set-up position: {0}")]
    Setup(SetupError),
    /// The rules of a row game refuse a move, such as a foul.
    #[error("move {number}: {}", cause.describe(*rules))]
    #[non_exhaustive]
    Refused {
        /// The move's number.
        number: usize,
        /// Where it was played.
        cell: Cell,
        /// Why it was refused.
        cause: MoveError,
        /// The rules that refuse it.
        rules: Rules,
    },
    /// A player passes out of turn, after the end or outside Renju.
    #[error("move {number}: passing is not allowed")]
    #[non_exhaustive]
    Pass {
        /// The move's number.
        number: usize,
    },
    /// A move is by a player whose turn it is not.
    #[error("move {number}: it is not the turn of player {player}")]
    #[non_exhaustive]
    OutOfTurn {
        /// The move's number.
        number: usize,
        /// Who made it.
        player: Player,
    },
    /// Chess, or a game of your own, has no legal move of this name.
    #[error("move {number}, {name:?}: {cause}")]
    #[non_exhaustive]
    Named {
        /// The move's number.
        number: usize,
        /// The move as the file has it.
        name: String,
        /// What the game says.
        cause: String,
    },
    /// The tree is of another game than the one that it is played in.
    #[error("the record is of another game")]
    OtherGame,
    /// A position was asked for after more moves than there are.
    #[error("the game has only {0} moves")]
    TooFewMoves(usize),
}

impl ReplayError {
    /// The number of the move that was not played, if a move is at fault.
    pub fn move_number(&self) -> Option<usize> {
        match *self {
            Self::Setup(_) | Self::OtherGame | Self::TooFewMoves(_) => None,
            Self::Refused { number, .. }
            | Self::Pass { number }
            | Self::OutOfTurn { number, .. }
            | Self::Named { number, .. } => Some(number),
        }
    }
}

impl Node<'_> {
    /// The position of a row game at the node. To visit many, a cursor is quicker.
    pub(in crate::record) fn position(self) -> Gomoku {
        let mut game = Gomoku::with_rules(self.tree.rules());
        for node in Vec::from_iter(self.ancestry()).into_iter().rev() {
            enter_rows(&mut game, node, 0);
        }
        game
    }
}
