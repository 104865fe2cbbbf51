//! What is asked of a position, what is known of it, and how that fits in the table.

use super::kind::Attacks;
use crate::ai::engine::point::Point;
use crate::ai::search::{Bound, Entry, PLY};

/// The win that is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    pub(super) attacks: Attacks,
    /// The most plies from here to the five.
    pub(super) plies: u16,
}

impl Goal {
    /// Stands for no limit: it is more than any board has points, and never counts down.
    const UNLIMITED: u16 = 1023;

    pub(super) fn new(attacks: impl Into<Attacks>, plies: u32) -> Self {
        let (attacks, plies) = (attacks.into(), plies.min(Self::UNLIMITED.into()) as u16);
        Self { attacks, plies }
    }

    /// The goal after a move.
    pub(super) fn next(self) -> Self {
        let plies = self
            .plies
            .saturating_sub((self.plies != Self::UNLIMITED).into());
        Self { plies, ..self }
    }

    /// The goal after a pass of the defender: what the attacker's last move should threaten.
    pub(super) fn threat(self) -> Self {
        match self.attacks {
            Attacks::Any => self.next().at_most(Attacks::Threes),
            Attacks::Threats => Self::new(Attacks::Fours, u32::MAX),
            _ => Self::new(Attacks::Fours, 3),
        }
    }

    pub(super) fn at_most(self, attacks: Attacks) -> Self {
        let attacks = self.attacks.min(attacks);
        Self { attacks, ..self }
    }

    /// Whether a win that meets `other` meets this goal too.
    pub(super) fn includes(self, other: Self) -> bool {
        self.attacks >= other.attacks && self.plies >= other.plies
    }
}

/// The proof and disproof numbers: guesses at the work that it takes to show a win, and to show
/// that there is none.
pub(super) type Numbers = [f32; 2];
pub(super) const PROOF: usize = 0;
pub(super) const DISPROOF: usize = 1;

/// How the attacker stands with a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    /// The attacker wins within so many plies, and begins with `stone` if it is to move.
    Won {
        plies: u16,
        stone: Option<Point>,
    },
    /// The attacker cannot. If the defender is to move, `reply` may name a move that shows it.
    Failed {
        reply: Option<Point>,
    },
    Open(Numbers),
}

impl Status {
    pub(super) const FAILED: Self = Self::Failed { reply: None };

    /// The win by `stone`, after which it takes so many more plies.
    pub(super) fn won_by(stone: Point, plies: u16) -> Self {
        let (plies, stone) = (plies + 1, Some(stone));
        Self::Won { plies, stone }
    }

    /// The attacker's first move, if it wins and is to move.
    pub(super) fn winning_stone(self) -> Option<Point> {
        match self {
            Self::Won { stone, .. } => stone,
            _ => None,
        }
    }

    pub(super) fn is_won(self) -> bool {
        matches!(self, Self::Won { .. })
    }

    /// The status in the terms of the alpha-beta table, where a win is a lower bound and a failure
    /// an upper one, and where the entry with the least depth gives way.
    ///
    /// | Status | `value` | `best` |
    /// |---|---|---|
    /// | `Won`, `Failed` | The goal that was met or missed | The move |
    /// | `Open` | The `restart_id`, and the high bits of the proof number | The high bits of the disproof number |
    pub(super) fn pack(self, goal: Goal, nodes: u64, restart_id: u8) -> Entry {
        let solved = |bound, plies: u16, point: Option<Point>| {
            let value = i32::from(plies) << 2 | goal.attacks as i32;
            (bound, value, point.map(|point| point.index() as u16))
        };
        let (bound, value, best) = match self {
            Self::Won { plies, stone } => solved(Bound::Lower, plies, stone),
            Self::Failed { reply } => solved(Bound::Upper, goal.plies, reply),
            Self::Open(numbers) => {
                let [proof, disproof] = numbers.map(|number| (number.to_bits() >> 15) as u16);
                (
                    Bound::Exact,
                    i32::from(restart_id) << 16 | i32::from(proof),
                    Some(disproof),
                )
            }
        };
        // Wins are needed again, to write the proof.
        let worth = nodes.max(1).ilog2() as i32 + 4 * i32::from(self.is_won());
        Entry {
            value,
            bound,
            depth: worth * PLY / 4,
            best,
        }
    }

    /// What an entry says about `goal`, if anything.
    pub(super) fn unpack(entry: Entry, goal: Goal, restart_id: u8) -> Option<Self> {
        let known = || Goal {
            attacks: Attacks::ALL[entry.value as usize & 3],
            plies: (entry.value >> 2) as u16,
        };
        let point = entry.best.map(|index| Point::new(index.into()));
        match entry.bound {
            Bound::Lower => goal.includes(known()).then(|| Self::Won {
                plies: known().plies,
                stone: point,
            }),
            Bound::Upper => (known().includes(goal)).then_some(Self::Failed { reply: point }),
            Bound::Exact if entry.value >> 16 != i32::from(restart_id) => None,
            Bound::Exact => {
                let bits = [entry.value as u32 & 0xFFFF, entry.best?.into()];
                Some(Self::Open(bits.map(|bits| f32::from_bits(bits << 15))))
            }
        }
    }
}
