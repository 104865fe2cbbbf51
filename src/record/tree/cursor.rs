//! Walking a tree, with the position at hand.

use alloc::vec::Vec;

use super::step::{self, Adapter, ReplayError, Step};
use super::{Node, NodeId, Tree};
use crate::any::AnyGame;
use crate::game::{Game, Notation, Outcome, Reason};
use crate::gomoku::{Gomoku, MoveError};

/// A [`Tree`] and a place in it, with the position there. All edits are made at that place.
///
/// ```
/// use reihe::record::{Annotation, Cursor, Tree};
/// use reihe::{Cell, Rules};
///
/// let mut cursor = Cursor::new(Tree::new(Rules::renju()));
/// cursor.play(Cell::new(7, 7))?;
/// cursor.play(Cell::new(0, 0))?;
/// cursor.set_annotation(Some(Annotation::Bad));
/// cursor.back();
/// cursor.play(Cell::new(6, 8))?;
/// cursor.set_comment("Closer is better");
/// assert_eq!(cursor.game().history().len(), 2);
/// assert_eq!(
///     cursor.tree().to_sgf()?,
///     "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]\n;B[hh]\n(;W[aa]BM[1])\n(;W[ig]C[Closer is better]))\n",
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cursor<G: Game = Gomoku> {
    pub(super) tree: Tree,
    pub(super) place: NodeId,
    pub(super) adapter: Adapter<G>,
    start: G,
    game: G,
    /// What each node from the root to the place did to the game.
    steps: Vec<Step>,
    /// The moves since the last stones were set up.
    plies: usize,
    /// The first refusal since then, and its node.
    error: Option<(NodeId, ReplayError)>,
}

impl Cursor {
    /// A cursor on the root of a row game.
    pub fn new(tree: Tree) -> Self {
        Self::begin(Gomoku::with_rules(tree.rules()), tree, step::ROWS)
    }
}

impl Cursor<AnyGame> {
    /// A cursor on the root of a row game or of chess. A contest is walked as its stones.
    pub fn any(tree: Tree) -> Self {
        Self::begin(step::any_start(&tree), tree, step::ANY)
    }
}

impl<G: Notation> Cursor<G> {
    /// A cursor on the root of a [game of your own](Tree::custom), which begins at `start`.
    pub fn with_start(tree: Tree, start: G) -> Self {
        Self::begin(start, tree, Adapter::NAMED)
    }
}

impl<G: Game> Cursor<G> {
    fn begin(start: G, tree: Tree, adapter: Adapter<G>) -> Self {
        let mut cursor = Self {
            tree,
            place: NodeId::ROOT,
            adapter,
            game: start.clone(),
            start,
            steps: Vec::new(),
            plies: 0,
            error: None,
        };
        cursor.descend(NodeId::ROOT);
        cursor
    }

    /// A cursor of the same sort on the root of another tree.
    pub(crate) fn with_tree(&self, tree: Tree) -> Self {
        let start = (self.adapter.start)(&tree, &self.start);
        Self::begin(start, tree, self.adapter.clone())
    }

    /// The whole tree.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The whole tree, to keep.
    pub fn into_tree(self) -> Tree {
        self.tree
    }

