//! The game: inputs, time, and the life of a piece from its spawn to its lock.

use core::{array, fmt, time::Duration};

use super::{
    Piece, Playfield, Rotation, Tetromino, Turn,
    bag::Bag,
    falling::{Falling, Step},
    progress::{FASTEST_LEVEL, HARD_DROP_POINTS, Progress, SOFT_DROP_POINTS},
};

/// Two rows to appear in, and two for the highest kick from there.
const HIDDEN_ROWS: usize = 4;
/// The top of a new piece's box, which puts its lowest cells just above row 0.
const SPAWN_ROW: i32 = -2;

/// What the player can do with the falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// Shift it one column to the left.
    Left,
    /// Shift it one column to the right.
    Right,
    /// Turn it a quarter, with wall kicks.
    Turn(Turn),
    /// Move it down one row, for a point. Repeat this while the key is held.
    SoftDrop,
    /// Drop it as far as it goes, for two points a row, and lock it at once.
    HardDrop,
}

impl Input {
    pub(super) const fn verb(self) -> &'static str {
        match self {
            Self::Left => "move left",
            Self::Right => "move right",
            Self::Turn(Turn::Clockwise) => "turn clockwise",
            Self::Turn(Turn::Anticlockwise) => "turn anticlockwise",
            Self::SoftDrop | Self::HardDrop => "move down",
        }
    }
}

/// How a game ended. It displays as `block out` or `lock out`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A block was where the next piece had to appear.
    BlockOut,
    /// A piece locked wholly above the visible rows.
    LockOut,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BlockOut => "block out",
            Self::LockOut => "lock out",
        })
    }
}

/// A game of falling blocks for one player.
///
/// It has no clock: pass key presses to [`play`](Self::play) and time to
/// [`advance`](Self::advance), and to pause it, pass neither. The same seed and the same inputs at
/// the same times give the same game, whatever the frame rate or platform.
///
/// It displays as its [`Playfield`], with the falling piece in lower case and `:` for the ghost.
/// To draw it, paint the field's blocks, the ghost and the piece, and leave out negative rows.
///
/// | Subject | Rule |
/// |---|---|
/// | Supply | One of each piece in a shuffled order, again and again |
/// | Spawn | In the middle or left of it, just above row 0, and at once a row down if there is room |
/// | Turns | Quarter turns with the wall kicks of the standard rotation system |
/// | Gravity | A row every (0.8 − 0.007 × (level − 1)) ^ (level − 1) seconds. A soft drop restarts that time. |
/// | Lock delay | See [`advance`](Self::advance). Once its restarts are spent it also runs in the air, so no piece stays in play for ever. |
///
/// There is no hold, and T-spins, combos and an emptied field earn nothing extra.
///
/// ```
/// use std::time::Duration;
/// use reihe::tetromino::{FallingBlocks, Input, Turn};
///
/// let mut game = FallingBlocks::new(7);
/// let [next, ..] = game.preview();
/// game.play(Input::Turn(Turn::Clockwise))?;
/// while game.play(Input::Left).is_ok() {}
/// game.play(Input::HardDrop)?;
/// assert_eq!(game.piece().unwrap().tetromino, next);
///
/// // Left alone, the pieces pile up in the middle.
/// game.advance(Duration::from_secs(3600));
/// assert!(game.outcome().is_some());
/// # Ok::<(), reihe::tetromino::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FallingBlocks {
    field: Playfield,
    bag: Bag,
    progress: Progress,
    /// The piece in play, or why there is none.
    falling: Result<Falling, Ending>,
}

impl FallingBlocks {
    /// A game at level 1 on an empty field of 20 rows and 10 columns.
    pub fn new(seed: u64) -> Self {
        Self::start(&Playfield::default(), 1, seed)
    }

    /// A game that starts at `level` on a copy of `field`, with whatever blocks it holds.
    ///
    /// The copy has at least four hidden rows. If a block is where the first piece appears, the
    /// game is over at once.
    ///
    /// # Errors
    ///
    /// If `level` is not from 1 to 20, or a row of `field` is full.
    pub fn with_field(field: &Playfield, level: u32, seed: u64) -> Result<Self, SetupError> {
        if !(1..=FASTEST_LEVEL).contains(&level) {
            return Err(SetupError::Level(level));
        }
        match field.full_rows().next() {
            Some(row) => Err(SetupError::FullRow(row)),
            None => Ok(Self::start(field, level, seed)),
        }
    }

    fn start(field: &Playfield, level: u32, seed: u64) -> Self {
        let field = field.with_headroom(HIDDEN_ROWS);
        let mut bag = Bag::new(seed);
        let falling = spawn(&field, bag.deal());
        Self {
            field,
            bag,
            progress: Progress::new(level),
            falling,
        }
    }

    /// The locked blocks. The falling piece is not among them.
    pub const fn field(&self) -> &Playfield {
        &self.field
    }

    /// The falling piece, or `None` after the end.
    pub fn piece(&self) -> Option<Piece> {
        Some(self.falling.as_ref().ok()?.piece)
    }

