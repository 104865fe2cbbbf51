//! A [`Study`]: all of studying stored games that is not drawing them.
//!
//! A window, a page or a script shows the study's position, line and findings, and passes steps
//! and edits in.

mod board;
mod edits;
#[cfg(feature = "files")]
mod file;
#[cfg(feature = "ai")]
mod findings;
mod line;
mod outline;
#[cfg(feature = "ai")]
mod puzzles;
#[cfg(feature = "ai")]
mod reviewer;
#[cfg(all(feature = "ai", feature = "serde"))]
mod save;
mod source;
mod variations;

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec, vec::Vec};
use core::{fmt, mem, time::Duration};

#[cfg(feature = "files")]
pub use file::FileError;
pub use outline::{OutlineEntry, OutlineRow};
#[cfg(feature = "ai")]
pub use puzzles::PuzzleRun;
#[cfg(feature = "ai")]
pub use reviewer::Reviewer;
pub use source::Export;

use crate::any::AnyGame;
use crate::game::{Notation, Outcome, Player};
use crate::gomoku::Rules;
use crate::record::{self, Cursor, Explorer, ExplorerBuilder, GameKind};
use crate::record::{NodeId, ReadError, RulesSource, Tree};
use edits::History;
use source::Source;

/// All games of a file and a place in one of them, with undo for every edit, and with what the
/// computer has found.
///
/// ```
/// use reihe::{Notation, record::Format, study::Study};
///
/// let mut study = Study::read("", "(;B[hh];W[aa])(;B[ii])", None)?;
/// study.forward();
/// study.play(study.game().parse_move("i9")?)?;
/// study.edit(|cursor| cursor.set_comment("Closer"));
/// assert!(!study.is_saved());
///
/// let file = String::from_utf8(study.write(Format::Sgf)?.bytes)?;
/// assert!(file.contains("(;W[ig]C[Closer])") && file.contains(";B[ii]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Study<G: Notation = AnyGame> {
    /// It holds the present game.
    cursor: Cursor<G>,
    /// The other games, with `None` for the present one.
    games: Vec<Option<Tree>>,
    index: usize,
    /// The line on show, from the root through the place to its end.
    line: Vec<NodeId>,
    /// Where each game that has been visited was left.
    left_at: BTreeMap<usize, NodeId>,
    history: History,
    source: Source,
    #[cfg(feature = "ai")]
    findings: findings::Findings<G>,
}

/// A node in one of a [`Study`]'s games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The game, counted from 0.
    pub game: usize,
    /// The node.
    pub node: NodeId,
}

impl Study {
    /// A study of one game, before its first move.
    pub fn new(tree: Tree) -> Self {
        Self::from(Cursor::any(tree))
    }

    /// A study of all games in a text of any format, which its file's name may help to tell.
    /// `rules` take the place of the text's own.
    ///
    /// # Errors
    ///
    /// If no game can be read. Otherwise faulty games are among the [warnings](Self::warnings).
    pub fn read(file_name: &str, text: &str, rules: Option<Rules>) -> Result<Self, ReadError> {
        Self::collect(record::read(file_name, text, rules), Cursor::any)
    }
}

impl<G: Notation> From<Cursor<G>> for Study<G> {
    /// A study of the cursor's game, at its place.
    fn from(cursor: Cursor<G>) -> Self {
        let mut study = Self {
            cursor,
            games: vec![None],
            index: 0,
            line: Vec::new(),
            left_at: BTreeMap::new(),
            history: History::default(),
            source: Source::default(),
            #[cfg(feature = "ai")]
            findings: findings::Findings::default(),
        };
        study.update_line();
        study
    }
}

impl<G: Notation> Study<G> {
    /// A study of the records of a game of one's own, which all begin at `start`.
    ///
    /// # Errors
    ///
    /// If no game can be read.
    pub fn read_custom(start: G, text: &str) -> Result<Self, ReadError> {
        let cursor = |tree| Cursor::with_start(tree, start);
        Self::collect(record::read("", text, None), cursor)
    }

