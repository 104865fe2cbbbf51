//! Checking, making and taking back actions, for any list of steps.

use core::mem;

use super::Contest;
use super::action::Action;
use super::decision::Decision;
use super::error::ActionError;
use super::opening::Step;
use crate::game::{Game, Notation, NotationError, Outcome, Player, Reason};
use crate::gomoku::{Cell, Gomoku, MoveError, Symmetry};
use crate::hash::mix;

/// All of a contest's state but the board and the offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stage {
    /// What is left of the procedure.
    steps: &'static [Step],
    /// The seat that holds Black.
    pub(super) black: Player,
    pub(super) declared: Option<usize>,
    /// How many of the latest actions are passes.
    passes: u8,
}

impl Stage {
    pub(super) const fn new(steps: &'static [Step]) -> Self {
        Self {
            steps,
            black: Player::FIRST,
            declared: None,
            passes: 0,
        }
    }

    /// The step that is due, or `None` after the opening.
    pub(super) fn step(self) -> Option<Step> {
        self.steps.first().copied()
    }

    /// The stage after a legal answer to the decision.
    fn after(mut self, due: Decision, action: Action) -> Self {
        let has_more_to_offer = matches!(due, Decision::Offer { number, count } if number < count);
        self.steps = match self.steps {
            [Step::MaySwapOr(_, third, branch), ..] if action == *third => branch,
            [_, rest @ ..] if !has_more_to_offer => rest,
            steps => steps,
        };
        match action {
            Action::Swap => self.black = self.black.next(2),
            Action::Declare(count) => self.declared = Some(count),
            Action::Select(_) => self.declared = None,
            Action::Pass => self.passes += 1,
            Action::Place(_) => self.passes = 0,
            Action::Stay | Action::More | Action::Offer(_) => {}
        }
        self
    }
}

impl Contest {
    /// Checks what the procedure asks of an action. The board checks the stones.
    fn check(&self, due: Decision, action: Action) -> Result<(), ActionError> {
        let rules = self.board.rules();
        if let Some(cell) = action.cell().filter(|&cell| !rules.has_move(cell)) {
            return Err(MoveError::OffBoard(cell).into());
        }
        match (due, action) {
            (Decision::Place { zone, .. }, Action::Place(cell)) if !zone.contains(rules, cell) => {
                Err(ActionError::OutOfZone(cell, zone))
            }
            (Decision::Place { .. } | Decision::Move | Decision::MoveOrPass, Action::Place(_)) => {
                Ok(())
            }
            (Decision::Offer { .. }, Action::Offer(cell)) => self.check_offer(cell),
            (Decision::Select, Action::Select(cell)) if self.offers.contains(&cell) => Ok(()),
            (Decision::Select, Action::Select(cell)) => Err(ActionError::NotOffered(cell)),
            _ if action.cell().is_none() && due.actions_without_cell().any(|it| it == action) => {
                Ok(())
            }
            _ => Err(ActionError::NotDue(action, due)),
        }
    }

    /// No offer can be a foul, as Black has only two stones.
    fn check_offer(&self, cell: Cell) -> Result<(), ActionError> {
        if self.board.stone(cell).is_some() {
            return Err(MoveError::Occupied(cell).into());
        }
        let mut images = images(&self.board, cell);
        match images.find(|image| self.offers.contains(image)) {
            Some(image) if image == cell => Err(ActionError::AlreadyOffered(cell)),
            Some(image) => Err(ActionError::MirrorImage(cell, image)),
            None => Ok(()),
        }
    }

    /// Sets the same stones up with the other colour to move. The pass stays out of the board's
    /// history, as saves and records replay that as alternating stones.
    fn pass(&mut self) -> Result<(), MoveError> {
        let (board, other) = (&self.board, self.colour_to_move().next(2));
        // Only rows on the board could make this fail.
        let next = Gomoku::from_puzzle(board.rules(), board.cells(), other)
            .map_err(|_| MoveError::GameOver)?;
        self.passed.push(mem::replace(&mut self.board, next));
        Ok(())
    }

    /// Whether the legal actions are the board's moves and no more.
    fn is_plain(&self) -> bool {
        self.decision() == Some(Decision::Move)
    }
}

/// Where a cell goes under those symmetries of the board that leave the opening's stones as
/// they are. The cell itself comes first.
pub(crate) fn images(board: &Gomoku, cell: Cell) -> impl Iterator<Item = Cell> {
    let rules = board.rules();
    let image = move |symmetry: &Symmetry, cell| symmetry.apply_to_cell(rules, cell).ok();
    let keeps_stones = move |symmetry: &&Symmetry| {
        board.history().all(|stone| {
            image(symmetry, stone).and_then(|at| board.stone(at)) == board.stone(stone)
        })
    };
    let symmetries = rules.symmetries().iter().filter(keeps_stones);
    symmetries.filter_map(move |symmetry| image(symmetry, cell))
}

