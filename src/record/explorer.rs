//! An opening explorer: what was played in a position, up to transposition and symmetry.

use alloc::{string::String, vec, vec::Vec};
use core::{cmp::Reverse, iter};

use super::{Cursor, GameKind, Info, Node, Tree, result::ResultKind};
use crate::game::{Game, Notation, Player};
use crate::gomoku::{Cell, Gomoku, Rules};
use crate::hash::{hash, mix};

/// The number of example games for each move.
const EXAMPLES: usize = 3;
/// The index is sharded by key, so that growing it never copies all entries at once.
const SHARDS: usize = 256;
/// Move codes for the end of a game and for a pass. Others are a cell's index or a name's hash.
const END: u32 = u32::MAX >> 3;
const PASS: u32 = END - 1;

/// An index of the positions on the main lines of many games. A position takes 16 bytes.
///
/// ```
/// use reihe::record::{self, Cursor, ExplorerBuilder};
///
/// let mut builder = ExplorerBuilder::new();
/// let games = record::read("", "h8 i9 j10 1-0\nh8 g7 f6 0-1\nh8 h9 1-0", None);
/// for (number, tree) in (1..).zip(games) {
///     builder.add(Cursor::new(tree?), "club.txt", number);
/// }
/// let explorer = builder.build();
///
/// let mut place = Cursor::new(record::read("", "h8 i9", None).next().unwrap()?);
/// place.fast_forward();
/// let found = explorer.explore(&place);
/// assert_eq!((&*found.moves[0].name, found.moves[0].tally.games), ("j10", 2));
/// # Ok::<(), record::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explorer {
    /// Each is sorted by key, move, result and game, so that counting is a few binary searches.
    shards: Vec<Vec<Entry>>,
    games: Vec<GameSummary>,
}

/// Collects the games of an [`Explorer`].
#[derive(Clone, Debug)]
pub struct ExplorerBuilder(Explorer);

/// A game's move in a position.
#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u64,
    /// The move's code, and in the lowest three bits the symmetry that gave it.
    mv: u32,
    game: u32,
}

/// What an [`Explorer`] knows of a position. With the feature `serde` it serialises as
/// `reihe explore --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Exploration<'a> {
    /// The games that reached it, those that ended there too. Each counts once.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub tally: Tally,
    /// The moves that followed, the commonest first. Those that are images of each other are one.
    pub moves: Vec<Continuation<'a>>,
}

/// A move that was played in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Continuation<'a> {
    /// Its name in the position as it was asked for.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub name: String,
    /// The games in which it was played.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub tally: Tally,
    /// The first three of them.
    pub examples: Vec<&'a GameSummary>,
}

/// A number of games and their results, as stated or else on the board. Some may have none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Tally {
    /// How many there are.
    pub games: usize,
    /// How many each player won, the first player's first.
    pub wins: Vec<usize>,
    /// How many were drawn.
    pub draws: usize,
}

/// What tells a game in an [`Explorer`] from the others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct GameSummary {
    /// The name of its file.
    pub file: String,
    /// Its number there.
    pub game: usize,
    /// Each player's name.
    pub players: Vec<Option<String>>,
    /// The tournament or match.
    pub event: Option<String>,
    /// When it was played.
    pub date: Option<String>,
    /// The result in the file's words.
    pub stated_result: Option<String>,
    #[cfg_attr(feature = "serde", serde(skip))]
    result: ResultKind,
}

impl ExplorerBuilder {
    /// A builder without games.
    pub fn new() -> Self {
        Self(Explorer {
            shards: vec![Vec::new(); SHARDS],
            games: Vec::new(),
        })
    }

