//! How a program reports an error and ends.

use std::io::{self, Write};
use std::process::ExitCode;

/// Runs a program. An error gives a message and the status 1.
pub fn exit_code(program: impl FnOnce() -> anyhow::Result<ExitCode>) -> ExitCode {
    program().unwrap_or_else(|error| {
        // Whoever read the output, such as `head`, has seen enough, unless a file was still due.
        let is_closed =
            error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe);
        if is_closed && !crate::target::is_any_unfinished() {
            return ExitCode::SUCCESS;
        }
        report("error", &format!("{error:#}"));
        ExitCode::FAILURE
    })
}

/// Writes an `error`, a `warning` or a `note` to standard error.
pub fn report(kind: &str, message: &str) {
    // There is nowhere left to report that this failed.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(message));
}

/// Spells out the control characters with which a text could steer the terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c.is_control() && !matches!(c, '\n' | '\t') {
            true => shown.extend(c.escape_default()),
            false => shown.push(c),
        }
    }
    shown
}