    /// The node at the place.
    pub fn node(&self) -> Node<'_> {
        self.tree.at(self.place)
    }

    /// How many nodes lie between the root and the place, this one included.
    pub fn depth(&self) -> usize {
        self.steps.len() - 1
    }

    /// The position at the place.
    ///
    /// A [`Gomoku`] knows only legal stones. After a pass, a set-up, a foul or a move out of turn
    /// it has the stones as a set-up position, and its history begins there. A node that gives no
    /// position, as a move on a taken cell, leaves it as it was. In other games, so does all that
    /// follows such a node.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The first move or set-up on the way to the place that the rules refuse.
    pub fn error(&self) -> Option<&ReplayError> {
        self.error.as_ref().map(|(_, error)| error)
    }

    /// How the game has ended on the board at the place, which in Renju may be by two passes.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.error.is_none() && step::is_drawn_by_passes(self.node()) {
            true => Some(Outcome::Draw(Reason::Passes)),
            false => self.game.outcome(),
        }
    }

    /// The move of one of the place's children, if it is legal here. A pass gives `None`.
    #[cfg(feature = "ai")]
    pub(crate) fn to_play(&self, child: Node) -> Option<G::Move> {
        let mut game = self.game.clone();
        let (step, _) = (self.adapter.enter)(&mut game, child, 0);
        (step == Step::Move).then(|| game.undo())?
    }

    /// Goes to the first child, and says whether there is one.
    pub fn forward(&mut self) -> bool {
        self.enter(0)
    }

    /// Goes to a child, counted from 0, and says whether there is such a one.
    pub fn enter(&mut self, variation: usize) -> bool {
        let child = self.node().children().nth(variation).map(Node::id);
        child.map(|child| self.descend(child)).is_some()
    }

    /// Goes to the parent, and says whether there is one.
    pub fn back(&mut self) -> bool {
        let parent = self.node().parent().map(Node::id);
        parent.is_some_and(|parent| self.take_back() || self.replay_to(parent))
    }

    /// Goes to the parent by an undo. It gives `false` if only a replay from the root gets there.
    fn take_back(&mut self) -> bool {
        let node = self.node();
        let is_undoable = !node.is_setup() && self.steps.last() != Some(&Step::Restart);
        let Some(parent) = node.parent().map(Node::id).filter(|_| is_undoable) else {
            return false;
        };
        self.plies -= usize::from(node.player().is_some());
        if self.steps.pop() == Some(Step::Move) {
            self.game.undo();
        }
        self.error.take_if(|(at, _)| *at == self.place);
        self.place = parent;
        true
    }

    /// Goes to the root.
    pub fn rewind(&mut self) {
        self.replay_to(NodeId::ROOT);
    }

    /// Goes forward to the end of the line.
    pub fn fast_forward(&mut self) {
        while self.forward() {}
    }

    /// Goes to any node, and says whether the tree has it.
    ///
    /// It takes the short way to a child of the line that it is on, so visiting all
    /// [`nodes`](Tree::nodes) in order costs a move each.
    pub fn go_to(&mut self, id: NodeId) -> bool {
        let Some(node) = self.tree.node(id) else {
            return false;
        };
        let parent = node.parent().map(Node::id);
        if self.node().ancestry().any(|it| Some(it.id()) == parent) {
            while Some(self.place) != parent && self.take_back() {}
        }
        if Some(self.place) != parent {
            return self.replay_to(id);
        }
        self.descend(id);
        true
    }

    pub(super) fn replay_to(&mut self, id: NodeId) -> bool {
        let Some(node) = self.tree.node(id) else {
            return false;
        };
        let way: Vec<_> = node.ancestry().map(Node::id).collect();
        self.game.clone_from(&self.start);
        self.steps.clear();
        (self.plies, self.error) = (0, None);
        way.into_iter().rev().for_each(|id| self.descend(id));
        true
    }

    /// Before the first move, who is to move may depend on the children, which have changed.
    pub(super) fn update_turn(&mut self) {
        if self.plies == 0 {
            self.replay_to(self.place);
        }
    }

    pub(super) fn descend(&mut self, id: NodeId) {
        let node = self.tree.at(id);
        if node.adds_stones() {
            (self.plies, self.error) = (0, None);
        }
        self.plies += usize::from(node.player().is_some());
        let (step, error) = match self.error.is_some() && !self.tree.is_row_game() {
            true => (Step::Nothing, None),
            false => (self.adapter.enter)(&mut self.game, node, self.plies),
        };
        self.error = self.error.take().or(error.map(|error| (id, error)));
        self.steps.push(step);
        self.place = id;
    }

    /// From the root, plays at most so many moves of the main line, and stops before a refused one.
    pub(in crate::record) fn replay(&mut self, moves: usize) -> Result<(), ReplayError> {
        let start = self.tree.start().id();
        while self.place != start && self.forward() {}
        while self.error.is_none() && self.plies < moves && self.forward() {}
        let Some(error) = self.error().cloned() else {
            return Ok(());
        };
        let is_padding = error.move_number().is_some() && self.is_padding();
        if self.place != start {
            self.back();
        }
        if is_padding { Ok(()) } else { Err(error) }
    }

    /// Whether the moves from the place on are only what programs add after the end: passes, as in
    /// Go, or the rest of the turn whose first stone has won.
    fn is_padding(&self) -> bool {
        let node = self.node();
        let rest = node.line().filter(|it| it.player().is_some());
        let is_same_player = |other: &Node| other.player() == node.player();
        let begun = node.ancestry().skip(1).take_while(is_same_player).count();
        let is_over = matches!(
            self.error(),
            Some(ReplayError::Refused {
                cause: MoveError::GameOver,
                ..
            })
        );
        let turn = self.tree.rules().stones_per_turn().1;
        let ends_turn = is_over && begun > 0 && begun + rest.clone().count() <= turn;
        rest.clone().all(Node::is_pass) || (ends_turn && rest.clone().all(|it| is_same_player(&it)))
    }
}

impl Tree {
    /// The result that the file states, or else the one on the board at the end of the main line.
    pub fn outcome(&self) -> Option<Outcome> {
        self.stated_outcome().or_else(|| {
            let mut cursor = Cursor::any(self.bare_line(self.main_line()));
            // A refused move leaves the cursor before it.
            _ = cursor.replay(usize::MAX);
            cursor.outcome()
        })
    }

    /// The position after so many moves of the main line, passes included, or after all of them.
    ///
    /// ```
    /// use reihe::{Game, Player, record};
    ///
    /// let tree = record::read("", "(;RU[renju];B[hh];W[];B[aa])", None).next().unwrap()?;
    /// assert_eq!(tree.position(Some(2))?.to_move(), Player::FIRST);
    /// assert!(tree.position(Some(4)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rules refuse one of those moves, there are fewer, or the game is one of your own.
    pub fn position(&self, after: Option<usize>) -> Result<AnyGame, ReplayError> {
        let moves = self.played().count();
        if after.is_some_and(|after| after > moves) {
            return Err(ReplayError::TooFewMoves(moves));
        }
        let mut cursor = Cursor::any(self.bare_line(self.main_line()));
        cursor.replay(after.unwrap_or(usize::MAX))?;
        Ok(cursor.game)
    }
}
