//! The test that a game keeps the promises of its traits.

use alloc::{collections::BTreeMap, format, string::String, vec, vec::Vec};
use core::fmt::Debug;

use crate::game::{Game, Notation, Outcome, Player};
use crate::hash::mix;
use crate::learning::{Learnable, Widths};

/// A game that goes on for longer is left there, as not every game has to end.
const MAX_PLIES: usize = 1000;

/// Plays random games and takes them back, and checks the traits' promises in every position.
///
/// ```
/// use reihe::{Conformance, Gomoku};
///
/// Conformance::of(Gomoku::new(4, 4, 3, 3)?).notation().learnable().check()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Conformance<G: Game> {
    start: G,
    games: u64,
    /// Tried in every position. Every legal move that is met joins them.
    moves: Vec<G::Move>,
    checks: Vec<fn(&G) -> Checked>,
}

/// The promise that is broken, if any.
type Checked = Result<(), &'static str>;

/// A promise that a game breaks, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{promise}; this fails after the moves {moves}")]
pub struct Violation {
    promise: &'static str,
    moves: String,
}

impl<G: Game<Move: Debug>> Conformance<G> {
    /// The test of [`Game`], in six games from this position.
    pub fn of(start: G) -> Self {
        Self {
            start,
            games: 6,
            moves: Vec::new(),
            checks: vec![check_moves, check_withdrawals],
        }
    }

    /// Plays so many games.
    pub fn games(mut self, games: u64) -> Self {
        self.games = games;
        self
    }

    /// Also tries these moves in every position, such as some that are off the board.
    pub fn moves(mut self, moves: impl IntoIterator<Item = G::Move>) -> Self {
        self.moves.extend(moves);
        self
    }

    /// Also tests its [`Notation`].
    pub fn notation(mut self) -> Self
    where
        G: Notation,
    {
        self.checks.push(|game| {
            let reads_back = |mv| game.parse_move(&game.move_name(mv)) == Ok(mv);
            require(
                game.legal_moves().all(reads_back),
                "parse_move must read what move_name writes",
            )
        });
        self
    }

    /// Also tests its planes and actions.
    pub fn learnable(mut self) -> Self
    where
        G: Learnable,
    {
        self.checks.push(check_encoding);
        self
    }

    /// Also tests what it tells the computer players (feature `ai`).
    #[cfg(feature = "ai")]
    pub fn playable(mut self) -> Self
    where
        G: crate::ai::Playable,
    {
        self.checks.push(|game| {
            let (mut moves, is_over) = (Vec::new(), game.outcome().is_some());
            if !is_over {
                game.candidate_moves(&mut moves);
            }
            let are_legal = moves
                .iter()
                .all(|&mv| game.legal_moves().any(|it| it == mv));
            require(
                are_legal && moves.is_empty() == is_over,
                "candidate_moves must give some legal moves",
            )
        });
        self
    }

    /// Runs the test. It gives the same result every time.
    ///
    /// # Errors
    ///
    /// At the first promise that is broken.
    pub fn check(mut self) -> Result<(), Violation> {
        let mut positions = BTreeMap::new();
        for seed in 0..self.games {
            let mut moves = Vec::new();
            self.play_game(seed, &mut moves, &mut positions)
                .map_err(|promise| {
                    let moves = format!("{moves:?}");
                    Violation { promise, moves }
                })?;
        }
        Ok(())
    }

    fn play_game(
        &mut self,
        seed: u64,
        moves: &mut Vec<G::Move>,
        positions: &mut BTreeMap<u64, Snapshot<G::Move>>,
    ) -> Checked {
        let (mut game, mut snapshots) = (self.start.clone(), Vec::new());
        while moves.len() < MAX_PLIES {
            let snapshot = Snapshot::of(&game);
            require(
                game.players() == self.start.players(),
                "the number of players must not change",
            )?;
            self.checks.iter().try_for_each(|check| check(&game))?;
            self.try_moves(&mut game, &snapshot)?;
            let known = positions
                .entry(snapshot.key)
                .or_insert_with(|| snapshot.clone());
            require(
                snapshot.agrees_with(known) || game.history_horizon().is_some(),
                KEY,
            )?;

            let draw = mix(mix(seed + 1) ^ moves.len() as u64) as usize;
            let Some(&mv) = snapshot.moves.get(draw % snapshot.moves.len().max(1)) else {
                break;
            };
            game.play(mv).map_err(|_| PLAY)?;
            moves.push(mv);
            snapshots.push(snapshot);
        }
        while let Some(snapshot) = snapshots.pop() {
            require(
                game.undo() == moves.last().copied() && Snapshot::of(&game) == snapshot,
                UNDO,
            )?;
            moves.pop();
        }
        require(game.undo() == self.start.clone().undo(), UNDO)
    }