    /// Where a hard drop would put the falling piece, or `None` after the end.
    pub fn ghost(&self) -> Option<Piece> {
        Some(self.falling.as_ref().ok()?.ghost)
    }

    /// The next five tetrominoes, in the order in which they come.
    pub fn preview(&self) -> [Tetromino; 5] {
        let mut bag = self.bag.clone();
        array::from_fn(|_| bag.deal())
    }

    /// The points for drops and cleared rows.
    ///
    /// One to four rows at once give 100, 300, 500 or 800 times the level before the clear. Four
    /// rows give half as much again if the previous clear was of four too.
    pub const fn score(&self) -> u64 {
        self.progress.score
    }

    /// The level, which rises with every ten lines. The speed stops rising at level 20.
    pub const fn level(&self) -> u32 {
        self.progress.level()
    }

    /// The number of rows cleared.
    pub const fn lines(&self) -> u32 {
        self.progress.lines
    }

    /// The number of pieces that have locked.
    pub const fn locked_pieces(&self) -> u64 {
        self.progress.pieces
    }

    /// How the game ended, or `None` while it runs.
    pub fn outcome(&self) -> Option<Ending> {
        self.falling.as_ref().err().copied()
    }

    /// Applies an input to the falling piece. It takes no time.
    ///
    /// # Errors
    ///
    /// If the piece has no room for it, or the game has ended. The game is then unchanged.
    pub fn play(&mut self, input: Input) -> Result<(), MoveError> {
        let falling = self
            .falling
            .as_mut()
            .map_err(|ending| MoveError::GameOver(*ending))?;
        let (field, piece, ghost) = (&self.field, falling.piece, falling.ghost);
        let moved = match input {
            Input::Left => falling.move_to(field, piece.shifted(0, -1)),
            Input::Right => falling.move_to(field, piece.shifted(0, 1)),
            Input::Turn(turn) => field
                .turned(piece, turn)
                .and_then(|to| falling.move_to(field, to)),
            Input::SoftDrop => falling
                .fall()
                .map(|()| self.progress.add_points(SOFT_DROP_POINTS)),
            Input::HardDrop => {
                let rows = u64::from(ghost.row.abs_diff(piece.row));
                self.progress.add_points(HARD_DROP_POINTS * rows);
                self.lock(ghost);
                Some(())
            }
        };
        moved.ok_or(MoveError::Blocked(input))
    }

    /// Lets `time` pass, in which any number of pieces may fall and lock.
    ///
    /// A resting piece locks after half a second. A shift or turn restarts that delay, but only 15
    /// times until the piece gets lower than it has been. A step that is due at the very end of
    /// `time` is taken. After the end of the game nothing happens.
    pub fn advance(&mut self, mut time: Duration) {
        while let Ok(falling) = &mut self.falling {
            let (step, due) = falling.next_step(self.progress.time_per_row());
            if time < due {
                falling.wait(time);
                return;
            }
            falling.wait(due);
            time -= due;
            let ghost = falling.ghost;
            match step {
                Step::Fall => _ = falling.fall(),
                Step::Lock => self.lock(ghost),
            }
        }
    }

    /// How long until the piece falls a row or locks by itself, or `None` after the end.
    ///
    /// Without an input nothing visible changes before then, so a program may sleep that long.
    pub fn time_to_next_step(&self) -> Option<Duration> {
        let (_, due) = self
            .falling
            .as_ref()
            .ok()?
            .next_step(self.progress.time_per_row());
        Some(due)
    }

    fn lock(&mut self, piece: Piece) {
        self.field.stamp(piece);
        self.progress.count_lock(self.field.clear_full_rows());
        self.falling = if piece.bottom() < 0 {
            Err(Ending::LockOut)
        } else {
            spawn(&self.field, self.bag.deal())
        };
    }
}

/// Brings a piece in above the middle of the field, and into view if there is room.
fn spawn(field: &Playfield, tetromino: Tetromino) -> Result<Falling, Ending> {
    let col = (field.cols() - tetromino.box_size()) / 2;
    let piece = Piece::new(tetromino, Rotation::Spawn, SPAWN_ROW, col as i32);
    let mut falling = Falling::new(field, piece).ok_or(Ending::BlockOut)?;
    falling.fall();
    Ok(falling)
}

impl fmt::Display for FallingBlocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ok(Falling { piece, ghost, .. }) = self.falling else {
            return self.field.fmt(f);
        };
        self.field.draw(f, |cell| {
            if piece.cells().contains(&cell) {
                Some(piece.tetromino.letter().to_ascii_lowercase())
            } else {
                ghost.cells().contains(&cell).then_some(':')
            }
        })
    }
}

/// Why a game cannot start as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// No game starts at this level.
    #[error("a game starts at a level from 1 to {FASTEST_LEVEL}, not {0}")]
    Level(u32),
    /// This row of the field is full already.
    #[error("row {0} is full; clear it before the game starts")]
    FullRow(i32),
}

/// Why an [`Input`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The frame or a block is in the way, which is an everyday event in play.
    #[error("the piece has no room to {}", .0.verb())]
    Blocked(Input),
    /// The game has ended.
    #[error("the game has ended by {0}")]
    GameOver(Ending),
}
