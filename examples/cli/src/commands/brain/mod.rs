//! `reihe brain`

mod board;
mod dialogue;
mod inbox;
mod openings;
mod settings;
#[cfg(test)]
mod tests;
mod thinker;
mod yixin;

use std::io::{self, Read, Write};
use std::process::ExitCode;

use anyhow::Result;

use dialogue::{Brain, Reply};
use inbox::Inbox;

/// Be an engine for Gomocup managers and Yixin-Board, as pbrain-reihe is
///
/// It reads commands from standard input and answers on standard output. To try it, type
/// START 15, BEGIN and TURN 8,8.
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        converse(io::stdin(), io::stdout().lock(), reihe::random_seed())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Answers commands until `END` or the end of the input. The seed varies only the openings.
fn converse(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    seed: u64,
) -> io::Result<()> {
    let inbox = Inbox::open(input);
    let mut brain = Brain::new(inbox.clone(), seed);
    let mut say = |text: &str| {
        writeln!(output, "{text}")?;
        output.flush()
    };
    while let Some(line) = inbox.take() {
        match brain.handle(&line, &mut say) {
            Reply::Nothing => {}
            Reply::Say(text) => say(&text)?,
            Reply::Quit => break,
        }
    }
    Ok(())
}
