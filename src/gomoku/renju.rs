//! The fouls of Renju and Omok, by the full recursive test.

use super::cell::Cell;
use super::direction::Axis;
use super::error::Foul;
use super::index::{Lanes, Lines};
use super::rules::Variant;
use super::{FREE, Gomoku};
use crate::game::Player;

impl Gomoku {
    /// The cells that are fouls for the player to move, in reading order.
    ///
    /// Only Black has any under Renju, and both players under Omok, while the game runs.
    pub fn forbidden(&self) -> impl Iterator<Item = Cell> {
        let count = if self.mover_is_special() {
            self.open_count()
        } else {
            0
        };
        let cells = self.index.open_cells(count, &self.rules);
        cells.filter(|&cell| self.foul(cell).is_some())
    }

    /// The kind of foul that a cell is, if it is among the [`forbidden`](Gomoku::forbidden) ones.
    ///
    /// A move that is several kinds at once is named by the first in [`Foul`]'s order.
    #[inline]
    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        if self.mover_is_special() {
            self.foul_out_of_line(cell)
        } else {
            None
        }
    }

    /// Keeps the test out of the loops of games without fouls.
    #[inline(never)]
    fn foul_out_of_line(&self, cell: Cell) -> Option<Foul> {
        self.foul_of_mover(cell)
    }

    /// Whether a quick test shows that not all free cells are fouls.
    #[inline(always)]
    pub(super) fn surely_has_move(&self) -> bool {
        let free = self.index.open_count();
        let most_black = self.cells.len() - free - self.history.len() / 2;
        // A foul takes four stones for which it is the first or second free cell in some direction,
        // and a stone has 16 such.
        if self.rules.variant == Variant::Renju && free > 4 * most_black {
            return true;
        }
        self.index.lines().is_some_and(|lines| {
            let top = lines.free_in_row(0);
            let first = Cell::new(0, top.trailing_zeros() as usize);
            top != 0 && !may_be_foul(own_and_free(lines, first, self.naechster))
        })
    }

    #[inline(always)]
    pub(super) fn foul_of_mover(&self, cell: Cell) -> Option<Foul> {
        // Every board with fouls is small enough to have them.
        let lines = self.index.lines().filter(|_| self.rules.contains(cell))?;
        may_be_foul(own_and_free(lines, cell, self.naechster))
            .then(|| self.judge_foul(lines, cell))?
    }

    #[cold]
    #[inline(never)]
    fn judge_foul(&self, lines: &Lines, cell: Cell) -> Option<Foul> {
        self.free_index(cell).filter(|_| self.outcome.is_none())?;
        let mover = self.naechster;
        let board = MoversView { lines, mover };
        match self.rules.variant {
            Variant::Renju => foul(&board, cell),
            Variant::Omok => judge::<false>(&board, cell).foul(),
            _ => None,
        }
    }
}

/// The windows of a cell on all four axes, each with the cell at bit [`Lines::MIDDLE`].
#[inline(always)]
fn own_and_free(lines: &Lines, cell: Cell, owner: Player) -> (Lanes, Lanes) {
    let window = ((2 << (2 * Window::REACH)) - 1) << (Lines::MIDDLE - Window::REACH);
    (
        lines.around(cell, owner.number(), window),
        lines.around(cell, FREE as u8, window),
    )
}

/// A quick filter that rejects nearly all cells that are no fouls. A foul gives Black three of four
/// points on two lines, four of five points twice, or five of five.
#[inline(always)]
fn may_be_foul((black, free): (Lanes, Lanes)) -> bool {
    const EVERY_LANE: Lanes = 0x0001_0001_0001_0001;
    /// The first points of the stretches of this length that hold the cell.
    const fn starts(len: u32) -> Lanes {
        EVERY_LANE * (((1 << len) - 1) << (Lines::MIDDLE + 1 - len))
    }
    let all_but_one = |bits: Lanes| bits & bits.wrapping_sub(1);

    // In what follows, a bit stands for the stretch that begins there.
    let black = black | starts(1);
    let (two_of_two, one_of_two) = (black & black >> 1, black | black >> 1);
    let three_of_four = two_of_two & one_of_two >> 2 | one_of_two & two_of_two >> 2;
    let four_of_four = two_of_two & two_of_two >> 2;
    let usable = black | free;
    let usable_two = usable & usable >> 1;
    let usable_four = usable_two & usable_two >> 2;

    let threes = three_of_four & usable_four & free << 1 & free >> 4 & starts(4);
    let fours = (three_of_four & black >> 4 | four_of_four) & usable_four & usable >> 4 & starts(5);
    // The sum carries into the top bit of each lane that is not empty.
    let lines_with_threes = (threes + EVERY_LANE * 0x7FFF) & EVERY_LANE << 15;
    let fives = fours & four_of_four & black >> 4;
    all_but_one(lines_with_threes) | all_but_one(fours) | fives != 0
}

/// The points of a line within [`REACH`](Window::REACH) of a cell, a bit each: the cell at bit
/// `REACH`, and higher bits along [`Axis::forward`]. A point in neither mask is white or outside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) black: u32,
    pub(crate) free: u32,
}

