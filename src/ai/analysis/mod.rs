//! The best lines of a position, forced wins, puzzles, and the review of a game.
//!
//! Any [`Search`](crate::ai::Search) can [`analyse`](crate::ai::Search::analyse), and a game's
//! [`analyser`](crate::ai::Playable::analyser) is the strongest for it. Keep one from
//! move to move: what it has learnt serves the positions before and after.
//!
//! ```
//! use reihe::ai::analysis::{Query, stream};
//! use reihe::ai::{Limits, Playable};
//! use reihe::{Game, Gomoku, Rules};
//!
//! let rules = Rules::renju();
//! let mut game = Gomoku::with_rules(rules);
//! game.play(rules.parse_cell("h8")?)?;
//!
//! let mut analyser = game.analyser();
//! let (query, limits) = (Query::lines(3), Limits::none().nodes(20_000));
//! for analysis in stream(&mut *analyser, &game, &query, &limits) {
//!     for line in &analysis.lines {
//!         let name = rules.cell_name(line.moves[0]);
//!         println!("depth {}: {name}, {line}", analysis.depth);
//!     }
//!     assert_eq!(analysis.lines.len(), 3);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod assessment;
mod graph;
#[cfg(feature = "serde")]
mod json;
mod judge;
mod names;
mod puzzle;
mod remarks;
mod review;
mod stream;

pub use super::prover::{
    Attack, Attempt, Defences, ForcedWin, ParseWinKindError, Proof, ProofError, ProofReport,
    Prover, ProverError, WinKind,
};
pub use super::search::{Analysis, Line, Query};
pub use assessment::{Assessment, ReviewedMove, Verdict};
pub use puzzle::Puzzle;
pub use review::Review;
pub(crate) use review::moves_of;
pub use stream::stream;