    fn collect(
        games: impl Iterator<Item = Result<Tree, ReadError>>,
        cursor: impl FnOnce(Tree) -> Cursor<G>,
    ) -> Result<Self, ReadError> {
        let (mut trees, mut source) = (Vec::new(), Source::default());
        for game in games {
            match game {
                Ok(tree) => trees.push(Some(tree)),
                Err(error) => source.unread.push((trees.len(), error)),
            }
        }
        let Some(first) = trees.first_mut().and_then(Option::take) else {
            // A reader gives at least one item.
            return Err(source.unread.swap_remove(0).1);
        };
        Ok(Self {
            games: trees,
            source,
            ..Self::from(cursor(first))
        })
    }

    /// All games that were read, with their edits.
    pub fn trees(&self) -> impl ExactSizeIterator<Item = &Tree> {
        (self.games.iter()).map(|tree| tree.as_ref().unwrap_or(self.cursor.tree()))
    }

    /// Adds a game after the others. That is no edit: it counts as part of the file.
    pub fn push_game(&mut self, tree: Tree) {
        self.games.push(Some(tree));
    }

    /// Turns to the game with this index, at the place where it was left. It says whether there is
    /// such a game.
    pub fn select_game(&mut self, index: usize) -> bool {
        let Some(tree) = self.games.get_mut(index).and_then(Option::take) else {
            return index == self.index;
        };
        self.left_at.insert(self.index, self.cursor.node().id());
        let cursor = self.cursor.with_tree(tree);
        self.games[self.index] = Some(mem::replace(&mut self.cursor, cursor).into_tree());
        self.index = index;
        if let Some(&node) = self.left_at.get(&index) {
            self.cursor.go_to(node);
        }
        self.line.clear();
        self.update_line();
        true
    }

    /// The present game and node.
    pub fn place(&self) -> Place {
        Place {
            game: self.index,
            node: self.cursor.node().id(),
        }
    }

    /// The present game's tree, with the node at the place and its depth.
    pub fn cursor(&self) -> &Cursor<G> {
        &self.cursor
    }

    /// The position at the place.
    pub fn game(&self) -> &G {
        self.cursor.game()
    }

    /// How the game has ended at the place: on the board, or at the end of the main line as the
    /// file says.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_at_end = self.cursor.depth() + 1 == self.line.len() && self.branch_point().is_none();
        let is_seated = |winner: Player| winner.index() < self.game().players();
        let stated = self.cursor.tree().stated_outcome();
        let stated = stated.filter(|it| is_at_end && it.winner().is_none_or(is_seated));
        self.cursor.outcome().or(stated)
    }

    /// The time that a player had left after their last move up to the place.
    pub fn clock(&self, player: Player) -> Option<Duration> {
        let mut played = self.line().take(self.cursor.depth());
        played.rfind(|node| node.player() == Some(player))?.clock()
    }

    /// An index of all games' main lines as they are now, under this name for their file.
    pub fn explorer(&self, file_name: &str) -> Explorer {
        let mut builder = ExplorerBuilder::new();
        for (number, tree) in (1..).zip(self.trees()) {
            builder.add(self.cursor.with_tree(tree.clone()), file_name, number);
        }
        builder.build()
    }

    /// Where the study may differ from its file, and the present game from the one that was
    /// played, as sentences. It replays that game, so ask once for each.
    pub fn warnings(&self) -> Vec<String> {
        let (tree, mut warnings) = (self.cursor.tree(), Vec::new());
        if let Some(error) = tree
            .position(None)
            .err()
            .filter(|_| tree.kind() != GameKind::Custom)
        {
            warnings.push(format!("The rules are broken at {error}"));
        }
        if let (GameKind::Rows(rules), RulesSource::Default) = (tree.kind(), tree.rules_source()) {
            warnings.push(format!("The file names no known rules; these are {rules}"));
        }
        warnings.extend(self.source.omissions(|_| true));
        warnings
    }
}

/// Leaves out the games.
impl<G: Notation> fmt::Debug for Study<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Study")
            .field("games", &self.games.len())
            .field("place", &self.place())
            .field("is_saved", &self.is_saved())
            .finish_non_exhaustive()
    }
}
