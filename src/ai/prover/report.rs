//! What the prover answers.

use alloc::vec::Vec;
use core::fmt;

use super::proof::Proof;
use crate::ai::engine::UnsupportedRules;
use crate::gomoku::{Cell, MoveError};

/// Whether a player can force a win of some [kind](super::WinKind).
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a search gives only one")]
pub enum ForcedWin {
    /// Yes, like this.
    Proven(Proof),
    /// Certainly not, or not within the depth limit if there is one.
    None,
    /// The limits were reached first.
    Unknown,
}

impl ForcedWin {
    /// The proof, if the win is proven.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Proven(proof) => Some(proof),
            Self::None | Self::Unknown => None,
        }
    }
}

/// The result of a search for a forced win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProofReport {
    /// What was found.
    pub win: ForcedWin,
    /// Whether it was also proven that no win of the kind asked for is shorter.
    pub is_shortest: bool,
    /// The positions visited in this call.
    pub nodes: u64,
}

impl ProofReport {
    /// The proof, if the win is proven.
    pub fn proof(&self) -> Option<&Proof> {
        self.win.proof()
    }
}

/// What the player to move can do about the opponent's wins of one kind.
///
/// Each legal move is in one of the three lists, which are in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defences {
    /// The opponent's win if the player passed.
    pub threat: ForcedWin,
    /// The moves after which the opponent certainly has no such win.
    pub holding: Vec<Cell>,
    /// The moves after which none was found within the limits.
    pub undecided: Vec<Cell>,
    /// The moves after which the opponent certainly has one.
    pub losing: Vec<Cell>,
    /// The positions visited in this call.
    pub nodes: u64,
}

/// What comes of one move of the attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt {
    /// It makes five.
    Five,
    /// It wins.
    Wins {
        /// The defence that holds out longest, as far as the limits let that be proven.
        reply: Cell,
        /// The plies from the attempt to the five, both included.
        plies: u32,
    },
    /// It wins, and Black has no reply but fouls, and is passed over.
    WinsUnanswered {
        /// The plies from the attempt to the five, both included.
        plies: u32,
    },
    /// It begins no win of the kind asked for.
    Fails {
        /// A defence that shows it. There is none if the move threatens too little to need one.
        reply: Option<Cell>,
    },
    /// The limits were reached first.
    Unknown,
}

impl Attempt {
    /// The result in a word: `five`, `wins`, `fails` or `unknown`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Five => "five",
            Self::Wins { .. } | Self::WinsUnanswered { .. } => "wins",
            Self::Fails { .. } => "fails",
            Self::Unknown => "unknown",
        }
    }

    /// The opponent's best reply, if there is one to show.
    pub const fn reply(self) -> Option<Cell> {
        match self {
            Self::Wins { reply, .. } => Some(reply),
            Self::Fails { reply } => reply,
            Self::Five | Self::WinsUnanswered { .. } | Self::Unknown => None,
        }
    }
}

/// What the [`Prover`](super::Prover) cannot be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProverError {
    /// It takes the same rules as the [`Engine`](crate::ai::Engine).
    #[error(fmt = describe_rules)]
    Rules(UnsupportedRules),
    /// The game is over, or the move in question is not legal.
    #[error(transparent)]
    Move(#[from] MoveError),
}

fn describe_rules(unsupported: &UnsupportedRules, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (rules, obstacle) = unsupported.parts();
    write!(f, "the prover does not take {rules}: {obstacle}")
}
