//! Any file of games as [`Tree`]s, whatever its format, encoding and length (feature `files`).
//!
//! ```
//! use reihe::record::{Format, Record};
//!
//! let file = b"15\n15\n2\n7 7\n6 8\n"; // or a `std::fs::File`
//! let mut games = reihe::files::open("game", &file[..])?;
//! assert_eq!(games.format(), Format::Sav);
//! for tree in &mut games {
//!     assert_eq!(Record::from(&tree?).replay().moves().len(), 2);
//! }
//! assert_eq!(games.misfit(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod games;
mod options;
mod save;

use std::io::Read;

use crate::encoding::Encoding;
use crate::record::{Format, Tree, WriteError, Writer, Written};

pub use games::Games;
pub use options::{OpenError, Options};
pub use save::save;

/// Opens a file of any game in the format that its content shows, or else its name, which may be
/// empty. Chess needs the feature `chess`.
///
/// # Errors
///
/// If its start cannot be read, or shows that it has none of the formats.
pub fn open_any<R: Read>(file_name: &str, file: R) -> Result<Games<R>, OpenError> {
    Options::new().open_any(file_name, file)
}

/// As [`open_any`], for a program that knows no chess.
///
/// # Errors
///
/// Also if the file is chess.
pub fn open<R: Read>(file_name: &str, file: R) -> Result<Games<R>, OpenError> {
    Options::new().open(file_name, file)
}

/// Writes a RenLib library whose comments and labels are in an encoding.
///
/// RenLib reads them in the code page of its Windows, such as GBK in China.
///
/// # Errors
///
/// As for [`Writer::encoding`] and [`Writer::write`].
pub fn write_library(tree: &Tree, encoding: Encoding) -> Result<Written, WriteError> {
    Writer::new(Format::Lib)
        .encoding(encoding)?
        .write_all([tree])
}
