//! Looking at one node.

use alloc::{string::String, vec, vec::Vec};
use core::{fmt, iter, time::Duration};

use super::property::{self, COMMENT, Meaning, Properties, STARTING_COMMENT, TIME_SPENT, TO_MOVE};
use super::{NodeId, Ply, Slot, Tree, point};
use crate::game::Player;
use crate::gomoku::Cell;
use crate::record::{result, setup::Setup};
use crate::text::trim;

/// A node of a [`Tree`]: a move or a set-up or neither, and what is said about it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(in crate::record) tree: &'a Tree,
    pub(super) id: NodeId,
}

impl<'a> Node<'a> {
    /// Its name, which [`Cursor::go_to`](super::Cursor::go_to) takes.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The node before it. The root has none.
    pub fn parent(self) -> Option<Self> {
        Some(self.tree.at(self.slot().parent?))
    }

    /// The nodes that may follow it, the main one first.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let first = self.slot().first_child.map(|id| self.tree.at(id));
        iter::successors(first, |child| child.next_sibling())
    }

    /// Who moves, if the node is a move. A pass is one.
    pub fn player(self) -> Option<Player> {
        self.slot().player
    }

    /// Its move as people write it: `h8`, `pass`, `Nf3`.
    pub fn move_name(self) -> Option<String> {
        Some(match self.played()?.1 {
            Ply::Stone(cell) => self.tree.rules().cell_name(cell),
            Ply::Pass => "pass".into(),
            Ply::Named(name) => name.into(),
        })
    }

    /// Its player and cell, with `None` for a pass, if the node is a move of a row game.
    pub fn ply(self) -> Option<(Player, Option<Cell>)> {
        Some((
            self.player().filter(|_| self.name().is_none())?,
            self.cell(),
        ))
    }

    /// Its cell, if the node places a stone.
    pub fn cell(self) -> Option<Cell> {
        let (row, col) = self.slot().point?;
        Some(Cell::new(row.into(), col.into()))
    }

    /// Whether it is a pass.
    pub fn is_pass(self) -> bool {
        matches!(self.ply(), Some((_, None)))
    }

    /// Whether it adds or removes stones, or says who is to move.
    pub fn is_setup(self) -> bool {
        self.meanings().any(Meaning::sets_up)
    }

    /// Its comment, with LF for every line break.
    pub fn comment(self) -> Option<&'a str> {
        self.property(COMMENT).find(|text| !trim(text).is_empty())
    }

    /// In chess, the comment that stands before the first move of a variation.
    pub fn starting_comment(self) -> Option<&'a str> {
        self.property(STARTING_COMMENT).next()
    }

    /// The time that its player had left after the move.
    pub fn clock(self) -> Option<Duration> {
        let player = self.player()?;
        let clocks = self.properties().iter();
        let mut clocks = clocks.filter(|it| Meaning::of(&it.name) == Some(Meaning::Clock(player)));
        let values = clocks.next()?.values.iter();
        values.rev().find_map(|value| property::time(&value.text))
    }

    /// The time that its player took for the move.
    pub fn time_spent(self) -> Option<Duration> {
        self.property(TIME_SPENT).find_map(property::time)
    }

    /// The values of an SGF property, known or not, without their escapes.
    ///
    /// The move is no property here, nor are `FF`, `CA`, `SZ` and `RU`.
    pub fn property(self, name: &str) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
        self.properties().get(name)
    }

    /// The names of all its [properties](Node::property), in capitals.
    pub fn property_names(self) -> impl Iterator<Item = &'a str> {
        self.properties().iter().map(|property| &*property.name)
    }

    pub(super) fn slot(self) -> &'a Slot {
        &self.tree.slots[self.id.index()]
    }

    pub(crate) fn played(self) -> Option<(Player, Ply<'a>)> {
        Some((
            self.player()?,
            self.name().map_or(self.cell().into(), Ply::Named),
        ))
    }

    fn name(self) -> Option<&'a str> {
        self.slot().notes.as_ref()?.name.as_deref()
    }

    pub(crate) fn properties(self) -> &'a Properties {
        let notes = self.slot().notes.as_ref();
        notes.map_or(Properties::NONE, |notes| &notes.properties)
    }

    fn meanings(self) -> impl Iterator<Item = Meaning> {
        (self.properties().iter()).filter_map(|it| Meaning::of(&it.name))
    }

    /// Whether it adds or removes stones.
    pub(in crate::record) fn adds_stones(self) -> bool {
        self.meanings().any(|it| matches!(it, Meaning::Setup(_)))
    }

    pub(crate) fn next_sibling(self) -> Option<Self> {
        Some(self.tree.at(self.slot().next_sibling?))
    }

    /// The node itself, its parent, and so on up to the root.
    pub(crate) fn ancestry(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// The node itself, its first child, that one's first child, and so on.
    pub(crate) fn line(self) -> impl Iterator<Item = Self> + Clone {
        iter::successors(Some(self), |node| node.children().next())
    }

    /// The node and all below it, each before its children.
    pub(super) fn subtree(self) -> impl Iterator<Item = Self> + Clone {
        iter::successors(Some(self), move |node| {
            let mut finished = node.ancestry().take_while(|above| above.id != self.id);
            (node.children().next()).or_else(|| finished.find_map(Self::next_sibling))
        })
    }

    /// The stones on the board at the node, in reading order. Unless stones leave the board, they
    /// are all that were placed, whatever the rules say.
    pub(in crate::record) fn stones(self) -> Vec<(Cell, Player)> {
        let rules = self.tree.rules();
        if rules.removes_stones() {
            let game = self.position();
            return Vec::from_iter(
                rules
                    .all_cells()
                    .filter_map(|it| Some((it, game.stone(it)?))),
            );
        }
        let (mut grid, way) = (
            vec![None; rules.cell_count()],
            Vec::from_iter(self.ancestry()),
        );
        way.iter().rev().for_each(|node| node.put_stones(&mut grid));
        let cells = rules.all_cells().zip(grid);
        cells.filter_map(|(cell, it)| Some((cell, it?))).collect()
    }

    /// Changes a grid as the node does, whatever the rules say. A move leaves a taken cell as it is.
    pub(in crate::record) fn put_stones(self, grid: &mut [Option<Player>]) {
        let rules = self.tree.rules();
        if let Some((player, Some(cell))) = self.ply()
            && rules.contains(cell)
        {
            grid[rules.index_of(cell)].get_or_insert(player);
        }
        for block in self.setup().blocks {
            block.fill(grid, rules, block.owner);
        }
    }

    /// What the node sets up. Faulty values, which only variations can have, are passed over.
    pub(in crate::record) fn setup(self) -> Setup {
        let mut setup = Setup::default();
        for property in self.properties().iter() {
            if let Some(Meaning::Setup(owner)) = Meaning::of(&property.name) {
                let block = |text| point::parse_block(owner, text, self.tree.rules()).ok();
                let blocks = property.values.iter().filter_map(|it| block(&it.text));
                setup.blocks.extend(blocks);
            }
        }
        setup.to_move = self.property(TO_MOVE).rev().find_map(result::player);
        setup
    }
}

/// Leaves out the rest of the tree.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("id", &self.id)
            .field("move", &self.played())
            .field("properties", self.properties())
            .finish()
    }
}