    fn try_moves(&mut self, game: &mut G, snapshot: &Snapshot<G::Move>) -> Checked {
        let new = Vec::from_iter(snapshot.moves.iter().filter(|mv| !self.moves.contains(mv)));
        self.moves.extend(new);
        let mut reached = BTreeMap::from([(snapshot.key, snapshot.clone())]);
        for &mv in &self.moves {
            let is_played = game.play(mv).is_ok();
            require(is_played == snapshot.moves.contains(&mv), PLAY)?;
            if is_played {
                let after = Snapshot::of(game);
                let known = reached.entry(after.key).or_insert_with(|| after.clone());
                require(after.agrees_with(known), KEY)?;
                require(
                    game.undo() == Some(mv) && Snapshot::of(game) == *snapshot,
                    UNDO,
                )?;
            }
        }
        require(
            Snapshot::of(game) == *snapshot,
            "a move that is refused must change nothing",
        )
    }
}

const PLAY: &str = "play must accept the legal moves and no other";
const UNDO: &str = "undo must give the last move and restore the position before it";
const KEY: &str = "positions that differ must have different keys";

/// All that [`Game`] shows of a position.
#[derive(Clone, PartialEq)]
struct Snapshot<M> {
    to_move: Player,
    moves: Vec<M>,
    outcome: Option<Outcome>,
    key: u64,
}

impl<M: PartialEq> Snapshot<M> {
    fn of(game: &impl Game<Move = M>) -> Self {
        Self {
            to_move: game.to_move(),
            moves: game.legal_moves().collect(),
            outcome: game.outcome(),
            key: game.key(),
        }
    }

    /// Whether both may be one position, whose moves may come in another order.
    fn agrees_with(&self, other: &Self) -> bool {
        (self.to_move, self.outcome, self.moves.len())
            == (other.to_move, other.outcome, other.moves.len())
            && (self.moves == other.moves || self.moves.iter().all(|mv| other.moves.contains(mv)))
    }
}

fn check_moves<G: Game>(game: &G) -> Checked {
    let snapshot = Snapshot::of(game);
    let (moves, winner) = (&snapshot.moves, snapshot.outcome.and_then(Outcome::winner));
    require(
        Snapshot::of(&game.clone()) == snapshot,
        "a clone must be the same game",
    )?;
    let is_player = |player: Player| player.index() < game.players();
    require(
        is_player(snapshot.to_move) && winner.is_none_or(is_player),
        "only a player can move or win",
    )?;
    require(
        moves.is_empty() == snapshot.outcome.is_some(),
        "a game must have legal moves until it has an outcome, and none after",
    )?;
    let is_new = |at: usize| !moves[..at].contains(&moves[at]);
    require(
        (0..moves.len()).all(is_new),
        "legal_moves must list each move once",
    )?;
    let is_listed = |at| game.nth_legal_move(at) == moves.get(at).copied();
    let is_counted = game.legal_move_count() == moves.len() && (0..=moves.len()).all(is_listed);
    require(
        is_counted,
        "legal_move_count and nth_legal_move must agree with legal_moves",
    )?;
    let (mut state, mut is_never_zero) = (snapshot.key, true);
    let drawn = game.random_legal_move(|count| {
        (state, is_never_zero) = (mix(state.wrapping_add(1)), is_never_zero && count > 0);
        state as usize % count.max(1)
    });
    let is_legal = drawn.map_or(moves.is_empty(), |mv| moves.contains(&mv));
    require(
        is_legal && is_never_zero,
        "random_legal_move must draw a legal move, and never below 0",
    )
}

fn check_withdrawals<G: Game>(game: &G) -> Checked {
    let (mut copy, player) = (game.clone(), game.to_move());
    if copy.set_withdrawn(player, true) {
        require(
            copy.to_move() != player && copy.key() != game.key(),
            "a player who withdraws must be passed over",
        )?;
        copy.set_withdrawn(player, false);
    }
    let is_restored =
        !copy.set_withdrawn(player, false) && Snapshot::of(&copy) == Snapshot::of(game);
    require(
        is_restored,
        "set_withdrawn must put back a player who has just left, and no other",
    )
}

fn check_encoding<G: Learnable>(game: &G) -> Checked {
    let (width, mut copy) = (Widths::of(game), game.clone());
    let mut legal = vec![false; width.actions];
    for mv in game.legal_moves() {
        let action = game.action_of(mv);
        require(
            action < width.actions && game.move_of(action).ok() == Some(mv),
            "move_of must give back the move of action_of",
        )?;
        legal[action] = true;
        let _ = copy.play(mv);
        require(
            Widths::of(&copy) == width,
            "the planes' shape and the number of actions must not change",
        )?;
        let is_win = copy.outcome().and_then(Outcome::winner) == Some(game.to_move());
        require(
            !is_win || game.is_end_in_reach(),
            "is_end_in_reach must be true where a move wins",
        )?;
        copy.undo();
    }
    let [first, second] = [false, true].map(|old| {
        let (mut planes, mut mask) = (vec![u8::from(old); width.planes], vec![old; width.actions]);
        game.encode(&mut planes);
        game.encode_mask(&mut mask);
        (planes, mask)
    });
    require(
        first == second,
        "encode and encode_mask must write every entry",
    )?;
    require(first.1 == legal, "encode_mask must mark the legal actions")
}

fn require(is_kept: bool, promise: &'static str) -> Checked {
    is_kept.then_some(()).ok_or(promise)
}
