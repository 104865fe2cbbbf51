//! A forced win, written out.

use alloc::vec::Vec;
use core::{fmt, ops::Range};

use super::kind::WinKind;
use crate::gomoku::{Cell, Gomoku};

pub(super) type StepId = u32;

/// What an [`Attack`] shows. Steps refer only to earlier ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Step {
    cell: [u8; 2],
    pub(super) plies: u16,
    /// The first kind that it and all that follows are of.
    pub(super) kind: WinKind,
    pub(super) threat: Option<StepId>,
    defences: Range<u32>,
}

impl Step {
    pub(super) fn new(
        cell: Cell,
        plies: u16,
        kind: WinKind,
        threat: Option<StepId>,
        defences: Range<usize>,
    ) -> Self {
        Self {
            cell: narrow(cell),
            plies,
            kind,
            threat,
            defences: defences.start as u32..defences.end as u32,
        }
    }

    pub(super) fn cell(&self) -> Cell {
        widen(self.cell)
    }

    pub(super) fn defences(&self) -> Range<usize> {
        self.defences.start as usize..self.defences.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Defence {
    cell: [u8; 2],
    pub(super) answer: StepId,
}

impl Defence {
    pub(super) fn new(cell: Cell, answer: StepId) -> Self {
        let cell = narrow(cell);
        Self { cell, answer }
    }

    pub(super) fn cell(self) -> Cell {
        widen(self.cell)
    }
}

fn narrow(cell: Cell) -> [u8; 2] {
    [cell.row as u8, cell.col as u8]
}

fn widen([row, col]: [u8; 2]) -> Cell {
    Cell::new(row.into(), col.into())
}

/// A way for the player to move to win against every defence: a tree of [`Attack`]s.
///
/// ```
/// use reihe::ai::{Limits, analysis::{Prover, WinKind}};
/// use reihe::{Game, Gomoku, Rules};
///
/// let rules = Rules::freestyle();
/// let mut game = Gomoku::with_rules(rules);
/// for name in ["h8", "a1", "i8", "o1", "j9", "a15", "j10", "o15"] {
///     game.play(rules.parse_cell(name)?)?;
/// }
/// let report = Prover::new(rules)?.prove(&game, WinKind::Threats, &Limits::none())?;
/// let proof = report.proof().unwrap();
/// proof.check()?;
///
/// // The proof answers whatever White plays.
/// let mut attack = proof.root();
/// game.play(attack.cell())?;
/// while let Some(defence) = game.nth_legal_move(0) {
///     attack = attack.answer(defence).unwrap();
///     game.play(defence)?;
///     game.play(attack.cell())?;
/// }
/// assert_eq!(game.outcome().unwrap().winner(), Some(proof.game().to_move()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Proof {
    game: Gomoku,
    /// The root is the last.
    pub(super) steps: Vec<Step>,
    pub(super) defences: Vec<Defence>,
}

impl Proof {
    pub(super) fn new(game: Gomoku, steps: Vec<Step>, defences: Vec<Defence>) -> Self {
        Self {
            game,
            steps,
            defences,
        }
    }

    /// The game that is won, with the attacker to move.
    pub fn game(&self) -> &Gomoku {
        &self.game
    }

    /// The attack with which it begins.
    pub fn root(&self) -> Attack<'_> {
        self.attack((self.steps.len() - 1) as StepId)
    }

    /// The move that wins.
    pub fn first_move(&self) -> Cell {
        self.root().cell()
    }

    /// The most moves of both players that it takes, the five included. A turn in which Black is
    /// passed over counts too.
    pub fn plies(&self) -> u32 {
        self.root().plies()
    }

    /// The first kind that this win is of. It may come before the kind that was asked for.
    pub fn kind(&self) -> WinKind {
        self.root().step().kind
    }

    /// The number of different attacks in it. One that serves in several places counts once.
    pub fn size(&self) -> usize {
        self.steps.len()
    }

    fn attack(&self, id: StepId) -> Attack<'_> {
        Attack { proof: self, id }
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof")
            .field("game", &self.game)
            .field("root", &self.root())
            .field("size", &self.size())
            .finish()
    }
}

/// One move of the attacker in a [`Proof`], with what follows each defence.
#[derive(Clone, Copy)]
pub struct Attack<'a> {
    proof: &'a Proof,
    pub(super) id: StepId,
}

impl<'a> Attack<'a> {
    fn step(self) -> &'a Step {
        &self.proof.steps[self.id as usize]
    }

    /// The attacker's move.
    pub fn cell(self) -> Cell {
        self.step().cell()
    }

    /// The most plies from this move to the five, both included.
    pub fn plies(self) -> u32 {
        self.step().plies.into()
    }

    /// The defences that have an answer of their own, in reading order. One may be a foul, since an
    /// attack can serve in several positions.
    pub fn defences(self) -> impl ExactSizeIterator<Item = (Cell, Attack<'a>)> {
        let defences = self.proof.defences[self.step().defences()].iter();
        defences.map(move |defence| (defence.cell(), self.proof.attack(defence.answer)))
    }

    /// The answer to every other move, and what follows if Black is passed over. There is none after
    /// the five, or if all defences are listed.
    pub fn threat(self) -> Option<Attack<'a>> {
        self.step().threat.map(|id| self.proof.attack(id))
    }

    /// What the attacker does after a legal `defence`.
    pub fn answer(self, defence: Cell) -> Option<Attack<'a>> {
        let listed = self.defences().find(|&(cell, _)| cell == defence);
        listed.map(|(_, answer)| answer).or(self.threat())
    }
}

impl fmt::Debug for Attack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attack")
            .field("cell", &self.cell())
            .field("plies", &self.plies())
            .finish_non_exhaustive()
    }
}
