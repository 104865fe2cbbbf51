//! The limits that the host sets for a computer's seat.

use super::{Match, error::SetupError};
use crate::game::{Game, Player};

/// The most that a seat's computer may spend on one move, however many calls share it.
///
/// It only tightens a level's own budget. It knows no time, so it can be saved and gives the same
/// moves on every machine.
///
/// ```
/// use reihe::{Gomoku, Level, Player, Rules, play::{Budget, Match, Seat}};
///
/// let seats = [Seat::human(), Seat::computer(Level::Hard)];
/// let table = Match::new(Gomoku::with_rules(Rules::renju()), seats)?
///     .with_budget(Player::SECOND, Budget::default().nodes(20_000).memory(4 << 20))?;
/// # Ok::<(), reihe::play::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[must_use]
pub struct Budget {
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// No `usize`, so that a save opens on any platform.
    pub(super) memory: Option<u64>,
}

impl Budget {
    /// Looks at most so many moves ahead, counting every player's.
    pub const fn depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Visits at most so many positions, or runs so many simulations.
    pub const fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Keeps the search's table or tree within so many bytes.
    pub const fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes as u64);
        self
    }
}

/// What the host has chosen for a computer's seat, as far as a save can hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct ComputerOptions {
    pub(super) budget: Budget,
    pub(super) has_own_search: bool,
}

impl<G: Game> Match<G> {
    /// Limits what the computer in this seat spends on each move.
    ///
    /// # Errors
    ///
    /// If that is not a computer's seat.
    pub fn with_budget(mut self, seat: Player, budget: Budget) -> Result<Self, SetupError> {
        self.computer_options(seat)?.budget = budget;
        Ok(self)
    }

    pub(super) fn computer_options(
        &mut self,
        seat: Player,
    ) -> Result<&mut ComputerOptions, SetupError> {
        self.level_of(seat).ok_or(SetupError::NoComputer(seat))?;
        #[cfg(feature = "ai")]
        self.stop_thinking();
        Ok(&mut self.computers[seat.index()])
    }
}