#[cfg(feature = "ai")]
impl Contest {
    /// What is left of the procedure, the step that is due first.
    pub(crate) fn steps(&self) -> &'static [Step] {
        self.stage.steps
    }

    /// Whether the procedure lets the seat to move point at this free cell.
    pub(crate) fn allows(&self, cell: Cell) -> bool {
        let action = self.action_at(cell);
        (self.decision()).is_some_and(|due| self.check(due, action).is_ok())
    }
}

impl Game for Contest {
    type Move = Action;
    type Error = ActionError;

    fn players(&self) -> usize {
        2
    }

    /// The seat whose decision it is.
    fn to_move(&self) -> Player {
        let step = self.stage.step();
        self.seat_of(step.map_or(self.colour_to_move(), Step::decider))
    }

    /// The actions that name a cell, and then the others.
    fn legal_moves(&self) -> impl Iterator<Item = Action> {
        self.decision().into_iter().flat_map(move |due| {
            let on_cells = self.board.legal_moves().map(|cell| self.action_at(cell));
            on_cells
                .filter(move |&action| self.check(due, action).is_ok())
                .chain(due.actions_without_cell())
        })
    }

    fn play(&mut self, action: Action) -> Result<(), ActionError> {
        let due = self.decision().ok_or(MoveError::GameOver)?;
        self.check(due, action)?;
        match action {
            Action::Place(cell) | Action::Select(cell) => self.board.play(cell)?,
            Action::Offer(cell) => self.offers.push(cell),
            Action::Pass => self.pass()?,
            Action::Swap | Action::Stay | Action::More | Action::Declare(_) => {}
        }
        self.log.push((self.stage, action));
        self.stage = self.stage.after(due, action);
        Ok(())
    }

    fn undo(&mut self) -> Option<Action> {
        let (stage, action) = self.log.pop()?;
        match action {
            Action::Place(_) | Action::Select(_) => _ = self.board.undo(),
            Action::Offer(_) => _ = self.offers.pop(),
            Action::Pass => self.board = self.passed.pop()?,
            Action::Swap | Action::Stay | Action::More | Action::Declare(_) => {}
        }
        self.stage = stage;
        Some(action)
    }

    /// How the game ended. The winner is a seat.
    fn outcome(&self) -> Option<Outcome> {
        match self.board.outcome() {
            _ if self.stage.passes == 2 => Some(Outcome::Draw(Reason::Passes)),
            Some(Outcome::Win(colour, reason)) => Some(Outcome::Win(self.seat_of(colour), reason)),
            other => other,
        }
    }

    /// A hash of the board, the place in the procedure, the colours held, the number declared,
    /// the offers in any order, and a pass just made.
    fn key(&self) -> u64 {
        let (stage, rules) = (self.stage, self.board.rules());
        let offers = self.offers().iter().map(|&cell| rules.index_of(cell));
        let parts = [
            self.opening as u64,
            stage.steps.len() as u64,
            stage.black.index() as u64,
            stage.declared.unwrap_or(0) as u64,
            stage.passes.into(),
            offers.fold(0, |key, index| key ^ mix(!(index as u64))),
        ];
        let key = self.board.key() ^ u64::from(self.colour_to_move() != self.board.to_move());
        parts.into_iter().fold(key, |key, part| mix(key) ^ part)
    }

    fn history_horizon(&self) -> Option<u32> {
        self.board.history_horizon()
    }

    /// Always `None` in Renju, where a Black who has only fouls passes explicitly.
    fn passed_over(&self) -> Option<Player> {
        let colour = self
            .board
            .passed_over()
            .filter(|&it| it != self.colour_to_move());
        colour.map(|colour| self.seat_of(colour))
    }

    fn claimable_draw(&self) -> Option<Reason> {
        self.board.claimable_draw()
    }

    fn legal_move_count(&self) -> usize {
        match self.is_plain() {
            true => self.board.legal_move_count(),
            false => self.legal_moves().count(),
        }
    }

    fn nth_legal_move(&self, index: usize) -> Option<Action> {
        match self.is_plain() {
            true => self.board.nth_legal_move(index).map(Action::Place),
            false => self.legal_moves().nth(index),
        }
    }

    fn commanded_move(&self, name: &str) -> Result<Action, NotationError> {
        self.parse_move(name)
    }
}
