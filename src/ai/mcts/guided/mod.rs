//! A tree search that asks your network, as AlphaZero's does, in many games at once.
//!
//! It takes any game that is [`Learnable`](crate::Learnable).
//!
//! The caller drives it, so any framework and device fits: take the leaves, evaluate them, and give
//! the results. [`GuidedSearch`] finds moves in given positions, and [`SelfPlay`] plays game after
//! game and gives [samples](crate::Sample).
//!
//! ```
//! use reihe::ai::guided::{GuidedSearch, Settings};
//! use reihe::{Gomoku, Rules};
//!
//! let rules = Rules::connect_four();
//! let mut game = Gomoku::with_rules(rules);
//! for col in [0, 3, 0, 3, 0] {
//!     game.drop_in(col)?;
//! }
//! let mut search = GuidedSearch::new(rules, Settings::for_play(50))?;
//! search.start([&game])?;
//! while search.leaves().len() > 0 {
//!     // A network that knows nothing. A real one reads what `write_leaves` writes.
//!     let leaves = search.leaves().len();
//!     search.answer(&vec![0.0; leaves * rules.action_count()], &vec![0.0; leaves])?;
//! }
//! assert_eq!(search.choice(0).map(|choice| choice.best.col), Some(0), "it blocks");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choice;
mod error;
mod gumbel;
mod noise;
mod puct;
#[cfg(feature = "serde")]
mod save;
mod search;
mod searcher;
mod self_play;
mod settings;

pub use choice::Choice;
pub use error::GuidedError;
pub use search::GuidedSearch;
pub use self_play::SelfPlay;
pub use settings::Settings;
