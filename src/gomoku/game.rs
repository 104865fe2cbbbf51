//! [`Gomoku`] as a [`Game`]: above all, listing, counting and drawing its legal moves.

use super::Gomoku;
use super::cell::Cell;
use super::error::MoveError;
use crate::game::{Game, Notation, NotationError, Outcome, Player, Reason};

impl Game for Gomoku {
    /// The cell that takes the stone, under gravity too; in PopOut also a [pop](super::Rules::pop).
    type Move = Cell;
    type Error = MoveError;

    #[inline]
    fn players(&self) -> usize {
        self.rules.players
    }

    #[inline]
    fn to_move(&self) -> Player {
        self.naechster
    }

    /// The free cells in reading order, or under gravity each open column's lowest from the left;
    /// and then any pops.
    #[inline]
    fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        let cells = self.index.open_cells(self.open_count(), &self.rules);
        (cells.filter(|&cell| self.foul(cell).is_none())).chain(self.pops())
    }

    #[inline(always)]
    fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        match self.setze(cell.row, cell.col) {
            Err(_) if self.rules.is_pop(cell) => self.pop(cell.col),
            played => played.map(drop),
        }
    }

    /// Takes back the last move, also after the end. Set-up stones stay.
    #[inline]
    fn undo(&mut self) -> Option<Cell> {
        self.unmake_move()
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// A hash of the rules, the stones and the turn, with any captures and ages. It is the same on
    /// every platform, and takes constant time.
    #[inline]
    fn key(&self) -> u64 {
        self.key_with(self.stones_key)
    }

    /// Where a position can come back: 0 once one has stood twice, and until then no limit.
    #[inline]
    fn history_horizon(&self) -> Option<u32> {
        (self.rules.allows_repetition()).then(|| if self.has_repeated() { 0 } else { u32::MAX })
    }

    /// The player who has just been passed over, for having only fouls left.
    fn passed_over(&self) -> Option<Player> {
        let other = self.naechster.next(2);
        let moves_again = match self.history.last() {
            Some(&at) => self.cells.get(at as usize) == Some(&self.naechster()),
            None => self.starts_passed_over,
        };
        (self.rules.has_fouls_for(other) && moves_again).then_some(other)
    }

    /// A full board in PopOut, where the mover need not pop.
    #[inline]
    fn claimable_draw(&self) -> Option<Reason> {
        (self.rules.popout && self.outcome.is_none() && self.index.is_full())
            .then_some(Reason::FullBoard)
    }

    #[inline]
    fn legal_move_count(&self) -> usize {
        match self.mover_is_special() {
            true => self.count_special_moves(),
            false => self.open_count(),
        }
    }

    #[inline(always)]
    fn nth_legal_move(&self, index: usize) -> Option<Cell> {
        if self.outcome.is_some() {
            None
        } else if self.mover_is_special() {
            self.nth_special_move(index)
        } else {
            self.index.choose_open(|_| index, &self.rules)
        }
    }

    /// Where the player to move has fouls, it tests only the cells that it draws.
    #[inline(always)]
    fn random_legal_move(&self, mut below: impl FnMut(usize) -> usize) -> Option<Cell> {
        if self.outcome.is_some() {
            // As the default does, so that both use up the same random numbers.
            below(1);
            None
        } else if self.mover_is_special() {
            self.random_special_move(below)
        } else {
            self.index.choose_open(below, &self.rules)
        }
    }

    fn set_withdrawn(&mut self, player: Player, is_withdrawn: bool) -> bool {
        match is_withdrawn {
            true => self.withdraw(player),
            false => self.reinstate(player),
        }
    }

    fn commanded_move(&self, name: &str) -> Result<Cell, NotationError> {
        self.parse_move(name)
    }
}

impl Gomoku {
    /// Whether the player to move may have fouls or pops.
    #[inline]
    pub(super) fn mover_is_special(&self) -> bool {
        self.special_movers & self.naechster.number() != 0
    }

    /// The number of cells that can take a stone, fouls included; 0 after the end.
    #[inline]
    pub(crate) fn open_count(&self) -> usize {
        if self.outcome.is_some() {
            0
        } else {
            self.index.open_count()
        }
    }

    #[inline(never)]
    fn count_special_moves(&self) -> usize {
        self.legal_moves().count()
    }

    #[inline(never)]
    fn nth_special_move(&self, index: usize) -> Option<Cell> {
        self.legal_moves().nth(index)
    }

    /// Draws again after a foul, which leaves all legal moves equally likely. After a few fouls it
    /// counts the legal moves, so that it ends whatever is drawn.
    #[inline(never)]
    fn random_special_move(&self, mut below: impl FnMut(usize) -> usize) -> Option<Cell> {
        const DRAWS: usize = 8;
        for _ in 0..if self.rules.popout { 0 } else { DRAWS } {
            let cell = self.index.choose_open(&mut below, &self.rules)?;
            if self.foul(cell).is_none() {
                return Some(cell);
            }
        }
        self.nth_special_move(below(self.legal_move_count()))
    }
}
