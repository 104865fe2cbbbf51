//! Many games that take a step together.

use alloc::{vec, vec::Vec};
use core::iter;

use super::error::BatchError;
use super::{Learnable, Widths, value_of};
use crate::game::Player;
use crate::gomoku::{Gomoku, Rules};
use crate::threads::Threads;

/// Many games under the same rules, which each take one action a step. A game that ends starts
/// again at once. With the feature `serde` it can be saved, and goes on exactly as it would have.
///
/// ```
/// use reihe::{Batch, Buffers, Rules};
///
/// let (rules, games) = (Rules::connect_four(), 2);
/// let mut batch = Batch::new(rules, games)?;
/// let mut out = Buffers {
///     planes: &mut vec![0.0_f32; games * rules.planes_len()],
///     masks: &mut vec![false; games * rules.action_count()],
///     rewards: &mut vec![0.0; games * rules.players()],
///     ends: &mut vec![false; games],
/// };
/// for step in 0..7 {
///     batch.step(&[step % 2, step], &mut out)?;
/// }
/// assert_eq!(out.ends, [true, false]);
/// assert_eq!(out.rewards, [1.0, -1.0, 0.0, 0.0]);
/// # Ok::<(), reihe::BatchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch<G = Gomoku> {
    starts: Vec<G>,
    games: Vec<G>,
    /// For each game, where in `starts` it began.
    origins: Vec<usize>,
    /// The games' masks. A step is checked against them, so no game leaves its thread's cache.
    legal: Vec<bool>,
    /// Those of a step, which are all checked before any is played.
    actions: Vec<usize>,
    threads: Threads,
}

/// Where a [`Batch`] writes. Each holds the first game's entries, then the second's, and so on.
#[derive(Debug)]
pub struct Buffers<'a, T> {
    /// The [planes](Learnable::encode) as the player to move sees them.
    pub planes: &'a mut [T],
    /// For each action, whether it is legal.
    pub masks: &'a mut [bool],
    /// For each player from player 1: 1 or -1 if the step won or lost the game, and else 0.
    pub rewards: &'a mut [f32],
    /// Whether the step ended the game. Its planes and mask are then those of the next game.
    pub ends: &'a mut [bool],
}

impl Batch {
    /// The most games that a batch can have.
    pub const MAX_GAMES: usize = 1 << 20;
    /// The most entries that the planes of all its games can have.
    pub const MAX_ENTRIES: usize = 1 << 30;

    /// So many games on empty boards.
    ///
    /// # Errors
    ///
    /// If there are no games, or more than the two limits allow.
    pub fn new(rules: Rules, games: usize) -> Result<Self, BatchError> {
        Self::with_starts([Gomoku::with_rules(rules)], games)
    }

    /// The rules of all games.
    pub fn rules(&self) -> Rules {
        self.starts[0].rules()
    }
}

impl<G: Learnable> Batch<G> {
    /// So many games that go round these start positions: game `i` begins in position `i`, and next
    /// in position `i + games`.
    ///
    /// # Errors
    ///
    /// If there is no position, one is over or has other rules than the first, or the number of games
    /// is as [`new`](Batch::new) refuses it.
    pub fn with_starts(
        starts: impl IntoIterator<Item = G>,
        games: usize,
    ) -> Result<Self, BatchError> {
        let starts = Vec::from_iter(starts);
        BatchError::check_starts(&starts, games)?;
        let origins = Vec::from_iter((0..starts.len()).cycle().take(games));
        let games = origins.iter().map(|&at| starts[at].clone()).collect();
        Ok(Self::from_parts(starts, games, origins))
    }

    fn from_parts(starts: Vec<G>, games: Vec<G>, origins: Vec<usize>) -> Self {
        let actions = starts[0].action_count();
        let mut legal = vec![false; games.len() * actions];
        for (game, mask) in games.iter().zip(legal.chunks_mut(actions)) {
            game.encode_mask(mask);
        }
        Self {
            actions: vec![0; games.len()],
            starts,
            games,
            origins,
            legal,
            threads: Threads::new(1),
        }
    }

