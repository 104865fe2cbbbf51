//! A tree's main line, and its replay.

use alloc::vec::Vec;
use core::time::Duration;

use super::{Cursor, Info, Node, ReplayError, RulesSource, Tree};
use crate::game::{Game, Outcome, Player, Reason};
use crate::gomoku::{Cell, Gomoku, MoveError, Rules};
use crate::tournament::Contest;

/// The main line of a row game's [`Tree`]: rules, set-up stones, moves, clocks, names and result.
///
/// Its moves are on the board but need not be legal: see [`replay`](Record::replay). If stones are
/// set up after the first move, its moves are those that follow.
///
/// ```
/// use reihe::record::{Format, Record};
/// use reihe::{Gomoku, Outcome, Player, Reason, Rules};
///
/// let mut game = Gomoku::with_rules(Rules::renju());
/// game.setze(7, 7)?;
/// let mut record = Record::from(&game);
/// record.set_name(Player::FIRST, "Black");
/// record.set_result(Outcome::Win(Player::FIRST, Reason::Resignation));
/// assert_eq!(
///     Format::Sgf.write([&record])?,
///     "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]PB[Black]RE[B+R]\n;B[hh])\n",
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(pub(super) Tree);

impl Record {
    /// Names a player. Spaces around the name are dropped, and a blank name is none.
    pub fn set_name(&mut self, player: Player, name: &str) {
        self.0.set_info(Info::Name(player), name);
    }

    /// States a result that the board does not show, such as a resignation.
    pub fn set_result(&mut self, outcome: Outcome) {
        self.0.set_result(Some(outcome));
    }

    /// States that the game was won by forfeit, as after a foul or a crash: `W+F`.
    pub fn set_forfeit(&mut self, winner: Player) {
        self.set_result(Outcome::Win(winner, Reason::Forfeit));
    }

    /// Adds a move that need not be legal, such as the foul that lost the game.
    ///
    /// # Errors
    ///
    /// If the cell is off the board.
    pub fn push_move(&mut self, player: Player, cell: Cell) -> Result<(), MoveError> {
        self.0.check_stone(Some(cell))?;
        self.0.push_move(self.0.newest(), player, Some(cell).into());
        Ok(())
    }

    /// The rules under which the game is replayed, on the file's board if it states one.
    pub fn rules(&self) -> Rules {
        self.0.rules()
    }

    /// Who chose the [`rules`](Record::rules).
    pub fn rules_source(&self) -> RulesSource {
        self.0.rules_source()
    }

    /// The file's own words for its rules, understood or not: SGF's `RU` or a psq's league.
    pub fn stated_rules(&self) -> Option<&str> {
        self.0.stated_rules()
    }

    /// The cell of every move in the file, legal or not. For the passes too, see
    /// [`plies`](Record::plies).
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.plies().filter_map(|(_, cell)| cell)
    }

    /// Every move in the file: its player, and its cell or `None` for a pass.
    pub fn plies(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Player, Option<Cell>)> + ExactSizeIterator {
        Vec::from_iter(self.0.played().filter_map(Node::ply)).into_iter()
    }

    /// The time that its player had left after one of the [`plies`](Record::plies), counted from 1.
    pub fn clock(&self, ply: usize) -> Option<Duration> {
        self.0.played().nth(ply.checked_sub(1)?)?.clock()
    }

    /// A player's name.
    pub fn name(&self, player: Player) -> Option<&str> {
        self.0.info(Info::Name(player))
    }

    /// The result in the file's words, such as `B+R`; a move list's `1-0` is `B+`. It may
    /// contradict the moves.
    pub fn stated_result(&self) -> Option<&str> {
        self.0.info(Info::Result)
    }

    /// As [`Tree::stated_outcome`].
    pub fn stated_outcome(&self) -> Option<Outcome> {
        self.0.stated_outcome()
    }

    /// Plays the moves as far as the rules allow. The rest of a turn that has ended the game is
    /// ignored, as in Connect6.
    pub fn replay(&self) -> Replay {
        Replay::new(self.0.clone())
    }
}