/// What the foul test needs of a board.
pub(crate) trait RenjuBoard {
    fn window(&self, cell: Cell, axis: Axis) -> Window;
}

/// The board with the mover's stones as the black ones.
struct MoversView<'a> {
    lines: &'a Lines,
    mover: Player,
}

impl RenjuBoard for MoversView<'_> {
    #[inline]
    fn window(&self, cell: Cell, axis: Axis) -> Window {
        let (black, free) = own_and_free(self.lines, cell, self.mover);
        let lane = |lanes: Lanes| {
            u32::from((lanes >> (16 * axis as u32)) as u16) >> (Lines::MIDDLE - Window::REACH)
        };
        Window {
            black: lane(black),
            free: lane(free),
        }
    }
}

/// A board with one more black stone, which is how the test looks ahead without changing it.
struct WithStone<'a> {
    board: &'a dyn RenjuBoard,
    stone: Cell,
}

impl RenjuBoard for WithStone<'_> {
    fn window(&self, cell: Cell, axis: Axis) -> Window {
        let window = self.board.window(cell, axis);
        let steps = axis.place(self.stone) as isize - axis.place(cell) as isize;
        let in_reach = steps.abs() <= Window::REACH as isize;
        if in_reach && cell.step(*axis.forward(), steps) == self.stone {
            window.with_black(1 << (Window::REACH as isize + steps))
        } else {
            window
        }
    }
}

/// Points of a window are single bits; the run meant is always the black one through its centre.
impl Window {
    /// A five through the centre ends four points away, and one more shows that it is no six.
    pub(crate) const REACH: u32 = 5;
    const CENTRE: u32 = 1 << Self::REACH;

    fn with_black(self, point: u32) -> Self {
        Self {
            black: self.black | point,
            free: self.free & !point,
        }
    }

    /// The number of black stones in the run before the centre, and from the centre on.
    fn run_parts(self) -> (u32, u32) {
        let behind = (self.black << (u32::BITS - Self::REACH)).leading_ones();
        (behind, (self.black >> Self::REACH).trailing_ones())
    }

    fn run_len(self) -> u32 {
        let (behind, ahead) = self.run_parts();
        behind + ahead
    }

    /// Those of the two points beyond the run that are free and pass a test once they are black.
    fn ends_that_make(self, shape: impl Fn(Self) -> bool) -> u32 {
        let (behind, ahead) = self.run_parts();
        [Self::CENTRE >> (behind + 1), Self::CENTRE << ahead]
            .into_iter()
            .filter(|&end| self.free & end != 0 && shape(self.with_black(end)))
            .sum()
    }

    fn five_points(self) -> u32 {
        let ends = self.ends_that_make(|line| line.run_len() == 5);
        ends.count_ones()
    }

    fn is_straight_four(self) -> bool {
        self.run_len() == 4 && self.five_points() == 2
    }

    fn fours(self) -> u32 {
        match self.five_points() {
            2 if self.run_len() == 4 => 1,
            points => points,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Five,
    Foul(Foul),
    Ordinary,
}

impl Verdict {
    fn foul(self) -> Option<Foul> {
        match self {
            Self::Foul(foul) => Some(foul),
            Self::Five | Self::Ordinary => None,
        }
    }
}

/// The foul that a black stone on this free cell would be in Renju.
pub(crate) fn foul(board: &impl RenjuBoard, cell: Cell) -> Option<Foul> {
    judge::<true>(board, cell).foul()
}

/// The recursion ends because each level adds a stone. Real positions need five levels and more.
fn judge<const IS_RENJU: bool>(board: &impl RenjuBoard, cell: Cell) -> Verdict {
    let lines = Axis::ALL.map(|axis| board.window(cell, axis).with_black(Window::CENTRE));
    let run_lens = lines.map(Window::run_len);
    if run_lens.contains(&5) {
        return Verdict::Five;
    }
    if IS_RENJU && run_lens.iter().any(|&len| len > 5) {
        return Verdict::Foul(Foul::Overline);
    }
    if IS_RENJU && lines.iter().map(|line| line.fours()).sum::<u32>() >= 2 {
        return Verdict::Foul(Foul::DoubleFour);
    }

    let four_points = lines.map(|line| line.ends_that_make(Window::is_straight_four));
    if four_points.iter().filter(|&&points| points != 0).count() < 2 {
        return Verdict::Ordinary;
    }
    let board = WithStone { board, stone: cell };
    let mut real_threes = Axis::ALL.into_iter().filter(|&axis| {
        let bits = (0..=2 * Window::REACH).filter(|bit| four_points[axis as usize] >> bit & 1 != 0);
        bits.map(|bit| cell.step(*axis.forward(), bit as isize - Window::REACH as isize))
            .any(|point| judge::<IS_RENJU>(&board, point) == Verdict::Ordinary)
    });
    match real_threes.nth(1) {
        Some(_) => Verdict::Foul(Foul::DoubleThree),
        None => Verdict::Ordinary,
    }
}