    /// Adds the main line of a cursor's game, up to the first move that the rules refuse.
    pub fn add<G: Game>(&mut self, mut cursor: Cursor<G>, file: &str, number: usize) {
        cursor.go_to(cursor.tree().start().id());
        let (game, mut entries) = (self.0.games.len() as u32, Vec::new());
        let mut symmetric = SymmetricKeys::at(cursor.node());
        while cursor.error().is_none() {
            let key = key(&cursor, symmetric.as_ref());
            let goes_on = iter::from_fn(|| cursor.forward().then(|| cursor.node().player()))
                .any(|it| it.is_some());
            let node = Some(cursor.node()).filter(|_| goes_on && cursor.error().is_none());
            let mv = match (node, &mut symmetric) {
                (None, _) => END << 3,
                (Some(node), Some(symmetric)) => symmetric.play(node),
                (Some(node), None) => name_code(&node.move_name().unwrap_or_default()) << 3,
            };
            entries.push(Entry { key, mv, game });
            if !goes_on {
                break;
            }
        }
        // Of a position that stands twice in a game, the first counts.
        entries.sort_by_key(|entry| entry.key);
        entries.dedup_by_key(|entry| entry.key);
        for entry in entries {
            let shard = &mut self.0.shards[entry.key as usize % SHARDS];
            if shard.len() == shard.capacity() {
                shard.reserve_exact(shard.len() / 4 + 16);
            }
            shard.push(entry);
        }
        self.0
            .games
            .push(GameSummary::of(cursor.tree(), file, number));
    }

    /// Sorts the index.
    pub fn build(self) -> Explorer {
        let mut explorer = self.0;
        let results: Vec<_> = explorer.games.iter().map(|game| game.result).collect();
        for shard in &mut explorer.shards {
            shard.sort_unstable_by_key(|it| {
                (it.key, it.mv >> 3, results[it.game as usize], it.game)
            });
            shard.shrink_to_fit();
        }
        explorer
    }
}

impl Default for ExplorerBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl Explorer {
    /// What was played in the position at a cursor's place, under the same rules.
    pub fn explore<G: Notation>(&self, place: &Cursor<G>) -> Exploration<'_> {
        let (game, symmetric) = (place.game(), SymmetricKeys::at(place.node()));
        let key = key(place, symmetric.as_ref());
        let shard = &self.shards[key as usize % SHARDS];
        let entries = &shard[shard.partition_point(|it| it.key < key)..];
        let entries = &entries[..entries.partition_point(|it| it.key == key)];

        let names = game
            .legal_moves()
            .take_while(|_| symmetric.is_none())
            .map(|mv| game.move_name(mv));
        let names: Vec<_> = names.map(|name| (name_code(&name), name)).collect();
        let (mut tally, mut moves) = (Tally::new(game.players()), Vec::new());
        for same_move in runs(entries, |it| it.mv >> 3) {
            let (mut own, mut firsts) = (Tally::new(game.players()), Vec::new());
            for same_result in runs(same_move, |it| self.summary(it).result) {
                let result = self.summary(&same_result[0]).result;
                own.add(result, same_result.len());
                tally.add(result, same_result.len());
                firsts.extend(same_result.iter().take(EXAMPLES));
            }
            firsts.sort_by_key(|entry: &&Entry| entry.game);
            let name = match (firsts[0].mv >> 3, &symmetric) {
                (END, _) => None,
                (_, Some(symmetric)) => Some(symmetric.move_name(firsts[0].mv)),
                (code, None) => names.iter().find(|it| it.0 == code).map(|it| it.1.clone()),
            };
            moves.extend(name.map(|name| {
                Continuation {
                    name,
                    tally: own,
                    examples: firsts
                        .iter()
                        .take(EXAMPLES)
                        .map(|it| self.summary(it))
                        .collect(),
                }
            }));
        }
        moves.sort_by_cached_key(|it| (Reverse(it.tally.games), it.name.clone()));
        Exploration { tally, moves }
    }

    fn summary(&self, entry: &Entry) -> &GameSummary {
        &self.games[entry.game as usize]
    }
}

/// Splits entries that are sorted by `class` into runs, by binary search.
fn runs<K: PartialEq>(
    mut rest: &[Entry],
    class: impl Fn(&Entry) -> K,
) -> impl Iterator<Item = &[Entry]> {
    iter::from_fn(move || {
        let first = class(rest.first()?);
        rest.split_off(..rest.partition_point(|entry| class(entry) == first))
    })
}

fn key<G: Game>(cursor: &Cursor<G>, symmetric: Option<&SymmetricKeys>) -> u64 {
    match symmetric {
        Some(symmetric) => symmetric.canonical() ^ mix(cursor.game().to_move().number().into()),
        None => cursor.game().key(),
    }
}

