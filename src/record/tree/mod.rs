//! Games with their variations and notes.
//!
//! A node is SGF's: a move and a list of properties. So whatever a file says is kept as it was
//! said, and is only interpreted when asked for.

mod contest;
mod cursor;
mod edit;
mod games;
mod info;
mod markup;
mod node;
pub(super) mod point;
pub(crate) mod property;
mod step;

use alloc::{boxed::Box, collections::BTreeMap, string::String, vec, vec::Vec};
use core::{iter, num::NonZeroU32};

use super::RulesSource;
use crate::game::{Game, Player};
use crate::gomoku::{Cell, Gomoku, Rules};
use property::Properties;

pub use cursor::Cursor;
pub use edit::PropertyError;
pub(crate) use edit::Undo;
pub(crate) use games::by_colour;
pub use info::Info;
pub use markup::{Annotation, Mark};
pub use node::Node;
pub use step::ReplayError;

/// A game of any kind, with variations, comments, marks, times and information such as the event.
///
/// The root holds no move. The first child of each node goes on with the main line, and the others
/// begin variations. Moves need not be legal. A [`Cursor`] walks and edits the tree. Nothing here
/// recurses, so a line may be of any length.
///
/// Two trees are equal if they have the same rules, nodes and properties.
///
/// ```
/// use reihe::record::{Format, Info, Record};
///
/// let text = "(;EV[Club night];B[hh](;W[ig]C[Indirect])(;W[hg]C[Direct]))";
/// let tree = Format::Sgf.read_trees(text, None).next().unwrap()?;
/// assert_eq!(tree.info(Info::Event), Some("Club night"));
///
/// let first = tree.root().children().next().unwrap();
/// let comments: Vec<_> = first.children().filter_map(|node| node.comment()).collect();
/// assert_eq!(comments, ["Indirect", "Direct"]);
/// assert_eq!(Format::Moves.write([&Record::from(&tree)])?, "h8 i9\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    pub(super) kind: GameKind,
    pub(super) rules_source: RulesSource,
    pub(super) stated_rules: Option<String>,
    /// PGN's tags. Only chess has any.
    pub(crate) tags: BTreeMap<String, String>,
    /// The root is the first. A removed node keeps its slot, so that no id is used twice.
    slots: Vec<Slot>,
    /// During [`Cursor::edit`], each changed slot as it was before.
    journal: Option<BTreeMap<NodeId, Slot>>,
}

/// The game whose moves a [`Tree`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameKind {
    /// A row game under these rules. Its moves are cells and passes.
    Rows(Rules),
    /// Chess. Its moves are named in SAN.
    Chess,
    /// A game of your own. Its moves are named by its [`Notation`](crate::Notation).
    Custom,
}

/// Names a node of a [`Tree`] and of its clones, whatever is edited around it.
///
/// With the feature `serde` it serialises as its [index](NodeId::index).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub(crate) const ROOT: Self = Self(NonZeroU32::MIN);

    /// The id with this [index](NodeId::index). A tree need not have such a node.
    pub fn from_index(index: usize) -> Option<Self> {
        NonZeroU32::MIN
            .checked_add(index.try_into().ok()?)
            .map(Self)
    }

    /// How many nodes were read or added before this one. The root is 0.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for NodeId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0.get() - 1)
    }
}

/// It takes 32 bytes, as a library has millions.
#[derive(Clone, Debug, Default, PartialEq)]
struct Slot {
    /// `None` in the root and in a removed node.
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    /// Who moves, if the node is a move.
    player: Option<Player>,
    /// The row and the column of a stone.
    point: Option<(u16, u16)>,
    notes: Option<Box<Notes>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Notes {
    /// The move, outside row games.
    name: Option<Box<str>>,
    properties: Properties,
}

/// A move as a tree holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ply<'a> {
    Stone(Cell),
    Pass,
    Named(&'a str),
}

impl From<Option<Cell>> for Ply<'_> {
    fn from(cell: Option<Cell>) -> Self {
        cell.map_or(Self::Pass, Self::Stone)
    }
}

impl Tree {
    /// A tree of a row game that is only a root, on an empty board.
    pub fn new(rules: Rules) -> Self {
        Self::of_kind(GameKind::Rows(rules))
    }

    pub(crate) fn of_kind(kind: GameKind) -> Self {
        Self {
            kind,
            rules_source: RulesSource::Caller,
            stated_rules: None,
            tags: BTreeMap::new(),
            slots: vec![Slot::default()],
            journal: None,
        }
    }

    /// Which game it is.
    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// The rules of a row game, on the file's board if it states one.
    ///
    /// For other games they only give the grid of marks and labels, which in chess is 8×8.
    pub fn rules(&self) -> Rules {
        let plain = Rules::freestyle();
        match self.kind {
            GameKind::Rows(rules) => rules,
            GameKind::Chess => plain.with_size(8, 8).unwrap_or(plain),
            GameKind::Custom => plain,
        }
    }

