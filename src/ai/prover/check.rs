//! The checker. It knows nothing of the search or its shapes: it plays the defences on a `Gomoku`.

use alloc::{collections::BTreeSet, string::String, vec::Vec};

use super::proof::{Attack, Proof};
use crate::ai::search::{Budget, Limits};
use crate::game::{Game, Player};
use crate::gomoku::{Axis, Cell, Gomoku, MoveError, Variant};

/// The attacks between two looks at the clock.
const POLL_INTERVAL: u64 = 4096;

impl Proof {
    /// Verifies the proof by the rules of [`Gomoku`] alone, against every legal defence.
    ///
    /// The work grows with the number of free cells for each three, and with its square for a quiet
    /// move that threatens threes.
    ///
    /// # Errors
    ///
    /// If some line of play does not end in the attacker's five within the plies that are claimed.
    pub fn check(&self) -> Result<(), ProofError> {
        self.check_within(&Limits::none())
    }

    /// As [`check`](Self::check), until a limit on time or nodes, or the stop signal.
    ///
    /// # Errors
    ///
    /// As there, or if it [was stopped](ProofError::is_stopped).
    pub fn check_within(&self, limits: &Limits) -> Result<(), ProofError> {
        let (game, defender) = (self.game(), self.game().to_move().next(2));
        let free = game
            .rules()
            .all_cells()
            .filter(|&it| game.stone(it).is_none());
        let mut checker = Checker {
            game: game.clone(),
            defender,
            defenders_fives: free.filter(|&it| game.would_win(it, defender)).collect(),
            budget: Budget::start(limits, POLL_INTERVAL),
        };
        let checked = checker.attack(self.root(), self.plies(), &mut Checked::new());
        checked.map_err(|flaw| {
            let moves = checker.game.history().skip(game.history().len());
            let names: Vec<_> = moves.map(|cell| game.rules().cell_name(cell)).collect();
            let line = names.join(" ");
            ProofError { line, flaw }
        })
    }
}

/// The positions, each with its attack, that have been verified already.
type Checked = BTreeSet<(u64, u32)>;

/// Its methods leave the game as it was, or else at the flaw.
struct Checker<'a> {
    game: Gomoku,
    defender: Player,
    /// Every cell on which the defender would win, and those on which that was so earlier.
    defenders_fives: Vec<Cell>,
    budget: Budget<'a>,
}

impl Checker<'_> {
    fn attack(&mut self, attack: Attack, plies: u32, checked: &mut Checked) -> Result<(), Flaw> {
        self.budget.spend().map_err(|_| Flaw::Stopped)?;
        if attack.plies() > plies || attack.plies() == 0 {
            return Err(Flaw::TooLong);
        }
        if self.game.to_move() == self.defender {
            return Err(Flaw::PassedOver);
        }
        let is_four = attack.threat().is_some_and(|threat| threat.plies() == 1);
        if attack.plies() > 3 && !is_four && !checked.insert((self.game.key(), attack.id)) {
            return Ok(());
        }
        self.game.play(attack.cell())?;
        match self.game.outcome() {
            Some(outcome) if outcome.winner() == Some(self.defender.next(2)) => {}
            Some(_) => return Err(Flaw::NotWon),
            None => self.defences(attack, checked)?,
        }
        self.game.undo();
        Ok(())
    }

    fn defences(&mut self, attack: Attack, checked: &mut Checked) -> Result<(), Flaw> {
        let (rules, attacker) = (self.game.rules(), self.defender.next(2));
        if self.game.to_move() == attacker {
            let threat = attack.threat().ok_or(Flaw::Unanswered)?;
            return self.attack(threat, attack.plies().saturating_sub(2), checked);
        }
        let five = attack
            .threat()
            .filter(|it| it.plies() == 1 && attack.plies() >= 3);
        let five = five
            .map(Attack::cell)
            .filter(|&cell| self.game.is_free(cell) && self.game.would_win(cell, attacker));
        let Some(five) = five else {
            return rules
                .all_cells()
                .try_for_each(|it| self.defence(attack, it, checked));
        };
        // Only a five of the defender's comes first, and only a stone on its cell stops a five, or
        // in Caro one on its lines.
        for at in 0..self.defenders_fives.len() {
            let cell = self.defenders_fives[at];
            if self.game.stone(cell).is_none() && self.game.would_win(cell, self.defender) {
                self.defence(attack, cell, checked)?;
            }
        }
        if matches!(rules.variant(), Variant::Caro | Variant::CaroOverline) {
            let mut in_line = Axis::ALL
                .into_iter()
                .flat_map(|axis| neighbours(five, axis, 5));
            in_line.try_for_each(|it| self.defence(attack, it, checked))?;
        }
        self.defence(attack, five, checked)
    }

    /// Verifies the answer to a defence, if that is legal.
    fn defence(&mut self, attack: Attack, cell: Cell, checked: &mut Checked) -> Result<(), Flaw> {
        if self.game.stone(cell).is_some() || self.game.play(cell).is_err() {
            return Ok(());
        }
        if self.game.outcome().is_some() {
            return Err(Flaw::NotWon);
        }
        let known_fives = self.defenders_fives.len();
        self.note_fives(cell);
        let plies = attack.plies().saturating_sub(2);
        match (attack.defences().find(|it| it.0 == cell), attack.threat()) {
            (Some((_, answer)), _) => self.attack(answer, plies, checked)?,
            // These lines of play are too many to remember.
            (None, Some(threat)) => self.attack(threat, plies, &mut Checked::new())?,
            (None, None) => return Err(Flaw::Unanswered),
        }
        self.defenders_fives.truncate(known_fives);
        self.game.undo();
        Ok(())
    }

    /// Notes the cells on which the defender would make five with a new `stone`.
    fn note_fives(&mut self, stone: Cell) {
        let (game, defender) = (&self.game, self.defender);
        for axis in game.axes_with_stones(stone, defender, 4) {
            let wins = |&cell: &Cell| game.is_free(cell) && game.would_win(cell, defender);
            self.defenders_fives
                .extend(neighbours(stone, axis, 4).filter(wins));
        }
    }
}