fn name_code(name: &str) -> u32 {
    (hash(1, name) % u64::from(PASS)) as u32
}

impl Tally {
    fn new(players: usize) -> Self {
        Self {
            games: 0,
            wins: vec![0; players],
            draws: 0,
        }
    }

    fn add(&mut self, result: ResultKind, games: usize) {
        self.games += games;
        match result {
            ResultKind::Draw => self.draws += games,
            ResultKind::Win(winner) if winner.index() < self.wins.len() => {
                self.wins[winner.index()] += games;
            }
            _ => {}
        }
    }
}

impl GameSummary {
    fn of(tree: &Tree, file: &str, game: usize) -> Self {
        let info = |info| tree.info(info).map(String::from);
        Self {
            file: file.into(),
            game,
            players: Player::all(tree.players())
                .map(|it| info(Info::Name(it)))
                .collect(),
            event: info(Info::Event),
            date: info(Info::Date),
            stated_result: info(Info::Result),
            result: tree.outcome().into(),
        }
    }
}

/// The keys of a row game's position under each symmetry of its rules. The least is the canonical
/// key.
struct SymmetricKeys {
    rules: Rules,
    keys: Vec<u64>,
    /// Where stones leave the board, the keys do not follow from the moves alone.
    game: Option<Gomoku>,
}

impl SymmetricKeys {
    /// `None` in other games.
    fn at(node: Node) -> Option<Self> {
        let GameKind::Rows(rules) = node.tree.kind() else {
            return None;
        };
        if rules.removes_stones() {
            let game = node.position();
            let keys = game.symmetric_keys().collect();
            return Some(Self {
                rules,
                keys,
                game: Some(game),
            });
        }
        let keys = vec![Gomoku::with_rules(rules).key(); rules.symmetries().len()];
        let mut symmetric = Self {
            rules,
            keys,
            game: None,
        };
        for (cell, owner) in node.stones() {
            symmetric.put(cell, owner);
        }
        Some(symmetric)
    }

    fn canonical(&self) -> u64 {
        self.keys.iter().copied().fold(u64::MAX, u64::min)
    }

    /// The cell's index in each image.
    fn indexes(&self, cell: Cell) -> impl Iterator<Item = usize> + use<> {
        let rules = self.rules;
        let cells = rules
            .symmetries()
            .iter()
            .filter_map(move |it| it.apply_to_cell(rules, cell).ok());
        cells.map(move |cell| rules.index_of(cell))
    }

    fn put(&mut self, cell: Cell, owner: Player) {
        for (index, key) in self.indexes(cell).zip(&mut self.keys) {
            *key ^= mix((index as u64 + 1) << 8 | u64::from(owner.number()));
        }
    }

    /// Makes a move, and gives it as an [`Entry`] has it. In a symmetric position, moves that are
    /// images of each other get the same code.
    fn play(&mut self, node: Node) -> u32 {
        let Some((player, Some(cell))) = node.ply() else {
            return PASS << 3;
        };
        let canonical = self.canonical();
        let candidates = self
            .indexes(cell)
            .enumerate()
            .filter(|&(at, _)| self.keys[at] == canonical);
        let mv = candidates
            .map(|(symmetry, index)| (index << 3 | symmetry) as u32)
            .min();
        match &mut self.game {
            Some(game) => {
                _ = game.play(cell);
                self.keys = game.symmetric_keys().collect();
            }
            None => self.put(cell, player),
        }
        mv.unwrap_or_default()
    }

    /// In a symmetric position a code stands for several cells. It prefers the one that was played.
    fn move_name(&self, mv: u32) -> String {
        let (rules, canonical) = (self.rules, self.canonical());
        let mut order = iter::once(mv as usize & 7).chain(0..self.keys.len());
        let symmetry = order
            .find(|&at| self.keys.get(at) == Some(&canonical))
            .filter(|_| mv >> 3 != PASS);
        let back = symmetry.map(|at| rules.symmetries()[at].inverse());
        let cell = back.and_then(|it| {
            it.apply_to_cell(rules, rules.cell_at(mv as usize >> 3))
                .ok()
        });
        cell.map_or("pass".into(), |cell| rules.cell_name(cell))
    }
}
