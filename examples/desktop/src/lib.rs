//! Every game of `reihe` in a window.
//!
//! The program holds no rule of its own: it paints what the library reports and passes moves in.
//!
//! | Module | Job |
//! |---|---|
//! | `app` | The top bar, and going from screen to screen |
//! | `screens` | A file per screen |
//! | `board` | Painting boards, and turning clicks and keys into cells and squares |
//! | `table`, `worker` | A `Match` as the window plays it, and searches on another thread |
//! | `dialogue`, `chooser` | The dialogues over a screen, and the system's for files |
//! | `keys`, `outline`, `theme`, `widgets` | What the screens share |

mod app;
mod board;
mod chooser;
mod dialogue;
mod keys;
mod outline;
mod screens;
mod table;
mod theme;
mod widgets;
mod worker;

pub use app::App;
pub use chooser::{Choice, Purpose};
