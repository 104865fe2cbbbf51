//! Positions with a forced win to find.

use alloc::{format, vec::Vec};

use crate::ai::engine::point::Point;
use crate::ai::prover::{Attacks, ForcedWin, Proof, Prover, ProverError, WinKind};
use crate::ai::search::Limits;
use crate::game::{Game, Player};
use crate::gomoku::{Cell, Gomoku};
use crate::record::{Cursor, Info, Tree};

/// A win within so many plies, or three moves, is a puzzle even if it has several solutions.
const BEGINNERS_PLIES: u32 = 5;

/// A position of five in a row that is won by fours and threes: in two or three moves, or in more by
/// exactly one first move.
///
/// ```
/// use reihe::ai::{Limits, analysis::{Attempt, Prover, Puzzle, WinKind}};
/// use reihe::record::Format;
///
/// let text = "f8 e8 g8 a1 h8 a3 i9 a5 i10 c1";
/// let tree = Format::Moves.read_trees(text, None).next().unwrap()?;
/// let (mut prover, limits) = (Prover::new(tree.rules())?, Limits::none().nodes(50_000));
/// let (plies, puzzle) = &Puzzle::find(&mut prover, &tree, WinKind::Fours, &limits)?[0];
/// assert_eq!((*plies, puzzle.rating()), (10, 1));
///
/// let [answer, reply] = ["i8", "j8"].map(|name| tree.rules().parse_cell(name).unwrap());
/// let attempt = prover.attempt(puzzle.game(), answer, puzzle.kind(), &limits)?;
/// assert_eq!(attempt, Attempt::Wins { reply, plies: 5 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    solution: Proof,
    kind: WinKind,
    unique_among: Option<WinKind>,
    effort: u64,
}

impl Puzzle {
    /// The puzzle in the position of `game`, if it has one that the limits are enough for.
    ///
    /// The solution does not begin by blocking a four. If it takes more than three moves, no other
    /// first move wins by fours and threes, nor is found to win by a win of this `kind`. With
    /// [`WinKind::Fours`], only fours count for both.
    ///
    /// The limits hold for each of up to six searches. The prover is cleared first, so that a
    /// limit on nodes gives the same puzzle and rating every time.
    ///
    /// # Errors
    ///
    /// If the prover does not take the rules.
    pub fn new(
        prover: &mut Prover,
        game: &Gomoku,
        kind: WinKind,
        limits: &Limits,
    ) -> Result<Option<Self>, ProverError> {
        let position = Gomoku::from_puzzle(game.rules(), game.cells(), game.to_move());
        let Some(game) = position.ok().filter(|game| game.outcome().is_none()) else {
            return Ok(None);
        };
        let forcing = Attacks::from(kind).min(Attacks::Threes);
        prover.clear();
        let first = prover.prove_among(&game, None, forcing, limits)?;
        let ForcedWin::Proven(found) = first.win else {
            return Ok(None);
        };
        let for_beginners = limits.clone().depth(BEGINNERS_PLIES);
        let short = prover
            .prove_shortest_by(&game, forcing, &for_beginners)?
            .win;
        let solution = short.proof().unwrap_or(&found);
        if solution.plies() == 1 || blocks_four(&game, solution.first_move()) {
            return Ok(None);
        }
        let unique_among = unique_among(prover, solution, kind, limits)?;
        let solution = match short {
            ForcedWin::Proven(short) => short,
            _ if unique_among.is_none() => return Ok(None),
            _ => match prover.prove_shortest_by(&game, forcing, limits)?.win {
                ForcedWin::Proven(shorter) if shorter.plies() <= found.plies() => shorter,
                _ => found,
            },
        };
        Ok(Some(Self {
            solution,
            kind: unique_among.unwrap_or(WinKind::Fours).max(forcing.kind()),
            unique_among,
            effort: first.nodes,
        }))
    }