    /// Steps on so many threads, the caller's included; 0 counts as 1 (feature `std`). They last as
    /// long as the batch, and change no result.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Threads::new(threads.min(self.games.len()));
        self
    }

    /// The games, all of which are running.
    pub fn games(&self) -> &[G] {
        &self.games
    }

    /// Starts all games again as at first, and writes their positions.
    ///
    /// # Errors
    ///
    /// If a buffer has the wrong length. Nothing is changed then.
    pub fn reset<T: From<u8> + Clone + Send>(
        &mut self,
        out: &mut Buffers<T>,
    ) -> Result<(), BatchError<G::Error>> {
        self.update(false, out, None)
    }

    /// Plays an [action](Learnable::action_of) in each game, and writes what follows. On one thread
    /// it does not allocate, unless the game does.
    ///
    /// # Errors
    ///
    /// If an action is not legal, or a slice has the wrong length. No game moves then.
    pub fn step<T: From<u8> + Clone + Send>(
        &mut self,
        actions: &[impl TryInto<usize> + Copy],
        out: &mut Buffers<T>,
    ) -> Result<(), BatchError<G::Error>> {
        self.check_actions(actions)?;
        self.update(true, out, None)
    }

    /// As [`step`](Self::step), and for each game that ends also writes the planes of its final
    /// position, as the player who would move next sees it. The other rows stay as they are.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    #[doc(alias("final_observation", "terminal_observation"))]
    pub fn step_with_final_planes<T: From<u8> + Clone + Send>(
        &mut self,
        actions: &[impl TryInto<usize> + Copy],
        out: &mut Buffers<T>,
        final_planes: &mut [T],
    ) -> Result<(), BatchError<G::Error>> {
        self.check_actions(actions)?;
        self.update(true, out, Some(final_planes))
    }

    fn check_actions(
        &mut self,
        actions: &[impl TryInto<usize> + Copy],
    ) -> Result<(), BatchError<G::Error>> {
        BatchError::check_len("actions", actions.len(), self.games.len(), 1)?;
        let count = self.starts[0].action_count();
        for (game, (checked, &action)) in self.actions.iter_mut().zip(actions).enumerate() {
            let action = action.try_into().ok().filter(|&it| it < count);
            let action = action.ok_or(BatchError::NoSuchAction { game, count })?;
            if !self.legal[game * count + action] {
                let refused = play(&mut self.games[game].clone(), action);
                refused.map_err(|cause| BatchError::Illegal {
                    game,
                    action,
                    cause,
                })?;
            }
            *checked = action;
        }
        Ok(())
    }

    /// Steps or resets each game, and writes it while it is in the cache.
    fn update<T: From<u8> + Clone + Send>(
        &mut self,
        is_step: bool,
        out: &mut Buffers<T>,
        finals: Option<&mut [T]>,
    ) -> Result<(), BatchError<G::Error>> {
        let (count, starts, actions) = (self.games.len(), &self.starts, &self.actions);
        let width = Widths::of(&starts[0]);
        BatchError::check_len("planes", out.planes.len(), count, width.planes)?;
        BatchError::check_len("masks", out.masks.len(), count, width.actions)?;
        BatchError::check_len("rewards", out.rewards.len(), count, width.players)?;
        BatchError::check_len("ends", out.ends.len(), count, 1)?;
        if let Some(finals) = &finals {
            BatchError::check_len("final_planes", finals.len(), count, width.planes)?;
        }

        let len = self.threads.part_len(count);
        let mut rest = Part {
            first: 0,
            games: &mut self.games,
            origins: &mut self.origins,
            legal: &mut self.legal,
            planes: out.planes,
            masks: out.masks,
            rewards: out.rewards,
            ends: out.ends,
            finals,
        };
        let parts = iter::from_fn(|| rest.split_off(len, width));
        self.threads.for_each(parts, |mut part| {
            part.rewards.fill(0.0);
            for (at, game) in part.games.iter_mut().enumerate() {
                let (row, origin) = (
                    at * width.planes..(at + 1) * width.planes,
                    &mut part.origins[at],
                );
                if is_step {
                    let _ = play(game, actions[part.first + at]);
                } else {
                    *origin = (part.first + at) % starts.len();
                    game.clone_from(&starts[*origin]);
                }
                let outcome = game.outcome();
                part.ends[at] = outcome.is_some();
                if let Some(outcome) = outcome {
                    for player in Player::all(width.players) {
                        part.rewards[at * width.players + player.index()] =
                            value_of(outcome.winner(), player);
                    }
                    if let Some(finals) = &mut part.finals {
                        game.encode(&mut finals[row.clone()]);
                    }
                    *origin = (*origin + count) % starts.len();
                    game.clone_from(&starts[*origin]);
                }
                game.encode(&mut part.planes[row]);
                game.encode_mask(&mut part.legal[at * width.actions..][..width.actions]);
            }
            part.masks.copy_from_slice(part.legal);
        });
        Ok(())
    }
}

