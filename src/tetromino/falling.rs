//! The piece in play and its two timers, gravity and the lock delay.
//!
//! Which timers run depends only on where the piece is and how it got there, and they count exact
//! durations. So it makes no difference how the caller slices time.

use core::time::Duration;

use super::{Piece, Playfield};

const LOCK_DELAY: Duration = Duration::from_millis(500);
/// How many shifts and turns restart the lock delay before the piece has to get lower.
const MAX_LOCK_RESETS: u8 = 15;

/// The next timed event.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Fall,
    Lock,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Falling {
    pub(super) piece: Piece,
    /// Where the piece would land.
    pub(super) ghost: Piece,
    /// The lowest row that it has reached.
    lowest: i32,
    /// Whether a kick has lifted it since it reached that row.
    lifted: bool,
    lock_resets_left: u8,
    /// How long it has been in the air since it last fell a row.
    gravity_timer: Duration,
    /// How much of the lock delay has passed.
    lock_timer: Duration,
}

impl Falling {
    /// Puts `piece` into play, unless it collides.
    pub(super) fn new(field: &Playfield, piece: Piece) -> Option<Self> {
        Some(Self {
            piece,
            ghost: field.landing(piece)?,
            lowest: piece.bottom(),
            lifted: false,
            lock_resets_left: MAX_LOCK_RESETS,
            gravity_timer: Duration::ZERO,
            lock_timer: Duration::ZERO,
        })
    }

    /// Moves the piece down a row, or returns `None` if it rests.
    pub(super) fn fall(&mut self) -> Option<()> {
        if self.rests() {
            return None;
        }
        self.piece.row += 1;
        self.gravity_timer = Duration::ZERO;
        self.note_depth();
        Some(())
    }

    /// Moves the piece to where a shift or turn takes it, or returns `None` if it collides there.
    pub(super) fn move_to(&mut self, field: &Playfield, piece: Piece) -> Option<()> {
        self.ghost = field.landing(piece)?;
        self.lifted |= piece.row < self.piece.row;
        self.piece = piece;
        if self.lock_resets_left > 0 {
            self.lock_resets_left -= 1;
            self.lock_timer = Duration::ZERO;
        }
        self.note_depth();
        Some(())
    }

    fn note_depth(&mut self) {
        if self.piece.bottom() > self.lowest {
            self.lowest = self.piece.bottom();
            self.lifted = false;
            self.lock_resets_left = MAX_LOCK_RESETS;
            self.lock_timer = Duration::ZERO;
        }
    }

    fn rests(&self) -> bool {
        self.piece == self.ghost
    }

    /// Kicks could keep a piece off the floor for ever, so once its restarts are spent, the delay
    /// of a lifted piece runs in the air too.
    fn delay_runs(&self) -> bool {
        self.rests() || (self.lifted && self.lock_resets_left == 0)
    }

    /// The next step and the time until it is due.
    pub(super) fn next_step(&self, time_per_row: Duration) -> (Step, Duration) {
        let (fall, lock) = (
            time_per_row - self.gravity_timer,
            LOCK_DELAY - self.lock_timer,
        );
        if self.rests() || (self.delay_runs() && lock <= fall) {
            (Step::Lock, lock)
        } else {
            (Step::Fall, fall)
        }
    }

    /// Lets `time` pass, which must not reach beyond the next step.
    pub(super) fn wait(&mut self, time: Duration) {
        if !self.rests() {
            self.gravity_timer += time;
        }
        if self.delay_runs() {
            self.lock_timer += time;
        }
    }
}