    /// The puzzles on the main line of a game, each with the number of plies played before it.
    ///
    /// A position that only goes on with the solution of the one before is left out, unless it is
    /// for beginners and shorter.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn find(
        prover: &mut Prover,
        game: &Tree,
        kind: WinKind,
        limits: &Limits,
    ) -> Result<Vec<(usize, Self)>, ProverError> {
        let mut cursor = Cursor::new(game.clone());
        let (mut puzzles, mut plies, mut last_key) = (Vec::new(), 0, None);
        // For each player, the first move and the length of the last turn's solution.
        let mut solving: [Option<(Cell, u32)>; 2] = [None; 2];
        loop {
            let position = cursor.game();
            if last_key.replace(position.key()) != Some(position.key()) {
                let puzzle = Self::new(prover, position, kind, limits)?;
                let answer =
                    (puzzle.as_ref()).map(|it| (it.solution.first_move(), it.solution.plies()));
                let mover = position.to_move();
                let earlier = core::mem::replace(&mut solving[mover.index() % 2], answer);
                let goes_on = earlier
                    .zip(answer)
                    .is_some_and(
                        |((cell, before), (_, plies))| match plies <= BEGINNERS_PLIES {
                            true => before == plies,
                            false => position.stone(cell) == Some(mover),
                        },
                    );
                puzzles.extend(puzzle.filter(|_| !goes_on).map(|puzzle| (plies, puzzle)));
            }
            if !cursor.forward() {
                return Ok(puzzles);
            }
            plies += usize::from(cursor.node().ply().is_some());
        }
    }

    /// The position, as a set-up without history.
    pub fn game(&self) -> &Gomoku {
        self.solution.game()
    }

    /// The shortest win by fours and threes that was found.
    pub fn solution(&self) -> &Proof {
        &self.solution
    }

    /// The kind of win by which to judge an [attempt](Prover::attempt). Any move that wins counts.
    pub fn kind(&self) -> WinKind {
        self.kind
    }

    /// The kind of win that is ruled out for every other first move. It is `None` if another wins
    /// too, which only a win in two or three moves allows.
    pub fn unique_among(&self) -> Option<WinKind> {
        self.unique_among
    }

    /// The positions that the prover visited until it had a win.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// How hard it is, from 1 to 10. Five more moves of the attacker add 2, and so does 32 times
    /// the effort.
    pub fn rating(&self) -> u8 {
        let moves = self.solution.plies().div_ceil(2);
        (2 * (moves + self.effort.max(1).ilog2()) / 5).clamp(1, 10) as u8
    }
}

/// The widest kind up to `kind` by which no other first move wins, unless one is found to.
fn unique_among(
    prover: &mut Prover,
    solution: &Proof,
    kind: WinKind,
    limits: &Limits,
) -> Result<Option<WinKind>, ProverError> {
    let game = solution.game();
    let others = game.legal_moves().filter(|&it| it != solution.first_move());
    let others = Some(others.map(Point::of).collect());
    let forcing = Attacks::from(kind).min(Attacks::Threes);
    if prover.prove_among(game, others, forcing, limits)?.win != ForcedWin::None {
        return Ok(None);
    }
    let mut ruled_out = WinKind::Fours;
    for wider in [WinKind::Threats, WinKind::Any]
        .into_iter()
        .filter(|&it| it <= kind)
    {
        match prover.prove_among(game, others, wider, limits)?.win {
            ForcedWin::Proven(_) => return Ok(None),
            ForcedWin::None => ruled_out = wider,
            ForcedWin::Unknown => {}
        }
    }
    Ok(Some(ruled_out))
}

fn blocks_four(game: &Gomoku, cell: Cell) -> bool {
    game.would_win(cell, game.to_move().next(2))
}

impl From<&Puzzle> for Tree {
    /// The position as a set-up, with the task for a title and the solution as variations.
    fn from(puzzle: &Puzzle) -> Self {
        let colour = match puzzle.game().to_move() {
            Player::FIRST => "Black",
            _ => "White",
        };
        let (moves, rating) = (puzzle.solution.plies().div_ceil(2), puzzle.rating());
        let title = format!("{colour} to win in {moves} moves, rated {rating} of 10");
        let mut tree = Self::from(&puzzle.solution);
        tree.set_info(Info::Title, &title);
        tree
    }
}