#[inline(always)]
fn play<G: Learnable>(game: &mut G, action: usize) -> Result<(), G::Error> {
    game.play(game.move_of(action)?)
}

/// Some games in a row, with their rows of all arrays.
struct Part<'a, G, T> {
    first: usize,
    games: &'a mut [G],
    origins: &'a mut [usize],
    legal: &'a mut [bool],
    planes: &'a mut [T],
    masks: &'a mut [bool],
    rewards: &'a mut [f32],
    ends: &'a mut [bool],
    finals: Option<&'a mut [T]>,
}

impl<G, T> Part<'_, G, T> {
    /// Takes up to so many games from the front, if there are any.
    fn split_off(&mut self, len: usize, width: Widths) -> Option<Self> {
        let len = Some(len.min(self.games.len())).filter(|&len| len > 0)?;
        self.first += len;
        Some(Self {
            first: self.first - len,
            games: self.games.split_off_mut(..len)?,
            origins: self.origins.split_off_mut(..len)?,
            legal: self.legal.split_off_mut(..len * width.actions)?,
            planes: self.planes.split_off_mut(..len * width.planes)?,
            masks: self.masks.split_off_mut(..len * width.actions)?,
            rewards: self.rewards.split_off_mut(..len * width.players)?,
            ends: self.ends.split_off_mut(..len)?,
            finals: (self.finals.as_mut()).and_then(|it| it.split_off_mut(..len * width.planes)),
        })
    }
}

#[cfg(feature = "serde")]
mod save {
    use alloc::vec::Vec;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Batch, BatchError, Learnable, Threads};
    use crate::save::Version;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Batch", deny_unknown_fields)]
    struct Saved<Games> {
        version: Version<1>,
        starts: Games,
        games: Games,
        origins: Vec<usize>,
        threads: usize,
    }

    impl<G: Serialize> Serialize for Batch<G> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let saved = Saved {
                version: Version(1),
                starts: &self.starts,
                games: &self.games,
                origins: self.origins.clone(),
                threads: self.threads.count,
            };
            saved.serialize(serializer)
        }
    }

    impl<'de, G: Learnable + Deserialize<'de>> Deserialize<'de> for Batch<G> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Saved::<Vec<G>> {
                starts,
                games,
                origins,
                threads,
                ..
            } = Saved::deserialize(deserializer)?;
            BatchError::check_starts(starts.iter().chain(&games), games.len())
                .map_err(D::Error::custom)?;
            if origins.len() != games.len() || origins.iter().any(|&at| at >= starts.len()) {
                return Err(D::Error::custom("the origins do not fit the games"));
            }
            let threads = Threads::new(threads);
            Ok(Self {
                threads,
                ..Self::from_parts(starts, games, origins)
            })
        }
    }
}
