//! Results on standard output, with faults and a progress bar on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::target::Stdout;
use crate::terminal::exit::{printable, report};

/// Work on many items, some of which may be faulty. Its bar is drawn only in a terminal.
pub struct Progress {
    bar: ProgressBar,
    status: ExitCode,
}

impl Progress {
    /// For so many `items`, such as "games", if their number is known.
    pub fn new(count: Option<u64>, items: &str) -> Result<Self> {
        let (bar, template) = match count {
            Some(count) => (
                ProgressBar::new(count),
                "{bar:30} {pos}/{len} ITEMS, {eta} left",
            ),
            None => (ProgressBar::no_length(), "{spinner} {pos} ITEMS, {elapsed}"),
        };
        bar.set_style(ProgressStyle::with_template(
            &template.replace("ITEMS", items),
        )?);
        bar.enable_steady_tick(Duration::from_millis(200));
        Ok(Self::with_bar(bar.with_finish(ProgressFinish::AndClear)))
    }

    /// For work that floods standard output. In a terminal that is progress enough.
    pub fn unless_watched(count: Option<u64>, items: &str) -> Result<Self> {
        match io::stdout().is_terminal() {
            true => Ok(Self::hidden()),
            false => Self::new(count, items),
        }
    }

    pub fn hidden() -> Self {
        Self::with_bar(ProgressBar::hidden())
    }

    fn with_bar(bar: ProgressBar) -> Self {
        let status = ExitCode::SUCCESS;
        Self { bar, status }
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }

    /// Writes a line to standard output at once.
    pub fn print(&self, line: impl Display) -> io::Result<()> {
        let line = printable(&line.to_string());
        self.bar.suspend(|| writeln!(Stdout, "{line}"))
    }

    /// Reports a faulty item. The work goes on, but ends in failure.
    pub fn fail(&mut self, message: &str) {
        self.bar.suspend(|| report("error", message));
        self.status = ExitCode::FAILURE;
    }

    pub fn warn(&self, message: &str) {
        self.bar.suspend(|| report("warning", message));
    }

    /// Clears the bar, and gives the exit status.
    pub fn finish(self) -> ExitCode {
        self.bar.finish_and_clear();
        self.status
    }
}

/// A value on one line, without the control characters that JSON allows in strings.
pub fn json_line(value: &serde_json::Value) -> String {
    let mut line = String::new();
    for c in value.to_string().chars() {
        match c.is_control() {
            true => line += &format!("\\u{:04x}", u32::from(c)),
            false => line.push(c),
        }
    }
    line
}