/// The cells within so many steps along an axis. Some may be off the board.
fn neighbours(cell: Cell, axis: Axis, reach: isize) -> impl Iterator<Item = Cell> {
    let steps = (-reach..reach + 1).filter(|&steps| steps != 0);
    steps.map(move |steps| cell.step(*axis.forward(), steps))
}

/// Where and why a [`Proof`] does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the proof is not verified after the moves \"{line}\": {flaw}")]
pub struct ProofError {
    line: String,
    flaw: Flaw,
}

impl ProofError {
    /// Whether a limit ended the check before it found a flaw.
    pub fn is_stopped(&self) -> bool {
        self.flaw == Flaw::Stopped
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Flaw {
    #[error("the check was stopped")]
    Stopped,
    #[error("the attacker has only fouls left")]
    PassedOver,
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error("the game has ended, and not in the attacker's win")]
    NotWon,
    #[error("it has no answer")]
    Unanswered,
    #[error("the win takes longer than it claims")]
    TooLong,
}

#[cfg(test)]
mod tests {
    use alloc::{string::ToString, vec};

    use super::super::{
        WinKind,
        proof::{Defence, Step},
    };
    use super::*;

    /// Black's e8 threatens five on d8 and answers `block` with i8. Black has f8, g8 and h8.
    fn verdict(rules: &str, more: [&str; 2], block: &str, plies: u16) -> Result<(), String> {
        let rules: crate::Rules = rules.parse().unwrap();
        let cell = |name| rules.parse_cell(name).unwrap();
        let mut cells = vec![0; 225];
        for (number, names) in [(1, "f8 g8 h8"), (1, more[0]), (2, more[1])] {
            (names.split_whitespace()).for_each(|name| cells[rules.index_of(cell(name))] = number);
        }
        let game = Gomoku::from_puzzle(rules, &cells, Player::FIRST).unwrap();
        let steps = vec![
            Step::new(cell("d8"), 1, WinKind::Fours, None, 0..0),
            Step::new(cell("i8"), 1, WinKind::Fours, None, 0..0),
            Step::new(cell("e8"), plies, WinKind::Fours, Some(0), 0..1),
        ];
        let proof = Proof::new(game, steps, vec![Defence::new(cell(block), 1)]);
        proof.check().map_err(|error| error.to_string())
    }

    #[test]
    fn an_open_four_passes() {
        assert_eq!(verdict("freestyle", ["j8", ""], "d8", 3), Ok(()));
    }

    #[test]
    fn each_flaw_is_found_and_placed() {
        for (rules, more, block, plies, line, flaw) in [
            ("freestyle", ["", ""], "c8", 3, "e8 d8", "occupied"),
            ("freestyle", ["", ""], "d8", 1, "e8 a15", "longer"),
            ("freestyle", ["", "a1 a2 a3 a4"], "d8", 3, "e8 a5", "ended"),
            ("standard", ["j8", ""], "d8", 3, "e8 d8 i8 a15", "no answer"),
            ("caro", ["", "j8"], "d8", 3, "e8 d8 i8 a15", "no answer"),
            ("renju", ["e9 e10 e11", ""], "d8", 3, "", "double four"),
        ] {
            let error = verdict(rules, more, block, plies).unwrap_err();
            let place = alloc::format!("\"{line}\"");
            assert!(error.contains(&place) && error.contains(flaw), "{error}");
        }
    }
}
