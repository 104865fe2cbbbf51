//! Picking games out of a database.

use alloc::{string::String, vec, vec::Vec};
use core::iter;

use super::{Cursor, Format, Info, Node, ReadError, Replay, Tree, result::ResultKind};
use crate::game::{Game, Player};
use crate::gomoku::Rules;
use crate::text::joins_word;
use crate::tournament::{Opening, Pattern};

/// Conditions on a game, all of which must hold. Each call adds one.
///
/// ```
/// use reihe::record::{Filter, Format};
/// use reihe::Player;
///
/// let text = "(;PB[Player A]RE[B+R];B[hh];W[ig];B[ii];W[gg])";
/// let tree = Format::Sgf.read_trees(text, None).next().unwrap()?;
/// let filter = Filter::new().player("player a").winner(Player::FIRST);
/// assert!(filter.position("g9 g7 h8")?.matches(&tree), "mirrored, and in another order");
/// # Ok::<(), reihe::record::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter(Vec<Condition>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Condition {
    /// In small letters.
    Player(String),
    Result(ResultKind),
    Opening(Opening),
    Pattern(Pattern),
    /// The text is read anew under each row game's rules.
    Position {
        format: Format,
        text: String,
        chess_key: Option<u64>,
    },
}

impl Filter {
    /// A filter that every game passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Each of these words begins a word of one player's name, in any case and order.
    pub fn player(self, name: &str) -> Self {
        self.and(Condition::Player(name.to_lowercase()))
    }

    /// This colour won, by the stated result or else on the board.
    pub fn winner(self, colour: Player) -> Self {
        self.and(Condition::Result(ResultKind::Win(colour)))
    }

    /// The game was drawn, by the stated result or else on the board.
    pub fn drawn(self) -> Self {
        self.and(Condition::Result(ResultKind::Draw))
    }

    /// Neither the file nor the board tells a winner's colour or a draw.
    pub fn undecided(self) -> Self {
        self.and(Condition::Result(ResultKind::Undecided))
    }

    /// The file names this opening procedure. A game whose file names none counts as free.
    pub fn opening(self, opening: Opening) -> Self {
        self.and(Condition::Opening(opening))
    }

    /// The main line begins with this one of Renju's 26 openings.
    pub fn pattern(self, pattern: Pattern) -> Self {
        self.and(Condition::Pattern(pattern))
    }

    /// Some node has just these stones, in any rotation or mirror image and by any order of moves.
    ///
    /// They are given as a game: a move list such as `h8 i9`, a column string, or SGF. It is read
    /// under the rules of each game that is tested. For chess it is moves or a FEN.
    ///
    /// # Errors
    ///
    /// If the text is no game on any board.
    pub fn position(self, moves: &str) -> Result<Self, ReadError> {
        let format = Format::detect_text("", moves, true);
        let largest = match format {
            Format::Columns => Rules::connect_four().with_size(1024, 9).ok(),
            Format::Moves => Rules::freestyle().with_size(1024, 1024).ok(),
            _ => None,
        };
        let chess = Format::Pgn
            .read_trees(moves, None)
            .next()
            .and_then(Result::ok);
        let chess_key = chess.and_then(|it| Some(it.position(None).ok()?.key()));
        if chess_key.is_none() {
            format.read_first(moves, largest)?;
        }
        Ok(self.and(Condition::Position {
            format,
            text: moves.into(),
            chess_key,
        }))
    }

    /// Whether a game meets all conditions.
    pub fn matches(&self, tree: &Tree) -> bool {
        self.0.iter().all(|condition| condition.holds(tree))
    }

    fn and(mut self, condition: Condition) -> Self {
        self.0.push(condition);
        self
    }
}

impl Condition {
    fn holds(&self, tree: &Tree) -> bool {
        match self {
            Self::Player(words) => Player::all(tree.players())
                .filter_map(|player| Some(tree.info(Info::Name(player))?.to_lowercase()))
                .any(|name| {
                    words
                        .split_whitespace()
                        .all(|word| begins_word(&name, word))
                }),
            Self::Result(wanted) => ResultKind::from(tree.outcome()) == *wanted,
            Self::Opening(wanted) => tree.opening().unwrap_or_default() == *wanted,
            Self::Pattern(wanted) => {
                let opening = iter::once(tree.start()).chain(tree.played().take(3));
                Pattern::of(Replay::new(tree.bare_line(opening)).game()) == Some(*wanted)
            }
            Self::Position { chess_key, .. } if !tree.is_row_game() => {
                let mut cursor = Cursor::any(tree.clone());
                (tree.nodes())
                    .any(|node| cursor.go_to(node.id()) && Some(cursor.game().key()) == *chess_key)
            }
            Self::Position { format, text, .. } => {
                let wanted = format.read_trees(text, Some(tree.rules())).next();
                let wanted = wanted.and_then(Result::ok);
                wanted.is_some_and(|it| it.kind() == tree.kind() && reaches(tree, &it))
            }
        }
    }
}

fn begins_word(name: &str, word: &str) -> bool {
    (name.match_indices(word)).any(|(at, _)| !name[..at].ends_with(joins_word))
}

/// Keeps a grid only for each open variation, so memory goes by their nesting and not their number.
fn reaches(tree: &Tree, wanted: &Tree) -> bool {
    let rules = tree.rules();
    if rules.removes_stones() {
        let key = wanted
            .main_line()
            .last()
            .map(|it| it.position().canonical_key());
        let mut cursor = Cursor::new(tree.clone());
        return (tree.nodes())
            .any(|it| cursor.go_to(it.id()) && Some(cursor.game().canonical_key()) == key);
    }
    let stones = wanted
        .main_line()
        .last()
        .map(Node::stones)
        .unwrap_or_default();
    let is_image = |grid: &[Option<Player>]| {
        rules.symmetries().iter().any(|symmetry| {
            stones.iter().all(|&(cell, owner)| {
                (symmetry.apply_to_cell(rules, cell))
                    .is_ok_and(|at| grid[rules.index_of(at)] == Some(owner))
            })
        })
    };
    let may_lose_stones = tree.nodes().skip(1).any(Node::is_setup);
    // Each with the grid before it, and the number of stones there.
    let mut pending = vec![(tree.root(), vec![None; rules.cell_count()], 0)];
    while let Some((node, mut grid, mut count)) = pending.pop() {
        pending.extend(node.next_sibling().map(|next| (next, grid.clone(), count)));
        count +=
            usize::from((node.cell()).is_some_and(|cell| grid[rules.index_of(cell)].is_none()));
        node.put_stones(&mut grid);
        if node.adds_stones() {
            count = grid.iter().flatten().count();
        }
        if count == stones.len() && is_image(&grid) {
            return true;
        }
        if may_lose_stones || count < stones.len() {
            pending.extend(node.children().next().map(|child| (child, grid, count)));
        }
    }
    false
}
