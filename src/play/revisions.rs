//! Numbering a match's states, to tell why a late move is late.

use super::error::MatchError;

/// A number in JavaScript holds all up to this. After it the count starts again.
pub(super) const MAX_REVISION: u64 = 1 << 53;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Revisions {
    pub(super) current: u64,
    /// The first revision of this round.
    pub(super) round: u64,
    /// The first revision after the last undo.
    pub(super) undo: u64,
}

impl Revisions {
    pub(super) fn advance(&mut self) {
        match self.current < MAX_REVISION {
            true => self.current += 1,
            false => *self = Self::default(),
        }
    }

    pub(super) fn advance_by_undo(&mut self) {
        self.advance();
        self.undo = self.current;
    }

    pub(super) fn advance_by_round(&mut self) {
        self.advance();
        self.round = self.current;
    }

    /// Refuses a revision from the future, or from before the position last went back.
    pub(super) fn check<E>(self, revision: u64) -> Result<(), MatchError<E>> {
        if revision > self.current {
            Err(MatchError::UnknownRevision(revision))
        } else if revision < self.round {
            Err(MatchError::EarlierRound)
        } else if revision < self.undo {
            Err(MatchError::BeforeUndo)
        } else {
            Ok(())
        }
    }
}
