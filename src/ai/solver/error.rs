//! What the solver cannot take on.

use crate::gomoku::{Edges, Rules, Variant};

/// The bits of the widest word in which the solver keeps a board.
const MAX_BITS: usize = 128;

/// Why a [`Solver`](super::Solver) gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The rules are not those of Connect Four.
    #[error("the solver needs rules with {needs}; use `Minimax` for other rules")]
    #[non_exhaustive]
    OtherRules {
        /// The first thing that the rules lack.
        needs: &'static str,
    },
    /// Columns × (rows + 1) is over 128.
    #[error(
        "{rows} rows and {cols} columns are too many for the solver, as columns × (rows + 1) is \
         over {MAX_BITS}; use `Minimax` for larger boards"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
    },
    /// No move is left to find.
    #[error("the game is over, so there is nothing to solve")]
    GameOver,
}

pub(super) fn check_rules(rules: Rules) -> Result<(), SolveError> {
    // The solver's proofs rest on this, so it has no default for a variant that is added.
    let any_four_wins = match rules.variant() {
        Variant::Freestyle => true,
        Variant::Standard
        | Variant::Renju
        | Variant::Caro
        | Variant::CaroOverline
        | Variant::Omok
        | Variant::Pente
        | Variant::Keryo => false,
    };
    let demands = [
        (rules.has_gravity(), "gravity"),
        (rules.players() == 2, "two players"),
        (rules.row_length() == 4, "four in a row"),
        (rules.stones_per_turn() == (1, 1), "one stone a turn"),
        (!rules.is_misere(), "a row that wins, not misère"),
        (!rules.removes_stones(), "discs that stay"),
        (rules.edges() == Edges::Open, "open edges"),
        (any_four_wins, "the freestyle variant"),
    ];
    let (rows, cols) = (rules.rows(), rules.cols());
    match demands.into_iter().find(|&(is_met, _)| !is_met) {
        Some((_, needs)) => Err(SolveError::OtherRules { needs }),
        None if cols * (rows + 1) > MAX_BITS => Err(SolveError::TooLarge { rows, cols }),
        None => Ok(()),
    }
}
