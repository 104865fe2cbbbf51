//! What the searches share.
//!
//! | Module | Holds |
//! |---|---|
//! | `limits`, `score`, `report`, `analysis` | What a caller asks and gets |
//! | `budget`, `shared_budget` | Counting nodes, and polling the clock and the stop signal |
//! | `control` | Suspending a recursive search, and resuming it |
//! | `moves`, `history` | Trying and taking back moves in any game; scoring them by their past |
//! | `value`, `window` | The scale with its mate distances, and alpha-beta windows and bounds |
//! | `growth`, `table` | The transposition table, which grows without a pause |
//! | `root` | The root moves under iterative deepening, for one line or several |
//! | `task`, `roots` | What is kept of them from call to call |

mod analysis;
mod budget;
mod control;
pub(super) mod growth;
mod history;
mod limits;
mod moves;
mod report;
mod root;
mod roots;
mod score;
mod shared_budget;
mod table;
mod task;
pub(super) mod value;
mod window;

pub use analysis::{Analysis, Line, Query};
pub(super) use budget::{Budget, Stopped};
pub(super) use control::Control;
pub(super) use history::nudge;
pub use limits::Limits;
pub(super) use moves::{may_claim_full_board, outcome_after, rewind, wins_at_once};
pub use report::{Report, Search};
pub use root::Coverage;
pub(super) use root::{IterativeDeepening, Root, RootMove};
pub(super) use roots::{Roots, rank};
pub use score::Score;
pub(super) use shared_budget::SharedBudget;
pub(super) use table::{EXHAUSTIVE, Entry, PLY, Table, TableRef};
pub(super) use task::{Task, position_id};
pub(super) use value::Value;
pub(super) use window::{Bound, Pass, Window};