    /// The node before the first move.
    pub fn root(&self) -> Node<'_> {
        self.at(NodeId::ROOT)
    }

    /// The node with this id, unless it has been removed.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        let slot = self.slots.get(id.index())?;
        (id == NodeId::ROOT || slot.parent.is_some()).then(|| self.at(id))
    }

    /// The root, its first child, that one's first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.root().line()
    }

    /// Every node in the order of a file: each before its children, and those before its siblings.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.root().subtree()
    }

    /// Where the game proper begins: on the main line, after the last stones that are set up.
    pub(crate) fn start(&self) -> Node<'_> {
        let last_setup = self.main_line().filter(|node| node.adds_stones()).last();
        let first = last_setup.unwrap_or(self.root());
        let no_moves = first.line().take_while(|node| node.player().is_none());
        no_moves.last().unwrap_or(first)
    }

    /// The moves of the main line from its [start](Tree::start).
    pub(crate) fn played(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.start().line().filter(|node| node.player().is_some())
    }

    /// The node that was added last, which in a tree of one line is its end.
    pub(crate) fn newest(&self) -> NodeId {
        NodeId(NonZeroU32::MIN.saturating_add(self.slots.len() as u32 - 1))
    }

    pub(crate) fn is_row_game(&self) -> bool {
        matches!(self.kind, GameKind::Rows(_))
    }

    pub(crate) fn at(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    /// Every change of a node comes through here, so that it can be undone.
    fn slot_mut(&mut self, id: NodeId) -> &mut Slot {
        let slot = &mut self.slots[id.index()];
        if let Some(journal) = &mut self.journal {
            journal.entry(id).or_insert_with(|| slot.clone());
        }
        slot
    }

    pub(crate) fn properties_mut(&mut self, id: NodeId) -> &mut Properties {
        &mut self.slot_mut(id).notes.get_or_insert_default().properties
    }

    pub(crate) fn set_move(&mut self, id: NodeId, player: Player, ply: Ply) {
        let slot = self.slot_mut(id);
        slot.player = Some(player);
        match ply {
            Ply::Stone(cell) => slot.point = Some((cell.row as u16, cell.col as u16)),
            Ply::Pass => {}
            Ply::Named(name) => slot.notes.get_or_insert_default().name = Some(name.into()),
        }
    }

    /// Adds an empty node as the last child.
    pub(crate) fn push(&mut self, parent: NodeId) -> NodeId {
        self.slots.push(Slot::default());
        let id = self.newest();
        self.slot_mut(id).parent = Some(parent);
        match self.slot_mut(parent).last_child.replace(id) {
            Some(previous) => self.slot_mut(previous).next_sibling = Some(id),
            None => self.slot_mut(parent).first_child = Some(id),
        }
        id
    }

    /// Adds a move as the last child.
    pub(crate) fn push_move(&mut self, parent: NodeId, player: Player, ply: Ply) -> NodeId {
        let id = self.push(parent);
        self.set_move(id, player, ply);
        id
    }

    /// Gives a tree without moves its main line, from a format that names no colours.
    pub(super) fn with_moves(mut self, cells: &[Option<Cell>]) -> Self {
        self.slots.reserve_exact(cells.len());
        let (rules, mut last) = (self.rules(), NodeId::ROOT);
        for (player, &cell) in movers(rules, cells).zip(cells) {
            last = self.push_move(last, player, cell.into());
        }
        self
    }

    /// Makes these, in this order, the only children of their parent.
    fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        let next_ones = children.iter().skip(1).copied().map(Some);
        for (&child, next) in children.iter().zip(next_ones.chain(iter::once(None))) {
            self.slot_mut(child).next_sibling = next;
        }
        let slot = self.slot_mut(parent);
        (slot.first_child, slot.last_child) = (children.first().copied(), children.last().copied());
    }
}

/// Whose each move is in a row game that begins on an empty board. `None` is a pass.
pub(super) fn movers(rules: Rules, cells: &[Option<Cell>]) -> impl Iterator<Item = Player> {
    // Only on a crowded board can a player have nothing but fouls, and be passed over.
    let is_crowded = rules.has_fouls_for(Player::FIRST) && 2 * cells.len() > rules.cell_count();
    let mut game = is_crowded.then(|| Gomoku::with_rules(rules));
    let mut skipped = 0;
    cells.iter().enumerate().map(move |(index, &cell)| {
        skipped += usize::from(
            cell.is_some() && game.as_ref().is_some_and(|it| it.passed_over().is_some()),
        );
        game.take_if(|game| cell.is_none_or(|cell| game.play(cell).is_err()));
        player_in_turn(rules, index + skipped)
    })
}

/// Whose the move at `index` is, if nobody has been passed over.
pub(super) fn player_in_turn(rules: Rules, index: usize) -> Player {
    let (first, later) = rules.stones_per_turn();
    let turn = index.checked_sub(first).map_or(0, |rest| rest / later + 1);
    Player::new((turn % rules.players()) as u8 + 1).unwrap_or(Player::FIRST)
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn content(node: Node<'_>) -> impl PartialEq {
            let slot = node.slot();
            let links = [slot.first_child, slot.next_sibling].map(|link| link.is_some());
            (node.played(), node.properties(), links)
        }
        self.kind == other.kind
            && self.rules_text() == other.rules_text()
            && self.known_tags().eq(other.known_tags())
            && self.nodes().map(content).eq(other.nodes().map(content))
    }
}

impl Eq for Tree {}