impl From<&Tree> for Record {
    fn from(tree: &Tree) -> Self {
        let mut line = tree.bare_line(tree.main_line());
        line.copy_result(tree);
        Self(line)
    }
}

impl From<&Record> for Tree {
    fn from(record: &Record) -> Self {
        record.0.clone()
    }
}

impl From<&Gomoku> for Record {
    /// The game so far, with its result if it has ended.
    fn from(game: &Gomoku) -> Self {
        Self(game.into())
    }
}

impl From<&Contest> for Record {
    /// The stones and passes so far, with the result if the game has ended. Its players are the
    /// colours, not the seats.
    fn from(contest: &Contest) -> Self {
        Self::from(&Tree::from(contest))
    }
}

impl<G: Game> Cursor<G> {
    /// The moves from the root to the place, without a result.
    pub fn line(&self) -> Record {
        let nodes: Vec<_> = self.node().ancestry().collect();
        Record(self.tree().bare_line(nodes.into_iter().rev()))
    }
}

/// The legal part of a [`Record`], and a place in it. The place is at first the last stone.
///
/// It steps by stones. Renju's passes are made on the way.
///
/// ```
/// use reihe::record::Format;
/// use reihe::{Game, Player};
///
/// let mut replay = Format::Columns.read_first("1212121", None)?.replay();
/// assert_eq!(replay.outcome().unwrap().winner(), Some(Player::FIRST));
///
/// replay.seek(0);
/// while replay.forward().is_some() {
///     println!("after move {}:\n{}", replay.ply(), replay.game());
/// }
/// replay.back();
/// assert_eq!(replay.game().to_move(), Player::FIRST);
/// # Ok::<(), reihe::record::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    cursor: Cursor,
    moves: Vec<Cell>,
    ply: usize,
    outcome: Option<Outcome>,
    error: Option<ReplayError>,
}

impl Replay {
    pub(super) fn new(line: Tree) -> Self {
        let mut cursor = Cursor::new(line);
        let error = cursor.replay(usize::MAX).err();
        let outcome = cursor.outcome();
        while cursor.node().is_pass() && cursor.back() {}
        let start = cursor.tree().start().id();
        let played = cursor
            .node()
            .ancestry()
            .take_while(|node| node.id() != start);
        let mut moves: Vec<_> = played.filter_map(Node::cell).collect();
        moves.reverse();
        Self {
            cursor,
            ply: moves.len(),
            moves,
            outcome,
            error,
        }
    }

    /// The game at the current place. A [`Gomoku`] knows no pass, so after one its history begins
    /// there.
    pub fn game(&self) -> &Gomoku {
        self.cursor.game()
    }

    /// The game at the current place, to play on.
    pub fn into_game(self) -> Gomoku {
        self.game().clone()
    }

    /// All stones that the rules accepted, those after the current place too.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The result on the board after all [`moves`](Replay::moves), whatever the file states.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Why the replay ends before the record does.
    pub fn error(&self) -> Option<&ReplayError> {
        self.error.as_ref()
    }

    /// The current place: how many of the moves are on the board.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Plays the next stone and returns it, or `None` at the end.
    pub fn forward(&mut self) -> Option<Cell> {
        let cell = *self.moves.get(self.ply)?;
        while self.cursor.forward() && self.cursor.node().cell().is_none() {}
        self.ply += 1;
        Some(cell)
    }

    /// Takes back the last stone and returns it, or `None` at the start.
    pub fn back(&mut self) -> Option<Cell> {
        self.ply = self.ply.checked_sub(1)?;
        while self.cursor.node().cell().is_none() && self.cursor.back() {}
        while self.cursor.back() && self.cursor.node().is_pass() {}
        Some(self.moves[self.ply])
    }

    /// Goes to the position after `ply` stones, or to the end if there are fewer.
    pub fn seek(&mut self, ply: usize) {
        while self.ply() > ply && self.back().is_some() {}
        while self.ply() < ply && self.forward().is_some() {}
    }
}
